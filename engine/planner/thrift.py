"""Ranking moves that do the same thing, the least wasteful first."""

from collections import Counter
from collections.abc import Iterable

from engine.moves import Act, Shoot
from engine.rules import shooting
from engine.rules.spaces import price_of
from engine.terms import Face
from engine.view import View


def best_shots(view: View, slot: int) -> list[Shoot]:
    def drawbacks(shot: Shoot) -> tuple[int, int, int]:
        spaces, on_set = shooting.spaces_under(view, shot), {die.spot for die in view.dice}
        net = shooting.shot_cost(view, shot) + spaces.count("problem") - spaces.count("quality")
        fresh = [face for spot, face in shot.dice if spot not in on_set]
        return net, len(fresh), fresh.count("vfx")

    shots = (move for move in view.moves if isinstance(move, Shoot) and move.slot == slot)
    return sorted(shots, key=drawbacks)


def payments(view: View, keep: Iterable[Face] = ()) -> dict[str, list[Act]]:
    """The ways to pay for each action, starting with the dice that will be missed least."""
    pool, wanted = Counter(view.pool), Counter(keep)
    patterns = (view.content.scenes[take.scene].dice for take in view.storyboard if take)
    in_demand = Counter(face for pattern in patterns for *_, face in pattern)

    def missed(act: Act) -> tuple[int, int, int, int, int]:
        left = pool - Counter(act.dice)
        pairs = sum(count > 1 for count in left.values())
        demand = sum(in_demand[face] for face in act.dice)
        return (wanted - left).total(), price_of(view, act), act.dice.count("vfx"), -pairs, demand

    by_space: dict[str, list[Act]] = {}
    for move in view.moves:
        if isinstance(move, Act):
            by_space.setdefault(move.space, []).append(move)
    return {space: sorted(acts, key=missed) for space, acts in by_space.items()}
