"""Keeping a meeting's minutes from the events of each move."""

from bot.film.model import Entry, Film
from bot.film.posts import MeetingRecord, Minutes
from engine import Game


def take(film: Film, old: Game, entry: Entry) -> None:
    meeting = film.game.state.meeting or old.state.meeting
    in_meeting = old.state.meeting is not None
    for event in entry.events:
        minutes = film.minutes
        if event.kind == "meeting":
            close(film)
            in_meeting = True
            # Whoever has a single card pitches it now, without a move of their own.
            film.minutes.pitched_at = dict.fromkeys(range(len(film.seats)), entry.number)
        elif event.kind == "pitch":
            minutes.pitched_at[entry.seat] = entry.number
        elif event.kind == "pitches":
            minutes.ideas, minutes.pitchers = event.cards, meeting.pitchers if meeting else ()
            for seat in minutes.pitchers:
                film.seats[seat].hand_up = False
        elif in_meeting and event.seat is not None and set(event.cards) & set(minutes.ideas):
            if event.kind == "idea":
                minutes.played += event.cards
            elif event.kind == "todo":
                minutes.saved = event.cards[0]


def close(film: Film) -> None:
    """A meeting that had a message of its own, or that someone spoke up in, leaves a record."""
    if film.minutes.ideas:
        if film.live.for_meeting or film.minutes.lines:
            film.repost(MeetingRecord(minutes=film.minutes))
        film.minutes = Minutes()
