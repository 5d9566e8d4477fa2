"""The components of the game. A card's rules text is written from its effects."""

from enum import IntEnum
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self, cast

from pydantic import AfterValidator, Field, model_validator

from engine.content.fields import Colour, Emoji, Id, Line, Title, one_emoji
from engine.terms import (
    FACES,
    SET_SPACES,
    ActionGroup,
    Face,
    Genre,
    Hint,
    Mood,
    SetSpace,
    listed,
    name,
    names,
    signed,
)
from engine.vocabulary.base import Few, Model, Shift, Word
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
from engine.vocabulary.instant import (
    BorrowAction,
    LoseDice,
    PassHands,
    PlayIdea,
    RecoverDice,
    ReopenActions,
    RerollDice,
    TurnDice,
    UnlockDice,
)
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
    return Minds.NOTHING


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


Pattern = tuple[tuple[int, int, Face], ...]  # column, row and face of each die


def _pattern_row(row: str) -> str:
    for word in row.split():
        if word != "." and word not in FACES:
            raise ValueError(f'"{word}" is not a face: use {listed(FACES, "or")}, or "." for a gap')
    if not 1 <= len(row.split()) <= 4:
        raise ValueError("a row has one to four squares")
    return " ".join(row.split())


class Scene(Card):
    """`flavour` is the Scene as a sentence of the film's story."""

    kind = "scene"

    moods: Annotated[tuple[Mood, ...], Field(min_length=1, max_length=2)]
    pattern: Annotated[
        tuple[Annotated[str, AfterValidator(_pattern_row)], ...], Field(min_length=1, max_length=4)
    ]
    picture: Annotated[tuple[Emoji, ...], Field(min_length=1, max_length=3)]
    quality: Shift = 0
    bonus: Effects = ()
    genres: Annotated[tuple[Genre | Literal["any"], ...], Field(max_length=2)] = ()

    @cached_property
    def dice(self) -> Pattern:
        return tuple(
            (column, row, cast(Face, word))
            for row, line in enumerate(self.pattern)
            for column, word in enumerate(line.split())
            if word != "."
        )

    @model_validator(mode="after")
    def _can_be_shot(self) -> Self:
        if not 2 <= len(self.dice) <= 6:
            raise ValueError("a pattern has two to six dice")
        return self

    def words(self) -> tuple[Word, ...]:
        return self.bonus

    def describe(self) -> str:
        rows = (" ".join(w if w == "." else name(w) for w in row.split()) for row in self.pattern)
        genres = ("your choice" if genre == "any" else name(genre) for genre in self.genres)
        parts = (
            f"{names(self.moods, 'or')}.",
            f"Genre: {listed(genres)}." if self.genres else "",
            f"Pattern: {' / '.join(rows).replace('.', 'gap')}.",
            f"{signed('quality', self.quality)}." if self.quality else "",
            sentences(self.bonus),
        )
        return " ".join(filter(None, parts))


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
