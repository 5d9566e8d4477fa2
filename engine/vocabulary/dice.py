"""Effects on the Crew dice."""

from typing import Annotated, Literal

from pydantic import Field

from engine.terms import FACES, Face, names
from engine.vocabulary.base import Few, Word

Faces = Annotated[tuple[Face, ...], Field(min_length=1, max_length=6)]


def _dice(count: int, kind: str) -> str:
    return f"one {kind} die" if count == 1 else f"up to {count} {kind} dice"


def includes_none(count: int | str) -> bool:
    """Whether a count reads "any number of" or "up to"."""
    return count not in (1, "all")


def _unused(faces: Faces) -> str:
    return "unused" if faces == FACES else f"unused {names(faces, 'or')}"


class TurnDice(Word):
    do: Literal["turn_dice"] = "turn_dice"
    count: Few | Literal["any", "all"] = 1
    faces: Faces = FACES
    to: Faces = FACES

    def text(self) -> str:
        target = "any face" if self.to == FACES else names(self.to, "or")
        if self.count == "all":
            target = "one face of your choice" if self.to == FACES else target
            return f"Turn every {_unused(self.faces)} die to {target}."
        if self.count == "any":
            return f"Turn any number of {_unused(self.faces)} dice to {target}."
        return f"Turn {_dice(self.count, _unused(self.faces))} to {target}."


class RerollDice(Word):
    do: Literal["reroll_dice"] = "reroll_dice"
    count: Few | Literal["any", "all"] = "any"
    faces: Faces = FACES

    def text(self) -> str:
        if self.count == "all":
            return f"Re-roll every {_unused(self.faces)} die."
        if self.count == "any":
            return f"Re-roll any number of {_unused(self.faces)} dice."
        return f"Re-roll {_dice(self.count, _unused(self.faces))}."


class LoseDice(Word):
    do: Literal["lose_dice"] = "lose_dice"
    count: Few | Literal["all"] = 1
    faces: Faces = FACES

    @property
    def is_cost(self) -> bool:
        return True

    def text(self) -> str:
        kind = _unused(self.faces)
        if self.count == "all":
            return f"Set every {kind} die aside for the turn."
        dice = f"one {kind} die" if self.count == 1 else f"{self.count} {kind} dice"
        return f"Set {dice} aside for the turn."


class RecoverDice(Word):
    do: Literal["recover_dice"] = "recover_dice"
    count: Few = 1
    source: Literal["actions", "set"] = "actions"
    reroll: bool = False

    def text(self) -> str:
        where = "on an action" if self.source == "actions" else "on a Scene"
        how = "re-rolled" if self.reroll else "unchanged"
        return f"Take back {_dice(self.count, 'Crew')} spent {where} this turn, {how}."


class UnlockDice(Word):
    do: Literal["unlock_dice"] = "unlock_dice"
    reroll: bool = False

    def text(self) -> str:
        if self.reroll:
            return "Re-roll every die locked in on an earlier turn."
        return "Pick up every die locked in on an earlier turn, keeping its face."


class ReopenActions(Word):
    do: Literal["reopen_actions"] = "reopen_actions"

    def text(self) -> str:
        return "Reopen the main board actions already taken this turn."


DiceEffect = TurnDice | RerollDice | LoseDice | RecoverDice | UnlockDice | ReopenActions
