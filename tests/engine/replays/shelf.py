"""Recorded games, which share two compressed sets of cards.

After a deliberate change to the rules, record them again, with today's cards:

    python -m tests.engine.replays.shelf
"""

import gzip
import json
from pathlib import Path

from engine import Setup, notation, recording
from engine.packs import load_library
from engine.simulation import play_game

FOLDER = Path(__file__).parent

# The cards, the number of players, whether it has a Company, and whether it is won.
GAMES = {
    "base": ("base", 3, False, True),
    "expansion": ("b-movie", 4, False, True),
    "company": ("base", 1, True, True),
    "loss": ("b-movie", 2, False, False),
}


def exported(name):
    """The game as `/film export` gives it, parsed."""
    game = json.loads((FOLDER / f"{name}.json").read_bytes())
    cards = gzip.decompress((FOLDER / f"{GAMES[name][0]}.cards.json.gz").read_bytes())
    return game | {"content": json.loads(cards)}


def _simulate(content, setup, seed):
    played = play_game(content, setup, seed, "crew")
    return recording.record(played.game, [(seat, notation(move)) for seat, move in played.moves])


def _record_again():
    for name, (cards, players, company, won) in GAMES.items():
        content = load_library().content(expansion=cards != "base")
        setup = Setup(
            roles=(None,) * players,
            difficulty="normal" if won else "hard",
            company=next(iter(content.companies)) if company else None,
        )
        games = (_simulate(content, setup, f"{name} {seed}") for seed in range(50))
        game = next(each for each in games if each.result.won == won)
        text = game.model_dump_json(exclude={"content"}).replace("],[", "],\n[")
        (FOLDER / f"{name}.json").write_text(f"{text}\n", "utf-8")
        packed = gzip.compress(content.to_json().encode(), mtime=0)
        (FOLDER / f"{cards}.cards.json.gz").write_bytes(packed)
        print(f"{name}: {len(game.moves)} moves, {game.result}")


if __name__ == "__main__":
    _record_again()
