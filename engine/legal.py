"""The one list of legal moves, which feeds validation, menus, autocomplete and computer players."""

from collections.abc import Sequence
from functools import lru_cache

from engine.content.cards import Action, Minds
from engine.effects.playable import obstacle, unaffordable
from engine.moves import Act, Choose, EndTurn, Move, Pitch, Place, Reroll, Strike, TakeBack
from engine.rules import grid, shooting
from engine.rules.spaces import open_uses, price_of, spend_dice, subject_of
from engine.state import Die, State, Table
from engine.terms import Face

_END_TURN = EndTurn()


def deciders(state: State) -> tuple[int, ...]:
    """The seats that the game is waiting for."""
    if state.outcome:
        return ()
    return state.decision.seats if state.decision else (state.active,)


def legal_moves(state: State, seat: int) -> list[Move]:
    if seat not in deciders(state):
        return []
    if state.decision is None:
        return [] if state.agenda else turn_moves(state)  # only a preview stops part of the way
    if state.decision.kind == "pitch":
        return [Pitch(idea) for idea in state.hands[seat]]
    if state.arranging:
        return grid.arranging_moves(state, state.arranging)
    return [Choose(option.key) for option in state.decision.options]


def turn_moves(table: Table) -> list[Move]:
    """What the active player can do when nothing is being decided.

    It rests on public facts, and on whether Playback has anything to play.
    """
    moves: list[Move] = []
    laws, pool = table.laws, table.pool
    spaces = grid.spaces(table)
    waiting = [die for die in table.dice if die.status != "used"]
    most_dice = min(len(spaces), len(pool) + len(waiting)) + ("one_die_short" in laws.switches)
    for slot, take in enumerate(table.storyboard):
        if take and len(table.content.scenes[take.scene].dice) <= most_dice:
            moves += shooting.shots(table, slot)
    locks: list[Move] = []
    for offer, (acts, lockable) in open_uses(table):
        locks += lockable
        if acts and not offer.plain:
            moves += _possible(table, offer.action, acts)
        elif acts and not obstacle(table, offer.action.effects):
            moves += acts
    if "no_locking" not in laws.switches:
        moves += locks
    if pool:
        taken = frozenset([die.spot for die in table.dice if die.spot[0] in grid.COLUMNS])
        moves += _placements(spaces, taken, pool, shooting.shot_rules(laws))
    if waiting:
        moves += _pick_ups(tuple(waiting), "no_rerolls" not in laws.switches)
    if table.tiles and "no_striking" not in laws.switches:
        for tile in grid.loose_tiles(table):
            moves += _strikes(tile.piece)
    moves.append(_END_TURN)
    return moves


def _possible(table: Table, action: Action, acts: tuple[Act, ...]) -> Sequence[Act]:
    """The payments that nothing stands in the way of, asking once for all that are alike."""
    minds = action.minds
    if action.plays_ideas:
        if action.group == "todo" and not subject_of(table, action):
            return ()
        ideas = table.todo if action.group == "todo" else table.todo + table.known_discards
        minds = max([minds, *[table.content.ideas[idea].minds for idea in ideas if idea]])
    if minds is Minds.FACES:
        return [act for act in acts if not act_obstacle(table, action, act)]
    if len(acts[0].dice) != len(acts[-1].dice):  # some pay cash in place of a die
        by_size = {len(act.dice): act for act in acts}
        sizes = [size for size, act in by_size.items() if not _obstacle(table, action, act, minds)]
        return [act for act in acts if len(act.dice) in sizes]
    return () if _obstacle(table, action, acts[0], minds) else acts


def act_obstacle(table: Table, action: Action, act: Act) -> str | None:
    """Why an action cannot be taken with dice that suit it."""
    return _obstacle(table, action, act, Minds.FACES)


def _obstacle(table: Table, action: Action, act: Act, minds: Minds) -> str | None:
    price = price_of(table, act)
    if minds is Minds.LAST_DIE and len(act.dice) < len(table.pool):
        minds = Minds.NOTHING
    if price and (reason := unaffordable(table, "budget", price)):
        return reason
    if price or minds:
        table = table.copy()
        table.budget -= price
        if minds:
            spend_dice(table, act)
    return obstacle(table, action.effects)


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


@lru_cache(maxsize=256)
def _strikes(piece: str) -> tuple[Strike, Strike]:
    return Strike(piece, 0), Strike(piece, 1)


@lru_cache(maxsize=2048)
def _pick_ups(dice: tuple[Die, ...], rerolls: bool) -> tuple[Move, ...]:
    placed = [TakeBack(die.spot, die.face) for die in dice if die.status == "placed"]
    locked = tuple(sorted([die[:2] for die in dice if die.status == "locked" and rerolls]))
    rerolled = [*[Reroll((die,)) for die in locked], Reroll(locked)] if locked else []
    return tuple(dict.fromkeys([*placed, *rerolled]))
