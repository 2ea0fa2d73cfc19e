"""Running a job in a worker process, with a time limit.

The standard pools cannot stop one job, outlive a parent that is killed, and import the main script again.
"""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from bot.services.transaction import in_transaction
from bot.services.workers import turns, wire
from engine.common.language import later, spoken, tr
from engine.common.refusal import Refusal

T = TypeVar("T")
Worker = asyncio.subprocess.Process
_WORTH_WAITING = 0.5
"""Seconds that a job waits for a busy worker. Starting another takes about a second, and 100 MB."""
_SPARE_FOR = 60
"""Seconds after which all idle workers but one are let go."""
_TO_START = 30
_PROGRAM = "import sys; sys.path[:] = sys.argv[2:]; from bot.services.workers.process import main; main()"  # not shown
"""A worker is given the bot's own import path. `python -m` would look in the working folder first."""


class JobKind(NamedTuple):
    """Each kind of job has a queue of its own, so that a move never waits behind a line of exports."""

    at_once: int
    most_each: int
    """One user may have this many jobs of the kind running or waiting."""
    seconds: int
    too_long: str


RULES = JobKind(2, 25, 30, later("That was too much to work out in {seconds} seconds, so nothing was done."))
PICTURE = JobKind(1, 10, 15, later("I could not draw that in {seconds} seconds."))
LONG = JobKind(
    1, 5, 120, later("That was too much to do in {seconds} seconds, so I gave up. /log and /board still show the game.")
)
ESTIMATE = JobKind(1, 1, 120, later("I could not estimate that battle in {seconds} seconds."))
PAIRING = JobKind(1, 5, 300, later("I could not pair that round in {seconds} seconds."))


class TooLong(Refusal):
    """A job was stopped at its time limit."""


class WorkerDied(Exception):
    """A worker was killed from outside, as when memory runs out or the host stops. The job may be tried again."""


class _Pool:
    def __init__(self) -> None:
        self.idle: asyncio.Queue[Worker] = asyncio.Queue()
        self.alive: set[Worker] = set()
        self.lines: dict[JobKind, turns.Line] = {}
        self.languages: set[str] = set()
        """Those whose catalogues a worker reads as it starts."""
        self._starting: set[asyncio.Task[None]] = set()
        self._learning: set[asyncio.Task[None]] = set()
        self._stopping: set[asyncio.Task[Any]] = set()
        self._waiting = 0
        self._thinning: asyncio.TimerHandle | None = None
        self._closed = False

    def start_another(self) -> None:
        starting = asyncio.create_task(self._start())
        self._starting.add(starting)
        starting.add_done_callback(self._starting.discard)

    async def _start(self) -> None:
        """Start a worker. If it dies while starting it is still handed over, so that its job fails at once."""
        pipe = asyncio.subprocess.PIPE
        worker = await asyncio.create_subprocess_exec(
            sys.executable, "-c", _PROGRAM, ",".join(self.languages), *sys.path, stdin=pipe, stdout=pipe, limit=1 << 20
        )
        self.alive.add(worker)
        assert worker.stdout is not None
        try:
            await asyncio.wait_for(worker.stdout.read(len(wire.READY)), _TO_START)
        except TimeoutError:
            self.stop(worker)
        else:
            self.give_back(worker)

    async def take(self) -> Worker:
        self._forget_the_dead()
        self._waiting += 1
        try:
            wants_another = not (self.alive or self._starting)
            while not self._closed:
                if wants_another and len(self._starting) < self._waiting:
                    self.start_another()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_WORTH_WAITING):
                        return await self.idle.get()
                wants_another = True
            raise WorkerDied
        finally:
            self._waiting -= 1

    def learn(self, language: str) -> None:
        """Have an idle worker read a language now. One that is busy reads it when a job first needs it."""
        self.languages.add(language)
        learning = asyncio.create_task(self._teach(language))
        self._learning.add(learning)
        learning.add_done_callback(self._learning.discard)

    async def _teach(self, language: str) -> None:
        with suppress(WorkerDied, TimeoutError):
            async with asyncio.timeout(_TO_START):
                await _in_a_worker(self, wire.pack((language, tr, ("",))))

    def _forget_the_dead(self) -> None:
        for worker in [self.idle.get_nowait() for _ in range(self.idle.qsize())]:
            if worker.returncode is None:
                self.idle.put_nowait(worker)
            else:
                self.stop(worker)

    def give_back(self, worker: Worker) -> None:
        self.idle.put_nowait(worker)
        if self.idle.qsize() > 1 and not self._thinning:
            self._thinning = asyncio.get_running_loop().call_later(_SPARE_FOR, self._thin_out)

    def _thin_out(self) -> None:
        """Stop the spare workers, but keep one free even while another is busy with a long job."""
        self._thinning = None
        while self.idle.qsize() > 1:
            self.stop(self.idle.get_nowait())

    def stop(self, worker: Worker) -> None:
        self.alive.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()
        # asyncio reports its end only once all that it wrote has been read.
        dying = asyncio.create_task(worker.communicate())
        self._stopping.add(dying)
        dying.add_done_callback(self._stopping.discard)

    async def close(self) -> None:
        """Jobs that are still running fail with `WorkerDied`."""
        self._closed = True
        for task in self._starting | self._learning:
            task.cancel()
        await asyncio.gather(*self._starting, *self._learning, return_exceptions=True)
        for worker in list(self.alive):
            self.stop(worker)
        # A job that is reading its worker's pipe makes the second reader fail, and drains it by itself.
        await asyncio.gather(*self._stopping, return_exceptions=True)
        if self._thinning:
            self._thinning.cancel()


_pool: _Pool | None = None


@asynccontextmanager
async def processes() -> AsyncIterator[None]:
    """Use worker processes meanwhile. Without them a job runs in a thread, which is enough for a single table."""
    global _pool
    pool = _pool = _Pool()
    try:
        pool.start_another()
        yield
    finally:
        _pool = None
        await pool.close()


def in_use() -> bool:
    return _pool is not None


def expect(language: str) -> None:
    """Have the workers read a language's catalogues ahead of need."""
    if _pool and language not in _pool.languages:
        _pool.learn(language)


async def run(kind: JobKind, job: Callable[..., T], *arguments: Any) -> T:
    """Run `job` in a worker. It must be importable and must change nothing, since it may be given copies."""
    assert not in_transaction.get(), "no transaction may wait for a worker"
    pool = _pool
    if pool is None:
        return await asyncio.to_thread(job, *arguments)
    async with pool.lines.setdefault(kind, turns.Line(kind.at_once, kind.most_each)).turn():
        request = wire.pack((spoken(), job, arguments))
        try:
            async with asyncio.timeout(kind.seconds):
                answer = await _in_a_worker(pool, request)
        except TimeoutError:
            raise TooLong(tr(kind.too_long, seconds=kind.seconds)) from None
    result: T
    result, error = wire.unpack(answer)
    if error:
        raise error
    return result


async def _in_a_worker(pool: _Pool, request: bytes) -> bytes:
    worker = await pool.take()
    try:
        answer = await _ask(worker, request)
    except BaseException:
        pool.stop(worker)
        raise
    pool.give_back(worker)
    return answer


async def _ask(worker: Worker, request: bytes) -> bytes:
    assert worker.stdin is not None and worker.stdout is not None
    if worker.stdin.is_closing():  # It has just died, and uvloop would refuse the write.
        raise WorkerDied
    worker.stdin.write(request)
    try:
        header = await worker.stdout.readexactly(wire.HEADER)
        return await worker.stdout.readexactly(int.from_bytes(header))
    except asyncio.IncompleteReadError:
        raise WorkerDied from None
