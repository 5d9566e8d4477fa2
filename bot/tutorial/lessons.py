"""What the tutorial says and asks for, in order. Its cards are in data/tutorial.toml."""

from typing import Literal, NamedTuple

from engine.terms import Face

MIDDLE = 1  # the Storyboard slot that both Scenes are shot from


class Lesson(NamedTuple):
    title: str
    coaching: str
    press: str = ""  # how the wanted control's move, or else its verb and argument, begins
    screen: Literal["board", "plan", "hand", "pitches"] = "board"
    roll: tuple[Face, ...] = ()  # given when the lesson opens a turn


LESSONS = (
    Lesson(
        "You're hired",
        "A film needs five Scenes. This one has three, at the bottom right. "
        "Shoot two more before Budget 💰 or Schedule ⏳ reaches 0.",
        roll=("art", "art", "camera", "camera", "light", "sound"),
    ),
    Lesson(
        "Dice",
        "You roll six dice a turn. Each Scene on the right needs its pattern of dice laid on "
        "blue spaces, and the Set on the left has only one. Ask for a plan.",
        f"plan {MIDDLE}",
    ),
    Lesson(
        "Building",
        "Two matching dice and $1 build a Set Piece, which adds blue spaces. "
        "The ❗ means there is no undoing it.",
        "follow",
        "plan",
    ),
    Lesson(
        "Placing dice",
        "The pattern is 🎥 🎭 💡, and you have no Actor 🎭. Put the other two in place.",
        "follow",
        "plan",
    ),
    Lesson(
        "Problems",
        "Each turn also brings a Problem, which lasts until it is resolved. "
        "This one will go for any two dice.",
        "act resolve-left",
    ),
    Lesson(
        "Locking in",
        "Dice left in place are locked in, for the next player to finish the job. "
        "Ending a turn costs 1 ⏳.",
        "end",
    ),
    Lesson(
        "Shooting",
        "Still no Actor, but ✨ stands for any face. A green button means a Scene can be shot. "
        "Action!",
        "shoot middle",
        roll=("art", "light", "sound", "vfx"),
    ),
    Lesson(
        "Leaving a Problem",
        "That cost $3, and makes four Scenes. This time, ignore the Problem and see what happens.",
        "end",
    ),
    Lesson(
        "Problems slide",
        "The new Problem pushed Soggy Timber to the right. It now takes two matching dice, "
        "and next turn it would take three.",
        "act resolve-middle",
        roll=("actor", "art", "camera", "light", "light", "sound"),
    ),
    Lesson(
        "Quality",
        "To win you need Quality ⭐ 11, and you have 7. The Script, at the top, will add 2 for "
        "Comedic 😂 Scenes. For the rest, call a meeting.",
        "act meeting",
    ),
    Lesson(
        "The meeting",
        "Every player holds secret Ideas, which help the film. A meeting is how they get played.",
        "hand",
    ),
    Lesson(
        "Pitching",
        "Only you see your hand. Brass Band has the 2 ⭐ that you need.",
        "pitch brass-band",
        "hand",
    ),
    Lesson(
        "Playing an Idea",
        "Three Ideas are revealed. In a real game, friends pitch too. Pick one to play now.",
        "choose brass-band",
        "pitches",
    ),
    Lesson(
        "Saving an Idea",
        "Another can wait on the To Do list, where anyone may spend dice to play it.",
        "choose raffle",
        "pitches",
    ),
    Lesson(
        "The last Scene",
        "The pond stays built, and your three dice fit Happy Ending. It is Comedic 😂 too.",
        "shoot middle",
    ),
    Lesson("That's five", "End the turn, and the Script is scored.", "end"),
)
