"""Answers to "why can't I?", from what the seat that is asking can see."""

from collections.abc import Sequence

from engine import moves as m
from engine.content.cards import Action
from engine.effects.playable import obstacle, unaffordable
from engine.legal import act_obstacle
from engine.rules import grid, shooting
from engine.rules.spaces import action_spaces, dice_on, need_of, uses_of
from engine.state import Arranging, Decision, State, Table
from engine.terms import FACES, Face, counted, icons, listed, name, names
from engine.view import View

_MOST_LISTED = 12


def one_of(options: Sequence[str]) -> str:
    more = [f"{len(options) - _MOST_LISTED} more"] if len(options) > _MOST_LISTED else []
    return listed([*options[:_MOST_LISTED], *more], "or")


def why_not_act(table: Table, space: str) -> str | None:
    """Why the active player has no way to take an action, if they have none."""
    if (action := action_spaces(table).get(space)) is None:
        return "That is not an action on the main board or on your own."
    if reason := _closed(table, space, action):
        return reason
    reasons = [act_obstacle(table, action, act) for act in uses_of(table, space, action).acts]
    if reasons:
        return reasons[0] if all(reasons) else None
    return obstacle(table, action.effects) or _wrong_dice(table, space)


def _closed(table: Table, space: str, action: Action) -> str | None:
    if card := table.laws.blocked_actions.get(action.group):
        return f"{card} has Blocked it."
    return "It has been used this turn." if space in table.used else None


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


def why_not(table: State | View, move: m.Move) -> str:
    """The reason for refusing a move that is not in the list of a seat that is awaited."""
    if table.arranging and table.decision and table.decision.kind == "arrange":
        return _while_arranging(table, table.arranging, move)
    if table.decision:
        return _while_deciding(table.decision, move)
    match move:
        case m.Act():
            return _why_not_pay(table, move)
        case m.Shoot():
            return _why_not_shoot_so(table, move)
        case m.Place():
            return _why_not_place(table, move)
        case m.TakeBack(spot, face):
            return _why_not_pick_up(table, spot, face, "placed")
        case m.Reroll() if card := table.laws.switches.get("no_rerolls"):
            return f"{card} forbids re-rolling."
        case m.Reroll(dice):
            wrong = [die for die in dice if (*die, "locked") not in table.dice]
            if wrong:
                return _why_not_pick_up(table, *wrong[0], "locked")
            return "Locked dice are re-rolled one at a time, or all at once."
        case m.Strike() if card := table.laws.switches.get("no_striking"):
            return f"{card} forbids discarding Set Pieces."
        case m.Strike(piece) if any(tile.piece == piece for tile in table.tiles):
            return f"{table.title_of(piece)} has a die on it, so it cannot be discarded."
        case m.Strike():
            return "Only a piece that is on Set, with no dice on it, can be discarded."
        case m.Put() | m.Done():
            return "Take Build / Re-arrange first."
        case m.Pitch():
            return "Ideas are pitched in a Production Meeting, and none is being held."
    return "Nothing is being decided just now."


def _while_deciding(decision: Decision, move: m.Move) -> str:
    if decision.kind == "pitch":
        if isinstance(move, m.Pitch):
            return "That Idea is not in your hand."
        return "The meeting comes first: pitch an Idea from your hand."
    lead = "That is not one of the answers." if isinstance(move, m.Choose) else "Answer this first."
    answers = one_of([option.label.rstrip(".") for option in decision.options])
    return f"{lead} {decision.prompt} You can choose {answers}."


def _lacking(table: Table, dice: Sequence[Face]) -> str | None:
    if any(dice.count(face) > table.pool.count(face) for face in dice):
        return f"Your unused dice are {icons(table.pool) or 'all gone'}."
    return None


def _why_not_pay(table: Table, move: m.Act) -> str:
    action = action_spaces(table).get(move.space)
    if action and move in uses_of(table, move.space, action).acts:
        return why_not_act(table, move.space) or act_obstacle(table, action, move) or ""
    if action and (reason := _lacking(table, move.dice)):
        return reason
    return why_not_act(table, move.space) or _wrong_dice(table, move.space)


def _why_not_shoot_so(table: Table, shot: m.Shoot) -> str:
    if reason := why_not_shoot(table, shot.slot):
        return reason
    if shot in shooting.matches(table, shot.slot):
        return shooting.shot_obstacle(table, shot) or ""
    there = {die.spot: die for die in table.dice}
    for spot, face in shot.dice:
        if die := there.get(spot):
            if die.status == "used":
                return f"The die on {spot} has been used this turn."
            if die.face != face:
                return f"The die on {spot} shows {name(die.face)}."
        elif reason := _square_obstacle(table, spot, face):
            return reason
    if reason := _lacking(table, [face for spot, face in shot.dice if spot not in there]):
        return reason
    given = dict(shot.dice)
    for fit in shooting.fits_of(table, shot.slot):
        if len(fit) == len(shot.dice) and all(given.get(spot) in faces for spot, faces in fit):
            return "To use just those dice in just those places, place them first and then shoot."
    return "Those dice do not form the Scene's pattern."


