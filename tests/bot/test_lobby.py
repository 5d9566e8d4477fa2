import discord

from tests.bot.table import controls, labels, text


async def test_film_new_seats_whoever_ran_it_and_posts_the_lobby(table):
    result = await table.slash(table.people[0], "film new")

    assert not result.ephemeral
    assert table.people[0].mention in text(result)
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
    assert "up to the host" in text(await table.press(bo, "^Start"))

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


async def test_bad_numbers_are_refused_and_change_nothing(table):
    ada = table.people[0]
    await table.slash(ada, "film new")
    settings = await table.press(ada, "Settings")
    for typed, reason in (
        ("lots", "whole numbers"),
        ("0", "must be from 1"),
        ("999", "must be from 1"),
    ):
        form = await table.press(ada, "Numbers", settings)
        assert reason in text(await ada.submit_modal(form, {"budget": typed}))
    assert (await table.film()).options.budget is None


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
