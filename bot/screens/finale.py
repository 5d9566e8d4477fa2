"""The last message: the scoring, the poster and the screening."""

import render
from bot.film import credits
from bot.film.model import MAX_LINE, Film
from bot.screens.kit import GREEN, GREY, RED, Buttons, Choice, Form, Menu, Picture, Question, Screen
from bot.screens.scoring import sheet_lines, why_lost
from bot.screens.words import lines, plain, raw_person, small, who
from engine import View
from engine.rules.scoring import final_ending
from engine.state import Outcome
from engine.terms import listed, name

_AFTERWARDS = Buttons(
    [
        Choice("Rematch", "rematch", icon="🔁", style="success"),
        Choice("The making of", "log", "0", "📜"),
    ]
)


def cast(film: Film) -> tuple[str, ...]:
    players = (credits.longest_in(film, seat) for seat in range(len(film.seats)))
    return tuple(raw_person(film, user) if user else "Computer" for user in players)


def poster(film: Film, view: View) -> Picture:
    assert view.outcome
    alt = f"The poster for {view.film_title}. {view.outcome.verdict}. {render.critic_line(view)}"
    names = cast(film)
    return Picture("poster.png", lambda: render.poster_png(view, names), alt)


def finale_screen(film: Film) -> Screen:
    view = film.game.view()
    outcome, title = view.outcome, plain(view.film_title)
    if outcome is None:
        heading = f"## Production shut down\n**{title}** was called off on turn {view.turn}."
        return Screen(heading, _AFTERWARDS, accent=GREY)
    narration = {slot: line.text for slot, line in film.narration.items()}
    names = cast(film)
    screening = Picture(
        "screening.gif",
        lambda: render.screening_gif(view, names, narration),
        f"A screening of {view.film_title}, with the story that follows.",
    )
    scenes = [
        Choice(f"{slot + 1}. {scene.title}", "narrate_form", str(slot), scene.icon, scene.flavour)
        for slot, take in enumerate(view.editing)
        if take
        for scene in [view.content.scenes[take.scene]]
    ]
    return Screen(
        "## 🎬 That's a wrap" if outcome.wrapped else "## 🛑 Production shut down",
        lines(f"**{title}** · {_result(view, outcome)}", *_scoring(view, outcome)),
        poster(film, view),
        screening if view.film else None,
        _story(film, view),
        Menu("Narrate a Scene in your own words…", scenes),
        _AFTERWARDS,
        accent=GREEN if outcome.won else RED,
    )


def _result(view: View, outcome: Outcome) -> str:
    verdict = f"**{plain(outcome.verdict)}**"
    if outcome.won:
        return f"You win: {verdict} 🏆"
    return f"You lose: {verdict}. {why_lost(view, final_ending(view))}"


def _scoring(view: View, outcome: Outcome) -> list[str]:
    if not outcome.wrapped:
        return []
    settled = listed(
        f"{plain(view.title_of(take.scene))} as {name(take.mood)}"
        for take in view.film
        if take.mood and view.content.scenes[take.scene].moods[1:]
    )
    return [
        f"- Quality {outcome.quality_before} when filming ended",
        *sheet_lines(view, final_ending(view)),
        f"- **Final Quality {view.quality}**, in {view.turn} turns, with ${view.budget} left",
        small(f"Two-colour Scenes were scored: {settled}.") if settled else "",
    ]


def _story(film: Film, view: View) -> str:
    told = []
    for slot, take in enumerate(view.editing):
        if take:
            line = film.narration.get(slot)
            text = line.text if line else view.content.scenes[take.scene].flavour
            by = f" — {who(film, line.seat)}" if line else ""
            cue = plain(view.content.board.cues[slot])
            told.append(f"*{cue}* {plain(text)}{by}" if cue else f"{plain(text)}{by}")
    return lines(*told, small(plain(render.critic_line(view))))


def narration_form(film: Film, slot: int) -> Form:
    state = film.game.state
    take, line = state.editing[slot], film.narration.get(slot)
    assert take
    scene = state.content.scenes[take.scene]
    cue = state.content.board.cues[slot] or "What happens?"
    question = Question("text", cue, MAX_LINE, line.text if line else "", scene.flavour)
    return Form(scene.title, "narrate", str(slot), [question])
