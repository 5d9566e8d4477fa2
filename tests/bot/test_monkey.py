"""Whatever anybody does, a game stays in the hands of the people who are playing it."""

from collections import Counter

from tests.bot import monkey

INTERESTING = {
    *("left", "handed over", "given away", "offer closed", "stood in", "covered", "seat freed"),
    *("paused: asked", "paused: idle", "paused: empty", "vote pending", "ended by agreement"),
    *("meeting", "undone", "played to the end", "rematch", "form", "restart", "forgotten"),
    "everyone away",
}


async def test_a_monkey_takes_no_seat_and_blocks_no_game(tmp_path):
    """Any change to the game sends it down other paths, so it goes on until it has seen enough."""
    reached, seeds = Counter(), iter(range(12))
    while missing := INTERESTING - set(reached):
        seed = next(seeds, None)
        assert seed is not None, f"it never reached {missing}"
        reached += await monkey.run(seed, 400, tmp_path)
