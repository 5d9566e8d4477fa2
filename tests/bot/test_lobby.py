import discord
import pytest

from bot.film.lobby import number_limits
from bot.film.player import DAY, HOUR
from engine import BadSetup, Setup
from engine.dealing import check_setup
from engine.packs import load_library
from tests.bot.table import controls, labels, text


async def test_film_new_seats_whoever_ran_it_and_posts_the_lobby(table):
    result = await table.slash(table.people[0], "film new")

    assert not result.ephemeral
    assert "**Ada**" in text(result)
    assert "<@" not in text(result)
    assert {"Join", "Leave", "Start", "Director"} <= set(labels(result))


async def test_a_channel_holds_one_game_and_another_channel_its_own(table):
    ada, bo = table.people[:2]
    await table.slash(ada, "film new")

    assert "already has a game" in text(await table.slash(bo, "film new"))
    elsewhere = table.env.guild.create_text_channel("other")
    assert "Join" in labels(await bo.slash(elsewhere, "film new"))


async def test_commands_without_a_game_say_how_to_start_one(table):
    for name in ("film join", "film start", "film board", "film end", "hand", "endturn", "undo"):
        result = await table.slash(table.people[0], name)
        assert result.ephemeral
        assert "/film new" in text(result)


async def test_playing_before_the_start_is_refused(table):
    await table.slash(table.people[0], "film new")
    for name in ("hand", "endturn", "undo", "meeting", "shoot", "hint", "film log", "film pause"):
        assert "not started" in text(await table.slash(table.people[0], name))


async def test_six_seats_and_no_more(table):
    await table.slash(table.people[0], "film new")
    for person in table.people[1:6]:
        await table.press(person, "^Join")

    assert "already have a seat" in text(await table.press(table.people[1], "^Join"))
    assert "All 6 seats" in text(await table.press(table.people[6], "^Join"))


async def test_a_person_takes_a_computers_place_in_a_full_lobby(table):
    await table.slash(table.people[0], "film new")
    for _ in range(5):
        await table.press(table.people[0], "Add a computer")
    await table.press(table.people[1], "^Join")

    film = await table.film()
    assert (len(film.seats), len(film.users)) == (6, 2)


async def test_roles_are_chosen_once_each_and_kept(table):
    ada, bo = table.people[:2]
    await table.slash(ada, "film new")
    editor = next(each for each in controls(await table.live()) if each.label == "Editor")
    await table.press(bo, editor)

    assert "Editor" not in labels(await table.live())
    await table.press(ada, "^Start")
    assert (await table.film()).game.state.roles[1] == "editor"


async def test_only_the_host_starts_and_the_host_passes_on(table):
    ada, bo = table.people[:2]
    await table.slash(ada, "film new")
    await table.press(bo, "^Join")
    assert "up to the host, **Ada**" in text(await table.press(bo, "^Start"))

    await table.press(ada, "^Leave")
    await table.press(bo, "^Start")
    assert (await table.film()).status == "playing"


async def test_a_host_who_wanders_off_holds_nobody_up(table):
    await table.slash(table.people[0], "film new")
    await table.press(table.people[1], "^Join")
    await table.env.advance_time(3601)

    await table.press(table.people[1], "^Start")
    assert (await table.film()).status == "playing"


async def test_an_emptied_lobby_frees_the_channel(table):
    await table.slash(table.people[0], "film new")
    await table.slash(table.people[0], "film leave")

    assert "closed" in text(table.public()[-1])
    assert "Join" in labels(await table.slash(table.people[1], "film new"))


async def test_custom_difficulty_and_a_company_reach_the_game(table):
    ada = table.people[0]
    await table.slash(ada, "film new", expansion=True)
    content = table.env.bot.studio.library.content(expansion=True)
    top, kit = next(iter(content.tops.values())), next(iter(content.equipment.values()))
    settings = await table.press(ada, "Settings")
    for wanted in ("Gold Standard", f"^{top.title}$", f"^{kit.title}$", "Planner: on", "Pace"):
        settings = await table.press(ada, wanted, settings)
    form = await table.press(ada, "Numbers", settings)
    await ada.submit_modal(form, {"budget": "$25", "schedule": " 17", "quality_to_win": "9"})
    assert "Starting Budget 25" in text(await table.live())
    await table.press(ada, "^Start")

    film = await table.film()
    setup, state = film.game.state.setup, film.game.state
    assert (setup.budget, setup.schedule, state.quality_to_win) == (25, 17, 9)
    assert (setup.company, setup.scripts, setup.equipment) == (
        "gold-standard",
        (top.id,),
        (kit.id,),
    )
    assert film.options.pace == "live"
    assert not any(each.verb == "plan" for each in controls(await table.live()))


