"""What each word of the vocabulary does. Importing a module registers its handlers."""

from engine.effects import (
    dice,
    editing,
    flow,
    ideas,
    meeting,
    problems,
    resources,
    script,
    sets,
    storyboard,
    tokens,
    turn,
)

__all__ = [
    "dice", "editing", "flow", "ideas", "meeting", "problems", "resources", "script", "sets",
    "storyboard", "tokens", "turn",
]  # fmt: skip
