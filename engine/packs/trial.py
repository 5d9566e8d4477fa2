"""Playing a host's packs, to show that they work."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

from engine.content.cards import Company
from engine.packs.library import Box, Library
from engine.packs.mistakes import Mistake, PackError
from engine.packs.reading import Entry, Pack
from engine.packs.rehearsal import Rehearsal
from engine.simulation import PolicyName, play_game
from engine.simulation.playing import MAX_TURNS
from engine.state import Setup
from engine.terms import counted, listed

PLAYER_COUNTS = (1, 2, 4, 6)

_ENDLESS = f"was still going after {MAX_TURNS} turns: the Schedule may never run out"
_NEVER_PLAYED = "No position was found in which to play it. Check its prices and conditions."


class Trial(NamedTuple):
    games: int
    cards: int
    cards_played: int
    warnings: list[Mistake]


def changes(library: Library, pack: Pack) -> str:
    """What a pack does, such as "adds 2 cards and changes the board". Empty if it does nothing."""
    earlier = library.packs[: library.packs.index(pack)]
    known = {card.id for each in earlier for card in each.cards}
    replaces = Counter(card.id in known for card in pack.cards)
    parts = [f"clears every earlier {listed(pack.header.replace)}"] if pack.header.replace else []
    for verb, count in (
        ("adds", replaces[False]),
        ("replaces", replaces[True]),
        ("removes", len(pack.header.remove)),
    ):
        parts += [f"{verb} {counted(count, 'card')}"] if count else []
    parts += ["changes the board"] if pack.board else []
    return listed(parts) + (" in expansion games" if parts and pack.expansion else "")


def try_out(library: Library) -> Trial:
    """Raises `PackError` if a game breaks."""
    own = [entry for entry in library.entries() if not entry.pack.built_in]
    played: set[tuple[str, str]] = set()
    warnings: list[Mistake] = []
    games = 0
    for box in library.boxes:
        in_box = [entry for entry in own if box.entries.get(entry.card.id) is entry]
        companies = {entry.card.id: entry for entry in in_box if isinstance(entry.card, Company)}
        for setup, policy in _whole_games(box, companies):
            games += 1
            with _blaming(box, company := companies.get(setup.company or "")):
                if not play_game(box.content, setup, games, policy).game.outcome:
                    warnings.append(_remark(box, company, _ENDLESS))
        played.update(map(_name, companies.values()))
        if others := [entry for entry in in_box if entry.card.id not in companies]:
            played.update(map(_name, _rehearse(box, others)))
    warnings += [entry.mistake("", _NEVER_PLAYED) for entry in own if _name(entry) not in played]
    return Trial(games, len(own), len(played), list(dict.fromkeys(warnings)))


def _name(entry: Entry) -> tuple[str, str]:
    return entry.pack.id, entry.card.id


def _whole_games(box: Box, companies: dict[str, Entry]) -> Iterator[tuple[Setup, PolicyName]]:
    """Random play is quick and reaches odd corners. The others are slow, but finish films."""
    for players in PLAYER_COUNTS:
        yield Setup(roles=(None,) * players), "random"
    yield Setup(roles=(None, None)), "novice"
    yield Setup(roles=(None,) * max(PLAYER_COUNTS)), "crew"
    for key, entry in companies.items():
        levels = len(box.content.companies[key].levels) or 1
        for level, players in product(range(1, levels + 1), PLAYER_COUNTS):
            yield Setup(roles=(None,) * players, company=key, level=level), "random"
        if entry.pack.expansion == box.expansion:
            yield Setup(roles=(None, None), company=key, level=levels), "novice"
            yield Setup(roles=(None, None), company=key, level=levels), "crew"


def _rehearse(box: Box, entries: list[Entry]) -> Iterator[Entry]:
    with _blaming(box, None):
        rehearsal = Rehearsal(box.content)
    for entry in entries:
        with _blaming(box, entry):
            played = rehearsal.plays(entry.card)
        if played:
            yield entry


def _remark(box: Box, entry: Entry | None, text: str) -> Mistake:
    text = f"{box.name.capitalize()} {text}."
    return entry.mistake("", text) if entry else Mistake("", "", "", text)


@contextmanager
def _blaming(box: Box, entry: Entry | None) -> Iterator[None]:
    """Whatever goes wrong here would have gone wrong in a channel, so all of it is reported."""
    try:
        yield
    except Exception as error:
        raise PackError([_remark(box, entry, f"broke down with {error!r}")]) from error
