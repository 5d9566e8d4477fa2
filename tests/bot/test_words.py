import pytest

from bot.screens.words import clipped, plain


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Zoë 李 👩‍🎤", "Zoë 李 👩‍🎤"),
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("||a|| ~~b~~ _c_", "\\|\\|a\\|\\| \\~\\~b\\~\\~ \\_c\\_"),
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("-# small", "\\-\\# small"),
        ("one\ntwo\x00\u202e", "one two"),
        ("ends in \\", "ends in \\\\"),
        ("Pay $1. Gain 2.", "Pay $1. Gain 2."),
    ],
)
def test_players_text_stays_text(typed, shown):
    assert plain(typed) == shown


def test_clipping_counts_as_discord_does():
    assert clipped("🎬" * 5, 10) == "🎬" * 5
    assert clipped("🎬" * 6, 10) == "🎬" * 4 + "…"
