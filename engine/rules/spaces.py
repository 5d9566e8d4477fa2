"""Action spaces, and the dice that can pay for them or be locked in on them."""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from engine.content import Content
from engine.content.cards import Action
from engine.moves import Act, Place
from engine.rules.laws import Laws
from engine.state import Die, Table
from engine.terms import FACES, Face
from engine.tuples import without
from engine.vocabulary.instant import PlayIdea, Resolve
from engine.vocabulary.needs import NEEDS, Need

Dice = tuple[Face, ...]

QUEUE_SLOTS = ("left", "middle", "right")
TODO_SOURCES = ("todo_1", "todo_2")


def action_spaces(table: Table) -> dict[str, Action]:
    """The spaces that the active player may use, by key."""
    seat = table.active
    return _action_spaces(table.content, table.roles[seat], seat, table.equipment)


@lru_cache(maxsize=512)
def _action_spaces(
    content: Content, role: str, seat: int, equipment: tuple[str, ...]
) -> dict[str, Action]:
    board = content.actions.values()
    return {
        **{action.id: action for action in board if action.group != "refresh"},
        **{action.id: action for action in content.roles[role].actions},
        **{f"{action.id}.{seat + 1}": action for action in board if action.group == "refresh"},
        **{card: content.equipment[card] for card in equipment},
    }


def action_at(table: Table, space: str) -> Action:
    """The action on any space, whoever owns it."""
    action = table.content.cards[space.partition(".")[0]]
    assert isinstance(action, Action)
    return action


def subject_of(table: Table, action: Action) -> str | None:
    """The card in the slot that this action belongs to: a Problem, or a saved Idea."""
    lead = action.effects[0]
    if type(lead) is PlayIdea and lead.source in TODO_SOURCES:
        return table.todo[TODO_SOURCES.index(lead.source)]
    if type(lead) is Resolve and lead.which in QUEUE_SLOTS:
        return table.problems[QUEUE_SLOTS.index(lead.which)]
    return None


def space_title(table: Table, space: str) -> str:
    """A name that tells the space from its neighbours, such as "Resolve Rain Delay"."""
    action = action_at(table, space)
    subject = subject_of(table, action)
    match action.effects[0]:
        case Resolve(which=which) if action.group == "resolve":
            return f"{action.title} {table.title_of(subject) if subject else f'({which} slot)'}"
        case PlayIdea(source=source) if action.group == "todo":
            return f"Play {table.title_of(subject) if subject else f'To Do slot {source[-1]}'}"
    return action.title


def need_of(table: Table, action: Action) -> Need:
    return _need(table.laws, action)


def _need(laws: Laws, action: Action) -> Need:
    return laws.needs.get(action.group) or NEEDS[action.need]


def dice_on(table: Table, spot: str) -> tuple[Face, ...]:
    """The faces waiting on a space, placed this turn or locked in."""
    return tuple([die.face for die in table.dice if die.spot == spot and die.status != "used"])


def price_of(table: Table, move: Act) -> int:
    """The money that taking an action this way costs, before any that its effects ask for."""
    action = action_at(table, move.space)
    need = need_of(table, action)
    short = len(move.dice) < need.dice and len(move.dice + dice_on(table, move.space)) < need.dice
    return table.laws.action_costs.get(action.group, 0) + (need.cash if short else 0)


def spend_dice(table: Table, move: Act) -> None:
    spot = move.space
    table.pool = without(table.pool, *move.dice)
    kept = [Die(spot, die.face, "used") if die.spot == spot else die for die in table.dice]
    table.dice = (*kept, *[Die(spot, face, "used") for face in move.dice])
    table.used += (spot,)


class Uses(NamedTuple):
    acts: tuple[Act, ...]
    locks: tuple[Place, ...]


@lru_cache(maxsize=16384)
def uses(
    space: str,
    need: Need,
    waiting: tuple[Face, ...],
    pool: tuple[Face, ...],
    banned: tuple[Face, ...],
    wild: bool,
) -> Uses:
    """Every different way to complete a space with the pool, or to add a die short of that."""
    return _on_space(space, *_payments(need, waiting, pool, banned, wild))


@lru_cache(maxsize=8192)
def _on_space(space: str, payments: tuple[Dice, ...], lockable: Dice) -> Uses:
    acts = tuple([Act(space, dice) for dice in payments])
    return Uses(acts, tuple([Place(space, face) for face in lockable]))


@lru_cache(maxsize=16384)
def _payments(
    need: Need, waiting: Dice, pool: Dice, banned: Dice, wild: bool
) -> tuple[tuple[Dice, ...], Dice]:
    suiting = _suiting(need, waiting, banned, wild)
    missing = max(0, need.dice - len(waiting))
    counts = (missing, missing - 1) if need.cash and missing else (missing,)
    payments = dict.fromkeys([dice for count in counts for dice in combinations(pool, count)])
    lockable = dict.fromkeys(pool) if missing > 1 else {}
    return (
        tuple([dice for dice in payments if dice in suiting]),
        tuple([face for face in lockable if (face,) in suiting]),
    )


@lru_cache(maxsize=1024)
def _suiting(need: Need, waiting: Dice, banned: Dice, wild: bool) -> frozenset[Dice]:
    """Every handful that may join the waiting dice."""

    def suits(dice: Dice) -> bool:
        faces = set(dice)
        if not faces.isdisjoint(banned):
            return False
        if wild:
            faces.discard("vfx")
        return faces.issubset(need.faces) and not (need.matching and len(faces) > 1)

    sizes = range(max(0, need.dice - len(waiting)) + 1)
    handfuls = (dice for size in sizes for dice in combinations_with_replacement(FACES, size))
    return frozenset(dice for dice in handfuls if suits(waiting + dice))


def uses_of(table: Table, space: str, action: Action) -> Uses:
    waiting = dice_on(table, space)
    return uses(space, need_of(table, action), waiting, table.pool, *_face_rules(table.laws))


def _face_rules(laws: Laws) -> tuple[Dice, bool]:
    return laws.banned_for_actions, "tame_vfx" not in laws.switches


class Offer(NamedTuple):
    """An action that is not Blocked, on the terms that the laws give it."""

    space: str
    action: Action
    need: Need
    plain: bool  # it has no price, and which dice pay for it makes no difference


@lru_cache(maxsize=256)
def _offers(
    content: Content, role: str, seat: int, equipment: tuple[str, ...], laws: Laws
) -> list[Offer]:
    offers = []
    for space, action in _action_spaces(content, role, seat, equipment).items():
        if (group := action.group) not in laws.blocked_actions:
            need = _need(laws, action)
            plain = not (
                need.cash or group in laws.action_costs or action.minds or action.plays_ideas
            )
            offers.append(Offer(space, action, need, plain))
    return offers


def open_uses(table: Table) -> list[tuple[Offer, Uses]]:
    """Each space that the active player can still take, with the ways to put dice on it."""
    laws, pool, used, seat = table.laws, table.pool, table.used, table.active
    banned, wild = _face_rules(laws)
    waiting: dict[str, Dice] = {}
    for spot, face, status in table.dice:
        if status != "used":
            waiting[spot] = (*waiting.get(spot, ()), face)
    return [
        (offer, uses(space, offer.need, waiting.get(space, ()), pool, banned, wild))
        for offer in _offers(table.content, table.roles[seat], seat, table.equipment, laws)
        if (space := offer.space) not in used and (pool or space in waiting)
    ]
