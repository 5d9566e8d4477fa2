"""What a plan comes to, once every bonus and every card in play has had its say."""

from collections import Counter
from typing import NamedTuple

from engine.events import Event, before_next_turn, net_shifts
from engine.game import Game
from engine.moves import EndTurn
from engine.planner.plans import Plan
from engine.planner.routes import imagined
from engine.terms import Resource
from engine.view import View

_LUCK = ("gamble", "idea")  # the kinds that can move a dial before the scoring


class Forecast(NamedTuple):
    shifts: Counter[Resource]
    is_certain: bool  # no roll or later answer has a say, new Problems aside


def forecast(view: View, plan: Plan) -> Forecast:
    """A set-up is followed to the end of the turn, as locking dice in may have a price."""
    game, turn, events, is_certain = Game(imagined(view)), view.turn, list[Event](), True
    todo = [*plan.moves, *plan.later]
    while game.state.turn == turn and not game.outcome:
        if todo:
            move = todo.pop(0)
        elif game.state.decision:
            is_certain &= game.state.agenda[0].task == "any_genre"
            move = game.legal_moves(game.deciders[0])[0]
        elif not plan.shoots:
            move = EndTurn()
        else:
            break
        game, happened = game.play_unchecked(game.deciders[0], move)
        events += before_next_turn(happened)
    is_lucky = any(event.reveals and event.kind in _LUCK for event in events)
    return Forecast(net_shifts(events), is_certain and not is_lucky)
