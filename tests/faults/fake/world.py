"""What the fake Discord holds: servers, channels, messages and interactions."""

import asyncio
import time
from dataclasses import dataclass, field
from itertools import count

import discord

TOKEN = "made.up.token-for-the-fake"
APPLICATION = 1_100_000_000_000_000_001
EPHEMERAL = 64
COMMAND, PRESS, AUTOCOMPLETE, FORM = 2, 3, 4, 5
LONG_AGO = "2026-01-01T00:00:00+00:00"


def user_json(user, name=None):
    name = name or f"Player {user % 1000}"
    identity = {"id": str(user), "username": name, "discriminator": "0", "avatar": None}
    return identity | {"bot": user == APPLICATION}


def member_json(user, name=None):
    return {"user": user_json(user, name), "roles": [], "joined_at": LONG_AGO, "flags": 0}


def guild_json(guild):
    return {"id": str(guild), "name": "A server", "member_count": 7, "owner_id": "1"}


def walk(components):
    for part in components:
        yield part
        yield from walk(part.get("components", ()))


def text_of(message):
    return "\n".join(part["content"] for part in walk(message["components"]) if part["type"] == 10)


@dataclass(eq=False)
class Channel:
    id: int
    guild: int
    thread: bool = False
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    permissions: discord.Permissions = field(default_factory=discord.Permissions.text)
    messages: dict = field(default_factory=dict)
    pings: list = field(default_factory=list)  # the people whom new messages notified, in order

    def __post_init__(self):
        self.permissions.view_channel = True

    def json(self):
        named = {"id": str(self.id), "guild_id": str(self.guild), "name": "film-set"}
        if not self.thread:
            return named | {"type": 0, "position": 0, "permission_overwrites": []}
        state = {"archived": self.archived, "locked": self.locked}
        state |= {"auto_archive_duration": 60, "archive_timestamp": LONG_AGO}
        counts = {"message_count": 0, "member_count": 1, "parent_id": "1", "owner_id": "1"}
        return named | counts | {"type": 11, "thread_metadata": state}


@dataclass(eq=False)
class Interaction:
    channel: Channel
    payload: dict
    original: dict | None  # the message that "@original" means
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)  # with more than a deferral
    acknowledged_after: float | None = None
    answered_after: float | None = None
    private: list = field(default_factory=list)  # the ephemeral messages that it sent or changed
    form: dict | None = None

    @property
    def said(self):
        return "\n".join(map(text_of, self.private))


class World:
    def __init__(self):
        self.guilds = {}  # id: whether it is available
        self.departed = set()  # people who have left every server
        self.user_installs = set()  # people who have added the app to their own account
        self.channels = {}
        self.interactions = {}
        self.nonces = {}
        self.skipped = 0.0  # seconds that the clock has been moved on
        self.on_show = lambda channel, message: None
        self._serials = count()

    def now(self):
        return time.time() + self.skipped

    def snowflake(self):
        return (int(self.now() * 1000) - discord.utils.DISCORD_EPOCH << 22) + next(self._serials)

    def add_guild(self):
        """Servers take turns at being in each shard."""
        guild = (10**11 + len(self.guilds)) << 22
        self.guilds[guild] = True
        return guild

    def add_channel(self, guild=None, **options):
        channel = Channel(self.snowflake(), guild or self.add_guild(), **options)
        self.channels[channel.id] = channel
        return channel

    def new_interaction(self, kind, channel, user, data, message=None, name=None):
        key = self.snowflake()
        owners = {"0": str(channel.guild)} if channel.guild in self.guilds else {}
        owners |= {"1": str(user)} if user in self.user_installs else {}
        payload = {
            "id": str(key),
            "application_id": str(APPLICATION),
            "type": kind,
            "data": data,
            "token": f"interaction-{key}",
            "version": 1,
            "authorizing_integration_owners": owners,
            "guild_id": str(channel.guild),
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "member": member_json(user, name) | {"permissions": "0"},
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": 10 * 2**20,
        }
        if message:
            payload["message"] = dict(message)
        self.interactions[payload["token"]] = Interaction(channel, payload, message)
        return self.interactions[payload["token"]]

    def new_message(self, channel, body):
        message = {
            "id": str(self.snowflake()),
            "channel_id": str(channel.id),
            "author": user_json(APPLICATION),
            "type": 0,
            "content": "",
            "flags": body.get("flags") or 0,
            "components": [],
        }
        if not message["flags"] & EPHEMERAL:
            channel.archived = False
            channel.messages[int(message["id"])] = message
        self.edit_message(channel, message, body)
        allowed = body.get("allowed_mentions") or {"parse": ["everyone", "users"]}
        assert not allowed["parse"] or not message["components"], "it could notify anybody"
        named = (int(user) for user in allowed.get("users", ()))
        channel.pings += [user for user in named if f"<@{user}>" in text_of(message)]
        return message

    def edit_message(self, channel, message, body):
        message["components"] = body.get("components") or []
        self.on_show(channel, message)
        return message
