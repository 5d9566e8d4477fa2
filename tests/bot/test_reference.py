import pytest

from bot.commands import COMMANDS
from bot.delivery.components import TEXT_LIMIT
from bot.reference import pages
from bot.reference.catalogue import Catalogue
from bot.screens.words import clipped, plain
from bot.tutorial import rigging
from bot.tutorial.lessons import LESSONS
from engine.packs import load_library
from tests.bot.table import alt_texts, answer, controls, labels, text

RULES = """# Rules

## Dice

Roll six. A die left in
place is locked
in.

- A first point,
  wrapped
- A second

## Shooting a Scene

Lay the dice in the pattern. It may be turned, but never mirrored.

## Glossary

### Gaffer

The chief electrician.
"""


@pytest.fixture
def ada(table):
    return table.people[0]


@pytest.fixture
def own_pages(tmp_path, monkeypatch):
    (tmp_path / "rules.md").write_text(RULES + "".join(f"### Term {n}\nIt.\n" for n in range(30)))
    (tmp_path / "privacy.md").write_text("# Privacy\n\nLittle is\nkept.\n")
    monkeypatch.setattr(pages, "FOLDER", tmp_path)
    pages.rulebook.cache_clear()
    yield
    pages.rulebook.cache_clear()


async def test_help_is_short_and_leads_everywhere(table, ada, own_pages):
    async def pressing(label, read=text):
        return read(await table.press(ada, label, await table.slash(ada, "help")))

    screen = await table.slash(ada, "help")
    assert answer(screen).ephemeral and len(text(screen)) < 450
    assert LESSONS[0].coaching in await pressing("Learn")
    assert await pressing("Rules", labels) == ["Dice", "Shooting a Scene", "Glossary", "Help"]
    assert "Little is kept." in await pressing("Privacy")
    commands = await pressing("Commands")
    assert all(f"`/{each.name}" in commands for each in COMMANDS) and "`/film export`" in commands


async def test_rules_are_browsed_from_their_topics(table, ada, own_pages):
    dice = await table.press(ada, "Dice", await table.slash(ada, "rules"))
    assert "Roll six. A die left in place is locked in." in text(dice)
    assert "\n- A first point, wrapped\n- A second" in text(dice)
    screen = dice
    for label in ("Shooting", "Glossary", "More", "Term 29", "Glossary", "Gaffer"):
        screen = await table.press(ada, label, screen)
    assert "chief electrician" in text(screen) and answer(screen).ephemeral


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("dice", "Dice"),
        ("SHOOTING", "Shooting a Scene"),
        ("gafer", "Gaffer"),
        ("gaf", "Gaffer"),
        ("electricain", "Gaffer"),
        ("can I mirror a pattern?", "Shooting a Scene"),
        ("locking", "Dice"),
        ('"dice" AND (*', "Dice"),
    ],
)
def test_rules_are_found_by_heading_and_by_text(own_pages, query, title):
    assert pages.rulebook().search(query, 5)[0][0].title == title


async def test_a_suggested_rule_opens(table, ada, own_pages):
    assert len(await ada.autocomplete(table.channel, "rules", "about", "")) == 3
    (option, *_) = await ada.autocomplete(table.channel, "rules", "about", "mirored")
    assert "mirrored" in option["name"]
    assert "### Shooting a Scene" in text(await table.slash(ada, "rules", about=option["value"]))
    nothing = await table.slash(ada, "rules", about="@xyzzy")
    assert "nothing on" in text(nothing) and "@xyzzy" not in text(nothing)
    assert "Dice" in labels(nothing)


@pytest.mark.parametrize(
    ("question", "answer_has"),
    [("how do I win?", "You win"), ("can I mirror a Scene", "not mirrored"), ("reroll", "re-roll")],
)
def test_a_question_finds_its_answer_in_the_real_rules(question, answer_has):
    assert answer_has in pages.rulebook().search(question, 1)[0][0].body


def test_every_real_page_fits_a_message_and_can_be_found():
    book = pages.rulebook()
    assert len(book.sections) == pages.page("rules").count("\n##")
    for title, section in book.sections.items():
        assert len(title) <= 60 and book.search(title, 1)[0][0] == section
        assert clipped(section.body, TEXT_LIMIT - 100) == section.body
    for name in {path.stem for path in pages.FOLDER.glob("*.md")} - {"rules"}:
        assert clipped(pages.page(name), TEXT_LIMIT) == pages.page(name)


def test_every_card_is_found_by_its_title_and_with_a_typo():
    content = load_library().content(expansion=True)
    catalogue = Catalogue([content])
    for card in content.cards.values():
        assert catalogue.search(card.title, 1)[0].title == card.title
        if len(title := card.title.lower()) > 5:
            assert card in catalogue.search(title[:2] + title[3] + title[2] + title[4:], 8)


async def test_a_card_is_drawn_and_told(table, ada):
    card = next(iter(load_library().content(expansion=True).equipment.values()))
    (option, *_) = await ada.autocomplete(table.channel, "card", "name", card.title[:-1])
    assert option["name"] == f"{card.title} · Equipment"
    screen = await table.slash(ada, "card", name=option["value"])
    assert answer(screen).ephemeral and plain(card.text) in text(screen)
    assert card.title in alt_texts(screen)[0]
    assert (await answer(screen).attachments[0].read()).startswith(b"\x89PNG")

    vague = await table.slash(ada, "card", name="resolv")
    other = controls(vague)[0]
    assert other.label in text(await table.press(ada, other, vague))
    assert "No card" in text(await table.slash(ada, "card", name="qqqqzzzz"))


async def test_cards_look_the_same_whatever_is_in_a_hand(table, ada):
    async def everything_shown(ideas):
        typed = ["", *(load_library().content().ideas[idea].title for idea in ideas)]
        options = [await ada.autocomplete(table.channel, "card", "name", each) for each in typed]
        return options, text(await table.slash(ada, "card", name=typed[1]))

    await table.start()
    held = [idea for hand in (await table.film()).game.state.hands for idea in hand]
    during = await everything_shown(held)
    table.channel = table.channel.guild.create_text_channel("no-game")
    assert await everything_shown(held) == during


async def test_a_running_game_keeps_cards_that_the_library_has_lost(table, ada):
    def deal_other_cards(film, now):
        film.started = rigging.opening().game
        film.position += 1

    await table.start(players=1)
    await table.env.bot.studio.change((await table.film()).id, table.channel.id, deal_other_cards)
    assert "**Village Fête**" in text(await table.slash(ada, "card", name="village fete"))
    await table.slash(ada, "film end")
    assert "**Village Fête**" not in text(await table.slash(ada, "card", name="village fete"))
