"""What the fake Discord holds: servers, channels, messages and interactions."""

import asyncio
import time
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

import discord

TOKEN = "made.up.token-for-the-fake"
APPLICATION = 1_100_000_000_000_000_001
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
COMMAND, PRESS, AUTOCOMPLETE, FORM = 2, 3, 4, 5
LONG_AGO = "2026-01-01T00:00:00+00:00"


class Refused(Exception):
    def __init__(self, status, code=0, **more):
        self.status, self.body = status, {"code": code, "message": "Refused"} | more


def invalid(path, code, message="Invalid"):
    """The `errors` of a 50035, for the field at a dotted path."""
    errors = {"_errors": [{"code": code, "message": message}]}
    for key in reversed(path.split(".")):
        errors = {key: errors}
    return errors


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
    parts = (part["content"] for part in walk(message["components"]) if part["type"] == 10)
    return message["content"] or "\n".join(parts)


def mentioned(message):
    return [int(user["id"]) for user in message["mentions"]]


@dataclass(eq=False)
class Channel:
    id: int
    guild: int
    thread: bool = False
    private: bool = False  # as a thread
    has_bot: bool = False  # a mention adds it to a private thread
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    permissions: discord.Permissions = field(default_factory=discord.Permissions.text)
    messages: dict = field(default_factory=dict)
    pings: list = field(default_factory=list)  # the people whom new messages notified, in order
    notifications: list = field(default_factory=list)  # what their phones showed, once a message

    def __post_init__(self):
        self.permissions.view_channel = True

    def json(self):
        named = {"id": str(self.id), "guild_id": str(self.guild), "name": "film-set"}
        if not self.thread:
            return named | {"type": 0, "position": 0, "permission_overwrites": []}
        state = {"archived": self.archived, "locked": self.locked}
        state |= {"auto_archive_duration": 60, "archive_timestamp": LONG_AGO}
        counts = {"message_count": 0, "member_count": 1, "parent_id": "1", "owner_id": "1"}
        return named | counts | {"type": 12 if self.private else 11, "thread_metadata": state}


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
        self.uploads_limited = set()  # servers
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
            "attachments": [],
        }
        self.edit_message(channel, message, body)
        if not message["flags"] & EPHEMERAL:
            channel.archived = False
            channel.messages[int(message["id"])] = message
        if message["mentions"]:
            channel.pings += mentioned(message)
            channel.notifications.append(message["content"])
        return message

    def edit_message(self, channel, message, body):
        flags = message["flags"] | (body.get("flags") or 0)
        content = body.get("content", message["content"]) or ""
        if content and flags & COMPONENTS_V2:
            code = "MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2"
            raise Refused(400, 50035, errors=invalid("content", code))
        attachments = [self._attach(channel, message, each) for each in body.get("attachments", ())]
        components = _with_urls(body.get("components") or [], attachments)
        message.update(flags=flags, content=content, components=components, attachments=attachments)
        allowed = body.get("allowed_mentions") or {"parse": ["everyone", "users"]}
        assert not (allowed["parse"] and text_of(message)), "it could notify anybody"
        named = (int(user) for user in allowed.get("users", ()))
        message["mentions"] = [
            user_json(each) for each in named if f"<@{each}>" in text_of(message)
        ]
        self.on_show(channel, message)
        return message

    def _attach(self, channel, message, listed):
        """A small id stands for a file in the request, and any other for one to be kept."""
        if int(listed["id"]) >= 10:
            for attachment in message["attachments"]:
                if attachment["id"] == str(listed["id"]):
                    return attachment
            raise Refused(400, 50035, errors=invalid("attachments.0", "ATTACHMENT_NOT_FOUND"))
        if channel.guild in self.uploads_limited:
            raise Refused(403, 400001)
        key, name = str(self.snowflake()), listed["filename"]
        url = f"http://127.0.0.1/attachments/{channel.id}/{key}/{name}?ex=0"
        return {"id": key, "filename": name, "size": 1, "url": url, "proxy_url": url}


def _with_urls(components, attachments):
    components = deepcopy(components)
    by_url = {f"attachment://{each['filename']}": each for each in attachments}
    for part in walk(components):
        for item in part.get("items", ()):
            attachment = by_url[item["media"]["url"]]
            item["media"] = {"url": attachment["url"], "attachment_id": attachment["id"]}
    return components
