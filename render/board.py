"""The whole board: where each panel goes, and what it is told about the game."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL.Image import Image

from engine.events import Event
from engine.rules import grid, scoring
from engine.terms import PROBLEM_SLOTS, RESOURCES, SLOTS
from engine.view import View
from render import palette
from render.changes import Changes, changes_in, outline
from render.paint.canvas import Rect
from render.panels import crew, header, problems, scenes, stage
from render.summary import genre_goals, queue, script_so_far

SIZE = (1440, 1080)
MAX_BYTES = 150_000

TITLE = Rect(14, 8, 890, 64)
SCRIPT = Rect(14, 76, 890, 58)
DIALS = Rect(916, 12, 510, 122)
TRACK = Rect(14, 141, 1412, 54)
DECK = Rect(14, 202, 160, 104)
QUEUE = Rect(184, 202, 1242, 104)
SET = Rect(14, 316, 510, 510)
OFFER = Rect(532, 316, 148, 510)
STORYBOARD = Rect(692, 316, 734, 510)
TRAY = Rect(14, 836, 666, 142)
EDITING = Rect(692, 836, 734, 142)
SHELF = Rect(14, 987, 1412, 84)


class Part(NamedTuple):
    rect: Rect
    image: Image | None  # None only marks a part of another
    fresh: bool = False


def board_png(view: View, events: Iterable[Event] = ()) -> bytes:
    """The table as everyone sees it, with whatever the events changed outlined."""
    return assembled(SIZE, board_parts(view, events))


def board_parts(view: View, events: Iterable[Event] = ()) -> list[Part]:
    changes = changes_in(events)
    sections = (_script, _dials, _problems, _set, _scenes, _crew)
    return [part for section in sections for part in section(view, changes)]


def assembled(size: tuple[int, int], parts: list[Part]) -> bytes:
    image = palette.backdrop(size)
    for part in parts:
        if part.image:
            image.paste(part.image, part.rect[:2])
    for part in parts:
        if part.fresh:
            outline(image, part.rect)
    quick = palette.png(image)
    return quick if len(quick) <= MAX_BYTES else palette.png(image, effort=5)


def _script(view: View, changes: Changes) -> Iterator[Part]:
    yield Part(TITLE, header.title(tuple(map(view.title_of, view.script)), TITLE.size))
    rules = SCRIPT
    if goals := genre_goals(view):
        width = min(290, 30 + 100 * len(goals))
        rules = SCRIPT._replace(width=SCRIPT.width - width - 8)
        rect = SCRIPT._replace(x=SCRIPT.right - width, width=width)
        yield Part(rect, header.genre_goals(goals, rect.size), view.script[1] in changes.cards)
    points, weight = script_so_far(view), view.laws.script_weight
    for half, score, rect in zip(scoring.halves(view), points, rules.columns(2, 8), strict=True):
        image = header.script_half(half, weight, score, rect.size)
        yield Part(rect, image, half.id in changes.cards)


def _dials(view: View, changes: Changes) -> Iterator[Part]:
    for resource, rect in zip(RESOURCES, DIALS.columns(len(RESOURCES), 10), strict=True):
        change = changes.shifts[resource]
        image = header.dial(resource, getattr(view, resource), change, rect.size)
        yield Part(rect, image, bool(change))
    top, switches = view.content.board.quality_max, view.laws.switches
    low, high = "high_only" not in switches, "low_only" not in switches
    track = header.Track(top, view.quality_to_win, low, high)
    to_come = 0 if view.outcome else sum(script_so_far(view))
    scored = max(0, min(top, view.quality + to_come))
    yield Part(TRACK, header.quality_track(track, view.quality, scored, TRACK.size))


def _problems(view: View, changes: Changes) -> Iterator[Part]:
    for_bonus = view.content.board.problems_per_bonus
    deck = problems.deck(view.hint, view.toward_bonus, for_bonus, DECK.size)
    yield Part(DECK, deck, "resolved" in changes.kinds)
    for slot, rect in zip(queue(view), QUEUE.columns(PROBLEM_SLOTS, 10), strict=True):
        card = view.content.cards[slot.problem] if slot.problem else None
        face = (card.icon, card.title) if card else None
        image = problems.slot(face, slot.need, slot.waiting, rect.size)
        yield Part(rect, image, slot.problem in changes.cards)


def set_parts(view: View, rect: Rect, image: Image, marked: frozenset[str]) -> Iterator[Part]:
    """The Set, with an outline on each marked piece and square."""
    floor = stage.Floor(view.content.board.set_size, rect.width)
    yield Part(rect, image)
    for tile in view.tiles:
        if tile.piece in marked:
            yield Part(floor.rect(tile.corner, 2).within(rect).inset(2), None, True)
    for square in marked.intersection(grid.squares(floor.squares)):
        yield Part(floor.rect(square).within(rect).inset(3), None, True)


def spare_parts(view: View, rects: list[Rect], marked: frozenset[str]) -> Iterator[Part]:
    """As many as there is room for of the pieces off the Set, lifted ones first."""
    lifted = view.arranging.lifted if view.arranging else ()
    plain = "plain_spaces" in view.laws.switches
    for piece, rect in zip((*lifted, *view.offer), rects, strict=False):
        card = view.content.pieces[piece] if piece else None
        caption = "LIFTED" if piece in lifted else "TO BUILD"
        yield Part(rect, stage.spare_piece(card, caption, plain, rect.size), piece in marked)


def _set(view: View, changes: Changes) -> Iterator[Part]:
    floor = stage.Floor(view.content.board.set_size, SET.width)
    image = stage.dressed(floor, stage.dressing_of(view))
    moved = changes.cards.intersection(tile.piece for tile in view.tiles)
    yield from set_parts(view, SET, image, moved or changes.words)
    yield from spare_parts(view, OFFER.rows(2, 8), changes.cards)


def slot_parts(view: View, slot: int, rect: Rect, draw: scenes.Card) -> Iterator[Part]:
    """A Storyboard slot's price tag, and its Scene drawn one way or another."""
    card = rect._replace(x=rect.x + scenes.TAB, width=rect.width - scenes.TAB)
    yield Part(rect, scenes.price_tag(view, slot, rect.height))
    yield Part(card, draw(scenes.shown(view, view.storyboard[slot]), card.size))


