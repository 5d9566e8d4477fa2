"""What a press will come to, in words. Only `footnote` is escaped for markdown."""

from collections.abc import Iterable, Sequence

from bot.screens.words import plain, shifts_text, small
from engine import Move, View
from engine.moves import Pitch
from engine.planner import Doubt, Forecast, Forecaster
from engine.terms import Genre, counted, listed, names

_DOUBTS: dict[Doubt, str] = {
    "problem": "the new Problem",
    "roll": "the roll",
    "idea": "the Idea",
    "choice": "a choice",
}


def banned(genres: Iterable[Genre]) -> str:
    return f"⚠️ The Script bans {names(genres)}"


def happenings(view: View, forecast: Forecast) -> list[str]:
    """Each draw and roll, and each card in play that has a hand in it."""
    told = [banned(forecast.banned)] if forecast.banned else []
    if forecast.problems:
        count = forecast.problems
        told.append(f"Draws {'a Problem' if count == 1 else counted(count, 'Problem')}")
    told += [f"Plays {view.title_of(card)}" for card in forecast.played]
    if forecast.plays_idea:
        told.append("Plays an Idea that is not on show")
    for card in dict.fromkeys((*forecast.triggered, *forecast.gambles)):
        title = view.title_of(card)
        if shifts := shifts_text(forecast.triggered[card]) if card in forecast.triggered else "":
            told.append(f"{title}: {shifts}")
        if card in forecast.gambles:
            told.append(f"{title} rolls a die")
        elif not shifts:
            told.append(f"{title} takes effect")
    told += [f"{view.title_of(card)} may take effect" for card in forecast.possible]
    for event in forecast.stopped:
        in_play = event.cause in (*view.problems, view.setup.company)
        told.append(f"{view.title_of(event.cause)}: {event.text}" if in_play else event.text)
    return list(dict.fromkeys(told))


def total(forecast: Forecast) -> str:
    """Certain, or else with what may change it."""
    shifts = shifts_text(forecast.shifts) or "no change to the dials"
    doubts = listed((_DOUBTS[doubt] for doubt in forecast.doubts), "or")
    return f"{shifts}, unless {doubts} changes that" if doubts else shifts


def wrap(forecast: Forecast) -> str | None:
    if not forecast.ending:
        return "Then the film is scored" if forecast.wraps else None
    _, quality, outcome = forecast.ending
    result = "a win" if outcome.won else "a loss"
    return f"Then the film is scored: Quality {quality}, {outcome.verdict}, {result}"


def in_full(view: View, forecast: Forecast, heading: str = "All told") -> list[str]:
    """Sentences, for a preview."""
    parts = (
        " · ".join(happenings(view, forecast)),
        f"{heading}: {total(forecast)}",
        wrap(forecast),
    )
    return [f"{part}." for part in parts if part]


def in_brief(view: View, forecast: Forecast, is_text_cut: bool) -> list[str]:
    """What a card's own text leaves unsaid, for beside its control."""
    if forecast.as_printed and not is_text_cut:
        return []
    is_told = forecast.shifts in forecast.triggered.values() or not any(forecast.shifts.values())
    whole = "" if is_told else f"In all {total(forecast)}"
    return list(filter(None, (whole, *happenings(view, forecast), wrap(forecast))))


def footnote(view: View, moves: Sequence[Move]) -> str:
    """Small print under a run of moves, if they touch a dial or set anything off."""
    if isinstance(moves[0], Pitch):
        return ""
    forecast = Forecaster(view).forecast(moves)
    if not (forecast.shifts or happenings(view, forecast) or forecast.wraps):
        return ""
    return small(plain(" ".join(in_full(view, forecast))))
