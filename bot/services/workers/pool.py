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
Worker = asyncio.subprocess.Process
_WORTH_WAITING = 0.5
"""Seconds that a job waits for a busy worker. Starting another takes about a second, and 100 MB."""
_SPARE_FOR = 60
"""Seconds after which all but one are let go."""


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
        self.idle: asyncio.Queue[Worker] = asyncio.Queue()
        self.alive: set[Worker] = set()
        self.turns: dict[Kind, asyncio.Semaphore] = {}
        self._starting: set[asyncio.Task[None]] = set()
        self._stopping: set[asyncio.Task[int]] = set()
        self._waiting = 0
        self._thinning: asyncio.TimerHandle | None = None

    async def start(self) -> None:
        pipe = asyncio.subprocess.PIPE
        worker = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot.services.workers.process", stdin=pipe, stdout=pipe, limit=1 << 20
        )
        self.alive.add(worker)
        warming_up = asyncio.create_task(self._give_when_ready(worker))
        self._starting.add(warming_up)
        warming_up.add_done_callback(self._starting.discard)

    async def _give_when_ready(self, worker: Worker) -> None:
        assert worker.stdout is not None
        await worker.stdout.read(len(wire.READY))
        self.give_back(worker)

    async def take(self) -> Worker:
        self._forget_the_dead()
        self._waiting += 1
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_WORTH_WAITING):
                        return await self.idle.get()
                if len(self._starting) < self._waiting:
                    await self.start()
        finally:
            self._waiting -= 1

    def _forget_the_dead(self) -> None:
        for worker in [self.idle.get_nowait() for _ in range(self.idle.qsize())]:
            if worker.returncode is None:
                self.idle.put_nowait(worker)
            else:
                self.stop(worker)

    def give_back(self, worker: Worker) -> None:
        self.idle.put_nowait(worker)
        if len(self.alive) > 1 and not self._thinning:
            self._thinning = asyncio.get_running_loop().call_later(_SPARE_FOR, self._thin_out)

    def _thin_out(self) -> None:
        self._thinning = None
        while len(self.alive) > 1 and not self.idle.empty():
            self.stop(self.idle.get_nowait())

    def stop(self, worker: Worker) -> None:
        self.alive.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()
        dying = asyncio.create_task(worker.wait())
        self._stopping.add(dying)
        dying.add_done_callback(self._stopping.discard)

    async def close(self) -> None:
        for worker in list(self.alive):
            self.stop(worker)
        await asyncio.gather(*self._starting, *self._stopping)
        if self._thinning:
            self._thinning.cancel()


_pool: _Pool | None = None


@asynccontextmanager
async def processes() -> AsyncIterator[None]:
    """Use worker processes meanwhile. Without them a job runs in a thread, which is enough for a single table."""
    global _pool
    pool = _pool = _Pool()
    try:
        await pool.start()
        yield
    finally:
        _pool = None
        await pool.close()


def in_use() -> bool:
    return _pool is not None


async def run(kind: Kind, job: Callable[..., T], *arguments: Any) -> T:
    """`job` must be importable, and must change nothing, since it may work on copies."""
    pool = _pool
    if pool is None:
        return await asyncio.to_thread(job, *arguments)
    async with pool.turns.setdefault(kind, asyncio.Semaphore(kind.at_once)):
        request = wire.pack((job, arguments))
        worker = await pool.take()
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


async def _ask(worker: Worker, request: bytes) -> bytes:
    assert worker.stdin is not None and worker.stdout is not None
    worker.stdin.write(request)
    try:
        header = await worker.stdout.readexactly(wire.HEADER)
        return await worker.stdout.readexactly(int.from_bytes(header))
    except asyncio.IncompleteReadError:
        raise WorkerDied from None
