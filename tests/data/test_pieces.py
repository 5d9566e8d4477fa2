import colorsys
from collections import Counter
from functools import cache
from itertools import combinations, product

from engine.packs import load_library
from engine.terms import FACES, SET_SPACES
from tests.data.shapes import rotations

CONTENT = load_library().content(expansion=True)
PIECES = list(CONTENT.pieces.values())
SIZE = CONTENT.board.set_size
CENTRE = (SIZE // 2, SIZE // 2)
CLOCKWISE = ((0, 0), (1, 0), (1, 1), (0, 1))


def spaces(piece):
    return [square for square in piece.clockwise if square in SET_SPACES]


def outline(piece):
    """Which squares take a die, whatever their special rules."""
    squares = zip(CLOCKWISE, piece.clockwise, strict=True)
    return min(rotations([(*at, square in SET_SPACES) for at, square in squares]))


def shape(scene):
    return min(rotations([(column, row, True) for column, row, _ in scene.dice]))


@cache
def placements(cells):
    """The squares that the cells cover, and those that take a die, for each way onto the Set."""
    found = set()
    for turned, across, down in product(rotations(cells), range(SIZE), range(SIZE)):
        squares = {(column + across, row + down): blue for column, row, blue in turned}
        if max(map(max, squares)) < SIZE:
            found.add((frozenset(squares), frozenset(filter(squares.get, squares))))
    return found


def can_cover(wanted, outlines, taken=frozenset()):
    if wanted <= {CENTRE} - taken:
        return True
    if not outlines:
        return False
    first, *rest = outlines
    return can_cover(wanted, rest, taken) or any(
        can_cover(wanted - blue, rest, taken | covered)
        for covered, blue in placements(first)
        if blue & wanted and not covered & taken
    )


@cache
def can_lay_out(cells, outlines):
    return any(can_cover(wanted, outlines) for wanted, _ in placements(cells))


def share_that_fit(scene, count):
    """The share of all handfuls of `count` pieces on which the Scene's shape can be laid out."""
    handfuls = list(combinations(sorted(map(outline, PIECES)), count))
    cells = shape(scene)
    return sum(can_lay_out(cells, handful) for handful in handfuls) / len(handfuls)


def test_there_are_twelve_pieces_mostly_with_two_or_three_spaces():
    assert Counter(len(spaces(piece)) for piece in PIECES) == {1: 2, 2: 6, 3: 4}


def test_two_spaces_come_both_side_by_side_and_diagonally():
    assert len({outline(piece) for piece in PIECES if len(spaces(piece)) == 2}) == 2


def test_every_special_space_is_used():
    used = {space for piece in PIECES for space in spaces(piece)}
    assert used >= set(SET_SPACES) - set(FACES)
    assert len(used & set(FACES)) >= 3


def test_each_of_the_biggest_pieces_has_a_drawback():
    for piece in PIECES:
        has_drawback = bool({"problem", "no_vfx", *FACES} & set(spaces(piece)))
        assert has_drawback or len(spaces(piece)) < 3, piece.id


def test_each_piece_has_its_own_mid_tone_that_is_not_blue():
    assert len({piece.colour for piece in PIECES}) == len(PIECES)
    for piece in PIECES:
        red, green, blue = (part / 255 for part in bytes.fromhex(piece.colour[1:]))
        hue, lightness, _ = colorsys.rgb_to_hls(red, green, blue)
        assert not 170 <= hue * 360 <= 270, piece.id
        assert 0.4 <= lightness <= 0.7, piece.id


def test_the_search_knows_when_a_shape_cannot_be_laid_out():
    single = outline(min(PIECES, key=lambda piece: len(spaces(piece))))
    row = tuple((column, 0, True) for column in range(3))
    assert not can_lay_out(row, (single,))
    assert can_lay_out(row, (single, single))


def test_any_scene_fits_on_nearly_any_three_pieces():
    for scene in CONTENT.scenes.values():
        assert share_that_fit(scene, 3) >= 0.9, scene.id


def test_scenes_of_three_or_four_dice_fit_on_most_pairs_of_pieces():
    for scene in CONTENT.scenes.values():
        assert len(scene.dice) == 5 or share_that_fit(scene, 2) >= 0.75, scene.id
