"""Removal, return and outages, and data that really goes."""

from bot.film.player import DAY, HOUR
from tests.faults.party import query
from tests.faults.process import until


def on_disk(stage):
    return b"".join(file.read_bytes() for file in stage.database.parent.glob("games.db*"))


async def restart(stage, days_later=0):
    await stage.stop()
    stage.fake.skipped += days_later * DAY
    await stage.start()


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
