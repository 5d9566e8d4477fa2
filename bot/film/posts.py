"""Messages that a film owes its channel. They are stored with the move that caused them."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field


class Minutes(BaseModel):
    """What is said and voted in a meeting, beyond the rules."""

    pitchers: tuple[int, ...] = ()
    ideas: tuple[str, ...] = ()
    lines: dict[int, str] = {}
    pitched_at: dict[int, int] = {}  # the number of each seat's move, which says who made it
    silent: tuple[int, ...] = ()  # seats that had a card pitched for them
    votes: dict[Literal["play", "save"], dict[int, str]] = {}
    played: tuple[str, ...] = ()
    saved: str | None = None


class Post(BaseModel):
    serial: int = 0  # tells this message from every other of the film's, across restarts
    message: int | None = None  # the one to edit; without it, a new one is sent
    ping: tuple[int, ...] = ()
    attempted: bool = False  # it may be in the channel already


class Live(Post):
    """The one message with the game's controls. It is drawn from the film as it is when sent."""

    kind: Literal["live"] = "live"
    for_meeting: bool = False
    outdated: bool = False


class Removal(Post):
    kind: Literal["removal"] = "removal"


class LobbyRecord(Post):
    kind: Literal["lobby"] = "lobby"


class TurnRecord(Post):
    kind: Literal["turn"] = "turn"
    turn: int
    snapshot: str
    by_computer: bool = False


class MeetingRecord(Post):
    kind: Literal["meeting"] = "meeting"
    minutes: Minutes


class Reminder(Post):
    kind: Literal["reminder"] = "reminder"
    seats: tuple[int, ...]
    due_at: float | None = None
    closed: bool = False  # it has been answered, snoozed or followed by another

    @property
    def has_buttons(self) -> bool:
        return not self.closed


Report = Literal["joined", "back", "cover", "resumed", "declined"]
Topic = Report | Literal["left", "offer", "stand_in", "end_vote", "idle", "paused", "departed"]


class Notice(Post):
    kind: Literal["notice"] = "notice"
    topic: Topic
    seat: int = 0
    user: int | None = None  # whose seat that was at the time
    by: int | None = None  # the player who stepped in, paused or resumed
    closed: bool = False  # it has been used, or has lapsed

    @property
    def has_buttons(self) -> bool:
        return not self.closed and self.topic not in get_args(Report)


Owed = Annotated[
    Removal | LobbyRecord | TurnRecord | MeetingRecord | Reminder | Notice,
    Field(discriminator="kind"),
]
