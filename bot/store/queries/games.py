"""Games, their seats and their logs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from bot.shards import Shards
from bot.store.queries.deadlines import SEAT
from bot.store.queries.prepared import Connection, Prepared, as_row, of_shards, upsert
from bot.store.schema import GameRow, LogRow, SeatRow, checkpoints, deadlines, games, log, seats

KEPT = -1
"""The seat number under which a lobby keeps the member whom it has challenged. She is not yet a player."""


class Progress(NamedTuple):
    """What changes with every action."""

    snapshot: str
    entries: int
    head: str
    moved_at: int


class Found(NamedTuple):
    """A game with its seats, and the deadline of each that is awaited."""

    game: GameRow
    seats: list[SeatRow]
    deadlines: dict[int, str]


_ITS_DEADLINE = (deadlines.c.game_id == games.c.id) & (deadlines.c.kind == SEAT) & (deadlines.c.subject == seats.c.seat)
_WHOLE = select(games, seats, deadlines.c.detail).select_from(
    games.outerjoin(seats).outerjoin(deadlines, _ITS_DEADLINE)
)
_NEWEST = select(games.c.id).where(games.c.channel_id == bindparam("key")).order_by(games.c.id.desc()).limit(1)
_IN_CHANNEL = Prepared(_WHOLE.where(games.c.id == _NEWEST.correlate(None).scalar_subquery()))
_BY_ID = Prepared(_WHOLE.where(games.c.id == bindparam("key")))
_RULESET = Prepared(_NEWEST.with_only_columns(games.c.ruleset))
_CHANNEL = Prepared(select(games.c.channel_id).where(games.c.id == bindparam("key")))
_UNCHANGED = (games.c.id == bindparam("game"), games.c.version == bindparam("seen"))
_SAVE = Prepared(update(games).where(*_UNCHANGED).returning(games.c.id))
_SEATS = Prepared(select(seats).where(seats.c.game_id == bindparam("game")))
_APPEND = Prepared(insert(log))
_IN_SPAN = (log.c.game_id == bindparam("game"), log.c.number.between(bindparam("first"), bindparam("last")))
_ENTRIES = select(log.c.entry).where(*_IN_SPAN).order_by(log.c.number)
_LOG, _EXCHANGE = Prepared(_ENTRIES), Prepared(_ENTRIES.where(log.c.exchange == bindparam("wanted")))
_EARLIER = select(log.c.number).where(*_IN_SPAN, log.c.exchange < bindparam("wanted"))
_BEFORE = func.coalesce(_EARLIER.order_by(log.c.number.desc()).limit(1).correlate(None).scalar_subquery(), 0)
_SINCE = Prepared(
    select(log.c.entry).where(log.c.game_id == bindparam("game"), log.c.number > _BEFORE).order_by(log.c.number)
)
_MOVED_BY = (log.c.game_id == bindparam("game"), log.c.mover == bindparam("seat"))
_LAST_BY = Prepared(select(log.c.number).where(*_MOVED_BY).order_by(log.c.number.desc()).limit(1))


async def by_id(sql: Connection, game_id: int) -> Found | None:
    return _found(await _BY_ID(sql, {"key": game_id}))


async def in_channel(sql: Connection, channel_id: int) -> Found | None:
    """Find the channel's open game, or else the last one played there."""
    return _found(await _IN_CHANNEL(sql, {"key": channel_id}))


def _found(rows: Sequence[Sequence[Any]]) -> Found | None:
    if not rows:
        return None
    width = len(games.c)
    found = Found(as_row(GameRow, rows[0][:width]), [], {})
    for *seat_columns, deadline in (row[width:] for row in rows):
        if seat_columns[0] is not None:
            found.seats.append(as_row(SeatRow, seat_columns))
        if deadline is not None:
            found.deadlines[found.seats[-1].seat] = deadline
    return found


async def channel_of(sql: Connection, game_id: int) -> int | None:
    rows = await _CHANNEL(sql, {"key": game_id})
    return int(rows[0][0]) if rows else None


async def ruleset_in(sql: Connection, channel_id: int) -> str | None:
    rows = await _RULESET(sql, {"key": channel_id})
    return str(rows[0][0]) if rows else None


async def open_ids(sql: Connection) -> list[int]:
    return list(await sql.scalars(select(games.c.id).where(games.c.open_in > 0)))


async def played_by(sql: Connection, guild_id: int, user_id: int, ruleset: str, channel_id: int | None) -> list[int]:
    """List a user's games in a server, or in one of its channels, newest first and without tournament tables."""
    casual = (games.c.guild_id == guild_id, games.c.ruleset == ruleset, games.c.tournament_id.is_(None))
    query = select(games.c.id).join(seats).where(*casual, seats.c.user_id == user_id, seats.c.seat != KEPT)
    if channel_id is not None:
        query = query.where(games.c.channel_id == channel_id)
    return list(await sql.scalars(query.order_by(games.c.id.desc())))


