"""Carrying out one outbox row of each kind."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.messages import Message
from bot.services.outbox import queuing
from bot.services.outbox.front_end import FrontEnd, Undelivered
from bot.services.outbox.queuing import Edit
from bot.services.transaction import Clock, Place, Transaction
from bot.store import queries
from bot.store.database import Database

_PASSING = ("busy", "forbidden")
"""An edit that is refused for one of these causes is tried again later."""

Record = Callable[[Transaction], Awaitable[None]]
"""Records a delivery, in the transaction that removes its row."""


@dataclass(frozen=True)
class Delivery:
    front: FrontEnd
    database: Database
    clock: Clock
    row: queries.OutboxRow
    unsure: bool = False
    """An earlier try may have posted it, unrecorded."""

    @property
    def place(self) -> Place:
        return Place(self.row.guild_id, self.row.channel_id)

    async def send(self, message: Message, if_blocked: Message) -> int:
        """Post a message or, if the server's filter dislikes a name in it, the other one."""
        try:
            return await self.front.send(self.place, message, self.row.nonce)
        except Undelivered as failure:
            if failure.cause != "rejected":
                raise
        return await self.front.send(self.place, if_blocked, self.row.nonce + "b")


Deliver = Callable[[Delivery], Awaitable[Record | None]]


async def deliver_edit(delivery: Delivery) -> None:
    edit = Edit.model_validate_json(delivery.row.payload)
    try:
        if edit.message.unframed:
            await delivery.front.edit(delivery.place, edit.message_id, edit.message)
        else:
            await delivery.front.delete(delivery.place, edit.message_id)
    except Undelivered as failure:
        if failure.cause in _PASSING:
            raise


async def deliver_whisper(delivery: Delivery) -> None:
    try:
        await delivery.front.whisper(
            -delivery.row.channel_id, Message.model_validate_json(delivery.row.payload), delivery.row.nonce
        )
    except Undelivered as failure:
        # Many people accept no direct messages. /orders shows the same news.
        if failure.cause == "busy":
            raise


async def keep_current(delivery: Delivery, name: str, message: Message) -> Record | None:
    """Edit the message that has this name, or post it again if somebody has deleted it."""
    async with delivery.database.read() as sql:
        anchor = await queries.outbox.anchor(sql, delivery.row.channel_id, name)
    try:
        if anchor:
            await delivery.front.edit(delivery.place, anchor.message_id, message)
    except Undelivered as failure:
        if failure.cause in _PASSING:
            raise
        if failure.cause == "no-message":
            with suppress(Undelivered):
                posted = await delivery.front.send(delivery.place, message, delivery.row.nonce)
                return lambda tx: take_anchor(tx, delivery.place, name, posted, None)
    return None


async def take_anchor(
    tx: Transaction, place: Place, name: str, message_id: int, resting: Message | None, replaces: bool = False
) -> None:
    """Give the name to a new message. The one that had it comes to rest, or is deleted if this one `replaces` it."""
    old = await queries.outbox.anchor(tx.sql, place.channel_id, name)
    if old and old.resting and old.message_id != message_id:
        becomes = Message(text="") if replaces else Message.model_validate_json(old.resting)
        edit = Edit(message_id=old.message_id, message=becomes)
        await queuing.queue(tx, place, "edit", [edit], urgent=False)
    kept = resting.model_dump_json() if resting else None
    anchor = queries.AnchorRow.model_construct(**place._asdict(), name=name, message_id=message_id, resting=kept)
    await queries.outbox.set_anchor(tx.sql, anchor)
