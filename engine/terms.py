"""The game's nouns, with the name and icon that each has wherever it is shown."""

from collections.abc import Iterable
from typing import Literal, get_args

Face = Literal["actor", "art", "camera", "light", "sound", "vfx"]
Mood = Literal["comedic", "sentimental", "tragic", "dramatic", "violent"]
Genre = Literal["horror", "crime", "scifi", "fantasy", "western"]
Resource = Literal["budget", "schedule", "quality"]
Difficulty = Literal["easy", "normal", "hard"]
ScriptPart = Literal["top", "middle", "bottom"]
Slot = Literal["top", "middle", "bottom"]
Hint = Literal["money", "time", "crew", "set", "story"]
SetSpace = Literal["blue", "discount", "quality", "problem", "no_vfx", "wild"] | Face
ActionGroup = Literal[
    "resolve",
    "build",
    "intern",
    "meeting",
    "todo",
    "role",
    "refresh",
    "genre",
    "clear",
    "equipment",
]

FACES: tuple[Face, ...] = get_args(Face)
MOODS: tuple[Mood, ...] = get_args(Mood)
GENRES: tuple[Genre, ...] = get_args(Genre)
RESOURCES: tuple[Resource, ...] = get_args(Resource)
SLOTS: tuple[Slot, ...] = get_args(Slot)
SET_SPACES: tuple[SetSpace, ...] = (*get_args(get_args(SetSpace)[0]), *FACES)

DICE = 6
MAX_PLAYERS = 6
PROBLEM_SLOTS = 3
TODO_SLOTS = 2
FILM_LENGTH = 5
PITCHES = 3
PLAYBACK_DEPTH = 5
TOKENS_PER_GENRE = 6
TOKENS_PER_SCENE = 2

ICONS: dict[str, str] = {
    "actor": "🎭",
    "art": "🎨",
    "camera": "🎥",
    "light": "💡",
    "sound": "🎤",
    "vfx": "✨",
    "comedic": "😂",
    "sentimental": "❤️",
    "tragic": "💧",
    "dramatic": "⚡",
    "violent": "🔪",
    "horror": "💀",
    "crime": "🚔",
    "scifi": "🛸",
    "fantasy": "🧙",
    "western": "🤠",
    "budget": "💰",
    "schedule": "⏳",
    "quality": "⭐",
    "money": "💸",
    "time": "⏰",
    "crew": "👷",
    "set": "🚧",
    "story": "📝",
}

_NAMES = {"vfx": "VFX", "scifi": "Sci-Fi"}

ACTION_GROUP_NAMES: dict[ActionGroup, str] = {
    "resolve": "Resolve",
    "build": "Build / Re-arrange",
    "intern": "Get Intern",
    "meeting": "Production Meeting",
    "todo": "Play This Idea",
    "role": "each role action",
    "refresh": "Refresh",
    "genre": "Change / Choose Genre",
    "clear": "Remove Storyboard",
    "equipment": "Equipment",
}


def name(term: str) -> str:
    return _NAMES.get(term) or term.capitalize()


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """Join words as a sentence does: "a, b and c"."""
    *first, last = tuple(words) or ("",)
    return f"{', '.join(first)} {joiner} {last}" if first else last


def names(terms: Iterable[str], joiner: str = "and") -> str:
    return listed(map(name, terms), joiner)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def amount(resource: Resource, size: int) -> str:
    return f"${size}" if resource == "budget" else f"{size} {name(resource)}"


def signed(resource: Resource, size: int) -> str:
    return ("−" if size < 0 else "+") + amount(resource, abs(size))


def icons(terms: Iterable[str]) -> str:
    return " ".join([ICONS[term] for term in terms])
