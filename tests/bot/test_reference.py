import pytest
from rapidfuzz import process

from bot.commands import COMMANDS
from bot.delivery.components import TEXT_LIMIT
from bot.reference import pages
from bot.reference.catalogue import Catalogue
from bot.reference.figures import FIGURES
from bot.screens.words import clipped, plain
from bot.tutorial import rigging
from bot.tutorial.lessons import LESSONS
from engine.packs import load_library
from engine.vocabulary.needs import NEEDS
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


QUESTIONS = {
    "Winning and losing": [
        "what Quality wins", "how much quality do I need to win?", "how do we lose",
        "what is the goal", "so bad it's great", "red zone", "quality for a masterpiece",
    ],
    "Setting up": ["who goes first", "starting budget", "how much money do we start with",
                   "how many cards in a hand", "how many ideas do I hold"],
    "Crew dice and VFX": ["how many dice are there", "is vfx wild", "what are the faces"],
    "Actions and what they take": ["what do actions cost", "can I use an action twice"],
    "Locking in and re-rolling": ["can I keep dice for next turn", "how do I lock dice"],
    "Problems and the queue": ["what if the queue is full", "what does blocked mean",
                               "when do problems move"],
    "Resolving Problems": [
        "which dice resolve a Problem", "how do I get rid of a problem", "problem bonus",
        "how do I fix a problem",
    ],
    "Building and re-arranging the Set": [
        "what does a Set Piece cost", "how much is a set piece", "can I move a piece",
        "how big is the set", "how many dice to build",
    ],
    "Shooting a Scene": ["how do I shoot", "can I rotate a pattern"],
    "The Storyboard": ["how much does a scene cost", "what does the top slot cost", "bottom slot"],
    "Get Intern": ["what does the intern do", "how do I change a die"],
    "Ideas and Production Meetings": [
        "how many dice for a meeting", "how do I play an idea", "can I show my hand",
    ],
    "The To Do list": ["to do list", "how do I play a saved idea"],
    "Roles, Refresh and Privileges": ["what does the director do"],
    "Budget, Schedule and Quality": [
        "maximum budget", "what happens when we run out of money",
    ],
    "A turn": ["how many turns do we have", "what do I do on my turn"],
    "Getting more money, time or Quality": [
        "how to get more money", "money", "how do we get more time", "how do I increase quality",
        "earn budget", "more schedule",
    ],
    "The Script and final scoring": ["how does scoring work", "what are moods"],
    "The last turn and the premiere": ["when does the game end", "after the fifth scene"],
    "Solo and five or six players": ["can I play alone"],
    "Difficulty": ["hard mode", "make it easier"],
    "Change / Choose Genre and Remove Storyboard": ["what does changing a genre cost"],
    "Undo, hints and suggestions": ["I made a mistake", "undo"],
    "Leaving, joining and handing over a seat": ["how do I quit"],
    "Take": ["what is a take"],
}  # fmt: skip


def test_plain_questions_open_the_right_page():
    wanted = {question: title for title, asked in QUESTIONS.items() for question in asked}
    assert {each: pages.rulebook().search(each, 1)[0][0].title for each in wanted} == wanted


async def rule(table, about):
    return text(await table.slash(table.people[0], "rules", about=about))


async def test_with_no_game_the_numbers_are_the_default_cards(table):
    content = load_library().content()
    board, need = content.board, lambda key: NEEDS[content.actions[key].need].text
    for question, number in {
        "what Quality wins": f"Quality of {board.quality_to_win} or more, or exactly 0",
        "which dice resolve a Problem": f"Resolve, right slot: {need('resolve-right')}",
        "what does a Set Piece cost": f"costs ${content.actions['build'].effects[0].cost}\n",
        "how to get more money": f"take ${board.bonus_budget} or {board.bonus_schedule} Schedule",
        "dice for a meeting": need("meeting"),
        "scene cost": f"Middle slot: ${board.storyboard[1].cost}\n",
        "starting budget": f"${board.normal.budget[1]} and {board.normal.schedule[1]} Schedule",
        "difficulty": f"Budget ${board.hard.budget[0]},",
        "equipment": f"{load_library().content(True).board.equipment} Equipment cards",
        "change genre": "$1",
    }.items():
        page = await rule(table, question)
        assert number in page and "With the default cards" in page


async def test_the_numbers_follow_the_lobby_and_then_the_game(table, ada):
    content = load_library().content()
    await table.slash(ada, "film new", difficulty="hard")
    assert f"hard, with 1 player, you start with ${content.board.hard.budget[0]}" in await rule(
        table, "setting up"
    )
    await table.slash(ada, "film start")
    dearer, word = next(
        (card, word)
        for card in content.problems.values()
        for word in card.rules
        if word.rule == "piece_cost"
    )
    await table.rig(quality_to_win=15, problems=(dearer.id, None, None))
    page = await rule(table, "how do I win")
    assert "In this game" in page and "15 or more" in page
    assert f"${1 + word.amount} just now (usually $1)" in await rule(table, "set piece cost")
    assert "With the default cards" in await rule(table, "equipment")

    await table.slash(ada, "film end")
    assert "With the default cards" in await rule(table, "how do I win")


@pytest.mark.parametrize("expansion", [False, True])
async def test_every_page_shows_its_numbers_and_none_of_its_notes(table, expansion):
    await table.start(players=6, expansion=expansion)
    sections = pages.rulebook().under(None)
    assert {key for section in sections for key in section.figures} == FIGURES.keys()
    for section in sections:
        page = await rule(table, section.title)
        assert "<!" not in page and "red zone" not in page and section.body in page
        assert (not page.endswith(section.body)) == bool(section.figures)


NASTY = ["e " * 3000, "a" * 6000, " ".join(map(str, range(1500))), "\ufdfa" * 6000, "🎬" * 3000,
         '"*( NEAR \x00 \\', "put " + "a1 " * 1990, "+" * 6000]  # fmt: skip


@pytest.mark.parametrize("nasty", NASTY, ids=range(len(NASTY)))
async def test_no_search_is_given_more_than_a_line(game, ada, nasty, monkeypatch):
    """The work of a search grows with its text, so a bound on that is a bound on its time."""
    asked, extract = [], process.extract
    monkeypatch.setattr(
        process, "extract", lambda text, *a, **k: asked.append(text) or extract(text, *a, **k)
    )
    for command, option in [
        ("rules", "about"), ("card", "name"), ("me", "timezone"), ("play", "move"),
        ("suggest", "move"), ("shoot", "scene"), ("film new", "company"),
    ]:  # fmt: skip
        asked.clear()
        assert len(await ada.autocomplete(game.channel, command, option, nasty)) <= 25
        assert len(" ".join(asked)) <= 100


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


@pytest.mark.logs_errors  # its first moves were made with the other cards
async def test_a_running_game_keeps_cards_that_the_library_has_lost(table, ada):
    def deal_other_cards(film, now):
        film.started = rigging.opening().game
        film.position += 1

    await table.start(players=1)
    await table.env.bot.studio.change((await table.film()).id, table.channel.id, deal_other_cards)
    assert "**Village Fête**" in text(await table.slash(ada, "card", name="village fete"))
    await table.slash(ada, "film end")
    assert "**Village Fête**" not in text(await table.slash(ada, "card", name="village fete"))
