"""A finished game, seen as a film."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from engine import chance
from engine.state import Outcome
from engine.terms import MOODS, Mood
from engine.view import View
from render.paint.fonts import legible
from render.panels.scenes import Shown, shown

T = TypeVar("T")

_SEND_OFFS = {
    "high": "Now showing everywhere",
    "low": "Midnight screenings until further notice",
    "mediocre": "Coming soon to a bargain bin near you",
    "genre": "Ask for it on the wrong shelf",
    "company": "Now showing in a locked vault",
    "budget": "The camera has been repossessed",
    "schedule": "The crew has gone home",
}


class Film(NamedTuple):
    view: View
    outcome: Outcome
    slots: tuple[Shown | None, ...]

    @property
    def scenes(self) -> list[Shown]:
        return [scene for scene in self.slots if scene]

    @property
    def moods(self) -> list[Mood]:
        """Commonest first. A film with no Scenes still gets one."""
        counts = Counter(scene.moods[0] for scene in self.scenes)
        return [mood for mood, _ in counts.most_common()] or [self.pick("mood", MOODS)]

    @property
    def send_off(self) -> str:
        return _SEND_OFFS[self.outcome.cause]

    @property
    def studio(self) -> str:
        company = self.view.setup.company
        return self.view.title_of(company) if company else "Roll Camera!"

    def pick(self, purpose: str, choices: Sequence[T]) -> T:
        """The same choice every time for this film, and maybe another for any other."""
        view = self.view
        facts = (purpose, *view.script, *(take.scene for take in view.film), view.turn)
        return chance.shuffled(choices, "/".join(map(str, facts)))[0]

    def credits(self, cast: Sequence[str]) -> list[tuple[str, str]]:
        """Each role's title, with the name of whoever played it."""
        return [
            (self.view.title_of(role), name if legible(name) else "Uncredited")
            for role, name in zip(self.view.roles, cast, strict=True)
        ]


def film_of(view: View) -> Film:
    if view.outcome is None:
        raise ValueError("the game is not over yet")
    return Film(view, view.outcome, tuple(shown(view, take) for take in view.editing))
