"""The steps of a turn that need no player, and the end of the game."""

from engine.effects.resources import shift
from engine.effects.run import Run, chore
from engine.events import Event
from engine.rules.scoring import Ending, endings
from engine.state import Option
from engine.terms import DICE, icons
from engine.vocabulary.instant import DrawProblem

_DRAW = DrawProblem()


@chore("begin_turn")
def _begin_turn(run: Run) -> None:
    """Steps 1 and 2: a Problem, then the roll."""
    state = run.state
    state.turn += 1
    state.active = state.seat_on(state.turn)
    run.events.append(Event("turn", f"began turn {state.turn}", state.active, reveals=True))
    if "no_turn_problem" not in state.laws.switches:
        run.then(_DRAW, source="", seat=state.active)
    run.then("roll", "draw_ideas", source="", seat=state.active)


@chore("roll")
def _roll(run: Run) -> None:
    state = run.state
    free = DICE - len(state.dice) - len(state.pool)
    state.aside = min(free, state.laws.fewer_dice)
    state.pool = tuple(sorted((*state.pool, *run.rolled(free - state.aside))))
    run.did("roll", f"rolled {icons(state.pool) or 'no dice'}", reveals=True)
    run.fire("roll")


def end_turn(run: Run) -> None:
    run.fire("turn_end")
    run.then("clear_dice", "advance")


@chore("clear_dice")
def _clear_dice(run: Run) -> None:
    """Step 4. Between turns, the dice that are not locked in count as set aside."""
    state = run.state
    kept = [] if "no_locking" in state.laws.switches else state.dice
    if fresh := [die.face for die in kept if die.status == "placed"]:
        run.did("lock", f"locked in {icons(fresh)}")
    state.dice = tuple(die._replace(status="locked") for die in kept if die.status != "used")
    state.pool, state.used, state.aside = (), (), DICE - len(state.dice)


@chore("advance")
def _advance(run: Run) -> None:
    """Step 5, which the final turn does without."""
    state = run.state
    wrapped = None not in state.editing
    if not wrapped and "hold_schedule" not in state.laws.switches:
        shift(run, "schedule", -1, "as the turn ends")
    if state.lasting:
        state.lasting = tuple(each for each in state.lasting if not each.ends_with(state.turn))
        run.update_laws()
    run.then("wrap_film" if wrapped else "begin_turn")


@chore("wrap_film")
def _wrap_film(run: Run) -> None:
    run.fire("game_end")
    run.then("score")


@chore("score")
def _score(run: Run) -> None:
    state = run.state

    def option(each: Ending) -> Option:
        moods = [mood for mood in each.cut if mood]
        result = f"{each.outcome.verdict}: Quality {each.quality}"
        key = "".join(mood[0] for mood in moods)
        return Option(key, result, "🏆" if each.outcome.won else "🍅", icons(moods))

    prompt = "Settle the two-colour Scenes. Which cut do you release?"
    cut, state.quality, state.outcome = run.pick(prompt, endings(state), option)
    state.editing = tuple(
        take and take._replace(mood=mood) for take, mood in zip(state.editing, cut, strict=True)
    )
    run.note("end", f"that's a wrap: {state.outcome.verdict}", reveals=True)
