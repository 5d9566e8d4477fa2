"""Moves that are typed: `/play` and its shortcuts, and their autocomplete."""

from contextlib import suppress

from bot.film.model import Film, Refusal
from bot.handlers import moves
from bot.handlers.request import Answer, Request, handler
from bot.reference.queries import folded
from bot.screens import plans
from bot.screens.kit import MENU_SIZE, Buttons, Screen, paged
from bot.screens.moves import choices, describe
from bot.screens.words import clipped, plain
from engine import IllegalMove, Move, View, notation
from engine.matching import moves_meant, why_unknown, words_of
from engine.moves import Act, Choose, EndTurn, Place, Shoot
from engine.planner import best_shots, payments
from engine.refusals import why_not_act, why_not_shoot
from engine.rules.spaces import action_spaces
from engine.terms import SLOTS

_LIST_ALL = "list "
_VALUE_LIMIT = 100
_LONGEST_MOVE = 200


def _best_first(view: View) -> list[Move]:
    """One of each thing that can be done comes before the other ways of doing them."""
    firsts: list[Move] = [shot for slot in range(len(SLOTS)) for shot in best_shots(view, slot)[:1]]
    firsts += [acts[0] for acts in payments(view).values()]
    firsts += [move for move in view.moves if not isinstance(move, Act | Place | Shoot)]
    return list(dict.fromkeys((*firsts, *view.moves)))


def _labels(film: Film, view: View) -> dict[Move, str]:
    found = {}
    for move in _best_first(view):
        label, _, detail = describe(film, view, move)
        if not isinstance(move, Act | Place) and detail:
            label = f"{label} · {detail}"
        found[move] = clipped(label, _VALUE_LIMIT)
    return found


def _matching(film: Film, view: View, text: str) -> dict[Move, str]:
    """The legal moves, with their labels, that the text names or that have all of its words."""
    text, meant = text[:_LONGEST_MOVE], set()
    with suppress(IllegalMove):
        meant = set(moves_meant(view, text))
    words = set(text.casefold().split())
    return {
        move: label
        for move, label in _labels(film, view).items()
        for shown in [f"{label} {notation(move)}".casefold()]
        if move in meant or all(word in shown for word in words)
    }


def move_options(film: Film, user: int, text: str) -> list[tuple[str, str]]:
    """Names and values for autocomplete. Only a player's own secret moves are ever among them."""
    seat = film.seat_of(user)
    if film.status != "playing" or seat is None:
        return []
    view = film.game.view(seat if seat in film.game.deciders else None)
    options = [
        (label, written if len(written := notation(move)) <= _VALUE_LIMIT else label)
        for move, label in _matching(film, view, text).items()
    ]
    if len(options) > MENU_SIZE:
        rest = f"…and {len(options) - MENU_SIZE + 1} more: keep typing, or pick this to list all"
        options[MENU_SIZE - 1 :] = [(rest, clipped(f"{_LIST_ALL}{text or '*'}", _VALUE_LIMIT))]
    return options


def scene_options(film: Film, user: int, text: str) -> list[tuple[str, str]]:
    if film.status != "playing":
        return []
    state = film.game.state
    scenes = [
        (state.title_of(take.scene) + ("" if why_not_shoot(state, slot) else " · ready"), slot)
        for slot, take in enumerate(state.storyboard)
        if take
    ]
    wanted = folded(text)
    return [
        (label, SLOTS[slot]) for label, slot in scenes if wanted in folded(f"{label} {SLOTS[slot]}")
    ]


def _labelled(film: Film, view: View, text: str) -> list[Move]:
    """A line of the autocomplete sent as text, or an answer that is shown as people's names."""
    named = words_of(text.casefold().removeprefix("choose "))
    return [
        move
        for move, label in _labels(film, view).items()
        if label == text
        or (
            isinstance(move, Choose)
            and named
            and named == words_of(describe(film, view, move).label)
        )
    ]


