"""A Production Meeting: who is awaited, what was pitched, and how the table voted."""

from collections import Counter

from bot.film import credits
from bot.film.model import Film
from bot.film.posts import Minutes
from bot.film.waiting import pitch_deadline
from bot.screens import pictures
from bot.screens.hand import snag
from bot.screens.kit import BLUE, Block, Choice, Menu, Screen
from bot.screens.words import card_line, credited, lines, mention, plain, small, timestamp, who
from engine import View
from engine.effects.playable import obstacle


def roll_call(film: Film, view: View) -> str:
    assert view.meeting

    def status(seat: int) -> str:
        assert view.meeting
        if seat not in view.meeting.waiting:
            return f"✅ {credited(film, credits.of_pitch(film, film.minutes, seat))} has pitched"
        if seat not in film.waits or film.private:
            return f"🕒 {who(film, seat)}"
        deadline = timestamp(pitch_deadline(film, seat))
        return f"🕒 {mention(film, seat)} · yet to pitch; automatic {deadline}"

    return lines("### 💬 Production Meeting", *map(status, view.meeting.pitchers))


def _pitcher(film: Film, minutes: Minutes, seat: int) -> str:
    credit = credits.of_pitch(film, minutes, seat)
    if seat in minutes.silent:
        return f"Pitched for {credited(film, credit._replace(player=credit.owner))}"
    name, line = credited(film, credit), minutes.lines.get(seat)
    return f"{name}: “{plain(line)}”" if line else f"From {name}"


def _pitch_lines(film: Film, minutes: Minutes, snags: dict[str, str]) -> list[str]:
    content = film.game.state.content
    told = []
    for index, idea in enumerate(minutes.ideas):
        pitchers = minutes.pitchers[index : index + 1]
        source = _pitcher(film, minutes, pitchers[0]) if pitchers else "From the deck"
        votes = [
            f"{count} to {use}"
            for use, ballots in minutes.votes.items()
            if (count := Counter(ballots.values())[idea])
        ]
        fate = "▶️ played" if idea in minutes.played else "📌 saved" if idea == minutes.saved else ""
        notes = (source, f"🗳️ {', '.join(votes)}" if votes else "", fate, snags.get(idea))
        told += [card_line(content.ideas[idea]), small(" · ".join(filter(None, notes)))]
    return told


def reveal(film: Film, view: View) -> list[Block | None]:
    assert view.meeting
    cards = [view.content.ideas[idea] for idea in view.meeting.ideas]
    snags = {card.id: snag(view, card) for card in cards}
    uses = ("play", "save") if view.agenda[0].task == "play_pitch" else ("save",)
    ballot = [
        Choice(f"{use.capitalize()} {card.title}", "vote", f"{use}.{card.id}", card.icon)
        for use in uses
        for card in cards
        if use == "save" or not obstacle(view, card.effects)
    ]
    return [
        "### 💬 Production Meeting",
        pictures.cards(view.content, film.minutes.ideas),
        lines(*_pitch_lines(film, film.minutes, snags)),
        Menu("Vote, as advice…", ballot if len(film.users) > 1 else []),
    ]


def meeting_record(film: Film, minutes: Minutes) -> Screen:
    return Screen(lines("**💬 Production Meeting**", *_pitch_lines(film, minutes, {})), accent=BLUE)
