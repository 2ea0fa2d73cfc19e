"""Run the bot against the fake: python -m tests.support.fake_discord.launch PORT [cli args]."""

import os
import sys
from urllib.parse import urlsplit

import discord
import uvloop
import yarl

from .protocol import HOST, READY_LINE


def confine_to(*ports):
    """Refuse every other address. An audit hook cannot be removed, and also covers CDN links."""

    def guard(event, args):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            target, allowed = args[1], (None, *((HOST, port) for port in ports))
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            target, allowed = args[0], (HOST,)
        else:
            return
        if target not in allowed:
            raise PermissionError(f"The bot may reach only the fake Discord and its database, not {target!r}")

    class GuardedLoop(uvloop.Loop):
        """uvloop resolves and connects in C, where no audit hook sees it."""

        async def getaddrinfo(self, host, *args, **options):
            guard("socket.getaddrinfo", [host])
            return await super().getaddrinfo(host, *args, **options)

        async def create_connection(self, factory, host=None, port=None, **options):
            guard("socket.connect", [None, host and (host, port)])
            return await super().create_connection(factory, host, port, **options)

    sys.addaudithook(guard)
    uvloop.Loop = GuardedLoop


def redirect_to(port):
    discord.http.Route.BASE = f"http://{HOST}:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")


def shorten_waits():
    make_state = discord.state.ConnectionState.__init__

    def make_impatient_state(self, **options):
        make_state(self, **{**options, "guild_ready_timeout": 0.05})

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    discord.state.ConnectionState.__init__ = make_impatient_state
    discord.Client.before_identify_hook = identify_at_once
    discord.backoff.ExponentialBackoff.delay = lambda self: 0.05


def announce_readiness():
    """The server cannot tell which process owns a shard, nor when its guilds are loaded."""
    handle_ready = discord.Client._handle_ready

    def announce(self):
        handle_ready(self)
        print(READY_LINE, flush=True)

    discord.Client._handle_ready = announce


def main(argv):
    port = int(argv[0])
    confine_to(port, urlsplit(os.environ.get("DATABASE_URL", "")).port)
    redirect_to(port)
    if not os.environ.get("REAL_WAITS"):
        shorten_waits()
    announce_readiness()

    from bot import cli

    return cli.main(argv[1:])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
