"""The fake REST API: the routes that the bot uses, their refusals, and faults to order."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from aiohttp import web

from tests.faults.fake.limits import RateLimits, Uplink
from tests.faults.fake.world import (
    APPLICATION,
    EPHEMERAL,
    TOKEN,
    Refused,
    guild_json,
    member_json,
    user_json,
)

SEND, EDIT, HISTORY, CALLBACK = "POST /channels", "PATCH /channels", "GET /channels", "/callback"
MESSAGES = "/channels/{channel_id}/messages"
MESSAGE = f"{MESSAGES}/{{message_id}}"
_NEW_MESSAGE, _THINKING, _DEFERRED, _UPDATE, _MODAL = 4, 5, 6, 7, 9


class Call(NamedTuple):
    method: str
    route: str  # as Discord's OpenAPI file writes it
    path: str
    query: dict
    body: object
    files: tuple[str, ...]  # the names of those that it uploaded


@dataclass
class Fault:
    pattern: str  # searched for in "METHOD /path body"
    error: Refused | None = None
    times: float = 1
    done: bool = False  # the request takes effect first, so only its answer is at fault
    wait: Callable | None = None  # awaited before answering


class Rest:
    def __init__(self, world):
        self._world = world
        self.calls = []
        self.faults = []
        self.crashes = []  # the fake's own errors, and its checks on the bot
        self.latency = lambda: 0  # seconds, each way
        self.limits, self.uplink = RateLimits(), Uplink()

    def fail(self, pattern, status=None, code=0, *, times=1, done=False, wait=None, **body):
        fault = Fault(pattern, status and Refused(status, code, **body), times, done, wait)
        self.faults.append(fault)
        return fault

    def count(self, pattern):
        return sum(bool(re.search(pattern, f"{call.method} {call.path}")) for call in self.calls)

    def routes(self):
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        table = {
            "GET /users/@me": lambda _: user_json(APPLICATION, "Roll Camera!"),
            "GET /oauth2/applications/@me": self._application,
            "PUT /applications/{application_id}/commands": lambda *_: [],
            "GET /guilds/{guild_id}": self._guild,
            "GET /guilds/{guild_id}/members/{user_id}": self._member,
            f"GET {MESSAGES}": self._history,
            f"POST {MESSAGES}": self._send,
            f"PATCH {MESSAGE}": self._edit,
            f"DELETE {MESSAGE}": self._delete,
            "POST /interactions/{interaction_id}/{interaction_token}/callback": self._callback,
            f"POST {webhook}": self._follow_up,
            f"PATCH {webhook}/messages/@original": self._edit_original,
            f"DELETE {webhook}/messages/@original": self._delete_original,
        }
        return [
            web.route(method, f"/api/v10{route}", partial(self._serve, route, action))
            for key, action in table.items()
            for method, route in [key.split()]
        ]

    async def _serve(self, route, action, request):
        try:
            raw = await request.read()
            await self.uplink.carry(request, len(raw))
            body, files = _parse(raw, request.content_type)
        except (OSError, ValueError, asyncio.IncompleteReadError):  # the sender gave up or died
            return web.Response(status=400)
        path = request.path.removeprefix("/api/v10")
        self.calls.append(Call(request.method, route, path, dict(request.query), body, files))
        fault = self._fault_for(f"{request.method} {path}", body)
        await asyncio.sleep(self.latency())
        headers = {"Via": "1.1 fake"}
        try:
            if path.startswith(("/channels", "/guilds")):
                headers |= self.limits.count(f"{request.method} {route}", path.split("/")[2])
            if "Retry-After" in headers:
                raise Refused(429, retry_after=float(headers["X-RateLimit-Reset-After"]))
            needs_token = not path.startswith(("/interactions", "/webhooks"))
            if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401)
            answer = action(body, *request.match_info.values()) if fault.done else None
            if fault.wait:
                await fault.wait()
            if fault.error:
                raise fault.error
            answer = answer if fault.done else action(body, *request.match_info.values())
            status = 204 if answer is None else 200
        except Refused as refusal:
            status, answer = refusal.status, refusal.body
        except Exception as error:
            self.crashes.append(error)
            raise
        await asyncio.sleep(self.latency())
        if answer is None:
            return web.Response(status=status, headers=headers)
        headers["Content-Type"] = "application/json"
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    def _fault_for(self, request, body):
        for fault in self.faults:
            if fault.times > 0 and re.search(fault.pattern, f"{request} {json.dumps(body)}"):
                fault.times -= 1
                return fault
        return Fault("")

    def _application(self, _):
        owner = {"owner": user_json(1), "verify_key": "", "description": "", "icon": None}
        flags = {"bot_public": True, "bot_require_code_grant": False}
        return {"id": str(APPLICATION), "name": "Roll Camera!"} | owner | flags

    def _guild(self, _, key):
        if int(key) not in self._world.guilds:
            raise Refused(404, 10004)
        return guild_json(key)

    def _member(self, _, guild, user):
        self._guild(None, guild)
        if int(user) in self._world.departed:
            raise Refused(404, 10007)
        return member_json(int(user))

    def _channel(self, key, body=None):
        channel = self._world.channels[int(key)]
        if channel.deleted:
            raise Refused(404, 10003)
        if channel.guild not in self._world.guilds or not channel.permissions.view_channel:
            raise Refused(403, 50001)
        if channel.private and not channel.has_bot:
            raise Refused(403, 50001)
        if body and body.get("attachments") and not channel.permissions.attach_files:
            raise Refused(403, 50013)
        return channel

    def _message(self, channel, key):
        if channel.archived:
            raise Refused(400, 50083)
        if int(key) not in channel.messages:
            raise Refused(404, 10008)
        return channel.messages[int(key)]

    def _history(self, _, key):
        channel = self._channel(key)
        readable = channel.permissions.read_message_history
        return list(channel.messages.values())[::-1][:100] if readable else []

    def _send(self, body, key):
        channel, nonces = self._channel(key, body), self._world.nonces
        allowed = channel.permissions
        if not (allowed.send_messages_in_threads if channel.thread else allowed.send_messages):
            raise Refused(403, 50013)
        if channel.locked:
            raise Refused(403, 160005)
        if not (body.get("enforce_nonce") and body["nonce"] in nonces):
            nonces[body.get("nonce")] = self._world.new_message(channel, body)
        return nonces[body.get("nonce")]

    def _edit(self, body, key, message):
        channel = self._channel(key, body)
        return self._world.edit_message(channel, self._message(channel, message), body)

    def _delete(self, _, key, message):
        channel = self._channel(key)
        message = channel.messages.pop(int(self._message(channel, message)["id"]))
        for interaction in self._world.interactions.values():
            if interaction.original is message and interaction.acknowledged.is_set():
                self._answered(interaction, None)

    def _callback(self, body, key, token):
        interaction, kind, data = self._world.interactions[token], body["type"], body.get("data")
        taken = time.perf_counter() - interaction.sent_at
        if interaction.acknowledged.is_set():
            raise Refused(400, 40060)
        if taken > 3:
            raise Refused(404, 10062)
        if kind in (_NEW_MESSAGE, _THINKING):
            interaction.original = self._world.new_message(interaction.channel, data or {})
        elif kind == _UPDATE:
            self._world.edit_message(interaction.channel, interaction.original, data)
        elif kind == _MODAL:
            interaction.form = data
        interaction.acknowledged_after = taken
        interaction.acknowledged.set()
        if kind not in (_THINKING, _DEFERRED):
            self._answered(interaction, interaction.original if kind != _MODAL else None)
        message = interaction.original and interaction.original["id"]
        resource = {"type": kind}
        if kind in (_NEW_MESSAGE, _UPDATE):
            resource["message"] = interaction.original
        described = {"id": key, "type": 3, "response_message_id": message}
        return {"interaction": described, "resource": resource}

    def _acknowledged(self, token):
        interaction = self._world.interactions[token]
        if not interaction.acknowledged.is_set():
            raise Refused(404, 10015)
        return interaction

    def _follow_up(self, body, _, token):
        interaction = self._acknowledged(token)
        return self._answered(interaction, self._world.new_message(interaction.channel, body))

    def _edit_original(self, body, _, token):
        interaction = self._acknowledged(token)
        edited = self._world.edit_message(interaction.channel, interaction.original, body)
        return self._answered(interaction, edited)

    def _delete_original(self, _, __, token):
        self._answered(self._acknowledged(token), None)

    def _answered(self, interaction, message):
        if message and message["flags"] & EPHEMERAL:
            interaction.private.append(message)
        if not interaction.answered.is_set():
            interaction.answered_after = time.perf_counter() - interaction.sent_at
            interaction.answered.set()
        return message


def _parse(raw, content_type):
    """The JSON, which in a multipart request comes first, and the names of the files."""
    files = ()
    if content_type == "multipart/form-data":
        files = tuple(name.decode() for name in re.findall(rb'\]"; filename="(.*?)"', raw))
        raw = raw.partition(b"\r\n\r\n")[2].partition(b"\r\n--")[0]
    return json.loads(raw) if raw else None, files
