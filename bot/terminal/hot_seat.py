"""Playing at one keyboard, with completion."""

import re
import shlex
from collections.abc import AsyncGenerator, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.commands import COMMANDS, dispatch
from bot.formatting import ansi, plain
from bot.messages import User, people
from bot.terminal import parse_line
from bot.terminal.local_table import LocalTable, OutOfDice
from engine.common.language import later, tr
from engine.common.refusal import Refusal

WELCOME = later(
    "Referee's local table. Nothing is saved. Try:\n  /game new ruleset:voidsiege\n  /roster "
    "starter\n  blue: /roster starter\n  /game start\nThen type a choice's number, or a command; "
    "Tab completes. You speak for whoever is awaited, unless the line\nstarts with a name. /help "
    "explains more, and Ctrl-D leaves."
)
_LAST_WORD = re.compile(r"""(?:^|\s)(\w*)(:?)("[^"]*|[^\s"]*)$""")


class Board:
    """Draws the board above the next output, whenever it has changed."""

    def __init__(self, table: LocalTable) -> None:
        self._table, self._shown = table, ""

    async def before(self, text: str) -> str:
        loaded = await self._table.game()
        if loaded is None or loaded.game.status == "lobby":
            return text
        with self._table.speaking():
            drawn = loaded.named(loaded.ruleset.views.in_text(loaded.game.state))
        if drawn == self._shown:
            return text
        self._shown = drawn
        return f"{ansi(drawn) if self._table.screen.coloured else plain(drawn)}\n\n{text}"


async def play(table: LocalTable, board: Board | None = None) -> int:
    """With a board, the game has begun already."""
    if board is None:
        print(tr(WELCOME))
    session: PromptSession[str] = PromptSession(completer=SlashCompleter(table))
    while True:
        player = await speaker(table)
        try:
            line = (await session.prompt_async(f"\n{player.name}> ")).strip()
            if line:
                await table.enter(line, player)
                print(await board.before(table.screen.take()) if board else table.screen.take())
        except OutOfDice as error:
            print(tr("Nothing was played: {error}.", error=error))
        except (EOFError, KeyboardInterrupt):
            return 0


async def speaker(table: LocalTable) -> User:
    game = await table.game()
    seats = [*game.game.waiting, *game.players] if game else []
    users = [game.players[seat] for seat in seats if people([game.players[seat]])] if game else []
    return users[0] if users else parse_line.user("red")


class SlashCompleter(Completer):
    def __init__(self, table: LocalTable) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        return ()  # The interactive prompt uses the asynchronous form.

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        name, slash, typed = document.text_before_cursor.partition("/")
        if not slash:
            return
        player = parse_line.user(name.strip(": ")) if name.strip() else await speaker(self._table)
        for command in COMMANDS.values():
            if command.slash and command.name.startswith(typed):
                yield Completion(command.name + " ", -len(typed), display_meta=tr(command.description))
            elif typed.startswith(command.name + " "):
                for completion in await self._options(player, command.name, typed):
                    yield completion

    async def _options(self, player: User, name: str, typed: str) -> list[Completion]:
        last = _LAST_WORD.search(typed)
        try:
            given = parse_line.slash(parse_line.words(typed[: last.start()]), self._table.folder)[1] if last else {}
        except Refusal:
            return []
        option, colon, so_far = last.groups() if last else ("", "", "")
        fields = COMMANDS[name].options.model_fields
        if not colon:
            unused = [key for key in COMMANDS[name].typed_options if key not in given]
            return [Completion(key + ":", -len(option)) for key in unused if key.startswith(option)]
        if option not in fields:
            return []
        with self._table.speaking():
            found = await dispatch.complete(self._table.call(player), name, option, given | {option: so_far.strip('"')})
        return [Completion(shlex.quote(s.value) + " ", -len(so_far), s.value, s.note) for s in found]
