"""What the bot needs in order to post in a channel."""

import discord

from bot.delivery import lookups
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


async def obstacle(interaction: discord.Interaction) -> str | None:
    """Why the bot cannot post here, and the way out, in a player's words."""
    client, channel = interaction.client, interaction.channel
    if lacking := _missing(interaction):
        return f"To run a game here, I need {lacking}."
    if isinstance(channel, discord.Thread):
        if channel.locked and not interaction.app_permissions.manage_threads:
            return "This thread is locked, so I cannot post in it. A moderator can unlock it."
        if channel.is_private() and await lookups.is_shut_out(client, channel.id):
            me = client.user.mention if client.user else ""
            return f"I am not in this private thread. To add me, mention me here: {me}"
    return None


def _missing(interaction: discord.Interaction) -> str:
    """The names of those without which no game can be played here."""
    has = interaction.app_permissions
    needed = {"View Channel": has.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needed["Send Messages"] = has.send_messages
    return listed(f"**{name}**" for name, granted in needed.items() if not granted)
