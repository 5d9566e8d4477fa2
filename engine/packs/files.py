"""Finding the files of packs, and reading each into plain data. Nothing in one is ever run."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from engine.packs.mistakes import Mistake, PackError, shortened

MAX_FILES = 200
MAX_FILE_MB = 2
MAX_TOTAL_MB = 4
MAX_DEPTH = 24
MANIFEST = "pack"

_MB = 1024 * 1024
_SUFFIX = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)  # Notepad adds the .txt, and hides it
# The parser's time grows with the square of a dotted key's length, so those are caught before it.
_LONG_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)""" + f"{{{MAX_DEPTH}}}"
)
_TOO_DEEP = f"Tables and lists are nested more than {MAX_DEPTH} deep, which is the limit."
_SAVE_AS_UTF8 = (
    "This file is not saved as UTF-8: it may be UTF-16 (Unicode) or ANSI (Windows-1252). "
    "Use Save As, and set the encoding to UTF-8."
)
_SYNTAX_HINTS = {
    r"\x00": _SAVE_AS_UTF8,
    r"(^|[=\[,])\s*[“”„‘’«]|[”“’»]\s*($|[\],}])": 'Make its curly quotes straight ones (").',
    r"[\u00a0\u200b\u202f\ufeff]": "Replace its non-breaking or invisible spaces with plain ones.",
    r"^```": "Delete the lines of backticks that came with the copied text.",
    r"=\s*[−–]\d": "Write a minus sign as a plain hyphen (-).",
    r"^\s*\[\w+\]\s*$": "Each card starts with double brackets, such as [[idea]].",
    r"=\s*(?!true|false)[^\W\d][^\"']*$": 'Words go in quotes, such as "this".',
    r'^[^"]*("[^"]*"[^"]*)*"[^"]*$': "A closing quote is missing.",
    r'^\s*\w+\s*=\s*".*".*"\s*$': 'Write a quote inside a text as \\".',
    r"\{[^}]*$": "Keep each { … } on one line.",
    r"^\s*\[\[\w+\]\]\s*$": "Does an earlier card of this kind have single brackets?",
    r"^\s*id\s*=": "Is the line that starts this card, such as [[idea]], missing above?",
}


class PackFiles(NamedTuple):
    name: str
    paths: tuple[Path, ...]


def refusal(path: Path, text: str, where: str = "") -> PackError:
    return PackError([Mistake(str(path), where, "", text)])


def stem(path: Path) -> str:
    return unicodedata.normalize("NFC", _SUFFIX.sub("", path.name))


def is_manifest(path: Path) -> bool:
    return stem(path).casefold() == MANIFEST


def _entries(folder: Path) -> tuple[list[Path], list[Path]]:
    """Its TOML files and its folders. What an editor or macOS leaves behind starts with . _ or ~"""
    shown = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_", "~")))
    folders = [path for path in shown if path.is_dir()]
    if len(folders) > MAX_FILES:
        raise refusal(folder, f"It holds {len(folders)} folders, and the limit is {MAX_FILES}.")
    return [path for path in shown if _SUFFIX.search(path.name) and path not in folders], folders


def folder_pack(folder: Path) -> PackFiles:
    files, folders = _entries(folder)
    for inner in folders:
        if _entries(inner)[0]:
            raise refusal(inner, "A pack cannot hold folders: move this one, or its files, up.")
    return PackFiles(stem(folder.resolve()), tuple(files))


def _find(path: Path) -> list[PackFiles]:
    if not path.exists():
        raise refusal(path, "There is no such file or folder of packs.")
    if not path.is_dir():
        return [PackFiles(stem(path), (path,))]
    files, folders = _entries(path)
    if any(map(is_manifest, files)):
        return [folder_pack(path)]
    packs = [*(PackFiles(stem(file), (file,)) for file in files), *map(folder_pack, folders)]
    return sorted((pack for pack in packs if pack.paths), key=lambda pack: pack.name.casefold())


def find_packs(path: Path) -> list[PackFiles]:
    """The packs at a path, in name order. A file is one pack, and so is a folder with pack.toml."""
    try:
        packs = _find(path)
        sizes = {file: file.stat().st_size for pack in packs for file in pack.paths}
    except OSError as error:
        raise refusal(Path(error.filename or path), f"Cannot read it: {error.strerror}.") from None
    if len(sizes) > MAX_FILES:
        raise refusal(path, f"It holds {len(sizes)} pack files, and the limit is {MAX_FILES}.")
    for file, size in sizes.items():
        if size > MAX_FILE_MB * _MB:
            raise refusal(file, f"It is over {MAX_FILE_MB} MB, the limit for one file.")
    if sum(sizes.values()) > MAX_TOTAL_MB * _MB:
        raise refusal(path, f"Its packs come to over {MAX_TOTAL_MB} MB, which is the limit.")
    return packs


def read_tables(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise refusal(path, "It is not an ordinary file.")
    try:
        text = unicodedata.normalize("NFC", path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise refusal(path, _SAVE_AS_UTF8) from None
    except OSError as error:
        raise refusal(path, f"Cannot read it: {error.strerror}.") from None
    if _LONG_KEY.search(text):
        raise refusal(path, _TOO_DEEP)
    try:
        tables = tomllib.loads(text)
    except RecursionError:
        raise refusal(path, _TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(path, text, str(error)) from None
    except ValueError:
        raise refusal(path, "It holds a number with thousands of digits.") from None
    if _too_deep(tables):
        raise refusal(path, _TOO_DEEP)
    return tables


def _too_deep(tables: dict[str, Any]) -> bool:
    level: list[Any] = [tables]
    for _ in range(MAX_DEPTH + 1):
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
    return bool(level)


def _syntax_error(path: Path, text: str, error: str) -> PackError:
    lines = text.split("\n")
    reason, _, place = error.partition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else len(lines)
    line = shortened(lines[number - 1], 400)
    hint = next((hint for sign, hint in _SYNTAX_HINTS.items() if re.search(sign, line)), "")
    parts = (f"This is not valid TOML ({shortened(reason, 80)}).", hint)
    shown = f" The line reads: {shortened(line.strip(), 60)}" if line.strip() else ""
    return refusal(path, " ".join(filter(None, parts)) + shown, f"line {number}")
