"""What must hold after anything that anyone does. It keeps its own account of who has agreed."""

import sqlite3
from collections import Counter
from contextlib import closing, suppress
from itertools import permutations, product
from typing import NamedTuple

from bot.film import credits, playing
from bot.film.model import FORGOTTEN, Refusal
from bot.film.player import DAY, Person
from bot.handlers import HANDLERS
from bot.handlers.request import Request
from bot.screens import story
from tests.bot.table import controls

_GIVING_UP = ("/film leave", "leave sure", "forget sure")
_PLAYERS_ONLY = ("end", "agree", "end_alone", "pause", "undo", "end_turn", "withdraw")
_STEPPING_IN = ("stand_in", "cover", "offer")
_STRANGER = 42


class Act(NamedTuple):
    what: str  # a command with its slash, or a control's verb and argument
    person: object = None
    invitee: object = None


class Umpire:
    def __init__(self, table, moderator):
        self.table, self.moderator, self.film = table, moderator, None
        self.acts, self.reached, self.departed = [], Counter(), set()
        self.last_played, self.offers, self.turns = {}, {}, {}

    @property
    def now(self):
        return self.table.env.now().timestamp()

    async def load(self, whole_log=False):
        stored = await self.table.env.bot.studio.films.latest_in(self.table.channel.id, whole_log)
        return stored and stored.film

    async def judge(self, act):
        before, after = self.film, await self.load(whole_log=True)
        self.film, user = after, act.person and act.person.id
        self.acts.append((act.what, act.person and act.person.name))
        if act.what in ("form", "restart"):
            self.reached[act.what] += 1
        if act.what == "forget sure":
            self.assert_forgotten(user)
        if after is None:
            return
        if before is None or before.id != after.id:
            assert before is None or before.status == "over"
            assert after.status == "lobby" and after.users == [user]
            self.last_played, self.offers, self.turns = {}, {}, {}
            self.reached["rematch"] += act.what == "rematch"
        elif before.status == "lobby":
            self.assert_lobby_seats_were_given_up(before, after, act, user)
        elif before.status == "playing":
            self.assert_only_players_changed_it(before, after, act, user)
            self.assert_seats_were_given_up(before, after, act, user)
            self.note(before, after, act, user)
        self.assert_buttons_are_live(after)
        if after.started:
            self.assert_credits_stand(after)
        if after.status != "over":
            await self.assert_it_is_in_its_players_hands()

    def assert_lobby_seats_were_given_up(self, before, after, act, user):
        assert set(after.users) - set(before.users) <= {user}
        for loser in set(before.users) - set(after.users):
            by_the_host = act.what == f"free {loser}" and user in before.users
            assert by_the_host or (user == loser and act.what in ("leave", *_GIVING_UP))
            self.reached["seat freed"] += by_the_host

    def assert_only_players_changed_it(self, before, after, act, user):
        if user is None or user in before.users:
            if before.status != after.status and not after.game.outcome:
                self.assert_the_table_agreed(before, after, act, user)
        elif user == self.moderator:
            assert after.status == "playing" or act.what != "agree"
        elif user in after.users:
            taken = before.seats[after.seat_of(user)]
            assert taken.user is None or taken.offered_to == user
        elif not self.departed.issuperset(before.users):
            fields = ("status", "moves", "paused", "users", "cover", "end_votes", "suggestions")
            for field in fields:
                assert getattr(after, field) == getattr(before, field), field

    def assert_the_table_agreed(self, before, after, act, user):
        if act.what == "end_alone sure":
            assert user == self.moderator
            return
        voted = {*before.end_votes, *([user] if act.what in ("/film end", "end", "agree") else [])}
        against = [each for each in after.users if each not in voted and not self.is_silent(each)]
        quiet = all(self.now - self.last_played.get(each, 0) >= 7 * DAY for each in before.users)
        assert voted and (len(voted) > len(against) or quiet or before.moves == 1)
        self.reached["ended by agreement"] += 1

    def is_silent(self, user):
        return user in self.departed or self.now - self.last_played.get(user, 0) >= DAY

    def assert_seats_were_given_up(self, before, after, act, user):
        for index, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
            if was.user and now.user != was.user and now.user is None:
                assert user == was.user and act.what in _GIVING_UP
                self.reached["left"] += 1
            elif was.user and now.user != was.user:
                invitee, when = self.offers.pop(was.user, (None, 0))
                agreed = invitee == now.user and self.now - when < DAY
                assert agreed or self.is_silent(was.user)
                self.reached["handed over" if agreed else "given away"] += 1
            elif now.away and not was.away:
                assert act.what.startswith("stand_in")
                assert user == was.user or self.is_silent(was.user)
                assert act.what.endswith("sure") or after.moves == before.moves
                self.reached["stood in"] += 1
            elif after.user_for(index) not in (before.user_for(index), now.user):
                assert self.is_silent(was.user) or before.user_for(index) != was.user
                self.reached["covered"] += 1

    def note(self, before, after, act, user):
        made = {credit.player for credit in self.movers(after, before.moves)}
        undone = after.moves < before.moves
        # A standing pitch is its player's choice, but made while they are elsewhere.
        if undone or (user in made and act.what.startswith(("/play", "play", "sure", "follow"))):
            self.last_played[user] = self.now
            self.offers.pop(user, None)
        if user in after.users and user not in before.users:
            self.last_played[user] = self.now
        if act.invitee and user in after.users:
            seat = after.seats[after.seat_of(user)]
            if seat.offered_to == act.invitee.id and not seat.offered_in_absence:
                self.offers[user] = act.invitee.id, self.now
        closed = (
            was.offered_to and not now.offered_to and was.user == now.user
            for was, now in zip(before.seats, after.seats, strict=True)
        )
        self.reached += Counter(
            {
                "undone": undone,
                "offer closed": any(closed),
                "meeting": bool(after.game.state.meeting and not before.game.state.meeting),
                "played to the end": bool(after.game.outcome),
                "everyone away": bool(after.paused == "empty" and after.users),
                "vote pending": bool(after.end_votes and not before.end_votes),
                f"paused: {after.paused}": bool(after.paused and after.paused != before.paused),
            }
        )

    @staticmethod
    def movers(film, since):
        for entry in film.log[since:]:
            yield credits.at_move(film, entry.seat, entry.number)

    def assert_forgotten(self, user):
        with closing(sqlite3.connect(self.table.database)) as connection:
            assert not [row[:60] for row in connection.iterdump() if str(user) in row]
        self.turns = {
            turn: (seat, *(FORGOTTEN if each == user else each for each in people))
            for turn, (seat, *people) in self.turns.items()
        }
        self.reached["forgotten"] += 1

    def assert_credits_stand(self, film):
        for turn in range(1, film.turn):
            credit = story.player_of(film, turn)
            assert self.turns.setdefault(turn, credit) == credit

    def assert_buttons_are_live(self, film):
        """Of this game's public messages, only its controls and its open notices have any."""
        assert not film.owes_messages
        messages = self.table.env.backend.messages[self.table.channel.id]
        found = {
            key: shown[0].custom_id.split(":")
            for key, message in messages.items()
            if message.visible_to(None) and (shown := controls(message))
        }
        with_buttons = {key for key, address in found.items() if address[0] == str(film.id)}
        assert with_buttons - {film.live.message} == {post.message for post in film.open_notices}
        if film.status == "playing":
            assert found[film.live.message][1] == str(film.position)
        else:
            assert not film.open_notices

    def attempt(self, film, user, verb, arg="", days_later=0):
        """On a copy that is never stored."""
        library, person = self.table.env.bot.studio.library, Person(user, "Someone")
        request = Request(film, person, library, self.now + days_later * DAY, "command", arg)
        request.fields = {"user": str(_STRANGER + 1)}
        with suppress(Refusal):
            HANDLERS[verb].function(request)
            return True
        return False

    async def assert_it_is_in_its_players_hands(self):
        film = await self.load()
        if film.status == "playing" and film.users:
            for verb, days in product(_PLAYERS_ONLY + _STEPPING_IN, (0, 2, 8)):
                assert not self.attempt(film, _STRANGER, verb, "0", days), verb
            for verb, (user, other) in product(_STEPPING_IN, permutations(film.users, 2)):
                seat = str(film.seat_of(other))
                assert self.is_silent(other) or not self.attempt(film, user, verb, seat), verb
        if film.status == "playing" and not film.paused:
            assert set(film.waits) == set(film.game.deciders) != set()
            for seat in film.waits:
                assert playing.seat_to_move(film, film.user_for(seat)) is not None
                assert film.game.legal_moves(seat)
        for user in film.users or [_STRANGER]:
            self.attempt(film, user, "end")
        assert film.status == "over"
