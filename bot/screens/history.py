"""A server's finished films, and one of them as a file."""

import re
from collections.abc import Sequence

from anyascii import anyascii

from bot.film.model import Film
from bot.screens.finale import poster
from bot.screens.kit import GOLD, Block, Buttons, Choice, File, Menu, Screen
from bot.screens.words import everyone, lines, plain, small, timestamp

PAGE = 3


def history_screen(films: Sequence[Film], page: int, pages: int) -> Screen:
    if not pages:
        return Screen(
            "No film has been finished in a channel that you can see. `/film new` starts one.",
            small("A thread's films are listed only inside that thread."),
        )
    exports = [Choice(film.game.state.film_title, "export", str(film.id), "💾") for film in films]
    newer = Choice("Newer", "history", str(page - 1), "⬅️", disabled=page == 0)
    older = Choice("Older", "history", str(page + 1), "➡️", disabled=page == pages - 1)
    return Screen(
        "## 🎞️ This server's films",
        *(block for film in films for block in _listing(film)),
        Menu("Export a film…", exports),
        Buttons([newer, older] if pages > 1 else []),
        small(f"Page {page + 1} of {pages} · A thread's films are listed only inside that thread."),
        accent=GOLD,
    )


def _listing(film: Film) -> tuple[Block, Block]:
    view = film.game.view()
    assert view.outcome
    result = "🏆 Won" if view.outcome.won else "🍅 Lost"
    caption = lines(
        f"### {plain(view.film_title)}",
        f"{result}: {plain(view.outcome.verdict)} · {everyone(film, range(view.players))}",
        small(f"{timestamp(film.touched, 'D')} in <#{film.channel}>"),
    )
    return caption, poster(film, view)._replace(filename=f"poster-{film.id}.png")


def export_screen(title: str, recording: bytes) -> Screen:
    name = "-".join(re.findall("[a-z0-9]+", anyascii(title).lower()))[:80] or "film"
    return Screen(
        f"**{plain(title)}**: its cards, every move and the result. It names no players.",
        File(f"{name}.json", recording),
        small(f"`rollcamera replay {name}.json` checks it and draws each turn."),
    )
