"""Removal, return and outages, and data that really goes."""

import asyncio

import pytest

from bot.film.player import DAY, HOUR
from tests.faults.fake.world import APPLICATION, AUTOCOMPLETE
from tests.faults.party import Party, query
from tests.faults.process import until

ALWAYS = float("inf")
ASK = r"GET /guilds/\d+ "
NO_ANSWERS = [
    {"status": 503},
    {"status": 404},
    {"status": 403, "code": 50001},
    {"status": 429, "retry_after": 90},
    {"wait": lambda: asyncio.sleep(HOUR)},
]


def on_disk(stage):
    return b"".join(file.read_bytes() for file in stage.database.parent.glob("games.db*"))


def departures(stage):
    return query(stage.database, "SELECT guild FROM departures")


def mark_as_departed(stage, party, days_ago):
    since = stage.fake.now() - days_ago * DAY
    query(stage.database, "INSERT INTO departures VALUES (?, ?)", party.channel.guild, since)
    query(stage.database, "UPDATE films SET wake_at = NULL")


async def restart(stage, days_later=0, **options):
    await stage.stop()
    stage.fake.skipped += days_later * DAY
    await stage.start(**options)


async def test_a_game_sleeps_while_the_bot_is_out_and_wakes_when_it_is_back(stage, party):
    gateway, guild = stage.fake.gateway, party.channel.guild
    await stage.do(gateway.remove_bot(guild))
    await stage.skip(5 * HOUR)
    assert stage.fake.rest.calls == []

    await stage.do(gateway.invite_bot(guild))
    assert party.channel.pings == [party.people[0]]
    await restart(stage, days_later=40)
    assert party.film["status"] == "playing"


async def test_a_servers_data_goes_thirty_days_after_removal(stage, party, monkeypatch):
    other = await stage.party()
    elsewhere_too, only_here = party.people
    await stage.do(other.slash(other.people[1], "film leave"))
    await stage.do(other.slash(elsewhere_too, "film join"))
    for person in party.people:
        await stage.do(party.slash(person, "me", timezone="Paris"))
    await stage.do(party.slash(party.people[0], "endturn", note="Quite unmistakable"))
    await stage.do(stage.fake.gateway.remove_bot(party.channel.guild))

    monkeypatch.setattr("bot.client._CHORES_EVERY", 0.02)
    await restart(stage, days_later=29.9)
    assert party.film
    stage.fake.skipped += 0.2 * DAY
    await until(lambda: party.film is None and b"unmistakable" not in on_disk(stage))

    assert query(stage.database, "SELECT user FROM players") == [(elsewhere_too,)]
    assert query(stage.database, "SELECT count(DISTINCT film) FROM moves") == [(1,)]
    assert str(only_here).encode() not in on_disk(stage)
    assert other.film


async def test_removal_while_the_bot_was_off_counts_from_when_it_finds_out(stage, party):
    await stage.stop()
    del stage.fake.guilds[party.channel.guild]
    stage.fake.skipped += 60 * DAY
    await stage.start()
    assert party.film
    await restart(stage, days_later=31)
    assert party.film is None


async def test_removal_between_two_gateway_sessions_is_noticed(stage, party):
    del stage.fake.guilds[party.channel.guild]
    await stage.fake.gateway.drop(resumable=False)
    await until(lambda: query(stage.database, "SELECT * FROM departures"), seconds=10)


async def test_a_return_while_the_bot_was_off_keeps_the_data(stage, party):
    await stage.do(stage.fake.gateway.remove_bot(party.channel.guild))
    await stage.stop()
    stage.fake.guilds[party.channel.guild] = True
    stage.fake.skipped += 60 * DAY
    await stage.start()
    assert party.film
    assert query(stage.database, "SELECT * FROM departures") == []


async def test_an_outage_deletes_nothing(stage, party):
    await stage.do(stage.fake.gateway.take_down(party.channel.guild))
    for _ in range(2):
        await restart(stage, days_later=40)
    assert party.film
    assert query(stage.database, "SELECT * FROM departures") == []


async def test_a_server_that_the_gateway_leaves_out_keeps_its_games_and_timers(stage, party):
    stage.fake.gateway.unlisted.add(party.channel.guild)
    await restart(stage)
    await stage.skip(5 * HOUR)
    assert party.channel.pings == party.awaited
    await restart(stage, days_later=40)
    assert party.film
    assert departures(stage) == []


@pytest.mark.parametrize("fault", NO_ANSWERS)
async def test_only_discords_own_word_stops_timers_or_erases(stage, party, fault, monkeypatch):
    monkeypatch.setattr("bot.servers._TIMEOUT", 0.2)
    del stage.fake.guilds[party.channel.guild]
    outage = stage.fake.rest.fail(ASK, times=ALWAYS, **fault)
    await restart(stage)
    assert departures(stage) == []
    assert query(stage.database, "SELECT count(wake_at) FROM films") == [(1,)]

    mark_as_departed(stage, party, days_ago=40)
    await restart(stage)
    assert party.film

    outage.times = 0
    monkeypatch.setattr("bot.servers._TIMEOUT", 60)
    await restart(stage)
    assert party.film is None


