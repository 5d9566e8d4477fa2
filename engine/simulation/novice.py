"""A newcomer: takes what looks good now, and gives no thought to later turns.

They go by what the turn's message shows. They press Shoot when it is offered, unless it warns them,
and otherwise do the obvious thing with the dice in hand.
"""

from math import sqrt

from engine.crew import Aim
from engine.crew.tolls import promise
from engine.crew.turn import is_losing
from engine.foresight import Foresight
from engine.game import Game
from engine.moves import Act, Choose, EndTurn, Move, Pitch, Put, Reroll
from engine.planner import Plan, plans
from engine.planner.routes import imagined
from engine.rules import grid
from engine.rules.scoring import cuts, genre_gap, script_points
from engine.rules.spaces import action_at
from engine.state import Table, Take
from engine.terms import SET_SPACES
from engine.tuples import put
from engine.view import View

_ENOUGH_PIECES = 3


def novice_moves(view: View, aim: Aim = "auto") -> tuple[Move, ...]:
    sign = -1 if aim == "low" or "low_only" in view.laws.switches else 1
    if view.decision and view.decision.kind == "pitch":
        return (Pitch(max(view.hand, key=lambda idea: promise(view.content, idea, sign))),)
    may_plan = not view.decision or _is_about_dice_or_set(view)
    if may_plan and (plan := _best_shot(view, sign)):
        return plan.moves
    if view.arranging:
        return (_beside_the_others(view),)
    if view.decision:
        return (_best_answer(view, sign),)
    return (_obvious_move(view, sign),)


def _is_about_dice_or_set(view: View) -> bool:
    return bool(view.arranging) or getattr(view.agenda[0].task, "do", "") == "turn_dice"


def _looks(table: Table, sign: int) -> float:
    """How the board looks at a glance."""
    if table.outcome:
        return 99 if table.outcome.won else -99
    return (
        _dials(table.budget, table.schedule)
        + sign * _forecast(table)
        + 6 * len(table.film)
        + 1.5 * min(len(table.tiles), _ENOUGH_PIECES)
        + table.problems.count(None)
        - 2 * genre_gap(table).size
        - min((genre_gap(table, take).size for take in table.storyboard), default=0)
    )


def _dials(budget: int, schedule: int) -> float:
    """The nearer a dial is to its end, the more each step of it seems to matter."""
    return 5 * sqrt(max(0, budget)) + 9 * sqrt(max(0, schedule))


def _forecast(table: Table, adding: Take | None = None) -> int:
    """Quality with the Script's points so far, which the message shows."""
    if adding:
        table = table.copy()
        table.editing = put(table.editing, table.editing.index(None), adding)
    return table.quality + max(sum(script_points(table, cut)) for cut in cuts(table))


def _best_shot(view: View, sign: int) -> Plan | None:
    """The Scene that leaves the board looking best, of those that the planner can shoot."""
    offers = []
    for slot, take in enumerate(view.storyboard):
        gap = genre_gap(view, take)
        if not take or gap.banned:
            continue
        for plan in plans(view, slot, limit=1):
            if plan.shoots and not _is_warned_off(view, plan):
                printed = view.content.board.storyboard[slot]
                quality = _forecast(view, take) + view.content.scenes[take.scene].quality
                dials = _dials(view.budget - plan.cost, view.schedule + printed.schedule)
                offers.append((sign * (quality + printed.quality) + dials - 2 * gap.size, plan))
    return max(offers, key=lambda offer: offer[0])[1] if offers else None


def _is_warned_off(view: View, plan: Plan) -> bool:
    """Whether the last Scene would lose the game, while waiting could be of any use."""
    is_last_chance = view.schedule == 1 and not view.content.board.ends_at_once
    if view.editing.count(None) > 1 or is_last_chance:
        return False
    game = Game(imagined(view))
    for move in (*plan.moves, *plan.later):
        game = game.play_unchecked(view.active, move).game
    return is_losing(game)


def _beside_the_others(view: View) -> Move:
    puts = [move for move in view.moves if type(move) is Put]
    if view.moves[0].verb == "done" or not puts:
        return view.moves[0]
    spaces = [grid.position(square) for square, _ in grid.spaces(view)]

    def closeness(move: Put) -> tuple[bool, int]:
        squares = grid.faces_up(view.content.pieces[move.piece], move.corner, move.turns)
        new = [grid.position(square) for square, space in squares if space in SET_SPACES]
        touching = sum(abs(x - a) + abs(y - b) == 1 for x, y in new for a, b in spaces)
        return move.piece in view.offer, touching + len(new)

    return max(puts, key=closeness)


def _best_answer(view: View, sign: int) -> Move:
    if view.agenda[0].task == "score":
        return view.moves[0]
    foresight, saving = Foresight(view), view.agenda[0].task == "save_pitch"

    def appeal(move: Move) -> float:
        if isinstance(move, Choose) and move.option in view.content.ideas:
            worth, replaced = promise(view.content, move.option, sign), move.option in view.todo
            return _looks(view, sign) + (-worth if saving and replaced else worth)
        return _looks(foresight.preview([move], check=False).game.state, sign)

    return max(view.moves, key=appeal)


def _obvious_move(view: View, sign: int) -> Move:
    if rerolls := [move for move in view.moves if type(move) is Reroll]:
        return rerolls[-1]
    foresight, now = Foresight(view), _looks(view, sign)
    acts = [move for move in view.moves if type(move) is Act]
    cheapest = {
        act.space: act for act in sorted(acts, key=lambda a: (len(a.dice), -a.dice.count("vfx")))
    }

    def appeal(act: Act) -> float:
        action = action_at(view, act.space)
        if action.group == "build":
            return 3 if len(view.tiles) < _ENOUGH_PIECES and view.budget > 3 else 0
        if action.group == "meeting":
            return 0.9
        game = foresight.preview([act], check=False).game
        for _ in range(2):  # as far as "which Scene?" and "which token?"
            if game.state.decision and not game.state.arranging and game.deciders == (view.active,):
                answer = _best_answer(game.view(view.active), sign)
                game = Foresight(game.view(view.active)).preview([answer], check=False).game
        return _looks(game.state, sign) - now

    appeals = {act: appeal(act) for act in cheapest.values()}
    best = max(appeals, key=appeals.__getitem__, default=None)
    return best if best and appeals[best] > 0 else EndTurn()
