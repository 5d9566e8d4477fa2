"""Making any given move by presses alone, by the shortest route that the controls offer."""

from bot.film import drafts
from bot.screens import plans
from engine import moves as m
from engine.rules import grid
from tests.bot.table import answer, controls, labels


def control(message, verb, arg=None):
    matching = (c for c in controls(message) if c.verb == verb and arg in (None, c.arg))
    return next(matching, None)


async def press_moves(table, person, moves):
    """Play the first of the moves, and any others that the same control plays. Returns how many.

    An action that opens the Set editor must come with the moves that finish it.
    """
    film = await table.film()
    seat = film.seat_of(person.id)
    view, move, live = film.game.view(seat), moves[0], await table.live()
    code = drafts.encode([move])
    if view.decision and view.decision.private:
        result, count = (
            await _pick(
                table, person, await _open(table, person, live, "hand", "play"), "play", code
            ),
            1,
        )
    elif control(live, "play", code) and not _opens_editor(film.game, seat, move):
        result, count = await _pick(table, person, live, "play", code), 1
    elif planned := _planned(film, view, live, moves):
        result, count = await _follow(table, person, live, moves, *planned)
    elif isinstance(move, m.Place):
        result, count = await _place(table, person, live, moves)
    elif isinstance(move, m.Put):
        editor = await _open(table, person, live, "arrange", "arrange")
        result, count = await _arrange(table, person, editor, film.game, seat, (), moves)
    else:
        if not control(live, "play", code) and not view.decision:
            menu = "discard.0" if isinstance(move, m.Strike) else f"pay.{move.space}.0"
            live = await _pick(table, person, live, "menu", menu)
        result, count = await _pick(table, person, live, "play", code), 1
        if _opens_editor(film.game, seat, move):
            game = film.game.play(seat, move).game
            result, count = await _arrange(table, person, result, game, seat, (move,), moves[1:])
    if (await table.film()).moves == film.moves:
        await table.press(person, "Do it anyway", result)
    return count


def _opens_editor(game, seat, move):
    return isinstance(move, m.Act) and bool(game.play(seat, move).game.state.arranging)


async def _pick(table, person, message, verb, arg=None):
    while not (found := control(message, verb, arg)):
        message = await table.press(person, "^More…", message)
    return await table.press(person, found, message)


async def _open(table, person, live, verb, showing):
    """Open a private screen, unless the bot has just shown it unasked."""
    latest = table.channel.history(viewer=person)[-1]
    if latest.flags.ephemeral and control(latest, showing) and await _is_current(table, latest):
        return latest
    return await _pick(table, person, live, verb)


async def _is_current(table, message):
    return int(controls(message)[0].custom_id.split(":")[1]) == (await table.film()).position


def _planned(film, view, live, moves):
    for slot in range(3) if not view.decision else ():
        if control(live, "plan", f"{slot}.0"):
            for index, way in enumerate(plans.ways(film, view, slot)):
                if _in_any_order(way.moves) == _in_any_order(moves[: len(way.moves)]):
                    return slot, index, way
    return None


def _in_any_order(moves):
    """The order in which dice are placed makes no difference."""
    return [move for move in moves if move.verb != "place"], set(moves)


async def _follow(table, person, live, moves, slot, index, way):
    wanted = f"{slot}.{index}.{plans.code(way)}"
    preview = table.channel.history(viewer=person)[-1]
    shown = control(preview, "follow")
    if not (shown and shown.arg[0] == str(slot) and await _is_current(table, preview)):
        preview = await _pick(table, person, live, "plan", f"{slot}.0")
    while not control(preview, "follow", wanted):
        preview = await table.press(person, "Another way", preview)
    ending = control(preview, "follow", f"{wanted}.end")
    if ending and m.EndTurn() in moves[len(way.moves) : len(way.moves) + 1]:
        return await table.press(person, ending, preview), len(way.moves) + 1
    return await _pick(table, person, preview, "follow", wanted), len(way.moves)


async def _place(table, person, live, moves):
    editor, draft = await _pick(table, person, live, "place", ".0"), []
    for move in moves:
        if not isinstance(move, m.Place):
            break
        draft.append(move)
        editor = await _pick(table, person, editor, "place", f"{drafts.encode(draft)}.0")
    return await table.press(person, "Confirm", editor), len(draft)


async def _arrange(table, person, editor, game, seat, draft, moves):
    for index, move in enumerate(moves):
        editor = await _steer(table, person, editor, game, seat, move)
        game, draft = game.play(seat, move).game, (*draft, move)
        done = m.Done() in moves[index + 1 : index + 2]
        if done or not any("next piece" in label for label in labels(editor)):
            return await table.press(person, "Confirm", editor), len(draft) + done
        editor = await table.press(person, "next piece", editor)
    raise AssertionError("the moves leave the Set half arranged")


async def _steer(table, person, editor, game, seat, wanted):
    """Press whatever brings the piece in the editor nearest to where it should be."""
    puts = {drafts.encode([put]): put for put in game.legal_moves(seat) if isinstance(put, m.Put)}

    def distance(put):
        (x, y), (to_x, to_y) = grid.position(put.corner), grid.position(wanted.corner)
        return (
            put.piece != wanted.piece,
            abs(x - to_x) + abs(y - to_y),
            (wanted.turns - put.turns) % 4,
        )

    for _ in range(20):
        offered = {
            puts[cursor]: each
            for each in controls(editor)
            if each.verb == "arrange" and (cursor := each.arg.split(".")[1])
        }
        turned = next(put for put, each in offered.items() if each.label == "Turn")
        if turned._replace(turns=(turned.turns - 1) % 4) == wanted:
            return editor
        editor = answer(await table.press(person, offered[min(offered, key=distance)], editor))
    raise AssertionError(f"cannot reach {wanted} with {labels(editor)}")


def whole_moves(game, seat, choose):
    """The policy's next moves, carried on until the Set is not left half arranged."""
    moves = []
    while not moves or (game.state.arranging and seat in game.deciders):
        for move in choose(game.view(seat)):
            moves.append(move)
            game = game.play(seat, move).game
    return moves


async def play_by_presses(table, choose, after_each=None):
    """Play the game out. Returns the presses that each turn took its own player."""
    presses = {}
    while (film := await table.film()).status == "playing":
        person = (await table.awaited())[0]
        seat, before = film.seat_of(person.id), table.presses
        moves = whole_moves(film.game, seat, choose)
        while moves:
            del moves[: await press_moves(table, person, moves)]
        if seat == film.game.state.active:
            presses[film.turn] = presses.get(film.turn, 0) + table.presses - before
        if after_each:
            await after_each()
    return list(presses.values())
