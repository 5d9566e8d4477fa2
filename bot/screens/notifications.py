"""The line that a phone shows for a ping: which film wants what."""

from collections.abc import Sequence

from bot.film.model import Film
from bot.film.posts import Notice, Post, Reminder
from bot.screens.kit import Choice
from bot.screens.words import clipped, plain

BUTTON = Choice("Show the board", "board", icon="🎬", style="primary")

_LONGEST_TITLE = 200
_LIVE = {
    "turn": "🎬 {people}, it is your turn in {film}.",
    "pitch": "💬 {people}, {film} needs your pitch for a Production Meeting.",
    "decision": "🎬 {people}, {film} needs your decision.",
}
_REMINDERS = {
    "turn": "⏰ {people}, {film} is still waiting for your turn.",
    "pitch": "⏰ {people}, {film} is still waiting for your pitch.",
    "decision": "⏰ {people}, {film} is still waiting for your decision.",
}
_NOTICES = {
    "offer": "🪑 {people}, you are offered a seat in {film}.",
    "end_vote": "🛑 {people}, {film} needs your vote on ending the game.",
    "departed": "🪑 {people}, {film} needs someone to step in for a player who has left.",
}
_OTHER_NOTICE = "🎬 {people}, {film} needs your attention."


def notification(film: Film, post: Post, users: Sequence[int], titled: bool = True) -> str:
    """Without the title it holds nothing that a pack wrote, so there is nothing in it to refuse."""
    if isinstance(post, Notice):
        line = _NOTICES.get(post.topic, _OTHER_NOTICE)
    else:
        line = (_REMINDERS if isinstance(post, Reminder) else _LIVE)[_task(film)]
    title = film.game.state.film_title if titled and film.started else "Roll Camera!"
    people = " ".join(f"<@{user}>" for user in users)
    return line.format(people=people, film=f"**{plain(clipped(title, _LONGEST_TITLE))}**")


def _task(film: Film) -> str:
    decision = film.game.state.decision
    if decision is None:
        return "turn"
    return "pitch" if decision.kind == "pitch" else "decision"
