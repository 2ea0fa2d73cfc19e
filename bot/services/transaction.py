"""One transaction, and what must be woken once it has committed."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from engine.timing.dice import Roller

if TYPE_CHECKING:  # Workers import this for `Place`, and would load SQLAlchemy for nothing.
    from bot.store.database import Connection, Database

Clock = Callable[[], float]

in_transaction = ContextVar("in transaction", default=False)
"""Whether this task has one open. Other games are waiting for it then, so it must not wait for a worker."""


class Place(NamedTuple):
    guild_id: int
    channel_id: int


@dataclass
class Transaction:
    sql: "Connection"
    now: float
    scripted_dice: Roller | None = None
    """Stands in for every game's dice at a scripted table."""
    written_to: set[tuple[Place, bool]] = field(default_factory=set)
    """Where there are new outbox rows, and whether they are urgent."""
    pinged_in: set[Place] = field(default_factory=set)
    """Where one of those rows pings somebody."""
    dues: list[float] = field(default_factory=list)
    """Deadlines that were set."""


Begin = Callable[[int | None], AbstractAsyncContextManager[Transaction]]
"""Opens a transaction about a guild, or about none."""


class Services(Protocol):
    """What it takes to read, and to open transactions of one's own. `App` provides it."""

    database: "Database"
    clock: Clock
    scripted_dice: Roller | None

    def transaction(self, guild_id: int | None, awaited: bool = True) -> AbstractAsyncContextManager[Transaction]: ...
