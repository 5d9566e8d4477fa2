"""The numbers printed on the board and the dials."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.content.fields import Line, Title
from engine.vocabulary.base import Few, Model, Shift, Size

Dial = Annotated[int, Field(ge=1, le=40, strict=True)]
ByPlayerCount = tuple[Dial, Dial, Dial, Dial, Dial, Dial]


class Dials(Model):
    budget: ByPlayerCount
    schedule: ByPlayerCount


class StoryboardSlot(Model):
    cost: Size
    schedule: Shift = 0
    quality: Shift = 0


class Board(Model):
    set_size: Annotated[int, Field(ge=4, le=6, strict=True)]
    budget_max: Dial
    schedule_max: Dial
    quality_max: Annotated[int, Field(ge=5, le=24, strict=True)]
    quality_start: Size
    quality_to_win: Dial
    easy: Dials
    normal: Dials
    hard: Dials
    storyboard: tuple[StoryboardSlot, StoryboardSlot, StoryboardSlot]
    scene_deck: Annotated[int, Field(ge=10, le=200, strict=True)]
    script_stack: Few
    equipment: Annotated[int, Field(ge=0, le=6, strict=True)]
    problems_per_bonus: Annotated[int, Field(ge=1, le=9, strict=True)]
    bonus_budget: Few
    bonus_schedule: Few
    ends_at_once: Annotated[bool, Field(strict=True)] = False  # with the fifth shot, not its turn
    cues: tuple[Line, Line, Line, Line, Line]
    verdicts: Annotated[tuple[Title, ...], Field(min_length=2, max_length=10)]  # worst win first

    @model_validator(mode="after")
    def _fits_its_tracks(self) -> Self:
        if max(self.quality_start, self.quality_to_win) > self.quality_max:
            raise ValueError(
                f"the start and the win cannot pass quality_max, which is {self.quality_max}"
            )
        for dials in (self.easy, self.normal, self.hard):
            if max(dials.budget) > self.budget_max or max(dials.schedule) > self.schedule_max:
                raise ValueError("a starting dial is above budget_max or schedule_max")
        return self
