"""The blocks that screens are made of. `bot.delivery.components` turns them into Discord's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

MENU_SIZE = 25
GOLD, BLUE, GREEN, RED, GREY = 0xF8C844, 0x5FA3EE, 0x57B37B, 0xE65F55, 0x6B7080


class Choice(NamedTuple):
    """A button or a line of a menu. Its verb names the handler, which is given its argument."""

    label: str
    verb: str
    arg: str = ""
    icon: str = ""
    detail: str = ""  # shown in menus only
    style: Literal["secondary", "primary", "success", "danger"] = "secondary"
    disabled: bool = False
    selected: bool = False
    final: bool = False  # it cannot be undone, and is marked so


class Buttons(NamedTuple):
    choices: Sequence[Choice]


class Menu(NamedTuple):
    placeholder: str
    choices: Sequence[Choice]


class PersonMenu(NamedTuple):
    """The handler is given the argument, and the chosen person's id as the field "user"."""

    placeholder: str
    verb: str
    arg: str


class Picture(NamedTuple):
    filename: str
    draw: Callable[[], bytes]
    alt: str
    in_words: Callable[[], str] | None = None  # for where pictures cannot be sent


class File(NamedTuple):
    filename: str
    data: bytes


Block = str | Picture | File | Buttons | Menu | PersonMenu


class Screen:
    """Empty blocks are left out, so a screen can list what it might show."""

    def __init__(self, *blocks: Block | None, accent: int | None = None) -> None:
        self.accent = accent
        self.blocks = [
            block
            for block in blocks
            if block and (not isinstance(block, Buttons | Menu) or block.choices)
        ]


@dataclass(frozen=True)
class Question:
    name: str
    label: str
    limit: int = 0
    value: str = ""
    example: str = ""
    required: bool = False
    options: Sequence[tuple[str, str]] = ()  # value and label; with these, it is a menu


class Form(NamedTuple):
    title: str
    verb: str
    arg: str
    questions: Sequence[Question]


def paged(placeholder: str, choices: Sequence[Choice], page: int, verb: str, arg: str) -> Menu:
    """A menu of any length. Its links call `verb` with the page number after `arg`."""
    if len(choices) <= MENU_SIZE:
        return Menu(placeholder, choices)
    size = MENU_SIZE - 2
    pages = ceil(len(choices) / size)
    page %= pages
    back = [Choice("Back", verb, f"{arg}{page - 1}", "⬅️")] if page else []
    more = [Choice("More…", verb, f"{arg}{page + 1}", "➡️")] if page < pages - 1 else []
    shown = choices[page * size : (page + 1) * size]
    return Menu(f"{placeholder} ({page + 1}/{pages})", [*back, *shown, *more])
