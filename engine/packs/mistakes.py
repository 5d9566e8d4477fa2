"""What is wrong with a pack, and where."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from engine.terms import listed

MAX_SHOWN = 200
_MAX_LISTED = 16


class Mistake(NamedTuple):
    file: str
    card: str  # such as 'idea "tea-break"', or a table or a line
    field: str
    text: str

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.card, self.field)))
        line = ": ".join(filter(None, (self.file, where, shortened(self.text, 400))))
        # A pack's own text is quoted here, and must not be able to drive the terminal.
        return "".join(c if c.isprintable() or c == "\u200d" else ascii(c)[1:-1] for c in line)


class PackError(Exception):
    """Packs that cannot be used, with a line for each mistake."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(dict.fromkeys(mistakes))
        lines = [str(mistake) for mistake in self.mistakes[:MAX_SHOWN]]
        if unshown := len(self.mistakes) - len(lines):
            lines.append(f"…and {unshown} more.")
        super().__init__("\n".join(lines))


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(value: object) -> str:
    """A value much as the pack wrote it."""
    if isinstance(value, str):
        return f'"{shortened(value)}"'
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return shortened(json.dumps(value) if isinstance(value, bool) else str(value))


def nearest(word: object, known: Collection[str]) -> str | None:
    from rapidfuzz import fuzz, process, utils  # only a faulty pack pays for this import

    match = process.extractOne(
        shortened(str(word)),
        list(known),
        scorer=fuzz.ratio,
        processor=utils.default_process,
        score_cutoff=62,
    )
    return match[0] if match else None


def advice(word: object, known: Collection[str]) -> str:
    """The valid word nearest to a wrong one or, failing that, all of them if they are few."""
    if match := nearest(word, known):
        return f' Did you mean "{match}"?'
    return f" Use {listed(known, 'or')}." if 0 < len(known) <= _MAX_LISTED else ""
