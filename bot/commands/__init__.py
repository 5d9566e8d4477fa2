"""The slash commands. Each gathers its options and names a verb."""

from typing import Any

from discord import app_commands

from bot.commands import film, history, me, play, reference, tutorial

film.group.add_command(history.history)
film.group.add_command(history.export)

COMMANDS: tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...] = (
    film.group,
    *play.COMMANDS,
    me.me,
    tutorial.tutorial,
    *reference.COMMANDS,
)
