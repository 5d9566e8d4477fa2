"""Writing packs for tests."""

import json
from pathlib import Path

import pytest

from engine.packs import PackError, load_library

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLE = DOCS / "example-pack"
GAIN = {"do": "gain", "budget": 1}

_REQUIRED = {
    "idea": {"effects": [GAIN]},
    "problem": {"hint": "money", "rules": [{"rule": "no_locking"}]},
    "scene": {"moods": ["tragic"], "pattern": ["actor camera"], "picture": ["🎬"]},
    "company": {"rules": [{"rule": "mirroring"}]},
    "action": {"need": "any", "group": "intern", "effects": [GAIN]},
}


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {inline(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def table(heading, **keys):
    return f"{heading}\n" + "".join(f"{key} = {inline(value)}\n" for key, value in keys.items())


def header(**keys):
    return table("[pack]", **keys)


def card(kind, id="mine", **keys):
    return table(f"[[{kind}]]", **{"id": id, "title": "Mine", **_REQUIRED.get(kind, {}), **keys})


def cards(kind, count, **keys):
    return "".join(card(kind, f"my-{kind}-{number}", **keys) for number in range(count))


def role(*effects, ids=("first", "second")):
    actions = [{"id": id, "title": "Act", "need": "any", "effects": list(effects)} for id in ids]
    return card("role", actions=actions)


def write(folder, text, name="mine.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def load(folder, text):
    write(folder, text)
    return load_library(folder)


def refused(folder, text=None, name="mine.toml"):
    if text is not None:
        write(folder, text, name)
    with pytest.raises(PackError) as caught:
        load_library(folder)
    return caught.value
