"""Legal moves in a player's words: what each spends and what it does."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from bot.film import drafts
from bot.film.model import Film
from bot.screens import forecasts
from bot.screens.kit import Choice
from bot.screens.words import plain, raw_name, small
from engine import Move, View
from engine import moves as m
from engine.content.cards import SPACE_TEXT, Card
from engine.foresight import Foresight, Preview
from engine.planner import Forecaster
from engine.rules import grid, shooting
from engine.rules.spaces import action_at, need_of, price_of, space_title, subject_of
from engine.terms import ICONS, icons, listed, name, names
from engine.vocabulary.compound import walk
from engine.vocabulary.sets import Arrange
from render.summary import void_spaces

_DETAIL_LIMIT = 100  # of a menu's entry


class Described(NamedTuple):
    label: str
    icon: str = ""
    detail: str = ""


def spot_name(view: View, spot: str) -> str:
    return spot if grid.on_set(spot) else space_title(view, spot)


def payment(view: View, move: m.Act) -> str:
    price = price_of(view, move)
    return (
        " + ".join(filter(None, (icons(move.dice), f"${price}" if price else ""))) or "locked dice"
    )


def describe(film: Film, view: View, move: Move) -> Described:
    match move:
        case m.Act(space):
            action = action_at(view, space)
            subject = view.content.cards[subject_of(view, action) or action.id]
            does = f"Ends this: {subject.text}" if action.group == "resolve" else subject.text
            if view.laws.piece_cost and (prices := _building_prices(view, subject)):
                does = f"Building now costs ${prices[0]}. {does}"
            return Described(
                f"{space_title(view, space)} · {payment(view, move)}", action.icon, does
            )
        case m.Shoot():
            return _describe_shot(view, move)
        case m.Place(spot, face) if grid.on_set(spot):
            kind = dict(grid.spaces(view))[spot]
            space = SPACE_TEXT["blue" if kind in void_spaces(view) else kind]
            return Described(f"Place {name(face)} on {spot}", ICONS[face], f"Space: {space}")
        case m.Place(spot, face):
            need = need_of(view, action_at(view, spot)).text
            label = f"Lock {name(face)} in on {spot_name(view, spot)}"
            return Described(label, ICONS[face], f"It takes {need}")
        case m.TakeBack(spot, face):
            return Described(f"Take back {name(face)} from {spot_name(view, spot)}", "↩️")
        case m.Reroll(((spot, face),)):
            return Described(f"Re-roll {name(face)} from {spot_name(view, spot)}", "🎲")
        case m.Reroll(dice):
            return Described("Re-roll all locked dice", "🎲", names(face for _, face in dice))
        case m.Strike(piece, stack):
            under = view.offer[stack]
            where = f"under {view.title_of(under)}" if under else f"to stack {stack + 1}"
            return Described(f"Discard {view.title_of(piece)} {where}", "🗑️", "Free")
        case m.Put(piece, corner, turns):
            verb = "Build" if piece in view.offer else "Move"
            return Described(f"{verb} {view.title_of(piece)} at {corner}, {turns * 90}°", "🔨")
        case m.Done():
            return Described("Finish arranging", "✅")
        case m.Pitch(idea):
            card = view.content.ideas[idea]
            return Described(f"Pitch {card.title}", card.icon, card.text)
        case m.Choose(key):
            assert view.decision
            option = next(option for option in view.decision.options if option.key == key)
            if option.seats:
                people = listed(raw_name(film, seat) for seat in option.seats)
                return Described(people, option.icon, option.label)
            return Described(option.label, option.icon, option.detail)
        case m.EndTurn():
            placed = [die.face for die in view.dice if die.status == "placed"]
            locks = placed and "no_locking" not in view.laws.switches
            return Described(f"End turn · lock in {icons(placed)}" if locks else "End turn", "⏭️")
    assert_never(move)


def _building_prices(view: View, card: Card) -> list[int]:
    builds = (word for word in walk(card.words()) if type(word) is Arrange and word.mode != "move")
    return [grid.start_arranging(view, build.mode, build.cost).cost for build in builds]


def _describe_shot(view: View, shot: m.Shoot) -> Described:
    take = view.storyboard[shot.slot]
    assert take
    dice = ", ".join(f"{name(face)} on {spot}" for spot, face in shot.dice)
    extras = (
        f"on a space: {SPACE_TEXT[space]}"
        for space in shooting.spaces_under(view, shot)
        if space in ("quality", "problem") and space not in void_spaces(view)
    )
    label = f"Shoot {view.title_of(take.scene)} · ${shooting.shot_cost(view, shot)}"
    return Described(label, "🎬", " · ".join((dice, *extras)))


def choices(film: Film, view: View, moves: Sequence[Move], with_text: bool = True) -> list[Choice]:
    """A control for each move, with what else it sets off, and marked if it cannot be undone."""
    return _controls(film, view, moves, _set_off(film, view, moves), with_text)


def answers(film: Film, view: View, with_text: bool) -> tuple[str, list[Choice]]:
    """The controls for a question. What follows from every answer is said once, above them."""
    set_off = _set_off(film, view, view.moves)
    shared = [part for part in set_off[0] if all(part in each for each in set_off)]
    own = [[part for part in each if part not in shared] for each in set_off]
    whichever = small(plain(f"Whichever you choose: {' · '.join(shared)}")) if shared else ""
    return whichever, _controls(film, view, view.moves, own, with_text)


def _set_off(film: Film, view: View, moves: Sequence[Move]) -> list[list[str]]:
    can_set_off = [isinstance(move, m.Act | m.Choose | m.Done) for move in moves]
    if not any(can_set_off):
        return [[] for _ in moves]
    forecaster = Forecaster(view)

    def set_off(move: Move) -> list[str]:
        is_cut = isinstance(move, m.Act) and len(describe(film, view, move).detail) > _DETAIL_LIMIT
        return forecasts.in_brief(view, forecaster.forecast([move]), is_cut)

    return [set_off(move) if can else [] for move, can in zip(moves, can_set_off, strict=True)]


def _controls(
    film: Film, view: View, moves: Sequence[Move], set_off: list[list[str]], with_text: bool
) -> list[Choice]:
    if not moves:  # imagining a game is the dear part, and several lists on a screen are empty
        return []
    foresight, found = Foresight(view), []
    for move, parts in zip(moves, set_off, strict=True):
        label, icon, text = describe(film, view, move)
        detail = " · ".join([*parts, text] if with_text and text else parts)
        final = ends_undo(film, foresight.preview([move], check=False))
        found.append(Choice(label, "play", drafts.encode([move]), icon, detail, final=final))
    return found


def ends_undo(film: Film, preview: Preview) -> bool:
    """In a turn that is played for someone else, a secret choice is made at once."""
    decision = preview.game.state.decision
    return preview.final or bool(film.cover and decision and decision.private)


def summary(film: Film, view: View, moves: Sequence[Move]) -> str:
    return ", then ".join(phrases(film, view, moves))


def phrases(film: Film, view: View, moves: Sequence[Move]) -> list[str]:
    """One for each move. An answer follows its question, without which it says little."""
    foresight, told, asked = Foresight(view), [], ""
    for at, move in enumerate(moves):
        before = foresight.preview(moves[:at], check=False).view if at else view
        question = before.decision.prompt if before.decision and type(move) is m.Choose else ""
        label = describe(film, before, move).label
        told.append(f"{question} {label}" if question not in ("", asked) else label)
        asked = question
    return told
