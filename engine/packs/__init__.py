"""Reading content packs and laying them over one another."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import data
from engine.content import Content
from engine.content import cards as c
from engine.content.board import Board

KINDS: dict[str, type[c.Card]] = {
    "actions": c.Action, "scenes": c.Scene, "ideas": c.Idea, "problems": c.Problem,
    "tops": c.ScriptTop, "middles": c.ScriptMiddle, "bottoms": c.ScriptBottom,
    "pieces": c.SetPiece, "roles": c.Role, "equipment": c.Equipment, "companies": c.Company,
}  # fmt: skip


class PackError(Exception):
    """Packs that cannot be used, with a line for each mistake."""


@dataclass(frozen=True)
class Pack:
    id: str
    expansion: bool
    board: dict[str, Any]
    cards: tuple[c.Card, ...]


class Library:
    """The packs that a host has installed."""

    def __init__(self, packs: Sequence[Pack]) -> None:
        self.packs = tuple(packs)
        self._base = _combine([pack for pack in packs if not pack.expansion])
        self._expanded = _combine(packs)

    def content(self, expansion: bool = False) -> Content:
        return self._expanded if expansion else self._base


def _combine(packs: Sequence[Pack]) -> Content:
    board = Board.model_validate({k: v for pack in packs for k, v in pack.board.items()})
    cards = {card.id: card for pack in packs for card in pack.cards}
    kinds: dict[str, Any] = {
        field: {key: card for key, card in cards.items() if type(card) is model}
        for field, model in KINDS.items()
    }
    return Content(board, **kinds)


def read_pack(folder: Path) -> Pack:
    files = [tomllib.loads(path.read_text("utf-8-sig")) for path in sorted(folder.glob("*.toml"))]
    header = {k: v for file in files for k, v in file.get("pack", {}).items()}
    board = {k: v for file in files for k, v in file.get("board", {}).items()}
    cards = tuple(
        model.model_validate(raw)
        for file in files
        for model in KINDS.values()
        for raw in file.get(model.kind, ())
    )
    return Pack(folder.name, header.get("expansion", False), board, cards)


@cache
def load_library(folder: Path | None = None) -> Library:
    """The built-in packs, with the host's from `folder` laid over them."""
    built_in = Path(data.__file__).parent
    extra = sorted(folder.iterdir()) if folder else []
    return Library([read_pack(p) for p in (built_in / "base", built_in / "b-movie", *extra)])
