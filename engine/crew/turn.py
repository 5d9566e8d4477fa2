"""The active player's next moves, when nothing is being decided."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from engine.crew import projects, reasons, rerolls
from engine.crew.errands import Errand, Round, rounds
from engine.crew.judging import Judge
from engine.crew.projects import Project
from engine.crew.risks import Facts
from engine.foresight import flop
from engine.game import Game
from engine.moves import Act, EndTurn, Move, TakeBack
from engine.planner.playing import Aim, Played, Unplayable, play_out
from engine.planner.pools import after, members, only
from engine.planner.recalls import spelled_out
from engine.planner.routes import Route, start
from engine.rules.scoring import endings
from engine.state import State
from engine.tuples import without
from engine.view import View

_MOST_FINALES = 8


class Advice(NamedTuple):
    moves: tuple[Move, ...]  # to play in order; only the last can reveal anything
    why: str
    facts: Facts | None = None  # how the film will stand, if the moves shoot or end the turn


def take_turn(view: View, state: State, judge: Judge) -> Advice:
    if None not in state.editing and endings(state)[0].outcome.won:
        return Advice((EndTurn(),), reasons.for_wrapping(state))
    root = start(state)
    found = projects.candidates(judge, root, may_strike=True)
    could_shoot = any(each.aim.shoots for each in found)
    if state.editing.count(None) == 1 and state.schedule > 1:
        # While there is another turn to try something, a film that would lose is not finished.
        shots = (each for each in found if each.aim.shoots)
        winner = next(
            (each for each in islice(shots, _MOST_FINALES) if _wins(state, each.aim)), None
        )
        found = [winner] if winner else [each for each in found if not each.aim.shoots]
    if first := projects.best(found, [Round()]):
        if first.aim.scene:
            judge.paces[first.aim.scene] = first.pace
        errands = [Round()] if _wins(state, first.aim) else rounds(judge, root, view.hand)
        for project in projects.in_order(found, errands):
            with suppress(Unplayable):
                return _pursue(view, state, root, project, could_shoot)
    return Advice((EndTurn(),), reasons.NOTHING_MORE)


def _wins(state: State, aim: Aim) -> bool:
    if not aim.shoots or state.editing.count(None) > 1:
        return False
    try:
        *_, last = play_out(state, aim)
    except Unplayable:
        return False
    return not (last.after.outcome or flop(Game(last.after)))


def _pursue(view: View, state: State, root: Route, project: Project, could_shoot: bool) -> Advice:
    if reroll := rerolls.of_useless_dice(view, project):
        return Advice((reroll,), "Those locked dice are no help where they are.")
    if reroll := rerolls.of_a_duplicate(view, project):
        return Advice((reroll,), "An unused die can take its place, so the roll costs nothing.")
    for errand in sorted(project.errands.errands, key=lambda each: not each.informs):
        if act := _run_first(root, project, errand):
            placed = [TakeBack(die.spot, die.face) for die in state.dice if die.status == "placed"]
            if act in (Game(root.state).legal_moves(state.active) if placed else view.moves):
                why = reasons.for_errand(state, errand, project, could_shoot)
                return Advice((*placed, act), why)
    aim, why = project.aim, reasons.for_project(state, project, could_shoot)
    if reroll := rerolls.as_a_last_hope(view, project):
        return Advice((reroll,), "There is no next turn to keep dice for.")
    if project.errands.errands and aim.route.legs:
        # The errands need dice that the route provides, so only its actions are taken for now.
        ends = (only(pool) for pool in members(aim.route.pools))
        pools = sum(end for end in ends if project.errands.left(end) & aim.pools)
        line = play_out(state, aim._replace(pools=pools))
        actions = takewhile(lambda played: played.move.verb not in ("place", "shoot"), line)
        return Advice(_until_revealed(actions)[0], why)
    moves, revealed = _until_revealed(play_out(state, aim))
    if not (revealed or aim.shoots):
        moves = (*moves, EndTurn())
    return Advice(moves, why, project.facts if moves[-1].verb in ("shoot", "end") else None)


def _until_revealed(line: Iterable[Played]) -> tuple[tuple[Move, ...], bool]:
    """The moves that can be promised now, and whether the last of them cut the line short."""
    moves = []
    for played in line:
        moves.append(played.move)
        if played.final:
            return tuple(moves), True
    return tuple(moves), False


def _run_first(root: Route, project: Project, errand: Errand) -> Act | None:
    """A payment for the errand that leaves the dice for everything else, with the fewest VFX."""
    pool, aim = root.state.pool, project.aim
    others = Round(without(project.errands.errands, errand))
    changes = spelled_out(aim.route.history, aim.pools)
    ranked = sorted(
        errand.spend.payments(pool),
        key=lambda dice: (dice.count("vfx"), -len(set(without(pool, *dice)))),
    )
    for dice in ranked:
        pools = only(without(pool, *dice))
        for change in changes:
            pools = after(change, pools)
        if others.left(pools) & aim.pools:
            return Act(errand.space, dice)
    return None
