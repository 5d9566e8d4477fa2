"""The ways to shoot a Scene, each previewed before anything is spent."""

from fractions import Fraction
from typing import NamedTuple

from bot.film import drafts
from bot.film.model import Film
from bot.screens import forecasts, pictures
from bot.screens.kit import BLUE, GREEN, Buttons, Choice, Screen
from bot.screens.moves import choices, describe
from bot.screens.words import card_line, lines, plain, shifts_text, small
from engine import Move, View, planner
from engine.foresight import Foresight
from engine.moves import EndTurn, Place, Reroll, Shoot, TakeBack
from engine.planner import Forecaster, Plan
from engine.refusals import why_not_shoot
from engine.rules.scoring import middle
from engine.rules.shooting import scene_cost, shot_cost, slot_obstacle
from engine.state import Die
from engine.terms import Face, icons, listed, name
from engine.vocabulary.compound import sentences
from engine.vocabulary.instant import Gain

_PAUSES = {
    "draw_problem": "the Problem is drawn, as that may change the plan",
    "turn_up_pieces": "the next Set Piece is turned up",
    "refill_storyboard": "the next Scene is turned up",
}


class Begun(NamedTuple):
    """A plan that was followed until something new turned up, and the position it began from."""

    plan: Plan
    view: View


def ways(film: Film, view: View, slot: int, most: int = 3) -> list[Plan]:
    """Every shot that is ready now, or else what the planner can find."""
    if shots := planner.best_shots(view, slot):
        return [_ready(film, view, shot) for shot in shots]
    return planner.plans(view, slot, most) if film.options.planner and not view.decision else []


def code(way: Plan) -> str:
    """Enough to tell that a control still means this way."""
    return drafts.encode((way.moves[0], way.moves[-1]))


def _ready(film: Film, view: View, shot: Shoot) -> Plan:
    there = {die.spot for die in view.dice}
    return Plan(
        slot=shot.slot,
        moves=(shot,),
        later=(),
        shoots=True,
        cost=shot_cost(view, shot),
        spent=tuple(face for spot, face in shot.dice if spot not in there),
        odds=None,
        tiles=view.tiles,
        dice=shot.dice,
        missing=(),
        steps=(describe(film, view, shot).detail,),
    )


def shot_button(film: Film, view: View, shot: Move) -> Choice | None:
    """A shot takes one press if its label can say all that it does."""
    if not (isinstance(shot, Shoot) and (take := view.storyboard[shot.slot])):
        return None
    forecast, bonus = Forecaster(view).forecast([shot]), view.content.scenes[take.scene].bonus
    if forecast.doubts or not forecast.as_printed or any(type(each) is not Gain for each in bonus):
        return None
    (button,) = choices(film, view, [shot])
    forecast.shifts["budget"] += shot_cost(view, shot)
    label = " · ".join(filter(None, (button.label, shifts_text(forecast.shifts))))
    return button._replace(label=label, style="success")


def scene_buttons(film: Film, view: View) -> tuple[list[Choice], tuple[Face, ...]]:
    """A button for each Scene worth pressing, and the dice that the best of them wants."""
    found = [(slot, ways(film, view, slot, most=1)) for slot in range(len(view.storyboard))]
    buttons = []
    for slot, options in found:
        take = view.storyboard[slot]
        if take and not options and None in view.editing and slot_obstacle(view, slot):
            buttons.append(Choice(f"{view.title_of(take.scene)} is Blocked", "why", "", "🚫"))
        if not (take and options):
            continue
        way, title = options[0], view.title_of(take.scene)
        if len(options) == 1 and (at_once := shot_button(film, view, way.moves[0])):
            buttons.append(at_once)
        elif way.shoots:
            in_all = " in all" if way.cost > scene_cost(view, slot) else ""
            label = f"Shoot {title} · ${way.cost}{in_all}…"
            buttons.append(Choice(label, "plan", f"{slot}.0", "🎬", style="success"))
        else:
            buttons.append(Choice(f"Prepare {title}…", "plan", f"{slot}.0", "📐"))
    best = min(
        (options[0] for _, options in found if options),
        key=lambda way: (not way.shoots, -(way.odds.shot if way.odds else 0), len(way.spent)),
        default=None,
    )
    return buttons, best.spent if best else ()


