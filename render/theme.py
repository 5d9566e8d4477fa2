"""The colours. Whatever has one also has an icon or a word, so none is the only signal."""

from engine.terms import Face, Genre, Mood

NIGHT = "#14131d"
PANEL = "#272638"
WELL = "#3a3a50"
DIM = "#73758f"
MUTED = "#a9acc2"
FILM = "#000000"
INK = "#1b1a24"
PAPER = "#f7eed8"
FAINT = "#d6cab0"
WHITE = "#ffffff"
GOLD = "#ffc53d"
GREEN = "#5fd08c"
PINK = "#ff8fc2"
RED = "#ea5a47"
WINE = "#781e32"
BLUSH = "#fbd5cb"
BLUE = "#2f7fe0"
STEEL = "#c9d6e6"
FRESH = "#3ef0ff"

# What is mixed into a mood's colour, and how much, to light a Scene.
SPOTLIGHT = (WHITE, 0.4)
SHADE = (INK, 0.25)

FACE_COLOURS: dict[Face, str] = {
    "actor": "#ff9db4",
    "art": "#c3a2ff",
    "camera": "#b5e2ff",
    "light": "#ffa53d",
    "sound": "#8fe6a4",
    "vfx": WHITE,
}
MOOD_COLOURS: dict[Mood, str] = {
    "comedic": "#ffd84d",
    "sentimental": "#8fe6a4",
    "tragic": "#3f8fe8",
    "dramatic": "#9a6fe0",
    "violent": RED,
}
GENRE_COLOURS: dict[Genre, str] = {
    "horror": WINE,
    "crime": "#e8e8ee",
    "scifi": "#1f9e78",
    "fantasy": "#6a3fb5",
    "western": "#e8a35c",
}

LOCK, BLOCKED, SCRIPT, PIN, WARNING = "🔒", "⛔", "📜", "📌", "⚠️"
