"""Queueing what Discord must be told, in the same transaction as the change that it reports."""

import secrets
from collections.abc import Sequence

from bot import formatting
from bot.messages import Button, Message
from bot.services.transaction import Place, Transaction
from bot.store import queries
from engine.common.stored import Stored


class Post(Stored):
    message: Message
    anchor: str | None = None
    """This message takes over from the last one posted under the same name."""
    resting: Message | None = None
    """What this one becomes when it is taken over from in turn."""


class Edit(Stored):
    message_id: int
    message: Message


async def post(
    tx: Transaction, place: Place, message: Message, *, game_id: int | None = None, anchor: str | None = None
) -> None:
    """Queue a message, split if long. Under an anchor, its buttons last only until the next one."""
    *pieces, last = formatting.split(message.text) or [""]
    kept = [control for control in message.controls if isinstance(control, Button) and control.lasting]
    changes = anchor and len(kept) < len(message.controls)
    final = Post(
        message=message.model_copy(update={"text": last}),
        anchor=anchor,
        resting=Message(text=last, controls=[*kept]) if changes else None,
    )
    await queue(tx, place, "post", [*(Post(message=Message(text=p)) for p in pieces), final], game_id)


def private_lane(user_id: int) -> int:
    """Negated, so that it cannot be a channel's id."""
    return -user_id


async def whisper(tx: Transaction, guild_id: int, user_id: int, text: str) -> None:
    await queue(tx, Place(guild_id, private_lane(user_id)), "whisper", [Message(text=formatting.split(text)[0])])


async def broadcast(tx: Transaction, notices: Sequence[tuple[Place, int, Message]]) -> None:
    """Queue a short notice for each of many games, behind everything that players are waiting for."""
    rows = (_row(tx, place, "post", Post(message=message), game_id, False) for place, game_id, message in notices)
    await queries.outbox.add(tx.sql, rows)


async def refresh(tx: Transaction, place: Place, kind: str, about: Stored, game_id: int | None = None) -> None:
    """Queue the edit of a message that is worded only when it is sent, so that one row serves many changes."""
    await queries.outbox.remove_edits(tx.sql, place.channel_id, kind)
    await queue(tx, place, kind, [about], game_id, urgent=False)


async def queue(
    tx: Transaction,
    place: Place,
    kind: str,
    payloads: Sequence[Stored],
    game_id: int | None = None,
    urgent: bool = True,
) -> None:
    await queries.outbox.add(tx.sql, (_row(tx, place, kind, payload, game_id, urgent) for payload in payloads))


def _row(
    tx: Transaction, place: Place, kind: str, payload: Stored, game_id: int | None, urgent: bool
) -> queries.OutboxRow:
    tx.written_to.add((place, urgent))
    if getattr(payload.message if isinstance(payload, Post) else payload, "ping", None):
        tx.pinged_in.add(place)
    return queries.OutboxRow.model_construct(
        kind=kind,
        urgent=urgent,
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        game_id=game_id,
        at=int(tx.now),
        nonce=secrets.token_hex(10),
        payload=payload.model_dump_json(),
    )
