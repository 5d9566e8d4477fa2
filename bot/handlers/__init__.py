"""What each verb does. Buttons, menus, forms and slash commands all name a verb."""

from bot.handlers import finale, hand, lobby, looking, moves, seats, typed
from bot.handlers.request import HANDLERS

__all__ = ["HANDLERS", "finale", "hand", "lobby", "looking", "moves", "seats", "typed"]
