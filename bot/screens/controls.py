"""The controls under the board: the main ones, and the short menus that they lead to.

A menu is named by a path such as "pay.build.0", whose last part is the page.
"""

from collections.abc import Sequence

from bot.film.model import Film
from bot.film.playing import undo_point
from bot.screens import forecasts
from bot.screens.kit import Block, Buttons, Choice, Menu, paged
from bot.screens.moves import answers, choices, payment
from bot.screens.plans import scene_buttons
from bot.screens.words import NO_UNDO, clipped, lines, plain, small
from engine import Move, View
from engine import moves as m
from engine.foresight import Foresight
from engine.planner import Forecaster, payments
from engine.rules.spaces import action_at, space_title

_BUTTONS_AT_MOST = 10
_ACTIONS_LISTED = 18
_LOOKS = (Choice("Hand", "hand"), Choice("Hint", "hint"), Choice("Details", "details"))
_OUT_OF_REACH = "No Scene is within reach yet. See More → Why can't I…?"
_BACK = Choice("Back", "menu", "", "⬅️")


def controls(film: Film, view: View, path: str = "") -> list[Block | None]:
    name, _, page = path.rpartition(".")
    blocks = _submenu(film, view, name, int(page or 0)) or _main(film, view, name, int(page or 0))
    shown = (c for block in blocks if isinstance(block, Buttons | Menu) for c in block.choices)
    marked = any(choice.final for choice in shown)
    can_end = m.EndTurn() in view.moves and not name.startswith(("pay.", "discard"))
    notes = (_turns_end(view) if can_end else "", f"{NO_UNDO} can't be undone" if marked else "")
    return [*blocks, small(" · ".join(filter(None, notes)))]


def _turns_end(view: View) -> str:
    forecast = Forecaster(view).forecast([m.EndTurn()])
    if cards := " · ".join(forecasts.happenings(view, forecast)):
        return plain(f"As the turn ends: {cards}. All told: {forecasts.total(forecast)}")
    return plain(f"End turn: {forecasts.total(forecast)}")


def _main(film: Film, view: View, name: str, page: int) -> list[Block | None]:
    if view.decision:
        blocks, more, end = _deciding(film, view, page if name == "main" else 0), [], []
    else:
        scenes, wanted = scene_buttons(film, view)
        actions, unlisted = _actions(film, view, payments(view, wanted))
        is_stuck = not (scenes or view.used) and film.options.planner and None in view.editing
        blocks = [
            small(_OUT_OF_REACH) if is_stuck else Buttons(scenes),
            paged("Take an action…", actions, page if name == "main" else 0, "menu", "main."),
        ]
        more = _more_moves(film, view, unlisted)
        end = [_end_turn(film, view, idle=not (scenes or actions))]
    undo = [Choice("Undo", "undo")] if undo_point(film) else []
    return [
        *blocks,
        paged("More…", [*more, *_extras(film)], page if name == "more" else 0, "menu", "more."),
        Buttons([*end, *undo, *_LOOKS]),
    ]


def _actions(
    film: Film, view: View, by_space: dict[str, list[m.Act]]
) -> tuple[list[Choice], list[str]]:
    """Each action with its best dice, then other dice while the menu has room.

    Also returns the spaces that have ways to pay which did not fit.
    """
    best = [acts[0] for acts in by_space.values()]
    others = [act for acts in by_space.values() for act in acts[1:]]
    next_best = sorted(others, key=lambda act: by_space[act.space].index(act))
    listed = set(next_best[: max(0, _ACTIONS_LISTED - len(best))])
    alternatives = choices(film, view, [act for act in others if act in listed], with_text=False)
    return (
        [
            *choices(film, view, best),
            *(c._replace(label=f"Or: {c.label}") for c in alternatives),
        ],
        list(dict.fromkeys(act.space for act in others if act not in listed)),
    )


def _end_turn(film: Film, view: View, idle: bool) -> Choice:
    (choice,) = choices(film, view, [m.EndTurn()])
    risky = Foresight(view).warning(m.EndTurn())
    if None not in view.editing:
        choice, idle = choice._replace(label="End turn and wrap the film"), True
    return choice._replace(
        icon="⚠️" if risky else "",
        style="danger" if risky else "primary" if idle or not view.pool else "secondary",
    )


