"""A player's own Ideas. These screens are only ever sent ephemerally."""

from bot.film import drafts
from bot.film.model import MAX_LINE, Film
from bot.screens import pictures
from bot.screens.kit import BLUE, Block, Buttons, Choice, Form, Menu, Question, Screen
from bot.screens.moves import answers
from bot.screens.words import card_line, lines, plain, small
from engine import View
from engine.content.cards import Idea
from engine.effects.playable import obstacle, shortfalls
from engine.moves import Pitch


def hand_screen(film: Film, view: View) -> Screen:
    assert view.seat is not None
    decision = view.decision if view.moves and view.decision and view.decision.private else None
    shown = [option.key for option in decision.options] if decision else []
    ideas = shown or list(view.hand)
    return Screen(
        f"### {plain(decision.prompt) if decision else 'Your Ideas'}",
        pictures.cards(view.content, ideas),
        lines(*(_idea(view, idea) for idea in ideas)),
        *(_choosing(film, view) if decision else _between_meetings(film, view, view.seat)),
        accent=BLUE,
    )


def _idea(view: View, idea: str) -> str:
    card = view.content.ideas[idea]
    return lines(card_line(card), small("Pitched." if idea == view.pitched else snag(view, card)))


def snag(view: View, card: Idea) -> str:
    """Why an Idea cannot be played now, or which part of it would not happen."""
    if reason := obstacle(view, card.effects):
        return f"Not playable now. {plain(reason)}"
    reasons = shortfalls(view, card.effects)
    return f"Only part of it works now. {plain(' '.join(reasons))}" if reasons else ""


def _choosing(film: Film, view: View) -> list[Block | None]:
    whichever, options = answers(film, view, with_text=False)
    options = [each._replace(style="primary") for each in options]
    set_off = (small(plain(f"{each.label}: {each.detail}")) for each in options if each.detail)
    pitching = isinstance(view.moves[0], Pitch) and len(film.users) > 1
    with_line = [Choice("Pitch with a line…", "pitch_form", icon="✍️")] if pitching else []
    return [lines(whichever, *set_off), Buttons(options), Buttons(with_line)]


def _between_meetings(film: Film, view: View, index: int) -> list[Block | None]:
    seat = film.seats[index]
    discards = [card_line(view.content.ideas[idea]) for idea in view.discard_top]
    pile = lines("**Top of the discard pile**", *discards) if discards else None
    if film.status != "playing" or film.private:
        return [pile]
    standing = [
        Choice(
            f"Standing pitch: {card.title}",
            "standing",
            card.id,
            card.icon,
            selected=card.id == seat.standing_pitch,
        )
        for card in (view.content.ideas[idea] for idea in view.hand)
    ]
    if seat.standing_pitch:
        standing.append(Choice("No standing pitch", "standing", "", "❌"))
    label = "Never mind my Idea" if seat.hand_up else "I have an Idea that might help"
    hand_up = Choice(label, "hand_up", "down" if seat.hand_up else "up", "🙋")
    return [
        pile,
        small("Ideas are pitched in meetings. Set a standing pitch, and nobody waits for yours."),
        Menu("Set a standing pitch…", standing),
        Buttons([hand_up]) if view.players > 1 else None,
    ]


def pitch_form(view: View) -> Form:
    pitches = [move for move in view.moves if isinstance(move, Pitch)]
    ideas = [(drafts.encode([move]), view.title_of(move.idea)) for move in pitches]
    return Form(
        "Pitch an Idea",
        "pitch",
        "",
        [
            Question("idea", "Which Idea?", required=True, options=ideas),
            Question("say", "Sell it", MAX_LINE, example="Shown when the pitches are revealed"),
        ],
    )