def _square_obstacle(table: Table, spot: str, face: Face) -> str | None:
    """Why a die with this face cannot be put on a Set square."""
    laws, space = table.laws, dict(grid.spaces(table)).get(spot)
    if spot not in grid.squares(table.content.board.set_size):
        return f"The Set runs from A1 to {grid.squares(table.content.board.set_size)[-1]}."
    if grid.is_blocked(spot, laws.blocked_areas):
        return f"{spot} is Blocked."
    if space is None:
        return f"{spot} is not a free blue space: dice stand only on blue, which pieces bring."
    if any(die.spot == spot for die in table.dice):
        return f"{spot} has a die on it already."
    if face in laws.banned_on_set:
        return f"{name(face)} dice cannot go on Set just now."
    if face not in (faces := shooting.accepted(space, shooting.shot_rules(laws))):
        return f"{spot} takes only {names([each for each in FACES if each in faces], 'or')}."
    return None


def _why_not_place(table: Table, move: m.Place) -> str:
    spot, face, _ = move
    if face not in table.pool:
        return f"You have no unused {name(face)} die."
    if grid.on_set(spot):
        return _square_obstacle(table, spot, face) or ""
    if (action := action_spaces(table).get(spot)) is None:
        return "That is not a square of the Set, or an action on the main board or on your own."
    if card := table.laws.switches.get("no_locking"):
        return f"{card} forbids locking dice in."
    if reason := _closed(table, spot, action):
        return reason
    if m.Act(spot, (face,)) in uses_of(table, spot, action).acts:
        return "That die would complete the action, so take the action instead."
    return _wrong_dice(table, spot)


def _why_not_pick_up(table: Table, spot: str, face: Face, wanted: str) -> str:
    """`wanted` is the status that the die would need."""
    there = [die for die in table.dice if die.spot == spot]
    if there and all(die.face != face for die in there):
        return f"No {name(face)} die is there, only {icons(die.face for die in there)}."
    lead = "" if there else "No die is there. "
    if wanted == "placed":
        return f"{lead}Only a die placed this turn, and not yet used, can be taken back."
    return f"{lead}Only a die locked in on an earlier turn can be re-rolled."


def _while_arranging(table: Table, job: Arranging, move: m.Move) -> str:
    if isinstance(move, m.Put):
        return _piece_obstacle(table, job, move.piece) or _corner_obstacle(table, job, move)
    if job.lifted:
        return f"First put {listed(map(table.title_of, job.lifted))} back on the Set."
    if isinstance(move, m.Done):
        return "Build or move a piece first."
    return "Finish arranging the Set first."


def _piece_obstacle(table: Table, job: Arranging, piece: str) -> str | None:
    """Why a piece cannot be put anywhere."""
    if piece in job.lifted:
        return None
    tile = next((tile for tile in table.tiles if tile.piece == piece), None)
    if not (tile or piece in table.offer):
        offer = listed(table.title_of(each) for each in table.offer if each) or "nothing"
        return f"That piece is neither on Set nor on offer. You are offered {offer}."
    if piece in job.settled:
        return f"{table.title_of(piece)} has been put down already in this arrangement."
    if job.either and job.settled and not (job.may_move if tile else job.may_build):
        return "This action either builds one piece or moves pieces, not both."
    if tile is None:
        return None if job.may_build else _why_not_build(table, job)
    if card := table.laws.switches.get("no_moving"):
        return f"{card} holds the pieces still."
    if not job.may_move:
        return "This action builds a piece, and moves none."
    if tile not in grid.loose_tiles(table):
        return f"{table.title_of(piece)} has a die on it, so it cannot be moved."
    return None


def _why_not_build(table: Table, job: Arranging) -> str:
    if job.built:
        return "Only one piece can be built at a time."
    if len(table.tiles) + len(job.lifted) >= table.laws.piece_limit:
        return f"The Set may hold only {counted(table.laws.piece_limit, 'piece')} just now."
    return unaffordable(table, "budget", job.cost) or "This action moves pieces, and builds none."


def _corner_obstacle(table: Table, job: Arranging, move: m.Put) -> str:
    corners = grid.corners(table.content.board.set_size)
    if move.corner not in corners:
        return f"A piece is two squares by two, so its top left square is from A1 to {corners[-1]}."
    under = set(grid.footprint(move.corner))
    if spots := sorted(under & {die.spot for die in table.dice}):
        return f"It would cover the die on {spots[0]}."
    can_push = job.may_move and not (job.either and move.piece in table.offer)
    loose = [tile for tile in grid.loose_tiles(table) if can_push and tile.piece not in job.settled]
    for tile in table.tiles:
        if tile not in loose and not under.isdisjoint(grid.footprint(tile.corner)):
            return f"It would overlap {table.title_of(tile.piece)}."
    return "There it would leave no room for the other pieces."
