"""Carrying out one outbox row of each kind."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, bindparam, select

from bot.messages import Button, Message, Press, moment
from bot.services.games import loaded_game, prompt_message, seat_deadlines
from bot.services.outbox import queuing
from bot.services.outbox.front_end import FrontEnd, Undelivered
from bot.services.outbox.queuing import Edit, Post
from bot.services.transaction import Clock, Place, Transaction
from bot.store.database import Database, upsert
from bot.store.prepared import Prepared
from bot.store.schema import anchors
from engine.common.markup import mark, render

Receipt = Callable[[Transaction], Awaitable[None]]
"""Records a delivery, in the transaction that removes its row."""


@dataclass(frozen=True)
class Delivery:
    front: FrontEnd
    database: Database
    clock: Clock
    row: Row[Any]

    @property
    def place(self) -> Place:
        return Place(self.row.guild_id, self.row.channel_id)


Deliver = Callable[[Delivery], Awaitable[Receipt | None]]

_NAMED = (anchors.c.channel_id == bindparam("channel"), anchors.c.name == bindparam("name"))
_ANCHOR = Prepared(select(anchors).where(*_NAMED))


async def deliver_post(delivery: Delivery) -> Receipt | None:
    post = Post.model_validate_json(delivery.row.payload)
    message = await _completed(delivery, post)
    try:
        message_id = await delivery.front.send(delivery.place, message, delivery.row.nonce)
    except Undelivered as failure:
        if failure.cause != "rejected":
            raise
        message_id = await delivery.front.send(delivery.place, _stand_in(delivery, message), delivery.row.nonce + "b")
        post.resting = None

    async def record(tx: Transaction) -> None:
        if post.prompt is not None:
            await seat_deadlines.start_clocks(tx, delivery.row.game_id, post.prompt)
        if post.anchor:
            await take_anchor(tx, delivery.place, post.anchor, message_id, post.resting)

    return record


async def deliver_edit(delivery: Delivery) -> None:
    edit = Edit.model_validate_json(delivery.row.payload)
    # Tidying an old message is a courtesy: its buttons refuse a late press anyway.
    with suppress(Undelivered):
        await delivery.front.edit(delivery.place, edit.message_id, edit.message)


async def deliver_whisper(delivery: Delivery) -> None:
    try:
        await delivery.front.whisper(
            -delivery.row.channel_id, Message.model_validate_json(delivery.row.payload), delivery.row.nonce
        )
    except Undelivered as failure:
        # Many people accept no direct messages. /orders shows the same news.
        if failure.cause == "busy":
            raise


async def keep_current(delivery: Delivery, name: str, message: Message) -> Receipt | None:
    """Edit the message that has this name, or post it again if somebody has deleted it."""
    async with delivery.database.read() as sql:
        anchor = await _ANCHOR.first(sql, {"channel": delivery.row.channel_id, "name": name})
    try:
        if anchor:
            await delivery.front.edit(delivery.place, anchor.message_id, message)
    except Undelivered as failure:
        if failure.cause == "busy":
            raise
        if failure.cause == "no-message":
            with suppress(Undelivered):
                posted = await delivery.front.send(delivery.place, message, delivery.row.nonce)
                return lambda tx: take_anchor(tx, delivery.place, name, posted, None)
    return None


async def take_anchor(tx: Transaction, place: Place, name: str, message_id: int, resting: Message | None) -> None:
    old = await _ANCHOR.first(tx.sql, {"channel": place.channel_id, "name": name})
    if old and old.resting:
        edit = Edit(message_id=old.message_id, message=Message.model_validate_json(old.resting))
        await queuing.queue(tx, place, "edit", [edit], urgent=False)
    row = {"name": name, "message_id": message_id, "resting": resting and resting.model_dump_json()}
    await upsert(tx.sql, anchors, place._asdict() | row)


async def _completed(delivery: Delivery, post: Post) -> Message:
    """Add what is known only as a prompt goes out: each seat's deadline, and whether it is still open."""
    if post.entry is None:
        return post.message
    loaded = None
    async with delivery.database.read() as sql:
        open_waits = await seat_deadlines.of_game(sql, delivery.row.game_id)
        with suppress(loaded_game.Unreadable):
            loaded = await loaded_game.by_id(sql, delivery.row.game_id)
    answers = prompt_message.controls(loaded) if loaded and loaded.entries == post.entry else []
    text = fill_deadlines(post.message.text, open_waits, delivery.clock())
    return post.message.model_copy(update={"text": text, "controls": [*answers, *post.message.controls]})


def fill_deadlines(text: str, open_waits: dict[int, seat_deadlines.SeatDeadline], now: float) -> str:
    def fill(kind: str, value: str) -> str:
        if kind != "due":
            return mark(kind, value)
        deadline = open_waits[int(value)].deadline_from(now) if int(value) in open_waits else None
        return moment(deadline or now)

    return render(text, str, fill)


def _stand_in(delivery: Delivery, blocked: Message) -> Message:
    """The same news without anybody's own words, for when a server's filter blocks them."""
    text = " ".join(mark("user", f"{user}:") for user in blocked.ping)
    text += " This server would not let me post a message, probably because of a name or words in it."
    show = Button(label="Show me", press=Press(command="board", game=delivery.row.game_id), style="primary")
    return Message(text=text.strip(), controls=[show] if delivery.row.game_id else [], ping=blocked.ping)
