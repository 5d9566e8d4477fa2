"""One-line tips for a player's first game, each shown when its subject first comes up."""

from collections.abc import Callable

from bot.film.model import Film
from engine import View
from engine.moves import Shoot

Applies = Callable[[View], object]


def _deciding(kind: str) -> Applies:
    return lambda view: view.decision and view.decision.kind == kind


def _on_turn(applies: Applies) -> Applies:
    return lambda view: not view.decision and applies(view)


TIPS: dict[str, tuple[Applies, str]] = {
    "pitch": (
        _deciding("pitch"),
        "Your Ideas are secret until you pitch one. Offer what helps now.",
    ),
    "arrange": (_deciding("arrange"), "Line up blue spaces in the shape of a Scene's pattern."),
    "meeting": (
        lambda view: view.meeting and view.meeting.ideas,
        "One Idea is played now. Another can wait on the To Do list for anyone's turn.",
    ),
    "goal": (
        _on_turn(lambda view: True),
        "Together, shoot five Scenes before 💰 or ⏳ runs out, and end with ⭐ in the green. "
        "The controls below show what your dice can do.",
    ),
    "shoot": (
        _on_turn(lambda view: any(isinstance(move, Shoot) for move in view.moves)),
        "A green Scene is ready: your dice match its pattern. ✨ stands for any face.",
    ),
    "locked": (
        _on_turn(lambda view: any(die.status == "locked" for die in view.dice)),
        "Locked dice wait where they are from turn to turn. The More menu re-rolls them.",
    ),
    "problems": (
        _on_turn(lambda view: view.problems[1]),
        "Problems last until resolved, and cost more dice the further right they slide.",
    ),
    "quality": (
        _on_turn(lambda view: view.film),
        "Finish with ⭐ in the green at either end. The Script adds to it for Scenes' moods.",
    ),
    "genre": (
        _on_turn(lambda view: view.content.has_genres and view.film),
        "The film also needs the genre tokens that the middle of its title asks for.",
    ),
    "suggest": (
        _on_turn(lambda view: view.players > 1 and view.turn > view.players and not view.used),
        "On someone else's turn, press any move to suggest it to them.",
    ),
    "spare": (
        _on_turn(lambda view: view.used and view.pool),
        "Unused dice are wasted when the turn ends. Look under Take an action.",
    ),
}


def choose(film: Film) -> None:
    film.tip = None
    novices = [seen for i in film.waits if (seen := film.seats[i].tips_seen) is not None]
    if not novices:
        return
    view = film.game.view()
    for key, (applies, _) in TIPS.items():
        if (new := [seen for seen in novices if key not in seen]) and applies(view):
            film.tip = key
            for seen in new:
                seen.append(key)
            return