def _more_moves(film: Film, view: View, unlisted: list[str]) -> list[Choice]:
    kinds = {type(move) for move in view.moves}
    entries = []
    if m.Place in kinds:
        detail = "By hand, on the Set or on an action"
        entries.append(Choice("Place or lock in dice…", "place", ".0", "🎲", detail))
    entries += choices(film, view, [move for move in view.moves if isinstance(move, m.Reroll)])
    entries += choices(film, view, [move for move in view.moves if isinstance(move, m.TakeBack)])
    entries += [
        Choice(f"{space_title(view, space)} with other dice…", "menu", f"pay.{space}.0", icon)
        for space in unlisted
        for icon in [action_at(view, space).icon]
    ]
    if m.Strike in kinds:
        entries.append(Choice("Discard a Set Piece…", "menu", "discard.0", "🗑️", "Free"))
    entries.append(Choice("End turn with a note…", "note", "", "📝", "For the next player"))
    entries.append(Choice("Why can't I…?", "why", "", "❓"))
    return entries


def _extras(film: Film) -> list[Choice]:
    entries = [
        Choice("The board in words", "words", "", "🔤"),
        Choice("The story so far", "log", "-1", "📜"),
    ]
    if not film.private:
        entries.append(Choice("Seats and pausing", "seats", "", "🪑", "Join, leave or step in"))
    return entries


def _submenu(film: Film, view: View, name: str, page: int) -> list[Block | None]:
    moves: Sequence[Move]
    about = ""
    if name == "discard":
        moves = [move for move in view.moves if isinstance(move, m.Strike)]
        prompt, options = "Discard which Set Piece, and to which stack?", choices(film, view, moves)
    elif name.startswith("pay.") and (acts := payments(view).get(name.removeprefix("pay."))):
        prompt = f"{space_title(view, acts[0].space)}: with which dice?"
        in_full = choices(film, view, acts)
        options = [
            choice._replace(label=payment(view, act), icon="", detail="")
            for act, choice in zip(acts, in_full, strict=True)
        ]
        about = small(plain(in_full[0].detail))
    else:
        return []
    heading = lines(f"**{plain(prompt)}**", about)
    return [heading, *offer(options, page, "menu", f"{name}."), Buttons([_BACK])]


def offer(options: Sequence[Choice], page: int, verb: str, arg: str) -> list[Block | None]:
    """A few short choices are buttons, with their details above. Any others are a menu."""
    if len(options) > _BUTTONS_AT_MOST:
        return [paged("Choose…", options, page, verb, arg)]
    if any(len(option.label) > 40 for option in options):
        numbered = list(enumerate(options, 1))
        return [
            lines(
                *(f"{n}. {plain(option.label)} {plain(option.detail)}" for n, option in numbered)
            ),
            Buttons(
                [
                    option._replace(label=f"{n}. {clipped(option.label, 24)}")
                    for n, option in numbered
                ]
            ),
        ]
    details = (
        f"{option.icon} **{plain(option.label)}** · {plain(option.detail)}"
        for option in options
        if len(option.detail) > 24
    )
    labelled = [
        option._replace(label=f"{option.label} · {option.detail}")
        if 0 < len(option.detail) <= 24
        else option
        for option in options
    ]
    return [lines(*details), Buttons([option._replace(style="primary") for option in labelled])]


def _deciding(film: Film, view: View, page: int) -> list[Block | None]:
    assert view.decision
    if view.decision.private:
        label = "Pitch an Idea" if view.decision.kind == "pitch" else "Choose in secret"
        return [Buttons([Choice(label, "hand", icon="🃏", style="primary")])]
    if view.arranging:
        done = choices(film, view, [move for move in view.moves if isinstance(move, m.Done)])
        editor = Choice("Arrange the Set…", "arrange", ".", "🔨", style="primary")
        return [lines(*(small(plain(each.detail)) for each in done)), Buttons([editor, *done])]
    is_shown_above = view.meeting and view.decision.options[0].key in view.meeting.ideas
    whichever, options = answers(film, view, not is_shown_above)
    return [whichever, *offer(options, page, "menu", "main.")]
