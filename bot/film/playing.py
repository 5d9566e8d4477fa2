"""Making and undoing moves. Presses, commands, timers and computers all come through here."""

from collections.abc import Iterable

from bot.film import crew, tips, waiting
from bot.film.model import Entry, Film, Refusal
from bot.film.posts import MeetingRecord, Minutes, TurnRecord
from engine import Event, Game, Move, Played, notation
from engine.foresight import is_final
from engine.moves import Pitch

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
    _record(film, 0, "", opening.events)
    film.position += 1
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
    for move in moves:
        _make(film, seat, move, before)
        before = None
    film.end_votes = []
    if by:
        film.touched = now
        film.seats[film.own_seat(by)].turn_up()
    carry_on(film, by, now)


def carry_on(film: Film, by: int | None, now: float) -> None:
    """Play for the computer crew and for standing pitches, then tell whoever is awaited."""
    while not film.paused and (automatic := _automatic_moves(film)):
        seat, moves = automatic
        for move in moves:
            _make(film, seat, move, before=None)
    waiting.await_deciders(film, by, now)
    tips.choose(film)
    film.refresh()


def _automatic_moves(film: Film) -> tuple[int, tuple[Move, ...]] | None:
    game = film.game
    decision = game.state.decision
    for index in game.deciders:
        seat = film.seats[index]
        if seat.standing_pitch and decision and decision.kind == "pitch":
            return index, (Pitch(seat.standing_pitch),)
        covered = film.user_for(index) != seat.user
        if seat.computer or (covered and decision and decision.private):
            return index, crew.moves_for(film, index)
    return None


def _make(film: Film, seat: int, move: Move, before: str | None) -> None:
    old = film.game
    game, events = old.play(seat, move)
    film.started = game
    _record(film, seat, notation(move), events, before)
    if is_final(game, seat, move, events):
        film.log = [entry._replace(before=None) if entry.before else entry for entry in film.log]
        seen = [_UNDO_LIMITS.get(e.kind, "a card was revealed") for e in events if e.reveals]
        film.undo_limit = seen[0] if seen else "another player was brought in"
    # One pitch must not make the other pitchers' buttons stale.
    if not isinstance(move, Pitch) or any(event.kind == "pitches" for event in events):
        _move_on(film)
    for index, each in enumerate(film.seats):
        if each.standing_pitch not in game.state.hands[index]:
            each.standing_pitch = None
    _take_minutes(film, old, events)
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
    film.position += 1
    film.suggestions = {}


def _take_minutes(film: Film, old: Game, events: tuple[Event, ...]) -> None:
    meeting = film.game.state.meeting
    for event in events:
        if event.kind == "meeting":
            _close_meeting(film)
        elif event.kind == "pitches":
            held = meeting or old.state.meeting
            film.minutes.ideas, film.minutes.pitchers = event.cards, held.pitchers if held else ()
            for seat in film.minutes.pitchers:
                film.seats[seat].hand_up = False
        elif event.seat is not None and set(event.cards) & set(film.minutes.ideas):
            if event.kind == "idea":
                film.minutes.played += event.cards
            elif event.kind == "todo":
                film.minutes.saved = event.cards[0]
    if not meeting or film.game.outcome:
        _close_meeting(film)


def _close_meeting(film: Film) -> None:
    """A meeting that had a message of its own, or that someone spoke up in, leaves a record."""
    if film.minutes.ideas:
        if film.live.for_meeting or film.minutes.lines:
            film.repost(MeetingRecord(minutes=film.minutes))
        film.minutes = Minutes()


def _close_turn(film: Film, old: Game) -> None:
    last = film.game if film.game.outcome and film.turn == old.state.turn else old
    by_computer = film.seats[old.state.active].computer
    film.repost(TurnRecord(turn=old.state.turn, snapshot=last.save(), by_computer=by_computer))
    film.waits, film.cover = {}, None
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
    film.moves, film.touched = entry.number, now
    _move_on(film)
    carry_on(film, user, now)
