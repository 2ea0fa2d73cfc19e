"""The fake itself: the HTTP listener, and the world that tests build on it."""

import asyncio
import json
import mimetypes
import traceback
from dataclasses import dataclass
from urllib.parse import quote, unquote

from aiohttp import web

from . import routes
from .channels import Guild
from .commands import CommandTree
from .faults import Answer, Faults
from .gateway import Gateway
from .protocol import HOST, ApiError, Snowflakes
from .users import User
from .validation import violations_in


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: object
    files: dict
    status: int | None = None
    error: str | None = None
    code: int | None = None

    @property
    def counted(self):
        """Answers to interactions carry their own token, and are exempt from the global limit."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))

    @property
    def channel_id(self):
        return int(self.path.split("/")[2]) if self.path.startswith("/channels/") else None


class FakeDiscord:
    """Use as `async with FakeDiscord() as discord:`."""

    token = "loopback-token"

    def __init__(self, *, shard_count=1, validate=True, rationing=None):
        self.shard_count, self.validate, self.rationing = shard_count, validate, rationing
        self.next_id = Snowflakes()
        self.gateway = Gateway(self)
        self.tree = CommandTree(self)
        self.faults = Faults()
        self.guilds, self.channels, self.interactions = [], {}, {}
        self.requests = []
        self._downloads = {}
        self._violations = []
        self._validated = 0
        self._last_guild_time = 1 << 37

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 1024 * 1024)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/attachments/{id}/{name}", self._serve_attachment)
        app.router.add_route("*", "/api/v10{path:/.*}", self._serve_api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://{HOST}:{self.port}"
        return self

    async def __aexit__(self, *exception):
        self.faults.clear()
        await self.gateway.close()
        await self._runner.cleanup()

    def user(self, name, **traits):
        return User(self, name, **traits)

    def guild(self, name="guild", *, shard=None):
        """Guilds take the shards in turn, unless one of shard_count is named."""
        self._last_guild_time += 1
        if shard is not None:
            self._last_guild_time += (shard - self._last_guild_time) % self.shard_count
        guild = Guild(self, self._last_guild_time << 22, name)
        self.guilds.append(guild)
        guild.dispatch("GUILD_CREATE", guild.payload())
        return guild

    def channel(self, name="table"):
        """A text channel in the first guild."""
        return (self.guilds[0] if self.guilds else self.guild()).channel(name)

    @property
    def violations(self):
        """Bodies that break the description, and requests that the fake could not serve.

        Validated on demand, so that the cost stays out of measured latencies.
        """
        if self.validate:
            for request in self.requests[self._validated :]:
                self._violations += violations_in(request)
            self._validated = len(self.requests)
        return list(self._violations)

    @property
    def refused(self):
        """Requests that Discord's own rules turned down; injected failures do not count."""
        return [request for request in self.requests if request.error]

    def attachment(self, attachment_id, name, data):
        self._downloads[str(attachment_id), name] = data
        url = f"{self.url}/attachments/{attachment_id}/{quote(name, safe='')}"
        return {
            "id": str(attachment_id),
            "filename": name,
            "size": len(data),
            "content_type": mimetypes.guess_type(name)[0],
            "url": url,
            "proxy_url": url,
        }

    async def _serve_attachment(self, http):
        path = (http.match_info["id"], http.match_info["name"])
        return web.Response(body=self._downloads[path]) if path in self._downloads else web.Response(status=404)

    async def _serve_api(self, http):
        try:
            request = Request(http.method, http.match_info["path"], dict(http.query), *await _read_body(http))
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed in mid-request.
        self.requests.append(request)

        def unrationed():
            return self._carry_out(request, http.headers.get("Authorization"))

        def carry_out():
            return self.rationing.ration(request, unrationed) if self.rationing else unrationed()

        if self.rationing:
            await asyncio.sleep(self.rationing.latency)  # The whole round trip comes before the request takes effect.

        fault = self.faults.claiming(request)
        answer = await fault.strike(request, carry_out) if fault else carry_out()
        request.status = answer.status
        if answer.status is None and http.transport:
            http.transport.abort()
        if answer.body is None:
            return web.Response(status=204)
        # discord.py takes the body for text if the content type names a charset.
        headers = {"Content-Type": "application/json", **answer.headers}
        return web.Response(status=answer.status, body=json.dumps(answer.body).encode(), headers=headers)

    def _carry_out(self, request, authorization):
        found = routes.match(request)
        if found is None:
            self._violations.append(f"{request.method} {request.path}: the fake has no such route")
            return Answer(404, {"message": "404: Not Found", "code": 0})
        handler, parameters = found
        try:
            if request.counted and authorization != f"Bot {self.token}":
                raise ApiError(0)
            body = handler(self, request, *parameters)
        except ApiError as error:
            request.code, request.error = error.code, str(error)
            return Answer(error.status, {"message": str(error), "code": error.code})
        except Exception:
            # A 500 would only send discord.py into its slow retries and hide the cause.
            self._violations.append(f"{request.method} {request.path}: {traceback.format_exc()}")
            return Answer(400, {"message": "The fake could not handle this request", "code": 50035})
        return body if isinstance(body, Answer) else Answer(204 if body is None else 200, body)


async def _read_body(http):
    if http.content_type != "multipart/form-data":
        raw = await http.read()
        return json.loads(raw) if raw else None, {}
    body, files = {}, {}
    async for part in await http.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files[unquote(part.filename)] = bytes(await part.read())
    return body, files
