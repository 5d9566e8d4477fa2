"""A lesson is a real screen, with a line of coaching and one of its controls."""

from typing import NamedTuple

from bot.film import drafts
from bot.film.model import Film
from bot.screens import finale, hand, meeting, plans, turn
from bot.screens.controls import controls
from bot.screens.kit import Buttons, Choice, Menu, Screen
from bot.screens.words import lines, small
from bot.tutorial.lessons import LESSONS, MIDDLE, Lesson
from engine import View, notation
from engine.rules.scoring import winning_quality

_START_AGAIN = Choice("Start again", "tutorial", "again", "⏮️")


class OffScript(Exception):
    """The position lacks the lesson's control, as it may if another version of the bot saved it."""


class Cue(NamedTuple):
    """A lesson, its real screen, the control that it wants, and the block which holds that."""

    lesson: Lesson
    screen: Screen
    holder: Buttons | Menu
    control: Choice


def _real_screen(film: Film, view: View, lesson: Lesson) -> Screen:
    if lesson.screen == "plan":
        return plans.plan_screen(film, view, MIDDLE, 0, "Do it")
    if lesson.screen == "pitches" and view.meeting:
        return Screen(*meeting.reveal(film, view), *controls(film, view))
    return hand.hand_screen(film, view) if lesson.screen == "hand" else turn.turn_screen(film)


def _meaning(view: View, control: Choice) -> str:
    if control.verb == "play":
        return notation(drafts.decode(view, control.arg)[0])
    return f"{control.verb} {control.arg}"


def cue(film: Film) -> Cue:
    if film.lesson is None or film.lesson >= len(LESSONS) or film.game.outcome:
        raise OffScript
    lesson, view = LESSONS[film.lesson], film.game.view(0)
    screen = _real_screen(film, view, lesson)
    for block in screen.blocks:
        if isinstance(block, Buttons | Menu):
            for control in block.choices:
                if _meaning(view, control).startswith(lesson.press):
                    return Cue(lesson, screen, block, control)
    raise OffScript


def lesson_screen(film: Film, resumed: bool = False) -> Screen:
    if film.game.outcome:
        return _graduation(film)
    lesson, screen, holder, control = cue(film)
    number = LESSONS.index(lesson)
    if not lesson.press:
        holder, control = Buttons([]), Choice("Let's go", "", icon="🎬")
    style = "primary" if control.style == "secondary" else control.style
    only = [control._replace(verb="lesson", arg=str(number), style=style)]
    in_menu = isinstance(holder, Menu)
    hidden = controls(film, film.game.view())  # with their notes, which point to one another
    return Screen(
        *(b for b in screen.blocks if not (isinstance(b, Buttons | Menu) or b in hidden)),
        lines(
            f"> 🎓 **{lesson.title}** · {number + 1} of {len(LESSONS)}",
            f"> {lesson.coaching}",
            small("Open the menu and pick it." if in_menu else None),
        ),
        holder._replace(choices=only),
        Buttons([_START_AGAIN]) if resumed else None,
        accent=screen.accent,
    )


def _graduation(film: Film) -> Screen:
    view = film.game.view()
    assert view.outcome
    script = sum(view.outcome.points)
    return Screen(
        finale.poster(film, view),
        lines(
            "## 🏆 That's a wrap: you win",
            f"⭐ {view.outcome.quality_before} + {script} from the Script = **{view.quality}**",
        ),
        lines(
            "### How to win",
            "Together, shoot five Scenes before 💰 or ⏳ reaches 0. End with ⭐ in the green: "
            f"{winning_quality(view)} (So Bad It's Great).",
            "### Now for a real one",
            "Type `/film new` in a channel. Friends press **Join**, or you play alone. "
            "Under the board there, **Details** explains whatever is in play.",
        ),
        Buttons([Choice("Help", "help"), _START_AGAIN]),
    )
