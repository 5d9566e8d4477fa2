"""Content packs: the built-in ones, with a host's laid over them. See docs/packs.md."""

from functools import cache
from pathlib import Path

import data
from engine.packs.checks import card_mistakes
from engine.packs.files import find_packs, folder_pack
from engine.packs.library import Library
from engine.packs.loops import loop_mistakes
from engine.packs.mistakes import Mistake, PackError
from engine.packs.playable import shortages
from engine.packs.reading import Pack, read_packs

__all__ = ["Library", "Mistake", "Pack", "PackError", "load_library"]

BUILT_IN = ("base", "b-movie")


@cache
def _built_in() -> Library:
    """These never change on a host's machine, so the checks between cards are left to the tests."""
    mistakes: list[Mistake] = []
    found = [folder_pack(Path(data.__file__).parent / name) for name in BUILT_IN]
    packs = read_packs(found, mistakes, built_in=True)
    if mistakes:
        raise PackError(mistakes)
    return Library(packs, mistakes)


def load_library(folder: Path | None = None) -> Library:
    """The built-in packs under those at `folder`, which may also be a single pack.

    Raises `PackError` with every mistake found, unless both kinds of game can be played.
    """
    if folder is None or not (found := find_packs(folder)):
        return _built_in()
    mistakes: list[Mistake] = []
    packs = read_packs(found, mistakes, built_in=False)
    library = Library([*_built_in().packs, *packs], mistakes)
    all_read = not mistakes  # a faulty card is left out, and would be reported again as a shortage
    mistakes += card_mistakes(library)
    for box in library.boxes:
        mistakes += loop_mistakes(box)
    if all_read:
        mistakes += _shortage_mistakes(library, folder)
    if mistakes:
        raise PackError(sorted(mistakes, key=lambda mistake: mistake.file))
    return library


def _shortage_mistakes(library: Library, folder: Path) -> list[Mistake]:
    found: dict[tuple[str, str], Mistake] = {}
    for box in library.boxes:
        for kind, text in shortages(box):
            mistake = Mistake(str(folder), f"{kind} cards", "", f"{box.name.capitalize()} {text}.")
            found.setdefault((kind, text), mistake)
    return list(found.values())
