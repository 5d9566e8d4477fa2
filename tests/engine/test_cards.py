"""Every built-in card is seen to act, whatever data/ gives it to do."""

import random
from dataclasses import replace
from functools import cache

import pytest

from engine import Game, Setup
from engine.dealing import decks
from engine.effects.ideas import playable
from engine.effects.playable import obstacle
from engine.moves import Act, EndTurn, Shoot
from engine.packs import load_library
from engine.rules.laws import InForce
from engine.rules.scoring import endings
from engine.state import Take, Tile
from engine.terms import FACES, GENRES
from engine.vocabulary.compound import Lasting, walk
from tests.engine.table import ALL_BLUE, Play, dice

CARDS = load_library().content(expansion=True)
SEEDS = range(150)

# The part of the position that each word is about. Words not listed here lead to other words.
TOUCHES = {
    "dials": "gain lose pay trade",
    "pool": "turn_dice reroll_dice lose_dice recover_dice unlock_dice",
    "used": "reopen_actions",
    "tiles": "arrange remove_piece spin_pieces",
    "offer": "change_offer",
    "floor": "mark_floor",
    "scenes": "discard_scene reorder_storyboard find_scene "
    "re_edit cut_scene swap_footage change_mood tokens",
    "script": "rewrite",
    "problems": "draw_problem resolve move_problems",
    "problem_deck": "bury_problem",
    "idea_discard": "meeting redraw play_idea discard_todo",
    "todo": "save_idea",
    "hands": "pass_hands",
    "equipment": "equipment",
    "lasting": "lasting",
}
FIELD_OF = {word: field for field, words in TOUCHES.items() for word in words.split()}


@cache
def _busy(seed):
    """A position late in a game, with something for almost any card to work on."""
    rng = random.Random(seed)
    state = Game.start(CARDS, Setup(roles=(None,) * 3), seed).game.state
    scenes = [
        Take(each, (rng.choice(GENRES),)) for each in state.scene_deck[: rng.choice((3, 4, 4))]
    ]
    pieces = [piece for stack in state.piece_stacks for piece in stack]
    problems = [None] * 3
    problems[seed % 3] = state.problem_deck[-1]
    if seed % 7 == 6:
        problems = state.problem_deck[-3:]
    few_dice = seed % 2
    return (
        Play(Game(state))
        .set(
            agenda=(),
            lasting=(),
            arranging=None,
            budget=rng.randint(6, 12),
            schedule=6,
            quality=rng.choice((0, 5, 6, 8, 12)),
            floor=ALL_BLUE[:-3],
            problems=tuple(problems),
            problem_deck=state.problem_deck[:-3],
            pool=tuple(sorted(rng.choices((*FACES, "vfx"), k=3 if few_dice else 6))),
            dice=dice("used", "intern=art C3=art") + dice("locked", "C4=light") if few_dice else (),
            used=("intern",) * few_dice,
            editing=(*scenes, *[None] * (5 - len(scenes))),
            scene_deck=state.scene_deck[4:],
            piece_stacks=(tuple(pieces[3:6]), tuple(pieces[6:])),
            tiles=tuple(map(Tile, pieces, ("A1", "D1", "A4")[: rng.randint(1, 3)], (0, 0, 0))),
            todo=(state.idea_deck[0], state.idea_deck[6] if seed % 3 else None),
            idea_discard=state.idea_deck[1:6],
            idea_deck=state.idea_deck[7:],
            spent_equipment=state.equipment_deck[:1],
            equipment_deck=state.equipment_deck[1:],
        )
        .game
    )


def _read(play, field):
    return (play.storyboard, play.editing) if field == "scenes" else getattr(play, field)


def _effects():
    for card in CARDS.cards.values():
        effects = getattr(card, "effects", ()) or getattr(card, "bonus", ())
        if effects:
            yield pytest.param(effects, id=card.id)


