"""What every card has, and each kind but Scenes and Scripts. Rules text comes from effects."""

from enum import IntEnum
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from engine.content.fields import Colour, Emoji, Id, Line, Title, one_emoji
from engine.terms import (
    FACES,
    SET_SPACES,
    ActionGroup,
    Hint,
    SetSpace,
    listed,
    name,
)
from engine.vocabulary.base import Model, Word
from engine.vocabulary.compound import (
    Effects,
    If,
    Ongoing,
    Players,
    SomeEffects,
    clause,
    sentences,
    walk,
)
from engine.vocabulary.dice import (
    DiceEffect,
    LoseDice,
    RecoverDice,
    ReopenActions,
    RerollDice,
    TurnDice,
    UnlockDice,
)
from engine.vocabulary.instant import BorrowAction, PassHands, PlayIdea
from engine.vocabulary.needs import NEEDS, NeedName

MAX_RULES_TEXT = 300


class Minds(IntEnum):
    """How much of the dice that pay for a card can bear on whether it is possible."""

    NOTHING = 0
    LAST_DIE = 1  # only whether any is left
    NUMBER = 2
    FACES = 3


def _minds(word: Word) -> Minds:
    match word:
        case TurnDice() if len(word.to) == 1:
            return Minds.FACES
        case TurnDice() | RerollDice() | LoseDice():
            return Minds.LAST_DIE if word.faces == FACES else Minds.FACES
        case BorrowAction() | If(of="unused_dice" | "locked_dice"):
            return Minds.FACES
        case RecoverDice() | UnlockDice() | ReopenActions():
            return Minds.NUMBER
    return Minds.FACES if isinstance(word, DiceEffect) else Minds.NOTHING


class Card(Model):
    kind: ClassVar[str]
    max_text: ClassVar[int] = MAX_RULES_TEXT

    id: Id
    title: Title
    icon: Emoji = "🎬"
    flavour: Line = ""

    def words(self) -> tuple[Word, ...]:
        return ()

    def describe(self) -> str:
        return sentences(self.words())

    @cached_property
    def text(self) -> str:
        return self.describe()

    @cached_property
    def needs_others(self) -> bool:
        """Whether solo play leaves this card out."""
        return any(
            isinstance(word, PassHands)
            or (isinstance(word, Players) and word.who != "everyone")
            or (isinstance(word, BorrowAction) and word.whose == "others")
            for word in walk(self.words())
        )

    @cached_property
    def minds(self) -> Minds:
        return max(map(_minds, walk(self.words())), default=Minds.NOTHING)

    @model_validator(mode="after")
    def _fits_a_message(self) -> Self:
        if not self.text:
            raise ValueError("this card does nothing: give it an effect")
        if len(self.text) > self.max_text:
            raise ValueError(
                f"its rules text comes to {len(self.text)} characters, "
                f"and the limit is {self.max_text}: give it fewer effects"
            )
        return self


class Idea(Card):
    kind = "idea"

    effects: SomeEffects

    def words(self) -> tuple[Word, ...]:
        return self.effects


class Problem(Card, Ongoing):
    kind = "problem"

    hint: Hint
    effects: Effects = ()  # when it is drawn

    def words(self) -> tuple[Word, ...]:
        return (*self.effects, *self.ongoing())

    def describe(self) -> str:
        at_once = f"When drawn, {clause(self.effects)}." if self.effects else ""
        return f"{sentences(self.ongoing())} {at_once}".strip()


def _space_or_prop(square: str) -> str:
    if square in SET_SPACES:
        return square
    if square.isascii():
        raise ValueError(f'"{square}" is not a space: use {listed(SET_SPACES, "or")}, or an emoji')
    return one_emoji(square)


Square = Annotated[str, AfterValidator(_space_or_prop)]

SPACE_TEXT: dict[SetSpace, str] = {
    "blue": "plain",
    "discount": "$1 off the Scene",
    "quality": "+1 Quality",
    "problem": "draw a Problem",
    "no_vfx": "no VFX",
    "wild": "any die is wild",
    **{face: f"{name(face)} only" for face in FACES},
}


class SetPiece(Card):
    """Two rows of two squares. Each is a space for a die, or a prop shown as an emoji."""

    kind = "set_piece"

    top: tuple[Square, Square]
    bottom: tuple[Square, Square]
    colour: Colour = "#b98d62"

    @cached_property
    def clockwise(self) -> tuple[str, ...]:
        """The four squares, from the top left."""
        return (*self.top, *reversed(self.bottom))

    def describe(self) -> str:
        corners = ("top left", "top right", "bottom right", "bottom left")
        spaces = [
            f"{corner} ({SPACE_TEXT[square]})"
            for corner, square in zip(corners, self.clockwise, strict=True)
            if square in SPACE_TEXT
        ]
        if not spaces:
            raise ValueError('a Set Piece needs at least one space, such as "blue"')
        return f"Blue spaces: {listed(spaces)}."


class Action(Card):
    """Something to spend dice on."""

    kind = "action"

    need: NeedName
    effects: SomeEffects
    group: ActionGroup = "role"

    def words(self) -> tuple[Word, ...]:
        return self.effects

    @cached_property
    def plays_ideas(self) -> bool:
        return any(isinstance(word, PlayIdea) for word in walk(self.effects))


class Equipment(Action):
    kind = "equipment"

    group: Literal["equipment"] = "equipment"

    def describe(self) -> str:
        return f"Once, for {NEEDS[self.need].text}: {clause(self.effects)}."


class Privilege(Model):
    """A bit of role play, with no effect on the game, and the event that brings it up."""

    text: Line
    when: Literal["turn", "shot", "built", "meeting", "problem", "resolved", "idea"]


class Role(Card):
    kind = "role"
    max_text = 2 * MAX_RULES_TEXT

    actions: tuple[Action, Action]
    privilege: Privilege | None = None

    def words(self) -> tuple[Word, ...]:
        return tuple(effect for action in self.actions for effect in action.effects)

    def describe(self) -> str:
        return " ".join(f"{a.title} ({NEEDS[a.need].text}): {a.text}" for a in self.actions)


Hardness = Annotated[int, Field(ge=1, le=3, strict=True)]


class Level(Ongoing):
    """What a Company adds to its own rules at one of its levels."""

    hardness: Hardness


class Company(Card, Ongoing):
    kind = "company"
    max_text = 2 * MAX_RULES_TEXT

    hardness: Hardness = 1
    levels: Annotated[tuple[Level, ...], Field(max_length=3)] = ()

    def at_level(self, level: int) -> Level:
        added = self.levels[level - 1] if self.levels else Level(hardness=self.hardness)
        return Level.model_construct(
            rules=self.rules + added.rules,
            triggers=self.triggers + added.triggers,
            hardness=added.hardness,
        )

    def words(self) -> tuple[Word, ...]:
        return (*self.ongoing(), *(word for level in self.levels for word in level.ongoing()))

    def describe(self) -> str:
        levels = (
            f"Level {number} adds: {clause(level.ongoing(), '; ')}."
            for number, level in enumerate(self.levels, 1)
            if level.ongoing()
        )
        return " ".join((sentences(self.ongoing()), *levels)).strip()
