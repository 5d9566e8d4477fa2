"""What a move made happen. Narration, catching up and the limit of undo all come from this."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from engine.terms import Resource

EventKind = Literal[
    "turn", "roll", "action", "dice", "lock", "resource", "trigger", "gamble",
    "problem", "resolved", "bonus", "built", "set", "shot", "storyboard", "editing", "script",
    "genre", "meeting", "pitch", "pitches", "idea", "todo", "hand", "equipment", "lasting", "end",
    "stopped",
]  # fmt: skip


class Event(NamedTuple):
    kind: EventKind
    text: str  # with a seat, what that seat did: "resolved Rain Delay"
    seat: int | None = None
    cards: tuple[str, ...] = ()
    reveals: bool = False  # someone learnt something that they did not know
    private: bool = False  # only the seat may see it
    shift: tuple[Resource, int] | None = None  # how far a dial or the Quality marker moved
    cause: str = ""  # the card or action whose effect it was
    chooser: int | None = None  # the seat whose answer to that card's question led to it


def before_next_turn(events: Iterable[Event]) -> Iterator[Event]:
    return takewhile(lambda event: event.kind != "turn", events)


def net_shifts(events: Iterable[Event]) -> Counter[Resource]:
    totals = Counter[Resource]()
    for resource, size in (event.shift for event in events if event.shift):
        totals[resource] += size
    return totals
