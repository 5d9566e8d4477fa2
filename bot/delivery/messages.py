"""Reading the bot's own messages, as Discord returns them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import discord
from yarl import URL


class Receipt(NamedTuple):
    """A message that was sent or changed."""

    message: int | None  # None if Discord's answer was lost
    attachments: dict[str, int]  # their ids, by filename

    @classmethod
    def of(cls, message: discord.Message) -> Self:
        attachments = {each.filename: each.id for each in message.attachments}
        for part in _walk(message.components):
            for item in part.items if isinstance(part, discord.MediaGalleryComponent) else ():
                if item.media.attachment_id:
                    attachments[URL(item.media.url).name] = item.media.attachment_id
        return cls(message.id, attachments)


def marker(film: int, serial: int) -> int:
    """A component id that tells a post's message from others. Discord's own ids count from 1."""
    return 1_000_000 + (film % 20_000) * 100_000 + serial % 100_000


def marker_of(message: discord.Message) -> int:
    return max((getattr(part, "id", None) or 0 for part in _walk(message.components)), default=0)


def _walk(components: Iterable[discord.Component]) -> Iterator[discord.Component]:
    for part in components:
        yield part
        yield from _walk(getattr(part, "children", ()))
