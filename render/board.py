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
from render.png import png, quick_png
from render.summary import bonus_of, genre_goals, queue, script_so_far, void_spaces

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
    sections = (_script, _dials, _track, _problems, _set, _storyboard, _editing_room, _tray, _shelf)
    return [part for section in sections for part in section(view, changes)]


def assembled(size: tuple[int, int], parts: list[Part]) -> bytes:
    image = palette.backdrop(size)
    for part in parts:
        if part.image:
            image.paste(part.image, part.rect[:2])
    for part in parts:
        if part.fresh:
            outline(image, part.rect)
    quick = quick_png(image)
    return quick if len(quick) <= MAX_BYTES else png(image, effort=5)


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


def _track(view: View, _: Changes) -> Iterator[Part]:
    top = view.content.board.quality_max
    scored = view.quality if view.outcome else scoring.endings(view)[0].quality
    signs = {top: "🏆", view.quality_to_win: "WIN", 0: "WIN"}
    for number, rect in enumerate(TRACK.columns(top + 1, 5)):
        wins = scoring.wins_with(view, number)
        step = header.Step(
            number,
            wins,
            signs.get(number, "") if wins else "",
            "quality" if number == view.quality else "scored" if number == scored else "",
        )
        yield Part(rect, header.track_step(step, rect.size))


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
    void = void_spaces(view)
    for piece, rect in zip((*lifted, *view.offer), rects, strict=False):
        card = view.content.pieces[piece] if piece else None
        caption = "LIFTED" if piece in lifted else "TO BUILD"
        yield Part(rect, stage.spare_piece(card, caption, void, rect.size), piece in marked)


def _set(view: View, changes: Changes) -> Iterator[Part]:
    floor = stage.Floor(view.content.board.set_size, SET.width)
    image = stage.dressed(floor, stage.dressing_of(view))
    moved = changes.cards.intersection(tile.piece for tile in view.tiles)
    yield from set_parts(view, SET, image, moved or changes.words)
    yield from spare_parts(view, OFFER.rows(2, 8), changes.cards)


def _storyboard(view: View, changes: Changes) -> Iterator[Part]:
    for slot, rect in enumerate(STORYBOARD.rows(len(SLOTS), 9)):
        scene, face = scenes.shown(view, view.storyboard[slot]), scenes.beside_tag(rect)
        fresh = scene is not None and scene.card.id in changes.cards
        yield Part(rect, scenes.price_tag(view, slot, rect.height), fresh)
        if scene is None:
            yield Part(face, scenes.empty_slot(face.size))
            continue
        yield Part(face, scenes.storyboard_card(scene.card, scene.moods, face.size))
        place = scenes.extras_place(face.size).within(face)
        yield Part(place, scenes.extras(scene.tokens, bonus_of(view, scene.card), place.size))


def _editing_room(view: View, changes: Changes) -> Iterator[Part]:
    reordered = "editing" in changes.kinds and not changes.cards & {t.scene for t in view.film}
    yield Part(EDITING, scenes.film_strip(EDITING.size), reordered)
    for take, place in zip(view.editing, scenes.frames(EDITING.size), strict=True):
        if scene := scenes.shown(view, take):
            frame = place.within(EDITING)
            band = frame._replace(y=frame.bottom - scenes.BAND, height=scenes.BAND)
            above = frame.width, frame.height - band.height
            image = scenes.film_frame(scene.card.picture, scene.moods, above)
            yield Part(frame, image, scene.card.id in changes.cards)
            yield Part(band, scenes.film_band(scene.moods, scene.tokens, band.width))


def _tray(view: View, changes: Changes) -> Iterator[Part]:
    if view.outcome:
        yield Part(TRAY, crew.verdict(view.outcome, TRAY.size))
        return
    role, turn = view.content.roles[view.roles[view.active]], crew.turn_place(TRAY.size)
    image = crew.tray(role.icon, role.title, not view.pool, TRAY.size)
    yield Part(TRAY, image, not changes.kinds.isdisjoint(("roll", "dice")))
    yield Part(turn.within(TRAY), crew.turn_number(view.turn, turn.size))
    for face, place in zip(view.pool, crew.dice_places(TRAY.size), strict=False):
        yield Part(place.within(TRAY), crew.unused_die(face, place.size))


def _shelf(view: View, changes: Changes) -> Iterator[Part]:
    items = crew.shelf_items(view)
    for item, rect in zip(items, SHELF.columns(max(crew.ROOMY, len(items)), 8), strict=False):
        yield Part(rect, crew.shelf_item(item, rect.size), item.card in changes.cards)
