"""Running a job in a worker process, with a time limit.

The standard pools cannot stop one job, outlive a parent that is killed, and import the main script again.
"""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from bot.services.workers import wire
from engine.common.refusal import Refusal

T = TypeVar("T")
_KEPT = 2
"""Idle workers. Starting one takes about a second."""


class Kind(NamedTuple):
    """Each kind of job has a queue of its own, so that an export never holds up a move."""

    at_once: int
    seconds: int
    too_long: str


RULES = Kind(2, 30, "That was too much to work out in {} seconds, so nothing was done.")
PICTURE = Kind(1, 15, "I could not draw that in {} seconds.")
LONG = Kind(1, 120, "That was too much to do in {} seconds, so I gave up. /log and /board still show the game.")
PAIRING = Kind(1, 300, "I could not pair that round in {} seconds.")


class TooLong(Refusal):
    """A job was stopped at its time limit."""


class WorkerDied(Exception):
    """Something else killed it, for want of memory or to shut the host down. The job may be tried again."""


class _Pool:
    def __init__(self) -> None:
        self.idle: list[asyncio.subprocess.Process] = []
        self.alive: set[asyncio.subprocess.Process] = set()
        self.turns: dict[Kind, asyncio.Semaphore] = {}

    async def start(self) -> asyncio.subprocess.Process:
        pipe = asyncio.subprocess.PIPE
        worker = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot.services.workers.process", stdin=pipe, stdout=pipe, limit=1 << 20
        )
        self.alive.add(worker)
        return worker

    async def take(self) -> asyncio.subprocess.Process:
        while self.idle:
            if (worker := self.idle.pop()).returncode is None:
                return worker
            self.stop(worker)
        return await self.start()

    def give_back(self, worker: asyncio.subprocess.Process) -> None:
        self.idle.append(worker)
        if len(self.idle) > _KEPT:
            self.stop(self.idle.pop(0))

    def stop(self, worker: asyncio.subprocess.Process) -> None:
        self.alive.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()


_pool: _Pool | None = None


@asynccontextmanager
async def processes() -> AsyncIterator[None]:
    """Use worker processes meanwhile. Without them a job runs in a thread, which is enough for a single table."""
    global _pool
    pool = _pool = _Pool()
    try:
        pool.give_back(await pool.start())
        yield
    finally:
        _pool, workers = None, list(pool.alive)
        for worker in workers:
            pool.stop(worker)
        await asyncio.gather(*(worker.wait() for worker in workers))


def in_use() -> bool:
    return _pool is not None


async def run(kind: Kind, job: Callable[..., T], *arguments: Any) -> T:
    """`job` must be importable, and must change nothing, since it may work on copies."""
    pool = _pool
    if pool is None:
        return await asyncio.to_thread(job, *arguments)
    async with pool.turns.setdefault(kind, asyncio.Semaphore(kind.at_once)):
        request, worker = wire.pack((job, arguments)), await pool.take()
        try:
            async with asyncio.timeout(kind.seconds):
                answer = await _ask(worker, request)
        except TimeoutError:
            pool.stop(worker)
            raise TooLong(kind.too_long.format(kind.seconds)) from None
        except BaseException:
            pool.stop(worker)
            raise
        pool.give_back(worker)
    result: T
    result, error = wire.unpack(answer)
    if error:
        raise error
    return result


async def _ask(worker: asyncio.subprocess.Process, request: bytes) -> bytes:
    assert worker.stdin is not None and worker.stdout is not None
    worker.stdin.write(request)
    try:
        header = await worker.stdout.readexactly(wire.HEADER)
        return await worker.stdout.readexactly(int.from_bytes(header))
    except asyncio.IncompleteReadError:
        raise WorkerDied from None
