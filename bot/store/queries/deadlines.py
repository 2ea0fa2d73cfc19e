"""Things to do at a time: a game's seats have rows of their own, and a tournament schedules others."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, bindparam, delete, func, insert, select, update

from bot.shards import Shards
from bot.store.queries.prepared import Connection, Prepared, as_row, of_shards
from bot.store.schema import DeadlineRow, deadlines, games

SEAT = "wait"
"""The kind of row that an awaited seat has."""


class SeatClock(NamedTuple):
    """A seat's row, with where its game is played."""

    id: int
    game_id: int
    guild_id: int
    channel_id: int
    detail: str


class Change(NamedTuple):
    row: int
    was: str
    due: float | None
    detail: str


_OF_GAME = (deadlines.c.game_id == bindparam("game"), deadlines.c.kind == SEAT)
_OF_SEAT = (*_OF_GAME, deadlines.c.subject == bindparam("seat"))
_SELECT = Prepared(select(deadlines.c.subject, deadlines.c.detail).where(*_OF_GAME))
_DELETE = Prepared(delete(deadlines).where(*_OF_SEAT))
_UPDATE = Prepared(update(deadlines).where(*_OF_SEAT))
_INSERT = Prepared(insert(deadlines))
_CLOCKS = (
    select(*deadlines.c["id", "game_id", "guild_id"], games.c.channel_id, deadlines.c.detail)
    .select_from(deadlines.join(games))
    .where(deadlines.c.kind == SEAT)
)


async def earliest(sql: Connection, shards: Shards, but: Collection[int] = ()) -> float | None:
    timed = (deadlines.c.due.is_not(None), of_shards(shards, deadlines), deadlines.c.id.not_in(list(but)))
    due: float | None = await sql.scalar(select(deadlines.c.due).where(*timed).order_by(deadlines.c.due).limit(1))
    return due


async def overdue(
    sql: Connection, shards: Shards, now: float, most: int, but: Collection[int] = ()
) -> list[DeadlineRow]:
    query = select(deadlines).where(deadlines.c.due <= now, of_shards(shards, deadlines))
    query = query.where(deadlines.c.id.not_in(list(but)))
    return [
        as_row(DeadlineRow, row)
        for row in await sql.execute(query.order_by(deadlines.c.due, deadlines.c.id).limit(most))
    ]


async def count_before(sql: Connection, moment: float) -> int:
    return await sql.scalar(select(func.count()).where(deadlines.c.due < moment)) or 0


async def postpone(sql: Connection, row: DeadlineRow, due: float) -> None:
    """Move a row, unless somebody else has moved or stopped it since it was read."""
    await sql.execute(update(deadlines).filter_by(id=row.id, due=row.due).values(due=due))


async def claim(sql: Connection, row: DeadlineRow) -> bool:
    """Remove a row. False if somebody else got there first."""
    return bool((await sql.execute(delete(deadlines).filter_by(id=row.id, due=row.due))).rowcount)


# Seats


async def of_game(sql: Connection, game_id: int) -> dict[int, str]:
    """Each awaited seat's detail."""
    return dict(await _SELECT(sql, {"game": game_id}))


async def add_seats(sql: Connection, guild_id: int, game_id: int, details: dict[int, str]) -> None:
    shared = {"kind": SEAT, "guild_id": guild_id, "game_id": game_id}
    await _INSERT(sql, *(shared | {"subject": seat, "detail": detail} for seat, detail in details.items()))


async def remove_seats(sql: Connection, game_id: int, closed: Collection[int]) -> None:
    await _DELETE(sql, *({"game": game_id, "seat": seat} for seat in closed))


async def save_seat(sql: Connection, game_id: int, seat: int, due: float | None, detail: str) -> None:
    await _UPDATE(sql, {"game": game_id, "seat": seat, "due": due, "detail": detail})


async def ticking(sql: Connection, shards: Shards) -> list[SeatClock]:
    query = _CLOCKS.where(deadlines.c.due.is_not(None), of_shards(shards, deadlines))
    return [SeatClock._make(row) for row in await sql.execute(query)]


async def change_if_unchanged(sql: Connection, changes: list[Change]) -> None:
    """For a transaction that takes no guild's turn: on PostgreSQL a player may have changed a row since it was read."""
    unchanged = update(deadlines).where(deadlines.c.id == bindparam("row"), deadlines.c.detail == bindparam("was"))
    if changes:
        await sql.execute(unchanged, [change._asdict() for change in changes])


# Rows that belong to no game


async def schedule(sql: Connection, kind: str, guild_id: int, subject: int, due: float, detail: str) -> None:
    await _INSERT(sql, {"kind": kind, "guild_id": guild_id, "subject": subject, "due": due, "detail": detail})


async def scheduled_for(sql: Connection, kind: str, subject: int) -> float | None:
    due: float | None = await sql.scalar(select(deadlines.c.due).where(_scheduled(kind, subject)))
    return due


async def scheduled(sql: Connection, kind: str, subject: int) -> list[DeadlineRow]:
    return [as_row(DeadlineRow, row) for row in await sql.execute(select(deadlines).where(_scheduled(kind, subject)))]


async def shift(sql: Connection, row_ids: Collection[int], seconds: float) -> None:
    await sql.execute(update(deadlines).where(deadlines.c.id.in_(row_ids)).values(due=deadlines.c.due + seconds))


async def unschedule(sql: Connection, kind: str, subject: int) -> None:
    await sql.execute(delete(deadlines).where(_scheduled(kind, subject)))


async def delay(sql: Connection, shards: Shards, kinds: Collection[str], after: float, seconds: float) -> None:
    later = (deadlines.c.kind.in_(kinds), deadlines.c.due > after, of_shards(shards, deadlines))
    await sql.execute(update(deadlines).where(*later).values(due=deadlines.c.due + seconds))


def _scheduled(kind: str, subject: int) -> ColumnElement[bool]:
    return and_(deadlines.c.game_id.is_(None), deadlines.c.kind == kind, deadlines.c.subject == subject)