@pytest.mark.parametrize("typed", ["lots", "0", "999", "-1", "1.5"])
async def test_a_bad_box_is_named_and_loses_none_of_the_others(table, typed):
    ada = table.people[0]
    await table.slash(ada, "film new")
    most = table.env.bot.studio.library.content().board.budget_max
    form = await table.press(ada, "Numbers", await table.press(ada, "Settings"))
    assert form.modal["components"][0]["label"] == f"Starting Budget (1 to {most})"
    answer = await ada.submit_modal(form, {"budget": typed, "schedule": "9"})

    assert "**Starting Budget** was left as it was" in text(answer)
    assert f"from 1 to {most}" in text(answer)
    options = (await table.film()).options
    assert (options.budget, options.schedule) == (None, 9)


async def test_the_timers_form_shows_its_limits_and_keeps_the_good_box(table):
    ada = table.people[0]
    await table.slash(ada, "film new")
    form = await table.press(ada, "Timers", await table.press(ada, "Settings"))
    assert all(box["label"].endswith("(1 to 4320)") for box in form.modal["components"])
    await ada.submit_modal(form, {"remind_minutes": "9999", "pitch_minutes": "30"})

    options = (await table.film()).options
    assert (options.remind_minutes, options.pitch_minutes) == (None, 30)
    assert "Pitches within 30 minutes" in text(await table.live())


@pytest.mark.parametrize("field", ["budget", "schedule", "quality_to_win", "equipment"])
def test_the_limits_that_the_form_shows_are_the_engines(field):
    content = load_library().content(expansion=True)
    least, most = number_limits(content)[field]
    for value in (least, most):
        check_setup(content, Setup(roles=(None,), **{field: value}))
    for value in (least - 1, most + 1):
        with pytest.raises(BadSetup):
            check_setup(content, Setup(roles=(None,), **{field: value}))


async def test_switching_the_expansion_off_forgets_its_role(table):
    ada = table.people[0]
    await table.slash(ada, "film new", expansion=True)
    library = table.env.bot.studio.library
    role = next(
        r for r in library.content(True).roles.values() if r.id not in library.content().roles
    )
    await table.press(ada, role.title)
    await table.press(ada, "expansion: on")

    assert (await table.film()).seats[0].role is None
    assert f"no longer chosen: {role.title}." in text(await table.live())


async def test_the_company_menu_says_how_hard_each_is_and_tells_the_levels_apart(table):
    await table.slash(table.people[0], "film new")
    settings = await table.press(table.people[0], "Settings")
    _none, *companies = (each for each in controls(settings) if each.verb == "company")

    assert all(each.label.endswith("harder") for each in companies)
    assert len({each.detail for each in companies}) == len(companies)


async def test_an_unknown_company_is_named(table):
    result = await table.slash(table.people[0], "film new", company="Nobody Pictures")

    assert result.ephemeral
    assert "Nobody Pictures" in text(result)


async def test_a_missing_permission_is_named_at_film_new(table):
    guild = table.env.guild
    denied = {guild.me: discord.PermissionOverwrite(send_messages=False)}
    channel = guild.create_text_channel("locked", overwrites=denied)

    assert "Send Messages" in text(await table.people[0].slash(channel, "film new"))


async def test_the_first_player_is_drawn_from_the_seed_and_announced(table, monkeypatch):
    firsts = set()
    for seed in "abcdefg":
        monkeypatch.setattr("secrets.token_hex", lambda size, seed=seed: seed)
        await table.start(players=3, first="random")
        state = (await table.film()).game.state
        name = table.people[state.active].name
        (line,) = [each for each in text(table.public()[-2]).splitlines() if "goes first" in each]
        assert f"**{name}**" in line
        firsts.add(name)
        await table.slash(table.people[0], "film end")

    assert firsts == {"Ada", "Bo", "Cy"}


