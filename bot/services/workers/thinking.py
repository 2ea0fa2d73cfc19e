"""Asking the rules: on the event loop while that is quick, and in a worker once it is not."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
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


async def think(large: bool, job: Callable[..., T], *arguments: Any) -> T:
    """Run a job that changes nothing, on the loop if it is quick. A `large` game goes straight to a worker."""
    with suppress(patience.OutOfTime):
        return here(large, job, *arguments)
    return await pool.run(pool.RULES, _reading, job, *arguments)


async def hurry(by: float, large: bool, job: Callable[..., list[T]], *arguments: Any) -> list[T]:
    """Run a job that makes a list, and return as much of the list as has been found `by` that moment."""
    with suppress(patience.OutOfTime):
        return here(large, job, *arguments)
    # It is not cancelled when late, since that would cost its worker.
    working = asyncio.ensure_future(pool.run(pool.RULES, _as_much_as_fits, by, job, *arguments))
    working.add_done_callback(lambda task: task.cancelled() or task.exception())
    await asyncio.wait([working], timeout=by + _WAY_BACK - monotonic())
    return working.result() if working.done() else []


def here(large: bool, job: Callable[..., T], *arguments: Any) -> T:
    """Run the job on the event loop, and raise `OutOfTime` if it needs a worker."""
    if not pool.in_use():
        return _reading(job, *arguments)
    if large:
        raise patience.OutOfTime
    with _for_a_moment(part_will_do=False):
        return _reading(job, *arguments)


def until(moment: float, part_will_do: bool = False) -> AbstractContextManager[None]:
    return patience.limited(lambda: monotonic() > moment, part_will_do)


def briefly() -> AbstractContextManager[None]:
    """Limit the time of work on the loop that can skip its slow parts, such as the advice in a refusal."""
    return _for_a_moment(part_will_do=True) if pool.in_use() else nullcontext()


def _for_a_moment(part_will_do: bool) -> AbstractContextManager[None]:
    """Measure the limit in processor time, so that a busy machine does not send small jobs to a worker."""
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
