"""Noticing that the process was frozen: stopped by a signal, on a sleeping laptop or in a paused machine.

Nothing tells a process when that began, so it notes the time now and then. It does so only while a deadline is
pending, and more often as that nears.
"""

import asyncio
from collections.abc import Callable

from bot.services.transaction import Clock

_QUICKEST, _SLOWEST = 1, 30
"""Seconds between beats."""
_SHARE = 1 / 50
"""Between those, the part of the time left that a beat takes."""
_LATE = 2
"""Seconds by which a beat may be late on a machine that is only busy."""
_LINGER = 60
"""Seconds to go on after a deadline, while it is served and the next is looked up."""


class Pulse:
    def __init__(self, clock: Clock, on_thaw: Callable[[float], None]) -> None:
        """`on_thaw` is given the last moment at which the process is known to have run."""
        self._clock, self._on_thaw = clock, on_thaw
        self._due = self._seen = self._expected = 0.0
        self._next: asyncio.TimerHandle | None = None

    def watch_until(self, due: float) -> None:
        self._due = due
        self._beat()

    def check(self) -> None:
        """After a freeze, other work may run before the next beat does."""
        if self._next is None:
            return
        since, self._seen = self._seen, self._clock()
        if self._seen > self._expected + _LATE:
            self._expected = self._seen + _SLOWEST
            self._on_thaw(since)

    def stop(self) -> None:
        if self._next:
            self._next.cancel()
        self._next = None

    def _beat(self) -> None:
        self.check()
        self.stop()
        self._seen = self._clock()
        if self._seen < self._due + _LINGER:
            pause = min(max(_QUICKEST, (self._due - self._seen) * _SHARE), _SLOWEST)
            self._expected = self._seen + pause
            self._next = asyncio.get_running_loop().call_later(pause, self._beat)
