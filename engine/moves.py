"""The moves that a seat can make, and how each is written down.

Each move ends with its verb, which keeps moves of two kinds from ever comparing equal.
"""

from typing import Literal, NamedTuple

from engine.terms import SLOTS, Face


class Act(NamedTuple):
    """Take an action, adding these unused dice to any already on its space."""

    space: str
    dice: tuple[Face, ...]
    verb: Literal["act"] = "act"


class Place(NamedTuple):
    """Put an unused die on a Set square or an action space. Left there, it is locked in."""

    spot: str
    face: Face
    verb: Literal["place"] = "place"


class TakeBack(NamedTuple):
    spot: str
    face: Face
    verb: Literal["take"] = "take"


class Reroll(NamedTuple):
    """Pick up dice that were locked in on an earlier turn, and roll them."""

    dice: tuple[tuple[str, Face], ...]
    verb: Literal["reroll"] = "reroll"


class Shoot(NamedTuple):
    """Shoot a Storyboard Scene with these dice, placing those that are not yet on Set."""

    slot: int
    dice: tuple[tuple[str, Face], ...]
    verb: Literal["shoot"] = "shoot"


class Strike(NamedTuple):
    """Discard a Set Piece to the bottom of a stack."""

    piece: str
    stack: int
    verb: Literal["discard"] = "discard"


class Put(NamedTuple):
    """While arranging, build or move a piece: its top left square and quarter turns clockwise."""

    piece: str
    corner: str
    turns: int
    verb: Literal["put"] = "put"


class Done(NamedTuple):
    """Finish arranging the Set."""

    verb: Literal["done"] = "done"


class Choose(NamedTuple):
    option: str
    verb: Literal["choose"] = "choose"


class Pitch(NamedTuple):
    idea: str
    verb: Literal["pitch"] = "pitch"


class EndTurn(NamedTuple):
    verb: Literal["end"] = "end"


Move = Act | Place | TakeBack | Reroll | Shoot | Strike | Put | Done | Choose | Pitch | EndTurn


def notation(move: Move) -> str:
    """The move as it is stored and typed, such as "act build camera vfx" or "place C3 actor"."""
    parts: tuple[object, ...]
    match move:
        case Act(space, dice):
            parts = (space, *dice)
        case Reroll(placed):
            parts = tuple(f"{spot}={face}" for spot, face in placed)
        case Shoot(slot, placed):
            parts = (SLOTS[slot], *(f"{spot}={face}" for spot, face in placed))
        case Strike(piece, stack):
            parts = (piece, stack + 1)
        case Put(piece, corner, turns):
            parts = (piece, corner, turns * 90)
        case _:
            parts = move[:-1]
    return " ".join(map(str, (move.verb, *parts)))