@pytest.mark.parametrize("days_ago", [1, 40])
async def test_a_server_wrongly_stored_as_departed_recovers_at_the_start(stage, party, days_ago):
    stage.fake.gateway.unlisted.add(party.channel.guild)
    mark_as_departed(stage, party, days_ago)
    await restart(stage, days_later=0.2)
    assert departures(stage) == []
    assert party.channel.pings == party.awaited


@pytest.mark.parametrize("use", ["press", "command", "autocomplete"])
async def test_any_interaction_shows_that_the_bot_is_in_the_server(stage, party, use):
    mark_as_departed(stage, party, days_ago=40)
    stage.bot.servers.new_session(0)  # whose word of the server is lost
    stage.fake.rest.fail(ASK, 503, times=ALWAYS)
    watcher = stage.fake.snowflake()
    if use == "press":
        await stage.do(party.press(watcher, party.control("End turn")))
    elif use == "command":
        await stage.do(party.slash(watcher, "help"))
    else:
        await stage.do(party.slash(watcher, "play", kind=AUTOCOMPLETE, move=""))
    assert departures(stage) == []
    await stage.skip(5 * HOUR)
    assert party.channel.pings == party.awaited


async def test_a_return_while_discord_is_being_asked_keeps_the_data(stage, party):
    gateway, guild = stage.fake.gateway, party.channel.guild
    await stage.do(gateway.remove_bot(guild))
    stage.fake.skipped += 40 * DAY

    async def come_back():
        await stage.do(gateway.invite_bot(guild))

    stage.fake.rest.fail(ASK, 404, 10004, wait=come_back)
    await stage.bot.servers.reconcile()
    assert party.film
    assert departures(stage) == []


async def test_another_shards_games_sleep_and_are_kept(stage, party):
    other_shard = 1 - (party.channel.guild >> 22) % 2
    stage.fake.gateway.sessions.clear()
    await restart(stage, shard_count=2, shards=[other_shard])
    await restart(stage, days_later=40, shard_count=2, shards=[other_shard])
    assert party.film
    assert party.channel.pings == []

    del stage.fake.guilds[party.channel.guild]
    await stage.bot.servers.reconcile()
    assert party.film is None


@pytest.mark.parametrize("by_user", [True, False])
async def test_a_command_where_the_bot_is_absent_gets_the_invite_link(stage, by_user):
    party = Party(stage.fake, stage.database)
    del stage.fake.guilds[party.channel.guild]
    stage.fake.user_installs = set(party.people if by_user else ())
    for command in ("film new", "help"):
        said = (await stage.do(party.slash(party.people[0], command))).said
        assert f"oauth2/authorize?client_id={APPLICATION}&scope=bot" in said
    assert party.film is None


async def test_commands_are_for_servers_and_are_sent_again_only_when_forced(stage):
    def syncs():
        return [call.body for call in stage.fake.rest.calls if call.method == "PUT"]

    await restart(stage)
    (commands,) = syncs()
    assert {(*each["integration_types"], *each["contexts"]) for each in commands} == {(0, 0)}
    await restart(stage, force_sync=True)
    assert syncs() == [commands, commands]


@pytest.mark.parametrize(
    ("status", "code", "left"),
    [(404, 10007, True), (404, 10013, True), (404, 10004, False), (404, 0, False), (503, 0, False)],
)
async def test_only_an_unknown_member_or_user_has_left(stage, party, status, code, left):
    stage.fake.rest.fail(f"/members/{party.awaited[0]}", status, code, times=ALWAYS)
    seats = await stage.do(party.slash(party.people[1], "film seats"))
    assert ("has left the server" in seats.said) == left
    await stage.skip(5 * HOUR)
    assert party.channel.pings == [party.people[left]]


async def test_a_players_deleted_data_leaves_the_file(stage, party):
    leaver, name = party.people[0], "Unmistakable Name"
    await stage.do(party.slash(leaver, "endturn", display_name=name, note="Unmistakable note"))
    page = await stage.do(party.slash(leaver, "me", timezone="Ulaanbaatar"))
    traces = (b"Unmistakable", b"Ulaanbaatar", str(leaver).encode(), leaver.to_bytes(8))
    assert all(trace in on_disk(stage) for trace in traces)

    for _ in range(2):
        page = await stage.do(party.press(leaver, party.control("Delete my", page.private[-1])))
    assert "deleted" in page.said
    assert not [trace for trace in traces if trace in on_disk(stage)]
    await stage.end_turn(party)
    assert party.film["turn"] > 2


async def test_a_players_page_reads_a_bounded_number_of_films(stage, party, monkeypatch):
    monkeypatch.setattr("bot.commands.me._FILMS_READ", 2)
    copy = (
        "INSERT INTO films (guild, channel, status, content, film, snapshot)"
        " SELECT guild, 1, 'over', content, 'unreadable', snapshot FROM films WHERE id = 1"
    )
    for key in range(2, 8):
        query(stage.database, copy)
        query(stage.database, "INSERT INTO people VALUES (?, ?)", key, party.people[0])
    films, read = stage.bot.studio.films, []
    by_id = films.by_id
    monkeypatch.setattr(films, "by_id", lambda key: read.append(key) or by_id(key))

    page = await stage.do(party.slash(party.people[0], "me"))
    assert read == [1, 7]
    assert f"<#{party.channel.id}>" in page.said
