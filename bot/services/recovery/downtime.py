"""Giving players back the time for which the bot was down, or their shard cut off.

A shard's outage is a row of `facts` from its beginning until the transaction that gives its time back. So it
outlasts a restart, and is never made up twice.
"""

import logging
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Row, bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Button, Message, Press
from bot.services.games import seat_deadlines
from bot.services.outbox import queuing
from bot.services.tournaments import running
from bot.services.transaction import Place, Transaction
from bot.shards import ALL, Shards
from bot.store.database import upsert
from bot.store.schema import deadlines, facts, games
from engine.common.durations import MINUTE

logger = logging.getLogger(__name__)

_WORTH_SAYING = 10 * MINUTE
_BLINK = 1
"""Seconds of outage that cost nobody anything. Discord asks every shard to reconnect from time to time."""
_DOWN = "down:"
_NOTICE = "I was offline, so the clocks have been given that time back."
# This transaction takes no guild's turn, so on PostgreSQL a player may have changed the row since it was read.
_IF_UNCHANGED = update(deadlines).where(deadlines.c.id == bindparam("row"), deadlines.c.detail == bindparam("was"))


async def mark_alive(tx: Transaction, shards: Shards) -> None:
    await upsert(tx.sql, facts, {"name": f"alive:{shards}", "value": str(tx.now)})


async def last_alive(sql: AsyncConnection, shards: Shards) -> float:
    """When the bot stopped or, after a crash, its last sign of life, which errs on the players' side."""
    marks = await sql.scalars(select(facts.c.value).where(facts.c.name.in_([f"alive:{shards}", f"alive:{ALL}"])))
    moved = await sql.scalar(select(func.max(games.c.moved_at)).where(shards.rows(games.c.guild_id)))
    return max([float(moved or 0), *map(float, marks)])


async def begin_outage(tx: Transaction, shards: Shards, since: float) -> None:
    """A shard that is in an outage already keeps the earlier beginning."""
    for shard in shards.each():
        name = _outage_name(shard)
        stored = await tx.sql.scalar(select(facts.c.value).where(facts.c.name == name))
        if since and (stored is None or since < float(stored)):
            await upsert(tx.sql, facts, {"name": name, "value": str(since)})


async def end_outage(tx: Transaction, shard: Shards) -> None:
    await _recut_outages(tx, shard.count)
    ended = delete(facts).where(facts.c.name == _outage_name(shard))
    since = await tx.sql.scalar(ended.returning(facts.c.value))
    if since is not None and tx.now - float(since) >= _BLINK:
        await _give_back(tx, shard, float(since))


async def make_up(tx: Transaction, shards: Shards, down_since: float) -> None:
    """A whole outage at once, for a database that no process is serving."""
    await begin_outage(tx, shards, down_since)
    for shard in shards.each():
        await end_outage(tx, shard)
    await mark_alive(tx, shards)


def _outage_name(shard: Shards) -> str:
    return f"{_DOWN}{shard.ids[0]}/{shard.count}"


async def _recut_outages(tx: Transaction, count: int) -> None:
    """The number of shards may be unknown until one connects, and may differ from the last process's."""
    others = delete(facts).where(facts.c.name.startswith(_DOWN), ~facts.c.name.endswith(f"/{count}"))
    for name, since in (await tx.sql.execute(others.returning(facts.c.name, facts.c.value))).all():
        number, old_count = name.removeprefix(_DOWN).split("/")
        shard = Shards(int(old_count), (int(number),))
        await begin_outage(tx, shard.recut(count), float(since))


async def _give_back(tx: Transaction, shards: Shards, down_since: float) -> None:
    mine = shards.rows(deadlines.c.guild_id)
    ticking = select(deadlines, games.c.channel_id).join(games).where(deadlines.c.kind == seat_deadlines.KIND, mine)
    changes, told = [], {}
    for row in (await tx.sql.execute(ticking.where(deadlines.c.due.is_not(None)))).all():
        if (wait := _read(row)) and (given := wait.give_back(down_since, tx.now)):
            changes.append({"row": row.id, "was": row.detail, "due": wait.due, "detail": wait.model_dump_json()})
            if given >= _WORTH_SAYING:
                told[row.game_id] = Place(row.guild_id, row.channel_id)
    if changes:
        await tx.sql.execute(_IF_UNCHANGED, changes)
    await queuing.broadcast(tx, [(place, game_id, _notice(game_id)) for game_id, place in told.items()])
    events = (deadlines.c.kind.in_([running.ROUND, running.CLAIM]), deadlines.c.due > down_since, mine)
    await tx.sql.execute(update(deadlines).where(*events).values(due=deadlines.c.due + (tx.now - down_since)))


def _read(row: Row[Any]) -> seat_deadlines.SeatDeadline | None:
    try:
        return seat_deadlines.SeatDeadline.model_validate_json(row.detail)
    except ValidationError:
        logger.error("game=%s has a clock that cannot be read", row.game_id)
        return None


def _notice(game_id: int) -> Message:
    return Message(text=_NOTICE, controls=[Button(label="Show me", press=Press(command="board", game=game_id))])
