"""Simulated games as a report to read."""

from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Column, Table

from engine.simulation.summary import CardEffect, Spread, Summary, wilson
from engine.terms import counted

_LOSSES = {
    "budget": "out of money",
    "schedule": "out of time",
    "mediocre": "mediocre",
    "genre": "wrong genre",
    "company": "shelved by the Company",
}
# Each kind of card, and what using one means.
_KINDS = {
    "role": ("Roles", "Seated"),
    "idea": ("Ideas", "Played"),
    "problem": ("Problems", "Drawn"),
    "equipment": ("Equipment", "Used"),
    "set_piece": ("Set Pieces", "Built"),
    "scene": ("Scenes", "Shot"),
    "script_top": ("Script tops", "Final"),
    "script_middle": ("Script middles", "Final"),
    "script_bottom": ("Script bottoms", "Final"),
}


def print_report(heading: str, summary: Summary, seconds: float) -> None:
    """The cards come first, so that the result is what is left on the screen."""
    console = Console(markup=False, emoji=False, highlight=False)
    for kind, (title, verb) in reversed(_KINDS.items()):
        if cards := [card for card in summary["cards"].values() if card["kind"] == kind]:
            console.print(_card_table(title, verb, cards))
    console.print(
        "Seen and the column after it count games. Effect is the win rate of the games in which a "
        "card was used, less that of all games, in points. That need not be its doing.\n",
        style="dim",
    )
    console.print(_action_table(summary))
    games = counted(summary["games"], "simulated game")
    console.print(f"{games}: {heading} ({seconds:.1f} s)", style="bold")
    overview = Table.grid(Column(style="bold"), Column(), padding=(0, 2))
    for row in _overview(summary):
        overview.add_row(*row)
    console.print(overview)


def _overview(summary: Summary) -> Iterator[tuple[str, str]]:
    games, wins = summary["games"], summary["wins"]
    losses = (
        f"{_LOSSES.get(why, why)} {count / games:.0%}" for why, count in summary["losses"].items()
    )
    yield "Won", f"{wins / games:.1%} (95% interval {_interval(wins, games)})"
    yield "So Bad It's Great!", f"{summary['low_wins'] / games:.1%} of games"
    yield "Lost", ", ".join(losses) or "none"
    yield "Turns", _spread(summary["turns"])
    yield "Meetings", _spread(summary["meetings"])
    yield "Budget left", _spread(summary["budget_left"])
    yield "Schedule left", _spread(summary["schedule_left"])


def _interval(wins: int, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{low * 100:.0f}–{high:.0%}"


def _spread(spread: Spread) -> str:
    return f"median {spread['median']:g}, from {spread['least']} to {spread['most']}"


def _table(title: str, *figures: str) -> Table:
    columns = (Column(each, justify="right") for each in figures)
    return Table(Column(title, min_width=24), *columns, box=box.SIMPLE_HEAD)


def _card_table(title: str, verb: str, cards: list[CardEffect]) -> Table:
    table = _table(title, "Seen", verb, "Won", "95% interval", "Effect")
    for card in sorted(cards, key=lambda card: (card["effect"] is None, -(card["effect"] or 0))):
        games, wins, effect = card["games"], card["wins"], card["effect"]
        figures = (
            ()
            if effect is None
            else (f"{wins / games:.0%}", _interval(wins, games), f"{round(effect * 100):+}")
        )
        table.add_row(card["title"], str(card["seen"]), str(games), *figures)
    return table


def _action_table(summary: Summary) -> Table:
    table = _table("Actions", "Games", "Times a game")
    actions = {key: card for key, card in summary["cards"].items() if card["kind"] == "action"}
    titles = [card["title"] for card in actions.values()]
    for key, card in actions.items():
        title = card["title"] if titles.count(card["title"]) == 1 else f"{card['title']} ({key})"
        table.add_row(title, str(card["seen"]), f"{card['uses'] / card['seen']:.2f}")
    return table
