"""The numbers that `/rules` adds to its pages, read from a table so that they are never stale."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.film.model import Film
from engine import BadSetup, Game, Setup, View
from engine.content import Content
from engine.content.cards import Action, Card
from engine.effects.ideas import hand_size
from engine.packs import Library
from engine.rules import grid, scoring, shooting
from engine.rules.laws import laws_of
from engine.rules.spaces import QUEUE_SLOTS, need_of
from engine.terms import RESOURCES, SLOTS, ActionGroup, Resource, counted, listed, name, signed
from engine.vocabulary.compound import walk
from engine.vocabulary.instant import Gain, Resolve, Trade
from engine.vocabulary.needs import NEEDS
from engine.vocabulary.sets import Arrange

_MOST_LINES = 16
_MOST_CARDS = 4


class Source(NamedTuple):
    """A table to read numbers from. Before a game starts, its cards are dealt only to be read."""

    table: View
    heading: str
    is_dealt: bool = False


def source_for(film: Film | None, library: Library, expansion: bool) -> Source:
    """The channel's game or lobby, or else the default cards. Some pages need the expansion."""
    if film and film.started and (film.game.state.content.has_genres or not expansion):
        return Source(film.game.view(), "In this game", is_dealt=True)
    if film and not film.started and (film.options.expansion or not expansion):
        with suppress(BadSetup):
            setup = film.options.setup((None,) * max(1, len(film.seats)))
            table = _bare_table(library.content(film.options.expansion), setup)
            return Source(table, "With this lobby's options")
    table = _bare_table(library.content(expansion), Setup(roles=(None, None)))
    return Source(table, "With the default cards")


def _bare_table(content: Content, setup: Setup) -> View:
    """With no Problem or Scene to change a price."""
    view = Game.start(content, setup, seed=0).game.view()
    problems = (None,) * len(view.problems)
    laws = laws_of(content, setup.company, setup.level, problems)
    return replace(view, problems=problems, laws=laws, storyboard=(None,) * len(SLOTS))


def _price(table: View, action: Action) -> str:
    """What it takes as things stand, and what is printed if a card has changed that."""
    printed, extra = NEEDS[action.need].text, table.laws.action_costs.get(action.group, 0)
    now = need_of(table, action).text + (f", plus ${extra}" if extra > 0 else "")
    if card := table.laws.blocked_actions.get(action.group):
        return f"{printed}, but {card} has Blocked it"
    return now if now == printed else f"{now} just now (usually {printed})"


def _board_actions(table: View, *groups: ActionGroup) -> list[str]:
    """Those of these groups, or all. Two spaces that are alike make one line."""

    def title(action: Action) -> str:
        lead = action.effects[0]
        if isinstance(lead, Resolve) and lead.which in QUEUE_SLOTS:
            return f"{action.title}, {lead.which} slot"
        return action.title

    actions = (
        each for each in table.content.actions.values() if each.group in groups or not groups
    )
    return list(dict.fromkeys(f"{title(action)}: {_price(table, action)}" for action in actions))


def _winning(source: Source) -> Iterator[str]:
    table = source.table
    yield f"To win, finish with Quality of {scoring.winning_quality(table)}"
    yield from (goal.text().rstrip(".") for goal in table.laws.goals)
    board = table.content.board
    if scoring.wins_with(table, board.quality_max):
        yield f"The best verdict, {board.verdicts[-1]}, takes {board.quality_max}"
    yield f"Quality starts at {board.quality_start}, on a track from 0 to {board.quality_max}"


def _ending(source: Source) -> Iterator[str]:
    if source.table.content.board.ends_at_once:
        yield "The game ends as soon as the fifth shot is resolved"
    else:
        yield "The turn of the fifth Scene is played out"


def _start(source: Source) -> Iterator[str]:
    table, setup = source.table, source.table.setup
    dials = getattr(table.content.board, setup.difficulty)
    budget = setup.budget or dials.budget[table.players - 1]
    schedule = setup.schedule or dials.schedule[table.players - 1]
    yield (
        f"On {setup.difficulty}, with {counted(table.players, 'player')}, you start with "
        f"${budget} and {schedule} Schedule"
    )
    yield f"Each hand holds {counted(hand_size(table), 'Idea')}"


def _difficulties(source: Source) -> Iterator[str]:
    for difficulty in ("easy", "normal", "hard"):
        dials = getattr(source.table.content.board, difficulty)
        yield (
            f"{name(difficulty)}, for one to six players: "
            f"Budget {', '.join(f'${each}' for each in dials.budget)}; "
            f"Schedule {', '.join(map(str, dials.schedule))}"
        )


