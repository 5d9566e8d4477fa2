"""Carrying out a move that is known to be legal."""

from typing import assert_never

from engine import moves as m
from engine.effects import dice, flow, meeting, sets, storyboard, turn
from engine.effects.resources import shift
from engine.effects.run import Run
from engine.rules.grid import on_set
from engine.rules.spaces import action_at, dice_on, price_of, space_title, spend_dice
from engine.state import Die, State
from engine.terms import ICONS, icons
from engine.tuples import without


def begin_move(before: State, seat: int, move: m.Move) -> Run:
    """Make the move on a copy. What follows from it is left on the run's agenda."""
    run = Run(before.copy(), seat)
    state = run.state
    match move:
        case m.Act():
            _act(run, move)
        case m.Place(spot, face):
            state.pool = without(state.pool, face)
            state.dice += (Die(spot, face, "placed"),)
            where = spot if on_set(spot) else space_title(state, spot)
            run.did("dice", f"placed {ICONS[face]} on {where}")
        case m.Choose(option):
            step = state.agenda[0]
            state.agenda = (step._replace(answers=(*step.answers, option)), *state.agenda[1:])
        case m.TakeBack(spot, face):
            dice.pick_up(run, [Die(spot, face, "placed")], reroll=False)
        case m.Reroll(locked):
            run.then("reroll", dice=tuple(Die(spot, face, "locked") for spot, face in locked))
        case m.Shoot():
            storyboard.shoot(run, move)
        case m.Strike(piece, stack):
            sets.strike(run, piece, stack)
        case m.Put():
            sets.put_piece(run, move)
        case m.Done():
            sets.finish_arranging(run)
        case m.Pitch(idea):
            meeting.pitch(run, idea)
        case m.EndTurn():
            turn.end_turn(run)
        case _:
            assert_never(move)
    return run


def _act(run: Run, move: m.Act) -> None:
    state = run.state
    action, price = action_at(state, move.space), price_of(state, move)
    spent = icons((*dice_on(state, move.space), *move.dice))
    text = f"spent {spent} on {action.title}" if spent else f"took {action.title}"
    run.did("action", text, action.id)
    spend_dice(state, move)
    shift(run, "budget", -price, f"for {action.title}")
    if move.space in state.equipment:
        flow.spend_equipment(state, move.space)
    run.then(*action.effects, source=action.id)
