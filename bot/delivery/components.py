"""Turning screens into Discord's components, cut to its limits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import count
from typing import Any

import discord
import emoji
from discord import ui

from bot.delivery.address import MENU, Address
from bot.screens.kit import Block, Buttons, Choice, File, Form, Menu, PersonMenu, Picture, Screen
from bot.screens.words import NO_UNDO, clipped

TEXT_LIMIT = 4000
ROW = 5
_NEWEST_EMOJI = 15  # Discord takes up each version of Unicode's emoji a year or two late


@dataclass
class Drawn:
    """A screen whose pictures exist. It can be sent any number of times."""

    blocks: list[Block]
    attachments: dict[str, bytes]
    accent: int | None
    address: Address
    marker: int | None = None  # lets the message be recognised in the channel's history
    mentioned: Sequence[int] = ()  # those whom an edit highlights
    kept: dict[str, int] = field(default_factory=dict)  # attachments that an edit need not upload

    @property
    def size(self) -> int:
        """The bytes to upload."""
        return sum(len(data) for name, data in self.attachments.items() if name not in self.kept)

    def view(self) -> ui.LayoutView:
        indexes = count()
        items = [item for block in self.blocks for item in _items(block, self.address, indexes)]
        view = ui.LayoutView(timeout=None)
        if self.accent is not None:
            items = [ui.Container(*items, accent_colour=self.accent)]
        items[0].id = self.marker
        for item in items:
            view.add_item(item)
        view.stop()  # one router reads every press, so discord.py must not keep the view
        return view

    def as_new(self) -> dict[str, Any]:
        """discord.py's arguments for one request that sends it."""
        return {"view": self.view(), "files": self._files(), "allowed_mentions": mentions_of(())}

    def as_edit(self) -> dict[str, Any]:
        """The same for an edit, which drops every mention and attachment that it does not list."""
        return {
            "content": None,  # the message may still be a plain notification
            "view": self.view(),
            "attachments": [*(_Kept(*each) for each in self.kept.items()), *self._files()],
            "allowed_mentions": mentions_of(self.mentioned),
        }

    def _files(self) -> list[discord.File]:
        new = (name for name in self.attachments if name not in self.kept)
        return [discord.File(BytesIO(self.attachments[name]), name) for name in new]


@dataclass
class _Kept:
    """All that discord.py needs of an attachment that stays."""

    filename: str
    id: int

    def to_dict(self) -> dict[str, str]:
        return {"id": str(self.id), "filename": self.filename}


def mentions_of(users: Sequence[int]) -> discord.AllowedMentions:
    allowed = [discord.Object(user) for user in users]
    return discord.AllowedMentions.none().merge(discord.AllowedMentions(users=allowed or False))


def plain_view(choice: Choice, address: Address, marker: int) -> ui.View:
    """One button for a message with `content`, which has nowhere else to carry its marker."""
    button = _button(choice, address._replace(verb=choice.verb, arg=choice.arg).custom_id(0))
    button.id = marker
    view = ui.View(timeout=None).add_item(button)
    view.stop()
    return view


def draw(screen: Screen, address: Address, can_attach: bool = True) -> Drawn:
    """Slow: call it off the event loop."""
    blocks: list[Block] = []
    for block in screen.blocks:
        if can_attach or not isinstance(block, Picture):
            blocks.append(block)
        elif block.in_words:
            blocks.append(block.in_words())
    images = {block.filename: block.draw() for block in blocks if isinstance(block, Picture)}
    files = {block.filename: block.data for block in blocks if isinstance(block, File)}
    return Drawn(_within_limit(blocks), images | files, screen.accent, address)


def _length(block: Block) -> int:
    return len(block.encode("utf-16-le")) // 2 if isinstance(block, str) else 0


def _within_limit(blocks: list[Block]) -> list[Block]:
    """Shorten the longest text until it all fits. Only hosts' wordiest packs come to this."""
    while (excess := sum(map(_length, blocks)) - TEXT_LIMIT) > 0:
        longest = max(blocks, key=_length)
        assert isinstance(longest, str)
        blocks[blocks.index(longest)] = clipped(longest, _length(longest) - min(excess, 200))
    return blocks


