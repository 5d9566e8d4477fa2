"""Script cards: the halves that score moods, and the middle that asks for genres."""

from typing import Annotated, Literal, Self, cast

from pydantic import Field, model_validator

from engine.content.cards import Card
from engine.terms import (
    Genre,
    Mood,
    listed,
    name,
    signed,
)
from engine.vocabulary.base import Few, Shift

ScoreForm = Literal[
    "each", "each_or", "every_two", "each_and", "last_two", "in_a_row", "between", "adjacent"
]
_SCORE_TEXT: dict[ScoreForm, str] = {
    "each": "each {0} Scene",
    "each_or": "each {0} or {1} Scene",
    "every_two": "every two {0} Scenes",
    "each_and": "each set of one {0} and one {1} Scene",
    "last_two": "each {0} Scene in slot 4 or 5",
    "in_a_row": "each two {0} Scenes in a row",
    "between": "each {0} Scene in slots 2 to 4",
    "adjacent": "each {0} Scene next to a {1} one",
}


class ScriptHalf(Card):
    form: ScoreForm
    moods: tuple[Mood, ...]
    points: Shift

    @model_validator(mode="before")
    @classmethod
    def _moods_fit_form(cls, raw: object) -> object:
        if isinstance(raw, dict) and isinstance(moods := raw.get("moods"), list | tuple):
            wanted = _SCORE_TEXT.get(cast(ScoreForm, str(raw.get("form"))), "").count("{")
            if wanted and not wanted == len(moods) == len(set(map(str, moods))):
                kind = "one mood" if wanted == 1 else "two different moods"
                raise ValueError(f'form "{raw["form"]}" takes {kind} in "moods"')
        return raw

    def describe(self) -> str:
        counted = _SCORE_TEXT[self.form].format(*map(name, self.moods))
        return f"{signed('quality', self.points)} for {counted}."


class ScriptTop(ScriptHalf):
    kind = "script_top"


class ScriptBottom(ScriptHalf):
    kind = "script_bottom"


class ScriptMiddle(Card):
    kind = "script_middle"

    requires: dict[Genre, Few] = Field(default_factory=dict)
    bans: Annotated[tuple[Genre, ...], Field(max_length=4)] = ()

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if not (self.requires or self.bans):
            raise ValueError("give requires or bans")
        if set(self.requires) & set(self.bans):
            raise ValueError("a genre cannot be both required and banned")
        if sum(self.requires.values()) > 10:
            raise ValueError("five Scenes hold at most 10 genre tokens")
        return self

    def describe(self) -> str:
        wanted = [f"at least {count} {name(genre)}" for genre, count in self.requires.items()]
        banned = [f"no {name(genre)}" for genre in self.bans]
        return f"To win, end with {listed(wanted + banned)} among the film's genre tokens."
