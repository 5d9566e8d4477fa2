"""The score sheet, whose lines add up, and the terms that a film has missed."""

from bot.screens.words import plain
from engine import View
from engine.rules import scoring
from engine.rules.scoring import Ending
from engine.terms import counted, listed, signed
from engine.vocabulary.continuous import ScriptWeight


def sheet_lines(view: View, ending: Ending) -> list[str]:
    """What lies between the Quality before the scoring and after it."""
    sheet = scoring.score_sheet(view, ending)
    told = [
        f"- {signed('quality', points)} from **{plain(half.title)}** ({plain(half.text[:-1])})"
        for half, points in zip(scoring.halves(view), sheet.halves, strict=True)
    ]
    if sheet.weighting:
        rule = ScriptWeight.model_validate({"times": view.laws.script_weight}).text()[:-1]
        card = plain(view.laws.script_weighted_by)
        told.append(f"- {signed('quality', sheet.weighting)} from **{card}** ({rule})")
    if sheet.track:
        told.append(f"- {signed('quality', sheet.track)}, as the track ends at {ending.quality}")
    return told


def goal_progress(view: View) -> list[str]:
    return [
        f"{goal.phrase()} (now {count})"
        for goal, count in zip(view.laws.goals, scoring.goal_counts(view), strict=True)
    ]


def why_lost(view: View, ending: Ending) -> str:
    scenes, needed = counted(len(view.film), "Scene"), scoring.winning_quality(view)
    match ending.outcome.cause:
        case "budget" | "schedule" as dial:
            return f"The {dial.capitalize()} ran out with {scenes} shot."
        case "genre":
            return f"The film {scoring.genre_gap(view).text()}."
        case "company":
            terms = [] if scoring.wins_with(view, ending.quality) else [f"Quality of {needed}"]
            for goal, count in zip(view.laws.goals, scoring.goal_counts(view), strict=True):
                terms += [] if goal.allows(count) else [f"{goal.phrase()} (it has {count})"]
            company = view.title_of(view.setup.company) if view.setup.company else "The film"
            return f"{plain(company)} needed {listed(terms)}."
    return f"It needed Quality of {needed}."
