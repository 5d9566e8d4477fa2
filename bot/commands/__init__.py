"""The slash commands. Each gathers its options and names a verb."""

from typing import Any

from discord import app_commands

from bot.commands import film, me, play

COMMANDS: tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...] = (
    film.group,
    *play.COMMANDS,
    me.me,
)
