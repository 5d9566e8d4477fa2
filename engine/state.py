"""A game as plain data.

`Table` is what everyone can see and `State` adds what is face down. Every field is immutable, so
a shallow copy is a whole new position.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, SkipValidation

from engine.content import Content
from engine.rules.laws import InForce, Laws
from engine.terms import MAX_PLAYERS, PLAYBACK_DEPTH, Difficulty, Face, Genre, Hint, Mood
from engine.vocabulary.base import Model
from engine.vocabulary.compound import Effect, Trigger

# Raised whenever a correction to the rules can make a recorded game's moves play out otherwise.
RULES = 2


class Setup(Model):
    """What the table chose. Anything left as None comes from the board or from chance."""

    roles: Annotated[tuple[str | None, ...], Field(min_length=1, max_length=MAX_PLAYERS)]
    first: int = 0  # the seat that takes the first turn
    difficulty: Difficulty = "normal"
    company: str | None = None
    level: int = 1
    budget: int | None = None
    schedule: int | None = None
    quality_to_win: int | None = None
    equipment: int | tuple[str, ...] | None = None
    scripts: tuple[str, ...] = ()


class Die(NamedTuple):
    spot: str  # a Set square such as "C3", or an action space
    face: Face
    status: Literal["placed", "locked", "used"]


class Tile(NamedTuple):
    piece: str
    corner: str
    turns: int


class Take(NamedTuple):
    """A Scene card on the table, with whatever has been put on it."""

    scene: str
    tokens: tuple[Genre, ...] = ()
    mood: Mood | None = None  # replaces the printed moods


class Meeting(NamedTuple):
    pitchers: tuple[int, ...]
    waiting: tuple[int, ...]
    ideas: tuple[str, ...] = ()  # revealed, and not yet played or saved
    played: int = 0


class Arranging(NamedTuple):
    """A Build or Re-arrange under way. Only its final layout has to be legal."""

    may_build: bool
    may_move: bool
    either: bool  # doing one rules out the other
    cost: int
    settled: tuple[str, ...] = ()
    lifted: tuple[str, ...] = ()  # pushed off the Set by another piece, and still to be put back
    built: bool = False


Cause = Literal["high", "low", "mediocre", "genre", "company", "budget", "schedule"]


class Outcome(NamedTuple):
    wrapped: bool  # five Scenes were shot and scored
    won: bool
    verdict: str
    cause: Cause
    points: tuple[int, ...] = ()  # from the Script's top and bottom halves
    quality_before: int = 0


Chore = Literal[
    "begin_turn", "roll", "reroll", "clear_dice", "advance", "score", "problem_bonus",
    "arranging", "turn_up_pieces", "refill_storyboard", "any_genre", "pick_scene", "pick_script",
    "await_pitches", "reveal_pitches", "play_pitch", "save_pitch", "close_meeting",
    "replay_idea", "discard_idea", "draw_ideas", "wrap_shot", "take_part", "wrap_film",
]  # fmt: skip


class Step(NamedTuple):
    """Something still to be done: a card's effect or trigger, or one of the rules' own chores."""

    task: Effect | Trigger | Chore
    seat: int
    source: str = ""  # the card or action that asked for it
    subject: str = ""
    answers: tuple[str, ...] = ()
    dice: tuple[Die, ...] = ()  # to re-roll
    effects: tuple[Effect, ...] = ()  # for one seat to carry out
    chooser: int | None = None  # the seat whose answer queued it


class Option(NamedTuple):
    key: str
    label: str
    icon: str = ""
    detail: str = ""
    seats: tuple[int, ...] = ()


class Decision(NamedTuple):
    kind: Literal["choice", "pitch", "arrange"]
    seats: tuple[int, ...]
    prompt: str
    source: str = ""
    options: tuple[Option, ...] = ()
    private: bool = False


@dataclass(kw_only=True)
class Table:
    content: Annotated[Content, SkipValidation, Field(exclude=True)]
    laws: Annotated[Laws, SkipValidation, Field(exclude=True)]
    setup: Setup
    roles: tuple[str, ...]
    active: int = 0
    turn: int = 0

    budget: int
    schedule: int
    quality: int
    quality_to_win: int

    pool: tuple[Face, ...] = ()  # rolled and unplaced, in order of face
    dice: tuple[Die, ...] = ()
    aside: int = 0
    used: tuple[str, ...] = ()  # action spaces

    tiles: tuple[Tile, ...] = ()  # oldest first
    floor: tuple[str, ...]  # blue squares of the Set itself
    offer: tuple[str | None, ...]
    arranging: Arranging | None = None

    storyboard: tuple[Take | None, ...]
    editing: tuple[Take | None, ...]
    script: tuple[str, ...]  # top first
    shown: tuple[str, ...] = ()  # cards held up from a deck, to choose from

    problems: tuple[str | None, ...]  # left first
    resolved: tuple[str, ...] = ()
    toward_bonus: int = 0
    hint: Hint | None = None

    todo: tuple[str | None, ...]
    meeting: Meeting | None = None
    playing: tuple[str, ...] = ()  # Ideas whose effects are under way
    lasting: tuple[InForce, ...] = ()
    hand_sizes: tuple[int, ...] = ()
    discard_size: int = 0

    equipment: tuple[str, ...] = ()
    spent_equipment: tuple[str, ...] = ()

    agenda: tuple[Step, ...] = ()
    outcome: Outcome | None = None

    def copy(self) -> Self:
        # Several times faster than copy.copy or dataclasses.replace, on the hottest path there is.
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def for_seat(self, seat: int) -> Self:
        """The table as if it were this seat's turn, to ask what that seat could do."""
        if seat == self.active:
            return self
        twin = self.copy()
        twin.active = seat
        return twin

    @property
    def players(self) -> int:
        return len(self.roles)

    def seat_on(self, turn: int) -> int:
        return (self.setup.first + turn - 1) % self.players

    @property
    def film(self) -> tuple[Take, ...]:
        return tuple(take for take in self.editing if take)

    @property
    def known_discards(self) -> tuple[str, ...]:
        """The Ideas within Playback's reach, or none for whoever may not look."""
        return ()

    def moods_of(self, take: Take) -> tuple[Mood, ...]:
        return (take.mood,) if take.mood else self.content.scenes[take.scene].moods

    def title_of(self, card: str) -> str:
        return self.content.cards[card].title

    @property
    def film_title(self) -> str:
        return " ".join(map(self.title_of, self.script))


@dataclass(kw_only=True)
class State(Table):
    """Decks and stacks list their top card first, and leave out any that is face up."""

    rules: int = 1  # the revision that it was dealt under
    seed: str
    draws: int = 0
    hands: tuple[tuple[str, ...], ...]
    pitches: tuple[tuple[int, str], ...] = ()
    idea_deck: tuple[str, ...]
    idea_discard: tuple[str, ...] = ()
    problem_deck: tuple[str, ...]
    scene_deck: tuple[str, ...]
    piece_stacks: tuple[tuple[str, ...], ...]
    script_stacks: tuple[tuple[str, ...], ...]
    equipment_deck: tuple[str, ...]
    decision: Decision | None = None

    @property
    def known_discards(self) -> tuple[str, ...]:
        return self.idea_discard[:PLAYBACK_DEPTH]