def _tracks(source: Source) -> Iterator[str]:
    board = source.table.content.board
    yield f"Budget goes up to ${board.budget_max}, and Schedule to {board.schedule_max}"


def _bonus(source: Source) -> Iterator[str]:
    table, board = source.table, source.table.content.board
    yield (
        f"For every {counted(board.problems_per_bonus, 'Problem')} resolved, take "
        f"${board.bonus_budget} or {board.bonus_schedule} Schedule"
        + (f"; the count stands at {table.toward_bonus}" if source.is_dealt else "")
    )


def _pieces(source: Source) -> Iterator[str]:
    table = source.table
    for action in table.content.actions.values():
        for effect in walk(action.effects):
            if isinstance(effect, Arrange) and effect.mode != "move":
                cost = grid.start_arranging(table, effect.mode, effect.cost).cost
                usually = f" just now (usually ${effect.cost})" if cost != effect.cost else ""
                yield f"A Set Piece costs ${cost}{usually}"
    size = table.content.board.set_size
    yield f"The Set is {size} squares by {size}, and a piece is 2 by 2"


def _slots(source: Source) -> Iterator[str]:
    table = source.table
    for slot, printed in enumerate(table.content.board.storyboard):
        cost = shooting.scene_cost(table, slot)
        usually = f" just now (usually ${printed.cost})" if cost != printed.cost else ""
        effects = (signed(*shift) for shift in shooting.slot_shifts(table, slot))
        yield f"{name(SLOTS[slot])} slot: {listed([f'${cost}{usually}', *effects])}"


def _role_actions(source: Source) -> list[tuple[Card, Action]]:
    table = source.table
    roles = table.roles if source.is_dealt else table.content.roles
    return [
        (role, each)
        for role in map(table.content.roles.__getitem__, roles)
        for each in role.actions
    ]


def _roles(source: Source) -> Iterator[str]:
    for role, action in _role_actions(source):
        yield f"{action.title} ({role.title}): {_price(source.table, action)}"


def _equipment(source: Source) -> Iterator[str]:
    table = source.table
    if not source.is_dealt:
        yield f"The team is dealt {counted(len(table.equipment), 'Equipment card')}"
    else:
        for card in map(table.content.equipment.__getitem__, table.equipment):
            yield f"{card.title}: {_price(table, card)}"


def _genre_fee(source: Source) -> Iterator[str]:
    for action in source.table.content.actions.values():
        if action.group == "genre":
            yield action.text.rstrip(".")


def _gives(card: Card, resource: Resource) -> bool:
    return any(
        isinstance(word, Gain | Trade) and resource in dict(word.amounts)
        for word in walk(card.words())
    )


def _income(source: Source) -> Iterator[str]:
    table = source.table
    for role, action in _role_actions(source):
        if any(_gives(action, resource) for resource in RESOURCES):
            yield f"{action.title} ({role.title}): {action.text.rstrip('.')}"
    for resource in RESOURCES:
        if ideas := [idea.title for idea in table.content.ideas.values() if _gives(idea, resource)]:
            yield f"Ideas that add {name(resource)} include {listed(ideas[:_MOST_CARDS])}"


def _taking(*groups: ActionGroup) -> Callable[[Source], list[str]]:
    return lambda source: _board_actions(source.table, *groups)


# By the names that the pages ask for them with.
FIGURES: dict[str, Callable[[Source], Iterable[str]]] = {
    "winning": _winning,
    "ending": _ending,
    "start": _start,
    "difficulties": _difficulties,
    "tracks": _tracks,
    "bonus": _bonus,
    "pieces": _pieces,
    "slots": _slots,
    "roles": _roles,
    "income": _income,
    "equipment": _equipment,
    "genre-fee": _genre_fee,
    "actions": _taking(),
    "resolve": _taking("resolve"),
    "build": _taking("build"),
    "intern": _taking("intern"),
    "meeting": _taking("meeting"),
    "todo": _taking("todo"),
    "refresh": _taking("refresh"),
    "genre": _taking("genre", "clear"),
}
OF_THE_EXPANSION = frozenset({"equipment", "genre"})


def figures(source: Source, wanted: Iterable[str]) -> list[str]:
    return [line for key in wanted for line in FIGURES[key](source)][:_MOST_LINES]
