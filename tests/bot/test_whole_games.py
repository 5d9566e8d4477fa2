"""Games from lobby to ending, through the same doors that players use."""

import random

import pytest

from engine import notation
from engine.crew import advise
from engine.moves import EndTurn
from tests.bot.fingers import play_by_presses
from tests.bot.table import alt_texts, controls, labels, text


def crew(view):
    return advise(view).moves


async def time_enough(table):
    """Whether the crew wins is no concern of these tests, but it must get to the end."""
    board = (await table.film()).game.state.content.board
    await table.rig(budget=board.budget_max, schedule=board.schedule_max)


def at_random(seed):
    """Each kind of move is as likely as any other, so that the rare ones are made too."""
    chance = random.Random(seed)

    def choose(view):
        kind = chance.choice(sorted({move.verb for move in view.moves}))
        return [chance.choice([move for move in view.moves if move.verb == kind])]

    return choose


class Eavesdropper:
    """Reads every public message, and another player's autocomplete, after every move."""

    def __init__(self, table):
        self.table, self.ever_shown, self.checked = table, set(), 0

    async def __call__(self):
        film = await self.table.film()
        state = film.game.state
        self.ever_shown |= {card for entry in film.log for e in entry.events for card in e.cards}
        messages = self.table.public()[-3:]
        public = " ".join(
            " ".join(
                (
                    text(each),
                    *alt_texts(each),
                    *(f"{c.label} {c.detail} {c.arg}" for c in controls(each)),
                )
            )
            for each in messages
        )
        for seat, hand in enumerate(state.hands):
            other = next(p for p in self.table.people if film.seat_of(p.id) != seat)
            heard = public + str(await self.table.options(other))
            for idea in set(hand) - self.ever_shown:  # a discarded card can be drawn again
                assert state.title_of(idea) not in heard
                self.checked += 1


@pytest.mark.parametrize(("players", "expansion"), [(2, False), (4, True)])
async def test_a_whole_game_by_presses_names_no_card_in_a_hand(table, players, expansion):
    host = table.people[0]
    await table.slash(host, "film new", difficulty="easy", first="me")
    if expansion:
        await table.press(host, "expansion: off")
    for person in table.people[1:players]:
        await table.press(person, "^Join")
    await table.press(host, "^Start")
    await time_enough(table)
    eavesdropper = Eavesdropper(table)

    await play_by_presses(table, crew, eavesdropper)

    film, ending = await table.film(), table.public()[-1]
    assert film.game.state.content.has_genres == expansion
    assert film.game.outcome.wrapped
    assert "That's a wrap" in text(ending)
    assert f"Final Quality {film.game.state.quality}" in text(ending)
    assert eavesdropper.checked > 50
    assert [message for message in table.public() if controls(message)] == [ending]
    meetings = sum(event.kind == "meeting" for entry in film.log for event in entry.events)
    assert len(table.public()) <= film.turn + meetings + 2


@pytest.mark.parametrize("seed", [1, 2])
async def test_any_legal_move_can_be_made_by_presses(table, seed):
    await table.start(players=seed, expansion=seed == 2)
    await table.rig(schedule=7)
    intended, choose = [], at_random(seed)

    def remembering(view):
        intended.extend(choose(view))
        return intended[-1:]

    await play_by_presses(table, remembering)

    made = [entry.move for entry in (await table.film()).log[1:]]
    assert made == list(map(notation, intended))
    assert "Production shut down" in text(table.public()[-1])
    assert {EndTurn().verb, "act", "place"} <= {move.verb for move in intended}


async def test_a_whole_game_by_slash_commands(table):
    await table.start(players=3, difficulty="easy")
    await time_enough(table)
    while (film := await table.film()).status == "playing":
        person = (await table.awaited())[0]
        for move in crew(film.game.view(film.seat_of(person.id))):
            offered = await table.options(person, notation(move))
            assert notation(move) in [choice["value"] for choice in offered]
            if move == EndTurn():
                result = await table.slash(person, "endturn", confirm=True)
            else:
                result = await table.slash(person, "play", move=notation(move), confirm=True)
            assert result.ephemeral

    assert film.game.outcome.wrapped
    assert "That's a wrap" in text(table.public()[-1])
    assert "Rematch" in labels(table.public()[-1])


async def test_no_control_in_the_channel_fails_whoever_presses_it(table):
    """Players and an onlooker press anything that they can see, old messages included."""
    chance, people = random.Random(7), table.people[:3]
    await table.start(players=2, expansion=True)
    verbs = set()
    for _ in range(160):
        awaited = (await table.film()).status == "playing" and await table.awaited()
        person = chance.choice([*people, *(awaited or ()) * 4])
        usable = [each for each in table.channel.history(viewer=person) if controls(each)]
        message = chance.choice([*usable[-2:], await table.live()])
        verb = chance.choice(sorted({each.verb for each in controls(message)}))
        if verb in ("leave", "end", "stand_in"):
            continue
        pressed = chance.choice([each for each in controls(message) if each.verb == verb])
        result = await table.press(person, pressed, message)
        verbs.add(verb)
        assert result.acknowledged
    assert len(verbs) >= 15