def _items(block: Block, address: Address, indexes: Iterator[int]) -> Iterator[ui.Item[Any]]:
    def custom_id(verb: str, arg: str = "") -> str:
        return address._replace(verb=verb, arg=arg).custom_id(next(indexes))

    match block:
        case str():
            yield ui.TextDisplay(block)
        case Picture():
            url, alt = f"attachment://{block.filename}", clipped(block.alt, 1024)
            yield ui.MediaGallery(discord.MediaGalleryItem(url, description=alt))
        case File(filename):
            yield ui.File(f"attachment://{filename}")
        case Buttons(choices):
            buttons = [_button(choice, custom_id(choice.verb, choice.arg)) for choice in choices]
            for start in range(0, len(buttons), ROW):
                yield ui.ActionRow(*buttons[start : start + ROW])
        case Menu(placeholder, choices):
            options = [_option(choice, index) for index, choice in enumerate(choices)]
            yield ui.ActionRow(
                ui.Select(
                    custom_id=custom_id(MENU),
                    placeholder=clipped(placeholder, 150),
                    options=options,
                )
            )
        case PersonMenu(placeholder, verb, arg):
            menu: ui.UserSelect[Any] = ui.UserSelect(
                custom_id=custom_id(verb, arg), placeholder=clipped(placeholder, 150)
            )
            yield ui.ActionRow(menu)


def accepted(icon: str) -> str | None:
    """One emoji that Discord does not know would have the whole message refused."""
    known = emoji.EMOJI_DATA.get(icon)
    whole = known and known["status"] == emoji.STATUS["fully_qualified"]
    return icon if known and whole and known["E"] <= _NEWEST_EMOJI else None


def _label(choice: Choice, limit: int) -> str:
    mark = f" {NO_UNDO}" if choice.final else ""
    return clipped(choice.label, limit - len(mark)) + mark


def _button(choice: Choice, custom_id: str) -> ui.Button[Any]:
    return ui.Button(
        style=discord.ButtonStyle[choice.style],
        label=_label(choice, 80) or None,
        emoji=accepted(choice.icon),
        disabled=choice.disabled,
        custom_id=custom_id,
    )


def _option(choice: Choice, index: int) -> discord.SelectOption:
    return discord.SelectOption(
        label=_label(choice, 100),
        value=f"{index}:{choice.verb}:{choice.arg}",
        description=clipped(choice.detail, 100) or None,
        emoji=accepted(choice.icon),
        default=choice.selected,
    )


def modal(form: Form, address: Address) -> ui.Modal:
    custom_id = address._replace(verb=form.verb, arg=form.arg).custom_id(0)
    dialog = ui.Modal(title=clipped(form.title, 45), custom_id=custom_id, timeout=None)
    for question in form.questions:
        field: ui.Item[Any]
        if question.options:
            options = [
                discord.SelectOption(label=label, value=key) for key, label in question.options
            ]
            field = ui.Select(custom_id=question.name, options=options, required=True)
        else:
            field = ui.TextInput(
                custom_id=question.name,
                default=question.value or None,
                placeholder=clipped(question.example, 100) or None,
                max_length=question.limit,
                required=question.required,
            )
        dialog.add_item(ui.Label(text=clipped(question.label, 45), component=field))
    dialog.stop()
    return dialog


def answers(data: dict[str, Any]) -> dict[str, str]:
    """What was typed or picked in a form, or the person who was picked from a menu."""
    if people := data.get("resolved", {}).get("users"):
        user = data["values"][0]
        return {"user": user, "bot": "yes" if people[user].get("bot") else ""}
    fields = (label["component"] for label in data.get("components", ()))
    return {
        field["custom_id"]: field.get("value") or "".join(field.get("values", ()))
        for field in fields
    }
