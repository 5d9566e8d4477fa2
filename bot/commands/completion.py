"""What the commands' autocomplete shares."""

from collections.abc import Callable, Iterable

from discord import app_commands
from rapidfuzz import fuzz, process

from bot.film.model import Film
from bot.reference.queries import folded
from bot.router import Interaction
from bot.screens.kit import MENU_SIZE
from bot.screens.words import clipped
from bot.store.films import Unreadable

Choices = list[app_commands.Choice[str]]


def choices(options: Iterable[tuple[str, str]]) -> Choices:
    return [app_commands.Choice(name=clipped(name, 100), value=value) for name, value in options]


def nearest(text: str, names: dict[str, str], limit: int = MENU_SIZE) -> list[tuple[str, str]]:
    """The names and keys that are most like the text, typos forgiven."""
    if not (wanted := folded(text)):
        return [(name, key) for key, name in names.items()][:limit]
    found = process.extract(
        wanted, names, scorer=fuzz.WRatio, processor=folded, limit=limit, score_cutoff=60
    )
    return [(name, key) for name, _, key in found]


async def from_film(
    interaction: Interaction, text: str, options: Callable[[Film, int, str], list[tuple[str, str]]]
) -> Choices:
    try:
        stored = await interaction.client.studio.films.latest_in(interaction.channel_id or 0)
    except Unreadable:
        return []
    return choices(options(stored.film, interaction.user.id, text)) if stored else []
