"""Queueing what Discord must be told, in the same transaction as the change that it reports."""

import secrets
from collections.abc import Sequence

from sqlalchemy import bindparam, delete, false, insert

from bot import formatting
from bot.messages import Button, Message
from bot.services.transaction import Place, Transaction
from bot.store.prepared import Prepared
from bot.store.schema import outbox
from engine.common.stored import Stored


class Post(Stored):
    message: Message
    anchor: str | None = None
    """This message takes over from the last one posted under the same name."""
    resting: Message | None = None
    """What this one becomes when it is taken over from in turn."""
    prompt: int | None = None
    """The prompt whose clocks start when this is posted."""
    entry: int | None = None
    """If its game still stands at this log entry when it is posted, it gets the open prompt's controls."""


class Edit(Stored):
    message_id: int
    message: Message


_INSERT = Prepared(insert(outbox))
_TIDYING = (outbox.c.channel_id == bindparam("channel"), outbox.c.urgent == false())
_STALE = Prepared(delete(outbox).where(*_TIDYING, outbox.c.kind == bindparam("stale")))


async def post(
    tx: Transaction,
    place: Place,
    message: Message,
    *,
    game_id: int | None = None,
    passing: str = "",
    anchor: str | None = None,
    prompt: int | None = None,
    entry: int | None = None,
) -> None:
    """Queue a message, split if long. `passing` is a last paragraph that is true only until the next one."""
    pieces = formatting.split(message.text)
    lasting = pieces.pop() if pieces else ""
    last = f"{lasting}\n\n{passing}".strip()
    if not formatting.fits(last):
        *more, last = formatting.split(passing)
        pieces, lasting = [*pieces, *filter(None, [lasting]), *more], ""
    kept = [control for control in message.controls if isinstance(control, Button) and control.lasting]
    changes = anchor and (passing or len(kept) < len(message.controls))
    final = Post(
        message=message.model_copy(update={"text": last}),
        anchor=anchor,
        resting=Message(text=lasting or "(This prompt has closed.)", controls=[*kept]) if changes else None,
        prompt=prompt,
        entry=entry,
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
    await _INSERT(tx.sql, *rows)


async def refresh(tx: Transaction, place: Place, kind: str, about: Stored, game_id: int | None = None) -> None:
    """Queue the edit of a message that is worded only when it is sent, so that one row serves many changes."""
    await _STALE(tx.sql, {"channel": place.channel_id, "stale": kind})
    await queue(tx, place, kind, [about], game_id, urgent=False)


async def queue(
    tx: Transaction,
    place: Place,
    kind: str,
    payloads: Sequence[Stored],
    game_id: int | None = None,
    urgent: bool = True,
) -> None:
    await _INSERT(tx.sql, *(_row(tx, place, kind, payload, game_id, urgent) for payload in payloads))


def _row(
    tx: Transaction, place: Place, kind: str, payload: Stored, game_id: int | None, urgent: bool
) -> dict[str, object]:
    tx.written_to.add((place, urgent))
    row = {"kind": kind, "urgent": urgent, "game_id": game_id, "at": int(tx.now), **place._asdict()}
    return row | {"nonce": secrets.token_hex(10), "payload": payload.model_dump_json()}
