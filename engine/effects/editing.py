"""The Editing Room."""

from itertools import combinations

from engine.effects.run import Run, handles
from engine.effects.storyboard import blocked, open_slots, pick_slot, scene_option
from engine.effects.tokens import replace_take
from engine.state import Option, Table, Take
from engine.terms import FILM_LENGTH, ICONS, MOODS, icons, name
from engine.tuples import put, swapped
from engine.vocabulary.scenes import ChangeMood, CutScene, ReEdit, SwapFootage


def _nothing_shot(table: Table, _: object) -> str | None:
    return None if any(table.editing) else "No Scene has been shot yet."


def _nothing_to_take_out(table: Table, effect: object) -> str | None:
    if None not in table.editing:
        return "The film has its five Scenes, so none can be added or removed."
    return _nothing_shot(table, effect)


def _pick_take(run: Run, prompt: str) -> Take:
    state = run.state
    return run.pick(
        prompt,
        state.film,
        lambda take: scene_option(state, take, f"Slot {state.editing.index(take) + 1}"),
    )


def _running_order(table: Table, editing: tuple[Take | None, ...]) -> str:
    return " ".join(icons(table.moods_of(t)).replace(" ", "/") if t else "▫️" for t in editing)


@handles(ReEdit, unless=_nothing_shot)
def _re_edit(run: Run, effect: ReEdit) -> None:
    state = run.state
    before = state.editing

    def swap_option(pair: tuple[int, int] | None) -> Option:
        if pair is None:
            return Option("done", "Done", "✅", _running_order(state, before))
        one, other = (slot + 1 for slot in pair)
        after = _running_order(state, swapped(before, *pair))
        return Option(f"{one}+{other}", f"Swap {one} and {other}", "", after)

    match effect.how:
        case "reverse":
            state.editing = before[::-1]
        case "shift":
            state.editing = (before[-1], *before[:-1])
        case "shuffle":
            state.editing = run.shuffled(before)
        case _:
            # Four swaps reach any order of five slots.
            made = int(run.step.subject or 0)
            swaps = [p for p in combinations(range(FILM_LENGTH), 2) if before[p[0]] != before[p[1]]]
            stop = [None] if effect.how == "free" else []
            pair = run.pick("Swap which slots?", [*stop, *swaps], swap_option)
            if pair is None:
                return
            state.editing = swapped(before, *pair)
            if effect.how == "free" and made + 1 < FILM_LENGTH - 1:
                run.then(effect, subject=str(made + 1))
    order = _running_order(state, state.editing)
    run.note("editing", f"the film now runs {order}", reveals=effect.how == "shuffle")


@handles(CutScene, unless=_nothing_to_take_out)
def _cut_scene(run: Run, _: CutScene) -> None:
    state = run.state
    take = _pick_take(run, "Cut which Scene?")
    state.editing = put(state.editing, state.editing.index(take), None)
    state.scene_deck += (take.scene,)
    run.did("editing", f"cut {state.title_of(take.scene)} from the film", take.scene)


def _all_pinned(table: Table, _: SwapFootage) -> str | None:
    return None if open_slots(table) else blocked(table)


@handles(SwapFootage, unless=_nothing_to_take_out, ban=_all_pinned)
def _swap_footage(run: Run, _: SwapFootage) -> None:
    state = run.state
    old = _pick_take(run, "Take which Scene out of the film?")
    slot = pick_slot(run, "Put which Scene in its place?")
    new = state.storyboard[slot]
    assert new
    state.editing = put(state.editing, state.editing.index(old), new)
    state.storyboard = put(state.storyboard, slot, old)
    titles = f"{state.title_of(old.scene)} with {state.title_of(new.scene)}"
    run.did("editing", f"replaced {titles}", old.scene, new.scene)


def _changeable(table: Table, effect: ChangeMood) -> list[Take]:
    row = table.editing if effect.where == "editing" else table.storyboard
    return [take for take in row if take and table.moods_of(take) != (effect.to,)]


@handles(ChangeMood, unless=lambda t, e: None if _changeable(t, e) else "No Scene would change.")
def _change_mood(run: Run, effect: ChangeMood) -> None:
    state = run.state
    takes = _changeable(state, effect)
    take = run.pick("Which Scene?", takes, lambda take: scene_option(state, take, "Its mood now"))
    moods = [effect.to] if effect.to else [m for m in MOODS if state.moods_of(take) != (m,)]
    mood = run.pick("Which mood?", moods, lambda mood: Option(mood, name(mood), ICONS[mood]))
    replace_take(state, take._replace(mood=mood))
    run.did("editing", f"made {state.title_of(take.scene)} {name(mood)}", take.scene)
