"""People in one of the fake's channels. They press what it shows, and peek at the database."""

import json
import sqlite3
from contextlib import closing
from typing import NamedTuple

from tests.faults.fake.world import COMMAND, PRESS, text_of, walk
from tests.faults.process import until

_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_GALLERY = 12
_MOVING = ("play", "sure", "plan", "follow", "arrange")


class Control(NamedTuple):
    message: dict
    label: str
    custom_id: str
    value: str | None  # set for a menu's option

    @property
    def position(self):
        return int(self.custom_id.split(":")[1])

    @property
    def verb(self):
        return self.value.split(":")[1] if self.value else self.custom_id.split(":")[3]


def controls(message):
    found = []
    for part in walk(message["components"]):
        if part["type"] == 2 and not part.get("disabled"):
            found.append(Control(message, part.get("label", ""), part["custom_id"], None))
        for option in part.get("options", ()):
            found.append(Control(message, option["label"], part["custom_id"], option["value"]))
    return found


def moving(message):
    """The controls that make a move or lead towards one."""
    return [
        each
        for each in controls(message)
        if each.verb in _MOVING or (each.verb == "hand" and each.label != "Hand")
    ]


def has_picture(message):
    return any(part["type"] == _GALLERY for part in walk(message["components"]))


def query(database, sql, *values):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql, values).fetchall()


class Party:
    def __init__(self, fake, database, channel=None, people=2):
        self.fake, self.database = fake, database
        self.channel = channel or fake.add_channel()
        self.people = [fake.snowflake() for _ in range(people)]

    @property
    def film(self):
        """The stored game, as plain JSON."""
        newest = "SELECT film FROM films WHERE channel = ? ORDER BY id DESC LIMIT 1"
        found = query(self.database, newest, self.channel.id)
        return json.loads(found[0][0]) if found else None

    @property
    def awaited(self):
        film = self.film
        return [film["seats"][int(seat)]["user"] for seat in film["waits"]]

    @property
    def live(self):
        return self.channel.messages.get(self.film["live"]["message"])

    @property
    def texts(self):
        return [text_of(message) for message in self.channel.messages.values()]

    @property
    def boards(self):
        """The messages on which a move can be made. There should only ever be one."""
        return [message for message in self.channel.messages.values() if moving(message)]

    def assert_on_second_turn(self):
        assert self.caught_up()
        assert self.channel.pings == [self.people[1]], self.channel.pings
        assert self.boards == [self.live]
        assert "Turn 2" in self.texts[-1], self.texts

    def control(self, label, message=None):
        offered = controls(message or self.live)
        matching = [each for each in offered if label in each.label]
        assert matching, f"no {label!r} among {[each.label for each in offered]}"
        return min(matching, key=lambda each: bool(each.value))  # a button, if there is one

    def showing(self, position):
        """The newest message with controls for this position, which is all that people go by."""
        for message in reversed(self.channel.messages.values()):
            if any(each.position == position for each in moving(message)):
                return message
        return None

    def caught_up(self):
        film = self.film
        return film["live"]["message"] and not (film["outbox"] or film["live"]["outdated"])

    async def slash(self, person, command, kind=COMMAND, display_name=None, **given):
        name, *subcommands = command.split()
        options = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value, "focused": kind == 4}
            for key, value in given.items()
        ]
        for subcommand in subcommands:
            options = [{"name": subcommand, "type": 1, "options": options}]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        return await self.fake.interact(kind, self.channel, person, data, name=display_name)

    async def press(self, person, control):
        data = {"custom_id": control.custom_id, "component_type": 3 if control.value else 2}
        data |= {"values": [control.value]} if control.value else {}
        return await self.fake.interact(PRESS, self.channel, person, data, control.message)

    async def start(self, **options):
        (host, *guests), options = self.people, {"first": "me"} | options
        steps = [(host, "film new", options), *((each, "film join", {}) for each in guests)]
        for person, command, given in (*steps, (host, "film start", {})):
            interaction = await self.slash(person, command, **given)
            await until(interaction.answered.is_set)
        await until(self.caught_up)
        return self
