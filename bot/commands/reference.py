"""`/help`, `/rules` and `/card`."""

from collections.abc import Sequence
from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.completion import Choices, choices
from bot.delivery.reply import Reply
from bot.film.model import Refusal
from bot.reference.catalogue import Catalogue, catalogue, kind_of
from bot.reference.figures import OF_THE_EXPANSION, source_for
from bot.reference.pages import Section, page, rulebook
from bot.router import Interaction, command, errand
from bot.screens import reference as screens
from bot.screens.kit import MENU_SIZE
from bot.screens.words import one_line, plain
from bot.studio import Studio
from bot.worker import work

_MATCHES = 8


@app_commands.command(name="help", description="What this game is, and how to start")
async def help_(interaction: Interaction) -> None:
    await command(interaction, "help")


@errand("help")
async def _help(studio: Studio, reply: Reply, _: str) -> None:
    await reply.show(screens.help_screen())


@errand("commands")
async def _commands(studio: Studio, reply: Reply, _: str) -> None:
    listed = [
        (each.qualified_name, each.description)
        for each in cast(Interaction, reply.interaction).client.tree.walk_commands()
        if isinstance(each, app_commands.Command)
    ]
    await reply.show(screens.commands_screen(listed))


@errand("privacy")
async def _privacy(studio: Studio, reply: Reply, _: str) -> None:
    await reply.show(screens.page_screen(page("privacy")))


async def _rule_options(interaction: Interaction, text: str) -> Choices:
    book = rulebook()
    if not text.strip():
        return choices((topic.title, topic.title) for topic in book.under(None)[:MENU_SIZE])
    return choices(
        (f"{section.title} · {one_line(snippet).replace('*', '')}", section.title)
        for section, snippet in book.search(text, _MATCHES)
    )


@app_commands.command(description="Search the rules and the film glossary")
@app_commands.describe(about="A topic, a word or a question")
@app_commands.autocomplete(about=_rule_options)
async def rules(interaction: Interaction, about: Range[str, 1, 100] | None = None) -> None:
    await command(interaction, "find_rule" if about else "rules", about or "")


@errand("rules")
async def _topics(studio: Studio, reply: Reply, page_number: str) -> None:
    await reply.show(screens.topics_screen(rulebook(), int(page_number or 0)))


@errand("find_rule")
async def _find_rule(studio: Studio, reply: Reply, query: str) -> None:
    book = rulebook()
    if found := [section for section, _ in book.search(query, _MATCHES)]:
        return await _show_rule(studio, reply, found[0], others=found[1:])
    news = f"The rules have nothing on “{plain(query)}”. For a card, try `/card`."
    return await reply.show(screens.topics_screen(book, news=news))


@errand("rule")
async def _rule(studio: Studio, reply: Reply, arg: str) -> None:
    book, (title, _, page_number) = rulebook(), arg.rpartition(".")
    if title not in book.sections:  # it has been renamed since the control was made
        return await _find_rule(studio, reply, title)
    return await _show_rule(studio, reply, book.sections[title], int(page_number))


async def _show_rule(
    studio: Studio, reply: Reply, section: Section, page: int = 0, others: Sequence[Section] = ()
) -> None:
    film = await studio.films.running_in(reply.interaction.channel_id or 0)
    expansion = not OF_THE_EXPANSION.isdisjoint(section.figures)
    source = await work(source_for, film, studio.library, expansion)
    await reply.show(screens.rule_screen(rulebook(), section, source, page, others))


async def _catalogue(studio: Studio, interaction: discord.Interaction) -> Catalogue:
    film = await studio.films.running_in(interaction.channel_id or 0)
    return catalogue(studio.library, film.game.state.content if film and film.started else None)


async def _card_options(interaction: Interaction, text: str) -> Choices:
    found = (await _catalogue(interaction.client.studio, interaction)).search(text, MENU_SIZE)
    return choices((f"{each.title} · {kind_of(each)}", each.id) for each in found)


@app_commands.command(description="See any card")
@app_commands.describe(name="Start typing its title")
@app_commands.autocomplete(name=_card_options)
async def card(interaction: Interaction, name: Range[str, 1, 100]) -> None:
    await command(interaction, "card", name)


@errand("card")
async def _card(studio: Studio, reply: Reply, query: str) -> None:
    cards = await _catalogue(studio, reply.interaction)
    if not (found := cards.search(query, _MATCHES)):
        raise Refusal(f"No card has a title like “{plain(query)}”. For a rule, try `/rules`.")
    await reply.show(screens.card_screen(cards.sources[found[0].id], found[0], found[1:]))


COMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (help_, rules, card)
