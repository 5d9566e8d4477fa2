"""`/film`: opening, joining, finding and ending a channel's game."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.alarm import now
from bot.commands.completion import Choices, choices, nearest
from bot.film import lobby
from bot.film.model import Options, Refusal
from bot.router import Interaction, answering, command
from bot.store.films import Unreadable
from bot.studio import person_of
from engine.terms import Difficulty

group = app_commands.Group(name="film", description="This channel's game of Roll Camera!")


async def _companies(interaction: Interaction, text: str) -> Choices:
    content = interaction.client.studio.library.content(bool(interaction.namespace.expansion))
    return choices(nearest(text, {card.id: card.title for card in content.companies.values()}))


@group.command(description="Open a lobby in this channel, and take a seat")
@app_commands.describe(
    difficulty="How much Budget and Schedule you start with (normal by default)",
    expansion="Add the B-Movie expansion: genres, Equipment and more",
    pace="A turn at a time across the day (the default), or live",
    company="A Production Company, for a harder game",
    privileges="Prompt each role's bit of role play",
    planner="Work out how to shoot Scenes for you (on by default)",
    first="Who takes the first turn (random by default). The lobby can name anyone",
)
@app_commands.autocomplete(company=_companies)
async def new(
    interaction: Interaction,
    difficulty: Difficulty = "normal",
    expansion: bool = False,
    pace: Literal["all-day", "live"] = "all-day",
    company: Range[str, 1, 100] | None = None,
    privileges: bool = False,
    planner: bool = True,
    first: Literal["random", "me"] = "random",
) -> None:
    studio = interaction.client.studio
    companies = studio.library.content(expansion).companies.values()
    by_title = {card.title.casefold(): card.id for card in companies}
    options = Options(
        difficulty=difficulty,
        expansion=expansion,
        pace=pace,
        company=company and by_title.get(company.casefold(), company),
        privileges=privileges,
        planner=planner,
    )
    async with answering(interaction) as reply:
        place = interaction.guild_id or 0, interaction.channel_id or 0
        film = lobby.open_lobby(*place, person_of(interaction), options, studio.library, now())
        lobby.name_first(film, film.host if first == "me" else None)
        await studio.open(reply, film)
        if film.id and not reply.can_attach:
            await reply.say("Without **Attach Files** here, I will show the board in words.")


@group.command(description="Take a seat, or come back to yours")
async def join(interaction: Interaction) -> None:
    await command(interaction, "join")


@group.command(description="Give up your seat. In mid-game, the computer plays it")
async def leave(interaction: Interaction) -> None:
    await command(interaction, "leave")


@group.command(description="Start the game with those who are seated")
async def start(interaction: Interaction) -> None:
    await command(interaction, "start")


@group.command(description="Bring the board and its controls to the bottom of the channel")
@app_commands.describe(words="Show it to you alone, in words")
async def board(interaction: Interaction, words: bool = False) -> None:
    await command(interaction, "words" if words else "board")


@group.command(description="Read everything that has happened")
async def log(interaction: Interaction) -> None:
    await command(interaction, "log", -1)


@group.command(description="See who sits where, and step in for someone who has gone")
async def seats(interaction: Interaction) -> None:
    await command(interaction, "seats")


@group.command(description="Offer your seat to someone else")
@app_commands.describe(to="Who should take over, if they accept")
async def handover(interaction: Interaction, to: discord.User) -> None:
    await command(interaction, "offer", user=to.id, bot=to.bot)


@group.command(description="Put off your reminders from this game")
@app_commands.describe(hours="For how long (4 by default)")
async def snooze(interaction: Interaction, hours: Range[int, 1, 72] = 4) -> None:
    await command(interaction, "snooze", hours)


@group.command(description="Stop the reminders and timers until someone resumes")
async def pause(interaction: Interaction) -> None:
    await command(interaction, "pause")


@group.command(description="Carry on with a paused game")
async def resume(interaction: Interaction) -> None:
    await command(interaction, "resume")


@group.command(description="End the game early, if most of the table agrees")
async def end(interaction: Interaction) -> None:
    films, channel = interaction.client.studio.films, interaction.channel_id or 0
    try:
        await films.latest_in(channel)
    except Unreadable as broken:
        async with answering(interaction) as reply:
            seated = (broken.film, channel) in await films.of_person(interaction.user.id)
            if not (seated or person_of(interaction).moderator):
                raise Refusal("That takes one of its players, or Manage Messages.") from None
            await films.abandon(broken.film)
            await reply.say("The game has been ended. `/film new` starts another.")
    else:
        await command(interaction, "end")
