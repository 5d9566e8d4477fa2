"""Shooting Scenes, and changing those that wait in the Storyboard."""

from itertools import combinations, permutations

from engine.effects.playable import room_obstacle, then_if_paid
from engine.effects.resources import shift
from engine.effects.run import Run, chore, handles
from engine.effects.tokens import lay_out
from engine.moves import Shoot
from engine.rules.shooting import shot_cost, slot_shifts, spaces_under
from engine.state import Die, Option, Table, Take
from engine.terms import SLOTS, counted, icons, listed
from engine.tuples import put, swapped, without
from engine.vocabulary.instant import DrawProblem, Gain, Lose
from engine.vocabulary.scenes import DiscardScene, FindScene
from engine.vocabulary.scenes import ReorderStoryboard as Reorder


def shoot(run: Run, shot: Shoot) -> None:
    state = run.state
    take = state.storyboard[shot.slot]
    assert take
    scene = run.content.scenes[take.scene]
    spaces, spots = spaces_under(state, shot), dict(shot.dice)
    already = {die.spot for die in state.dice}
    state.pool = without(state.pool, *(face for spot, face in shot.dice if spot not in already))
    state.dice = (
        *(die for die in state.dice if die.spot not in spots),
        *(Die(spot, face, "used") for spot, face in shot.dice),
    )
    run.did("shot", f"shot {scene.title} with {icons(spots.values())}", scene.id)
    shift(run, "budget", -shot_cost(state, shot))
    for resource, size in slot_shifts(state, shot.slot):
        shift(run, resource, size, f"for the {SLOTS[shot.slot]} slot")
    shift(run, "quality", spaces.count("quality"), "from the Set")
    run.then(*[DrawProblem()] * spaces.count("problem"), source=scene.id)
    state.storyboard = put(state.storyboard, shot.slot, None)
    state.editing = put(state.editing, state.editing.index(None), take)
    is_the_end = None not in state.editing and run.content.board.ends_at_once
    if not is_the_end:
        run.then("refill_storyboard")
    run.then("wrap_shot", source=scene.id)
    if is_the_end:
        run.then("wrap_film")


@chore("wrap_shot")
def _wrap_shot(run: Run) -> None:
    state, scene = run.state, run.content.scenes[run.step.source]
    if card := state.laws.switches.get("no_scene_bonus"):
        if scene.quality or scene.bonus:
            run.note("stopped", f"{card} cancels its bonus")
    else:
        if scene.quality:
            run.then((Gain if scene.quality > 0 else Lose)(quality=abs(scene.quality)))
        if not room_obstacle(state, scene.bonus):
            then_if_paid(run, scene.bonus)
    run.fire("shoot", scene.id)
    if any(each.effect.until == "next_shot" for each in state.lasting):
        state.lasting = tuple(each for each in state.lasting if each.effect.until != "next_shot")


@chore("refill_storyboard")
def _refill_storyboard(run: Run) -> None:
    """Scenes slide down and one is turned up. That repeats until the Storyboard is full."""
    state = run.state
    takes = [take for take in state.storyboard if take]
    if (gaps := len(SLOTS) - len(takes)) and state.scene_deck:
        scene, state.scene_deck = state.scene_deck[0], state.scene_deck[1:]
        state.storyboard = (*[None] * gaps, *takes)
        _turn_up(run, scene, gaps - 1)
        run.then("refill_storyboard")


def _turn_up(run: Run, scene: str, slot: int) -> None:
    run.state.storyboard = put(run.state.storyboard, slot, Take(scene))
    run.note("storyboard", f"{run.state.title_of(scene)} joins the Storyboard", scene, reveals=True)
    lay_out(run, slot)


def scene_option(table: Table, take: Take, where: str) -> Option:
    scene = table.content.scenes[take.scene]
    marks = icons((*table.moods_of(take), *take.tokens))
    return Option(scene.id, scene.title, scene.icon, f"{where} · {marks}")


