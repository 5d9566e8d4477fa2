"""Effects on the dials, Problems, Ideas and Equipment, and the list of all that happen now."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.vocabulary.base import Amounts, Count, Word
from engine.vocabulary.dice import DiceEffect
from engine.vocabulary.scenes import SceneEffect
from engine.vocabulary.sets import SetEffect

# Budget, Schedule and Quality


class Gain(Amounts, Word):
    do: Literal["gain"] = "gain"
    per: Count | None = None

    def text(self) -> str:
        return f"Gain {self.spelled()}{f' for each {self.per.noun()}' if self.per else ''}."


class Lose(Amounts, Word):
    """A forced loss, which can end the game."""

    do: Literal["lose"] = "lose"
    per: Count | None = None

    @property
    def is_drawback(self) -> bool:
        return not self.quality  # some films want less

    def text(self) -> str:
        return f"Lose {self.spelled()}{f' for each {self.per.noun()}' if self.per else ''}."


class Pay(Amounts, Word):
    """A price: the card or action is not offered unless it can be met."""

    do: Literal["pay"] = "pay"

    def text(self) -> str:
        return f"Pay {self.spelled()}."


class Trade(Amounts, Word):
    do: Literal["trade"] = "trade"

    @model_validator(mode="after")
    def _has_two_sides(self) -> Self:
        if len(self.amounts) < 2:
            raise ValueError("a trade needs at least two of budget, schedule and quality")
        return self

    def text(self) -> str:
        other = "one of the others" if self.amounts[2:] else "the other"
        return f"Trade {self.spelled('or')} for {other}."


# Problems


class DrawProblem(Word):
    do: Literal["draw_problem"] = "draw_problem"
    count: Annotated[int, Field(ge=1, le=3, strict=True)] = 1

    @property
    def is_drawback(self) -> bool:
        return True

    def text(self) -> str:
        return f"Draw {'a Problem' if self.count == 1 else f'{self.count} Problems'}."


class Resolve(Word):
    do: Literal["resolve"] = "resolve"
    which: Literal["chosen", "left", "middle", "right", "all"] = "chosen"

    def text(self) -> str:
        return {"chosen": "Resolve any one Problem.", "all": "Resolve every Problem."}.get(
            self.which, f"Resolve the Problem in the {self.which} slot."
        )


class MoveProblems(Word):
    do: Literal["move_problems"] = "move_problems"
    to: Literal["left", "right"]

    def text(self) -> str:
        return f"Slide the Problems as far {self.to} as they go."


class BuryProblem(Word):
    do: Literal["bury_problem"] = "bury_problem"

    def text(self) -> str:
        return "Put the top card of the Problem deck on the bottom."


# Ideas, roles and Equipment


class HoldMeeting(Word):
    do: Literal["meeting"] = "meeting"

    def text(self) -> str:
        return "Hold a Production Meeting, to play one pitched Idea and save another."


class Redraw(Word):
    do: Literal["redraw"] = "redraw"
    which: Literal["chosen", "all"] = "chosen"

    def text(self) -> str:
        if self.which == "all":
            return "Discard your hand of Ideas and draw a new one."
        return "Discard an Idea from your hand and draw another."


class PlayIdea(Word):
    do: Literal["play_idea"] = "play_idea"
    source: Literal["todo", "todo_1", "todo_2", "discard", "hand", "deck"]

    def text(self) -> str:
        return {
            "todo": "Play any Idea from the To Do list.",
            "todo_1": "Play the first Idea on the To Do list.",
            "todo_2": "Play the second Idea on the To Do list.",
            "discard": "Play one of the top five Ideas in the discard pile.",
            "hand": "Play an Idea from your hand and draw another.",
            "deck": "Turn up the top Idea of the deck and play it if you can.",
        }[self.source]


class SaveIdea(Word):
    do: Literal["save_idea"] = "save_idea"
    source: Literal["hand", "deck"]

    def text(self) -> str:
        if self.source == "hand":
            return "Put an Idea from your hand on the To Do list and draw another."
        return "Put the top Idea of the deck on the To Do list."


class DiscardTodo(Word):
    do: Literal["discard_todo"] = "discard_todo"
    which: Literal["chosen", "all"] = "chosen"

    @property
    def is_cost(self) -> bool:
        return True

    def text(self) -> str:
        return f"Discard {'an' if self.which == 'chosen' else 'every'} Idea on the To Do list."


class PassHands(Word):
    do: Literal["pass_hands"] = "pass_hands"

    def text(self) -> str:
        return "Pass every hand of Ideas to the next player."


class BorrowAction(Word):
    do: Literal["borrow_action"] = "borrow_action"
    whose: Literal["own", "others"] = "others"

    def text(self) -> str:
        action = (
            "one of your role actions" if self.whose == "own" else "another player's role action"
        )
        return f"Use {action} without spending dice."


class ChangeEquipment(Word):
    do: Literal["equipment"] = "equipment"
    how: Literal["draw", "restore", "discard"]

    @property
    def is_cost(self) -> bool:
        return self.how == "discard"

    def text(self) -> str:
        return {
            "draw": "Add a new Equipment card.",
            "restore": "Get back an Equipment card spent on an earlier turn.",
            "discard": "Discard an unused Equipment card.",
        }[self.how]


Instant = (
    Gain | Lose | Pay | Trade
    | DrawProblem | Resolve | MoveProblems | BuryProblem
    | HoldMeeting | Redraw | PlayIdea | SaveIdea | DiscardTodo | PassHands
    | BorrowAction | ChangeEquipment
    | DiceEffect | SetEffect | SceneEffect
)  # fmt: skip
