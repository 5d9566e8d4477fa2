"""Typed moves: titles, parts of moves, and the reason for each refusal."""

import random

import pytest

from engine import Game, IllegalMove, Setup, notation
from engine.matching import moves_meant, why_unknown
from engine.packs import load_library
from engine.state import Tile
from tests.engine.table import content, dice, do, gain, rule, table, takes

_GAIN = {"effects": [gain(budget=1)]}
CARDS = content(
    pieces={"club-set": {"top": ("blue", "art"), "bottom": ("🎹", "🎷")}},
    scenes={"s7": {"moods": ["comedic"], "pattern": ["art sound"], "picture": ["🥧"]}},
    ideas={"doctor": _GAIN, "five": _GAIN},
    actions={"key": {"need": "any", **_GAIN}},
    problems={"rain": {"hint": "time", **_GAIN}},
)
for kind, key, title in (
    (CARDS.pieces, "club-set", "The Nightclub"),
    (CARDS.scenes, "s7", "Café Pie-Fight"),
    (CARDS.ideas, "doctor", "Doctor's Orders"),
    (CARDS.ideas, "five", "Take Five"),
    (CARDS.actions, "key", "Key Light"),
    (CARDS.problems, "rain", "Rain Delay"),
):
    kind[key] = kind[key].model_copy(update={"title": title})


def on_turn(pool="art art sound light", **position):
    usual = {
        "offer": ("club-set", "plank"),
        "storyboard": takes("comedic0", "s7", "comedic1"),
        "floor": ("D5", "E5"),
        "problems": ("rain", None, None),
        "hands": (("doctor", "five", "idea0"), ("idea1", "idea2", "idea3")),
    }
    return table(pool, cards=CARDS, **usual | position)


def waiting():
    return on_turn(dice=dice("locked", "D5=art") + dice("placed", "right=light"))


def arranging(**position):
    tiles = (Tile("flat0", "A1", 0), Tile("flat1", "C1", 0))
    play = on_turn(tiles=tiles, dice=dice("locked", "A1=art"), **position)
    return play.play("act build art art")


def pitching():
    return on_turn().play("act meeting art")


def asked():
    return on_turn().run(do("turn_dice"))


def meant(play, text):
    return [notation(move) for move in moves_meant(play.game.view(play.seat), text)]


@pytest.mark.parametrize(
    ("position", "text", "move"),
    [
        (on_turn, "End Turn", "end"),
        (on_turn, "end my turn!", "end"),
        (on_turn, "act key light art", "act key art"),
        (on_turn, "Key Light light", "act key light"),
        (on_turn, "build", "act build art art"),
        (on_turn, "rain delay with sound and art", "act left art sound"),
        (on_turn, "act rain 🎨 🎨", "act left art art"),
        (on_turn, "refresh light", "act refresh.1 light"),
        (on_turn, "place art on d5", "place D5 art"),
        (on_turn, "lock art in on build", "place build art"),
        (on_turn, "shoot cafe pie fight D5=art E5=sound", "shoot middle D5=art E5=sound"),
        (waiting, "shoot middle", "shoot middle D5=art E5=sound"),
        (waiting, "shoot pie", "shoot middle D5=art E5=sound"),
        (waiting, "Café Pie-Fight", "shoot middle D5=art E5=sound"),
        (waiting, "re-roll D5", "reroll D5=art"),
        (waiting, "take back light", "take right light"),
        (arranging, "put nightclub A3 0", "put club-set A3 0"),
        (arranging, "Build The Nightclub at A3, 90°", "put club-set A3 90"),
        (pitching, "pitch doctors orders", "pitch doctor"),
        (pitching, "Take Five", "pitch five"),
        (asked, "art to vfx", "choose art>vfx"),
    ],
)
def test_a_text_that_fits_one_move_means_it(position, text, move):
    assert meant(position(), text) == [move]


def test_part_of_a_move_gives_the_ways_to_finish_it():
    assert meant(arranging(), "put nightclub a3") == [
        f"put club-set A3 {degrees}" for degrees in (0, 90, 180, 270)
    ]
    assert len(meant(on_turn(), "shoot middle")) == 2