async def of_campaign(sql: Connection, first_game: int) -> list[int]:
    """List a campaign's games, newest first."""
    query = select(games.c.id).where((games.c.id == first_game) | (games.c.campaign == first_game))
    return list(await sql.scalars(query.order_by(games.c.id.desc())))


async def count_open(sql: Connection, user_id: int) -> int:
    """Count the games outside tournaments that a user is in and that are not over."""
    query = select(func.count()).select_from(seats.join(games)).where(seats.c.user_id == user_id, seats.c.seat != KEPT)
    return await sql.scalar(query.where(games.c.open_in.is_not(None), games.c.tournament_id.is_(None))) or 0


async def last_move(sql: Connection, shards: Shards) -> int:
    return await sql.scalar(select(func.max(games.c.moved_at)).where(of_shards(shards, games))) or 0


async def create(
    sql: Connection,
    guild_id: int,
    channel_id: int,
    ruleset: str,
    tournament_id: int | None,
    lineage: tuple[int | None, bool],
    opened_in: int | None = None,
) -> int | None:
    """Add a row that is yet to be saved to, and return its id. None means that the channel has an open game."""
    row = {"guild_id": guild_id, "channel_id": channel_id, "ruleset": ruleset, "tournament_id": tournament_id}
    row |= {"open_in": channel_id, "campaign": lineage[0], "rematch": lineage[1], "opened_in": opened_in}
    row |= {"version": 0, **Progress(snapshot="", entries=0, head="", moved_at=0)._asdict()}
    try:
        made = await sql.execute(insert(games).returning(games.c.id), row)
    except IntegrityError:
        return None
    return int(made.scalar_one())


async def save(sql: Connection, game_id: int, version: int, progress: Progress) -> bool:
    """False if the game is no longer at the version that was loaded."""
    values = {"game": game_id, "seen": version, "version": version + 1, **progress._asdict()}
    return bool(await _SAVE(sql, values))


async def close(sql: Connection, game_id: int) -> None:
    """It is over, which frees its channel."""
    await sql.execute(update(games).filter_by(id=game_id).values(open_in=None))


async def move(sql: Connection, game_id: int, channel_id: int) -> None:
    await sql.execute(update(games).filter_by(id=game_id).values(channel_id=channel_id, open_in=channel_id))


async def seats_of(sql: Connection, game_id: int) -> list[SeatRow]:
    return [as_row(SeatRow, row) for row in await _SEATS(sql, {"game": game_id})]


async def add_seat(sql: Connection, seat: SeatRow) -> None:
    await sql.execute(insert(seats), seat.model_dump())


async def remove_seat(sql: Connection, game_id: int, seat: int) -> None:
    await sql.execute(delete(seats).filter_by(game_id=game_id, seat=seat))


async def give_seat(sql: Connection, game_id: int, seat: int, user_id: int, name: str) -> None:
    await sql.execute(update(seats).filter_by(game_id=game_id, seat=seat).values(user_id=user_id, name=name))


async def set_clock(sql: Connection, game_id: int, seat: int, clock: str) -> None:
    await sql.execute(update(seats).filter_by(game_id=game_id, seat=seat).values(clock=clock))


async def append_log(sql: Connection, entries: list[LogRow]) -> None:
    await _APPEND(sql, *(entry.model_dump() for entry in entries))


async def read_log(sql: Connection, game_id: int, first: int, last: int, exchange: int | None) -> list[str]:
    span = {"game": game_id, "first": first, "last": last}
    rows = await (_LOG(sql, span) if exchange is None else _EXCHANGE(sql, span | {"wanted": exchange}))
    return [entry for (entry,) in rows]


async def log_size(sql: Connection, game_id: int) -> int:
    """Count the characters in a game's log."""
    return await sql.scalar(select(func.sum(func.length(log.c.entry))).where(log.c.game_id == game_id)) or 0


async def log_since(sql: Connection, game_id: int, exchange: int, open_at: int) -> list[str]:
    """Read the log from where an exchange last began before the entry `open_at`. An undo makes one begin again."""
    rows = await _SINCE(sql, {"game": game_id, "first": 1, "last": open_at, "wanted": exchange})
    return [entry for (entry,) in rows]


async def last_entry_by(sql: Connection, game_id: int, seat: int) -> int | None:
    """The number of the last move that this seat's player made in person."""
    rows = await _LAST_BY(sql, {"game": game_id, "seat": seat})
    return int(rows[0][0]) if rows else None


async def keep_checkpoint(sql: Connection, game_id: int, seat: int, position: str) -> None:
    await upsert(sql, checkpoints, {"game_id": game_id, "seat": seat, "position": position})


async def checkpoints_of(sql: Connection, game_id: int) -> dict[int, str]:
    query = select(checkpoints.c.seat, checkpoints.c.position).filter_by(game_id=game_id)
    return {row.seat: row.position for row in await sql.execute(query)}


async def remove_checkpoints(sql: Connection, game_id: int) -> None:
    await sql.execute(delete(checkpoints).filter_by(game_id=game_id))
