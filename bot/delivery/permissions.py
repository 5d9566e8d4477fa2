"""The permissions that the bot needs in a channel."""

import discord

from engine.terms import listed

WANTED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=WANTED)


def missing(interaction: discord.Interaction) -> str:
    """The names of those without which no game can be played here."""
    has = interaction.app_permissions
    needed = {"View Channel": has.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needed["Send Messages"] = has.send_messages
    return listed(f"**{name}**" for name, granted in needed.items() if not granted)
