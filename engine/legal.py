"""The one list of legal moves, which feeds validation, menus, autocomplete and computer players."""

from functools import lru_cache

from engine.content.cards import Action
from engine.effects.playable import obstacle, unaffordable
from engine.moves import Act, Choose, EndTurn, Move, Pitch, Place, Reroll, Strike, TakeBack
from engine.rules import grid, shooting
from engine.rules.spaces import action_spaces, need_of, price_of, spend_dice, subject_of, uses_of
from engine.state import State, Table
from engine.terms import SLOTS, Face

# Effects that can be possible before an action is paid for and not after, or the reverse.
_MIND_THE_PAYMENT = frozenset({
    "turn_dice", "reroll_dice", "lose_dice", "recover_dice", "unlock_dice", "reopen_actions",
    "play_idea", "borrow_action", "choose", "if", "players",
})  # fmt: skip


def deciders(state: State) -> tuple[int, ...]:
    """The seats that the game is waiting for."""
    if state.outcome:
        return ()
    return state.decision.seats if state.decision else (state.active,)


def legal_moves(state: State, seat: int) -> list[Move]:
    if seat not in deciders(state):
        return []
    if state.decision is None:
        return turn_moves(state)
    if state.decision.kind == "pitch":
        return [Pitch(idea) for idea in state.hands[seat]]
    if state.arranging:
        return grid.arranging_moves(state, state.arranging)
    return [Choose(option.key) for option in state.decision.options]


def turn_moves(table: Table) -> list[Move]:
    """What the active player can do when nothing is being decided. It rests on public facts."""
    moves: list[Move] = []
    for slot in range(len(SLOTS)) if table.tiles or len(table.floor) > 1 else ():
        moves += shooting.shots(table, slot)
    locks: list[Move] = []
    laws = table.laws
    for space, action in action_spaces(table).items():
        if space in table.used or action.group in laws.blocked_actions:
            continue
        uses = uses_of(table, space, action)
        locks += uses.locks
        if uses.acts:
            moves += _possible(table, action, uses.acts)
    if "no_locking" not in laws.switches:
        moves += locks
    if table.pool:
        taken = frozenset([die.spot for die in table.dice if grid.on_set(die.spot)])
        moves += _placements(grid.spaces(table), taken, table.pool, shooting.shot_rules(laws))
    if table.dice:
        moves += _pick_ups(table)
    if "no_striking" not in laws.switches:
        moves += [Strike(tile.piece, stack) for tile in grid.loose_tiles(table) for stack in (0, 1)]
    moves.append(EndTurn())
    return moves


def _possible(table: Table, action: Action, acts: tuple[Act, ...]) -> tuple[Act, ...]:
    if action.group == "todo" and not subject_of(table, action):
        return ()
    same_for_all = (
        action.effects[0].do not in _MIND_THE_PAYMENT
        and action.effects[0].do != "pay"
        and action.group not in table.laws.action_costs
        and not need_of(table, action).cash
    )
    if same_for_all:
        return () if obstacle(table, action.effects) else acts
    return tuple([act for act in acts if not act_obstacle(table, action, act)])


def act_obstacle(table: Table, action: Action, act: Act) -> str | None:
    """Why an action cannot be taken with dice that suit it."""
    price = price_of(table, act)
    if price and (reason := unaffordable(table, "budget", price)):
        return reason
    paid = table.copy()
    paid.budget -= price
    spend_dice(paid, act)
    return obstacle(paid, action.effects)


@lru_cache(maxsize=4096)
def _placements(
    spaces: grid.Spaces, taken: frozenset[str], pool: tuple[Face, ...], rules: shooting.ShotRules
) -> tuple[Place, ...]:
    faces = dict.fromkeys(pool)
    return tuple(
        Place(spot, face)
        for spot, space in spaces
        if spot not in taken
        for face in faces
        if face in shooting.accepted(space, rules)
    )


def _pick_ups(table: Table) -> list[Move]:
    moves: list[Move] = [TakeBack(d.spot, d.face) for d in table.dice if d.status == "placed"]
    if "no_rerolls" not in table.laws.switches:
        locked = tuple(sorted([(d.spot, d.face) for d in table.dice if d.status == "locked"]))
        moves += [Reroll((die,)) for die in locked]
        if len(locked) > 1:
            moves.append(Reroll(locked))
    return list(dict.fromkeys(moves))
