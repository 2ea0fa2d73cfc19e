"""The parameters of a PostgreSQL URL, from the spellings of hosts and other drivers to those of libpq.

Nothing here asks for less protection than the URL did. An error never quotes a value, which may be a password.
"""

import os

from sqlalchemy import URL

SYSTEM = "system"
"""As `sslrootcert`, the certificate authorities that this machine trusts."""
FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_ONLY_WITH_A_FILE = ("sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version")
_TLS = (*FILES, *_ONLY_WITH_A_FILE, "sslpassword", "sslnegotiation")
_MODE_KEYS = ("sslmode", "ssl", "ssl-mode", "ssl_mode")
# Weakest first. `no-verify` and `true` are other drivers' words, and are translated last.
_MODES = ("disable", "allow", "prefer", "no-verify", "require", "verify-ca", "verify-full")
_OPTIONAL = {"disable", "allow", "prefer"}
_SPELLINGS = {
    **dict.fromkeys(("true", "1", "on", "yes"), "true"),
    **dict.fromkeys(("false", "0", "off", "no", "disabled"), "disable"),
    "preferred": "prefer",
    "required": "require",
}
# These tune other clients. The driver would pass them to the server, which would refuse them.
_IGNORED = (
    "channel_binding",
    "connect_timeout",
    "connection_limit",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "pool_timeout",
    "sslcompression",
    "sslsni",
    "uselibpqcompat",
)
_IGNORED_VALUES = (("schema", "public"), ("gssencmode", "disable"), ("gssencmode", "prefer"), ("pgbouncer", "false"))


class BadParameter(Exception):
    """The message is a sentence about the URL."""


def translate(url: URL) -> URL:
    if url.port is not None and not 0 < url.port < 1 << 16:
        raise BadParameter("The port must be from 1 to 65535.")
    query: dict[str, str] = {}
    modes: set[str] = set()
    for key, value in _parameters(url):
        if key in _MODE_KEYS:
            modes.add(_read_mode(key, value))
        elif key not in _IGNORED and (key, value.lower()) not in _IGNORED_VALUES:
            _check_key(key)
            query[key] = value
    if query.get("sslrootcert", "").lower() == SYSTEM:
        query["sslrootcert"] = SYSTEM
    if mode := _choose_mode(modes, query.get("sslrootcert")):
        query["sslmode"] = mode
    if mode == "verify-full" and "sslrootcert" not in query and not _has_own_authority():
        query["sslrootcert"] = SYSTEM
    for key in _ONLY_WITH_A_FILE:
        if key in query and query.get("sslrootcert") == SYSTEM:
            raise BadParameter(f"{key} works only where sslrootcert names a file.")
    return url.set(drivername="postgresql", query=query)


def caution(url: URL) -> str | None:
    """Words for a protection that the URL, as typed, asks for and will not get."""
    wants_binding = any(key == "channel_binding" and value.lower() == "require" for key, value in _parameters(url))
    if wants_binding and translate(url).query.get("sslmode") != "verify-full":
        return (
            "channel_binding=require is ignored, since the PostgreSQL driver lacks it. "
            "Use sslmode=verify-full to check the server's identity."
        )
    return None


def _parameters(url: URL) -> list[tuple[str, str]]:
    return [(key.strip().lower(), value) for key, values in url.normalized_query.items() for value in values]


def _check_key(key: str) -> None:
    # Left to the server, a misspelt `sslmode` would be noticed only after the password had been sent unprotected.
    if key.startswith(("ssl", "tls")) and key not in _TLS:
        raise BadParameter(f"The parameter {key!r} is not known. Those for TLS are sslmode, {', '.join(_TLS)}.")
    if key == "pgbouncer":
        raise BadParameter("pgbouncer marks a pooler, which breaks the bot's locks. Use the database's direct URL.")


def _read_mode(key: str, value: str) -> str:
    word = value.strip().lower().replace("_", "-")
    mode = _SPELLINGS.get(word, word)
    if mode != "true" and mode not in _MODES:
        raise BadParameter(f"{key} must be true, false or one of {', '.join(_MODES)}.")
    return mode


def _choose_mode(modes: set[str], authority: str | None) -> str | None:
    """The strictest that was asked for. None leaves it to PGSSLMODE, or to the driver's default."""
    if "disable" in modes and len(modes) > 1:
        raise BadParameter("ssl and sslmode turn TLS both on and off. Keep one of them.")
    if authority == SYSTEM:
        if modes & {"disable", "no-verify"}:
            raise BadParameter("sslrootcert=system checks the certificate, but sslmode says not to. Keep one of them.")
        return "verify-full"  # Anyone can get a public authority's certificate, so the host's name must match too.
    stated = modes - {"true"}
    if "true" in modes and stated <= _OPTIONAL:
        return "verify-full"  # As in the drivers whose word it is.
    if not stated:
        # The driver's default would ignore the authority.
        return "verify-ca" if authority and "PGSSLMODE" not in os.environ else None
    strictest = max(stated, key=_MODES.index)
    return "require" if strictest == "no-verify" else strictest


def _has_own_authority() -> bool:
    """Whether the driver will find one in its usual places."""
    return bool(os.environ.get("PGSSLROOTCERT")) or os.path.exists(os.path.expanduser("~/.postgresql/root.crt"))