def _read(request: Request, view: View) -> Move | Screen:
    """The move that was typed, or a list to pick from if that is not clear."""
    film, text = request.film, request.arg.strip()
    if not view.moves:
        pitched = film.game.view(film.own_seat(request.person.id)).pitched
        raise Refusal(("You have pitched. " if pitched else "") + moves.waiting_for(film))
    if text.startswith(_LIST_ALL):
        return _listing(request, view, text.removeprefix(_LIST_ALL).strip("*"), 0)
    try:
        meant = moves_meant(view, text) or _labelled(film, view, text)
    except IllegalMove:
        if not (meant := _labelled(film, view, text)):
            raise
    return meant[0] if len(meant) == 1 else _listing(request, view, text, 0)


def _listing(request: Request, view: View, text: str, page: int) -> Screen:
    found = list(_matching(request.film, view, text))
    if not found:
        advice = why_unknown(view, text) or "Pick one from the list."
        raise Refusal(f"No legal move matches “{plain(clipped(text, 60))}”. {plain(advice)}")
    options, text = choices(request.film, view, found), clipped(text, 50).rstrip("…")
    return Screen("Which move?", paged("Choose…", options, page, "list", f"{text}."))


@handler("list", positional=True)
def list_moves(request: Request) -> Answer:
    text, _, page = request.arg.rpartition(".")
    return _listing(request, moves.view_for(request), text, int(page))


@handler("typed")
def play_typed(request: Request) -> Answer:
    try:
        move = _read(request, moves.view_for(request))
    except IllegalMove:
        moves.seat_to_move(request)  # out of turn, that is the first reason
        raise
    return move if isinstance(move, Screen) else moves.attempt(request, (move,))


@handler("typed_suggestion")
def suggest_typed(request: Request) -> Answer:
    move = _read(request, moves.view_for(request))
    return move if isinstance(move, Screen) else moves.suggest_moves(request, (move,))


def _free_to_act(request: Request) -> View:
    moves.seat_to_move(request)
    view = moves.view_for(request)
    if view.decision:
        raise Refusal(f"First, with `/play` or the buttons: {plain(view.decision.prompt)}")
    return view


@handler("shoot")
def shoot(request: Request) -> Answer:
    film, view, wanted = request.film, _free_to_act(request), folded(request.arg.split(" · ")[0])
    titles = {s: view.title_of(take.scene) for s, take in enumerate(view.storyboard) if take}
    if wanted in SLOTS:
        slots = [SLOTS.index(wanted)]
    elif wanted:
        whole = [slot for slot, title in titles.items() if wanted == folded(title)]
        slots = whole or [slot for slot, title in titles.items() if wanted in folded(title)]
    else:
        slots = [slot for slot in titles if best_shots(view, slot)]
    if len(slots) == 1:
        ready = best_shots(view, slots[0])
        if ready and (request.fields.get("confirm") or plans.shot_button(film, view, ready[0])):
            return moves.attempt(request, (ready[0],))
        return moves.show_plan(request, slots[0])
    if wanted and not slots:
        raise Refusal(f"The Storyboard has {plain(', '.join(titles.values()))}.")
    buttons, _ = plans.scene_buttons(film, view)
    if not buttons:
        reasons = (
            f"**{plain(title)}** · {plain(why_not_shoot(view, slot) or '')}"
            for slot, title in titles.items()
        )
        raise Refusal("\n".join(("No Scene can be shot now.", *reasons)))
    return Screen("Which Scene?", Buttons(buttons))


@handler("meeting")
def meeting(request: Request) -> Answer:
    view = _free_to_act(request)
    spaces = [space for space, action in action_spaces(view).items() if action.group == "meeting"]
    ways = payments(view, plans.scene_buttons(request.film, view)[1])
    for space in spaces:
        if space in ways:
            return moves.attempt(request, (ways[space][0],))
    reason = why_not_act(view, spaces[0]) if spaces else "This game has none."
    raise Refusal(f"You cannot call a meeting now. {plain(reason or '')}")


@handler("end_turn")
def end_turn(request: Request) -> Answer:
    _free_to_act(request)
    return moves.attempt(request, (EndTurn(),))
