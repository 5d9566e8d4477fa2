"""What a film does when nobody presses anything. Its one stored timer is `wake_time`."""

from bot.film import crew, ending, lobby, notices, playing, upkeep, waiting
from bot.film.model import Film
from bot.film.player import HOUR, MINUTE, Player
from bot.film.posts import Notice, Reminder

_OVERSLEPT = 15 * MINUTE  # a timer later than this means that the bot was not running


def wake_time(film: Film, now: float) -> float | None:
    """The next moment at which `tick` or a delivery has something to do."""
    if film.owes_messages:  # nothing new is piled on messages that are not getting through
        return None if film.retry_at is None else max(now, film.retry_at)
    if film.private or film.status == "over":
        return None
    if film.status == "lobby":
        return film.touched + waiting.IDLE_AFTER
    moments = [_awake_from(film, user, now) for notice in film.held for user in notice.ping]
    moments += (seat.offer_lapses for seat in film.seats if seat.offered_to)
    for seat in film.waits:
        idle = film.touched + waiting.IDLE_AFTER
        moments += (idle, waiting.next_nudge(film, seat, now), waiting.pitch_deadline(film, seat))
    return min(moments, default=None)


def _awake_from(film: Film, user: int, now: float) -> float:
    return film.players.get(user, Player()).awake_from(now)


def _due(film: Film, now: float) -> tuple[int, ...]:
    return tuple(seat for seat in film.waits if waiting.next_nudge(film, seat, now) <= now)


def about_to_remind(film: Film, now: float) -> tuple[int, ...]:
    """The people whom `tick` would ping, and so needs to know have not left the server."""
    return () if film.owes_messages else waiting.users_for(film, _due(film, now))


def tick(film: Film, now: float, departed: frozenset[int] = frozenset()) -> None:
    """`departed` holds the awaited players who have left the server."""
    if film.owes_messages:
        return
    if film.status == "lobby" and now >= film.touched + waiting.IDLE_AFTER:
        lobby.close(film)
    if film.status == "playing":
        ending.recount(film, departed, now)
    if film.status == "playing":
        _chase(film, now, departed)
    upkeep.drop_lapsed(film, now)
    _release_held_pings(film, now)


def _chase(film: Film, now: float, departed: frozenset[int]) -> None:
    if film.waits and now >= film.touched + waiting.IDLE_AFTER:
        film.pause("idle", now)
        film.owe(Notice(topic="idle"))
        return
    _pitch_for_the_silent(film, now, departed)
    for seat, wait in list(film.waits.items()):
        if film.user_for(seat) in departed and not wait.departed:
            wait.departed = True
            notices.announce(film, "departed", seat, ping=waiting.others(film, seat))
    if due := _due(film, now):
        for seat in due:
            waiting.nudged(film, seat, now)
        film.owe(Reminder(seats=due, due_at=now, ping=waiting.users_for(film, due)))


def _release_held_pings(film: Film, now: float) -> None:
    held, film.held = film.held, []
    for notice in held:
        awake = tuple(user for user in notice.ping if _awake_from(film, user, now) <= now)
        if awake:
            notices.announce(film, notice.topic, notice.seat, ping=awake)
        if asleep := tuple(user for user in notice.ping if user not in awake):
            film.held.append(notice.model_copy(update={"ping": asleep}))


def _pitch_for_the_silent(film: Film, now: float, departed: frozenset[int]) -> None:
    for seat, wait in film.waits.items():
        if now - waiting.pitch_deadline(film, seat) > _OVERSLEPT and not wait.grace_until:
            grace = min(HOUR, film.options.pitch_limit)
            wait.grace_until = film.player_for(seat).after_waking(now, grace)

    def is_late(seat: int) -> bool:
        deadline = waiting.pitch_deadline(film, seat)
        return deadline <= now or (deadline < waiting.NEVER and film.user_for(seat) in departed)

    while late := [seat for seat in film.waits if is_late(seat)]:
        seat = late[0]
        film.minutes.silent += (seat,)
        del film.waits[seat]  # whatever is asked of them next is news
        playing.play(film, seat, crew.moves_for(film, seat), by=None, now=now)
