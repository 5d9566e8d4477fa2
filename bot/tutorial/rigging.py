"""The tutorial's stacked decks and loaded dice."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import data
from engine import Game, Played, Setup
from engine.content import Content
from engine.moves import EndTurn
from engine.packs import Library, Mistake, PackError
from engine.packs.files import find_packs
from engine.packs.reading import read_packs
from engine.state import Take
from engine.terms import Face


@cache
def content() -> Content:
    mistakes: list[Mistake] = []
    found = find_packs(Path(data.__file__).parent / "tutorial.toml")
    packs = read_packs(found, mistakes, built_in=True)
    if mistakes:
        raise PackError(mistakes)
    return Library(packs, mistakes).content()


def opening() -> Played:
    """A film with three Scenes shot, just as its last director ends their last turn."""
    cards = content()
    dealt = Game.start(cards, Setup(roles=(None,)), "tutorial").game.state
    scenes, ideas, pieces = tuple(cards.scenes), tuple(cards.ideas), tuple(cards.pieces)
    stacked = replace(
        dealt,
        turn=0,
        quality=8,
        editing=(*map(Take, scenes[:3]), None, None),
        storyboard=tuple(map(Take, scenes[3:6])),
        scene_deck=scenes[6:],
        hands=(ideas[:3],),
        idea_deck=ideas[3:],
        offer=pieces[:2],
        piece_stacks=(pieces[2:], ()),
        problems=(None, None, None),
        problem_deck=tuple(cards.problems),
    )
    return Game(stacked).play(0, EndTurn())


def having_rolled(game: Game, dice: tuple[Face, ...]) -> Game:
    return Game(replace(game.state, pool=tuple(sorted(dice))))
