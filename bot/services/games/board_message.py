"""The one message in each game that always shows the present state."""

from bot import formatting
from bot.messages import Button, Message
from bot.services.games import loaded_game
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Receipt, keep_current
from bot.services.transaction import Transaction
from engine.common.stored import Stored
from engine.explain.narration import footnote
from engine.game.state import AnyGame

KIND = "board"


async def post(work: Transaction, table: LoadedGame) -> None:
    await queuing.post(work, table.place, _message(table), game_id=table.id, anchor=KIND)


async def follow(work: Transaction, table: LoadedGame, before: AnyGame) -> None:
    if table.game.status == "playing" and before.status == "lobby":
        await post(work, table)
    elif before.status == "playing" and before.state != table.game.state:
        await queuing.refresh(work, table.place, KIND, Stored(), table.id)


async def deliver(it: Delivery) -> Receipt | None:
    async with it.database.read() as sql:
        table = await loaded_game.in_channel(sql, it.row.channel_id)
    return await keep_current(it, KIND, _message(table)) if table and table.id == it.row.game_id else None


def _message(table: LoadedGame) -> Message:
    board = table.named(table.ruleset.board(table.game.state))
    first, *more = formatting.split("\n".join([board, *footnote(board)]))
    controls = [
        Button(label="Picture and the rest" if more else "Picture", press=table.press("board"), lasting=True),
        Button(label="Catch up", press=table.press("log"), lasting=True),
    ]
    return Message(text=first, controls=[*controls])
