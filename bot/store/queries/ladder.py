"""A server's rated results, and the ratings that follow from them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import BigInteger, bindparam, delete, insert, inspect, or_, select, update

from bot.store.queries.prepared import Connection, Prepared, upsert
from bot.store.schema import log, ratings, results


class Result(NamedTuple):
    id: int
    at: int
    first_id: int
    first_name: str
    second_id: int
    second_name: str
    winner: int | None
    first_rating: int | None
    second_rating: int | None


class Rating(NamedTuple):
    user_id: int
    name: str
    mu: float
    sigma: float
    wins: int
    draws: int
    losses: int


class Played(NamedTuple):
    """A result as one of its players sees it."""

    id: int
    at: int
    opponent: int
    won: bool | None
    """None is a draw."""
    rating: int | None


_GUILD = bindparam("guild", type_=BigInteger)
_PAGE = 1000
_LATER = (results.c.guild_id == _GUILD, results.c.id > bindparam("after"))
_RESULTS = Prepared(select(*results.c[Result._fields]).where(*_LATER).order_by(results.c.id).limit(_PAGE))
_WINNERS = Prepared(select(results.c.id, results.c.winner).where(results.c.guild_id == _GUILD))
_RATINGS = Prepared(select(*ratings.c[Rating._fields]).where(ratings.c.guild_id == _GUILD))
_HAS_RESULTS = select(results.c.id).where(results.c.guild_id == _GUILD).exists()
_STALE = Prepared(select(_HAS_RESULTS & ~select(ratings.c.user_id).where(ratings.c.guild_id == _GUILD).exists()))
_PLAYED = [
    Prepared(
        select(*results.c["id", "at", f"{other}_id", "winner", f"{own}_rating"]).where(
            results.c[f"{own}_id"] == bindparam("user"), results.c.guild_id == _GUILD
        )
    )
    for own, other in (("first", "second"), ("second", "first"))
]


async def results_of(sql: Connection, guild_id: int) -> list[Result]:
    """List them oldest first. They are read a page at a time, so that other games go on in between."""
    found: list[Result] = []
    while page := await _RESULTS(sql, {"guild": guild_id, "after": found[-1].id if found else 0}):
        found += map(Result._make, page)
    return found


async def winners(sql: Connection, guild_id: int) -> dict[int, int | None]:
    """Read who won each result, by its id. Nothing else that ratings follow from can change."""
    return dict(await _WINNERS(sql, {"guild": guild_id}))


async def played_by(sql: Connection, guild_id: int, user_id: int) -> list[Played]:
    """List one player's results, oldest first."""
    return sorted(
        [
            Played(number, at, opponent, None if winner is None else winner == side, rating)
            for side, query in enumerate(_PLAYED)
            for number, at, opponent, winner, rating in await query(sql, {"guild": guild_id, "user": user_id})
        ]
    )


async def has_moves(sql: Connection, game_id: int) -> bool:
    """Say whether a player has made a move of this game in person."""
    moves = select(log.c.number).where(log.c.game_id == game_id, log.c.mover.is_not(None))
    return bool(await sql.scalar(select(moves.exists())))


async def substitutions(sql: Connection, game_id: int) -> list[str]:
    """Read the entries of a game's log in which a seat changed hands."""
    query = select(log.c.entry).where(log.c.game_id == game_id, log.c.entry.contains('"action":"substitute"'))
    return list(await sql.scalars(query))


async def add_result(sql: Connection, guild_id: int, result: Result, match: tuple[int, int] | None) -> None:
    """The database numbers it. `match` is a tournament's id and its match's."""
    tournament_id, match_id = match or (None, None)
    row = {name: value for name, value in result._asdict().items() if name != "id"}
    await sql.execute(insert(results), row | {"guild_id": guild_id, "tournament_id": tournament_id, "match": match_id})


async def result_of_match(sql: Connection, tournament_id: int, match: int) -> Result | None:
    query = select(*results.c[Result._fields]).filter_by(tournament_id=tournament_id, match=match)
    row = (await sql.execute(query)).first()
    return Result._make(row) if row else None


async def set_winner(sql: Connection, result_id: int, winner: int | None) -> None:
    await sql.execute(update(results).filter_by(id=result_id).values(winner=winner))


async def remove_result(sql: Connection, result_id: int) -> None:
    await sql.execute(delete(results).filter_by(id=result_id))


async def set_history(sql: Connection, history: Mapping[int, tuple[int, int]]) -> None:
    """Set the ratings that each result left its players with, by its id."""
    rows = [{"result": key, "first_rating": first, "second_rating": second} for key, (first, second) in history.items()]
    await sql.execute(update(results).where(results.c.id == bindparam("result")), rows)


async def ratings_of(sql: Connection, guild_id: int, users: Collection[int] | None = None) -> dict[int, Rating]:
    """Read everyone's, or only these users', by user id."""
    rows: Sequence[Sequence[object]]
    if users is None:
        rows = await _RATINGS(sql, {"guild": guild_id})
    else:
        query = select(*ratings.c[Rating._fields]).where(ratings.c.guild_id == guild_id, ratings.c.user_id.in_(users))
        rows = (await sql.execute(query)).all()
    return {each.user_id: each for each in map(Rating._make, rows)}


async def set_ratings(sql: Connection, guild_id: int, changed: Iterable[Rating]) -> None:
    for rating in changed:
        await upsert(sql, ratings, {"guild_id": guild_id, **rating._asdict()})


async def clear_ratings(sql: Connection, guild_id: int) -> None:
    await sql.execute(delete(ratings).filter_by(guild_id=guild_id))


async def results_exist(sql: Connection, guild_id: int) -> bool:
    return bool(await sql.scalar(select(_HAS_RESULTS), {"guild": guild_id}))


async def stale(sql: Connection, guild_id: int) -> bool:
    """Say whether a server has results but no ratings, which must then be worked out afresh."""
    return bool((await _STALE(sql, {"guild": guild_id}))[0][0])


async def erase(sql: Connection, user_id: int, guild_id: int | None) -> None:
    """Remove a player's results, in one server or in all. A backup may be older than these tables."""
    if not await sql.run_sync(lambda connection: inspect(connection).has_table(results.name)):
        return
    theirs = delete(results).where(or_(results.c.first_id == user_id, results.c.second_id == user_id))
    if guild_id is not None:
        theirs = theirs.filter_by(guild_id=guild_id)
    for each in set(await sql.scalars(theirs.returning(results.c.guild_id))):
        await clear_ratings(sql, each)
