"""Giving players back the time for which the bot was down."""

import logging
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Row, bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Button, Message, Press
from bot.services import outbox, waits
from bot.services.tournaments import running
from bot.services.work import Place, Work
from bot.shards import ALL, Shards
from bot.store.database import upsert
from bot.store.schema import deadlines, facts, games
from engine.durations import MINUTE

logger = logging.getLogger(__name__)

_WORTH_SAYING = 10 * MINUTE
_NOTICE = "I was offline, so the clocks have been given that time back."
# This transaction takes no guild's turn, so on PostgreSQL a player may have changed the row since it was read.
_IF_UNCHANGED = update(deadlines).where(deadlines.c.id == bindparam("row"), deadlines.c.detail == bindparam("was"))


async def mark_alive(work: Work, shards: Shards) -> None:
    await upsert(work.sql, facts, {"name": f"alive:{shards}", "value": str(work.now)})


async def last_alive(sql: AsyncConnection, shards: Shards) -> float:
    """When the bot stopped or, after a crash, its last sign of life, which errs on the players' side."""
    marks = await sql.scalars(select(facts.c.value).where(facts.c.name.in_([f"alive:{shards}", f"alive:{ALL}"])))
    moved = await sql.scalar(select(func.max(games.c.moved_at)).where(shards.rows(games.c.guild_id)))
    return max([float(moved or 0), *map(float, marks)])


async def make_up(work: Work, shards: Shards, down_since: float) -> None:
    mine = shards.rows(deadlines.c.guild_id)
    ticking = select(deadlines, games.c.channel_id).join(games).where(deadlines.c.kind == waits.KIND, mine)
    changes, told = [], {}
    for row in (await work.sql.execute(ticking.where(deadlines.c.due.is_not(None)))).all():
        if (wait := _read(row)) and (given := wait.give_back(down_since, work.now)):
            changes.append({"row": row.id, "was": row.detail, "due": wait.due, "detail": wait.model_dump_json()})
            if given >= _WORTH_SAYING:
                told[row.game_id] = Place(row.guild_id, row.channel_id)
    if changes:
        await work.sql.execute(_IF_UNCHANGED, changes)
    await outbox.broadcast(work, [(place, game_id, _notice(game_id)) for game_id, place in told.items()])
    if 0 < down_since < work.now:
        events = (deadlines.c.kind.in_([running.ROUND, running.CLAIM]), deadlines.c.due > down_since, mine)
        await work.sql.execute(update(deadlines).where(*events).values(due=deadlines.c.due + (work.now - down_since)))
    await mark_alive(work, shards)


def _read(row: Row[Any]) -> waits.Wait | None:
    try:
        return waits.Wait.model_validate_json(row.detail)
    except ValidationError:
        logger.error("game=%s has a clock that cannot be read", row.game_id)
        return None


def _notice(game_id: int) -> Message:
    return Message(text=_NOTICE, controls=[Button(label="Show me", press=Press(command="board", game=game_id))])
