"""Cards of every kind, face up and side by side."""

from collections.abc import Sequence

from PIL.Image import Image

from engine.content import Content
from engine.content.cards import Action, Card, Role, SetPiece
from engine.content.scenes import Scene
from engine.content.scripts import ScriptHalf, ScriptMiddle
from engine.terms import names
from engine.vocabulary.compound import sentences
from engine.vocabulary.needs import NEEDS
from render import palette, sprites, theme
from render.paint.canvas import Canvas, Rect, column, row, shrunk
from render.paint.lettering import emoji, label, paragraph
from render.paint.memory import card_faces
from render.panels import header
from render.png import quick_png

MAX_CARDS = 5
CARD = (464, 780)
WIDE_CARD = (1172, 600)  # a card on its own lies on its side
GAP = 14

_ART_HEIGHTS = {
    "set_piece": 320, "script_top": 290, "script_middle": 270, "script_bottom": 290, "role": 150,
}  # fmt: skip
_KINDS = {
    "idea": ("Idea", theme.GOLD),
    "problem": ("Problem", theme.RED),
    "script_top": ("Script: top", theme.FAINT),
    "script_middle": ("Script: middle", theme.FAINT),
    "script_bottom": ("Script: bottom", theme.FAINT),
    "set_piece": ("Set Piece", theme.MUTED),
    "role": ("Role", theme.GREEN),
    "action": ("Action", theme.GREEN),
    "equipment": ("Equipment", theme.STEEL),
    "company": ("Company", theme.PINK),
}


def cards_png(content: Content, ids: Sequence[str]) -> bytes:
    if not 1 <= len(ids) <= MAX_CARDS:
        raise ValueError(f"a picture holds 1 to {MAX_CARDS} cards, not {len(ids)}")
    size = {1: WIDE_CARD, 2: (620, CARD[1])}.get(len(ids), CARD)
    faces = [_kept_face(content, card, size) for card in ids]
    return quick_png(_side_by_side(faces))


@card_faces
def _kept_face(content: Content, card: str, size: tuple[int, int]) -> Image:
    return card_face(content.cards[card], size)


def _side_by_side(faces: Sequence[Image]) -> Image:
    width, height = faces[0].width + GAP, faces[0].height + GAP
    sheet = palette.backdrop((len(faces) * width + GAP, height + GAP))
    for index, face in enumerate(faces):
        sheet.paste(face, (GAP + index * width, GAP))
    return sheet


def card_face(card: Card, size: tuple[int, int] = CARD) -> Image:
    canvas = Canvas(size, theme.NIGHT)
    width, height = size
    canvas.box(canvas.rect, theme.PAPER, 26)
    if width > height:
        art = Rect(14, 14, 440, height - 28)
        words = Rect(art.right + 28, 20, width - art.right - 56, height - 40)
    else:
        tall = 150 if len(card.text) > 170 else _ART_HEIGHTS.get(card.kind, 220)
        tall = 410 if isinstance(card, Scene) else tall
        art = Rect(12, 12, width - 24, tall)
        words = Rect(20, art.bottom + 4, width - 40, height - art.bottom - 18)
    canvas.put(_art(card, art.size), art.centre)
    _write(canvas, card, words)
    return palette.indexed(canvas.image)


