"""What a move made happen. Narration, catching up and the limit of undo all come from this."""

from typing import Literal, NamedTuple

EventKind = Literal[
    "turn", "roll", "action", "dice", "lock", "resource", "trigger", "gamble",
    "problem", "resolved", "bonus", "built", "set", "shot", "storyboard", "editing", "script",
    "genre", "meeting", "pitch", "pitches", "idea", "todo", "hand", "equipment", "lasting", "end",
]  # fmt: skip


class Event(NamedTuple):
    kind: EventKind
    text: str  # with a seat, what that seat did: "resolved Rain Delay"
    seat: int | None = None
    cards: tuple[str, ...] = ()
    reveals: bool = False  # someone learnt something that they did not know
    private: bool = False  # only the seat may see it
