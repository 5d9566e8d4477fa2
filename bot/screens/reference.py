"""Help, the rules and single cards."""

from collections.abc import Iterable, Sequence

from bot.reference.catalogue import kind_of
from bot.reference.figures import Source, figures
from bot.reference.pages import Rulebook, Section
from bot.screens import pictures
from bot.screens.kit import BLUE, GOLD, Buttons, Choice, Menu, Screen, paged
from bot.screens.words import lines, plain, small
from engine.content import Content
from engine.content.cards import Card

_HELP = Choice("Help", "help", icon="⬅️")


def help_screen() -> Screen:
    return Screen(
        lines(
            "## 🎬 Roll Camera!",
            "One to six players make a film together. Spend dice to build a Set, fix Problems "
            "and shoot **five Scenes** before Budget 💰 or Schedule ⏳ runs out. "
            "Finish with high Quality ⭐, or exactly 0, and you all win.",
        ),
        lines(
            "`/film new` starts a game here",
            "`/film board` brings the board back",
            "`/rules` and `/card` look things up",
            "`/me` sets pings and quiet hours",
        ),
        Buttons([Choice("Learn in five minutes", "tutorial", icon="🎓", style="primary")]),
        Buttons(
            [Choice("Commands", "commands"), Choice("Rules", "rules"), Choice("Privacy", "privacy")]
        ),
        accent=GOLD,
    )


def commands_screen(commands: Iterable[tuple[str, str]]) -> Screen:
    told = (f"- `/{name}` {description}" for name, description in commands)
    return Screen(lines("### Commands", *told), Buttons([_HELP]))


def page_screen(markdown: str) -> Screen:
    return Screen(markdown, Buttons([_HELP]))


def _links(sections: Iterable[Section]) -> list[Choice]:
    return [Choice(section.title, "rule", f"{section.title}.0") for section in sections]


def topics_screen(book: Rulebook, page: int = 0, news: str = "") -> Screen:
    return Screen(
        news,
        lines("### The rules", "Pick a topic, or ask: `/rules about: can I mirror a Scene?`"),
        paged("Topics…", _links(book.under(None)), page, "rules", ""),
        Buttons([_HELP]),
        accent=BLUE,
    )


def rule_screen(
    book: Rulebook, section: Section, source: Source, page: int = 0, others: Sequence[Section] = ()
) -> Screen:
    entries, topics = book.under(section.title), book.under(None)
    onward = topics[topics.index(section) + 1 :][:1] if section in topics else []
    numbers = [f"- {plain(line)}" for line in figures(source, section.figures)]
    up = [book.sections[section.topic]] if section.topic else []
    return Screen(
        lines(f"### {section.title}", section.body),
        lines(f"**{source.heading}**", *numbers) if numbers else None,
        paged("Look up…", _links(entries), page, "rule", f"{section.title}."),
        Menu("Other matches…", _links(others)),
        Buttons(
            [
                Choice("All topics", "rules", icon="📖"),
                *(link._replace(icon="⬅️") for link in _links(up)),
                *(link._replace(icon="➡️") for link in _links(onward)),
            ]
        ),
        accent=BLUE,
    )


def card_screen(content: Content, card: Card, others: Sequence[Card]) -> Screen:
    return Screen(
        pictures.cards(content, [card.id]),
        lines(
            f"{card.icon} **{plain(card.title)}** · {kind_of(card)}",
            plain(card.text),
            small(plain(card.flavour)),
        ),
        Menu(
            "Other matches…",
            [Choice(each.title, "card", each.id, each.icon, kind_of(each)) for each in others],
        ),
    )
