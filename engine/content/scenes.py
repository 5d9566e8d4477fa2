"""Scene cards, and the patterns of dice that shoot them."""

from functools import cached_property
from typing import Annotated, Literal, Self, cast

from pydantic import AfterValidator, Field, model_validator

from engine.content.cards import Card
from engine.content.fields import Emoji
from engine.terms import (
    FACES,
    Face,
    Genre,
    Mood,
    listed,
    name,
    names,
    signed,
)
from engine.vocabulary.base import Shift, Word
from engine.vocabulary.compound import (
    Effects,
    sentences,
)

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
