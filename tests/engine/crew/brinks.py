"""Positions in which a game is about to be lost, and a search of legal moves for a way out."""

from random import Random

from engine.events import before_next_turn
from engine.moves import EndTurn
from engine.packs import load_library
from engine.rules.grid import squares
from engine.terms import FACES
from engine.vocabulary.compound import walk
from tests.engine.built_in import position

# A new Scene, Set Piece or Idea in hand is of no use to the search, so it is no luck.
_NO_LUCK = ("storyboard", "set", "hand", "end")
_MOST_POSITIONS = 250


def is_lucky(events):
    return any(
        event.kind == "meeting" or (event.reveals and event.kind not in _NO_LUCK)
        for event in before_next_turn(events)
    )


def _costs_something(card):
    return any(getattr(word, "do", "") == "lose" for word in walk(card.words()))


def brink(seed):
    """Low dials and three to five Scenes shot. Some positions are in the middle of an action."""
    draw, expansion = Random(seed), bool(seed % 2)
    content = load_library().content(expansion)
    costly = [card.id for card in content.problems.values() if _costs_something(card)]
    problems = [draw.choice(costly), *draw.sample(sorted(content.problems), 2)]
    problems = [card if draw.random() < 0.7 else None for card in dict.fromkeys(problems)]
    problems += [None] * (3 - len(problems))
    draw.shuffle(problems)
    play = position(
        " ".join(draw.choices((*FACES, "vfx"), k=draw.randint(2, 6))),
        expansion=expansion,
        roles=tuple(draw.sample(sorted(content.roles), 3)),
        scenes=draw.choice((3, 4, 4) if expansion else (3, 4, 5, 5)),
        budget=draw.choice((1, 1, 2, 3, 5, 6)),
        schedule=draw.choice((1, 1, 1, 2)),
        quality=draw.choice((0, 1, 2, 9, 10, 11, 12, 13, 14)),
        toward_bonus=draw.choice((0, 3, 4)),
        problems=tuple(problems),
        floor=draw.choice((squares(5), ("C3",))),
    )
    play.set(todo=play.idea_deck[(cut := draw.randrange(20)) : cut + 2])
    play.set(idea_deck=tuple(idea for idea in play.idea_deck if idea not in play.todo))
    game = play.game
    if draw.random() < 0.4 and (acts := [m for m in game.legal_moves(0) if m.verb == "act"]):
        game = game.play(0, draw.choice(acts)).game
    return game


def survives(game, actions):
    """Whether a run of so many actions and shots is found that outlives the turn with no luck."""
    turn, seen = game.state.turn, set()

    def search(game, actions):
        if game.outcome:
            return game.outcome.won
        if game.state.turn != turn and not game.state.decision:
            return True
        if len(seen) > _MOST_POSITIONS:
            return False
        if game.state.arranging or (key := (repr(_facts(game.state)), actions)) in seen:
            return False
        seen.add(key)
        seat = game.deciders[0]
        for move in reversed(game.legal_moves(seat)):
            if move.verb in ("choose", "end") or (actions and move.verb in ("act", "shoot")):
                after, events = game.play_unchecked(seat, move)
                left = actions - (move.verb in ("act", "shoot"))
                if not is_lucky(events) and search(after, left):
                    return True
        return False

    return search(game, actions)


def _facts(state):
    steps = [(step.source, step.subject, step.answers) for step in state.agenda]
    return (
        state.pool, state.used, state.budget, state.schedule, state.quality, state.problems,
        state.editing, state.storyboard, state.todo, state.tiles, len(state.lasting), steps,
    )  # fmt: skip


def is_at_stake(game):
    """Whether the game would be lost if nothing more were done, and can be saved for sure."""
    if game.outcome or game.state.meeting:
        return False
    idle = game
    while not idle.outcome and (idle.state.decision or idle.state.turn == game.state.turn):
        seat = idle.deciders[0]
        move = idle.legal_moves(seat)[0] if idle.state.decision else EndTurn()
        idle = idle.play(seat, move).game
    return bool(idle.outcome) and not idle.outcome.won and any(survives(game, n) for n in (1, 2))
