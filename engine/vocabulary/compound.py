"""Words that hold other words: choices, conditions, triggers and lasting effects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated, Literal, Self, cast

from pydantic import Field, model_validator

from engine.terms import Mood, listed, name, names
from engine.vocabulary.base import Condition, Listable, Model, Word
from engine.vocabulary.continuous import Rules
from engine.vocabulary.dice import Faces
from engine.vocabulary.instant import Instant


def _texts(words: Iterable[Word]) -> Iterator[str]:
    for _, group in groupby(words, type):
        twins = list(group)
        if isinstance(twins[0], Listable):
            yield twins[0].text_for(cast(list[Listable], twins))
        else:
            for text, repeats in groupby(word.text() for word in twins):
                times = len(list(repeats))
                yield text if times == 1 else f"{text.removesuffix('.')} ({times} times)."


def sentences(words: Iterable[Word]) -> str:
    return " ".join(_texts(words))


def clause(words: Iterable[Word], joiner: str = ", then ") -> str:
    """The words' text, fit to follow a comma or a colon."""
    return joiner.join(text[0].lower() + text[1:].removesuffix(".") for text in _texts(words))


class Branch(Model):
    effects: SomeEffects


class Choose(Word):
    do: Literal["choose"] = "choose"
    options: Annotated[tuple[Branch, ...], Field(min_length=2, max_length=4)]

    def text(self) -> str:
        options = [clause(option.effects) for option in self.options]
        if any("," in option for option in options):
            return f"Either {'; or '.join(options)}."
        return f"Either {listed(options, 'or')}."


class Fork(Word):
    then: SomeEffects
    otherwise: Effects = ()

    def outcomes(self) -> str:
        otherwise = f" Otherwise, {clause(self.otherwise)}." if self.otherwise else ""
        return f"{clause(self.then)}.{otherwise}"


class If(Condition, Fork):
    do: Literal["if"] = "if"

    def text(self) -> str:
        return f"If you have {self.phrase()}, {self.outcomes()}"


class Gamble(Fork):
    do: Literal["gamble"] = "gamble"
    faces: Faces

    def text(self) -> str:
        return f"Roll a spare die. On {names(self.faces, 'or')}, {self.outcomes()}"


class Players(Word):
    """Effects carried out, and decided, by someone other than the active player."""

    do: Literal["players"] = "players"
    who: Literal["next", "previous", "chosen", "others", "everyone"]
    effects: SomeEffects

    def text(self) -> str:
        who = {
            "chosen": "Another player of your choice",
            "others": "Each other player",
            "everyone": "Each player",
        }.get(self.who, f"The {self.who} player")
        task = clause(self.effects).replace("your ", "their ").replace("you ", "they ")
        is_order = not isinstance(self.effects[0], If | Lasting)
        return f"{who} must {task}." if is_order else f"{who} does this: {task}."


Moment = Literal[
    "game_start", "roll", "turn_end", "shoot", "build", "meeting", "problem", "resolve",
    "resolved", "game_end",
]  # fmt: skip

_MOMENTS: dict[Moment, str] = {
    "game_start": "At the start of the game",
    "roll": "After each turn's roll",
    "turn_end": "At the end of each turn",
    "shoot": "When you shoot a {}Scene",
    "build": "When you build a Set Piece",
    "meeting": "After each meeting",
    "problem": "When a new Problem is drawn",
    "resolve": "When you resolve a Problem",
    "resolved": "When this is resolved",
    "game_end": "Before final scoring",
}


class Trigger(Word):
    when: Moment
    mood: Mood | None = None
    effects: SomeEffects

    @model_validator(mode="after")
    def _mood_fits(self) -> Self:
        if self.mood and self.when != "shoot":
            raise ValueError('"mood" only goes with when = "shoot"')
        return self

    def text(self) -> str:
        moment = _MOMENTS[self.when].format(f"{name(self.mood)} " if self.mood else "")
        return f"{moment}, {clause(self.effects)}."


class Ongoing(Model):
    """What a card does for as long as it is in play."""

    rules: Rules = ()
    triggers: Annotated[tuple[Trigger, ...], Field(max_length=4)] = ()

    def ongoing(self) -> tuple[Word, ...]:
        return (*self.rules, *self.triggers)


class Lasting(Ongoing, Word):
    do: Literal["lasting"] = "lasting"
    until: Literal["turn_end", "next_turn_end", "next_shot", "game_end"]

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.ongoing():
            raise ValueError("give rules or triggers")
        return self

    def text(self) -> str:
        span = {
            "turn_end": "This turn",
            "next_turn_end": "This turn and the next",
            "next_shot": "Until your next Scene is shot",
            "game_end": "For the rest of the game",
        }[self.until]
        return f"{span}, {clause(self.ongoing(), ', and ')}."


Effect = Annotated[Instant | Choose | If | Gamble | Players | Lasting, Field(discriminator="do")]
Effects = Annotated[tuple[Effect, ...], Field(max_length=6)]
SomeEffects = Annotated[tuple[Effect, ...], Field(min_length=1, max_length=6)]

for _model in (Branch, Choose, Fork, If, Gamble, Players, Trigger, Ongoing, Lasting):
    _model.model_rebuild()


def walk(words: Iterable[Word]) -> Iterator[Word]:
    """Every word, and every word inside it."""
    for word in words:
        yield word
        match word:
            case Choose():
                yield from walk(effect for option in word.options for effect in option.effects)
            case Fork():
                yield from walk((*word.then, *word.otherwise))
            case Players() | Trigger():
                yield from walk(word.effects)
            case Lasting():
                yield from walk(word.ongoing())
