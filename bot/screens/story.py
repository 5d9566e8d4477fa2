"""Telling what happened, from the public events in the move log."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.film import credits
from bot.film.model import Credit, Film
from bot.screens.kit import Buttons, Choice, Screen
from bot.screens.words import credited, lines, plain, shifts_text, small
from engine import Event
from engine.content.cards import Action
from engine.events import net_shifts


class Logged(NamedTuple):
    event: Event
    number: int  # of the move that it came from, which says who was in each seat


Beat = list[Logged]  # a move, with the choices that followed from it

_FOLLOW_ONS = ("choose", "put", "done", "pitch")
_HEADLINES = ("shot", "resolved", "built", "idea", "todo", "script", "editing", "lock", "bonus")
_PAGE = 3000


def beats(film: Film) -> dict[int, list[Beat]]:
    """The loaded log, by turn. Each turn's first beat is its Problem and its roll."""
    turns: dict[int, list[Beat]] = defaultdict(list)
    for entry in film.log:
        turn = entry.turn
        if not (turns[turn] and entry.move.startswith(_FOLLOW_ONS)):
            turns[turn].append([])
        for event in entry.events:
            if event.kind == "turn":
                turn += 1
                turns[turn].append([])
            elif event.kind != "pitch":
                beat = turns[turn][-1]
                last = beat[-1].event if beat else None
                if last and last.kind == event.kind == "script" and last.seat is None:
                    beat.pop()  # of several new titles in a row, only the last matters
                beat.append(Logged(event, entry.number))
    return turns


def events_of(turn: Iterable[Beat]) -> list[Event]:
    return [event for beat in turn for event, _ in beat]


def player_of(film: Film, turn: int) -> Credit:
    """Who began this turn. If someone else finished it, its lines say so."""
    seat = film.game.state.seat_on(turn)
    own = (entry for entry in film.log if entry.move and (entry.turn, entry.seat) == (turn, seat))
    if first := next(own, None):
        return credits.at_move(film, seat, first.number)
    is_awaited = film.status == "playing" and turn == film.turn
    return credits.at_present(film, seat) if is_awaited else credits.at_move(film, seat, film.moves)


def tell(film: Film, events: Iterable[Event], seat: int) -> str:
    """What has just happened, for the player in this seat."""
    beat = [Logged(event, film.moves) for event in events]
    return _line(film, beat, credits.at_move(film, seat, film.moves))


def _line(film: Film, beat: Beat, speaker: Credit) -> str:
    """A name is given only when it changes, and so is a cause."""
    parts, last = [], None
    for event, number in beat:
        doer = speaker if event.seat is None else credits.at_move(film, event.seat, number)
        name = f"{credited(film, doer)} " if doer != speaker else ""
        why = ", ".join(
            filter(None, (_cause(film, event, last), _chooser(film, event, number, doer)))
        )
        parts.append(f"{name}{plain(event.text)}" + (f" ({why})" if why else ""))
        speaker, last = doer, event
    line = " · ".join(parts)
    return line[:1].upper() + line[1:]


def _cause(film: Film, event: Event, last: Event | None) -> str | None:
    """The card that brought this about, unless that has just been said."""
    card = film.game.state.content.cards.get(event.cause)
    said = (*event.cards, *last.cards, last.cause) if last else event.cards
    return (
        None if card is None or isinstance(card, Action) or card.id in said else plain(card.title)
    )


def _chooser(film: Film, event: Event, number: int, speaker: Credit) -> str | None:
    if event.chooser is None or event.seat is not None:
        return None
    chooser = credits.at_move(film, event.chooser, number)
    return None if chooser == speaker else f"chosen by {credited(film, chooser)}"


def _goes_without_saying(film: Film, event: Event) -> bool:
    """Whether the next event or the board tells it anyway. The full log keeps these."""
    if event.kind == "action" and event.cards:
        action = film.game.state.content.actions.get(event.cards[0])
        return action is not None and action.group in ("resolve", "meeting", "todo", "build")
    is_turned_up = event.kind in ("set", "storyboard") and event.reveals and event.seat is None
    return event.kind == "lasting" or is_turned_up


def turn_lines(film: Film, turn: list[Beat], speaker: Credit, most: int) -> list[str]:
    brief = ([e for e in beat if not _goes_without_saying(film, e.event)] for beat in turn)
    told = [_line(film, beat, speaker) for beat in brief if beat]
    if (earlier := len(told) - most) > 1:
        told = [f"{earlier} earlier steps, then…", *told[-most:]]
    return told


def _headlines(film: Film, turn: list[Beat], speaker: Credit) -> str:
    chief = [each for beat in turn for each in beat if each.event.kind in _HEADLINES]
    chief = [each for each in chief if each.event.kind != "idea" or each.event.cards]
    line = _line(film, chief[:6], speaker) or "No Scene shot"
    return f"{credited(film, speaker)}: {line[0].lower()}{line[1:]}"


def catch_up(film: Film, turns: dict[int, list[Beat]]) -> str:
    """What the others did since the active player's last turn, a line each."""
    players = len(film.seats)
    missed = range(max(1, film.turn - players + 1), film.turn)
    told = [small(_headlines(film, turns[turn], player_of(film, turn))) for turn in missed]
    net = shifts_text(net_shifts(e for turn in missed for e in events_of(turns[turn])))
    heading = "Since your last turn" if film.turn > players else "So far"
    return lines(small(f"{heading}: {net}" if net else heading), *told) if told else ""


def log_screen(film: Film, page: int) -> Screen:
    pages = [""]
    for number, turn in beats(film).items():
        speaker = player_of(film, number)
        heading = f"**Turn {number}** · {credited(film, speaker)}" if number else "**Set-up**"
        told = [f"- {_line(film, beat, speaker)}" for beat in turn if beat]
        for line in (heading, *told) if told else ():
            if len(pages[-1]) + len(line) > _PAGE - (300 if line is heading else 0):
                pages.append("")
            pages[-1] += f"{line}\n"
    page %= len(pages)
    earlier = Choice("Earlier", "log", str(page - 1), "⬅️", disabled=page == 0)
    later = Choice("Later", "log", str(page + 1), "➡️", disabled=page == len(pages) - 1)
    return Screen(
        f"### The making of {plain(film.game.state.film_title)}",
        pages[page],
        small(f"Page {page + 1} of {len(pages)}") if len(pages) > 1 else None,
        Buttons([earlier, later] if len(pages) > 1 else []),
    )
