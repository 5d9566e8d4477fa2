"""Positions for the planner, made by hand or from a seed, and a brute force to check it against."""

import json
from dataclasses import replace
from functools import cache
from random import Random

from engine import Game, Setup
from engine.content import Content
from engine.moves import Act, Put, Shoot, Strike
from engine.planner.routes import imagined
from engine.rules import grid
from engine.rules.laws import laws_of
from engine.rules.spaces import action_at, action_spaces, subject_of
from engine.state import Die, Take, Tile
from engine.terms import FACES
from engine.vocabulary.compound import walk
from tests.engine.replays.shelf import exported

# Effects that roll, show hidden cards or ask another player, and those that touch no shot.
UNPLANNED = {
    "meeting", "redraw", "gamble", "reroll_dice", "players", "find_scene", "rewrite", "re_edit",
    "save_idea", "equipment", "change_offer", "swap_footage", "tokens", "borrow_action",
}  # fmt: skip


@cache
def content_of(size=5):
    """The recorded games' cards, which stay as they are when the built-in ones are tuned."""
    content = Content.from_json(json.dumps(exported("expansion")["content"]))
    return replace(content, board=content.board.model_copy(update={"set_size": size}))


def position(content=None, role="director", **fields):
    """The first turn of a game, with an empty queue and no Equipment, changed as given."""
    content = content or content_of()
    state = Game.start(content, Setup(roles=(role, None)), 1).game.state.copy()
    plain = {"problems": (None,) * 3, "equipment": (), "decision": None, "agenda": (), "budget": 15}
    for name, value in {**plain, "dice": (), "lasting": (), **fields}.items():
        setattr(state, name, value)
    state.pool = tuple(sorted(state.pool))
    state.aside = 6 - len(state.pool) - len(state.dice)
    state.laws = laws_of(content, None, 1, state.problems)
    return Game.imagine(Game(state).view(0))


def is_planned(card):
    return not any(
        getattr(word, "do", "") in UNPLANNED
        or getattr(word, "reroll", False)
        or getattr(word, "source", "") in ("hand", "deck", "discard")
        or (getattr(word, "which", "") == "all" and word.do == "discard_scene")
        for word in walk(card.words())
    )


def _arranges(card):
    return any(getattr(word, "do", "") == "arrange" for word in walk(card.words()))


def random_position(seed, size, pieces, dice, extras=False, arranging=True, **given):
    """Random pieces, dice, role, Problems and money. `extras` are a saved Idea and Equipment."""
    draw, content = Random(seed), content_of(size)
    stock = draw.sample(sorted(content.pieces), pieces + 2)
    tiles = []
    for piece in stock[2:]:
        if room := grid.open_corners(size, grid.covered(tiles)):
            tiles.append(Tile(piece, draw.choice(room), draw.randrange(4)))

    def extra(cards):
        fit = [c for c in cards.values() if is_planned(c) and (arranging or not _arranges(c))]
        return (draw.choice(fit).id,) if extras else ()

    scenes = [key for key, scene in content.scenes.items() if len(scene.dice) < dice]
    actions = [card for card in content.cards.values() if card.kind == "action"]
    problems = draw.sample(sorted(content.problems), 3)
    fields = {
        "role": draw.choice(sorted(content.roles)),
        "tiles": tuple(tiles),
        "offer": tuple(stock[:2]),
        "storyboard": tuple(map(Take, draw.sample(scenes, 3))),
        "problems": tuple(card if draw.random() < 0.5 else None for card in problems),
        "budget": draw.choice((3, 4, 5, 15, 15, 15)),
        "todo": (*extra(content.ideas), None, None)[:2],
        "equipment": extra(content.equipment),
        "used": () if arranging else tuple(card.id for card in actions if _arranges(card)),
        "pool": (),
        **given,
    }
    spaces = grid.spaces(position(content, **fields).state)
    blue = [name for name, space in spaces if space == "blue"]
    held = draw.sample(blue, min(len(blue), draw.choice((0, 0, 1))))
    status = draw.choice(("locked", "placed"))
    fields["dice"] = tuple(Die(name, draw.choice(FACES), status) for name in held)
    fields["pool"] = tuple(draw.choice((*FACES, "vfx")) for _ in range(dice - len(held)))
    return position(content, **fields)


def shootable(view, wanted, most):
    """Those of the wanted Scenes that some run of legal moves shoots this turn, by trying them all.

    It takes every action but the `UNPLANNED`, gives every answer, puts every piece everywhere,
    discards pieces and takes dice back. Like the planner it builds only pieces now on offer, and
    takes a new Problem to be harmless. It places no die ahead of the shot.
    It stops once it has met `most` positions, so it also returns whether it tried everything.
    """
    fewest = min(len(view.content.scenes[scene].dice) for scene in wanted)
    known = {*view.offer, *(tile.piece for tile in view.tiles)}
    cards = [view.content.cards[card] for card in (*view.todo, *view.equipment) if card]
    thrifty = not any(
        getattr(word, "do", "") == "recover_dice" or getattr(word, "rule", "") == "one_die_short"
        for card in cards
        for word in walk(card.words())
    )
    found, seen, waiting = set(), set(), [Game(imagined(view))]
    while waiting and found != wanted:
        if len(seen) > most:
            return found, False
        game = waiting.pop()
        state = game.state
        unspent = len(state.pool) + sum(die.status != "used" for die in state.dice)
        for move in game.legal_moves(0):
            if isinstance(move, Shoot):
                found |= {state.storyboard[move.slot].scene} & wanted
            elif _is_tried(state, move, known, unspent - fewest if thrifty else 6):
                after = game.play_unchecked(0, move).game
                if not after.outcome and (key := _key(after.state, thrifty)) not in seen:
                    seen.add(key)
                    waiting.append(after)
    return found, True


def _is_tried(state, move, known, spare):
    if isinstance(move, Act):
        action = action_at(state, move.space)
        saved = state.content.ideas.get(subject_of(state, action))
        return len(move.dice) <= spare and is_planned(action) and (not saved or is_planned(saved))
    if isinstance(move, Put):
        return move.piece in known
    if isinstance(move, Strike):
        return move.stack == 0 and _could_be_in_the_way(state, move.piece)
    return move.verb in ("choose", "done", "take")


def _could_be_in_the_way(state, piece):
    """A piece is worth discarding only to bare the floor, or while the Set can still change."""
    spaces = [each for space, each in action_spaces(state).items() if space not in state.used]
    cards = (*spaces, *(state.content.ideas[idea] for idea in state.todo if idea))
    kinds = {getattr(word, "do", "") for card in cards for word in walk(card.words())}
    covered = grid.covered(tile for tile in state.tiles if tile.piece == piece)
    return bool(kinds & {"arrange", "mark_floor", "reopen_actions"} or covered & {*state.floor})


def _key(state, thrifty):
    dice = frozenset(die for die in state.dice if die.status != "used")
    spent = () if thrifty else tuple(sorted(d.face for d in state.dice if d.status == "used"))
    steps = tuple(
        (step.source, step.subject, step.answers, getattr(step.task, "count", 0))
        for step in state.agenda
    )
    job = state.arranging and (
        frozenset(state.arranging.settled),
        state.arranging.lifted,
        state.arranging[:2],
    )
    return (
        state.pool, dice, frozenset(state.tiles), frozenset(state.used), state.floor, state.budget,
        state.problems, state.todo, len(state.lasting), state.storyboard, steps, job, spent,
    )  # fmt: skip
