"""The docs say what the product does."""

import re
from pathlib import Path

import pytest
import typer

from bot.cli import app
from bot.commands import COMMANDS
from engine import notation, parse_move

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = (ROOT / "docs/commands.md").read_text("utf-8")


def test_every_slash_command_is_listed_with_its_options():
    leaves = [leaf for command in COMMANDS for leaf in getattr(command, "commands", [command])]
    usage = [
        " ".join(
            [
                f"/{leaf.qualified_name}",
                *(p.name if p.required else f"[{p.name}]" for p in leaf.parameters),
            ]
        )
        for leaf in leaves
    ]

    assert sorted(re.findall(r"(?m)^\| `(/.+?)` \|", REFERENCE)) == sorted(usage)


def test_every_subcommand_is_listed():
    listed = re.findall(r"(?m)^\| `rollcamera (\w+)", REFERENCE)

    assert sorted(listed) == sorted(typer.main.get_command(app).commands)


def test_the_examples_of_notation_are_moves():
    section = REFERENCE.split("### Typing moves")[1].split("## On the command line")[0]
    examples = re.findall(r"(?m)^\| `(.+?)` \|", section)

    assert len(examples) == 11
    assert [notation(parse_move(example)) for example in examples] == examples


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))

    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_engine_example_runs():
    (example,) = re.findall(
        r"(?s)```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8")
    )
    names = {}
    exec(example, names)

    assert names["view"].roles[0] == "director"
