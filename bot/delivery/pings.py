"""Whom a message notifies, whom it only mentions, and whose ping must wait."""

from bot.film.model import Film
from bot.film.player import Player
from bot.film.posts import Live, Notice, Post


def due(film: Film, post: Post, now: float) -> list[int]:
    """Those whom it should notify, if it is sent now."""
    wanted = _awaited(film)
    if isinstance(post, Notice):
        wanted = [user for user in post.ping if _settings(film, user).pings != "none"]
    asleep = _asleep(film, post, now)
    return [user for user in dict.fromkeys(post.ping) if user in wanted and user not in asleep]


def mentioned(film: Film, post: Post) -> list[int]:
    """Those whose highlight an edit keeps. An edit notifies nobody."""
    return _awaited(film) if isinstance(post, Live) else list(dict.fromkeys(post.ping))


def hold(film: Film, post: Post, sent: float) -> None:
    """Keep for later the pings that it left out because of quiet hours."""
    asleep = _asleep(film, post, sent)
    if not isinstance(post, Notice):
        film.take_back_pings(asleep)
    elif asleep:
        film.held.append(post.model_copy(update=Post(ping=asleep).model_dump()))


def _awaited(film: Film) -> list[int]:
    return [user for user in dict.fromkeys(map(film.user_for, film.waits)) if user]


def _asleep(film: Film, post: Post, moment: float) -> tuple[int, ...]:
    return tuple(user for user in post.ping if _settings(film, user).is_quiet(moment))


def _settings(film: Film, user: int) -> Player:
    return film.players.get(user, Player())
