"""Counting what is on the table, scoring the Script, and judging the film."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, product
from typing import NamedTuple, assert_never

from engine.content.board import Board
from engine.content.scripts import ScriptHalf, ScriptMiddle
from engine.state import Cause, Outcome, Table, Take
from engine.terms import GENRES, TOKENS_PER_GENRE, Genre, Mood, listed, name
from engine.vocabulary.base import Count

Cut = tuple[Mood | None, ...]  # the mood in each Editing Room slot

_VERDICTS: dict[Cause, str] = {
    "low": "So Bad It's Great!",
    "mediocre": "Mediocre",
    "genre": "Wrong Genre",
    "company": "Shelved by the Studio",
    "budget": "Out of Money",
    "schedule": "Out of Time",
}


def times_scored(half: ScriptHalf, cut: Cut) -> int:
    first, last = half.moods[0], half.moods[-1]
    match half.form:
        case "each" | "each_or":
            return sum(mood in half.moods for mood in cut)
        case "every_two":
            return cut.count(first) // 2
        case "each_and":
            return min(cut.count(first), cut.count(last))
        case "last_two":
            return cut[3:].count(first)
        case "between":
            return cut[1:-1].count(first)
        case "in_a_row" | "adjacent":
            return sum(pair in ((first, last), (last, first)) for pair in pairwise(cut))
    assert_never(half.form)


def halves(table: Table) -> tuple[ScriptHalf, ScriptHalf]:
    return table.content.tops[table.script[0]], table.content.bottoms[table.script[-1]]


def middle(table: Table) -> ScriptMiddle | None:
    return table.content.middles.get(table.script[1])


def script_points(table: Table, cut: Cut) -> tuple[int, ...]:
    weight = table.laws.script_weight
    return tuple(half.points * weight * times_scored(half, cut) for half in halves(table))


def cuts(table: Table) -> Iterable[Cut]:
    """Each way to settle the film's two-colour Scenes."""
    return product(*(table.moods_of(take) if take else (None,) for take in table.editing))


def tokens_on(takes: Iterable[Take | None]) -> Counter[Genre]:
    return Counter(token for take in takes if take for token in take.tokens)


def supply(table: Table) -> tuple[Genre, ...]:
    """The genres that have a token left."""
    placed = [token for take in table.storyboard + table.editing if take for token in take.tokens]
    return tuple([genre for genre in GENRES if placed.count(genre) < TOKENS_PER_GENRE])


class GenreGap(NamedTuple):
    missing: dict[Genre, int]
    banned: dict[Genre, int]

    @property
    def size(self) -> int:
        return sum(self.missing.values()) + sum(self.banned.values())

    def text(self) -> str:
        return listed(
            [f"needs {count} more {name(genre)}" for genre, count in self.missing.items()]
            + [f"has {count} banned {name(genre)}" for genre, count in self.banned.items()]
        )


def genre_gap(table: Table, adding: Take | None = None) -> GenreGap:
    """How far the film is from the middle of the Script, were this Scene added to it."""
    if (card := middle(table)) is None:
        return GenreGap({}, {})
    have = tokens_on((*table.editing, adding))
    return GenreGap(
        {genre: need - have[genre] for genre, need in card.requires.items() if have[genre] < need},
        {genre: have[genre] for genre in card.bans if have[genre]},
    )


def tally(table: Table, count: Count, cut: Cut) -> int:
    match count.of:
        case "problems":
            return sum(map(bool, table.problems))
        case "pieces":
            return len(table.tiles)
        case "scenes":
            return cut.count(count.mood) if count.mood else len(table.film)
        case "moods":
            return len(set(cut) - {None})
        case "tokens":
            tokens = tokens_on(table.editing)
            return tokens[count.genre] if count.genre else tokens.total()
        case "genres":
            return len(tokens_on(table.editing))
        case "unused_dice":
            return table.pool.count(count.face) if count.face else len(table.pool)
        case "locked_dice":
            staying = ("locked",) if "no_locking" in table.laws.switches else ("locked", "placed")
            return sum(die.status in staying for die in table.dice)
        case "todo":
            return sum(map(bool, table.todo))
        case "budget" | "schedule" | "quality":
            return int(getattr(table, count.of))
    assert_never(count.of)


