"""Asking the rules: on the event loop while that is quick, and in a worker once it is not."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import AbstractContextManager, nullcontext, suppress
from contextvars import ContextVar
from time import monotonic, thread_time
from typing import Any, TypeVar

from bot.services.workers import pool
from engine.common import patience
from engine.common.memo import unchanging

T = TypeVar("T")
_ON_THE_LOOP = 0.03
"""Seconds of processor time for which one question may keep everybody else waiting."""
_WAY_BACK = 0.15
"""Seconds for a worker to notice that time is up, and to send what it has."""
_TRIES = 8
_worked_out: ContextVar[dict[Hashable, asyncio.Future[Any]] | None] = ContextVar("worked out", default=None)


async def think(large: bool, job: Callable[..., T], *arguments: Any) -> T:
    """The result of a job that changes nothing. One about a `large` game is not even begun on the loop."""
    with suppress(patience.OutOfTime):
        return here(large, job, *arguments)
    return await pool.run(pool.RULES, _reading, job, *arguments)


async def hurry(by: float, large: bool, job: Callable[..., list[T]], *arguments: Any) -> list[T]:
    """The same for a list, of which whatever has been found `by` that moment will do."""
    with suppress(patience.OutOfTime):
        return here(large, job, *arguments)
    # It is not cancelled when late, since that would cost its worker.
    working = asyncio.ensure_future(pool.run(pool.RULES, _as_much_as_fits, by, job, *arguments))
    working.add_done_callback(lambda task: task.cancelled() or task.exception())
    await asyncio.wait([working], timeout=by + _WAY_BACK - monotonic())
    return working.result() if working.done() else []


def here(large: bool, job: Callable[..., T], *arguments: Any) -> T:
    """Raises `OutOfTime` if it is work for a worker."""
    if not pool.in_use():
        return _reading(job, *arguments)
    if large:
        raise patience.OutOfTime
    with _for_a_moment(part_will_do=False):
        return _reading(job, *arguments)


def until(moment: float, part_will_do: bool = False) -> AbstractContextManager[None]:
    return patience.limited(lambda: monotonic() > moment, part_will_do)


def briefly() -> AbstractContextManager[None]:
    """Around work on the loop that can do without its slow parts, such as the advice in a refusal."""
    return _for_a_moment(part_will_do=True) if pool.in_use() else nullcontext()


def _for_a_moment(part_will_do: bool) -> AbstractContextManager[None]:
    """A busy machine does not make a small question large, so this goes by processor time."""
    by_the_clock, by_work = monotonic() + _ON_THE_LOOP, thread_time() + _ON_THE_LOOP
    return patience.limited(lambda: monotonic() > by_the_clock and thread_time() > by_work, part_will_do)


def _reading(job: Callable[..., T], *arguments: Any) -> T:
    """A question to the rules takes the state first."""
    with unchanging(arguments[0]):
        return job(*arguments)


def _as_much_as_fits(by: float, job: Callable[..., list[T]], *arguments: Any) -> list[T]:
    with until(by, part_will_do=True), patience.if_time_allows():
        return _reading(job, *arguments)
    return []


class StartOver(Exception):
    """A transaction needs a worker's result. It is given up meanwhile, since other games wait for its lock."""

    def __init__(self, key: Hashable, work: Callable[[], Awaitable[Any]]) -> None:
        self.key, self.work = key, work


async def outside_the_transaction(key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
    """The result of `work`, which `key` sums up. Under `starting_over`, it is awaited with no transaction open."""
    known = _worked_out.get()
    if known is None:
        return await work()
    if key not in known:
        raise StartOver(key, work)
    result: T = known[key].result()
    return result


async def starting_over(attempt: Callable[[], Awaitable[T]], meanwhile: Callable[[], None] = lambda: None) -> T:
    """Repeat an attempt, with each result that it stopped for, until it gets through.

    If the game moves on in between, its key is another, so the work is done afresh and no move is lost.
    """
    known: dict[Hashable, asyncio.Future[Any]] = {}
    for tries_left in reversed(range(_TRIES)):
        token = _worked_out.set(known if tries_left else None)
        try:
            return await attempt()
        except StartOver as wanted:
            meanwhile()
            working = known[wanted.key] = asyncio.ensure_future(wanted.work())
            await asyncio.gather(working, return_exceptions=True)
        finally:
            _worked_out.reset(token)
    raise AssertionError("the last attempt waits where it is")
