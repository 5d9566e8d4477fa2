"""When a delivery is tried again, and when it is given up."""

import logging

from bot.delivery import faults
from bot.film.model import Film
from bot.film.player import HOUR, MINUTE
from bot.logs import describe

log = logging.getLogger(__name__)

OUTBOX_LIMIT = 20  # people can play on by command where the bot cannot post
_AFTER_REFUSALS = (MINUTE, 10 * MINUTE, HOUR, 6 * HOUR)
_TRIES_AT_TIDYING = 5


def after_failure(film: Film, error: Exception, now: float) -> bool:
    """Returns False if Discord refused."""
    log.warning("Film %d could not reach its channel: %s", film.id, describe(error))
    film.outbox = film.outbox[-OUTBOX_LIMIT:]
    film.failures += 1
    if not faults.is_refusal(error):
        film.retry_at = now + max(_pause(film), getattr(error, "retry_after", 0))
        return True
    film.refusals += 1
    if faults.code_of(error) == faults.UNKNOWN_CHANNEL:
        film.retry_at = None
        if film.waits:  # nobody should be told that it is waiting for them
            film.paused, film.waits = "idle", {}
    elif film.refusals <= len(_AFTER_REFUSALS):
        film.retry_at = now + _AFTER_REFUSALS[film.refusals - 1]
    else:
        film.retry_at = None  # until somebody next uses the game
    return False


def after_success(film: Film, now: float) -> None:
    """All that can be left is the tidying of old messages, which is worth only a few tries."""
    film.refusals = 0
    if film.outbox and film.failures < _TRIES_AT_TIDYING:
        film.failures += 1
        film.retry_at = now + _pause(film)
    else:
        film.outbox, film.failures, film.retry_at = [], 0, 0


def _pause(film: Film) -> float:
    return min(10 * MINUTE, 5 << min(film.failures, 10))
