"""The fake gateway: sessions that identify, resume and are sent their own shard's events."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.faults.fake.world import APPLICATION, TOKEN, guild_json, user_json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    shard: list
    socket: web.WebSocketResponse
    sequence: int = 0
    sent: deque = field(default_factory=lambda: deque(maxlen=50))

    def holds(self, guild):
        return (guild >> 22) % self.shard[1] == self.shard[0]

    async def send(self, name, data):
        self.sequence += 1
        self.sent.append({"op": DISPATCH, "s": self.sequence, "t": name, "d": data})
        with suppress(ConnectionError):
            await self.socket.send_json(self.sent[-1])


class Gateway:
    def __init__(self, world):
        self._world = world
        self.sessions = {}  # by shard
        self.logins = 0
        self.resumes = 0
        self.refuse_with = None  # a close code
        self.unlisted = set()  # servers that a new session is not told about
        self.open = asyncio.Event()  # while this is clear, new connections get no greeting
        self.open.set()

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await self.open.wait()
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, frame.json()["op"], frame.json()["d"])
        return socket

    async def _receive(self, socket, op, data):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif self.refuse_with or data["token"] != TOKEN:
            await socket.close(code=self.refuse_with or 4004)
        elif op == IDENTIFY:
            await self._identify(Session(data["shard"], socket))
        elif session := self.sessions.get(int(data["session_id"])):
            session.socket = socket
            for event in [event for event in session.sent if event["s"] > data["seq"]]:
                await socket.send_json(event)
            await session.send("RESUMED", {})
            self.resumes += 1
        else:
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _identify(self, session):
        guilds = {key: up for key, up in self._world.guilds.items() if session.holds(key)}
        guilds = {key: up for key, up in guilds.items() if key not in self.unlisted}
        ready = {
            "user": user_json(APPLICATION, "Roll Camera!"),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": str(session.shard[0]),
            "resume_gateway_url": f"ws://127.0.0.1:{self._world.port}/gateway",
            "shard": session.shard,
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await session.send("READY", ready)
        for guild in filter(guilds.get, guilds):
            await session.send("GUILD_CREATE", guild_json(guild) | {"unavailable": False})
        self.sessions[session.shard[0]] = session
        self.logins += 1

    async def dispatch(self, guild, name, data):
        for session in list(self.sessions.values()):
            if session.holds(guild):
                await session.send(name, data)

    async def drop(self, resumable=True):
        sessions = list(self.sessions.values())
        if not resumable:
            self.sessions.clear()
        for session in sessions:
            await session.socket.close(code=4000)

    async def remove_bot(self, guild):
        del self._world.guilds[guild]
        await self.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})

    async def invite_bot(self, guild):
        self._world.guilds[guild] = True
        await self.dispatch(guild, "GUILD_CREATE", guild_json(guild))

    async def take_down(self, guild):
        self._world.guilds[guild] = False
        await self.dispatch(guild, "GUILD_DELETE", {"id": str(guild), "unavailable": True})
