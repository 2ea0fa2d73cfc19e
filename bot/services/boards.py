"""The one message in each game that always shows the present state."""

from bot import markup
from bot.messages import Button, Message
from bot.services import outbox, tables
from bot.services.delivery import Delivery, Receipt, keep_current
from bot.services.tables import Table
from bot.services.work import Work
from engine.game import AnyGame
from engine.narration import footnote
from engine.stored import Stored

KIND = "board"


async def post(work: Work, table: Table) -> None:
    await outbox.post(work, table.place, _message(table), game_id=table.id, anchor=KIND)


async def follow(work: Work, table: Table, before: AnyGame) -> None:
    if table.game.status == "playing" and before.status == "lobby":
        await post(work, table)
    elif before.status == "playing" and before.state != table.game.state:
        await outbox.refresh(work, table.place, KIND, Stored(), table.id)


async def deliver(it: Delivery) -> Receipt | None:
    async with it.database.read() as sql:
        table = await tables.in_channel(sql, it.row.channel_id)
    return await keep_current(it, KIND, _message(table)) if table and table.id == it.row.game_id else None


def _message(table: Table) -> Message:
    board = table.named(table.ruleset.board(table.game.state))
    first, *more = markup.split("\n".join([board, *footnote(board)]))
    controls = [
        Button(label="Picture and the rest" if more else "Picture", press=table.press("board"), lasting=True),
        Button(label="Catch up", press=table.press("log"), lasting=True),
    ]
    return Message(text=first, controls=[*controls])
