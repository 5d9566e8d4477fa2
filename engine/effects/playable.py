"""Whether a card or an action can be chosen."""

from itertools import chain, takewhile

from engine.effects.run import Run, effect_obstacle, forbidding
from engine.rules.shooting import room_for_problems
from engine.state import Table
from engine.terms import PROBLEM_SLOTS, Resource, amount, name
from engine.vocabulary.compound import Effect, Fork
from engine.vocabulary.instant import DrawProblem, Pay, Resolve


def unaffordable(table: Table, resource: Resource, size: int) -> str | None:
    if resource == "quality":
        return f"It costs {size} Quality, which you do not have." if size > table.quality else None
    if size >= getattr(table, resource):
        price = amount(resource, size)
        return f"Paying {price} would empty the {name(resource)} and shut down production."
    return None


def price_obstacle(table: Table, effects: tuple[Effect, ...]) -> str | None:
    owed: dict[Resource, int] = {}
    for effect in effects:
        if effect.do == "pay":
            for resource, size in effect.amounts:
                owed[resource] = owed.get(resource, 0) + size
                if reason := unaffordable(table, resource, owed[resource]):
                    return reason
    return None


def room_obstacle(table: Table, effects: tuple[Effect, ...]) -> str | None:
    room = room_for_problems(table)
    for effect in effects:
        if type(effect) is Resolve:
            room += PROBLEM_SLOTS if effect.which == "all" else 1
        elif type(effect) is DrawProblem and (room := room - effect.count) < 0:
            return "It draws a Problem, and the Problem queue has no room."
    return None


def obstacle(table: Table, effects: tuple[Effect, ...]) -> str | None:
    """Why these effects cannot be chosen.

    Every price must be met, every Problem drawn must fit, and any cost that they open with must be
    paid. Of the rest, those that can act do, and at least one must.
    """
    if len(effects) == 1:
        return effect_obstacle(table, effects[0])
    if reason := room_obstacle(table, effects) or price_obstacle(table, effects):
        return reason
    acts = False
    for effect in effects:
        if type(effect) is Pay:  # what follows may have a price of its own
            table = table.copy()
            for resource, size in effect.amounts:
                setattr(table, resource, getattr(table, resource) - size)
        elif stuck := effect_obstacle(table, effect):
            if effect.is_cost:
                return stuck
            reason = reason or stuck
        elif effect.is_cost:
            acts = True
        elif not effect.is_drawback:
            return None
    return None if acts else reason


def shortfalls(table: Table, effects: tuple[Effect, ...]) -> list[str]:
    """Why parts of effects that can be chosen will not happen.

    Past the first that acts, only a ban is sure: that one may give the others something to act on.
    """
    wanted = (effect for effect in effects if type(effect) is not Pay)
    idle = takewhile(bool, (effect_obstacle(table, effect) for effect in wanted))
    forks = ((*each.then, *each.otherwise) for each in effects if isinstance(each, Fork))
    bans = (forbidding(table, effect) for effect in chain(effects, *forks))
    return list(dict.fromkeys(filter(None, chain(idle, bans))))


def then_if_paid(run: Run, effects: tuple[Effect, ...], source: str | None = None) -> None:
    """Queue effects that nobody chose. If they have a price that cannot be met, none happens."""
    if not price_obstacle(run.state, effects):
        run.then(*effects, source=source)
