"""Whom a game is waiting for, and when to tell them so."""

from collections.abc import Iterable

from bot.film.model import Film, Wait
from bot.film.player import DAY, HOUR

REMINDERS_A_DAY = 3
IDLE_AFTER = 7 * DAY
NEVER = float("inf")


def await_deciders(film: Film, by: int | None, now: float) -> None:
    """Start a wait for each newly awaited player. A ping needs a new message, so they get one."""
    running = film.status == "playing" and not film.paused
    old, film.waits = film.waits, {}
    for seat in film.game.deciders if running else ():
        present = film.user_for(seat) == by
        film.waits[seat] = (
            old[seat] if seat in old and not present else Wait(since=now, told=present)
        )
    if any(seat not in old and not wait.told for seat, wait in film.waits.items()):
        film.repost(for_meeting=film.game.state.meeting is not None)
    if film.live.message is None:
        due = [s for s, w in film.waits.items() if not (w.told or film.player_for(s).is_quiet(now))]
        for seat in due:
            film.waits[seat].told = True
        wanted = (seat for seat in due if film.player_for(seat).pings in ("all", "turns"))
        film.live.ping += users_for(film, wanted)


def users_for(film: Film, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(user for seat in seats if (user := film.user_for(seat)))


def others(film: Film, seat: int) -> tuple[int, ...]:
    """The other people who are playing, for a notice that needs one of them to act."""
    return tuple(each.user for index, each in enumerate(film.seats) if each.user and index != seat)


def next_nudge(film: Film, seat: int, now: float) -> float:
    """When to ping this seat next: the ping held over quiet hours, or else a reminder."""
    wait, player = film.waits[seat], film.player_for(seat)
    if wait.departed:
        return NEVER
    if not wait.told and player.pings in ("all", "turns"):
        due = wait.since
    elif player.pings in ("all", "reminders"):
        first = film.options.remind_after
        gap = min(max(DAY, first), first * (2 if first >= HOUR else 6) ** wait.reminders)
        recent = film.seats[seat].reminded[-REMINDERS_A_DAY:]
        allowed = recent[0] + DAY + 1 if len(recent) == REMINDERS_A_DAY else 0
        due = max(max(wait.since, wait.last_nudge) + gap, allowed)
    else:
        return NEVER
    return player.awake_from(max(due, film.playing_for(seat).snoozed_until, now))


def nudged(film: Film, seat: int, now: float) -> None:
    wait = film.waits[seat]
    if wait.told or film.player_for(seat).pings == "reminders":
        wait.reminders += 1
        film.seats[seat].reminded = [*film.seats[seat].reminded[1 - REMINDERS_A_DAY :], now]
    wait.told, wait.last_nudge = True, now


def pitch_deadline(film: Film, seat: int) -> float:
    decision = film.game.state.decision
    if not (decision and decision.kind == "pitch"):
        return NEVER
    wait = film.waits[seat]
    limit = film.player_for(seat).after_waking(wait.since, film.options.pitch_limit)
    return max(limit, wait.grace_until)


def has_gone_silent(film: Film, seat: int, now: float) -> bool:
    return seat in film.waits and now - film.waits[seat].since >= DAY
