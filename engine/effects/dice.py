"""Turning, rolling, losing and getting back the Crew dice."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Literal

from engine.effects.run import Run, chore, handles
from engine.rules.grid import on_set
from engine.rules.spaces import action_at
from engine.state import Die, Option, Step, Table
from engine.terms import DICE, ICONS, Face, icons, name, names
from engine.tuples import without
from engine.vocabulary.dice import (
    LoseDice,
    RecoverDice,
    ReopenActions,
    RerollDice,
    TurnDice,
    UnlockDice,
    includes_none,
)

Dice = tuple[Face, ...]


def add_to_pool(table: Table, faces: Iterable[Face]) -> None:
    table.pool = tuple(sorted((*table.pool, *faces)))


def pick_up(run: Run, dice: Iterable[Die], reroll: bool) -> None:
    dice = tuple(dice)
    run.state.dice = without(run.state.dice, *dice)
    faces = tuple(die.face for die in dice)
    if reroll:
        _reroll(run, faces)
    else:
        add_to_pool(run.state, faces)
        run.did("dice", f"took back {icons(faces)}")


def _reroll(run: Run, faces: Dice) -> None:
    rolled = run.rolled(len(faces))
    add_to_pool(run.state, rolled)
    run.did("dice", f"re-rolled {icons(faces)} and got {icons(rolled)}", reveals=True)


def _among(table: Table, faces: Dice) -> Dice:
    return tuple(face for face in table.pool if face in faces)


def _unspent(table: Table, faces: Dice) -> Dice:
    """A die placed this turn can be taken back, so placing it does not keep it from being lost."""
    placed = (die.face for die in table.dice if die.status == "placed" and die.face in faces)
    return tuple(sorted((*_among(table, faces), *placed)))


def _no_such_die(table: Table, effect: RerollDice | LoseDice) -> str | None:
    dice = (_unspent if type(effect) is LoseDice else _among)(table, effect.faces)
    return None if dice else "There is no unused die for it to work on."


def _dice_option(dice: Dice) -> Option:
    return Option("+".join(dice), icons(dice), "", names(dice)) if dice else Option("none", "None")


def _pick_dice(run: Run, prompt: str, dice: Dice, sizes: Iterable[int]) -> Dice:
    groups = dict.fromkeys(group for size in sizes for group in combinations(dice, size))
    return run.pick(prompt, list(groups), _dice_option)


def may_stop_turning(effect: TurnDice, step: Step) -> bool:
    return step.subject == "more" or includes_none(effect.count)


def _turnings(table: Table, effect: TurnDice) -> list[tuple[Face, Face]]:
    dice = dict.fromkeys(_among(table, effect.faces))
    return [(old, new) for old in dice for new in effect.to if old != new]


def _nothing_to_turn(table: Table, effect: TurnDice) -> str | None:
    for face in table.pool:
        if face in effect.faces and effect.to != (face,):
            return None
    return "There is no unused die for it to turn."


@cache
def _turning_option(turning: tuple[Face, Face] | None) -> Option:
    if turning is None:
        return Option("done", "Done", "✅")
    old, new = turning
    return Option(f"{old}>{new}", f"{ICONS[old]} → {ICONS[new]}", "", f"{name(old)} to {name(new)}")


@handles(TurnDice, unless=_nothing_to_turn)
def _turn_dice(run: Run, effect: TurnDice) -> None:
    state = run.state
    old = _among(state, effect.faces)
    if effect.count == "all":
        new = run.pick("To which face?", effect.to, lambda to: Option(to, name(to), ICONS[to]))
    else:
        stop = [None] if may_stop_turning(effect, run.step) else []
        turning = run.pick("Turn which die?", [*stop, *_turnings(state, effect)], _turning_option)
        if turning is None:
            return
        if left := (len(old) if effect.count == "any" else effect.count) - 1:
            run.then(effect.model_copy(update={"count": left}), subject="more")
        old, new = turning[:1], turning[1]
    state.pool = without(state.pool, *old)
    add_to_pool(state, [new] * len(old))
    run.did("dice", f"turned {icons(old)} to {ICONS[new]}")


@handles(RerollDice, unless=_no_such_die)
def _reroll_dice(run: Run, effect: RerollDice) -> None:
    dice = _among(run.state, effect.faces)
    if effect.count != "all":
        most = DICE if effect.count == "any" else effect.count
        least = 0 if includes_none(effect.count) else 1
        dice = _pick_dice(run, "Re-roll which dice?", dice, range(most, least - 1, -1))
    if dice:
        run.state.pool = without(run.state.pool, *dice)
        _reroll(run, dice)


@handles(LoseDice, unless=_no_such_die)
def _lose_dice(run: Run, effect: LoseDice) -> None:
    state = run.state
    dice = _unspent(state, effect.faces)
    if effect.count != "all":
        dice = _pick_dice(run, "Set which aside?", dice, [min(effect.count, len(dice))])
    for face in dice:
        if face in state.pool:
            state.pool = without(state.pool, face)
        else:
            placed = [die for die in state.dice if (die.face, die.status) == (face, "placed")]
            state.dice = without(state.dice, placed[-1])
    state.aside += len(dice)
    run.note("dice", f"{icons(dice)} set aside for the turn")


def spent_dice(table: Table, source: Literal["actions", "set"]) -> list[Die]:
    from_set = source == "set"
    return [die for die in table.dice if die.status == "used" and on_set(die.spot) == from_set]


def _nothing_to_recover(table: Table, effect: RecoverDice) -> str | None:
    return None if spent_dice(table, effect.source) else "No die is there to take back."


@handles(RecoverDice, unless=_nothing_to_recover)
def _recover_dice(run: Run, effect: RecoverDice) -> None:
    spent = spent_dice(run.state, effect.source)
    count = min(effect.count, len(spent))
    if not effect.reroll:  # which faces come back matters only if they are kept
        faces = tuple(sorted(die.face for die in spent))
        for face in _pick_dice(run, "Take back which dice?", faces, [count]):
            spent.append(spent.pop([die.face for die in spent].index(face)))
    pick_up(run, spent[-count:], effect.reroll)


def locked_dice(table: Table) -> list[Die]:
    return [die for die in table.dice if die.status == "locked"]


@chore("reroll")
def _reroll_locked(run: Run) -> None:
    pick_up(run, run.step.dice, reroll=True)


def _none_locked(table: Table, _: UnlockDice) -> str | None:
    return None if locked_dice(table) else "No dice are locked in."


def _no_rerolls(table: Table, effect: UnlockDice) -> str | None:
    card = table.laws.switches.get("no_rerolls") if effect.reroll else None
    return card and f"{card} forbids re-rolling."


@handles(UnlockDice, unless=_none_locked, ban=_no_rerolls)
def _unlock_dice(run: Run, effect: UnlockDice) -> None:
    pick_up(run, locked_dice(run.state), effect.reroll)


def _board_spaces_used(table: Table) -> list[str]:
    own = ("role", "refresh", "equipment")
    return [space for space in table.used if action_at(table, space).group not in own]


@handles(ReopenActions, unless=lambda t, _: None if _board_spaces_used(t) else "None is taken yet.")
def _reopen_actions(run: Run, _: ReopenActions) -> None:
    run.state.used = without(run.state.used, *_board_spaces_used(run.state))
    run.note("action", "the main board's actions are open again")
