"""Where every press, form and slash command comes in, and where every error is answered."""

import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import discord
from discord import app_commands

from bot.delivery.address import Address
from bot.delivery.components import answers
from bot.delivery.permissions import invite_link
from bot.delivery.reply import Reply
from bot.film.model import Refusal
from bot.handlers import HANDLERS
from bot.screens.words import plain
from bot.studio import Studio
from engine import RuleError

if TYPE_CHECKING:
    from bot.client import RollCamera

log = logging.getLogger(__name__)

Interaction: TypeAlias = "discord.Interaction[RollCamera]"

_OLDER = "That is from an older version of the bot. `/film board` brings new controls."

# Verbs that belong to no one game, such as a player's own settings.
Errand = Callable[[Studio, Reply, str], Awaitable[None]]
ERRANDS: dict[str, Errand] = {}


def errand(verb: str) -> Callable[[Errand], Errand]:
    return lambda function: ERRANDS.setdefault(verb, function)


@asynccontextmanager
async def answering(interaction: Interaction, verb: str = "") -> AsyncIterator[Reply]:
    """Whatever goes wrong inside, the player is told so in private."""
    async with Reply(interaction, verb) as reply:
        try:
            yield reply
        except Exception as error:
            await reply.say(_explain(error, reply.committed))


def _explain(error: Exception, committed: bool) -> str:
    match error:
        case Refusal():
            return str(error)
        case RuleError():
            return plain(str(error))
        case sqlite3.OperationalError() if not committed:
            log.error("The database could not be used", exc_info=error)
            return "That could not be saved, so the game is as it was. Please try again."
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    saved = " What you did was saved." if committed else ""
    return f"Sorry, something went wrong.{saved} The bot's host can look up `{reference}`."


async def _admitted(interaction: Interaction) -> bool:
    client = interaction.client
    try:
        client.studio.turnstile.admit(interaction.user.id, interaction.channel_id or 0)
        if not await client.servers.has_bot(interaction):
            raise Refusal(
                "I am not in this server, so I cannot run a game here. "
                f"Someone with Manage Server can [invite me]({invite_link(client)})."
            )
    except Refusal as refusal:
        await Reply(interaction).say(str(refusal))
        return False
    return True


class Tree(app_commands.CommandTree["RollCamera"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return await self.client.servers.has_bot(interaction)
        return await _admitted(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        changed = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)
        text = _OLDER if isinstance(error, changed) else _explain(error, committed=False)
        if interaction.type is discord.InteractionType.application_command:
            await Reply(interaction).say(text)


async def _route(interaction: Interaction, address: Address, fields: dict[str, str]) -> None:
    studio = interaction.client.studio
    async with answering(interaction, address.verb) as reply:
        if studio.turnstile.crowded:
            await reply.acknowledge()
        if address.verb in ERRANDS:
            await ERRANDS[address.verb](studio, reply, address.arg)
        elif address.verb in HANDLERS:
            await studio.handle(reply, address, fields)
        else:
            raise Refusal(_OLDER)


async def command(interaction: Interaction, verb: str, arg: object = "", **fields: object) -> None:
    """Run a verb on this channel's game. Options left out, or False, are not passed on."""
    given = {name: str(value) for name, value in fields.items() if value}
    await _route(interaction, Address(verb=verb, arg=str(arg)), given)


async def press(interaction: Interaction) -> None:
    data = cast(dict[str, Any], interaction.data)
    try:
        address = Address.read(data["custom_id"], data.get("values", []))
    except (ValueError, IndexError):
        address = Address()
    if await _admitted(interaction):
        await _route(interaction, address, answers(data))
