"""Looking back at games that have been played."""

from typing import NamedTuple

from sqlalchemy import select

from bot.store.queries.prepared import Connection
from bot.store.schema import games, log


class Finished(NamedTuple):
    id: int
    ruleset: str
    moved_at: int


async def finished_in(sql: Connection, channel_id: int, most: int) -> list[Finished]:
    """A channel's finished games, latest first."""
    query = select(*games.c[Finished._fields]).where(games.c.channel_id == channel_id, games.c.open_in.is_(None))
    return [Finished._make(row) for row in await sql.execute(query.order_by(games.c.id.desc()).limit(most))]


async def exchange_numbers(sql: Connection, game_id: int) -> dict[int, int]:
    """The exchange that each entry of the log belongs to, by the entry's number."""
    rows = await sql.execute(select(log.c.number, log.c.exchange).filter_by(game_id=game_id))
    return {row.number: row.exchange for row in rows}
