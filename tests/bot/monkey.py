"""People who press anything, old messages too, and run any command, as the days go by.

`python -m tests.bot.monkey SEEDS [STEPS]` runs it for longer than the test does.
"""

import asyncio
import logging
import random
import sys
from collections import Counter
from contextlib import ExitStack, suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import simcord
from discord import AppCommandOptionType as Kind
from simcord.backend.errors import BackendError

from bot import create_bot
from bot.commands import COMMANDS
from bot.film.player import DAY, HOUR, MINUTE
from engine import notation
from tests.bot.table import Control, Table, controls, parts
from tests.bot.umpire import Act, Umpire

_COMMANDS = {
    leaf.qualified_name: leaf
    for command in COMMANDS
    for leaf in getattr(command, "commands", [command])
}
_WORDS = ("", "3", "12", "0", "$9", "lots", "end", "top", "@everyone", "**x**", "<@1>", "é" * 4)
_JUMPS = (MINUTE, HOUR, 5 * HOUR, 13 * HOUR, *[DAY + HOUR] * 4, 8 * DAY)
_FAVOURITES = {"offer": 2, "cover": 2, "stand_in": 1, "free": 1, "rematch": 1, "forget": 1}
_PICTURES = ("board_png", "cards_png", "set_png", "poster_png", "screening_gif")


class Seen(NamedTuple):
    """A control that a message has, or once had. A menu of people has no label."""

    message: int
    control: Control
    viewer: object  # None if the message is public


