"""Telling things apart without colour, and reading any name."""

from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

from engine.terms import FACES, GENRES, MOODS
from render import palette, sprites, theme
from render.paint import fonts
from render.paint.canvas import Canvas
from render.paint.lettering import emoji, label, paragraph
from tests.render.positions import NAMES

# Machado, Oliveira and Fernandes (2009), at full severity. They apply to linear light.
EYES = {
    "greyscale": (0.213, 0.715, 0.072, 0) * 3,
    "protanopia": (0.152, 1.053, -0.205, 0, 0.115, 0.786, 0.099, 0, -0.004, -0.048, 1.052, 0),
    "deuteranopia": (0.367, 0.861, -0.228, 0, 0.280, 0.673, 0.047, 0, -0.012, 0.043, 0.969, 0),
}
FAMILIES = {
    "faces": (sprites.die, FACES),
    "moods": (sprites.mood, MOODS),
    "genres": (sprites.token, GENRES),
}


def seen(sprite, eye):
    """As it is on a board that is 400 pixels wide."""
    canvas = Canvas(sprite.size, theme.PAPER)
    canvas.put(sprite, canvas.rect.centre)
    small = palette.indexed(canvas.image).convert("RGB").resize((14, 14), Image.Resampling.BOX)
    linear = small.point(lambda level: 255 * (level / 255) ** 2.2)
    return linear.convert("RGB", EYES[eye]).point(lambda level: 255 * (level / 255) ** (1 / 2.2))


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("family", FAMILIES)
def test_symbols_differ_in_shape_and_not_only_in_colour(family, eye):
    draw, members = FAMILIES[family]
    for one, other in combinations(members, 2):
        first, second = (seen(draw(each, 50), eye).crop((2, 2, 12, 12)) for each in (one, other))
        # A mere change of colour shifts every pixel alike, which leaves no spread.
        spread = ImageStat.Stat(ImageChops.subtract(first, second, 2, 128).convert("L")).stddev[0]
        assert 2 * spread > 20, (one, other)


@pytest.mark.parametrize("name", NAMES)
def test_any_name_is_drawn_with_real_glyphs_inside_its_box(name):
    line = fonts.set_line(name[:200], "Bold")
    assert line.glyphs or line.emoji
    assert all(glyph.id for glyph in line.glyphs)  # glyph 0 is the empty box
    for text in (name, name * 30):
        one_line, block = label(text, 46, "white", 300), paragraph(text, 46, "white", (400, 150))
        assert one_line.width <= 300 and one_line.height <= 60 and one_line.getbbox()
        assert block.width <= 400 and block.height <= 150 and block.getbbox()


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Дмитрий 山田 김민수 محمد नमस्ते ส้ม", "Дмитрий 山田 김민수 محمد नमस्ते ส้ม"),
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("Արամ", "Aram"),
        ("a\u202eb\x00c\n\td", "abc d"),
        ("😀\ue000\u0301", "😀"),
        ("\u3164\u200b", ""),
    ],
)
def test_only_what_no_font_has_is_respelt(text, drawn):
    assert fonts.legible(text) == drawn


def test_random_unicode_is_never_an_empty_box_or_too_large():
    chance = Random(1)
    for _ in range(150):
        start = chance.randrange(chance.choice((0x3000, 0x10000, 0x20000)))
        text = "".join(chr(start + chance.randrange(64)) for _ in range(chance.randrange(40)))
        assert all(glyph.id for glyph in fonts.set_line(text, "Medium").glyphs), ascii(text)
        assert label(text, 46, "white", 300).width <= 300, ascii(text)
        block = paragraph(text, 46, "white", (400, 150), "Medium")
        assert block.width <= 400 and block.height <= 150, ascii(text)


def test_a_pile_of_accents_is_cut_to_two():
    assert len(fonts.legible("x" + "\u0301\u0302\u0303\u0304" * 20)) == 3


def test_arabic_is_joined_and_runs_right_to_left():
    def ids(text):
        return [glyph.id for glyph in fonts.set_line(text, "Bold").glyphs]

    space = ids("a b")[1]
    assert ids("محمد") != [glyph for letter in "دمحم" for glyph in ids(letter)]
    assert ids("محمد علي 12") == [*ids("12"), space, *ids("علي"), space, *ids("محمد")]


def test_a_joined_emoji_is_one_picture():
    assert len(fonts.set_line("👩‍🚀", "Bold").emoji) == 1
    assert emoji("👩‍🚀", 40).tobytes() != emoji("👩", 40).tobytes()
