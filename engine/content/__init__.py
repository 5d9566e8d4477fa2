"""Everything that one game is played with: the board's numbers and every card."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from pydantic import TypeAdapter

from engine.content.board import Board
from engine.content.cards import Action, Card, Company, Equipment, Idea, Problem, Role, SetPiece
from engine.content.scenes import Scene
from engine.content.scripts import ScriptBottom, ScriptMiddle, ScriptTop


@dataclass(frozen=True, eq=False, repr=False)
class Content:
    """Cards by id. Compared by identity, so that it is a cheap key for caches."""

    board: Board
    actions: dict[str, Action]
    scenes: dict[str, Scene]
    ideas: dict[str, Idea]
    problems: dict[str, Problem]
    tops: dict[str, ScriptTop]
    middles: dict[str, ScriptMiddle]
    bottoms: dict[str, ScriptBottom]
    pieces: dict[str, SetPiece]
    roles: dict[str, Role]
    equipment: dict[str, Equipment]
    companies: dict[str, Company]

    def __iter__(self) -> Iterator[Card]:
        """Every component: the cards, but not the actions printed on boards."""
        for kind in (
            self.scenes, self.ideas, self.problems, self.tops, self.middles, self.bottoms,
            self.pieces, self.roles, self.equipment, self.companies,
        ):  # fmt: skip
            yield from kind.values()

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Everything with an id, actions included."""
        role_actions = (action for role in self.roles.values() for action in role.actions)
        return {card.id: card for card in (*self, *self.actions.values(), *role_actions)}

    @property
    def has_genres(self) -> bool:
        return bool(self.middles)

    def to_json(self) -> str:
        return _adapter().dump_json(self).decode()

    @staticmethod
    def from_json(text: str) -> "Content":
        return _adapter().validate_json(text)


@cache
def _adapter() -> TypeAdapter[Content]:
    return TypeAdapter(Content)
