"""How the film is shaping up: its likely Script points, its genres and its Company's goals."""

from functools import lru_cache
from itertools import product

from engine.content import Content
from engine.content.scripts import ScriptHalf
from engine.rules.scoring import Cut, cuts, tally, times_scored
from engine.state import Table, Take
from engine.terms import MOODS, Genre, Mood
from engine.tuples import put

# The share of Scenes picked for their mood out of two. Dice and money decide the rest.
_PICKED = 0.7


@lru_cache(maxsize=32768)
def _expected(content: Content, card: str, leaning: int, cut: Cut) -> float:
    """How often a Script half will score, if the crew wants that (1) or does not (-1)."""
    half = content.cards[card]
    assert isinstance(half, ScriptHalf)
    if None not in cut:
        return times_scored(half, cut)
    slot, other = cut.index(None), _other_than(half.moods)
    outcomes = {
        mood: _expected(content, card, leaning, put(cut, slot, mood))
        for mood in (*half.moods, other)
    }
    ranked = sorted((outcomes.get(m, outcomes[other]) for m in MOODS), reverse=leaning < 0)
    count = len(MOODS)
    return sum(
        times * (_PICKED * (2 * rank + 1) / count**2 + (1 - _PICKED) / count)
        for rank, times in enumerate(ranked)
    )


def _other_than(moods: tuple[Mood, ...]) -> Mood:
    return next(mood for mood in MOODS if mood not in moods)


Film = tuple[tuple[Mood | None, ...], ...]  # the moods that each slot could have


def film_of(table: Table) -> Film:
    return tuple([table.moods_of(take) if take else (None,) for take in table.editing])


@lru_cache(maxsize=2048)
def script_points(
    content: Content, script: tuple[str, ...], weight: int, film: Film, sign: int
) -> float:
    """The points to expect at the end, for a crew that wants many (1) or few (-1)."""

    def points(cut: Cut) -> float:
        total = 0.0
        for half in (content.tops[script[0]], content.bottoms[script[-1]]):
            other = _other_than(half.moods)
            plain = tuple([mood if mood is None or mood in half.moods else other for mood in cut])
            leaning = 1 if half.points * weight * sign > 0 else -1
            total += half.points * weight * _expected(content, half.id, leaning, plain)
        return total

    return sign * max(sign * points(cut) for cut in product(*film))


def genre_shortfall(table: Table, *adding: Take | None) -> tuple[int, int]:
    """The genre tokens that the film would lack, and those it would have to be rid of."""
    if not table.content.has_genres:
        return 0, 0
    tokens = [token for take in (*table.editing, *adding) if take for token in take.tokens]
    return _shortfall(table.content, table.script[1], tuple(sorted(tokens)))


@lru_cache(maxsize=4096)
def _shortfall(content: Content, middle: str, tokens: tuple[Genre, ...]) -> tuple[int, int]:
    card = content.middles[middle]
    missing = sum(max(0, need - tokens.count(genre)) for genre, need in card.requires.items())
    return missing, sum(map(tokens.count, card.bans))


def goal_margins(table: Table, adding: Take | None, left: int) -> list[float]:
    """For each of the Company's goals, how far it is likely to be passed or missed."""
    if adding:
        table = table.copy()
        table.editing = put(table.editing, table.editing.index(None), adding)
    margins = []
    for goal in table.laws.goals:
        counts = [tally(table, goal, cut) for cut in cuts(table)]
        grows = {"moods": 0.75, "genres": 0.6, "tokens": 1.2, "scenes": 0.5}.get(goal.of, 0.3)
        over = min(counts) - goal.at_most if goal.at_most is not None else -99
        margins.append(0.5 + min(max(counts) + grows * left - goal.at_least, 0.3 * left - over))
    return margins