def open_slots(table: Table) -> list[int]:
    """The Storyboard slots whose Scenes can be moved: a Blocked token pins its Scene."""
    blocked = table.laws.blocked_slots
    return [slot for slot, take in enumerate(table.storyboard) if take and slot not in blocked]


def pick_slot(run: Run, prompt: str) -> int:
    takes = {slot: take for slot, take in enumerate(run.state.storyboard) if take}
    return run.pick(
        prompt,
        open_slots(run.state),
        lambda slot: scene_option(run.state, takes[slot], f"{SLOTS[slot].capitalize()} slot"),
    )


def blocked(table: Table) -> str:
    """Why a Scene that an effect needs cannot be moved."""
    cards = dict.fromkeys(table.laws.blocked_slots.values())
    if not cards:
        return "The Storyboard has no Scene there."
    return f"The Blocked token of {listed(cards)} is in the way."


def _pinned(table: Table, effect: DiscardScene) -> str | None:
    free = open_slots(table)
    if effect.which == "chosen":
        possible = bool(free)
    else:
        possible = len(free) == 3 if effect.which == "all" else SLOTS.index(effect.which) in free
    return None if possible else blocked(table)


@handles(DiscardScene, ban=_pinned)
def _discard_scene(run: Run, effect: DiscardScene) -> None:
    state = run.state
    scenes = {slot: take.scene for slot, take in enumerate(state.storyboard) if take}

    def order_option(order: tuple[int, ...]) -> Option:
        titles = ", ".join(state.title_of(scenes[slot]) for slot in order)
        return Option("".join(str(slot + 1) for slot in order), titles)

    if effect.which == "all":
        prompt = "In which order do they go under the deck?"
        slots = run.pick(prompt, list(permutations(scenes)), order_option)
    elif effect.which == "chosen":
        slots = (pick_slot(run, "Discard which Scene?"),)
    else:
        slots = (SLOTS.index(effect.which),)
    gone = [scenes[slot] for slot in slots]
    state.scene_deck += tuple(gone)
    state.storyboard = tuple(
        None if s in slots else take for s, take in enumerate(state.storyboard)
    )
    run.did("storyboard", f"discarded {listed(map(state.title_of, gone))}", *gone)
    run.then("refill_storyboard")


def _swaps(table: Table, effect: Reorder) -> list[tuple[int, int]]:
    pairs = combinations(open_slots(table), 2)
    return [pair for pair in pairs if effect.how == "swap" or pair == (0, 2)]


@handles(Reorder, ban=lambda t, e: None if _swaps(t, e) else blocked(t))
def _reorder(run: Run, effect: Reorder) -> None:
    state = run.state

    def titles(pair: tuple[int, int]) -> str:
        return listed(state.title_of(take.scene) for s in pair if (take := state.storyboard[s]))

    pair = run.pick(
        "Swap which Scenes?",
        _swaps(state, effect),
        lambda pair: Option(f"{SLOTS[pair[0]]}+{SLOTS[pair[1]]}", titles(pair)),
    )
    run.did("storyboard", f"swapped {titles(pair)}")
    state.storyboard = swapped(state.storyboard, *pair)


@handles(FindScene, ban=lambda t, _: None if 0 in open_slots(t) else blocked(t))
def _find_scene(run: Run, effect: FindScene) -> None:
    if shown := run.state.scene_deck[: effect.look]:
        run.state.shown = shown
        run.did("storyboard", f"looked at {counted(len(shown), 'Scene')}", *shown, reveals=True)
        run.then("pick_scene")


@chore("pick_scene")
def _pick_scene(run: Run) -> None:
    state = run.state
    scene = run.pick("Put which Scene on top?", state.shown, run.card_option)
    covered = [take.scene for take in state.storyboard[:1] if take]
    state.scene_deck, state.shown = (*covered, *without(state.scene_deck, scene)), ()
    _turn_up(run, scene, 0)
