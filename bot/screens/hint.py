"""What the computer crew would do in a player's place."""

from bot.film import drafts
from bot.film.model import Film
from bot.screens import forecasts, pictures
from bot.screens.kit import BLUE, Buttons, Choice, Screen
from bot.screens.moves import describe, ends_undo, phrases
from bot.screens.words import going_low, lines, plain, small
from engine import View
from engine.crew import Advice
from engine.foresight import Foresight
from engine.moves import Act, Choose, Pitch

_MOST_MOVES = 12  # that one button carries


def hint_screen(film: Film, view: View, advice: Advice) -> Screen:
    moves = advice.moves[:_MOST_MOVES]
    preview = Foresight(view).preview(moves, check=False)
    after, final = preview.view, ends_undo(film, preview)
    first, *rest = map(plain, phrases(film, view, moves))
    is_one_card = not rest and isinstance(moves[0], Act | Choose | Pitch)
    moved = [tile.piece for tile in after.tiles if tile not in view.tiles]
    do_it = Choice("Do it", "play", drafts.encode(moves), "✅", style="success", final=final)
    return Screen(
        lines(
            f"💭 **{first}**",
            small(plain(describe(film, view, moves[0]).detail)) if is_one_card else None,
            *(f"- then {phrase}" for phrase in rest),
        ),
        pictures.set_close_up(after, "The Set after these moves", moved) if moved else None,
        lines(plain(advice.why), going_low(after)),
        forecasts.footnote(view, moves),
        Buttons([do_it]),
        accent=BLUE,
    )
