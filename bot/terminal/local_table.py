"""A table with its own clock and dice, driven one line at a time."""

import re
from collections import deque
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args

from bot.commands import dispatch
from bot.commands.framework import Call, Response
from bot.config import DatabaseUrl
from bot.messages import REFEREE, Form, Message, Press, User
from bot.services.app import App
from bot.services.games import loading, playing
from bot.services.games.loaded_game import LoadedGame
from bot.store.migrate import migrate
from bot.terminal import parse_line
from bot.terminal.screen import Screen
from engine.common import durations
from engine.common.language import tr
from engine.common.markup import tidy
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.game import applying
from engine.timing.agenda import PromptKind

GUILD = 1
START = datetime(2026, 1, 5, 12, tzinfo=UTC).timestamp()
_SPEAKER = re.compile(r"([^/／!:：][^:：]{0,39})[:：]\s*(.*)")
_LONGEST_WAIT = 3650 * durations.DAY


class OutOfDice(BaseException):
    """The script is wrong about the game. Not an Exception, so that no retry or fault handler takes it."""


class LocalTable:
    def __init__(self, url: DatabaseUrl, folder: Path, screen: Screen) -> None:
        self.url, self.folder, self.screen = url, folder, screen
        self.now = START
        self.channel_id = 1
        self.dice: deque[int] | None = None
        self.answer: Response | None = None
        """The answer to the last line, if that was a command."""
        self.app = self._new_app()

    async def open(self) -> None:
        await migrate(self.url)
        await self.app.languages.load()

    async def start_in(self, language: str) -> None:
        await self.app.languages.meet(GUILD, language)

    def speaking(self) -> AbstractContextManager[None]:
        return self.app.languages.speaking_in(GUILD)

    async def close(self) -> None:
        await self.app.close()

    async def enter(self, line: str, speaker: User | None = None) -> bool:
        """Play one line. False if it was refused; either way the screen has what to show."""
        self.answer = None
        try:
            with self.speaking():
                if line.startswith("!"):
                    await self._direct(*parse_line.words(line[1:]) or [""])
                    ok = True
                else:
                    ok = await self._speak(line, speaker)
        except Refusal as refusal:
            self.screen.shown.append(refusal.reason)
            ok = False
        await self._pass_time(0)
        return ok

    async def game(self) -> LoadedGame | None:
        async with self.app.database.read() as sql:
            return await loading.in_channel(sql, self.channel_id)

    def call(self, user: User) -> Call:
        return Call(self.app, user, GUILD, self.channel_id, may_see=self._may_see)

    async def _may_see(self, channel_id: int) -> bool:
        """The local table has no private channels."""
        return True

    async def _speak(self, line: str, speaker: User | None) -> bool:
        if named := _SPEAKER.fullmatch(line):
            speaker, line = parse_line.user(named[1]), named[2]
        if speaker is None or not line:
            raise Refusal(tr("Write a player's name and then a command, as in: red: /game new ruleset:voidsiege"))
        call, form, self.screen.form = self.call(speaker), self.screen.form, None
        args: dict[str, Any]
        if line.startswith(("/", "／")):
            name, args = parse_line.slash(parse_line.words("/" + line[1:]), self.folder)
        else:
            press: Press = (
                form.press.given(**{form.field: line}) if form else self.screen.press(self.channel_id, tidy(line))
            )
            name, args, call.game_id, call.prompt = press.command, press.args, press.game, press.prompt
        call.moderator = name == "server"  # Whoever is at the keyboard owns the table.
        result = await dispatch.run(call, name, args)
        self.answer = result.response
        if isinstance(result.response, Form):
            self.screen.form = result.response
            self.screen.show(self.channel_id, Message(text=tr("Type: {label}", label=result.response.label)))
        else:
            self.screen.show(self.channel_id, result.response)
        return result.ok

    async def _direct(self, directive: str, *words: str) -> None:
        match match(directive, ["dice", "wait", "restart", "skip", "channel"], tr("directive"), shown=str):
            case "dice":
                if not all(re.fullmatch("[1-9][0-9]{0,3}", word) for word in words):
                    raise Refusal(tr("!dice takes the faces as whole numbers, as in: !dice 1 3 4"))
                self.dice = deque([*(self.dice or ()), *map(int, words)])
                self.app.scripted_dice = self._draw
            case "wait":
                if (seconds := durations.parse(" ".join(words))) > _LONGEST_WAIT:
                    raise Refusal(tr("!wait moves the clock by ten years at most."))
                await self._pass_time(seconds)
            case "restart":
                await self.app.close()
                self.app = self._new_app()
                await self.open()
            case "skip":
                await self._skip(
                    match(words[0], get_args(PromptKind), tr("kind of prompt"), shown=str) if words else None
                )
            case _:
                if not re.fullmatch("[0-9]{1,9}", "".join(words)):
                    raise Refusal(tr("!channel takes a channel's number, as in: !channel 2"))
                self.channel_id = int(words[0])

    async def _pass_time(self, seconds: float) -> None:
        """Move the clock from deadline to deadline, since each may open a prompt with a deadline of its own."""
        until = self.now + seconds
        await self.app.sender.idle()
        while (due := await self.app.timers.earliest()) is not None and due <= until:
            self.now = max(self.now, due)
            await self.app.timers.fire_due()
            await self.app.timers.idle()
            await self.app.sender.idle()
        self.now = until

    async def _skip(self, kind: str | None) -> None:
        while True:
            loaded = await self.game()
            prompt = loaded.game.prompt if loaded else None
            if loaded is None or prompt is None or prompt.kind in ("action", kind):
                if kind and (prompt is None or prompt.kind != kind):
                    raise Refusal(tr("No {kind} prompt came.", kind=kind))
                return
            silence = applying.timeout(loaded.game, loaded.game.waiting[0])
            if silence is None:
                raise Refusal(tr("This prompt has no timeout, so it cannot be skipped."))
            async with self.call(REFEREE).changing_game() as change:
                await playing.play(self.app, change, silence)
            await self._pass_time(0)

    def _draw(self, sides: int) -> int:
        if not self.dice:
            raise OutOfDice(tr("a d{sides} is needed, and no die is queued", sides=sides))
        if self.dice[0] > sides:
            raise OutOfDice(
                tr("a d{sides} is needed, and the next queued die is {face}", sides=sides, face=self.dice[0])
            )
        return self.dice.popleft()

    def _new_app(self) -> App:
        return App(self.url, self.screen, lambda: self.now, None if self.dice is None else self._draw)
