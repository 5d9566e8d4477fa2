"""The active player's next moves, when nothing is being decided."""

from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from engine.crew import projects, reasons, rerolls
from engine.crew.errands import Errand, Round, rounds
from engine.crew.escapes import Line, Search
from engine.crew.fates import Fate
from engine.crew.judging import Judge
from engine.crew.projects import Candidate, Project
from engine.crew.risks import Facts
from engine.foresight import flop, settled
from engine.game import Game
from engine.moves import Act, EndTurn, Move, TakeBack
from engine.planner.playing import Aim, Unplayable, play_out, until_final
from engine.planner.pools import after, members, only
from engine.planner.recalls import spelled_out
from engine.planner.routes import Route, start
from engine.planner.work import Work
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
    root, work = start(state), judge.work
    with work.share(2):
        found = projects.candidates(judge, root, may_strike=True)
    could_shoot = any(each.aim.shoots for each in found)
    if state.editing.count(None) == 1:
        shots = [each for each in found if each.aim.shoots]
        if winner := next((e for e in shots[:_MOST_FINALES] if _wins(state, e.aim)), None):
            found = [winner]
        elif moves := _winning_moves(state, shots, work):
            return Advice(moves, reasons.for_escape(Fate.WON))
        elif state.schedule > 1 or state.content.board.ends_at_once:
            # A film that would lose is not finished, unless the rest of the turn is the last hope.
            found = [each for each in found if not each.aim.shoots]
    if first := projects.best(found, [Round()], work):
        if first.aim.scene:
            judge.paces[first.aim.scene] = first.pace
        errands = [Round()] if _wins(state, first.aim) else rounds(judge, root, view.hand)
        for project in projects.in_order(found, errands, work):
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
    return not is_losing(Game(last.after))


def _winning_moves(state: State, shots: list[Candidate], work: Work) -> tuple[Move, ...]:
    """The way to one of these shots that, with the spare dice, makes a winner of the film."""
    lines = (Line((), state, shot.aim.route) for shot in shots)
    with work.share(2):
        for escape in Search(state, work, must_shoot=True).escapes(lines):
            with suppress(Unplayable):
                if escape.fate is Fate.WON:
                    return escape.moves()
    return ()


def is_losing(game: Game) -> bool:
    """Whether the game is lost, or its film is complete and would lose as it stands."""
    outcome = (game := settled(game)).outcome
    return not outcome.won if outcome else bool(flop(game))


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
        return Advice(until_final(actions)[0], why)
    moves, revealed = until_final(play_out(state, aim))
    if not (revealed or aim.shoots):
        moves = (*moves, EndTurn())
    return Advice(moves, why, project.facts if moves[-1].verb in ("shoot", "end") else None)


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
