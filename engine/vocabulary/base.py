"""What the words of the vocabulary share: limits, amounts and things to count."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from engine.terms import RESOURCES, Face, Genre, Mood, Resource, amount, listed, name

Few = Annotated[int, Field(ge=1, le=6, strict=True)]
Size = Annotated[int, Field(ge=0, le=40, strict=True)]
Shift = Annotated[int, Field(ge=-9, le=9, strict=True)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Word(Model):
    def text(self) -> str:
        """What this means, as a sentence that starts with an ordinary word, not a name."""
        raise NotImplementedError

    @property
    def is_ban(self) -> bool:
        """It is a rule that can stop another card's effect."""
        return False

    @property
    def is_cost(self) -> bool:
        """It gives something up, so a card that opens with it cannot be chosen without it."""
        return False

    @property
    def is_drawback(self) -> bool:
        """Nobody would choose a card for this alone."""
        return False


class Listable(Word):
    """A word that shares one sentence with its twins on the same card."""

    def text_for(self, twins: Sequence[Self]) -> str:
        raise NotImplementedError

    def text(self) -> str:
        return self.text_for([self])


class Amounts(Model):
    budget: Size = 0
    schedule: Size = 0
    quality: Size = 0

    @cached_property
    def amounts(self) -> tuple[tuple[Resource, int], ...]:
        return tuple((each, getattr(self, each)) for each in RESOURCES if getattr(self, each))

    @model_validator(mode="after")
    def _names_an_amount(self) -> Self:
        if not self.amounts:
            raise ValueError("give an amount of budget, schedule or quality")
        return self

    def spelled(self, joiner: str = "and") -> str:
        return listed((amount(*each) for each in self.amounts), joiner)


Countable = Literal[
    "problems", "pieces", "scenes", "moods", "tokens", "genres",
    "unused_dice", "locked_dice", "todo", "budget", "schedule", "quality",
]  # fmt: skip

_COUNTED: dict[Countable, tuple[str, str]] = {
    "problems": ("Problem in the queue", "Problems in the queue"),
    "pieces": ("Set Piece on Set", "Set Pieces on Set"),
    "scenes": ("Scene in the Editing Room", "Scenes in the Editing Room"),
    "moods": ("different mood in the Editing Room", "different moods in the Editing Room"),
    "tokens": ("token in the Editing Room", "tokens in the Editing Room"),
    "genres": ("different genre in the Editing Room", "different genres in the Editing Room"),
    "unused_dice": ("die left unused", "dice left unused"),
    "locked_dice": ("die locked in", "dice locked in"),
    "todo": ("Idea on the To Do list", "Ideas on the To Do list"),
    "budget": ("dollar of Budget", "dollars of Budget"),
    "schedule": ("Schedule", "Schedule"),
    "quality": ("Quality", "Quality"),
}


class Count(Model):
    """Something on the table that a card counts."""

    of: Countable
    mood: Mood | None = None
    face: Face | None = None
    genre: Genre | None = None

    @model_validator(mode="after")
    def _filter_fits(self) -> Self:
        for field, fits in (("mood", "scenes"), ("face", "unused_dice"), ("genre", "tokens")):
            if getattr(self, field) and self.of != fits:
                raise ValueError(f'"{field}" only goes with of = "{fits}"')
        return self

    def noun(self, count: int = 1) -> str:
        narrowed = self.mood or self.face or self.genre
        prefix = f"{name(narrowed)} " if narrowed else "genre " if self.of == "tokens" else ""
        return prefix + _COUNTED[self.of][count != 1]


class Condition(Count):
    at_least: Size = 0
    at_most: Size | None = None

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if self.at_most is None and not self.at_least:
            raise ValueError("give at_least or at_most")
        if self.at_most is not None and self.at_most < self.at_least:
            raise ValueError("at_most is less than at_least")
        return self

    def allows(self, count: int) -> bool:
        return self.at_least <= count and (self.at_most is None or count <= self.at_most)

    def phrase(self) -> str:
        low, high = self.at_least, self.at_most
        if high is None:
            return f"at least {low} {self.noun(low)}"
        if high == 0:
            return f"no {self.noun(0)}"
        if low == high:
            return f"exactly {low} {self.noun(low)}"
        return f"{f'{low} to' if low else 'at most'} {high} {self.noun(high)}"
