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
        "The crew is six dice. Each Scene on the right needs its pattern of dice laid on "
        "blue spaces, and the Set on the left has only one. Ask for a plan.",
        f"plan {MIDDLE}",
    ),
    Lesson(
        "Building",
        "Two matching dice and $1 build a Set Piece, which adds blue spaces. "
        "A ❗ on a control means there is no undoing it.",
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
        "A turn also brings a Problem, which lasts until it is resolved. "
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
        roll=("sound", "sound", "sound", "vfx"),
    ),
    Lesson(
        "Quality",
        "That cost $3. To win you need Quality ⭐ 13, and you have 9. The Script, at the top, adds "
        "1 for each Comedic 😂 Scene, and you will have two. For the rest, call a meeting: "
        "it takes three matching dice.",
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
        "Three Ideas are revealed: friends pitch too, and the deck fills in. Pick one to play now.",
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
        "Leaving a Problem",
        "Your dice are spent, so Soggy Timber stays. End the turn, and see what happens to it.",
        "end",
    ),
    Lesson(
        "Problems slide",
        "The new Problem pushed Soggy Timber to the right. It now takes two matching dice, "
        "and one more push would make it three matching dice.",
        "act resolve-middle",
        roll=("actor", "art", "camera", "light", "light", "sound"),
    ),
    Lesson(
        "The last Scene",
        "The pond stays built, and three of your dice fit Happy Ending. It is Comedic 😂 too.",
        "shoot middle",
    ),
    Lesson("That's five", "End the turn, and the Script is scored.", "end"),
)
