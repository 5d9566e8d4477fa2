"""Positions to draw: played at random, crowded by hand, and from a pack at every limit."""

import random
from dataclasses import replace
from functools import cache
from io import BytesIO

from PIL import Image

from engine import Game, Setup
from engine.content.scenes import Scene
from engine.packs import load_library
from engine.rules import grid, scoring
from engine.rules.laws import Laws
from engine.state import Die, Outcome, Take, Tile
from engine.terms import GENRES

LONG = "Wamwam Mawmaw Wamwam Mawmaw WWMM"  # 32 of the widest letters
NAMES = (
    "Дмитрий Ωμέγα",
    "山田太郎さくら 김민수",
    "محمد علي",
    "שרה 7",
    "ส้มตำไทยอร่อย",
    "क्षत्रिय नमस्ते",
    "தமிழ் ሰላም",
    "👩‍🚀🇬🇧👍🏽",
    "Z" + "\u0336\u0321\u035b\u0301" * 30 + "algo",
    "𝓕𝓪𝓷𝓬𝔂 ꧁༺",
    "﷽" * 32,
    "W" * 300,
)


def picture(data):
    return Image.open(BytesIO(data)).convert("RGB")


@cache
def content(expansion=False):
    return load_library().content(expansion)


def opening(expansion=False, seed=1, players=3):
    return Game.start(content(expansion), Setup(roles=(None,) * players), seed)[0].view()


def played(seed, expansion):
    """Each view of a random game, with the events that led to it."""
    chance = random.Random(seed)
    game, events = Game.start(content(expansion), Setup(roles=(None,) * (seed % 6 + 1)), seed)
    yield game.view(), events
    while not game.outcome:
        seat = game.deciders[0]
        game, events = game.play(seat, chance.choice(game.legal_moves(seat)))
        yield game.view(), events


def longest(cards, count):
    return tuple(sorted(cards, key=lambda card: -len(cards[card].title))[:count])


def crowded():
    """The expansion with the longest built-in titles and something in every place."""
    view = opening(True).copy()
    cards = view.content
    scenes = longest(cards.scenes, 7)
    takes = [Take(scene, (GENRES[n % 5], GENRES[(n + 2) % 5])) for n, scene in enumerate(scenes)]
    view.storyboard, view.editing = tuple(takes[:3]), (*takes[3:], None)
    view.script = tuple(longest(kind, 1)[0] for kind in (cards.tops, cards.middles, cards.bottoms))
    view.problems, view.todo = longest(cards.problems, 3), longest(cards.ideas, 2)
    view.equipment = longest(cards.equipment, 3)
    pieces = longest(cards.pieces, 6)
    view.tiles = tuple(map(Tile, pieces, ("A1", "C1", "B3", "D4"), range(4)))
    view.offer = pieces[4:]
    view.laws = Laws(blocked_slots={1: "x"}, blocked_areas=("E",), blocked_actions={"intern": "x"})
    first, second, *_ = (square for square, _ in grid.spaces(view))
    view.dice = (
        Die(first, "camera", "locked"),
        Die(second, "actor", "placed"),
        Die("resolve-right", "light", "locked"),
        Die("build", "art", "locked"),
        Die("todo-1", "sound", "locked"),
    )
    view.pool, view.toward_bonus, view.turn, view.budget, view.quality = ("vfx",), 3, 12, 3, 9
    return view


def wordiest():
    """The crowded position, with all that takes longest to say."""
    view = crowded()
    cards = view.content
    scenes = sorted(cards.scenes.values(), key=lambda card: -len(card.text + card.title))
    view.storyboard = tuple(Take(card.id, ("western", "fantasy")) for card in scenes[:3])
    pieces = sorted(cards.pieces.values(), key=lambda card: -len(card.text))
    view.tiles = tuple(t._replace(piece=p.id) for t, p in zip(view.tiles, pieces, strict=False))
    view.offer = pieces[4].id, pieces[5].id
    view.equipment = longest(cards.equipment, 6)
    view.laws = Laws(blocked_slots={1: "x"}, blocked_actions={"genre": "x", "clear": "x"})
    return view


def extreme():
    """The crowded position in a pack that goes to every limit."""
    view = crowded()
    cards = view.content

    def renamed(kind):
        return {key: card.model_copy(update={"title": LONG}) for key, card in kind.items()}

    def widest(scene):
        rows = ("actor . . art", ". camera", ". . light", "sound . . vfx")
        fields = {"title": LONG, "pattern": rows, "moods": ("tragic", "violent"), "quality": -3}
        return Scene(id=scene.id, picture=scene.picture, bonus=scene.bonus, **fields)

    kinds = ("ideas", "problems", "tops", "middles", "bottoms", "pieces", "roles", "equipment")
    limits = {"set_size": 6, "quality_max": 24, "problems_per_bonus": 9}
    view.content = replace(
        cards,
        board=cards.board.model_copy(update=limits),
        scenes={key: widest(scene) for key, scene in cards.scenes.items()},
        **{kind: renamed(getattr(cards, kind)) for kind in kinds},
    )
    view.equipment, view.budget, view.schedule, view.quality = (
        tuple(cards.equipment)[:6],
        40,
        40,
        22,
    )
    return view


def finished(seed=1, quality=13, expansion=True, players=4):
    """A film of five random Scenes, judged by the engine."""
    view, chance = opening(expansion, seed, players).copy(), random.Random(seed)
    middle = scoring.middle(view)
    tokens = [g for g, count in middle.requires.items() for _ in range(count)] if middle else []
    scenes = chance.sample(sorted(view.content.scenes), 5)
    view.editing = tuple(Take(scene, tuple(tokens[n::5])) for n, scene in enumerate(scenes))
    cut = next(iter(scoring.cuts(view)))
    view.quality = quality - sum(scoring.script_points(view, cut))
    _, view.quality, view.outcome = scoring.ending(view, cut)
    return view


def shut_down(scenes, cause="budget", seed=2):
    view = finished(seed)
    view.editing = view.editing[:scenes] + (None,) * (5 - scenes)
    view.outcome = Outcome(
        False, False, "Out of Money" if cause == "budget" else "Out of Time", cause
    )
    setattr(view, cause, 0)
    return view
