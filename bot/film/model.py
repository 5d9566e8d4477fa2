"""Everything that is stored about one game."""

import secrets
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, SkipValidation, model_validator

from bot.film.player import DAY, HOUR, MINUTE, Player
from bot.film.posts import Live, Minutes, Notice, Owed, Reminder, Removal
from engine import Event, Game, Setup
from engine.terms import Difficulty

MAX_LINE = 140  # characters in a note, a pitch's line or a Scene's narration
FORGOTTEN = 0  # in place of the id of someone who has deleted their data


class Refusal(Exception):
    """A request that changes nothing, with the reason in a player's words."""


class Options(BaseModel):
    model_config = ConfigDict(validate_assignment=True)

    difficulty: Difficulty = "normal"
    expansion: bool = False
    company: str | None = None
    level: int = 1
    budget: int | None = None
    schedule: int | None = None
    quality_to_win: int | None = None
    equipment: int | tuple[str, ...] | None = None
    scripts: tuple[str, ...] = ()
    pace: Literal["all-day", "live"] = "all-day"
    planner: bool = True
    privileges: bool = False
    remind_minutes: int | None = None
    pitch_minutes: int | None = None

    def setup(self, roles: tuple[str | None, ...], first: int = 0) -> Setup:
        return Setup(roles=roles, first=first, **self.model_dump(include=set(Setup.model_fields)))

    @property
    def remind_after(self) -> float:
        usual = 5 * MINUTE if self.pace == "live" else 4 * HOUR
        return self.remind_minutes * MINUTE if self.remind_minutes else usual

    @property
    def pitch_limit(self) -> float:
        usual = 10 * MINUTE if self.pace == "live" else 12 * HOUR
        return self.pitch_minutes * MINUTE if self.pitch_minutes else usual


class Seat(BaseModel):
    user: int | None = None  # with nobody in it, the computer crew plays the seat
    name: str = ""
    role: str | None = None
    first: bool = False  # the lobby has named them to take the first turn
    away_since: float | None = None  # the computer stands in until they return
    left_by: int | None = None  # who last gave up this seat, and may come back for it
    standing_pitch: str | None = None
    unsent: str = ""  # the words for a move that is waiting to be confirmed
    hand_up: bool = False
    offered_to: int | None = None
    offered_in_absence: bool = False  # by another player, so only until its owner turns up
    offer_lapses: float = 0
    snoozed_until: float = 0
    tips_seen: list[str] | None = None  # None for someone who has played before
    reminded: list[float] = []

    @property
    def away(self) -> bool:
        return self.away_since is not None

    @property
    def computer(self) -> bool:
        return self.user is None or self.away

    def is_long_away(self, now: float) -> bool:
        return self.away_since is not None and now - self.away_since >= DAY

    def drop_offer(self) -> None:
        self.offered_to, self.offered_in_absence, self.offer_lapses = None, False, 0


class Wait(BaseModel):
    since: float
    told: bool = False  # they know: they were pinged, or it was their own move
    reminders: int = 0
    last_nudge: float = 0
    snoozed_until: float = 0  # only in older saves: it is the seat's now
    grace_until: float = 0  # more time to pitch, because the bot was not there to be pressed
    departed: bool = False  # they have left the server, and the others have been told


class Line(NamedTuple):
    """Something that a player wrote."""

    seat: int
    text: str


class Cover(NamedTuple):
    """One seat playing another's turn, without seeing its hand."""

    seat: int
    by: int
    silent_since: float | None = None  # when its owner was first awaited


class Credit(NamedTuple):
    """Whose seat this was, and who was playing it. None is the computer."""

    seat: int
    owner: int | None
    player: int | None


class UndoPoint(BaseModel):
    """What a press may change on screen, beyond the game's own position."""

    minutes: Minutes
    suggestions: dict[int, tuple[str, ...]]
    tip: str | None
    tips_seen: dict[int, list[str]]
    lost_pitches: dict[int, str] = {}  # standing pitches whose cards it took away


class Entry(NamedTuple):
    """A move in the log, with its public events. The opening entry has no move."""

    number: int
    turn: int
    seat: int
    move: str
    events: tuple[Event, ...]
    before: str | None = None  # the position that undo returns to, while it can


