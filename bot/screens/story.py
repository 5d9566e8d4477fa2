"""Telling what happened, from the public events in the move log."""

from collections import defaultdict
from collections.abc import Iterable

from bot.film.model import Film
from bot.screens.kit import Buttons, Choice, Screen
from bot.screens.words import lines, plain, shifts_text, small, who
from engine import Event
from engine.events import net_shifts

Beat = list[Event]  # a move, with the choices that followed from it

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
                if beat and beat[-1].kind == event.kind == "script" and beat[-1].seat is None:
                    beat.pop()  # of several new titles in a row, only the last matters
                beat.append(event)
    return turns


def tell(film: Film, events: Iterable[Event], speaker: int | None = None) -> str:
    """One line. A name is given only when it changes."""
    parts = []
    for event in events:
        named = event.seat is not None and event.seat != speaker
        speaker = speaker if event.seat is None else event.seat
        parts.append(
            f"{who(film, speaker or 0)} {plain(event.text)}" if named else plain(event.text)
        )
    line = " · ".join(parts)
    return line[:1].upper() + line[1:]


def _goes_without_saying(film: Film, event: Event) -> bool:
    """Whether the next event or the board tells it anyway. The full log keeps these."""
    if event.kind == "action" and event.cards:
        action = film.game.state.content.actions.get(event.cards[0])
        return action is not None and action.group in ("resolve", "meeting", "todo", "build")
    is_turned_up = event.kind in ("set", "storyboard") and event.reveals and event.seat is None
    return event.kind == "lasting" or is_turned_up


def turn_lines(film: Film, turn: list[Beat], seat: int, most: int) -> str:
    brief = ([e for e in beat if not _goes_without_saying(film, e)] for beat in turn)
    told = [f"- {tell(film, beat, seat)}" for beat in brief if beat]
    if (earlier := len(told) - most) > 1:
        told = [f"- {earlier} earlier steps, then…", *told[-most:]]
    return lines(*told)


def headlines(film: Film, turn: list[Beat], seat: int) -> str:
    events = [event for beat in turn for event in beat if event.kind in _HEADLINES]
    events = [event for event in events if event.kind != "idea" or event.cards]
    line = tell(film, events[:6], seat) or "No Scene shot"
    return f"{who(film, seat)}: {line[0].lower()}{line[1:]}"


def catch_up(film: Film, turns: dict[int, list[Beat]]) -> str:
    """What the others did since the active player's last turn, a line each."""
    players = len(film.seats)
    missed = range(max(1, film.turn - players + 1), film.turn)
    told = [small(headlines(film, turns[turn], film.game.state.seat_on(turn))) for turn in missed]
    net = shifts_text(net_shifts(e for turn in missed for beat in turns[turn] for e in beat))
    heading = "Since your last turn" if film.turn > players else "So far"
    return lines(small(f"{heading}: {net}" if net else heading), *told) if told else ""


def log_screen(film: Film, page: int) -> Screen:
    pages = [""]
    for number, turn in beats(film).items():
        seat = film.game.state.seat_on(number)
        heading = f"**Turn {number}** · {who(film, seat)}" if number else "**Set-up**"
        told = [f"- {tell(film, beat, seat)}" for beat in turn if beat]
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
