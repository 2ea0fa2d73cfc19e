"""The WebSocket side: handshakes, and routing each event to its guild's shard."""

import asyncio
import contextlib
import itertools
import json
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from .protocol import BOT_ID, BOT_USER
from .waiting import Changes

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004


@dataclass
class Outage:
    """One shard's. Its handshakes go unanswered until it is over."""

    missed: list = field(default_factory=list)
    handshakes: list = field(default_factory=list)
    over: bool = False
    resumable: bool = True


class Connection:
    """Frames are queued so that tests can send without awaiting and still keep their order."""

    def __init__(self, socket):
        self.socket = socket
        self.shard = None
        self._sequence = itertools.count(1)
        self._frames = asyncio.Queue()

    def serves(self, guild_id):
        return self.shard is not None and (guild_id >> 22) % self.shard[1] == self.shard[0]

    def send(self, op, data=None, **extra):
        self._frames.put_nowait(json.dumps({"op": op, "d": data, **extra}))

    def dispatch(self, event, data):
        self.send(DISPATCH, data, t=event, s=next(self._sequence))

    async def write_forever(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self._frames.get())


class Gateway:
    def __init__(self, server):
        self._server = server
        self._connections = []
        self._changes = Changes()
        self._sessions = {}
        self._outages = {}
        self.identifies = []

    @property
    def url(self):
        return self._server.url.replace("http", "ws", 1) + "/gateway"

    @property
    def shards(self):
        """The (id, count) of each connected shard."""
        return sorted(connection.shard for connection in self._connections if connection.shard)

    def dispatch(self, guild_id, event, data):
        """Return whether a shard was there. The newest wins, since a killed one may linger."""
        for connection in reversed(self._connections):
            if connection.serves(guild_id):
                connection.dispatch(event, data)
                return True
        outage = self._outages.get((guild_id >> 22) % self._server.shard_count)
        if outage and event != "INTERACTION_CREATE":
            outage.missed.append((event, data))
        return False

    async def begin_outage(self, shard=0):
        """Cut a shard off, or keep it from connecting. REST requests still work."""
        self._outages[shard] = Outage()
        for connection in list(self._connections):
            if connection.shard and connection.shard[0] == shard:
                connection.shard = None
                await connection.socket.close(code=UNKNOWN_ERROR)

    async def end_outage(self, shard=0, *, resume=True):
        """Wait until the shard is back. A resume replays the events that it missed; a fresh identify loses them."""
        outage = self._outages[shard]
        outage.over, outage.resumable = True, resume
        for connection, frame in outage.handshakes:
            if connection in self._connections:
                self._shake_hands(connection, frame)
        await self._changes.until(lambda: shard not in self._outages, lambda: f"shard {shard} did not come back")

    async def reconnect(self):
        """Make every shard reconnect, and wait until all have identified again."""
        expected = len(self.identifies) + len(self.shards)
        for connection in self._connections:
            connection.shard = None
            connection.send(RECONNECT)
        await self._changes.until(lambda: len(self.identifies) >= expected, lambda: "a shard did not come back")

    async def close(self):
        await asyncio.gather(*(connection.socket.close() for connection in self._connections))

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        connection = Connection(socket)
        self._connections.append(connection)
        writer = asyncio.create_task(connection.write_forever())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    await self._receive(connection, frame.json())
        finally:
            self._connections.remove(connection)
            writer.cancel()
        return socket

    async def _receive(self, connection, frame):
        if frame["op"] == HEARTBEAT:
            connection.send(ACK)
        elif frame["op"] == IDENTIFY and frame["d"]["token"] != self._server.token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif frame["op"] in (IDENTIFY, RESUME):
            self._shake_hands(connection, frame)

    def _shake_hands(self, connection, frame):
        if frame["op"] == RESUME:
            shard = self._sessions.get(frame["d"]["session_id"])
        else:
            shard = tuple(frame["d"].get("shard", (0, 1)))
        outage = shard and self._outages.get(shard[0])
        if outage and not outage.over:
            outage.handshakes.append((connection, frame))
        elif frame["op"] == IDENTIFY:
            self._welcome(connection, shard, frame["d"])
        elif outage and outage.resumable:
            self._resume(connection, shard)
        else:
            connection.send(INVALID_SESSION, False)

    def _resume(self, connection, shard):
        connection.shard = shard
        for event, data in self._outages.pop(shard[0]).missed:
            connection.dispatch(event, data)
        connection.dispatch("RESUMED", {})
        self._changes.notify()

    def _welcome(self, connection, shard, identify):
        connection.shard = shard
        self._outages.pop(shard[0], None)
        session_id = str(self._server.next_id())
        self._sessions[session_id] = shard
        guilds = [guild for guild in self._server.guilds if connection.serves(guild.id)]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": {"id": str(BOT_ID), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session_id,
            "resume_gateway_url": self.url,
            "shard": connection.shard,
        }
        connection.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                connection.dispatch("GUILD_CREATE", {**guild.payload(), "unavailable": False})
        self.identifies.append(identify)
        self._changes.notify()
