"""Making, previewing, suggesting and undoing moves."""

from bot.film import drafts, playing
from bot.film.model import MAX_LINE, Film, Line, Refusal
from bot.handlers.request import Answer, Request, ShowMenu, handler
from bot.screens import editors, plans, story, turn
from bot.screens.controls import controls
from bot.screens.hand import hand_screen
from bot.screens.kit import RED, Buttons, Choice, Form, Question, Screen
from bot.screens.moves import summary
from bot.screens.words import everyone, lines, one_line, plain, small
from engine import Move, View, notation, parse_move
from engine.events import before_next_turn
from engine.foresight import Foresight
from engine.moves import Act, EndTurn, Pitch


def view_for(request: Request) -> View:
    """A player's own view when it is their move. Anyone else works from the channel's."""
    film = request.film
    playing.require_running(film)
    seat = film.own_seat(request.person.id)
    return film.game.view(seat if seat in film.game.deciders else None)


def seat_to_move(request: Request) -> int:
    film = request.film
    playing.require_running(film)
    film.own_seat(request.person.id)
    seat = playing.seat_to_move(film, request.person.id)
    if seat is None:
        raise Refusal(waiting_for(film))
    return seat


def waiting_for(film: Film) -> str:
    return f"It is not your move: the game is waiting for {everyone(film, film.game.deciders)}."


def attempt(
    request: Request, moves: tuple[Move, ...], sure: bool = False, again: Choice | None = None
) -> Answer:
    """Play the moves, unless they are not this player's to make or deserve a second thought.

    `again` is the control that confirms them, for moves too many to carry in a draft.
    """
    film, view, user = request.film, view_for(request), request.person.id
    seat = playing.seat_to_move(film, user)
    if seat is None:
        return _offer_to_suggest(request, view, moves)
    said = one_line(request.fields.get("say", ""))[:MAX_LINE]
    before_last = Foresight(view).preview(moves[:-1]).view if moves[1:] else view
    if not sure and moves[-1] in before_last.moves:
        warning = Foresight(before_last).warning(moves[-1])
        if warning and not request.fields.get("confirm"):
            film.seats[seat].unsent = said if moves[-1] == EndTurn() else ""
            return _ask_again(request, warning, again or Choice("", "sure", drafts.encode(moves)))
    if moves[-1] == EndTurn():
        film.note = None  # a note waits through computers' turns for the next person's
    if said := film.seats[seat].unsent if sure else said:
        _say(film, seat, moves[-1], said)
    film.seats[seat].unsent = ""
    old, number = film.game, film.moves
    playing.play(film, seat, moves, user, request.now)
    return _what_next(request, old.state.hands[film.own_seat(user)], number, len(moves))


def _say(film: Film, seat: int, move: Move, text: str) -> None:
    if isinstance(move, Pitch):
        film.minutes.lines[seat] = text
    elif isinstance(move, EndTurn):
        film.note = Line(seat, text)
    else:
        raise Refusal("You can add words to a pitch, or to the end of your turn.")


def _offer_to_suggest(request: Request, view: View, moves: tuple[Move, ...]) -> Answer:
    film = request.film
    if moves[0] not in view.moves:
        pitched = film.game.view(film.own_seat(request.person.id)).pitched
        raise Refusal(("You have pitched. " if pitched else "") + waiting_for(film))
    return Screen(
        lines(waiting_for(film), f"You can suggest it: {plain(summary(film, view, moves))}"),
        Buttons([Choice("Suggest it", "suggest", drafts.encode(moves), "💬", style="primary")]),
    )


def _ask_again(request: Request, warning: str, again: Choice) -> Screen:
    anyway = again._replace(label="Do it anyway", style="danger")
    return Screen(
        lines(
            f"⚠️ {plain(warning)}",
            small("Or repeat the command with `confirm: True`.")
            if request.origin == "command"
            else None,
        ),
        Buttons([anyway, Choice("Cancel", "close")]),
        accent=RED,
    )


def _what_next(request: Request, old_hand: tuple[str, ...], first: int, count: int) -> Answer:
    film = request.film
    own = film.own_seat(request.person.id)
    view = film.game.view(own)
    if view.moves and view.decision and view.decision.private:
        return hand_screen(film, view)
    if view.moves and view.arranging and request.origin != "command":
        return editors.arrange_screen(view, ())
    entries = [entry for entry in film.log if first <= entry.number < first + count]
    events = [event for entry in entries for event in entry.events]
    if view.hand != old_hand and any(event.kind == "hand" for event in events) and not film.private:
        return hand_screen(film, view)
    if view.pitched:
        return Screen(f"✅ You pitched **{plain(view.title_of(view.pitched))}**.")
    mine = before_next_turn(events)
    asked = (
        view.moves and view.decision and f"**{plain(view.decision.prompt)}** Answer with `/play`."
    )
    return request.done(lines(f"✅ {story.tell(film, mine, own) or 'Done.'}", asked or None))