async def test_the_first_player_whom_the_host_names_stays_so_as_seats_change(table):
    ada, bo, cy = table.people[:3]
    await table.slash(ada, "film new")
    await table.press(bo, "^Join")
    await table.press(ada, "Add a computer")
    await table.press(cy, "^Join")
    assert "up to the host" in text(await table.press(cy, "First player: Cy"))
    await table.press(ada, "First player: Cy")
    await table.press(ada, "Add a computer")
    await table.press(bo, "^Leave")
    await table.press(ada, "^Start")

    film = await table.film()
    assert film.game.state.seat_on(1) == film.seat_of(cy.id) == 1
    assert table.pings() == [cy.id]


async def test_the_host_frees_the_seat_of_someone_who_wandered_off(table):
    ada, bo, cy = table.people[:3]
    await table.slash(ada, "film new")
    for person in (bo, cy):
        await table.press(person, "^Join")
    assert "up to the host" in text(await table.press(cy, "Free Bo's seat"))
    await table.press(ada, "Free Bo's seat")
    await table.press(ada, "^Start")

    assert (await table.film()).users == [ada.id, cy.id]


async def test_an_absent_hosts_seat_can_be_freed_but_looking_takes_nothing_over(table):
    ada, bo = table.people[:2]
    await table.slash(ada, "film new")
    await table.env.advance_time(2 * HOUR)
    await table.press(bo, "^Join")
    await table.press(bo, "Settings")
    assert (await table.film()).host == ada.id

    await table.press(bo, "Free Ada's seat")
    film = await table.film()
    assert (film.host, film.users) == (bo.id, [bo.id])


async def test_a_host_who_is_choosing_a_role_has_not_wandered_off(table):
    ada, bo = table.people[:2]
    await table.slash(ada, "film new")
    await table.env.advance_time(2 * HOUR)
    await table.press(ada, "^Editor")
    await table.press(bo, "^Join")

    assert "up to the host" in text(await table.press(bo, "Free Ada's seat"))


async def test_a_forgotten_lobby_closes_itself_after_a_week(table):
    await table.slash(table.people[0], "film new")
    await table.env.advance_time(3 * DAY)
    await table.press(table.people[1], "^Join")
    await table.restart()
    await table.env.advance_time(6 * DAY)
    assert (await table.film()).status == "lobby"

    await table.env.advance_time(DAY + HOUR)
    assert not controls(table.saying("This lobby was closed"))
    assert "Join" in labels(await table.slash(table.people[2], "film new"))


async def test_anyone_can_close_a_lobby_that_nobody_has_used_for_a_day(table):
    ada, bo, cy = table.people[:3]
    await table.slash(ada, "film new")
    await table.env.advance_time(DAY + HOUR)
    await table.press(bo, "^Join")
    assert "up to the host" in text(await table.slash(cy, "film end"))

    await table.env.advance_time(DAY + HOUR)
    await table.slash(cy, "film end")
    assert (await table.film()).status == "over"


async def test_a_card_that_went_with_a_pack_is_named_before_the_game_starts_without_it(table):
    ada = table.people[0]
    await table.slash(ada, "film new")
    await table.change(lambda film, _: setattr(film.options, "company", "gone-pictures"))
    await table.press(ada, "^Start")
    assert "no longer chosen: gone-pictures" in text(await table.live())

    await table.press(ada, "^Start")
    assert (await table.film()).status == "playing"


@pytest.mark.parametrize(
    "picks", [("^Megaphone", "^Live at Eight"), ("^Live at Eight", "^Megaphone")]
)
async def test_choices_that_clash_are_refused_in_either_order(table, picks):
    ada = table.people[0]
    await table.slash(ada, "film new", expansion=True)
    await table.press(table.people[1], "^Join")
    settings = await table.press(ada, picks[0], await table.press(ada, "Settings"))
    before = (await table.film()).options

    refusal = text(await table.press(ada, picks[1], settings))
    assert "Megaphone" in refusal and "Live at Eight" in refusal
    assert (await table.film()).options == before


async def test_a_set_up_that_is_spoilt_says_why_does_not_start_and_can_be_mended(table):
    """As one that an older release let through is."""
    ada = table.people[0]
    await table.slash(ada, "film new", expansion=True, company="Live at Eight")
    await table.change(lambda film, _: setattr(film.options, "equipment", ("megaphone",)))
    await table.press(ada, "^Hard")
    assert "cannot start like this. Megaphone" in text(await table.live())
    assert "Megaphone cannot be used" in text(await table.press(ada, "^Start"))

    await table.press(ada, "^Megaphone", await table.press(ada, "Settings"))
    await table.press(ada, "^Start")
    assert (await table.film()).game.state.setup.difficulty == "hard"
