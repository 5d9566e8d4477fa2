"""The chance of winning from a position, as the product of the chances of escaping each risk.

A risk's margin is a weighted sum of facts. The weights are fitted to simulated games by
`python -m benchmarks.fit_crew`, which writes weights.toml.
"""

import tomllib
from collections.abc import Callable
from importlib.resources import files
from math import exp, log1p, sqrt
from operator import attrgetter, mul
from typing import NamedTuple

_SLOPE = 0.02  # keeps a safe margin worth widening
_SAFE = 6.0


class Facts(NamedTuple):
    """A position with its next Scene picked, projected to the end. More is better in each."""

    need: float  # turns still needed after this one; less is better
    waiting: bool  # the next Scene is for a later turn
    high: bool  # which way to win is being followed
    low: bool
    off_genre: bool

    always: float
    scenes: float  # minus those after the next
    wait: float  # minus the turns until the next
    clock: float  # Schedule now
    too_late: float  # -1 if there will be no next turn
    turns: float  # Schedule, and what the next Scene adds to it
    spare_turns: float
    delays: float  # minus the turns that Problems and the Company will cost
    room: float  # the Set's pieces, for the turns that they will serve
    bonus: float  # the share of the next Problem bonus that has been earned
    ease: float  # how few dice the easiest other Scene takes
    money: float
    spare_money: float
    shortfall: float  # minus what the next Scene's price is short by
    quality: float  # past what is needed, the Script aside
    script: float
    stuck_script: float  # minus the points that a marker at the bottom cannot make up for
    choice: float  # the Quality of the other Scenes on show
    genres: float  # minus the turns for which genres still have to be minded
    tokens: float  # minus those missing
    tokens_on_show: float  # of those, how many another Scene on show has
    bans: float
    help: float  # saved Ideas, Equipment and the like, in dollars
    saved_quality: float
    harm: float  # minus the Problems' nuisance, in dollars
    talent: float  # the Quality that the roles can bring in the turns that are left
    funding: float  # and the money
    handiness: float  # and their other help


class Risk(NamedTuple):
    when: str  # the fact that says whether it is run
    doubt: float  # how much less a margin means for each root of the turns still needed
    weights: tuple[float, ...]
    facts: Callable[[Facts], tuple[float, ...]]


def _read() -> list[Risk]:
    tables = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
    return [
        Risk(each["when"], each["doubt"], tuple(each["by"].values()), attrgetter(*each["by"]))
        for each in tables.values()
    ]


_RISKS = _read()


def log_chance(facts: Facts) -> float:
    total, reach = 0.0, sqrt(facts.need)
    for when, doubt, weights, chosen in _RISKS:
        if getattr(facts, when):
            total += escape(sum(map(mul, weights, chosen(facts))) / (1 + doubt * reach))
    return total


def escape(margin: float) -> float:
    """The logarithm of the logistic curve, eased so that a lost cause still has a slope."""
    if margin > -3:
        return _SLOPE * (min(margin, _SAFE) - _SAFE) - log1p(exp(-margin))
    return _SLOPE * (-3 - _SAFE) - log1p(exp(3)) - 2 * log1p((-3 - margin) / 2)
