"""Laying packs over one another, into the content of a base game and of an expansion game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.content import Content
from engine.content.board import Board
from engine.packs.mistakes import Mistake
from engine.packs.reading import DECKS, Entry, Pack, validated


class Box(NamedTuple):
    """What one kind of game is played with, and where each card came from."""

    expansion: bool
    content: Content
    entries: dict[str, Entry]
    clashes: list[tuple[Entry, Entry]]  # a card, and one of another kind that had its id first

    @property
    def name(self) -> str:
        return "an expansion game" if self.expansion else "a base game"


class Library:
    """The built-in packs, and those that a host has installed."""

    def __init__(self, packs: Sequence[Pack], mistakes: list[Mistake]) -> None:
        self.packs = tuple(packs)
        self.boxes = (
            _fill_box([pack for pack in packs if not pack.expansion], False, mistakes),
            _fill_box(packs, True, mistakes),
        )

    def content(self, expansion: bool = False) -> Content:
        return self.boxes[expansion].content

    def entries(self) -> list[Entry]:
        """Each card and board action that either kind of game uses, once, in order of pack."""
        return [
            entry
            for pack in self.packs
            for entry in pack.entries
            if any(box.entries.get(entry.card.id) is entry for box in self.boxes)
        ]


def _fill_box(packs: Sequence[Pack], expansion: bool, mistakes: list[Mistake]) -> Box:
    entries: dict[str, Entry] = {}
    clashes = []
    for pack in packs:
        removed = set(pack.header.remove)
        entries = {
            key: old
            for key, old in entries.items()
            if key not in removed
            # Typing in one box's printed cards leaves those of the other box alone.
            and not (old.card.kind in pack.header.replace and old.pack.expansion == pack.expansion)
        }
        for entry in pack.entries:
            old = entries.get(entry.card.id)
            if old and old.card.kind != entry.card.kind:
                clashes.append((entry, old))
            else:
                entries[entry.card.id] = entry
    decks: dict[str, Any] = {
        deck: {key: entry.card for key, entry in entries.items() if type(entry.card) is model}
        for deck, model in DECKS.items()
    }
    return Box(expansion, Content(_board(packs, mistakes), **decks), entries, clashes)


def _board(packs: Sequence[Pack], mistakes: list[Mistake]) -> Board:
    numbers = packs[0].board
    for pack in packs[1:]:
        changed = _merged(numbers, pack.board)
        if pack.board and validated(Board, changed, pack.board_file, "[board]", mistakes):
            numbers = changed
    return Board.model_validate(numbers)


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    return under | {
        key: _merged(under[key], new)
        if isinstance(new, dict) and isinstance(under.get(key), dict)
        else new
        for key, new in over.items()
    }
