"""Answers to "why can't I?", from public facts alone."""

from engine.effects.playable import obstacle
from engine.legal import act_obstacle
from engine.moves import Act, Choose, Done, Move, Pitch, Place, Put, Reroll, Shoot, Strike, TakeBack
from engine.rules import grid, shooting
from engine.rules.spaces import action_spaces, dice_on, need_of, uses_of
from engine.state import Table
from engine.terms import icons, name


def why_not_act(table: Table, space: str) -> str | None:
    """Why the active player has no way to take an action, if they have none."""
    if (action := action_spaces(table).get(space)) is None:
        return "That is not an action on the main board or on your own."
    if card := table.laws.blocked_actions.get(action.group):
        return f"{card} has Blocked it."
    if space in table.used:
        return "It has been used this turn."
    reasons = [act_obstacle(table, action, act) for act in uses_of(table, space, action).acts]
    if reasons:
        return reasons[0] if all(reasons) else None
    return obstacle(table, action.effects) or _wrong_dice(table, space)


def _wrong_dice(table: Table, space: str) -> str:
    reason = f"It takes {need_of(table, action_spaces(table)[space]).text}"
    if waiting := dice_on(table, space):
        reason += f", counting the {icons(waiting)} there"
    if banned := table.laws.banned_for_actions:
        reason += f", and {icons(banned)} cannot be used"
    return f"{reason}."


def why_not_shoot(table: Table, slot: int) -> str | None:
    """Why a Storyboard Scene cannot be shot as things stand, if it cannot."""
    if reason := shooting.slot_obstacle(table, slot):
        return reason
    if not shooting.fits_of(table, slot):
        return "The Set's blue spaces do not form its pattern. Build or move Set Pieces."
    reasons = [shooting.shot_obstacle(table, shot) for shot in shooting.matches(table, slot)]
    if not reasons:
        advice = "" if "no_locking" in table.laws.switches else " Lock some in for the next turn."
        return f"The Set fits it, but your dice do not.{advice}"
    return reasons[0] if all(reasons) else None


def why_not(table: Table, move: Move) -> str:
    """The reason for refusing a move that is not in the active player's list."""
    switches = table.laws.switches
    match move:
        case Act(space, dice):
            if any(dice.count(face) > table.pool.count(face) for face in dice):
                return f"Your unused dice are {icons(table.pool) or 'all gone'}."
            action = action_spaces(table).get(space)
            if action and move in uses_of(table, space, action).acts:
                return why_not_act(table, space) or act_obstacle(table, action, move) or ""
            return why_not_act(table, space) or _wrong_dice(table, space)
        case Shoot(slot):
            return why_not_shoot(table, slot) or "Those dice do not form the Scene's pattern."
        case Place(_, face) if face not in table.pool:
            return f"You have no unused {name(face)} die."
        case Place(spot, face) if grid.on_set(spot):
            return f"{spot} is not a free blue space that takes {name(face)}."
        case Place():
            return "Dice are locked in only on an open action that they suit and do not complete."
        case TakeBack():
            return "Only a die placed this turn, and not yet used, can be taken back."
        case Reroll() if "no_rerolls" in switches:
            return f"{switches['no_rerolls']} forbids re-rolling."
        case Reroll():
            return "Only dice locked in on an earlier turn can be re-rolled: one, or all at once."
        case Strike() if "no_striking" in switches:
            return f"{switches['no_striking']} forbids discarding Set Pieces."
        case Strike():
            return "Only a piece that is on Set, with no dice on it, can be discarded."
        case Put() | Done():
            return "Take Build / Re-arrange first."
        case Pitch() | Choose():
            return "Nothing is being decided just now."
    return "That cannot be done now."