@pytest.mark.parametrize("effects", list(_effects()))
def test_each_effect_of_a_card_changes_what_it_is_about(effects):
    unseen = {FIELD_OF[word.do] for word in effects if word.do in FIELD_OF}
    nested = any(word.do not in FIELD_OF for word in effects)
    for seed in SEEDS:
        before, rng = Play(_busy(seed)), random.Random(seed)
        if obstacle(before.game.state, effects):
            continue
        after = Play(before.game).run(*effects)
        while after.decision and not after.outcome:
            after.play(rng.choice(after.moves))
        changed = {field for field in TOUCHES if _read(before, field) != _read(after, field)}
        unseen -= changed
        if not unseen and (changed or not nested):
            return
    pytest.fail(f"never changed {unseen or 'anything'}")


def _prospects(state):
    """The cards dealt and playable, and the verdict at each end of the track, genres apart."""
    seen = [
        decks(state.content, False, state.setup.company, 1),
        playable(state, tuple(CARDS.ideas)),
    ]
    for quality in (0, CARDS.board.quality_max):
        scored = state.copy()
        scored.quality, scored.script = quality, state.script[::2]
        seen.append(endings(scored))
    return seen


def _trace(game, seed):
    """What could be done and what happened, in a few moves that favour actions and shots."""
    rng, seen = random.Random(seed), _prospects(game.state)
    for _ in range(14):
        if game.outcome:
            break
        moves = game.legal_moves(game.deciders[0])
        kind = rng.choice((Shoot, Shoot, Act, Act, EndTurn))
        move = rng.choice([each for each in moves if type(each) is kind] or moves)
        game, events = game.play(game.deciders[0], move)
        seen.append((moves, [event.text for event in events]))
    return seen


def _less(card, word):
    return card.model_copy(
        update={
            part: tuple(w for w in getattr(card, part) if w is not word)
            for part in ("rules", "triggers")
        }
    )


def _assert_differs(with_it, without_it):
    assert any(_trace(with_it(seed), seed) != _trace(without_it(seed), seed) for seed in SEEDS)


def _words(cards):
    return [
        pytest.param(key, card, word, id=f"{key}-{number}")
        for key, card in cards
        for number, word in enumerate(card.ongoing())
    ]


@pytest.mark.parametrize(("key", "card", "word"), _words(CARDS.problems.items()))
def test_each_rule_and_trigger_of_a_problem_changes_play(key, card, word):
    def facing(problem):
        cards = replace(CARDS, problems=CARDS.problems | {key: problem})
        return lambda seed: Play(_busy(seed)).set(content=cards, problems=(key, None, None)).game

    _assert_differs(facing(card), facing(_less(card, word)))


LASTING = [
    (card.id, word)
    for card in CARDS.cards.values()
    if card.kind != "role"
    for word in walk(card.words())
    if isinstance(word, Lasting)
]


@pytest.mark.parametrize(("key", "effect", "word"), _words(LASTING))
def test_each_lasting_effect_changes_play(key, effect, word):
    def under(lasting):
        return lambda seed: Play(_busy(seed)).set(lasting=(InForce(key, lasting, 1),)).game

    _assert_differs(under(effect), under(_less(effect, word)))


LEVELS = [
    (f"{company.id} {level}", company.at_level(level))
    for company in CARDS.companies.values()
    for level in range(1, max(1, len(company.levels)) + 1)
]


@pytest.mark.parametrize(("key", "level", "word"), _words(LEVELS))
def test_each_rule_and_trigger_of_a_company_changes_play(key, level, word):
    company, number = key.split()

    def hired(laws):
        flat = {"rules": laws.rules, "triggers": laws.triggers, "levels": ()}
        cards = replace(
            CARDS, companies={company: CARDS.companies[company].model_copy(update=flat)}
        )
        setup = Setup(roles=(None,) * 3, company=company)
        if getattr(word, "when", None) == "game_start":
            return lambda seed: Game.start(cards, setup, seed).game
        return lambda seed: Play(_busy(seed)).set(content=cards, setup=setup).game

    started = Game.start(CARDS, Setup(roles=(None,), company=company, level=int(number)), 1).game
    assert started.state.setup.level == int(number)
    _assert_differs(hired(level), hired(_less(level, word)))
