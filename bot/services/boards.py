"""The one message in each game that always shows the present state."""

from contextlib import suppress

from sqlalchemy import bindparam, delete

from bot import markup
from bot.messages import Button, Message
from bot.services import outbox, tables
from bot.services.delivery import ANCHOR, Delivery, Receipt, take_anchor
from bot.services.front import Undelivered
from bot.services.tables import Table
from bot.services.work import Work
from bot.store import schema
from engine.game import AnyGame
from engine.narration import footnote
from engine.stored import Stored

KIND = "board"
_STALE = delete(schema.outbox).where(schema.outbox.c.game_id == bindparam("game"), schema.outbox.c.kind == KIND)


async def follow(work: Work, table: Table, before: AnyGame) -> None:
    if table.game.status == "playing" and before.status == "lobby":
        await outbox.post(work, table.place, _message(table), game_id=table.id, anchor=KIND)
    elif before.status == "playing" and table.ruleset.board(before.state) != table.ruleset.board(table.game.state):
        # The row holds nothing: the board is drawn when it is sent, so one row serves any number of moves.
        await work.sql.execute(_STALE, {"game": table.id})
        await outbox.queue(work, table.place, KIND, [Stored()], table.id, urgent=False)


async def deliver(it: Delivery) -> Receipt | None:
    async with it.database.read(background=True) as sql:
        table = await tables.in_channel(sql, it.row.channel_id)
        anchor = (await sql.execute(ANCHOR, {"channel": it.row.channel_id, "name": KIND})).first()
    if table is None or table.id != it.row.game_id or anchor is None:
        return None
    try:
        await it.front.edit(it.place, anchor.message_id, _message(table))
    except Undelivered as failure:
        if failure.cause == "busy":
            raise
        if failure.cause == "no-message":
            with suppress(Undelivered):
                posted = await it.front.send(it.place, _message(table), it.row.nonce)
                return lambda work: take_anchor(work, it.place, KIND, posted, None)
    return None


def _message(table: Table) -> Message:
    board = table.named(table.ruleset.board(table.game.state))
    first, *more = markup.split("\n".join([board, *footnote(board)]))
    controls = [
        Button(label="Picture and the rest" if more else "Picture", press=table.press("board"), lasting=True),
        Button(label="Catch up", press=table.press("log"), lasting=True),
    ]
    return Message(text=first, controls=[*controls])
