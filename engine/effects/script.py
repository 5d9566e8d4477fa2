"""Changing the Script."""

from engine.effects.run import Run, chore, handles
from engine.state import Table
from engine.terms import ScriptPart
from engine.tuples import put, without
from engine.vocabulary.scenes import Rewrite


def script_parts(table: Table) -> tuple[ScriptPart, ...]:
    return ("top", "middle", "bottom") if table.content.has_genres else ("top", "bottom")


def _no_such_part(table: Table, effect: Rewrite) -> str | None:
    missing = effect.part == "middle" and not table.content.has_genres
    return "This Script has no middle." if missing else None


@handles(Rewrite, unless=_no_such_part)
def _rewrite(run: Run, effect: Rewrite) -> None:
    state, parts = run.state, script_parts(run.state)
    if effect.part == "all":
        run.then(*(effect.model_copy(update={"part": part}) for part in parts))
        return
    if effect.part == "chosen":
        card = run.pick("Replace which part of the Script?", state.script, run.card_option)
        index = state.script.index(card)
    else:
        index = parts.index(effect.part)
    if not (stack := state.script_stacks[index]):
        return
    if effect.how == "pick":
        state.shown = tuple(sorted(stack))
        run.did("script", f"looked through the {parts[index]} stack", *state.shown, reveals=True)
        run.then("pick_script", subject=parts[index])
        return
    cards = (*stack, state.script[index])
    _turn_up(run, index, run.shuffled(cards) if effect.how == "shuffle" else cards)


@chore("pick_script")
def _pick_script(run: Run) -> None:
    state = run.state
    index = script_parts(state).index(run.step.subject)
    old = state.script[index]
    new = run.pick(f"Replace {state.title_of(old)} with which card?", state.shown, run.card_option)
    state.shown = ()
    _turn_up(run, index, (new, *without(state.script_stacks[index], new), old))


def _turn_up(run: Run, index: int, cards: tuple[str, ...]) -> None:
    state = run.state
    state.script = put(state.script, index, cards[0])
    state.script_stacks = put(state.script_stacks, index, cards[1:])
    run.note("script", f"the film is now “{state.film_title}”", cards[0], reveals=True)
