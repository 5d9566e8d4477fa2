"""People at a table in a simulated channel, who see and press only what Discord would show them."""

import re
from dataclasses import dataclass, field

import discord
from simcord.actors import _component_interaction
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot import create_bot
from bot.film.model import Film


@dataclass
class Control:
    label: str
    detail: str
    custom_id: str
    value: str | None  # set for a menu's option

    @property
    def verb(self):
        return self.value.split(":")[1] if self.value else self.custom_id.split(":")[3]

    @property
    def arg(self):
        return self.value.split(":", 2)[2] if self.value else self.custom_id.split(":", 4)[4]


def parts(message):
    """Every component of a message, or of an interaction's answer, as Discord's JSON."""
    if hasattr(message, "followups"):
        message = answer(message)
    raw = [c if isinstance(c, dict) else c.to_dict() for c in message.components]
    return list(walk_components(raw))


def answer(result):
    """The last message that an interaction sent or changed."""
    return result.followups[-1] if result.followups else result.response


def text(message):
    return "\n".join(part["content"] for part in parts(message) if part["type"] == 10)


def alt_texts(message):
    return [item["description"] for part in parts(message) for item in part.get("items", ())]


def controls(message):
    found = []
    for part in parts(message):
        if part["type"] == 2 and not part.get("disabled"):
            label = part.get("label") or part["emoji"]["name"]
            found.append(Control(label, "", part["custom_id"], None))
        for option in part.get("options", ()):
            detail = option.get("description") or ""
            found.append(Control(option["label"], detail, part["custom_id"], option["value"]))
    return found


def labels(message):
    return [control.label for control in controls(message)]


@dataclass
class Table:
    env: object
    database: object
    channel: object
    people: list
    presses: int = field(default=0)

    @classmethod
    def gather(cls, env, database, people=4):
        guild = env.create_guild()
        names = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")[:people]
        members = [guild.add_member(env.create_user(name)) for name in names]
        return cls(env, database, guild.create_text_channel("film-set"), members)

    async def start(self, players=2, **options):
        await self.slash(self.people[0], "film new", **{"first": "me", **options})
        for person in self.people[1:players]:
            await self.slash(person, "film join")
        await self.slash(self.people[0], "film start")

    async def slash(self, person, name, /, **options):
        return await person.slash(self.channel, name, **options)

    async def options(self, person, typed="", command="play"):
        return await person.autocomplete(self.channel, command, "move", typed)

    async def press(self, person, wanted, message=None):
        """Use a control: itself, or the first whose label matches this pattern."""
        message = message or await self.live()
        message = answer(message) if hasattr(message, "followups") else message
        if isinstance(wanted, str):
            matching = [each for each in controls(message) if re.search(wanted, each.label)]
            assert matching, f"no {wanted!r} among {labels(message)} in {text(message)!r}"
            wanted = matching[0]
        self.presses += 1
        if wanted.value is None:
            return await person.click(message, custom_id=wanted.custom_id)
        return await person.select(message, [wanted.value], custom_id=wanted.custom_id)

    async def press_late(self, person, control, message):
        """Use a control that the message once had, as a client that has fallen behind can."""
        data = {"custom_id": control.custom_id, "component_type": 3 if control.value else 2}
        data |= {"values": [control.value]} if control.value else {}
        stored = self.env.backend.get_message(self.channel.id, message.id)
        return await _component_interaction(person, stored, data)

    async def move(self, person, typed=""):
        """Make the first move that `/play` offers for this text."""
        move = (await self.options(person, typed))[0]["value"]
        return await self.slash(person, "play", move=move, confirm=True)

    async def pitch_for_computers(self):
        """Answer whatever the computer's turn asks of the people, until it is one of theirs."""
        while (film := await self.film()).seats[film.game.state.active].computer:
            await self.move((await self.awaited())[0])

    def moderator(self):
        guild = self.channel.guild
        role = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
        return guild.add_member(self.env.create_user("Mod"), roles=[role])

    async def film(self) -> Film:
        """The stored game, for checking. No player sees this."""
        return (await self.env.bot.studio.films.latest_in(self.channel.id, whole_log=True)).film

    async def rig(self, **fields):
        """Set fields of the stored position, and show it."""

        def change(film, now):
            state = film.game.state.copy()
            state.__dict__.update(fields)
            film.started = type(film.game).load(state.content, type(film.game)(state).save())
            film.outdate_controls()
            film.refresh()

        await self.change(change)

    async def change(self, change):
        with self.env.time_context():  # a fixture would otherwise be on the real clock
            await self.env.bot.studio.change((await self.film()).id, self.channel.id, change)

    async def live(self):
        return self.message((await self.film()).live.message)

    def message(self, key):
        stored = self.env.backend.get_message(self.channel.id, key)
        return ResponseMessage(self.env, stored)

    def public(self) -> list[discord.Message]:
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def saying(self, words):
        """The latest public message with these words in it."""
        found = [message for message in self.public() if words in text(message)]
        assert found, f"no {words!r} in {[text(message) for message in self.public()]}"
        return found[-1]

    def pings(self):
        """The people whom each new message was allowed to notify, in order."""
        return [
            int(user)
            for request in self.env.http_requests
            if request.method == "POST" and request.path.endswith("/messages")
            for user in (request.json or {}).get("allowed_mentions", {}).get("users", ())
        ]

    async def awaited(self):
        film = await self.film()
        users = [film.user_for(seat) for seat in film.game.deciders]
        return [next(person for person in self.people if person.id == user) for user in users]

    async def restart(self):
        await self.env.restart_bot(create_bot(self.database))