def wins_with(table: Table, quality: int) -> bool:
    """Whether this final Quality is one that can win."""
    if quality == 0:
        return "high_only" not in table.laws.switches
    return quality >= table.quality_to_win and "low_only" not in table.laws.switches


def winning_quality(table: Table) -> str:
    """Such as "11 or more, or exactly 0"."""
    ways = {table.quality_to_win: f"{table.quality_to_win} or more", 0: "exactly 0"}
    return ", or ".join(way for quality, way in ways.items() if wins_with(table, quality))


class Ending(NamedTuple):
    cut: Cut
    quality: int
    outcome: Outcome


def verdict(board: Board, cause: Cause, quality: int) -> str:
    if cause != "high":
        return _VERDICTS[cause]
    return board.verdicts[max(0, len(board.verdicts) - 1 - (board.quality_max - quality))]


def ending(table: Table, cut: Cut) -> Ending:
    """How the film would be received, were it scored as it stands."""
    board = table.content.board
    points = script_points(table, cut)
    scored = table.copy()
    quality = scored.quality = max(0, min(board.quality_max, table.quality + sum(points)))
    cause: Cause = "high" if quality else "low"
    if genre_gap(table).size:
        cause = "genre"
    elif 0 < quality < table.quality_to_win:
        cause = "mediocre"
    elif not wins_with(table, quality) or not all(
        goal.allows(tally(scored, goal, cut)) for goal in table.laws.goals
    ):
        cause = "company"
    won, words = cause in ("high", "low"), verdict(board, cause, quality)
    return Ending(cut, quality, Outcome(True, won, words, cause, points, table.quality))


def endings(table: Table) -> list[Ending]:
    """The different results that the two-colour Scenes allow: winning first, then best first."""
    found: dict[tuple[int, bool], Ending] = {}
    for cut in cuts(table):
        result = ending(table, cut)
        found.setdefault((result.quality, result.outcome.won), result)
    return sorted(found.values(), key=lambda each: (each.outcome.won, each.quality), reverse=True)


def final_ending(table: Table) -> Ending:
    """That of a game which is over."""
    assert table.outcome
    return Ending(next(iter(cuts(table))), table.quality, table.outcome)


class ScoreSheet(NamedTuple):
    """Together these take the Quality from before the scoring to after it."""

    halves: tuple[int, ...]  # as printed
    weighting: int  # from a card that multiplies them
    track: int  # what the end of the track cuts off


def score_sheet(table: Table, ending: Ending) -> ScoreSheet:
    printed = tuple(half.points * times_scored(half, ending.cut) for half in halves(table))
    points = sum(ending.outcome.points)
    track = ending.quality - ending.outcome.quality_before - points
    return ScoreSheet(printed, points - sum(printed), track)


def goal_counts(table: Table) -> list[int]:
    """How the film stands for each goal, in the cut that comes nearest to meeting them."""

    def distance(counts: list[int]) -> int:
        pairs = zip(table.laws.goals, counts, strict=True)
        return sum(0 if goal.allows(n) else abs(goal.at_least - n) for goal, n in pairs)

    by_cut = ([tally(table, goal, cut) for goal in table.laws.goals] for cut in cuts(table))
    return min(by_cut, key=distance)


def yet_to_act(table: Table) -> list[str]:
    """The titles of the cards that will take effect between the last turn's end and the scoring."""
    moments = (table.laws.triggers.get(moment, ()) for moment in ("turn_end", "game_end"))
    return list(dict.fromkeys(table.title_of(card) for each in moments for card, _ in each))
