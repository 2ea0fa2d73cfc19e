"""Reaching a PostgreSQL server, and telling one that is away from one that refuses."""

import os
import socket
import ssl
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from sqlalchemy import URL

from bot.config import SetupError, describe
from bot.postgres_url import FILES, SYSTEM

# SQLSTATEs of a server that is starting, stopping or full, or that hung up.
_AWAY_STATES = ("08000", "08003", "08006", "53300", "57P01", "57P02", "57P03")
_UNKNOWN_SETTING = "42704"
_NO_TLS = "rejected SSL upgrade"
_NO_TRANSACTIONS = "statement pooling"
_POOLER = (
    "the URL leads to a pooler in transaction or statement mode, which breaks the bot's locks. "
    "Use the database's direct URL, or session mode."
)
_unpooled: set[URL] = set()
"""The URLs that have been found to give each connection a session of its own."""


class Away(ConnectionError):
    """The server cannot be reached at present. The same settings may work later."""


async def dial(url: URL) -> Any:
    """A bare connection. asyncpg reads the URL itself, since it knows `sslmode` and most of its kin."""
    try:
        import asyncpg
    except ImportError:
        raise SetupError("PostgreSQL needs its driver: pip install 'tabletop-referee[postgres]'") from None
    _check_files(url)
    try:
        connect = partial(
            asyncpg.connect, url.render_as_string(hide_password=False), ssl=_system_trust(url), timeout=10
        )
        if url not in _unpooled and await _shares_sessions(connect):
            raise SetupError(f"Cannot use the database {describe(url)}: {_POOLER}")
        _unpooled.add(url)
        return await connect()
    except (asyncpg.PostgresError, asyncpg.InterfaceError, OSError, ValueError) as error:
        if _may_pass(error, url):
            raise Away(_cause(error)) from None
        raise ConnectionError(_cause(error)) from None


async def _shares_sessions(connect: Callable[..., Awaitable[Any]]) -> bool:
    """Whether two connections meet in one server process, or one is moved about. This leaves nothing on the server."""
    async with AsyncExitStack() as stack:
        first = await connect(statement_cache_size=0)
        stack.push_async_callback(first.close)
        own = await _server_process(first)
        if own == first.get_server_pid():
            return False  # A pooler makes up the number that it greets with.
        second = await connect(statement_cache_size=0)
        stack.push_async_callback(second.close)
        others = {await _server_process(second) for _ in range(3)}
        return own in others or len(others) > 1 or await _server_process(first) != own


async def _server_process(connection: Any) -> int:
    async with connection.transaction():
        return int(await connection.fetchval("SELECT pg_backend_pid()"))


def _check_files(url: URL) -> None:
    """The driver's own error does not say which file is missing."""
    for key in FILES:
        path = str(url.query.get(key, ""))
        if path and path != SYSTEM and not os.access(path, os.R_OK):
            raise ConnectionError(f"{key} names {path}, which is missing or cannot be read.")


def _system_trust(url: URL) -> ssl.SSLContext | None:
    """asyncpg would take `system` for the name of a file. None leaves TLS to the URL."""
    query = {key: str(value) for key, value in url.query.items()}
    if query.get("sslrootcert") != SYSTEM:
        return None
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if "sslcert" in query:
        context.load_cert_chain(query["sslcert"], query.get("sslkey"), query.get("sslpassword", ""))
    return context


def _may_pass(error: Exception, url: URL) -> bool:
    if isinstance(error, socket.gaierror):
        return error.errno == socket.EAI_AGAIN  # No name server answered, as against “there is no such host”.
    if isinstance(error, FileNotFoundError):
        return not url.host  # A local server makes its socket as it starts.
    if isinstance(error, ssl.SSLError | PermissionError) or _NO_TLS in str(error) or _NO_TRANSACTIONS in str(error):
        return False
    return isinstance(error, OSError) or getattr(error, "sqlstate", None) in _AWAY_STATES


def _cause(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"its certificate was not accepted ({error.verify_message.rstrip('.')}). Check the host's name, and give "
            "your provider's authority as sslrootcert=FILE. sslmode=require alone encrypts without this check."
        )
    if isinstance(error, socket.gaierror):
        return f"its host's name was not found ({error.strerror})."
    if _NO_TRANSACTIONS in str(error):
        return _POOLER
    if _NO_TLS in str(error):
        return "the URL asks for TLS, which the server does not offer."
    if getattr(error, "sqlstate", None) == _UNKNOWN_SETTING:
        return f"{error}. Take it out of the URL."
    return str(error) or "it did not answer"
