"""Where every press, form and slash command comes in, and where every error is answered."""

import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import discord

from bot.delivery.address import Address
from bot.delivery.components import answers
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

# Verbs that belong to no one game, such as a player's own settings.
Errand = Callable[[Studio, Reply, str], Awaitable[None]]
ERRANDS: dict[str, Errand] = {}


def errand(verb: str) -> Callable[[Errand], Errand]:
    return lambda function: ERRANDS.setdefault(verb, function)


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Reply]:
    """Whatever goes wrong inside, the player is told so in private."""
    async with Reply(interaction) as reply:
        try:
            yield reply
        except Refusal as refusal:
            await reply.say(str(refusal))
        except RuleError as refusal:
            await reply.say(plain(str(refusal)))
        except sqlite3.OperationalError:
            log.exception("The database refused a write")
            await reply.say("That could not be saved, so the game is as it was. Please try again.")
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("Unexpected error, reference %s", reference)
            await reply.say(
                f"Sorry, something went wrong. The bot's host can look up `{reference}`."
            )


async def route(interaction: Interaction, address: Address, fields: dict[str, str]) -> None:
    studio = interaction.client.studio
    async with answering(interaction) as reply:
        with studio.turnstile.admit(interaction.user.id):
            if address.verb in ERRANDS:
                await ERRANDS[address.verb](studio, reply, address.arg)
            elif address.verb in HANDLERS:
                await studio.handle(reply, address, fields)
            else:
                raise Refusal(
                    "That control is from an older version. `/film board` brings new ones."
                )


async def command(interaction: Interaction, verb: str, arg: object = "", **fields: object) -> None:
    """Run a verb on this channel's game. Options left out, or False, are not passed on."""
    given = {name: str(value) for name, value in fields.items() if value}
    await route(interaction, Address(verb=verb, arg=str(arg)), given)


async def press(interaction: Interaction) -> None:
    data = cast(dict[str, Any], interaction.data)
    try:
        address = Address.read(data["custom_id"], data.get("values", []))
    except ValueError:
        address = Address()
    await route(interaction, address, answers(data))
