"""Giving up on long work. The engine has no clock, so whoever calls it says when time is up."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class OutOfTime(Exception):
    """Nothing has changed, so the work can be done again where there is more time."""


class _Limit(NamedTuple):
    time_is_up: Callable[[], bool]
    part_will_do: bool


_limit: ContextVar[_Limit | None] = ContextVar("limit", default=None)


@contextmanager
def limited(time_is_up: Callable[[], bool], part_will_do: bool = False) -> Iterator[None]:
    token = _limit.set(_Limit(time_is_up, part_will_do))
    try:
        yield
    finally:
        _limit.reset(token)


def check() -> None:
    """For the inner loop of any work that grows with the position."""
    limit = _limit.get()
    if limit and limit.time_is_up():
        raise OutOfTime


def ran_out() -> bool:
    """Whether something may have been cut short."""
    limit = _limit.get()
    return bool(limit and limit.part_will_do and limit.time_is_up())


def gather(items: Iterable[T]) -> list[T]:
    """All of them or, where the caller would rather have a part than wait, those that were found in time."""
    found = []
    with if_time_allows():
        for item in items:
            found.append(item)
    return found


@contextmanager
def if_time_allows() -> Iterator[None]:
    """Around work that only improves an answer, such as ranking it. Where a part will do, it may be cut short."""
    try:
        yield
    except OutOfTime:
        limit = _limit.get()
        if not (limit and limit.part_will_do):
            raise
