"""The board in words, for screen readers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from textwrap import shorten

from engine.content.cards import SPACE_TEXT, SetPiece
from engine.content.scenes import Scene
from engine.rules import grid, scoring, spaces
from engine.rules.shooting import scene_cost
from engine.state import Take
from engine.terms import (
    ACTION_GROUP_NAMES,
    FACES,
    SLOTS,
    Resource,
    counted,
    listed,
    name,
    names,
    signed,
)
from engine.view import View
from engine.vocabulary.compound import sentences
from engine.vocabulary.needs import Need
from render.sprites import need_text
from render.summary import (
    bonus_of,
    genre_goals,
    is_blocked,
    queue,
    script_so_far,
    slot_terms,
    void_spaces,
    waiting_spaces,
)

MAX_ALT_TEXT = 1024
ROOM = 1800  # for the text board, in a message of 2,000 characters

_SPACES = {str(kind): text for kind, text in SPACE_TEXT.items()} | {
    "discount": "$1 off",
    "wild": "wild",
    "problem": "draws a Problem",
}


def alt_text(view: View) -> str:
    """What a glance at the picture would tell."""
    problems = _commas(view.title_of(card) for card in view.problems if card)
    storyboard = _commas(
        f"{view.title_of(take.scene)} for ${scene_cost(view, slot)}"
        for slot, take in enumerate(view.storyboard)
        if take
    )
    on_set = sum(grid.on_set(die.spot) for die in view.dice)
    lines = (
        f"The board of {view.film_title}.",
        *_standing(view),
        f"Problems: {problems}.",
        f"Set: {counted(len(view.tiles), 'piece')} and {counted(on_set, 'die', 'dice')}.",
        f"Storyboard: {storyboard}.",
        f"Shot: {_commas(view.title_of(take.scene) for take in view.film)}.",
    )
    return shorten(" ".join(lines), MAX_ALT_TEXT, placeholder="…")


def text_board(view: View) -> str:
    """Everything in the picture, a subject to a line.

    A crowded board is told briefly: without the titles of what is already built or shot, and
    with a word in place of each Scene's bonus.
    """
    told = ""
    for brief in (False, True):
        sections = (
            [f"Film: {view.film_title}."], _standing(view), _script(view), _problems(view),
            _set(view, brief), _storyboard(view, brief), _shelf(view),
        )  # fmt: skip
        told = "\n".join(chain.from_iterable(sections))
        if len(told) <= ROOM:
            break
    return told


def _commas(words: Iterable[str]) -> str:
    return ", ".join(words) or "none"


def _standing(view: View) -> Iterator[str]:
    if view.outcome:
        yield f"{'Won' if view.outcome.won else 'Lost'}: {view.outcome.verdict}."
    else:
        role = view.title_of(view.roles[view.active])
        yield f"Turn {view.turn}, {role}. Unused dice: {_commas(map(name, view.pool))}."
    yield (
        f"Budget ${view.budget}, Schedule {view.schedule}, "
        f"Quality {view.quality} (win on {scoring.winning_quality(view)})."
    )


def _script(view: View) -> Iterator[str]:
    times = f", times {view.laws.script_weight}" if view.laws.script_weight != 1 else ""
    for half, points in zip(scoring.halves(view), script_so_far(view), strict=True):
        yield f"Script: {half.text.removesuffix('.')}{times}. So far: {points}."
    for goal, count in zip(view.laws.goals, scoring.goal_counts(view), strict=True):
        yield f"Needed: {goal.phrase()}. So far: {count}."
    if goals := genre_goals(view):
        yield "Genres: {}.".format(
            _commas(
                f"{name(genre)} {have} of {need}" if need else f"{name(genre)} {have} (banned)"
                for genre, have, need in goals
            )
        )


def _need(need: Need) -> str:
    return need_text(need) if need.faces == FACES else names(need.faces, "or")


def _holding(faces: Iterable[str]) -> str:
    return f", holding {held}" if (held := names(faces)) else ""


def _problems(view: View) -> Iterator[str]:
    slots = [
        f"{place}, {view.title_of(slot.problem) if slot.problem else 'empty'}, "
        f"{_need(slot.need)}{_holding(slot.waiting)}"
        for place, slot in zip(spaces.QUEUE_SLOTS, queue(view), strict=True)
        if slot.problem or slot.waiting
    ]
    hint = f" Next: {view.hint}." if view.hint else ""
    bonus = f"{view.toward_bonus} of {view.content.board.problems_per_bonus} to the bonus"
    yield f"Problems: {'; '.join(slots) or 'none'}.{hint} {bonus}."


def _space(view: View, square: str, kind: str) -> str:
    return square if kind in ("blue", *void_spaces(view)) else f"{square} {_SPACES[kind]}"


def _area(area: str) -> str:
    return f"row {area}" if area.isdigit() else f"column {area}" if area.isalpha() else area


def _piece(view: View, card: SetPiece) -> str:
    """Its spaces, were it put down unturned in the corner of the Set."""
    found = (_space(view, *each) for each in grid.faces_up(card, "A1", 0) if each[1] in _SPACES)
    return f"{card.title} ({_commas(found)})"


def _set(view: View, brief: bool) -> Iterator[str]:
    size = view.content.board.set_size
    pieces = _commas(
        tile.corner if brief else f"{view.title_of(tile.piece)} at {tile.corner}"
        for tile in view.tiles
    )
    yield f"Set, A1 to {grid.squares(size)[-1]}. Pieces, by top left square: {pieces}."
    yield f"Spaces: {_commas(_space(view, *each) for each in grid.spaces(view))}."
    if areas := view.laws.blocked_areas:
        yield f"Blocked: {_commas(map(_area, areas))}."
    if dice := sorted(die for die in view.dice if grid.on_set(die.spot)):
        yield f"Dice on Set: {_commas(f'{d.spot} {name(d.face)} {d.status}' for d in dice)}."
    lifted = view.arranging.lifted if view.arranging else ()
    for heading, ids in (("Lifted", lifted), ("On offer", view.offer)):
        if cards := [view.content.pieces[piece] for piece in ids if piece]:
            yield f"{heading}, as if at A1: {_commas(_piece(view, card) for card in cards)}."


def _marks(view: View, take: Take) -> str:
    return _commas((names(view.moods_of(take), "or"), *map(name, take.tokens)))


def _pattern(card: Scene) -> str:
    return _commas(f"{grid.square(x, y)} {name(face)}" for x, y, face in card.dice)


def _storyboard(view: View, brief: bool) -> Iterator[str]:
    yield "Storyboard, patterns as if at A1:"
    for slot, take in enumerate(view.storyboard):
        if take is None:
            yield f"{name(SLOTS[slot])}: empty."
            continue
        card = view.content.scenes[take.scene]
        bonus = bonus_of(view, card)
        net: Counter[Resource] = Counter()
        for resource, size in (*slot_terms(view, slot), *bonus.shifts):
            net[resource] += size
        terms = (
            "Blocked" if is_blocked(view, slot) else "",
            f"${scene_cost(view, slot)}",
            *(signed(resource, size) for resource, size in net.items() if size),
        )
        extra = f"Bonus: {listed(bonus.words)}." if brief else sentences(card.bonus)
        yield (
            f"{name(SLOTS[slot])}: {card.title} ({_marks(view, take)}), "
            f"{_commas(filter(None, terms))}. {_pattern(card)}. {extra if bonus.words else ''}"
        ).strip()
    film = (
        f"{slot} {'' if brief else view.title_of(take.scene) + ' '}({_marks(view, take)})"
        for slot, take in enumerate(view.editing, 1)
        if take
    )
    yield f"Editing Room: {_commas(film)}."


def _shelf(view: View) -> Iterator[str]:
    yield f"To Do: {_commas(view.title_of(idea) for idea in view.todo if idea)}."
    if kit := [view.content.equipment[card] for card in view.equipment]:
        yield f"Equipment: {_commas(f'{k.title} ({_need(spaces.need_of(view, k))})' for k in kit)}."
    held = [
        f"{names(spaces.dice_on(view, spot))} on {spaces.space_title(view, spot)}"
        for spot in waiting_spaces(view)
    ]
    if held:
        yield f"Locked in: {_commas(held)}."
    if blocked := view.laws.blocked_actions:
        yield f"Blocked actions: {_commas(ACTION_GROUP_NAMES[group] for group in blocked)}."
