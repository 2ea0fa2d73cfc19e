"""One transaction, and what must be woken once it has committed."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from engine.timing.dice import Roller

if TYPE_CHECKING:  # Workers import this for `Place`, and would load SQLAlchemy for nothing.
    from bot.store.database import Connection

Clock = Callable[[], float]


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
    dues: list[float] = field(default_factory=list)
    """Deadlines that were set."""
    repeatable: bool = True
    """Whether it would go the same way if it were given up and begun again. A new game's seed would not."""


Begin = Callable[[int | None], AbstractAsyncContextManager[Transaction]]
"""Opens a transaction about a guild, or about none."""
