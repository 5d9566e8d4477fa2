"""Effects that would loop for ever are refused, and chains that end are not."""

from random import Random

import pytest

from engine import Game, Setup
from engine.effects.run import MAX_STEPS
from tests.engine.packs.writing import GAIN, card, cards, header, load, refused, role

DRAW, RESOLVE, MEETING = {"do": "draw_problem"}, {"do": "resolve"}, {"do": "meeting"}
BUILD = {"do": "arrange", "mode": "build"}
REPLAY, FROM_DECK = ({"do": "play_idea", "source": source} for source in ("discard", "deck"))
REOPEN, RECOVER = {"do": "reopen_actions"}, {"do": "recover_dice", "count": 2}
BORROW = {"do": "borrow_action", "whose": "own"}
FULL_QUEUE = [{"rule": "full_queue"}]


def on(moment, *effects):
    return [{"when": moment, "effects": list(effects)}]


def maybe(effect):
    return {"do": "choose", "options": [{"effects": [GAIN]}, {"effects": [effect]}]}


def lasting(**keys):
    return [{"do": "lasting", "until": "game_end", **keys}]


ENDLESS = {
    "its own moment": card("company", triggers=on("meeting", MEETING)),
    "a Problem's own moment": card("problem", triggers=on("problem", DRAW)),
    "behind a choice": card("company", triggers=on("build", maybe(BUILD))),
    "left by an Idea": card("idea", effects=lasting(triggers=on("resolve", RESOLVE))),
    "at one level": card("company", levels=[{"hardness": 1, "triggers": on("problem", DRAW)}]),
    "two cards": card("problem", triggers=on("meeting", BUILD))
    + card("company", "other", triggers=on("build", MEETING)),
    "through a built-in Idea": card("company", triggers=on("build", FROM_DECK)),
    "a full queue": card("company", rules=FULL_QUEUE, triggers=on("resolve", DRAW)),
    "Gold Standard's queue": card("problem", triggers=on("problem", RESOLVE)),
    "a queue filled by an Idea": card("company", triggers=on("resolve", DRAW))
    + card("idea", "other", effects=lasting(rules=FULL_QUEUE)),
    "through a role action": card("company", triggers=on("meeting", BORROW))
    + role(MEETING).replace('"mine"', '"my-role"'),
    "replaying twice": card("idea", effects=[REPLAY, REPLAY]),
    "everyone replays": card(
        "idea", effects=[{"do": "players", "who": "others", "effects": [REPLAY]}]
    ),
    "a deck of meetings": header(replace=["idea"]) + cards("idea", 20, effects=[MEETING]),
    "a deck of draws": header(replace=["problem"]) + cards("problem", 9, effects=[DRAW], rules=[]),
    "a free action": card("action", effects=[REOPEN, RECOVER, GAIN]),
    "two free actions": card("action", effects=[REOPEN]) + card("action", "b", effects=[RECOVER]),
    "free meetings": card("company", triggers=on("meeting", REOPEN, RECOVER)),
}
FINITE = {
    "a draw for each resolve": card("company", triggers=on("resolve", DRAW)),
    "a Problem that pushes itself out": card("problem", triggers=on("resolve", DRAW)),
    "one more Problem": card("problem", effects=[DRAW], triggers=on("resolved", DRAW)),
    "an action that would borrow itself": role(maybe(BORROW)),
    "one more meeting": card("idea", effects=[MEETING]),
    "one replay": cards("idea", 5, effects=[REPLAY]),
    "Companies that never meet": card("company", triggers=on("resolve", BUILD))
    + card("company", "other", triggers=on("build", RESOLVE)),
    "many Ideas that lead nowhere": cards("idea", 60, effects=[RESOLVE]),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_loop_is_refused(tmp_path, name):
    mistakes = refused(tmp_path, ENDLESS[name]).mistakes
    assert all("loop for ever" in each.text for each in mistakes)
    assert {each.file for each in mistakes} == {str(tmp_path / "mine.toml")}


def test_the_other_cards_in_the_loop_are_named(tmp_path):
    (mistake,) = refused(tmp_path, ENDLESS["Gold Standard's queue"]).mistakes
    assert 'it resolves a Problem, so "Gold Standard Co." draws a Problem' in mistake.text


@pytest.mark.parametrize("name", FINITE)
def test_a_chain_that_ends_is_allowed_and_does_end(tmp_path, name):
    content = load(tmp_path, FINITE[name]).content()
    company = "mine" if "mine" in content.companies else "gold-standard"
    for seed in range(5):
        random = Random(seed)
        game = Game.start(content, Setup(roles=(None, None), company=company), seed).game
        while not game.outcome:
            seat = game.deciders[0]
            game, events = game.play(seat, random.choice(game.legal_moves(seat)))
            assert len(events) < MAX_STEPS / 8
