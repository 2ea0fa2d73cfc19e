"""Which database a backup came from. Several may share one folder."""

import hashlib
import secrets

from sqlalchemy import URL

from bot.config import SetupError, describe
from bot.store.database import opened
from bot.store.queries import installation
from engine.common.stored import Stored

_FACT = "identity"


class Identity(Stored):
    origin: str
    """Drawn once. It goes along when the database is moved, copied or restored."""
    home: str
    """Where the database is, which tells it from a copy of itself."""

    @property
    def tag(self) -> str:
        return hashlib.sha256(f"{self.origin} {self.home}".encode()).hexdigest()[:8]

    def unrelated_to(self, other: "Identity") -> bool:
        return self.origin != other.origin and self.home != other.home


async def read(url: URL) -> Identity | None:
    """None if it has none yet, or is too damaged to say."""
    try:
        async with opened(url) as sql:
            stored = await installation.fact(sql, _FACT)
    except SetupError:
        return None
    return Identity.model_validate_json(stored) if stored else None


async def establish(url: URL) -> Identity:
    if (found := await read(url)) and found.home == describe(url):
        return found
    async with opened(url, writer=True) as sql:
        stored = await installation.fact(sql, _FACT)
        origin = Identity.model_validate_json(stored).origin if stored else secrets.token_hex(8)
        identity = Identity(origin=origin, home=describe(url))
        await installation.set_fact(sql, _FACT, identity.model_dump_json())
    return identity