def plan_screen(
    film: Film, view: View, slot: int, index: int, confirm: str, begun: Begun | None = None
) -> Screen:
    take = view.storyboard[slot]
    title = plain(view.title_of(take.scene)) if take else ""
    if not (options := ways(film, view, slot)):
        if begun and _leaves_only_locking(begun.plan, view):
            return _locking_screen(view, title, begun)
        why = f"**{title}** cannot be shot now. {plain(why_not_shoot(view, slot) or '')}"
        return Screen(lines(begun and _drawn(begun, view), why))
    index %= len(options)
    way = options[index]
    arg = f"{slot}.{index}.{code(way)}"
    foresight = Foresight(view)
    stop = foresight.preview(way.moves, check=False)
    buttons = [Choice(confirm, "follow", arg, "✅", style="success", final=stop.final)]
    if not (stop.final or way.shoots or way.later):
        final = foresight.ends_undo((*way.moves, EndTurn()))
        buttons.append(
            Choice(f"{confirm}, then end turn", "follow", f"{arg}.end", "⏭️", final=final)
        )
    if len(options) > 1:
        another = f"Another way ({index + 1}/{len(options)})"
        buttons.append(Choice(another, "plan", f"{slot}.{index + 1}", "🔀"))
    layout = ", ".join(f"{name(face)} on {spot}" for spot, face in way.dice)
    return Screen(
        lines(
            f"### {'Shoot' if way.shoots else 'Prepare the Set for'} {title}",
            begun and lines(_drawn(begun, view), _since(begun.plan, way)),
        ),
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
            *map(plain, _all_told(view, way)),
            small(_pause(stop.view)) if way.later else None,
        ),
        Buttons([*buttons, Choice("Cancel", "close")]),
        accent=GREEN if way.shoots else BLUE,
    )


def _leaves_only_locking(way: Plan, view: View) -> bool:
    """Once its build is made, a set-up that lacks a second piece is not found again."""
    return all(isinstance(move, Place) and move in view.moves for move in way.later)


def _locking_screen(view: View, title: str, begun: Begun) -> Screen:
    rest = begun.plan.later
    forecast = Forecaster(view).forecast((*rest, EndTurn()))
    final = Foresight(view).ends_undo((*rest, EndTurn()))
    lock = Choice("Do it", "play", drafts.encode(rest), "✅", style="success")
    both = Choice("Do it, then end turn", "play", drafts.encode((*rest, EndTurn())), "⏭️")
    return Screen(
        lines(f"### Prepare the Set for {title}", _drawn(begun, view)),
        lines(
            f"Next: {plain(begun.plan.steps[-1])}.",
            *map(plain, forecasts.in_full(view, forecast, "With the turn's end")),
        ),
        Buttons([lock, both._replace(final=final), Choice("Cancel", "close")]),
        accent=BLUE,
    )


def _drawn(begun: Begun, view: View) -> str:
    new = (card for card in view.problems if card and card not in begun.view.problems)
    return lines(*(f"🆕 {card_line(view.content.problems[card])}" for card in new))


def _since(begun: Plan, way: Plan) -> str:
    is_same = (way.shoots, way.odds) == (begun.shoots, begun.odds)
    return "So far, so good. Next:" if is_same else "⚠️ What turned up has changed the plan."


def _pause(stopped: View) -> str:
    task = stopped.agenda[0].task if stopped.agenda else ""
    word = task if isinstance(task, str) else getattr(task, "do", "")
    return f"It pauses for you to confirm again once {_PAUSES.get(word, 'the result is known')}."


def _prospects(view: View, way: Plan) -> str:
    cost, odds = f"Costs **${way.cost}** of your ${view.budget}", way.odds
    if odds is None:
        return f"{cost}."
    if not odds.pattern:
        return f"{cost}. It is a start: a later turn must build or change more before it is shot."
    wanted = listed(icons([face]) if face else "any die" for _, face in way.missing)
    left = f"Still to find: {wanted}." if wanted else "The pattern is then complete."
    if not odds.shot:
        stuck = f"⚠️ As things stand, it cannot be shot next turn. {plain(odds.obstacle or '')}"
        return lines(f"{cost}. {left}", stuck)
    percent = f"{'' if odds.is_exact else 'about '}**{_percent(odds.shot)}**"
    return f"{cost}. {left} Chance to shoot on the next roll, new Problems aside: {percent}."


def _percent(chance: Fraction) -> str:
    """Only a certainty is rounded to 100."""
    return f"{100 if chance == 1 else min(99, max(1, round(100 * chance)))}%"


def _all_told(view: View, way: Plan) -> list[str]:
    moves, take = (*way.moves, *way.later), view.storyboard[way.slot]
    if not (way.shoots and take):
        forecast = Forecaster(view).forecast((*moves, EndTurn()))
        told = forecasts.in_full(view, forecast, "With the turn's end")
        bans = card.bans if (card := middle(view)) else ()
        barred = [genre for genre in bans if take and genre in take.tokens]
        return [f"{forecasts.banned(barred)}, which this Scene has.", *told] if barred else told
    bonus = sentences(view.content.scenes[take.scene].bonus)
    told = forecasts.in_full(view, Forecaster(view).forecast(moves))
    is_due = bonus and "no_scene_bonus" not in view.laws.switches
    return [f"Its bonus: {bonus}", *told] if is_due else told


def _carried_out(view: View, way: Plan) -> View:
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
