"""Building, moving and discarding Set Pieces."""

from engine.effects.resources import shift
from engine.effects.run import Pending, Run, chore, handles
from engine.moves import Put
from engine.rules import grid
from engine.state import Decision, Option, Table, Tile
from engine.tuples import put, without
from engine.vocabulary.sets import Arrange, ChangeOffer, MarkFloor, RemovePiece, SpinPieces


def _cannot_arrange(table: Table, effect: Arrange) -> str | None:
    job = grid.start_arranging(table, effect.mode, effect.cost)
    if any(grid.destinations(table, job)):
        return None
    reasons = []
    if effect.mode != "move":
        if job.cost >= table.budget:
            reasons.append(f"Paying ${job.cost} would empty the Budget and shut down production.")
        elif not any(table.offer):
            reasons.append("No Set Piece is on offer.")
        else:
            reasons.append("The Set has no room for another piece.")
    if effect.mode != "build":
        reasons.append(_held_still(table, effect) or "No piece is free to move.")
    return " ".join(reasons)


@handles(Arrange, unless=_cannot_arrange)
def _arrange(run: Run, effect: Arrange) -> None:
    run.state.arranging = grid.start_arranging(run.state, effect.mode, effect.cost)
    run.then("arranging")


@chore("arranging")
def _arranging(run: Run) -> None:
    if run.state.arranging:
        raise Pending(Decision("arrange", (run.seat,), "Arrange the Set.", run.step.source))


def put_piece(run: Run, move: Put) -> None:
    state, job = run.state, run.state.arranging
    assert job
    building = move.piece in state.offer
    tile = Tile(move.piece, move.corner, move.turns)
    under = set(grid.footprint(move.corner))
    others = [each for each in state.tiles if each.piece != move.piece]
    pushed = [each for each in others if not under.isdisjoint(grid.footprint(each.corner))]
    kept = [
        tile if each.piece == move.piece else each for each in state.tiles if each not in pushed
    ]
    state.tiles = tuple(kept if tile in kept else [*kept, tile])
    state.arranging = job = job._replace(
        may_build=job.may_build and not (building or job.either),
        may_move=job.may_move and not (building and job.either),
        settled=(*job.settled, move.piece),
        lifted=(*(each for each in job.lifted if each != move.piece), *(t.piece for t in pushed)),
        built=job.built or building,
    )
    if building:
        state.offer = put(state.offer, state.offer.index(move.piece), None)
        run.did("built", f"built {state.title_of(move.piece)} at {move.corner}", move.piece)
        shift(run, "budget", -job.cost)
    else:
        run.did("set", f"moved {state.title_of(move.piece)} to {move.corner}", move.piece)
    if not any(grid.destinations(state, job)):
        finish_arranging(run)


def finish_arranging(run: Run) -> None:
    assert run.state.arranging
    if run.state.arranging.built:
        run.then("turn_up_pieces")
        run.fire("build")
    run.state.arranging = None


@chore("turn_up_pieces")
def _turn_up_pieces(run: Run) -> None:
    state = run.state
    for index, stack in enumerate(state.piece_stacks):
        if stack and state.offer[index] is None:
            state.offer = put(state.offer, index, stack[0])
            state.piece_stacks = put(state.piece_stacks, index, stack[1:])
            run.note("set", f"{state.title_of(stack[0])} is now on offer", stack[0], reveals=True)


def strike(run: Run, piece: str, stack: int) -> None:
    state = run.state
    state.tiles = tuple(tile for tile in state.tiles if tile.piece != piece)
    state.piece_stacks = put(state.piece_stacks, stack, (*state.piece_stacks[stack], piece))
    run.did("set", f"discarded {state.title_of(piece)}", piece)
    run.then("turn_up_pieces")


def _none_loose(table: Table, _: object) -> str | None:
    return None if grid.loose_tiles(table) else "No Set Piece is free of dice."


def _pick_tile(run: Run, prompt: str) -> Tile:
    return run.pick(
        prompt,
        grid.loose_tiles(run.state),
        lambda tile: run.card_option(tile.piece)._replace(detail=f"At {tile.corner}"),
    )


def _stuck_down(table: Table, effect: RemovePiece) -> str | None:
    card = table.laws.switches.get("no_striking") if effect.which == "chosen" else None
    return card and f"{card} forbids discarding Set Pieces."


@handles(RemovePiece, unless=_none_loose, ban=_stuck_down)
def _remove_piece(run: Run, effect: RemovePiece) -> None:
    tiles = grid.loose_tiles(run.state)
    if effect.which == "chosen":
        tiles = (_pick_tile(run, "Discard which Set Piece?"),)
    elif effect.which != "all":
        tiles = (tiles[0 if effect.which == "oldest" else -1],)
    for tile in tiles:
        left, right = run.state.piece_stacks
        strike(run, tile.piece, int(len(right) < len(left)))


def _held_still(table: Table, _: object) -> str | None:
    card = table.laws.switches.get("no_moving")
    return card and f"{card} holds the pieces still."


@handles(SpinPieces, unless=_none_loose, ban=_held_still)
def _spin_pieces(run: Run, effect: SpinPieces) -> None:
    state = run.state
    tiles, turns = grid.loose_tiles(state), 1
    if effect.which == "chosen":
        tiles = (_pick_tile(run, "Rotate which Set Piece?"),)
        turns = run.pick(
            "How far?", (1, 2, 3), lambda turns: Option(str(turns * 90), f"{turns * 90}° clockwise")
        )
    state.tiles = tuple(
        tile._replace(turns=(tile.turns + turns) % 4) if tile in tiles else tile
        for tile in state.tiles
    )
    for tile in tiles:
        run.note("set", f"{state.title_of(tile.piece)} turns {turns * 90}°", tile.piece)


def stacked_pieces(table: Table) -> list[str]:
    """The pieces under the two on offer. Which they are is public; their order is not."""
    seen = {*table.offer, *(tile.piece for tile in table.tiles)}
    seen.update(table.arranging.lifted if table.arranging else ())
    return [piece for piece in table.content.pieces if piece not in seen]


@handles(ChangeOffer, unless=lambda t, _: None if stacked_pieces(t) else "The stacks are empty.")
def _change_offer(run: Run, effect: ChangeOffer) -> None:
    state = run.state
    if effect.how == "pick":
        wanted = run.pick("Which Set Piece?", stacked_pieces(state), run.card_option)
    for index, (top, stack) in enumerate(zip(state.offer, state.piece_stacks, strict=True)):
        if top and effect.how == "next":
            stack = (*stack, top)
        elif top and wanted in stack:
            stack = (wanted, top, *without(stack, wanted))
        else:
            continue
        state.offer = put(state.offer, index, None)
        state.piece_stacks = put(state.piece_stacks, index, stack)
    _turn_up_pieces(run)


def _bare_squares(table: Table) -> list[str]:
    taken = grid.covered(table.tiles).union(table.floor)
    return [each for each in grid.squares(table.content.board.set_size) if each not in taken]


@handles(MarkFloor, unless=lambda t, _: None if _bare_squares(t) else "No floor is bare.")
def _mark_floor(run: Run, _: MarkFloor) -> None:
    square = run.pick("Which square?", _bare_squares(run.state), lambda each: Option(each, each))
    run.state.floor += (square,)
    run.did("set", f"made {square} a blue space")
