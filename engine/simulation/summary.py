"""What a number of simulated games add up to."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from math import sqrt
from statistics import fmean, median
from typing import NamedTuple, TypedDict

from engine.content import Content
from engine.simulation.playing import Record

_Z = 1.96  # for 95% confidence


class Result(NamedTuple):
    """The little that is kept of each game."""

    won: bool
    ending: str
    turns: int
    moves: int
    meetings: int
    left: tuple[int, int, int]  # Budget, Schedule and Quality at the end
    digest: str
    seen: frozenset[str]  # cards and actions that were there to be used
    used: Counter[str]


def result_of(record: Record) -> Result:
    state, content = record.game.state, record.game.state.content
    held = (*state.roles, *state.script)
    seen = {*held, *content.actions, *state.equipment, *state.spent_equipment}
    seen.update(action.id for role in state.roles for action in content.roles[role].actions)
    seen.update(take.scene for take in record.start.state.storyboard if take)
    seen.update(filter(None, record.start.state.offer))
    used = Counter(held)
    for event in record.events:
        seen.update(() if event.private else event.cards)
        drawn = event.kind == "problem"
        if drawn or (event.kind in ("action", "idea", "shot", "built") and event.seat is not None):
            used.update(event.cards[:1])
    return Result(
        won=bool(state.outcome and state.outcome.won),
        ending=state.outcome.cause if state.outcome else "unfinished",
        turns=state.turn,
        moves=len(record.moves),
        meetings=sum(event.kind == "meeting" for event in record.events),
        left=(state.budget, state.schedule, state.quality),
        digest=sha256(record.game.save().encode()).hexdigest(),
        seen=frozenset(seen),
        used=used,
    )


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate."""
    rate, pull = wins / games, _Z**2 / games
    spread = _Z * sqrt(rate * (1 - rate) / games + pull / (4 * games))
    low, high = ((rate + pull / 2 + side) / (1 + pull) for side in (-spread, spread))
    return round(max(0.0, low), 4), round(min(1.0, high), 4)


class Spread(TypedDict):
    least: int
    median: float
    mean: float
    most: int


class CardEffect(TypedDict):
    """`effect` is the win rate of the games in which it was used, less that of all the games."""

    kind: str
    title: str
    seen: int  # games
    games: int  # in which it was played, drawn, shot, built, seated or in the final Script
    uses: int
    wins: int
    effect: float | None


class Summary(TypedDict):
    games: int
    wins: int
    low_wins: int
    win_rate: float
    win_interval: tuple[float, float]
    losses: dict[str, int]
    moves: int
    turns: Spread
    meetings: Spread
    budget_left: Spread
    schedule_left: Spread
    quality: Spread
    digest: str
    cards: dict[str, CardEffect]


def _spread(values: Sequence[int]) -> Spread:
    return Spread(
        least=min(values), median=median(values), mean=round(fmean(values), 2), most=max(values)
    )


def summarise(content: Content, results: Sequence[Result]) -> Summary:
    games, wins = len(results), sum(result.won for result in results)
    seen = Counter(card for result in results for card in result.seen)
    used_in = Counter(card for result in results for card in result.used)
    won_with = Counter(card for result in results if result.won for card in result.used)
    uses = Counter(card for result in results for card in result.used.elements())
    budgets, schedules, qualities = zip(*(result.left for result in results), strict=True)
    return Summary(
        games=games,
        wins=wins,
        low_wins=sum(result.ending == "low" for result in results),
        win_rate=round(wins / games, 4),
        win_interval=wilson(wins, games),
        losses=dict(Counter(result.ending for result in results if not result.won).most_common()),
        moves=sum(result.moves for result in results),
        turns=_spread([result.turns for result in results]),
        meetings=_spread([result.meetings for result in results]),
        budget_left=_spread(budgets),
        schedule_left=_spread(schedules),
        quality=_spread(qualities),
        digest=sha256("".join(result.digest for result in results).encode()).hexdigest(),
        cards={
            key: CardEffect(
                kind=card.kind,
                title=card.title,
                seen=seen[key],
                games=used_in[key],
                uses=uses[key],
                wins=won_with[key],
                effect=round(won_with[key] / used_in[key] - wins / games, 4)
                if used_in[key]
                else None,
            )
            for key, card in content.cards.items()
            if seen[key]
        },
    )