class Monkey:
    def __init__(self, table, seed):
        self.table, self.chance = table, random.Random(seed)
        self.moderator = table.moderator()
        table.people.append(self.moderator)
        self.umpire = Umpire(table, self.moderator.id)
        self.viewers, self.seen, self.forms = {}, {}, []
        self.pressed, self.just_came = Counter(), []

    async def step(self):
        film = self.umpire.film
        status = film.status if film else "over"
        overdue = film and any(self.umpire.now - w.since >= DAY for w in film.waits.values())
        alone = film and film.waits and sum(not seat.computer for seat in film.seats) == 1
        ways = {
            self.press_what_just_came: 200 * bool(self.just_came),
            self.press_something: 30 if status == "playing" else 50,
            self.press_something_private: 8,
            self.press_something_gone: 6,
            self.run_any_command: 12,
            self.submit_a_form: 8 * bool(self.forms),
            self.let_time_pass: 12 if status == "playing" else 1,
            self.restart: 1,
            self.leave_the_server: 0.7,
            self.open_seats: 90 if overdue else 20 if alone else 8 * (status == "playing"),
            self.open_own_page: 3,
            self.accept_an_offer: 60 * bool(film and self.invited(film)),
            self.ask_to_end: 30 if film and film.end_votes else 1.5,
            self.get_on_with_it: 45 if status == "playing" and not overdue else 20,
        }
        (way,) = self.chance.choices(list(ways), list(ways.values()))
        act = await way(film)
        self.look_around(act.person)
        await self.umpire.judge(act)

    def messages(self):
        return self.table.env.backend.messages[self.table.channel.id]

    def showing(self, key):
        message = self.messages()[key]
        people = [Control("", "", p["custom_id"], None) for p in parts(message) if p["type"] == 5]
        return [Seen(key, each, self.viewers[key]) for each in (*controls(message), *people)]

    def look_around(self, person):
        for key in self.messages().keys() - self.viewers.keys():
            self.viewers[key] = person if self.table.message(key).ephemeral else None
        latest = list(self.messages())[-4:]
        private = [key for key in latest[-1:] if person and self.viewers[key] is person]
        self.just_came = [each for key in private for each in self.showing(key)]
        for key in latest:
            self.seen |= {(key, each.control.verb): each for each in self.showing(key)}

    def anyone(self, film):
        seated = [person for person in self.table.people if film and person.id in film.users]
        hosting = [person for person in seated if person.id == film.host]
        return self.chance.choice(self.table.people + seated + hosting * 2)

    async def press_one_of(self, offered, film):
        """The less a verb has been tried, the likelier it is, so that the rare ones come up."""
        offered = [each for each in offered if each.viewer in (None, *self.table.people)]
        if not offered:
            return await self.run_any_command(film)
        alike = Counter(each.control.verb for each in offered)
        keenness = {verb: _FAVOURITES.get(verb, 1 / (1 + self.pressed[verb])) for verb in alike}
        odds = [keenness[each.control.verb] / alike[each.control.verb] for each in offered]
        ((key, control, viewer),) = self.chance.choices(offered, odds)
        verb = control.verb
        self.pressed[verb] += 1
        person, message, invitee = viewer or self.anyone(film), self.table.message(key), None
        if control.label:
            result = await self.table.press_late(person, control, message)
        else:
            watching = [each for each in self.table.people if each.id not in film.users]
            invitee = self.chance.choice(self.table.people + watching * 4)
            result = await person.select(message, [invitee], custom_id=control.custom_id)
        return self.did(person, result, f"{verb} {control.arg}".strip(), invitee)

    def did(self, person, result, what, invitee=None):
        assert result.acknowledged, what
        if result.modal:
            self.forms.append((person, result))
        return Act(what, person, invitee)

    async def press_what_just_came(self, film):
        """Most of the ways to lose a seat or to end a game are several presses deep."""
        return await self.press_one_of(self.just_came, film)

    async def press_something(self, film):
        public = [key for key in self.messages() if self.viewers[key] is None]
        return await self.press_one_of([x for key in public for x in self.showing(key)], film)

    async def press_something_private(self, film):
        private = [key for key in self.messages() if self.viewers[key]]
        recent = private[-self.chance.choice((3, 60)) :]
        return await self.press_one_of([x for key in recent for x in self.showing(key)], film)

    async def press_something_gone(self, film):
        old = [x for x in self.seen.values() if x.message in self.messages() and x.control.label]
        return await self.press_one_of(old[-self.chance.choice((20, 500)) :], film)

    async def submit_a_form(self, film):
        person, shown = self.forms.pop(self.chance.randrange(len(self.forms)))
        values = {}
        for box in (label["component"] for label in shown.modal["components"]):
            values[box["custom_id"]] = (
                [self.chance.choice(box["options"])["value"]]
                if "options" in box
                else self.chance.choice(_WORDS)[: box["max_length"]]
            )
        with suppress(simcord.SetupError, BackendError):  # its message has gone, or its person has
            return self.did(person, await person.submit_modal(shown, values), "form")
        return Act("nothing")

    async def run(self, person, name, /, **options):
        result = await self.table.slash(person, name, **options)
        return self.did(person, result, f"/{name}", options.get("to"))

    async def run_any_command(self, film):
        name = self.chance.choice(sorted(_COMMANDS))
        wanted = [p for p in _COMMANDS[name].parameters if p.required or self.chance.random() < 0.3]
        return await self.run(self.anyone(film), name, **{p.name: self.value(p) for p in wanted})

    def value(self, option):
        if option.choices:
            return self.chance.choice(option.choices).value
        if option.type is Kind.integer:
            return self.chance.randint(option.min_value, option.max_value)
        pools = {Kind.boolean: (True, False), Kind.user: self.table.people}
        return self.chance.choice(pools.get(option.type, _WORDS[1:]))

    async def open_seats(self, film):
        waiting = set(film.users) - {film.seats[seat].user for seat in film.waits}
        impatient = [person for person in self.table.people if person.id in waiting]
        return await self.run(self.chance.choice([self.anyone(film), *impatient]), "film seats")

    def invited(self, film):
        invitees = {seat.offered_to for seat in film.seats}
        return [person for person in self.table.people if person.id in invitees]

    async def accept_an_offer(self, film):
        return await self.run(self.invited(film)[0], "film join")

    async def ask_to_end(self, film):
        return await self.run(self.anyone(film), "film end")

    async def open_own_page(self, film):
        return await self.run(self.anyone(film), "me")

    async def get_on_with_it(self, film):
        """What someone who wants to play would do."""
        people = {person.id: person for person in self.table.people}
        if film is None or film.status == "over":
            pace = self.chance.choice(("all-day", "live"))
            expansion = self.chance.random() < 0.4
            return await self.run(self.anyone(film), "film new", pace=pace, expansion=expansion)
        if film.status == "lobby":
            ready = film.host in people and self.chance.random() < len(film.seats) / 5
            if ready:
                return await self.run(people[film.host], "film start")
            return await self.run(self.chance.choice(self.table.people), "film join")
        awaited = [seat for seat in film.waits if film.user_for(seat) in people]
        if not awaited:
            return await self.run(self.anyone(film), "film resume")
        seat = self.chance.choice(awaited)
        person, legal = people[film.user_for(seat)], film.game.legal_moves(seat)
        if film.undo_points and self.chance.random() < 0.15:
            return await self.run(person, "undo")
        verb = self.chance.choice(sorted({move.verb for move in legal}))
        meetings = [
            move for move in legal if verb == "act" == move.verb and move.space == "meeting"
        ]
        move = self.chance.choice([move for move in legal if move.verb == verb] + meetings * 2)
        say = {"say": "Trust me"} if verb in ("pitch", "end") else {}
        return await self.run(person, "play", move=notation(move), confirm=True, **say)

    async def let_time_pass(self, film):
        await self.table.env.advance_time(self.chance.choice(_JUMPS))
        return Act("time")

    async def restart(self, film):
        await self.table.restart()
        return Act("restart")

    async def leave_the_server(self, film):
        people, env = self.table.people, self.table.env
        index = self.chance.randrange(len(people) - 1)  # the moderator stays
        self.umpire.departed.add(people[index].id)
        env.guild.remove_member(people[index])
        people[index] = env.guild.add_member(env.create_user(f"New {len(self.umpire.departed)}"))
        return Act("departure")


async def run(seed, steps, folder):
    """Returns how often each interesting thing happened. Pictures are left out, for speed."""
    database, complaints = folder / f"{seed}.db", BufferingHandler(sys.maxsize)
    complaints.setLevel(logging.WARNING)
    deals = random.Random(seed)
    with ExitStack() as stack:
        for picture in _PICTURES:
            stack.enter_context(patch(f"render.{picture}", lambda *_, **__: b"picture"))
        stack.enter_context(patch("secrets.token_hex", lambda size: deals.randbytes(size).hex()))
        stack.enter_context(patch.object(logging.getLogger("bot"), "handlers", [complaints]))
        async with simcord.run(create_bot(database), settle_timeout=30) as env:
            monkey = Monkey(Table.gather(env, database, people=4), seed)
            for number in range(steps):
                try:
                    await monkey.step()
                    assert not complaints.buffer, complaints.format(complaints.buffer[0])
                except Exception as error:
                    error.add_note(f"Seed {seed}, step {number}, after {monkey.umpire.acts[-8:]}")
                    raise
    return monkey.umpire.reached


async def main(seeds, steps=600):
    reached = Counter()
    with TemporaryDirectory() as folder:
        for seed in range(seeds):
            reached += await run(seed, steps, Path(folder))
            print(f"Seed {seed}: {steps} steps", flush=True)
    print(*(f"{count:6} {what}" for what, count in sorted(reached.items())), sep="\n")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
