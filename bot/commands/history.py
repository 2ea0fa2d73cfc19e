"""Coming back to a game: /log."""

from typing import Any

from pydantic import Field

from bot import formatting
from bot.commands.framework import Call, Command, Options
from bot.messages import Button, File, Message
from bot.services.games import loading
from bot.services.workers import thinking
from bot.store import queries
from engine.common.language import later, tr
from engine.common.markup import bold
from engine.common.refusal import Refusal
from engine.explain.narration import story
from engine.game.ruleset import AnyRuleset

_LONGEST = 3 * formatting.MESSAGE_LIMIT
_MANY_ENTRIES = 100


class Log(Options):
    exchange: int | None = Field(
        None, ge=0, le=10**6, description=later("An earlier exchange; leave out for what you missed")
    )


async def log_(call: Call, options: Log) -> Message:
    loaded = await call.load_game()
    seat, latest = loaded.seat_of(call.user.id), loaded.ruleset.exchange(loaded.game.state)
    number = options.exchange
    if number is not None and number > latest:
        raise Refusal(tr("The latest exchange is number {latest}.", latest=latest))
    async with call.app.database.read() as sql:
        last = None
        if number is None and seat is not None:
            last = await queries.games.last_entry_by(sql, loaded.id, seat)
        if last:
            title = tr("From your last move on")
            stored = await loading.stored_log(sql, loaded, first=last)
        else:
            number = latest if number is None else number
            title = tr("Exchange {number} of {latest}", number=number, latest=latest) if number else tr("Setting up")
            stored = await loading.stored_log(sql, loaded, exchange=number)
    told = await thinking.think(len(stored) > _MANY_ENTRIES, _story, loaded.ruleset, stored)
    text, files = loaded.named(told) or tr("Nothing happened."), []
    if len(text) > _LONGEST:
        files = [File(name="log.txt", content=formatting.plain(text).encode())]
        text = tr("(The start is in the file.)") + "\n" + text[-_LONGEST:].partition("\n")[2]
    shown = latest + 1 if number is None else number
    pages = [(tr("Earlier"), shown - 1), (tr("Later"), shown + 1)]
    controls = [
        Button(label=label, press=loaded.press("log", exchange=str(n))) for label, n in pages if 0 <= n <= latest
    ]
    return Message(text=f"{bold(title)}\n{text}", controls=[*controls], files=files, replace=True)


def _story(ruleset: AnyRuleset, stored: list[str]) -> str:
    return story(ruleset, loading.parsed(stored))


COMMANDS: list[Command[Any]] = [Command("log", later("What happened since your last move"), Log, log_)]
