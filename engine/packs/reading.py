"""One pack: its files read into cards, with every mistake noted on the way."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field, ValidationError

from engine.content import cards as c
from engine.content.fields import Line
from engine.content.scenes import Scene
from engine.content.scripts import ScriptBottom, ScriptMiddle, ScriptTop
from engine.packs.explaining import explain
from engine.packs.files import MANIFEST, PackFiles, is_manifest, read_tables, refusal
from engine.packs.mistakes import Mistake, PackError, advice, quoted
from engine.vocabulary.base import Model

MAX_CARDS = 5000

M = TypeVar("M", bound=BaseModel)

# By the field of `Content` that holds them.
DECKS: dict[str, type[c.Card]] = {
    "scenes": Scene, "ideas": c.Idea, "problems": c.Problem,
    "tops": ScriptTop, "middles": ScriptMiddle, "bottoms": ScriptBottom,
    "pieces": c.SetPiece, "roles": c.Role, "equipment": c.Equipment, "companies": c.Company,
    "actions": c.Action,
}  # fmt: skip
KINDS = {model.kind: model for model in DECKS.values()}

Kind = Literal[
    "scene", "idea", "problem", "script_top", "script_middle", "script_bottom",
    "set_piece", "role", "equipment", "company", "action",
]  # fmt: skip


class Header(Model):
    """The [pack] table."""

    title: Line = ""
    expansion: Annotated[bool, Field(strict=True)] = False
    replace: tuple[Kind, ...] = ()
    remove: Annotated[tuple[str, ...], Field(max_length=MAX_CARDS)] = ()


class Entry(NamedTuple):
    """A card, and where it was written."""

    card: c.Card
    pack: "Pack"
    file: str

    def mistake(self, field: str, text: str) -> Mistake:
        return Mistake(self.file, f'{self.card.kind} "{self.card.id}"', field, text)


@dataclass(eq=False)
class Pack:
    id: str
    built_in: bool
    header: Header = field(default_factory=Header)
    header_file: str = ""
    board: dict[str, Any] = field(default_factory=dict)  # only the numbers that it changes
    board_file: str = ""
    entries: list[Entry] = field(default_factory=list, repr=False)

    @property
    def expansion(self) -> bool:
        return self.header.expansion

    @property
    def cards(self) -> tuple[c.Card, ...]:
        return tuple(entry.card for entry in self.entries)


def validated(
    model: type[M], raw: object, file: str, label: str, mistakes: list[Mistake]
) -> M | None:
    try:
        return model.model_validate(raw)
    except ValidationError as failure:
        mistakes += (Mistake(file, label, *each) for each in explain(model, failure))
        return None


def read_packs(found: list[PackFiles], mistakes: list[Mistake], built_in: bool) -> list[Pack]:
    """The packs, less whatever in them is faulty."""
    tables: dict[Path, dict[str, Any]] = {}
    cards = 0
    for path in (path for files in found for path in files.paths):
        try:
            tables[path] = read_tables(path)
        except PackError as error:
            mistakes += error.mistakes
            continue
        cards += sum(len(each) if isinstance(each, list) else 1 for each in tables[path].values())
        if cards > MAX_CARDS:
            raise refusal(path, f"It takes the packs past {MAX_CARDS} cards, which is the limit.")
    packs = [Pack(files.name, built_in) for files in found]
    for pack, files in zip(packs, found, strict=True):
        for path in files.paths:
            may_head = len(files.paths) == 1 or is_manifest(path)
            for key, raw in tables.get(path, {}).items():
                if trouble := _misplaced(pack, key, raw, may_head):
                    mistakes.append(Mistake(str(path), f"table {quoted(key)}", "", trouble))
                else:
                    _take(pack, str(path), key, raw, mistakes)
    return packs


def _misplaced(pack: Pack, key: str, raw: object, may_head: bool) -> str | None:
    if key in KINDS:
        return (
            None if isinstance(raw, list) else f"Start each card with [[{key}]], in two brackets."
        )
    if key in Header.model_fields:
        return "This key belongs under a [pack] line."
    if key not in ("pack", "board"):
        return "There is no such table." + advice(key, ("pack", "board", *KINDS))
    if not isinstance(raw, dict):
        return f"Start it with [{key}], in one pair of brackets."
    if key == "pack" and not may_head:
        return f"In a pack of several files, [pack] goes in {MANIFEST}.toml."
    if key == "board" and pack.board_file:
        return f"This pack already has a [board], in {pack.board_file}."
    return None


def _take(pack: Pack, file: str, key: str, raw: Any, mistakes: list[Mistake]) -> None:  # noqa: ANN401
    if key == "pack":
        header = validated(Header, raw, file, "[pack]", mistakes)
        # A faulty header still says which game the cards are for, so that they are judged fairly.
        pack.header = header or Header(expansion=any(v in (True, "true") for v in raw.values()))
        pack.header_file = file
    elif key == "board":
        pack.board, pack.board_file = raw, file
    else:
        for number, each in enumerate(raw, 1):
            name = each.get("id") or each.get("title") if isinstance(each, dict) else None
            label = f"{key} {quoted(name) if isinstance(name, str) else f'number {number}'}"
            if card := validated(KINDS[key], each, file, label, mistakes):
                pack.entries.append(Entry(card, pack, file))
