"""A plan's moves as a few short phrases."""

from collections.abc import Sequence

from engine.moves import Act, Choose, Place, Put, Shoot, Strike, TakeBack
from engine.planner.playing import Played
from engine.rules.shooting import shot_cost
from engine.rules.spaces import action_at, space_title
from engine.terms import ICONS, icons, listed
from engine.vocabulary.dice import TurnDice

_REARRANGE = "re-arrange the Set"


def paid(played: Played) -> int:
    if isinstance(played.move, Shoot):
        return shot_cost(played.before, played.move)
    return max(0, played.before.budget - played.after.budget)


def steps(line: Sequence[Played]) -> tuple[str, ...]:
    """A phrase for each action with its decisions, and one for each run of like moves."""
    groups: list[list[Played]] = []
    for played in line:
        alike = groups and type(played.move) is type(groups[-1][0].move) is not Act
        if groups and (played.before.decision or alike):
            groups[-1].append(played)
        else:
            groups.append([played])
    return tuple(map(_phrase, groups))


def _phrase(group: list[Played]) -> str:
    first, table = group[0].move, group[0].before
    moves = [played.move for played in group]
    price = f" (${cost})" if (cost := sum(map(paid, group))) else ""
    match first:
        case TakeBack():
            return f"Take back {icons(move.face for move in moves if type(move) is TakeBack)}"
        case Strike():
            return f"Discard {listed(table.title_of(m.piece) for m in moves if type(m) is Strike)}"
        case Place():
            dice = (f"{ICONS[move.face]} on {move.spot}" for move in moves if type(move) is Place)
            return f"Lock in {listed(dice)}"
        case Shoot(slot, placed):
            take = table.storyboard[slot]
            assert take
            return f"Shoot {table.title_of(take.scene)} with {icons(f for _, f in placed)}{price}"
    details = listed(_details(group))
    if not isinstance(first, Act):
        return f"{_capitalised(details) or 'Finish this action'}{price}"
    spent = f" with {icons(first.dice)}" if first.dice else ""
    if action_at(table, first.space).group == "build" and details:
        return f"{_capitalised(details)}{spent}{price}"
    return f"{space_title(table, first.space)}{spent}{price}{': ' + details if details else ''}"


def _details(group: list[Played]) -> list[str]:
    details = []
    for played in group:
        move, table = played.move, played.before
        if isinstance(move, Put):
            building = move.piece in table.offer
            title = table.title_of(move.piece)
            if building:
                details.append(f"build {title} at {move.corner}")
            elif _REARRANGE not in details:
                details.append(_REARRANGE)
        elif isinstance(move, Choose) and table.decision:
            label = next(each.label for each in table.decision.options if each.key == move.option)
            if move.option != "done":
                turns = "turn " if type(table.agenda[0].task) is TurnDice else ""
                details.append(turns + label.removesuffix("."))
        if None in table.problems and _draws(played):
            details.append("draw a Problem")
    return details


def _draws(played: Played) -> bool:
    return any(event.kind == "problem" and event.reveals and event.cards for event in played.events)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
