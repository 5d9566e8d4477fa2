"""When to re-roll dice that were locked in on an earlier turn."""

from collections import Counter

from engine.crew.projects import Project
from engine.moves import Reroll
from engine.view import View


def _on_offer(view: View) -> list[Reroll]:
    return [move for move in view.moves if type(move) is Reroll]


def of_useless_dice(view: View, project: Project) -> Reroll | None:
    aim, errands = project.aim, project.errands.errands
    wanted = {
        *(cell.square for cell in aim.staging.cells),
        *aim.route.actions,
        *(errand.space for errand in errands),
    }
    idle = not (view.used or aim.shoots or aim.route.legs or aim.filled or errands)
    if idle and not (view.pool and aim.staging.empty):
        wanted = set()  # no roll can help: the locked dice are all that there is to work with
    useless = [move for move in _on_offer(view) if wanted.isdisjoint(dict(move.dice))]
    return max(useless, key=lambda move: len(move.dice), default=None)


def of_a_duplicate(view: View, project: Project) -> Reroll | None:
    """A locked die whose face is spare in the pool may as well try for one that the Scene lacks."""
    aim = project.aim
    if aim.shoots or aim.route.legs or len(aim.filled) == len(aim.staging.empty):
        return None
    spare = Counter(view.pool) - Counter(cell.wanted or "vfx" for cell in aim.filled)
    del spare["vfx"]
    singles = (move for move in _on_offer(view) if len(move.dice) == 1)
    return next((move for move in singles if spare[move.dice[0][1]]), None)


def as_a_last_hope(view: View, project: Project) -> Reroll | None:
    """One die at a time, since any roll may bring the shot that saves the game."""
    offered = _on_offer(view)
    return offered[0] if offered and not project.aim.shoots and project.facts.too_late else None
