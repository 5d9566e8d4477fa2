"""Positions made from the built-in cards."""

from engine import Game, Setup
from engine.packs import load_library
from engine.rules.grid import squares
from engine.state import Take, Tile
from tests.engine.table import Play


def position(pool="", *, expansion=True, roles=("director", "editor"), company=None, **fields):
    """A first turn with no Problem, two Scenes shot and two pieces built, changed as given."""
    content = load_library().content(expansion)
    company, level = company if isinstance(company, tuple) else (company, 1)
    play = Play(Game.start(content, Setup(roles=roles, company=company, level=level), 1).game)
    shot = [
        Take(scene, ("crime",) if expansion else ())
        for scene in play.scene_deck[: fields.pop("scenes", 2)]
    ]
    held = {*fields.get("todo", ()), *fields.get("problems", ()), *fields.get("idea_discard", ())}
    plain = {
        "pool": tuple(sorted(pool.split())), "budget": 12, "schedule": 8, "quality": 8,
        "problems": (None,) * 3, "agenda": (), "dice": (), "lasting": (),
        "editing": (*shot, *[None] * (5 - len(shot))), "scene_deck": play.scene_deck[len(shot) :],
        "tiles": (Tile(play.piece_stacks[0][0], "A1", 0), Tile(play.piece_stacks[1][0], "D4", 0)),
        "piece_stacks": tuple(stack[1:] for stack in play.piece_stacks),
        "idea_deck": tuple(card for card in play.idea_deck if card not in held),
        "problem_deck": tuple(card for card in play.problem_deck if card not in held),
    }  # fmt: skip
    play.set(**plain | fields).events.clear()
    return play


def about_to_shoot(scene=None, spare="", **fields):
    """The middle Scene's dice are in hand, on a Set that is all blue."""
    play = position(**fields)
    shown = {take.scene for take in (*play.storyboard, *play.film)}
    unseen = (card for card in play.content.scenes.values() if card.id not in shown)
    plain = (card for card in unseen if len(card.dice) == 3 and not (card.bonus or card.genres))
    card = play.content.scenes[scene] if scene else next(plain)
    play.set(scene_deck=tuple(each for each in play.scene_deck if each != card.id))
    top, _, bottom = play.storyboard
    pool = tuple(sorted([*(face for *_, face in card.dice), *spare.split()]))
    return play.set(storyboard=(top, Take(card.id), bottom), tiles=(), floor=squares(5), pool=pool)
