"""`/film history` and `/film export`: looking back at finished films."""

import asyncio
from math import ceil

import discord
from discord import app_commands

from bot.delivery.address import NO_GAME
from bot.delivery.components import draw
from bot.delivery.reply import Reply
from bot.film.model import Film, Refusal
from bot.router import Interaction, command, errand
from bot.screens.history import PAGE, export_screen, history_screen
from bot.studio import Studio
from engine import recording


@app_commands.command(description="See this server's finished films and their posters")
async def history(interaction: Interaction) -> None:
    await command(interaction, "history", 0)


@app_commands.command(description="Download this channel's finished game as a file")
async def export(interaction: Interaction) -> None:
    await command(interaction, "export")


def _can_see(interaction: discord.Interaction, channel_id: int) -> bool:
    """Discord does not reliably say who is in a thread, so only the present one counts."""
    if channel_id == interaction.channel_id:
        return True
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    if not (channel and isinstance(interaction.user, discord.Member)):
        return False
    allowed = channel.permissions_for(interaction.user)
    return allowed.view_channel and allowed.read_message_history


@errand("history")
async def _history(studio: Studio, reply: Reply, arg: str) -> None:
    finished = await studio.films.finished_in(reply.interaction.guild_id or 0)
    channels = {channel for _, channel in finished}
    seen = {channel for channel in channels if _can_see(reply.interaction, channel)}
    keys = [key for key, channel in finished if channel in seen]
    pages = ceil(len(keys) / PAGE)
    page = max(0, min(int(arg), pages - 1))
    films = await studio.films.readable(keys[page * PAGE : (page + 1) * PAGE])
    await reply.show(await asyncio.to_thread(history_screen, films, page, pages))


@errand("export")
async def _export(studio: Studio, reply: Reply, key: str) -> None:
    interaction = reply.interaction
    if key:
        stored = await studio.films.by_id(int(key), whole_log=True)
    else:
        stored = await studio.films.latest_in(interaction.channel_id or 0, whole_log=True)
    if not (stored and _can_see(interaction, stored.film.channel)):
        raise Refusal("There is no such game here. `/film history` lists the finished ones.")
    film = stored.film
    if not (film.started and film.game.outcome):
        why = "was called off before its end" if film.status == "over" else "is not finished"
        raise Refusal(f"This channel's game {why}. `/film history` exports the finished ones.")
    if sum(bool(entry.move) for entry in film.log) != film.moves - 1:
        raise Refusal("One of this game's saved moves is damaged, so it cannot be exported.")
    if not reply.can_attach:
        raise Refusal("To send a file here, I need **Attach Files**.")
    file = await asyncio.to_thread(_file, film)
    if len(file) > min(interaction.filesize_limit, recording.MAX_BYTES):
        raise Refusal("This game's cards make a file too large to send.")
    # A new message, so that the list it was picked from stays open.
    await reply.send(draw(export_screen(film.game.state.film_title, file), NO_GAME))


def _file(film: Film) -> bytes:
    moves = ((entry.seat, entry.move) for entry in film.log if entry.move)
    return recording.record(film.game, moves).model_dump_json().encode()
