"""Pictures with their alt text. They are drawn later, off the event loop."""

from collections.abc import Sequence

import render
from bot.screens.kit import Picture
from bot.screens.words import plain
from engine import Event, View
from engine.content import Content
from engine.terms import Face


def board_in_words(view: View) -> str:
    return "\n".join(map(plain, render.text_board(view).splitlines()))


def board(view: View, events: Sequence[Event] = ()) -> Picture:
    return Picture(
        "board.png",
        lambda: render.board_png(view, events),
        render.alt_text(view),
        lambda: board_in_words(view),
    )


def set_close_up(
    view: View,
    alt: str,
    focus: Sequence[str] = (),
    missing: Sequence[tuple[str, Face | None]] = (),
    slot: int | None = None,
) -> Picture:
    return Picture(
        "set.png",
        lambda: render.set_png(view, tuple(focus), tuple(missing), slot),
        alt,
        lambda: board_in_words(view),
    )


def cards(content: Content, ids: Sequence[str]) -> Picture | None:
    if not ids:
        return None
    alt = " ".join(f"{content.cards[card].title}: {content.cards[card].text}" for card in ids)
    return Picture("cards.png", lambda: render.cards_png(content, tuple(ids)), alt)
