"""Simulated games set against the balance targets, as Markdown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, hypot, inf, sqrt
from typing import NamedTuple, get_args

from bot.cli.simulate import Aim, Batch, Policy
from engine.content import Content
from engine.content.cards import Company
from engine.packs import Library
from engine.simulation.summary import Result, wilson
from engine.terms import MAX_PLAYERS, Difficulty

PLAYERS = range(1, MAX_PLAYERS + 1)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
_BOXES = {False: "Base", True: "Expansion"}
_CREW_WINS = {"easy": (85, 97), "normal": (60, 75), "hard": (30, 45)}
_RAREST = 5


class Played(NamedTuple):
    batch: Batch
    result: Result


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{round(self.value)} ({round(self.low)} to {round(self.high)})"

    def minus(self, other: "Estimate") -> "Estimate":
        """Newcombe's interval, for two separate samples."""
        gap = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(gap, gap - below, gap + above)

    def verdict(self, least: float, most: float) -> str:
        if least <= self.low and self.high <= most:
            return "met"
        if self.high < least or most < self.low:
            return "**missed**"
        return "likely" if least <= self.value <= most else "*doubtful*"

    def against(self, least: float, most: float) -> str:
        return f"{self} {self.verdict(least, most)}"


def win_rate(results: Sequence[Result]) -> Estimate:
    if not results:
        return Estimate(50, 0, 100)
    wins = sum(result.won for result in results)
    low, high = wilson(wins, len(results))
    return Estimate(100 * wins / len(results), 100 * low, 100 * high)


def median_of(values: Iterable[int]) -> Estimate:
    """Its interval is read from the ranks, so it assumes no distribution."""
    ranked = sorted(values)
    middle = len(ranked) // 2
    reach = min(ceil(0.98 * sqrt(len(ranked))), (len(ranked) - 1) // 2)
    return Estimate(ranked[middle], ranked[middle - reach], ranked[middle + reach])


def company_levels(library: Library) -> Iterator[tuple[bool, Company, int]]:
    """Each level of each Company, and whether it needs the expansion."""
    for company in library.content(True).companies.values():
        for level in range(1, max(1, len(company.levels)) + 1):
            yield company.id not in library.content().companies, company, level


def pick(
    games: Sequence[Played],
    expansion: bool,
    difficulty: Difficulty | None = "normal",
    policy: Policy = "crew",
    aim: Aim = "auto",
    players: Sequence[int] = PLAYERS,
    company: tuple[str | None, int] = (None, 1),
) -> list[Result]:
    return [
        result
        for batch, result in games
        if (batch.expansion, batch.policy, batch.aim) == (expansion, policy, aim)
        and (batch.setup.company, batch.setup.level) == company
        and difficulty in (None, batch.setup.difficulty)
        and len(batch.setup.roles) in players
    ]


def report(library: Library, games: Sequence[Played]) -> Iterator[str]:
    yield "### Crew wins, %"
    for expansion, box in _BOXES.items():
        targets = [f"{name}, {least} to {most}" for name, (least, most) in _CREW_WINS.items()]
        yield _table([f"{box}: players", *targets], _crew_rows(games, expansion))
    yield "### Other players, length and meetings"
    base, b_movie = (_measures(games, expansion) for expansion in _BOXES)
    rows = [[*measure, base[measure], b_movie[measure]] for measure in base]
    yield _table(["Measure", "Target", *_BOXES.values()], rows)
    yield "### Roles"
    for expansion, box in _BOXES.items():
        rows = list(_role_rows(library.content(expansion), games, expansion))
        yield _table([f"{box}: points from the mean", "Any table", "1 or 2 players"], rows)
    yield "### Actions and Ideas"
    yield _table(["Kind", "Used", "Least used: uses / games on offer"], _use_rows(library, games))
    yield "### Companies"
    head = ["Company", "Hardness", "Wins, %", "Points below no Company"]
    yield _table(head, _company_rows(library, games))


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _crew_rows(games: Sequence[Played], expansion: bool) -> Iterator[list[str]]:
    for label, players in (*((str(count), [count]) for count in PLAYERS), ("All", PLAYERS)):
        rates = {d: win_rate(pick(games, expansion, d, players=players)) for d in DIFFICULTIES}
        yield [label, *(rate.against(*_CREW_WINS[name]) for name, rate in rates.items())]


def _measures(games: Sequence[Played], expansion: bool) -> dict[tuple[str, str], str]:
    crew = pick(games, expansion)
    novice = win_rate(pick(games, expansion, "easy", "novice"))
    lead = win_rate(crew).minus(win_rate(pick(games, expansion, policy="novice")))
    random = win_rate(pick(games, expansion, "easy", "random"))
    low = win_rate(pick(games, expansion, aim="low"))
    turns = median_of(result.turns for result in crew)
    meetings = median_of(result.meetings for result in crew)
    endings = Counter(result.ending for result in crew).most_common()
    return {
        ("Novice wins on easy, %", "40 to 60"): novice.against(40, 60),
        ("Crew's lead over the novice on normal, points", "25 or more"): lead.against(25, 100),
        ("Random play wins on easy, %", "under 2"): random.against(0, 2),
        ("Crew wins aiming low on normal, %", "25 or more"): low.against(25, 100),
        ("Median turns on normal", "9 to 14"): turns.against(9, 14),
        ("Median meetings on normal", "2 or more"): meetings.against(2, inf),
        ("Endings on normal, %", ""): ", ".join(
            f"{e} {100 * n / len(crew):.0f}" for e, n in endings
        ),
    }


def _role_rows(content: Content, games: Sequence[Played], expansion: bool) -> Iterator[list[str]]:
    """Easy games hide the differences between roles, and so do tables that seat most of them."""
    samples = [
        pick(games, expansion, "normal", players=players)
        + pick(games, expansion, "hard", players=players)
        for players in (PLAYERS, (1, 2))
    ]
    for role in content.roles.values():
        row = [role.title]
        for results in samples:
            mean = win_rate(results).value
            seated = win_rate([result for result in results if role.id in result.used])
            row.append(Estimate(*(figure - mean for figure in seated)).against(-10, 10))
        yield row


def _use_rows(library: Library, games: Sequence[Played]) -> Iterator[list[str]]:
    content = library.content(True)
    results = [result for expansion in _BOXES for result in pick(games, expansion, None)]
    seen = Counter(card for result in results for card in result.seen)
    uses = Counter(card for result in results for card in result.used.elements())
    kinds = {
        "Board actions": list(content.actions),
        "Role actions": [action.id for role in content.roles.values() for action in role.actions],
        "Ideas": list(content.ideas),
        "Equipment": list(content.equipment),
    }
    for kind, cards in kinds.items():
        used = sum(card in uses for card in cards)
        rarest = sorted(cards, key=lambda card: uses[card] / max(1, seen[card]))[:_RAREST]
        counts = ", ".join(f"`{card}` {uses[card]}/{seen[card]}" for card in rarest)
        yield [
            kind,
            f"{used} of {len(cards)} {'met' if used == len(cards) else '*doubtful*'}",
            counts,
        ]


def _company_rows(library: Library, games: Sequence[Played]) -> Iterator[list[str]]:
    for expansion, company, level in company_levels(library):
        rate = win_rate(pick(games, expansion, company=(company.id, level)))
        drop = win_rate(pick(games, expansion)).minus(rate)
        name = company.title + f", level {level}" * bool(company.levels) + " (B-Movie)" * expansion
        winnable = f"{rate} {'met' if rate.value else '*doubtful*'}"
        yield [name, str(company.at_level(level).hardness), winnable, drop.against(0, 100)]
