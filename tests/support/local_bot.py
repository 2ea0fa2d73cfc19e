"""The whole bot behind the terminal front end: real commands, services and database, with a scripted clock."""

from bot.terminal.local_table import LocalTable
from bot.terminal.screen import Screen
from bot.terminal.script import state


class Local(LocalTable):
    def __init__(self, folder, url):
        super().__init__(url, folder, Screen(folder))

    async def do(self, script):
        """Play lines that must all be accepted. Returns what the last one showed."""
        for line in filter(None, map(str.strip, script.splitlines())):
            ok, text = await self.enter(line), self.screen.take()
            assert ok, f"{line}: {text}"
        return text

    async def refused(self, line):
        """Play a line that must be refused and change nothing. Returns the reason shown."""
        before = await self.game()
        ok, text = await self.enter(line), self.screen.take()
        assert not ok, f"{line} was accepted: {text}"
        assert await self.game() == before
        return text

    async def state(self):
        return await state(self)
