"""What must hold after every move of any game."""

import os
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from engine import Game, Setup, notation, parse_move
from engine.foresight import Foresight, is_final
from engine.moves import Act, Shoot
from engine.packs import load_library
from engine.rules import grid
from engine.terms import DICE, TOKENS_PER_GENRE, TOKENS_PER_SCENE

LIBRARY = load_library()
GAMES = [
    *((expansion, players, None, 1) for expansion in (False, True) for players in range(1, 7)),
    *(
        (expansion, (number + level + expansion) % 6 + 1, company.id, level)
        for expansion in (False, True)
        for number, company in enumerate(LIBRARY.content(expansion).companies.values())
        for level in range(1, max(1, len(company.levels)) + 1)
    ),
]


def cards_in(state):
    scenes = [take.scene for take in state.storyboard + state.editing if take]
    piles = (
        *state.hands, state.idea_deck, state.idea_discard, state.todo, state.playing,
        state.meeting.ideas if state.meeting else (), state.problems, state.problem_deck,
        state.resolved, scenes, state.scene_deck, state.script, *state.script_stacks, state.offer,
        [tile.piece for tile in state.tiles], *state.piece_stacks,
        state.arranging.lifted if state.arranging else (), state.equipment, state.spent_equipment,
        state.equipment_deck,
    )  # fmt: skip
    return sorted(card for pile in piles for card in pile if card)


def check_pieces(state, cards):
    assert len(state.pool) + len(state.dice) + state.aside == DICE
    assert cards_in(state) == cards
    takes = [take for take in state.storyboard + state.editing if take]
    tokens = Counter(token for take in takes for token in take.tokens)
    assert max(tokens.values(), default=0) <= TOKENS_PER_GENRE
    assert all(len(take.tokens) <= TOKENS_PER_SCENE for take in takes)
    assert len(grid.covered(state.tiles)) == 4 * len(state.tiles)


def check_choices(game, seat):
    moves = game.legal_moves(seat)
    assert moves and len(set(moves)) == len(moves)
    assert all(parse_move(notation(move)) == move for move in moves[:: len(moves) // 12 + 1])
    for option in game.state.decision.options if game.state.decision else ():
        assert 0 < len(option.key) <= 70 and " " not in option.key


def check_secrets(game, seat, move, played, onlooker):
    """A game with every secret dealt afresh looks the same, until something is revealed."""
    view = game.view(onlooker)
    twin = Game.imagine(view, "other")
    assert twin.view(onlooker) == view
    assert all(twin.legal_moves(each) for each in twin.deciders)
    assert len(set(cards_in(twin.state))) == len(cards_in(twin.state)) == len(cards_in(game.state))
    if onlooker != seat:
        return
    after, events = twin.play(seat, move)
    if not is_final(played.game, seat, move, played.events):
        assert (after.view(seat), events) == (played.game.view(seat), played.events)
    preview = Foresight(view).preview([move], check=False)
    assert preview.events == played.events[: len(preview.events)]
    elsewhere = Foresight(replace(view))
    elsewhere._game = twin
    assert elsewhere.preview([move], check=False).view == preview.view


def pick(rng, moves):
    shots = [move for move in moves if type(move) is Shoot]
    acts = [move for move in moves if type(move) is Act and rng.random() < 0.3]
    return rng.choice(shots or acts or moves)


@pytest.mark.parametrize(("expansion", "players", "company", "level"), GAMES)
def test_a_random_game(expansion, players, company, level):
    content, seed = LIBRARY.content(expansion), f"{expansion}{players}{company}{level}"
    rng = random.Random(seed)
    setup = Setup(roles=(None,) * players, company=company, level=level, schedule=8)
    game = Game.start(content, setup, seed).game
    if players % 2:  # room to shoot, which random building seldom makes
        game.state.floor = grid.squares(content.board.set_size)[:15]
    cards = cards_in(game.state)
    assert len(set(cards)) == len(cards)
    while not game.outcome:
        seat = rng.choice(game.deciders)
        check_choices(game, seat)
        move = pick(rng, game.legal_moves(seat))
        played = game.play(seat, move)
        check_secrets(game, seat, move, played, rng.choice([seat, seat, None, *range(players)]))
        game = played.game
        check_pieces(game.state, cards)
        loaded = Game.load(content, game.save())
        assert vars(loaded.state) | {"laws": None} == vars(game.state) | {"laws": None}
        assert vars(loaded.state.laws) == vars(game.state.laws)
        held = {idea for hand in game.state.hands for idea in hand}
        for event in played.events:
            drew = any(each.kind == "hand" for each in played.events)
            assert event.private or drew or held.isdisjoint(event.cards)
            assert event.private or event.kind != "hand" or not event.cards


REPLAY = """
import random
from engine import Game, Setup
from engine.packs import load_library
for seed in range(4):
    rng = random.Random(seed)
    game = Game.start(load_library().content(seed % 2 == 1), Setup(roles=(None,) * 3), seed).game
    while not game.outcome:
        game, events = game.play(game.deciders[0], rng.choice(game.legal_moves(game.deciders[0])))
        print(ascii(events))
    print(ascii(game.save()))
"""


def test_a_seed_gives_the_same_game_in_every_process():
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", REPLAY], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert one == other and len(one) > 10_000
