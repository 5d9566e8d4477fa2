"""Saying what an answer is good for."""

from engine.rules.scoring import endings, genre_gap
from engine.state import Table
from engine.terms import amount, listed


def what_it_brings(before: Table, after: Table) -> str:
    """The plainest gains between two positions, as a sentence."""
    was, becomes = endings(before)[0].quality, endings(after)[0].quality
    gains = {
        "brings the film nearer its genre": genre_gap(after).size < genre_gap(before).size,
        "clears a Problem": after.problems.count(None) > before.problems.count(None),
        f"brings in {amount('budget', after.budget - before.budget)}": after.budget > before.budget,
        "buys time": after.schedule > before.schedule,
        f"takes Quality, with the Script, from {was} to {becomes}": becomes != was,
    }
    if found := [gain for gain, happens in gains.items() if happens]:
        return f"It {listed(found)}."
    return "It does the most for the Scenes still to be shot."
