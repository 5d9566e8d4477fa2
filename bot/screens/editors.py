"""Arranging the Set and placing dice by hand. Each builds a draft, which one press then plays."""

from bot.film import drafts
from bot.film.model import Film
from bot.screens import forecasts, pictures
from bot.screens.kit import BLUE, Block, Buttons, Choice, Screen, paged
from bot.screens.moves import describe, spot_name
from bot.screens.words import lines, plain, small
from engine import Move, View
from engine.foresight import Foresight
from engine.moves import Done, Place, Put
from engine.rules import grid
from engine.terms import ICONS, SET_SPACES, name

_ARROWS = {"⬅️": (-1, 0), "⬆️": (0, -1), "⬇️": (0, 1), "➡️": (1, 0)}
_LOCKING = "Dice that are still in place when your turn ends are locked in for the next."


def _first_place(view: View, puts: list[Put]) -> Put:
    """Where the piece is now, or else the free corner nearest the middle."""
    taken, middle = grid.covered(view.tiles).union(view.floor), view.content.board.set_size / 2 - 1

    def awkwardness(put: Put) -> tuple[bool, int, float]:
        x, y = grid.position(put.corner)
        overlap = len(taken.intersection(grid.footprint(put.corner)))
        return put[:3] not in view.tiles, overlap, abs(x - middle) + abs(y - middle)

    return min(puts, key=awkwardness)


def _step(puts: list[Put], current: Put, right: int, down: int) -> Put | None:
    """The nearest place in a direction, jumping over whatever is in the way."""
    x, y = grid.position(current.corner)

    def offset(put: Put) -> tuple[int, int]:
        column, row = grid.position(put.corner)
        across = abs((column - x) * down) + abs((row - y) * right)
        return across, (column - x) * right + (row - y) * down

    ahead = [put for put in puts if put.turns == current.turns and offset(put)[1] > 0]
    return min(ahead, key=offset, default=None)


def arrange_screen(view: View, draft: tuple[Move, ...], cursor: str = "") -> Screen:
    """`cursor` is the piece being tried out, which is not part of the draft yet."""
    foresight = Foresight(view)
    base = foresight.preview(draft, check=False).view
    by_piece: dict[str, list[Put]] = {}
    for move in base.moves:
        if isinstance(move, Put):
            by_piece.setdefault(move.piece, []).append(move)
    first = next(iter(by_piece.values()))
    tried = drafts.decode(base, cursor)[0] if cursor else _first_place(base, first)
    assert isinstance(tried, Put) and base.arranging
    after = foresight.preview((*draft, tried), check=False)
    prefix, puts = drafts.encode(draft), by_piece[tried.piece]

    def trying(label: str, icon: str, put: Put | None) -> Choice:
        target = f"{prefix}.{drafts.encode([put or tried])}"
        return Choice(label, "arrange", target, icon, disabled=put is None)

    def doing(piece: str) -> str:
        price = f"${base.arranging.cost}" if base.arranging and base.arranging.cost else "free"
        title = base.title_of(piece)
        return f"Build {title} · {price}" if piece in base.offer else f"Move {title}"

    pieces = [
        trying(doing(piece), base.content.pieces[piece].icon, _first_place(base, places))
        for piece, places in by_piece.items()
        if piece != tried.piece
    ]
    lifted = after.view.arranging.lifted if after.view.arranging else ()
    return Screen(
        f"### {plain(doing(tried.piece))}",
        pictures.set_close_up(
            after.view, f"The Set with the piece at {tried.corner}.", [tried.piece]
        ),
        lines(
            small(f"At {tried.corner}. {_spaces_text(base, tried)}"),
            *(f"**{plain(base.title_of(piece))}** must be put back next." for piece in lifted),
        ),
        Buttons(
            [trying("", icon, _step(puts, tried, *way)) for icon, way in _ARROWS.items()]
            + [trying("Turn", "🔄", tried._replace(turns=(tried.turns + 1) % 4))]
        ),
        Buttons(pieces),
        *_finishing(view, foresight, (*draft, tried)),
        accent=BLUE,
    )


def _spaces_text(view: View, put: Put) -> str:
    squares = grid.faces_up(view.content.pieces[put.piece], put.corner, put.turns)
    return f"Blue spaces on {', '.join(spot for spot, kind in squares if kind in SET_SPACES)}."


def _finishing(view: View, foresight: Foresight, draft: tuple[Move, ...]) -> list[Block]:
    after = foresight.preview(draft, check=False).view
    job = after.arranging if after.decision else None
    buttons, footnote = [], ""
    if job is None or Done() in after.moves:
        whole = (*draft, Done()) if job else draft
        arg, final = drafts.encode(whole), foresight.ends_undo(whole)
        footnote = forecasts.footnote(view, whole)
        buttons.append(Choice("Confirm", "play", arg, "✅", style="success", final=final))
    if job:
        label = "Keep it, next piece"
        buttons.append(Choice(label, "arrange", f"{drafts.encode(draft)}.", "➕", style="primary"))
    return [footnote, Buttons([*buttons, Choice("Cancel", "close")])]


def place_screen(film: Film, view: View, draft: tuple[Move, ...], page: int = 0) -> Screen:
    after = Foresight(view).preview(draft, check=False).view
    prefix = drafts.encode(draft)
    places = [move for move in after.moves if isinstance(move, Place)]
    on_set = [move for move in places if grid.on_set(move.spot)]
    options = [
        Choice(label, "place", f"{prefix}{drafts.encode([move])}.0", icon, detail)
        for move in (*sorted(on_set), *(move for move in places if move not in on_set))
        for label, icon, detail in [describe(film, after, move)]
    ]
    placed = [move for move in draft if isinstance(move, Place)]
    told = [
        f"{ICONS[move.face]} {name(move.face)} on {spot_name(view, move.spot)}" for move in placed
    ]
    return Screen(
        "### Place dice",
        pictures.set_close_up(after, f"The Set. {', '.join(told)}", [move.spot for move in placed]),
        lines(
            *(f"- {plain(line)}" for line in told),
            small(None if "no_locking" in view.laws.switches else _LOCKING),
        ),
        paged(
            "Place another die…" if draft else "Place a die…", options, page, "place", f"{prefix}."
        ),
        Buttons(
            [
                Choice("Confirm", "play", prefix, "✅", style="success", disabled=not draft),
                Choice("Back", "place", f"{drafts.encode(draft[:-1])}.0", "↩️", disabled=not draft),
                Choice("Cancel", "close"),
            ]
        ),
        accent=BLUE,
    )
