"""The ways to shoot a Scene, each previewed before anything is spent."""

from typing import NamedTuple

from bot.film import drafts
from bot.film.model import Film
from bot.screens import pictures
from bot.screens.kit import BLUE, GREEN, Buttons, Choice, Screen
from bot.screens.moves import best_shots, choices, describe
from bot.screens.words import NO_UNDO, lines, plain, small
from engine import Move, View, planner
from engine.foresight import Foresight
from engine.moves import Reroll, Shoot, TakeBack
from engine.refusals import why_not_shoot
from engine.rules.shooting import scene_cost, shot_cost, slot_obstacle
from engine.state import Die, Tile
from engine.terms import Face, icons, name


class Way(NamedTuple):
    moves: tuple[Move, ...]  # as far as the first reveal
    steps: tuple[str, ...]
    shoots: bool
    cost: int
    spent: tuple[Face, ...]
    tiles: tuple[Tile, ...]
    dice: tuple[tuple[str, Face], ...]
    missing: tuple[tuple[str, Face | None], ...] = ()
    chance: float | None = None
    later: tuple[Move, ...] = ()

    @property
    def direct(self) -> bool:
        return isinstance(self.moves[0], Shoot)

    @property
    def code(self) -> str:
        """Enough to tell that a control still means this way."""
        return drafts.encode((self.moves[0], self.moves[-1]))


def ways(film: Film, view: View, slot: int, most: int = 3) -> list[Way]:
    """Every shot that is ready now, or else what the planner can find."""
    if shots := best_shots(view, slot):
        return [_direct(film, view, shot) for shot in shots]
    if not film.options.planner or view.decision:
        return []
    return [
        Way(
            *(plan.moves, tuple(plan.steps), plan.shoots, plan.cost, tuple(plan.spent)),
            *(plan.tiles, plan.dice, plan.missing),
            chance=None if plan.chance is None else float(plan.chance),
            later=plan.later,
        )
        for plan in planner.plans(view, slot, most)
    ]


def _direct(film: Film, view: View, shot: Shoot) -> Way:
    spent = tuple(face for spot, face in shot.dice if all(die.spot != spot for die in view.dice))
    steps = (describe(film, view, shot).detail,)
    return Way((shot,), steps, True, shot_cost(view, shot), spent, view.tiles, shot.dice)


def scene_buttons(film: Film, view: View) -> tuple[list[Choice], tuple[Face, ...]]:
    """A button for each Scene worth pressing, and the dice that the best of them wants."""
    found = [(slot, ways(film, view, slot, most=1)) for slot in range(len(view.storyboard))]
    buttons = []
    for slot, options in found:
        take = view.storyboard[slot]
        if take and None in view.editing and slot_obstacle(view, slot):
            buttons.append(Choice(f"{view.title_of(take.scene)} is Blocked", "why", "", "🚫"))
        if not (take and options):
            continue
        way, title = options[0], view.title_of(take.scene)
        if way.direct and len(options) == 1:
            buttons.append(choices(film, view, way.moves)[0]._replace(style="success"))
        elif way.shoots:
            label = f"Shoot {title} · ${way.cost}{' in all' * (way.cost > scene_cost(view, slot))}…"
            buttons.append(Choice(label, "plan", f"{slot}.0", "🎬", style="success"))
        else:
            buttons.append(Choice(f"Prepare {title}…", "plan", f"{slot}.0", "📐"))
    best = min(
        (options[0] for _, options in found if options),
        key=lambda way: (not way.shoots, -(way.chance or 0), len(way.spent)),
        default=None,
    )
    return buttons, best.spent if best else ()


def plan_screen(film: Film, view: View, slot: int, index: int, confirm: str) -> Screen:
    take = view.storyboard[slot]
    title = plain(view.title_of(take.scene)) if take else ""
    if not (options := ways(film, view, slot)):
        return Screen(f"**{title}** cannot be shot now. {plain(why_not_shoot(view, slot) or '')}")
    index %= len(options)
    way = options[index]
    final = Foresight(view).preview(way.moves, check=False).final
    label = f"{confirm} {NO_UNDO}" if final else confirm
    buttons = [Choice(label, "follow", f"{slot}.{index}.{way.code}", "✅", style="success")]
    if not (final or way.shoots):
        both = f"{confirm}, then end turn {NO_UNDO}"
        buttons.append(Choice(both, "follow", f"{slot}.{index}.{way.code}.end", "⏭️"))
    if len(options) > 1:
        another = f"Another way ({index + 1}/{len(options)})"
        buttons.append(Choice(another, "plan", f"{slot}.{index + 1}", "🔀"))
    layout = ", ".join(f"{name(face)} on {spot}" for spot, face in way.dice)
    return Screen(
        f"### {'Shoot' if way.shoots else 'Prepare the Set for'} {title}",
        pictures.set_close_up(
            _carried_out(view, way),
            f"The Set as planned. {layout}",
            [tile.piece for tile in way.tiles if tile not in view.tiles],
            way.missing,
            slot,
        ),
        lines(*(f"{number}. {plain(step)}" for number, step in enumerate(way.steps, 1))),
        lines(
            _prospects(view, way),
            small(
                "One step turns up something new, so you will confirm again." if way.later else ""
            ),
        ),
        Buttons([*buttons, Choice("Cancel", "close")]),
        accent=GREEN if way.shoots else BLUE,
    )


def _prospects(view: View, way: Way) -> str:
    cost = f"Costs **${way.cost}** of your ${view.budget}"
    if way.shoots or way.chance is None:
        return f"{cost}."
    if not way.chance:
        return f"{cost}. It is a start: a later turn must build or change more before it is shot."
    if not way.missing:
        return f"{cost}. The pattern is then complete."
    wanted = " ".join(icons([face]) if face else "(any die)" for _, face in way.missing)
    return (
        f"{cost}. The next roll has a **{way.chance:.0%}** chance of the {wanted} it still needs."
    )


def _carried_out(view: View, way: Way) -> View:
    after = view.copy()
    there = {(die.spot, die.face): die for die in view.dice}
    built = {tile.piece for tile in way.tiles}
    after.tiles = way.tiles
    after.offer = tuple(None if piece in built else piece for piece in view.offer)
    moves = (*way.moves, *way.later)
    cleared = {spot for move in moves if isinstance(move, Reroll) for spot, _ in move.dice}
    cleared |= {move.spot for move in moves if isinstance(move, TakeBack)} | set(dict(way.dice))
    after.dice = (
        *(die for die in view.dice if die.spot not in cleared),
        *(there.get((spot, face), Die(spot, face, "placed")) for spot, face in way.dice),
    )
    return after
