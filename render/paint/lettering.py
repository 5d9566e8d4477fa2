"""Emoji, labels and paragraphs as sprites that never pass the size they are given."""

import math
from typing import Literal

import regex  # type: ignore[import-untyped]
import uharfbuzz as hb  # type: ignore[import-untyped]
from PIL import Image

from render.paint import fonts
from render.paint.fonts import Style
from render.paint.memory import remembered

LINE_HEIGHT = 1.3  # ems, with capitals in the middle
_BASELINE = 0.3
_LEADING = 1.08
_SMALLEST = 0.7  # of the size asked for; past that, a label is cut short
_MAX_LETTERS = 1_000
_TILTED = {"🔪": 40}  # degrees: lying flat, it is a sliver
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"  # a line may break after any of these
_WORD = regex.compile(rf"(?:[{_UNSPACED}][\p{{P}}ー]*|[^ {_UNSPACED}]+) ?")


@remembered
def emoji(symbol: str, size: int) -> Image.Image:
    """Cropped to its ink, with its longer side `size` pixels."""
    font = fonts.font("emoji")
    glyph = fonts.shape("emoji", symbol).glyph_infos[0].codepoint
    left, top, width, height = font.get_glyph_extents(glyph)
    turn = math.radians(_TILTED.get(symbol, 0))
    scale = (size - 1) / max(width, -height, 1) * (1.15 if turn else 1)
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    x, y = left + width / 2, top + height / 2
    painter = hb.RasterPaint()
    painter.extents = hb.RasterExtents(0, 0, size, size, 0)
    dx, dy = size / 2 - x * cos + y * sin, size / 2 - x * sin - y * cos
    painter.transform = (cos, sin, -sin, cos, dx, dy)
    painter.paint_glyph(font, glyph)
    pixels = painter.render().buffer
    image = Image.frombytes("RGBA", (size, size), pixels, "raw", "BGRa", 0, -1)
    return image.crop(image.getbbox())


def _ems(text: str, style: Style) -> float:
    return fonts.set_line(text.strip(), style).width


def _head(text: str, style: Style, room: float) -> str:
    """As much of the text as fits."""
    letters = fonts.clusters(text)
    fits, spills = 1, len(letters) + 1
    while spills - fits > 1:
        middle = (fits + spills) // 2
        if _ems("".join(letters[:middle]), style) <= room:
            fits = middle
        else:
            spills = middle
    return "".join(letters[:fits])


def _cut_short(text: str, style: Style, room: float) -> str:
    return _head(text, style, room - _ems("…", style)).rstrip() + "…"


def _ink(text: str, size: float, colour: str, style: Style) -> Image.Image:
    line = fonts.set_line(text.strip(), style)
    width, height = math.ceil(line.width * size) + 1, round(size * LINE_HEIGHT)
    image = Image.new("RGBA", (width, height), colour)
    pen = hb.RasterDraw()
    pen.extents = hb.RasterExtents(0, -round(size * _BASELINE), width, height, 0)
    for glyph in line.glyphs:
        scale = glyph.scale * size
        pen.transform = (scale, 0, 0, scale, glyph.x * size, glyph.y * size)
        pen.draw_glyph(fonts.font(glyph.font), glyph.id)
    drawn = pen.render()
    image.putalpha(
        Image.frombytes("L", image.size, drawn.buffer, "raw", "L", drawn.extents.stride, -1)
    )
    for symbol, x in line.emoji:
        picture = emoji(symbol, round(size * 0.96))
        left = round((x + fonts.EMOJI_ADVANCE / 2) * size - picture.width / 2)
        image.alpha_composite(picture, (left, (height - picture.height) // 2))
    return image


@remembered
def label(
    text: str, size: int, colour: str, width: int = 2_000, style: Style = "Bold"
) -> Image.Image:
    """One line. If it is too wide it is set smaller, and then cut short."""
    text = fonts.legible(text[:_MAX_LETTERS])
    room = width - 2
    fitted = min(size, room / (_ems(text, style) or 1))
    if fitted < size * _SMALLEST:
        fitted = size * _SMALLEST
        text = _cut_short(text, style, room / fitted)
    return _ink(text, fitted, colour, style)


def _wrapped(text: str, style: Style, room: float) -> list[str]:
    lines, used = [""], 0.0
    for word in _WORD.findall(text):
        if lines[-1] and used + _ems(word, style) > room:
            lines.append("")
            used = 0
        while _ems(word, style) > room and (head := _head(word, style, room)) != word:
            lines[-1:] = head, ""
            word = word[len(head) :]
        lines[-1] += word
        used += _ems(word, style) + 0.22 * word.endswith(" ")
    return lines


def _balanced(text: str, style: Style, room: float, narrowest: float) -> list[str]:
    """As few lines as the room allows, evened out so that no word is stranded on the last."""
    lines = _wrapped(text, style, room)
    while len(lines) > 1 and (room := room * 0.95) > narrowest:
        if len(narrower := _wrapped(text, style, room)) > len(lines):
            break
        lines = narrower
    return lines


def paragraph(
    text: str,
    size: int,
    colour: str,
    box: tuple[int, int],
    style: Style = "Bold",
    align: Literal["left", "centre"] = "centre",
) -> Image.Image:
    """Wrapped at the largest size that fits the box, down to half of `size`."""
    text = fonts.legible(text[:_MAX_LETTERS])
    width, height = box
    longest = max((_ems(word, style) for word in _WORD.findall(text)), default=1)
    unbroken = max(size * 0.6, (width - 3) / (longest or 1))
    for fitted in range(int(min(size, unbroken)), size // 2 - 1, -2):
        room = (width - 2) / fitted
        most = max(1, int((height / fitted - LINE_HEIGHT) / _LEADING) + 1)
        lines = _wrapped(text, style, room)
        if len(lines) <= most and fitted * LINE_HEIGHT <= height:
            break
    if len(lines) > most:
        lines[most - 1 :] = [_cut_short(lines[most - 1], style, room)]
    else:
        lines = _balanced(text, style, room, longest)
    inked = [_ink(line, fitted, colour, style) for line in lines]
    step = int(fitted * _LEADING)
    widest = max(each.width for each in inked)
    image = Image.new("RGBA", (widest, step * (len(inked) - 1) + inked[0].height))
    for index, each in enumerate(inked):
        left = (widest - each.width) // 2 if align == "centre" else 0
        image.alpha_composite(each, (left, index * step))
    return image
