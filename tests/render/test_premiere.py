from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

import render
from engine.terms import GENRES
from render.premiere import costumes, critics, poster
from render.premiere.film import film_of
from render.premiere.quotes import QUOTES
from tests.render.positions import NAMES, finished, opening, picture, shut_down

BOARD = opening(expansion=True).content.board

CAST = ("Ada", "Bo", "Cy", "Di")


def apart(one, other, rect=None):
    """The mean difference between two pictures, out of 255."""
    difference = ImageChops.difference(picture(one), picture(other)).convert("L")
    area = rect and (rect.x, rect.y, rect.right, rect.bottom)
    return ImageStat.Stat(difference.crop(area)).mean[0]


def with_outcome(view, **fields):
    view.outcome = view.outcome._replace(**fields)
    return view


def test_each_film_has_its_own_poster_and_keeps_it():
    one, other = (render.poster_png(finished(seed), CAST) for seed in (1, 5))
    assert apart(one, other, poster.KEY_ART) > 20
    assert render.poster_png(finished(1), CAST) == one


def test_each_ending_has_its_own_send_off():
    causes = ("high", "low", "mediocre", "genre", "company", "budget", "schedule")
    posters = {render.poster_png(with_outcome(finished(), cause=cause), CAST) for cause in causes}
    assert len(posters) == len(causes)


def test_awkward_names_stay_in_the_credits():
    view = finished(players=6)
    plain = render.poster_png(view, "abcdef")
    for cast in (NAMES[:6], NAMES[-6:]):
        difference = ImageChops.difference(picture(plain), picture(render.poster_png(view, cast)))
        left, top, right, bottom = difference.getbbox()
        assert poster.CREDITS.x <= left and right <= poster.CREDITS.right
        assert poster.CREDITS.y <= top and bottom <= poster.CREDITS.bottom


def test_each_genre_is_a_different_thing_to_wear():
    outfits = [(), *((genre,) for genre in GENRES), ("western", "scifi")]
    worn = {costumes.costumed("🍌", each, 80).convert("LA").tobytes() for each in outfits}
    assert len(worn) == len(outfits)


def test_tokens_are_worn_on_the_poster_and_in_its_scenes():
    bare = finished()
    bare.editing = tuple(take._replace(tokens=()) for take in bare.editing)
    posters = render.poster_png(finished(), CAST), render.poster_png(bare, CAST)
    assert apart(*posters, poster.KEY_ART) and apart(*posters, poster.STRIP)


def test_the_longest_screening_is_under_two_megabytes():
    view = finished(players=6)
    view.editing = tuple(take._replace(tokens=("western", "scifi")) for take in view.editing)
    data = render.screening_gif(view, NAMES[:6], dict.fromkeys(range(5), "鬱蒼とした森" * 23))
    assert len(data) < 2_000_000
    assert Image.open(BytesIO(data)).n_frames > 50


def test_narration_replaces_a_scenes_own_line_unless_it_is_blank():
    view = shut_down(1)
    told = [render.screening_gif(view, CAST, lines) for lines in ({}, {0: " "}, {0: "Hello"})]
    assert told[0] == told[1] != told[2]


def test_a_film_with_no_scenes_still_has_a_premiere():
    view = shut_down(0, "schedule")
    assert picture(render.poster_png(view, CAST)).size == poster.SIZE
    assert Image.open(BytesIO(render.screening_gif(view, CAST, {}))).n_frames == 4
    assert critics.review(film_of(view)).quote in QUOTES["nothing shot"]


def test_a_running_game_has_no_premiere():
    with pytest.raises(ValueError, match="not over"):
        render.poster_png(opening(), CAST)


@pytest.mark.parametrize(
    ("view", "true", "false"),
    [
        (
            finished(quality=BOARD.quality_max),
            {"high", "masterpiece"},
            {"scraped through", "beset"},
        ),
        (finished(quality=BOARD.quality_to_win), {"high", "scraped through"}, {"masterpiece"}),
        (
            finished(quality=BOARD.quality_to_win - 1),
            {"mediocre", "one short"},
            {"high", "not bad enough"},
        ),
        (finished(quality=1), {"mediocre", "not bad enough"}, {"low", "one short"}),
        (finished(quality=0), {"low"}, {"mediocre", "not bad enough"}),
        (shut_down(4), {"budget", "no ending"}, {"last dollar", "one scene"}),
        (shut_down(1, "schedule"), {"schedule", "one scene"}, {"last day"}),
    ],
)
def test_the_critic_says_only_what_is_true(view, true, false):
    angles = set(critics.angles(film_of(view)))
    assert true <= angles <= set(QUOTES) - false


def test_every_quote_can_be_filled_in_and_films_get_different_ones():
    details = critics._details(film_of(finished()))
    assert all(quote.format_map(details) for quotes in QUOTES.values() for quote in quotes)
    lines = [render.critic_line(finished(seed)) for seed in range(20)]
    assert len(set(lines)) > 15
    assert lines[3] == render.critic_line(finished(3))