class Film(BaseModel):
    id: int = 0
    guild: int
    channel: int
    status: Literal["lobby", "playing", "over"] = "lobby"
    host: int | None
    seats: list[Seat]
    options: Options = Field(default_factory=Options)
    position: int = 0  # controls made for any other are refused
    touched: float  # when somebody last moved, joined or resumed
    host_seen: float = 0  # when the host last did anything in the lobby
    dropped: tuple[str | int, ...] = ()  # titles, or an Equipment count, that the lobby just lost
    paused: Literal["asked", "idle", "empty"] | None = None
    lesson: int | None = None  # set in a tutorial, which is private and has no channel

    turn: int = 0
    moves: int = 0
    undo_limit: str = "the dice were rolled"
    undo_points: dict[int, UndoPoint] = {}  # by the number of the press's first move
    credits: list[tuple[int, Credit]] = []  # each holds from that move's number on
    former: dict[int, str] = {}  # the names of those who have given up a seat
    waits: dict[int, Wait] = {}
    waited: dict[int, float] = {}  # while paused, the seconds that each wait had lasted
    cover: Cover | None = None
    end_votes: list[int] = []
    suggestions: dict[int, tuple[str, ...]] = {}
    note: Line | None = None
    note_at_turn_start: Line | None = None
    tip: str | None = None
    minutes: Minutes = Field(default_factory=Minutes)
    narration: dict[int, Line] = {}

    live: Live = Field(default_factory=lambda: Live(serial=1))
    outbox: list[Owed] = []
    held: list[Notice] = []  # to be sent again, with their pings, after quiet hours
    open_notices: list[Notice | Reminder] = []  # in the channel, with their buttons
    serials: int = 1
    can_attach: bool = True
    failures: int = 0  # deliveries in a row that have not got through
    refusals: int = 0  # those of them that Discord turned down
    retry_at: float | None = 0  # None once Discord has refused for good

    # Stored in their own columns and tables.
    started: Annotated[Game | None, SkipValidation, Field(exclude=True)] = None
    log: Annotated[list[Entry], SkipValidation, Field(exclude=True)] = []
    players: Annotated[dict[int, Player], SkipValidation, Field(exclude=True)] = {}

    model_config = ConfigDict(arbitrary_types_allowed=True)

    @model_validator(mode="after")
    def _fill_in_an_older_save(self) -> Self:
        """Work out the fields that it lacks from those that it has."""
        self.host_seen = self.host_seen or self.touched
        if self.moves and not self.credits:
            self.credits = [(0, Credit(i, s.user, s.user)) for i, s in enumerate(self.seats)]
            self.note_at_turn_start = self.note
            for index, wait in self.waits.items():
                self.playing_for(index).snoozed_until = wait.snoozed_until
            for seat in self.seats:
                if seat.offered_to:  # an absent player's seat was offered after a day's silence
                    seat.offer_lapses = self.touched + DAY * (2 if seat.offered_in_absence else 1)
        return self

    @property
    def game(self) -> Game:
        if self.started is None:
            over = self.status == "over"
            raise Refusal("That lobby was closed." if over else "The game has not started yet.")
        return self.started

    @property
    def private(self) -> bool:
        return self.lesson is not None

    @property
    def users(self) -> list[int]:
        return [seat.user for seat in self.seats if seat.user]

    @property
    def people(self) -> frozenset[int]:
        """Everyone whom it mentions, and who can therefore ask to be deleted from it."""
        seats = ((seat.user, seat.offered_to, seat.left_by) for seat in self.seats)
        mentioned = (*seats, self.former, *(post.ping for post in self.posts))
        return frozenset(user for users in mentioned for user in users if user)

    @property
    def posts(self) -> tuple[Live | Owed, ...]:
        return (self.live, *self.outbox, *self.held, *self.open_notices)

    @property
    def owes_messages(self) -> bool:
        unshown = self.live.message is None or self.live.outdated
        return not self.private and (bool(self.outbox) or unshown)

    def seat_of(self, user: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.user == user), None)

    def own_seat(self, user: int) -> int:
        seat = self.seat_of(user)
        if seat is None:
            raise Refusal("You are watching this game, not playing it. `/film join` finds a seat.")
        return seat

    def playing_for(self, seat: int) -> Seat:
        """The seat of whoever makes this seat's moves just now."""
        return self.seats[self.cover.by if self.cover and self.cover.seat == seat else seat]

    def user_for(self, seat: int) -> int | None:
        return self.playing_for(seat).user

    def player_for(self, seat: int) -> Player:
        return self.players.get(self.user_for(seat) or 0) or Player()

    def owe(self, post: Owed) -> None:
        self.serials += 1
        post.serial = post.serial or self.serials
        if not self.private:
            self.outbox.append(post)

    def mark_sent(self, post: Owed | Live) -> None:
        if isinstance(post, Live):
            post.outdated = False
            return
        self.outbox = [other for other in self.outbox if other is not post]
        if isinstance(post, Notice | Reminder) and post.message and post.has_buttons:
            self.open_notices.append(post)

    def outdate_controls(self) -> None:
        """A random step, since a game restored from a backup would count the same numbers again."""
        self.position += 1 + secrets.randbelow(1 << 24)

    def end_cover(self) -> None:
        if self.cover:
            self.seats[self.cover.seat].unsent = ""  # those words were not its owner's
            if wait := self.waits.get(self.cover.seat):
                wait.since = self.cover.silent_since or wait.since
        self.cover = None

    def refresh(self) -> None:
        self.live.outdated = True

    def repost(self, record: Owed | None = None, for_meeting: bool = False) -> None:
        """Move the controls to a new message. The old one becomes the record, or goes."""
        old = self.live
        if record or old.message or old.attempted:
            record = record or Removal()
            record.message, record.serial, record.attempted = old.message, old.serial, old.attempted
            self.owe(record)
        if old.message is None:  # its pings never went out
            self.take_back_pings(old.ping)
        self.serials += 1
        self.live = Live(serial=self.serials, for_meeting=for_meeting)

    def pause(self, why: Literal["asked", "idle"], now: float) -> None:
        self.waited = {seat: now - wait.since for seat, wait in self.waits.items()}
        self.paused, self.waits = why, {}
        self.refresh()

    def take_back_pings(self, users: tuple[int, ...]) -> None:
        for seat, wait in self.waits.items():
            if self.user_for(seat) in users:
                wait.told = False
