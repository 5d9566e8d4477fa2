"""After Undo, every screen is as it was."""

import random

import pytest

from bot.film import lobby, playing
from bot.film.model import Film, Options
from bot.film.player import Person
from bot.screens import hand, story, turn
from bot.screens.kit import Picture
from engine import notation
from engine.packs import load_library
from tests.bot.table import text


def screens(film):
    hands = (hand.hand_screen(film, film.game.view(seat)) for seat in range(len(film.seats)))
    shown = (turn.turn_screen(film), story.log_screen(film, -1), *hands)
    blocks = [block for screen in shown for block in screen.blocks]
    posts = [post.kind for post in film.outbox]
    return [block.alt if isinstance(block, Picture) else block for block in blocks], posts


def chatter(film, seat, chance):
    """What the table says and arranges between two moves."""
    state, other = film.game.state, (seat + 1) % len(film.seats)
    if state.meeting and state.meeting.ideas:
        film.minutes.votes.setdefault("save", {})[other] = chance.choice(state.meeting.ideas)
    if moves := film.game.view().moves:
        film.suggestions[other] = (notation(chance.choice(moves)),)
    if not state.meeting:
        film.seats[other].hand_up = chance.random() < 0.5
        film.seats[seat].standing_pitch = chance.choice([None, *state.hands[seat]])


def test_in_random_games_undo_puts_every_screen_back():
    library, undone = load_library(), []
    for seed in range(6):
        chance, options = random.Random(seed), Options(expansion=seed % 2, planner=False)
        film = lobby.open_lobby(1, 2, Person(1, "Ada"), options, library, 0)
        lobby.join(film, Person(2, "Bo"))
        lobby.start(film, library, str(seed), 1, 0)
        while film.status == "playing":
            seat = film.game.deciders[0]
            user, legal = film.user_for(seat), film.game.legal_moves(seat)
            verb = chance.choice([move.verb for move in legal[:: len(legal) // 8 + 1]])
            meetings = [move for move in legal if getattr(move, "space", "") == "meeting"]
            move = chance.choice([m for m in legal if m.verb == verb] + meetings)
            chatter(film, seat, chance)
            before, number = screens(film), film.moves
            playing.play(film, seat, [move], user, 0)
            if (point := playing.undo_point(film)) and point.number == number:
                saved = Film.model_validate_json(film.model_dump_json())
                film = saved.model_copy(update={"started": film.started, "log": film.log})
                playing.undo(film, user, 0)
                assert screens(film) == before, (seed, move)
                undone.append("in a meeting" if film.game.state.meeting else move.verb)
                playing.play(film, seat, [move], user, 0)

    assert len(undone) >= 100
    assert undone.count("in a meeting") >= 5


@pytest.fixture
async def revealed(trio):
    """Three pitches are on the table, each of which can be played and then undone."""
    state = (await trio.film()).game.state
    simple = [idea.id for idea in state.content.ideas.values() if idea.effects[-1].do == "lasting"]
    others = tuple(idea for idea in state.content.ideas if idea not in simple[:3])
    await trio.rig(hands=tuple((idea,) for idea in simple[:3]), idea_deck=others)
    await trio.slash(trio.people[0], "meeting")
    trio.titles = [state.title_of(idea) for idea in simple[:3]]
    return trio


async def test_an_idea_that_was_undone_is_not_marked_played(revealed):
    ada, bo = revealed.people[:2]
    await revealed.slash(ada, "film pause")
    await revealed.slash(ada, "film resume")  # which gives the meeting a message of its own
    await revealed.press(bo, f"^Play {revealed.titles[1]}")
    before = text(await revealed.live())
    await revealed.press(ada, f"^{revealed.titles[0]}")
    await revealed.press(bo, f"^Save {revealed.titles[2]}")
    await revealed.press(ada, "^Undo")
    assert text(await revealed.live()) == before

    await revealed.press(ada, f"^{revealed.titles[1]}")
    await revealed.press(ada, "Save nothing")
    assert text(revealed.saying("**💬 Production Meeting**")).count("played") == 1


async def test_a_meeting_that_undo_opens_again_has_its_pitches_and_leaves_one_record(revealed):
    ada, state = revealed.people[0], (await revealed.film()).game.state
    await revealed.slash(ada, "film pause")
    await revealed.slash(ada, "film resume")
    full = tuple(state.idea_deck[3 * seat : 3 * seat + 3] for seat in range(3))
    await revealed.rig(hands=full, idea_deck=state.idea_deck[9:])  # so nobody draws afterwards
    await revealed.press(ada, f"^{revealed.titles[0]}")
    before = text(await revealed.live())
    await revealed.press(ada, "Save nothing")
    await revealed.press(ada, "^Undo")
    assert text(await revealed.live()) == before

    await revealed.press(ada, f"^{revealed.titles[1]}")
    await revealed.slash(ada, "endturn")
    (record,) = [text(each) for each in revealed.public() if "💬 Production Meeting" in text(each)]
    assert (record.count("played"), record.count("saved")) == (1, 1)


async def test_undoing_the_end_of_a_turn_brings_back_the_note_that_it_began_with(table):
    ada, bo = table.people[:2]
    await table.start(players=2, expansion=True)
    await table.rig(problems=(None,) * 3, problem_deck=())
    await table.slash(ada, "endturn", note="Mind the pie")
    await table.rig(problems=("the-bailiffs", None, None))  # which asks something as a turn ends
    before = text(await table.live())
    await table.slash(bo, "endturn", note="Too late")
    await table.press(bo, "^Undo")

    assert "Mind the pie" in before
    assert text(await table.live()) == before