def _write(canvas: Canvas, card: Card, rect: Rect) -> None:
    """The title, the rules as large as they will go, and the joke at the foot."""
    middle, large = rect.centre[0], rect.width > 600
    title = label(card.title, 80 if large else 62, theme.INK, rect.width, "ExtraBold")
    top = canvas.put(title, (middle, rect.y + (48 if large else 40))).centre[1] + (
        50 if large else 42
    )
    bottom = rect.bottom
    rules = _rules(card)
    if card.flavour:
        share = 0.66 if len(rules) < 30 else 0.4 if len(rules) < 120 else 0.26
        box = rect.width, round((rect.bottom - top) * share)
        joke = paragraph(card.flavour, 44 if large else 38, theme.WINE, box, "MediumItalic")
        bottom = canvas.put(joke, (middle, rect.bottom), "mb").y - 8
        canvas.box(Rect(round(middle) - 50, bottom, 100, 4), theme.FAINT, 2)
    size, room = 54 if large else 48, (rect.width, round(bottom - top) - 4)
    if isinstance(card, Role):
        share_of_room = rect.width, room[1] // len(card.actions) - 2
        text = column([_action(each, size - 8, share_of_room) for each in card.actions], 4)
    else:
        text = paragraph(rules, size, theme.INK, room)
    canvas.put(text, (middle, (top + bottom) / 2 - 2))


def _action(action: Action, size: int, room: tuple[int, int]) -> Image:
    need = sprites.need_text(NEEDS[action.need])
    heading = label(
        f"{action.title}  ·  {need}".upper(), size - 4, theme.BLUE, room[0], "ExtraBold"
    )
    rules = paragraph(action.text, size, theme.INK, (room[0], room[1] - heading.height + 8))
    return column([heading, rules], -8)


def _rules(card: Card) -> str:
    """A Scene's pattern is drawn, so its text leaves that out."""
    if type(card) is Action:
        return f"For {NEEDS[card.need].text}: {card.text}"
    if not isinstance(card, Scene):
        return card.text
    quality = sprites.shift_text("quality", card.quality) if card.quality else ""
    return " ".join(filter(None, (f"{names(card.moods, 'or')}.", quality, sentences(card.bonus))))


def _art(card: Card, size: tuple[int, int]) -> Image:
    if isinstance(card, Scene):
        return _scene_art(card, size)
    kind, colour = _KINDS[card.kind]
    canvas = Canvas(size, colour)
    width, height = size
    side = min(height - 44, width - 160)
    centre = width / 2, height / 2 + 12
    if isinstance(card, SetPiece):
        canvas.put(sprites.piece(card, 0, side // 2), centre)
    elif isinstance(card, ScriptHalf | ScriptMiddle):
        canvas.put(emoji(card.icon, side // 2), (width / 2, centre[1] - side * 0.24))
        canvas.put(shrunk(_script_art(card), width - 24), (width / 2, centre[1] + side * 0.32))
    else:
        canvas.disc(centre, min(round(side * 0.72), width // 2 - 16), theme.PAPER)
        canvas.put(emoji(card.icon, round(side * 0.92)), centre)
    tag = label(kind.upper(), 28, theme.PAPER)
    canvas.box(Rect(-12, -12, tag.width + 40, 52), theme.INK, 12)
    canvas.put(tag, (14, 20), "lm")
    return canvas.rounded(16)


def _script_art(card: ScriptHalf | ScriptMiddle) -> Image:
    if isinstance(card, ScriptHalf):
        return header.script_rule(card, 52, theme.INK)
    wanted = [sprites.token(g, 68) for g, count in card.requires.items() for _ in range(count)]
    return row(wanted + [sprites.token(genre, 68, banned=True) for genre in card.bans])


def _scene_art(card: Scene, size: tuple[int, int]) -> Image:
    canvas = Canvas(size, theme.PANEL)
    width, height = size
    split = height * 4 // 9
    canvas.put(sprites.still(card.picture, card.moods, (width, split)), (0, 0), "lt")
    lower = Rect(0, split, width, height - split)
    canvas.put(sprites.pattern(card.dice, lower.height - 14, 84), lower.centre)
    for index, mood in enumerate(card.moods):
        canvas.put(sprites.mood(mood, 68), (12, lower.y + 12 + 74 * index), "lt")
    for index, genre in enumerate(card.genres):
        token = sprites.token(None if genre == "any" else genre, 68)
        canvas.put(token, (width - 12, lower.y + 12 + 74 * index), "rt")
    return canvas.rounded(16)