@handler("play", positional=True)
def play(request: Request) -> Answer:
    view = view_for(request)
    moves = drafts.decode(view, request.arg)
    if isinstance(moves[-1], Act):
        after = Foresight(view).preview(moves, check=False).view
        if after.decision and after.decision.kind == "arrange":
            return editors.arrange_screen(view, moves)  # shown before the dice are spent
    return attempt(request, moves)


@handler("sure", positional=True)
def sure(request: Request) -> Answer:
    return attempt(request, drafts.decode(view_for(request), request.arg), sure=True)


@handler("menu", positional=True)
def menu(request: Request) -> Answer:
    view_for(request)
    film = request.film
    mover = playing.seat_to_move(film, request.person.id) is not None
    if mover and request.origin == "live":
        return ShowMenu(request.arg)
    return Screen(*controls(film, film.game.view(), request.arg))


@handler("arrange", positional=True)
def arrange(request: Request) -> Answer:
    view, (draft, cursor) = view_for(request), request.arg.split(".")
    return editors.arrange_screen(view, drafts.decode(view, draft), cursor)


@handler("place", positional=True)
def place(request: Request) -> Answer:
    view, (draft, page) = view_for(request), request.arg.split(".")
    return editors.place_screen(request.film, view, drafts.decode(view, draft), int(page))


@handler("plan", positional=True)
def plan(request: Request) -> Answer:
    slot, index = map(int, request.arg.split("."))
    return show_plan(request, slot, index)


def show_plan(
    request: Request, slot: int, index: int = 0, begun: plans.Begun | None = None
) -> Screen:
    view = view_for(request)
    mover = playing.seat_to_move(request.film, request.person.id) is not None
    confirm = "Do it" if mover else "Suggest it"
    return plans.plan_screen(request.film, view, slot, index, confirm, begun)


@handler("follow", positional=True)
def follow(request: Request) -> Answer:
    film, (slot, index, code, *flags) = request.film, request.arg.split(".")
    view = view_for(request)
    found = plans.ways(film, view, int(slot))[int(index) :]
    if not found or plans.code(found[0]) != code:
        raise Refusal("That plan is out of date. Press the Scene again.")
    way, turn_before = found[0], film.turn
    moves = (*way.moves, EndTurn()) if "end" in flags else way.moves
    if playing.seat_to_move(film, request.person.id) is None:
        return suggest_moves(request, moves)
    moves_before = film.moves
    again = Choice("", "follow", f"{request.arg}.sure")
    answer = attempt(request, moves, "sure" in flags, again)
    unfinished = way.later and film.moves > moves_before and film.turn == turn_before
    if unfinished and film.status == "playing" and not film.game.state.decision:
        return show_plan(request, int(slot), begun=plans.Begun(way, view))
    return answer


@handler("note", positional=True)
def note_form(request: Request) -> Answer:
    seat_to_move(request)
    example = "Two Actors are locked in for the pie fight"
    question = Question("say", "A note for the next player", MAX_LINE, example=example)
    return Form("End turn", "play", drafts.encode([EndTurn()]), [question])


@handler("undo", positional=True)
def undo(request: Request) -> Answer:
    playing.undo(request.film, request.person.id, request.now)
    more = playing.undo_point(request.film)
    limit = f"That is as far as it goes, since {request.film.undo_limit}."
    return request.done(f"↩️ Undone. {'' if more else limit}")


@handler("suggest", positional=True)
def suggest(request: Request) -> Answer:
    return suggest_moves(request, drafts.decode(view_for(request), request.arg))


def suggest_moves(request: Request, moves: tuple[Move, ...]) -> Answer:
    film, view = request.film, view_for(request)
    if playing.seat_to_move(film, request.person.id) is not None:
        raise Refusal("It is your move, so you can simply make it.")
    if isinstance(moves[0], Pitch) or not view.moves:
        raise Refusal("That choice is secret, so it cannot be suggested.")
    Foresight(view).preview(moves)
    film.suggestions[film.own_seat(request.person.id)] = tuple(map(notation, moves))
    film.refresh()
    return request.done("💬 Suggested. It lapses when the position changes.")


@handler("accept", positional=True)
def accept(request: Request) -> Answer:
    seat_to_move(request)
    seat, code, *sure = request.arg.split(".")
    suggestion = request.film.suggestions.get(int(seat), ())
    if turn.code(suggestion) != code:
        raise Refusal("That suggestion has changed. Have another look.")
    again = Choice("", "accept", f"{request.arg}.sure")
    return attempt(request, tuple(map(parse_move, suggestion)), bool(sure), again)
