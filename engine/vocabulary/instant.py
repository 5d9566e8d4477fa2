"""Effects that happen now. What each one does is in `engine.effects`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.terms import FACES, Face, Genre, Mood, ScriptPart, Slot, counted, name, names
from engine.vocabulary.base import Amounts, Count, Few, Size, Word

Faces = Annotated[tuple[Face, ...], Field(min_length=1, max_length=6)]


def _dice(count: int, kind: str) -> str:
    return f"one {kind} die" if count == 1 else f"up to {count} {kind} dice"


def _unused(faces: Faces) -> str:
    return "unused" if faces == FACES else f"unused {names(faces, 'or')}"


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


# Dice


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


# The Set


class Arrange(Word):
    do: Literal["arrange"] = "arrange"
    mode: Literal["build", "move", "either", "both"]
    cost: Size = 0  # of building; moving is free

    def text(self) -> str:
        build = f"a Set Piece for {f'${self.cost}' if self.cost else 'free'}"
        return {
            "build": f"Build {build}.",
            "move": "Move and rotate any Set Pieces.",
            "either": f"Build {build}, or move and rotate any Set Pieces.",
            "both": f"Build {build} and/or move and rotate any Set Pieces.",
        }[self.mode]


class RemovePiece(Word):
    do: Literal["remove_piece"] = "remove_piece"
    which: Literal["chosen", "newest", "oldest", "all"] = "chosen"

    def text(self) -> str:
        which = {"chosen": "a", "all": "every"}.get(self.which, f"the {self.which}")
        return f"Discard {which} Set Piece with no dice on it."


class SpinPieces(Word):
    do: Literal["spin_pieces"] = "spin_pieces"
    which: Literal["chosen", "all"] = "all"

    def text(self) -> str:
        if self.which == "chosen":
            return "Rotate one Set Piece with no dice on it, where it stands."
        return "Give every Set Piece with no dice on it a quarter turn clockwise."


class ChangeOffer(Word):
    do: Literal["change_offer"] = "change_offer"
    how: Literal["next", "pick"] = "next"

    def text(self) -> str:
        if self.how == "pick":
            return "Put any Set Piece from the stacks on offer."
        return "Put the two Set Pieces on offer at the bottom of their stacks."


class MarkFloor(Word):
    do: Literal["mark_floor"] = "mark_floor"

    def text(self) -> str:
        return "Turn a bare square of the Set floor into a blue space."


# The Storyboard, the Editing Room and the Script


class DiscardScene(Word):
    do: Literal["discard_scene"] = "discard_scene"
    which: Slot | Literal["chosen", "all"] = "chosen"

    def text(self) -> str:
        if self.which == "all":
            return "Discard all three Storyboard Scenes, in any order."
        return f"Discard {'a' if self.which == 'chosen' else f'the {self.which}'} Storyboard Scene."


class ReorderStoryboard(Word):
    do: Literal["reorder_storyboard"] = "reorder_storyboard"
    how: Literal["swap", "reverse"] = "swap"

    def text(self) -> str:
        which = "two" if self.how == "swap" else "the top and bottom"
        return f"Swap {which} Storyboard Scenes."


class FindScene(Word):
    do: Literal["find_scene"] = "find_scene"
    look: Few = 3

    def text(self) -> str:
        scenes = counted(self.look, "Scene")
        return f"Look at the next {scenes} in the deck and put one on top of the Storyboard."


class ReEdit(Word):
    do: Literal["re_edit"] = "re_edit"
    how: Literal["free", "swap", "reverse", "shuffle", "shift"] = "free"

    def text(self) -> str:
        return {
            "free": "Rearrange the Scenes in the Editing Room as you like.",
            "swap": "Swap the contents of two Editing Room slots.",
            "reverse": "Reverse the order of the Editing Room.",
            "shuffle": "Shuffle the Scenes in the Editing Room.",
            "shift": "Move every Editing Room Scene one slot later, and the last to slot 1.",
        }[self.how]


class CutScene(Word):
    do: Literal["cut_scene"] = "cut_scene"

    def text(self) -> str:
        return "Discard a Scene from the Editing Room."


class SwapFootage(Word):
    do: Literal["swap_footage"] = "swap_footage"

    def text(self) -> str:
        return "Swap a Scene in the Editing Room with one in the Storyboard."


class ChangeMood(Word):
    do: Literal["change_mood"] = "change_mood"
    to: Mood | None = None
    where: Literal["editing", "storyboard"] = "editing"

    def text(self) -> str:
        place = "Editing Room" if self.where == "editing" else "Storyboard"
        return f"Change a Scene in the {place} to {name(self.to) if self.to else 'any mood'}."


class Rewrite(Word):
    do: Literal["rewrite"] = "rewrite"
    part: ScriptPart | Literal["chosen", "all"] = "chosen"
    how: Literal["pick", "next", "shuffle"] = "pick"

    def text(self) -> str:
        part = {"chosen": "one part", "all": "each part"}.get(self.part, f"the {self.part}")
        return {
            "pick": f"Replace {part} of the Script with any card from its stack.",
            "next": f"Replace {part} of the Script with the next card in its stack.",
            "shuffle": f"Shuffle {part} of the Script into its stack and use the new top card.",
        }[self.how]


class Tokens(Word):
    do: Literal["tokens"] = "tokens"
    how: Literal["add", "change", "remove", "move"]
    where: Literal["storyboard", "editing", "anywhere"] = "storyboard"
    genre: Genre | None = None  # the token that is added, changed to, removed or moved

    def text(self) -> str:
        scene = {
            "storyboard": "a Storyboard Scene",
            "editing": "an Editing Room Scene",
            "anywhere": "a Storyboard or Editing Room Scene",
        }[self.where]
        token = f"a {name(self.genre) if self.genre else 'genre'} token"
        return {
            "add": f"Put {token} on {scene}.",
            "change": f"Change a genre token on {scene} to {name(self.genre or '') or 'another'}.",
            "remove": f"Remove {token} from {scene}.",
            "move": f"Move {token} from {scene} to another.",
        }[self.how]


# Problems


class DrawProblem(Word):
    do: Literal["draw_problem"] = "draw_problem"
    count: Annotated[int, Field(ge=1, le=3, strict=True)] = 1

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

    def text(self) -> str:
        return {
            "draw": "Add a new Equipment card.",
            "restore": "Get back an Equipment card spent on an earlier turn.",
            "discard": "Discard an unused Equipment card.",
        }[self.how]


Instant = (
    Gain | Lose | Pay | Trade
    | TurnDice | RerollDice | LoseDice | RecoverDice | UnlockDice | ReopenActions
    | Arrange | RemovePiece | SpinPieces | ChangeOffer | MarkFloor
    | DiscardScene | ReorderStoryboard | FindScene
    | ReEdit | CutScene | SwapFootage | ChangeMood | Rewrite | Tokens
    | DrawProblem | Resolve | MoveProblems | BuryProblem
    | HoldMeeting | Redraw | PlayIdea | SaveIdea | DiscardTodo | PassHands
    | BorrowAction | ChangeEquipment
)  # fmt: skip
