"""What a handler is given and what it may answer.

A handler is synchronous, and runs off the event loop with its film locked. It may change the film.
If it raises a `Refusal`, nothing is stored.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.film import upkeep
from bot.film.model import Film
from bot.film.player import Person
from bot.screens.kit import Form, Screen
from engine.packs import Library

Origin = Literal["command", "live", "private", "notice"]


@dataclass
class Request:
    film: Film
    person: Person
    library: Library
    now: float
    origin: Origin
    arg: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    departed: frozenset[int] = frozenset()  # players who have left the server

    def done(self, text: str) -> Screen | None:
        """A press is answered by the message that changes. A command needs words."""
        return Screen(text) if self.origin == "command" else None


class ShowMenu(NamedTuple):
    """Swap the live message's controls for one of its menus. Nothing is stored."""

    path: str


class NewFilm(NamedTuple):
    film: Film


# A screen is ephemeral. With no answer, the ephemeral message that was pressed goes away.
Answer = Screen | Form | ShowMenu | NewFilm | None
Function = Callable[[Request], Answer]


class Handler(NamedTuple):
    function: Function
    positional: bool  # its controls mean nothing once the position has changed
    whole_log: bool
    roll_call: bool  # it needs to know who has left the server


HANDLERS: dict[str, Handler] = {}


def handler(
    verb: str, *, positional: bool = False, whole_log: bool = False, roll_call: bool = False
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        def with_upkeep(request: Request) -> Answer:
            answer = function(request)
            upkeep.after_request(request.person.id, request.film, request.now)
            return answer

        HANDLERS[verb] = Handler(with_upkeep, positional, whole_log, roll_call)
        return function

    return register
