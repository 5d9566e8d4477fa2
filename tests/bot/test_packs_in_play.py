"""What players are shown follows the cards in play, whoever wrote them."""

import pytest

from bot.film import crew, playing
from engine.crew import advise
from engine.moves import EndTurn
from engine.packs import load_library
from engine.state import Take
from tests.bot.table import labels, text
from tests.engine.crew.heavy import HEAVY
from tests.engine.packs.writing import card


@pytest.fixture
def install(table, tmp_path):
    def install(pack):
        (tmp_path / "mine.toml").write_text(pack, "utf-8")
        table.env.bot.studio.library = load_library(tmp_path / "mine.toml")

    return install


def company(keys):
    return f'[[company]]\nid = "mine"\ntitle = "Mine"\n{keys}\n'


async def test_a_game_that_is_lost_in_the_deal_ends_and_frees_its_channel(table, install):
    install(company('triggers = [{when = "game_start", effects = [{do = "lose", budget = 40}]}]'))
    await table.start(players=1, company="mine")

    assert "The Budget ran out" in text(await table.live())
    assert "Join" in labels(await table.slash(table.people[0], "film new"))


async def test_a_title_stays_text_in_a_refusal(table, install):
    install(
        '[[scene]]\nid = "loud"\ntitle = "[hi](https://example.com)"\nmoods = ["comedic"]\n'
        'pattern = ["actor actor"]\npicture = ["🎬"]\n'
    )
    await table.start(players=1, planner=False)
    await table.rig(storyboard=(Take("loud"), None, None), problems=(None,) * 3)
    refusal = text(await table.slash(table.people[0], "shoot"))

    assert "No Scene can be shot" in refusal
    assert "[hi](" not in refusal


async def test_details_tell_the_rules_as_the_cards_have_changed_them(table, install):
    rules = ("high_only", "no_slot_effects", "no_rotation", "mirroring", "tame_vfx")
    install(company("rules = [" + ", ".join(f'{{rule = "{rule}"}}' for rule in rules) + "]"))
    await table.start(players=1, company="mine")
    goal = await table.press(table.people[0], "Details")
    assert "or more**." in text(goal)
    assert "exactly 0" not in text(goal)

    scenes = text(await table.press(table.people[0], "Scenes", goal))
    assert "cannot be turned, and can be mirrored. ✨ is not wild" in scenes
    slots = [line for line in scenes.splitlines() if " slot: " in line]
    assert [line.partition(": $")[2].isdigit() for line in slots] == [True] * 3


@pytest.mark.parametrize(
    "effect",
    [
        {"do": "players", "who": "next", "effects": [{"do": "turn_dice", "count": 3}]},
        {"do": "players", "who": "next", "effects": [{"do": "arrange", "mode": "both"}]},
        {"do": "choose", "options": [{"effects": [{"do": "turn_dice"}, {"do": "meeting"}]}] * 2},
    ],
)
async def test_hints_see_a_packs_card_through_a_meeting(table, install, effect):
    install(card("idea", effects=[effect]))
    await table.start(players=2)
    state = (await table.film()).game.state
    spare = tuple(idea for idea in state.idea_deck if idea != "mine")
    await table.rig(
        pool=("art", "art", "art", "light", "sound", "sound"),
        problems=(None,) * 3,
        hands=(("mine",), spare[:1]),
        idea_deck=spare[1:],
    )
    await table.move(table.people[0], "act meeting art art art")
    await table.move(table.people[0], "choose mine")
    hints = 0
    while (game := (await table.film()).game).state.decision:
        person, hints = table.people[game.deciders[0]], hints + 1
        await table.press(person, "Do it", await table.slash(person, "hint"))
        assert hints < 20
    assert hints >= 2


async def test_five_computers_share_the_work_of_one_press(table, install, monkeypatch):
    spent, allowances = [], set()

    def counting(view, work):
        before, advice = work.left, advise(view, work=work)
        spent.append(before - work.left)
        allowances.add(work)
        return advice

    monkeypatch.setattr(crew, "PRESS_WORK", 40_000)
    monkeypatch.setattr(crew, "advise", counting)
    install(HEAVY["everyone borrows"])
    await table.start(players=6, difficulty="easy")
    await table.rig(problems=(None,) * 3, problem_deck=(), schedule=12)

    def leave(film, now):
        for seat in film.seats[1:]:
            seat.user = None
        playing.play(film, 0, [EndTurn()], None, now)

    await table.change(leave)
    assert len(spent) >= 5
    assert sum(spent) < 2 * 40_000
    assert len(allowances) == 1
