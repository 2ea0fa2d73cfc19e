"""How long to wait before trying again."""

import asyncio
from dataclasses import dataclass

_LONGEST = 300
_EARLY = 0.05
"""A timer may ring this many seconds before its time."""


@dataclass
class BackOff:
    failures: int = 0
    until: float = 0
    """By the event loop's clock."""
    imposed: bool = False
    """Discord named the wait, so trying any sooner is useless."""

    def failed(self, retry_after: float | None) -> None:
        """Wait twice as long as last time, and never less than Discord has asked."""
        self.failures += 1
        self.imposed = retry_after is not None
        doubled = min(2.0 ** min(self.failures - 2, 10), _LONGEST)
        self.until = asyncio.get_running_loop().time() + max(doubled, retry_after or 0)

    def left(self) -> float:
        return self.until - asyncio.get_running_loop().time()

    def is_over(self) -> bool:
        return self.left() < _EARLY