def _scenes(view: View, changes: Changes) -> Iterator[Part]:
    for slot, rect in enumerate(STORYBOARD.rows(len(SLOTS), 9)):
        take = view.storyboard[slot]
        yield from slot_parts(view, slot, rect, scenes.storyboard_card)
        yield Part(rect, None, take is not None and take.scene in changes.cards)
    reordered = "editing" in changes.kinds and not changes.cards & {t.scene for t in view.film}
    yield Part(EDITING, scenes.film_strip(EDITING.size), reordered)
    for take, frame in zip(view.editing, scenes.frames(EDITING.size), strict=True):
        if scene := scenes.shown(view, take):
            image = scenes.film_frame(scene, frame.size)
            yield Part(frame.within(EDITING), image, scene.card.id in changes.cards)


def _crew(view: View, changes: Changes) -> Iterator[Part]:
    if view.outcome:
        yield Part(TRAY, crew.verdict(view.outcome, TRAY.size))
    else:
        role = view.content.roles[view.roles[view.active]]
        image = crew.tray(role.icon, role.title, view.turn, view.pool, TRAY.size)
        yield Part(TRAY, image, not changes.kinds.isdisjoint(("roll", "dice")))
    items = crew.shelf_items(view)
    for item, rect in zip(items, SHELF.columns(max(crew.ROOMY, len(items)), 8), strict=False):
        yield Part(rect, crew.shelf_item(item, rect.size), item.card in changes.cards)
