"""What Discord has yet to be told, and the posted messages that will be edited later."""

from collections.abc import Iterable
from functools import cache

from sqlalchemy import bindparam, delete, false, func, insert, select, update

from bot.shards import Shards
from bot.store.queries.prepared import Connection, Prepared, as_row, of_shards, upsert
from bot.store.schema import AnchorRow, OutboxRow, anchors, outbox

BATCH = 20


_IN_CHANNEL = outbox.c.channel_id == bindparam("channel")
_INSERT = Prepared(insert(outbox))
_DONE = Prepared(delete(outbox).where(outbox.c.id == bindparam("row")))
_STALE = Prepared(delete(outbox).where(_IN_CHANNEL, outbox.c.urgent == false(), outbox.c.kind == bindparam("stale")))
_LATER = Prepared(
    select(outbox)
    .where(_IN_CHANNEL, outbox.c.kind == bindparam("kind"), outbox.c.id > bindparam("after"))
    .order_by(outbox.c.id)
    .limit(1)
)
_NAMED = (anchors.c.channel_id == bindparam("channel"), anchors.c.name == bindparam("name"))
_ANCHOR = Prepared(select(anchors).where(*_NAMED))


async def add(sql: Connection, rows: Iterable[OutboxRow]) -> None:
    await _INSERT(sql, *(row.model_dump(exclude={"id"}) for row in rows))


async def pending(sql: Connection, shards: Shards, channel_id: int, urgent: bool, after: int = 0) -> list[OutboxRow]:
    """The next `BATCH` rows of one lane that follow the row `after`, oldest first."""
    rows = await _pending(shards)(sql, {"channel": channel_id, "urgent": urgent, "after": after})
    return [as_row(OutboxRow, row) for row in rows]


async def following(sql: Connection, row: OutboxRow) -> OutboxRow | None:
    """The channel's next row of the same kind."""
    rows = await _LATER(sql, {"channel": row.channel_id, "kind": row.kind, "after": row.id})
    return as_row(OutboxRow, rows[0]) if rows else None


async def lanes(sql: Connection, shards: Shards) -> list[tuple[int, int, bool]]:
    """Each guild and channel that has rows, and whether they are urgent."""
    query = select(outbox.c.guild_id, outbox.c.channel_id, outbox.c.urgent).where(of_shards(shards, outbox)).distinct()
    return [(guild_id, channel_id, urgent) for guild_id, channel_id, urgent in await sql.execute(query)]


async def held_up(sql: Connection, since: int) -> list[int]:
    """The channels with a post that was queued before then."""
    return list(await sql.scalars(select(outbox.c.channel_id).where(outbox.c.urgent, outbox.c.at < since).distinct()))


async def remove(sql: Connection, *row_ids: int) -> None:
    await _DONE(sql, *({"row": row_id} for row_id in row_ids))


async def remove_edits(sql: Connection, channel_id: int, kind: str) -> None:
    await _STALE(sql, {"channel": channel_id, "stale": kind})


async def clear_channel(sql: Connection, channel_id: int, except_game: int | None = None) -> None:
    unposted = delete(outbox).filter_by(channel_id=channel_id)
    if except_game:
        unposted = unposted.where(outbox.c.game_id.is_distinct_from(except_game))
    await sql.execute(unposted)
    await sql.execute(delete(anchors).filter_by(channel_id=channel_id))


async def redirect(sql: Connection, game_id: int, channel_id: int) -> None:
    await sql.execute(update(outbox).filter_by(game_id=game_id).values(channel_id=channel_id))


async def anchor(sql: Connection, channel_id: int, name: str) -> AnchorRow | None:
    rows = await _ANCHOR(sql, {"channel": channel_id, "name": name})
    return as_row(AnchorRow, rows[0]) if rows else None


async def newest_anchored(sql: Connection, channel_id: int) -> int:
    """The id of the channel's newest message that is on record, or 0."""
    return await sql.scalar(select(func.max(anchors.c.message_id)).where(anchors.c.channel_id == channel_id)) or 0


async def set_anchor(sql: Connection, new: AnchorRow) -> None:
    await upsert(sql, anchors, new.model_dump())


@cache
def _pending(shards: Shards) -> Prepared:
    lane = (_IN_CHANNEL, outbox.c.urgent == bindparam("urgent"), of_shards(shards, outbox))
    later = select(outbox).where(*lane, outbox.c.id > bindparam("after"))
    return Prepared(later.order_by(outbox.c.id).limit(BATCH))