@pytest.mark.parametrize(
    "text", ["e", "en", "turn", "do not end turn", "end turn?? no", "pie", "top", "1", "rain", "",
             "the", "🎬", "e " * 3000],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_a_vague_text_means_nothing(text):
    assert meant(waiting(), text) == []


def test_an_answer_is_not_read_backwards_or_from_a_bare_number():
    with pytest.raises(IllegalMove):
        meant(asked(), "end")
    assert meant(asked(), "choose vfx to art") == meant(asked(), "choose 1") == []


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (on_turn, "shoot top", "do not form its pattern"),
        (lambda: on_turn("light light"), "shoot pie", "your dice do not"),
        (lambda: on_turn(budget=3), "shoot middle", "would empty the Budget"),
        (on_turn, "shoot middle A1=art B1=sound", "A1 is not a free blue space"),
        (on_turn, "shoot middle D5=vfx E5=sound", "Your unused dice are"),
        (on_turn, "shoot middle D5=art E5=light", "do not form the Scene's pattern"),
        (waiting, "shoot middle D5=sound E5=art", "D5 shows Art"),
        (lambda: on_turn("art sound vfx"), "shoot middle D5=vfx E5=sound", "place them first"),
        (on_turn, "act build art", "two matching dice"),
        (on_turn, "act gaff light", "not an action on the main board or on your own"),
        (lambda: on_turn("art light"), "build", "two matching dice"),
        (on_turn, "place key light art", "would complete the action"),
        (on_turn, "place F6 art", "from A1 to E5"),
        (on_turn, "place D5 camera", "no unused Camera"),
        (waiting, "place D5 sound", "has a die on it"),
        (waiting, "place right art", "counting the 💡"),
        (lambda: on_turn(tiles=(Tile("art", "A1", 0),)), "place A1 sound", "only Art or VFX"),
        (lambda: on_turn(rules=[rule("no_locking")]), "place build art", "forbids locking"),
        (waiting, "take D5", "placed this turn"),
        (on_turn, "reroll D5", "No die is there"),
        (on_turn, "put nightclub A3 0", "Take Build"),
        (on_turn, "pitch take five", "none is being held"),
        (arranging, "put flat2 A3 0", "neither on Set nor on offer"),
        (arranging, "put nightclub E3 0", "from A1 to D4"),
        (arranging, "put nightclub A3 45", "Try “put club-set A3 0”"),
        (arranging, "put nightclub A1 0", "cover the die on A1"),
        (arranging, "put nightclub C2 0", "overlap"),
        (arranging, "put flat0 A3 0", "has a die on it"),
        (lambda: arranging(budget=1), "put nightclub A3 0", "would empty the Budget"),
        (lambda: arranging(rules=[rule("no_moving")]), "move flat1 A3 0", "holds the pieces"),
        (lambda: arranging(rules=[rule("piece_limit", count=2)]), "put plank A3", "only 2 pieces"),
        (arranging, "done", "Build or move a piece first"),
        (arranging, "end turn", "Finish arranging"),
        (pitching, "pitch idea1", "not in your hand"),
        (pitching, "end turn", "meeting comes first"),
        (asked, "shoot middle", "Answer this first"),
    ],
)
def test_a_refusal_gives_the_real_reason(position, text, reason):
    with pytest.raises(IllegalMove, match=reason):
        meant(position(), text)


def test_one_action_does_not_both_move_and_build():
    play = on_turn(tiles=(Tile("flat0", "A1", 0), Tile("flat1", "C1", 0)))
    play.play("act build art art", "put flat1 C3 0")
    assert "not both" in play.refusal("put plank A3 0")
    assert "already" in play.refusal("put flat1 A3 0")


@pytest.mark.parametrize(
    ("position", "text", "advice"),
    [
        (arranging, "put ballroom A3 0", "The Nightclub"),
        (on_turn, "shoot the moon", "Café Pie-Fight"),
        (pitching, "pitch a tent", "Doctor's Orders"),
        (asked, "choose wisely", "not one of the answers"),
    ],
)
def test_an_unknown_name_is_answered_with_the_known_ones(position, text, advice):
    play = position()
    assert meant(play, text) == []
    assert advice in why_unknown(play.game.view(play.seat), text)


@pytest.mark.parametrize("expansion", [False, True])
def test_titles_work_wherever_ids_do_in_whole_games(expansion):
    cards, chance, tried = load_library().content(expansion), random.Random(1), set()
    for seed in range(12):
        game, _ = Game.start(cards, Setup(roles=(None, None), difficulty="easy"), seed)
        while not game.outcome:
            view = game.view(game.deciders[0])
            verb = chance.choice(sorted({move.verb for move in view.moves} - {"end"} or {"end"}))
            move = chance.choice([each for each in view.moves if each.verb == verb])
            if not view.decision and chance.random() < 0.15:
                move = view.moves[-1]
            written = notation(move).split()
            if written[1:] and written[1] in cards.cards:
                titled = " ".join([written[0], view.title_of(written[1]), *written[2:]])
                assert move in moves_meant(view, titled), titled
                tried.add(move.verb)
            game, _ = game.play(game.deciders[0], move)
    assert tried >= {"act", "place", "take", "put", "discard", "choose"}
