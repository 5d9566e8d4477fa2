"""Effects on the Storyboard, the Editing Room and the Script."""

from typing import Literal

from engine.terms import Genre, Mood, ScriptPart, Slot, counted, name
from engine.vocabulary.base import Few, Word


class DiscardScene(Word):
    do: Literal["discard_scene"] = "discard_scene"
    which: Slot | Literal["chosen", "all"] = "chosen"

    @property
    def is_cost(self) -> bool:
        return True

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

    @property
    def is_cost(self) -> bool:
        return True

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

    @property
    def is_cost(self) -> bool:
        return self.how == "remove"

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


SceneEffect = (
    DiscardScene | ReorderStoryboard | FindScene
    | ReEdit | CutScene | SwapFootage | ChangeMood | Rewrite | Tokens
)  # fmt: skip
