"""Effects on the Set and its pieces."""

from typing import Literal

from engine.vocabulary.base import Size, Word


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

    @property
    def is_cost(self) -> bool:
        return True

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


SetEffect = Arrange | RemovePiece | SpinPieces | ChangeOffer | MarkFloor
