"""Making and undoing moves. Presses, commands, timers and computers all come through here."""

from collections.abc import Iterable

from bot.film import credits, crew, minutes, tips, waiting
from bot.film.model import Entry, Film, Refusal, UndoPoint
from bot.film.posts import TurnRecord
from engine import Event, Game, Move, Played, notation
from engine.foresight import is_final
from engine.moves import EndTurn, Pitch
from engine.planner.work import Work

OVER = "This game is over. `/film new` starts another."

_UNDO_LIMITS = {
    "turn": "the turn began and the dice were rolled",
    "dice": "dice were re-rolled",
    "gamble": "a die was rolled",
    "problem": "a Problem came to light",
    "storyboard": "a new Scene was turned up",
    "set": "a new Set Piece was turned up",
    "script": "Script cards were seen",
    "pitches": "Ideas were revealed",
    "hand": "Ideas were drawn",
}


def begin(film: Film, opening: Played, by: int, now: float) -> None:
    film.started = opening.game
    film.status = "over" if opening.game.outcome else "playing"  # the first Problem can end it
    credits.record(film)
    _record(film, 0, "", opening.events)
    film.outdate_controls()
    carry_on(film, by, now)


def require_playing(film: Film) -> None:
    if film.status == "over":
        raise Refusal(OVER)
    if film.status == "lobby":
        raise Refusal("The game has not started yet.")


def require_running(film: Film) -> None:
    require_playing(film)
    if film.paused:
        raise Refusal("The game is paused. `/film resume` starts it again.")


def seat_to_move(film: Film, user: int) -> int | None:
    """The awaited seat that this user can move for, if there is one."""
    own, deciders = film.seat_of(user), film.game.deciders
    if own in deciders:
        return own
    return next((seat for seat in deciders if film.user_for(seat) == user), None)


def play(film: Film, seat: int, moves: Iterable[Move], by: int | None, now: float) -> None:
    """Make the moves of one press, and then whatever needs no person."""
    require_running(film)
    before: str | None = film.game.save()
    film.undo_points[film.moves] = _on_screen(film)
    if by:
        _plays_on(film, by, now)
    for move in moves:
        if by and film.note and move == EndTurn():  # its writer may be playing for someone else
            film.note = film.note._replace(seat=film.own_seat(by))
        _make(film, seat, move, by, before)
        before = None
    carry_on(film, by, now)


def _plays_on(film: Film, user: int, now: float) -> None:
    """A player's move cancels what was arranged for stopping, or for going on without them."""
    own = film.own_seat(user)
    film.touched, film.end_votes = now, []
    film.seats[own].drop_offer()
    if film.cover and film.cover.seat == own:
        film.end_cover()


def carry_on(film: Film, by: int | None, now: float) -> None:
    """Play for the computer crew and for standing pitches, then tell whoever is awaited."""
    work = crew.allowance()
    while not film.paused and (automatic := _automatic_moves(film, work)):
        seat, moves, chooser = automatic
        for move in moves:
            _make(film, seat, move, chooser, before=None)
    waiting.await_deciders(film, by, now)
    tips.choose(film)
    film.refresh()


def _automatic_moves(film: Film, work: Work) -> tuple[int, tuple[Move, ...], int | None] | None:
    """The seat, its moves, and the person who chose them if the computer did not."""
    game = film.game
    decision = game.state.decision
    for index in game.deciders:
        seat = film.seats[index]
        if seat.standing_pitch and decision and decision.kind == "pitch":
            return index, (Pitch(seat.standing_pitch),), seat.user
        covered = film.user_for(index) != seat.user
        if seat.computer or (covered and decision and decision.private):
            return index, crew.moves_for(film, index, work), None
    return None


def _make(film: Film, seat: int, move: Move, by: int | None, before: str | None) -> None:
    old = film.game
    game, events = old.play(seat, move)
    film.started = game
    credits.record(film, seat, by)
    _record(film, seat, notation(move), events, before)
    if is_final(game, seat, move, events):
        film.log = [entry._replace(before=None) if entry.before else entry for entry in film.log]
        film.undo_points = {}
        seen = [_UNDO_LIMITS.get(e.kind, "a card was revealed") for e in events if e.reveals]
        film.undo_limit = seen[0] if seen else "another player was brought in"
    # One pitch must not make the other pitchers' buttons stale.
    if not isinstance(move, Pitch) or any(event.kind == "pitches" for event in events):
        _move_on(film)
    for index, each in enumerate(film.seats):
        if each.standing_pitch and each.standing_pitch not in game.state.hands[index]:
            if film.undo_points:
                film.undo_points[max(film.undo_points)].lost_pitches[index] = each.standing_pitch
            each.standing_pitch = None
    minutes.take(film, old, film.log[-1])
    # A meeting's record waits until Undo can no longer open the meeting again.
    if game.outcome or not (game.state.meeting or undo_point(film)):
        minutes.close(film)
    if game.outcome or game.state.turn != old.state.turn:
        _close_turn(film, old)


def _record(
    film: Film, seat: int, move: str, events: tuple[Event, ...], before: str | None = None
) -> None:
    public = tuple(event for event in events if not event.private)
    film.log = [*film.log, Entry(film.moves, film.turn, seat, move, public, before)]
    film.moves += 1
    film.turn = film.game.state.turn


def _move_on(film: Film) -> None:
    film.outdate_controls()
    film.suggestions = {}


def _close_turn(film: Film, old: Game) -> None:
    last = film.game if film.game.outcome and film.turn == old.state.turn else old
    by_computer = film.seats[old.state.active].computer
    film.repost(TurnRecord(turn=old.state.turn, snapshot=last.save(), by_computer=by_computer))
    film.waits, film.note_at_turn_start = {}, film.note
    film.end_cover()
    if film.game.outcome:
        film.status = "over"


def undo_point(film: Film) -> Entry | None:
    return next((entry for entry in reversed(film.log) if entry.before), None)


def undo(film: Film, user: int, now: float) -> None:
    require_running(film)
    if film.user_for(film.game.state.active) != user:
        raise Refusal("Only the player whose turn it is can undo.")
    entry = undo_point(film)
    if not (entry and entry.before):
        raise Refusal(f"There is nothing to undo: no move has been made since {film.undo_limit}.")
    film.started = Game.load(film.game.state.content, entry.before)
    film.log = [earlier for earlier in film.log if earlier.number < entry.number]
    film.moves, film.note = entry.number, film.note_at_turn_start
    film.credits = [(since, credit) for since, credit in film.credits if since < entry.number]
    _plays_on(film, user, now)
    _move_on(film)
    carry_on(film, user, now)
    if point := film.undo_points.pop(entry.number, None):
        _put_back(film, point)


def _on_screen(film: Film) -> UndoPoint:
    return UndoPoint(
        minutes=film.minutes.model_copy(deep=True),
        suggestions=film.suggestions,
        tip=film.tip,
        tips_seen={i: s.tips_seen for i, s in enumerate(film.seats) if s.tips_seen is not None},
    )


def _put_back(film: Film, point: UndoPoint) -> None:
    film.minutes, film.suggestions, film.tip = point.minutes, point.suggestions, point.tip
    for index, seat in enumerate(film.seats):
        seat.tips_seen = point.tips_seen.get(index)
        seat.standing_pitch = point.lost_pitches.get(index, seat.standing_pitch)
