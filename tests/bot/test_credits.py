"""Who did a thing never changes, whoever has the seat later."""

import re

from bot.film.player import DAY
from bot.screens.finale import cast
from tests.bot.table import labels, text


async def log(table):
    return text(await table.slash(table.people[6], "film log"))


async def hand_over(table, giver, taker):
    await table.slash(giver, "film handover", to=taker)
    await table.slash(taker, "film join")


async def test_the_computers_turn_is_not_credited_to_whoever_takes_its_seat(trio):
    ada, bo, _, di = trio.people[:4]
    await trio.slash(bo, "film leave")
    await trio.slash(ada, "endturn")
    await trio.pitch_for_computers()
    before = await log(trio)
    await trio.slash(di, "film join")

    assert "**Turn 2** · **Computer" in before
    assert await log(trio) == before
    assert "-# **Computer" in text(await trio.live())
    assert "**Di**" not in text(await trio.live())


async def test_a_turn_stays_with_the_player_who_has_since_handed_over(trio):
    ada, _, _, di = trio.people[:4]
    await trio.slash(ada, "endturn")
    await hand_over(trio, ada, di)

    assert "**Turn 1** · **Ada**" in await log(trio)
    assert "**Di**" not in await log(trio) + text(await trio.live())


async def test_a_turn_that_changes_hands_names_both(trio):
    ada, _, _, di = trio.people[:4]
    await trio.move(ada, "place")
    await hand_over(trio, ada, di)
    assert "- **Ada** placed" in text(await trio.live())
    await trio.move(di, "take")
    await trio.slash(di, "endturn")

    record = text(trio.saying("**Turn 1** · **Ada**"))
    assert "-# Placed" in record
    assert "-# **Di** took" in record


async def test_a_stand_ins_turn_stays_the_computers_when_the_player_is_back(trio):
    ada, bo = trio.people[:2]
    await trio.press(bo, "stand in", await trio.slash(bo, "film seats"))
    await trio.slash(ada, "endturn")
    await trio.pitch_for_computers()
    await trio.slash(bo, "film join")

    assert "**Turn 2** · 🤖 for **Bo**" in await log(trio)
    assert "🤖 for **Bo**:" in text(await trio.live())


async def test_a_covered_turn_and_its_note_are_credited_to_who_played_it(trio):
    bo = trio.people[1]
    await trio.env.advance_time(DAY)
    await trio.press(bo, "Play this turn for Ada", await trio.slash(bo, "film seats"))
    await trio.slash(bo, "endturn", note="Mind the pie")

    assert trio.saying("**Turn 1** · **Bo** for **Ada**")
    assert "**Turn 1** · **Bo** for **Ada**" in await log(trio)
    assert "**Bo**: “Mind the pie”" in text(await trio.live())


async def test_pitches_stay_with_their_pitchers_and_a_vote_is_not_inherited(trio):
    ada, bo, cy, di, ed = trio.people[:5]
    await trio.slash(cy, "film leave")
    await trio.slash(ada, "meeting")
    await trio.slash(bo, "play", move=(await trio.options(bo))[0]["value"], say="Trust me")
    await trio.slash(di, "film join")
    assert re.search(r"✅ \*\*Computer .*\*\* has pitched", text(await trio.live()))
    await trio.move(ada, "pitch")
    await trio.press(bo, "^Save ")
    assert "1 to save" in text(await trio.live())
    await hand_over(trio, bo, ed)
    assert "1 to save" not in text(await trio.live())
    while (await trio.film()).game.state.meeting:
        await trio.move((await trio.awaited())[0])

    record = text(trio.saying("**💬 Production Meeting**"))
    assert "**Bo**: “Trust me”" in record
    assert "From **Computer" in record
    assert not re.search(r"\*\*(Di|Ed)\*\*", record)


async def test_a_change_is_told_with_its_cause_and_whoever_else_chose_it(trio):
    ada, _, cy = trio.people[:3]
    await trio.rig(problem_deck=("whos-paying",), problems=("hotel-minibar", None, None))
    await trio.slash(ada, "endturn")
    assert await trio.awaited() == [cy]
    await trio.press(cy, r"\$1")

    assert "−$1 (Hotel Minibar)" in text(trio.saying("**Turn 1**"))
    assert "−$1 (Who's Paying?, chosen by **Cy**)" in text(await trio.live())


async def test_the_poster_credits_whoever_played_a_seat_the_longest(trio):
    ada, _, _, di = trio.people[:4]
    await trio.slash(ada, "endturn")
    await hand_over(trio, ada, di)
    await trio.slash(trio.people[2], "film leave")

    assert cast(await trio.film()) == ("Ada", "Bo", "Cy")


async def test_a_silent_player_is_still_silent_when_their_cover_leaves(trio):
    bo, cy = trio.people[1:3]
    await trio.env.advance_time(3 * DAY)
    await trio.press(bo, "Play this turn", await trio.slash(bo, "film seats"))
    await trio.slash(bo, "film leave")

    assert "Play this turn for Ada" in labels(await trio.slash(cy, "film seats"))


async def test_the_poster_does_not_credit_a_latecomer_with_the_computers_work(trio):
    await trio.slash(trio.people[1], "film leave")
    await trio.slash(trio.people[0], "endturn")
    await trio.pitch_for_computers()
    await trio.slash(trio.people[3], "film join")

    assert cast(await trio.film())[1] == "Computer"
