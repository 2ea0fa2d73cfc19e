"""The real bot as a subprocess, pointed at the fake."""

import asyncio
import contextlib
import os
import signal
import sys
import tempfile
from pathlib import Path

from .protocol import READY_LINE
from .waiting import TIMEOUT, Changes

CHECKOUT = Path(__file__).resolve().parents[3]
START_TIMEOUT = 30
UNLIMITED = 1_000_000
# Anything else in a developer's environment could be one of the bot's settings.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "LD_LIBRARY_PATH")


class BotProcess:
    """Use as `async with BotProcess(discord) as bot:`. In `env`, None removes a variable."""

    def __init__(self, server, *args, env=None, folder=None, wait=True):
        self._server, self._wait = server, wait
        self.args = args
        self._temporary = None if folder else tempfile.TemporaryDirectory(prefix="referee-")
        self.folder = Path(folder or self._temporary.name)
        self.database = self.folder / "referee.db"
        self.env = {
            "DISCORD_TOKEN": server.token,
            "DISCORD_RATE_LIMIT": server.rationing.limit if server.rationing else UNLIMITED,
            "DATABASE_URL": f"sqlite+aiosqlite:///{self.database}",
            **(env or {}),
        }
        self._process = self._reader = None
        self._output = bytearray()
        self._run_start = 0
        self._changes = Changes()

    async def __aenter__(self):
        try:
            await self.start(wait=self._wait)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *exception):
        try:
            await self.kill()
        finally:
            print(self.output)  # pytest shows this only for a failed test.
            if self._temporary:
                self._temporary.cleanup()

    @property
    def output(self):
        """Standard output and error of every run so far."""
        return self._output.decode(errors="replace")

    def forget_output(self):
        self._output.clear()

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self):
        return self._process.pid

    async def start(self, *, wait=True):
        if self.running:
            raise RuntimeError("The bot is already running")
        self._run_start = len(self._output)
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-u", "-m", "tests.support.fake_discord.launch", str(self._server.port), *self.args),
            cwd=self.folder,
            env=self._environment(),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._capture(self._process.stdout))
        if wait:
            await self.wait_for_output(READY_LINE, START_TIMEOUT)

    async def wait_for_output(self, text, within=TIMEOUT):
        """Wait until the current run has printed the text."""

        def printed():
            return self._output.find(text.encode(), self._run_start) >= 0

        await self._changes.until(
            lambda: printed() or self._reader.done(), lambda: f"no {text!r} in:\n{self.output}", within
        )
        if not printed():
            raise RuntimeError(f"The bot exited with {await self.exited()} before {text!r}:\n{self.output}")

    async def exited(self, within=START_TIMEOUT):
        """Wait for the process to end and return its status."""
        await self._changes.until(self._reader.done, lambda: f"still running:\n{self.output}", within)
        return await self._process.wait()

    async def stop(self, signal_number=signal.SIGTERM):
        if self._process is None:
            return None
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal_number)
        return await self.exited()

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def restart(self):
        """Start again on the same database, after a hard kill if it is still running."""
        await self.kill()
        await self.start()

    def _environment(self):
        env = {name: os.environ.get(name) for name in INHERITED} | self.env
        env["PYTHONPATH"] = os.pathsep.join(map(str, filter(None, [env.get("PYTHONPATH"), CHECKOUT])))
        return {name: str(value) for name, value in env.items() if value is not None}

    async def _capture(self, stream):
        try:
            while chunk := await stream.read(65536):
                self._output += chunk
                self._changes.notify()
        finally:
            self._changes.notify()
