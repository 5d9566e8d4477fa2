"""The chance that a Scene can be shot with the next turn's roll."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from engine.effects.playable import then_if_paid
from engine.effects.run import Run, forbidding
from engine.legal import legal_moves
from engine.moves import EndTurn, Shoot
from engine.planner.pools import (
    EVERY_POOL,
    Change,
    Pools,
    after,
    face_bits,
    filling,
    members,
    only,
    rolls,
)
from engine.planner.routes import change_of
from engine.playing import begin_move
from engine.rules.shooting import fits_of, shot_obstacle, slot_obstacle
from engine.state import State, Step
from engine.terms import FACES
from engine.vocabulary.compound import Gamble
from engine.vocabulary.dice import LoseDice, TurnDice

_MOST_GAMBLES = 6  # followed both ways; a pack's further ones are rolled


class Odds(NamedTuple):
    """The next Problem is unknown, so it fills its slot and does nothing."""

    shot: Fraction = Fraction(0)
    pattern: Fraction = Fraction(0)  # that the dice complete it, whatever else is in the way
    obstacle: str | None = None
    is_exact: bool = True


class _Future(NamedTuple):
    share: Fraction = Fraction(1)
    changes: tuple[Change, ...] = ()  # that cards make to the roll
    gambles: int = 0
    is_exact: bool = True


def odds_next_turn(state: State, scene: str) -> Odds | None:
    """Were the turn to end now. None if there is no next turn, or no such Scene then."""
    found: list[Odds] = []
    for table, future in _futures(
        begin_move(state, state.active, EndTurn()), state.turn, _Future()
    ):
        slots = [slot for slot, take in enumerate(table.storyboard) if take and take.scene == scene]
        if slots and not table.outcome:
            found.append(_odds(table, slots[0], future))
    if not found:
        return None
    return Odds(
        sum((each.shot for each in found), Fraction(0)),
        sum((each.pattern for each in found), Fraction(0)),
        next((each.obstacle for each in found if each.obstacle), None),
        all(each.is_exact for each in found),
    )


def _futures(run: Run, turn: int, future: _Future) -> Iterator[tuple[State, _Future]]:
    """The start of the next turn, for each way that the spare die can fall."""

    def is_chance(step: Step) -> bool:
        if isinstance(step.task, Gamble):
            return future.gambles < _MOST_GAMBLES
        return isinstance(step.task, TurnDice | LoseDice) and run.state.turn > turn

    while run.settle(stop_before=is_chance) or run.state.decision:
        state = run.state
        if state.decision:
            seat = state.decision.seats[0]
            run = begin_move(state, seat, legal_moves(state, seat)[0])
            future = future._replace(is_exact=False)
            continue
        step, state.agenda = state.agenda[0], state.agenda[1:]
        if isinstance(task := step.task, Gamble):
            hit = Fraction(len(set(task.faces)), len(FACES))
            for share, effects in ((hit, task.then), (1 - hit, task.otherwise)):
                if share:
                    branch = Run(state.copy(), step.seat)
                    then_if_paid(branch, effects, source=step.source)
                    onward = future._replace(share=future.share * share, gambles=future.gambles + 1)
                    yield from _futures(branch, turn, onward)
            return
        if isinstance(task, TurnDice | LoseDice) and not forbidding(state, task):
            future = future._replace(changes=(*future.changes, change_of(task)))
    yield run.state, future._replace(is_exact=future.is_exact and future.gambles < _MOST_GAMBLES)


def _odds(table: State, slot: int, future: _Future) -> Odds:
    there = {die.spot: die.face for die in table.dice}
    complete = allowed = 0
    obstacle = None
    for fit in fits_of(table, slot):
        if all(there[spot] in faces for spot, faces in fit if spot in there):
            pools = filling(tuple(face_bits(faces) for spot, faces in fit if spot not in there))
            shot = Shoot(slot, tuple((spot, min(faces)) for spot, faces in fit))
            reason = slot_obstacle(table, slot) or shot_obstacle(table, shot)
            complete |= pools
            allowed |= 0 if reason else pools
            obstacle = obstacle or reason

    def chance(good: Pools) -> Fraction:
        for change in reversed(future.changes):
            good = sum(only(p) for p in members(EVERY_POOL) if after(change, only(p)) & good)
        dice = len(table.pool)
        return future.share * Fraction(rolls(good, dice), len(FACES) ** dice)

    pattern = chance(complete)
    return Odds(
        pattern if allowed == complete else chance(allowed), pattern, obstacle, future.is_exact
    )
