"""Keeping a server's ratings in step with its results.

A new result changes two ratings, in its own transaction. A change to an earlier one can move everybody's, so it only
clears them, and every result is then rated afresh, a slice at a time.
"""

import asyncio

from bot.locks import Locks
from bot.messages import User
from bot.services import timers
from bot.services.ladder import rating
from bot.services.transaction import Services, Transaction
from bot.store import queries
from bot.store.queries.ladder import Played, Rating, Result

RATE = "rate"
"""The kind of deadline row that has a server's results rated afresh."""
_SLICE = 200
"""Results that are rated between two turns of the event loop. They take about 7 ms."""
_rating_afresh: Locks[int] = Locks()


async def record(
    tx: Transaction, guild_id: int, players: list[User], winner: int | None, match: tuple[int, int] | None = None
) -> None:
    """Add a result. `winner` is an index of the two `players`, or None for a draw."""
    first, second = players
    result = Result(0, int(tx.now), first.id, first.name, second.id, second.name, winner, None, None)
    if not await queries.ladder.stale(tx.sql, guild_id):
        rated = rating.after(result, await queries.ladder.ratings_of(tx.sql, guild_id, [first.id, second.id]))
        result = result._replace(first_rating=rating.points(rated[0]), second_rating=rating.points(rated[1]))
        await queries.ladder.set_ratings(tx.sql, guild_id, rated)
    await queries.ladder.add_result(tx.sql, guild_id, result, match)


async def correct(tx: Transaction, guild_id: int, result: Result, winner: int | None) -> None:
    """The result keeps its place in the order, and its players, even if a substitute has come in since."""
    if winner != result.winner:
        await queries.ladder.set_winner(tx.sql, result.id, winner)
        await queries.ladder.clear_ratings(tx.sql, guild_id)
        await rate_soon(tx, guild_id)


async def withdraw(tx: Transaction, guild_id: int, result: Result) -> None:
    await queries.ladder.remove_result(tx.sql, result.id)
    await queries.ladder.clear_ratings(tx.sql, guild_id)
    await rate_soon(tx, guild_id)


async def rate_soon(tx: Transaction, guild_id: int) -> None:
    """Have cleared ratings worked out before anybody asks for them."""
    if await queries.ladder.stale(tx.sql, guild_id):
        await timers.schedule(tx, RATE, guild_id, tx.now, 0)


async def rate_when_due(services: Services, row: queries.DeadlineRow) -> None:
    await _rate_afresh(services, row.guild_id)
    async with services.transaction(row.guild_id, awaited=False) as tx:
        await queries.deadlines.claim(tx.sql, row)


async def read(services: Services, guild_id: int, user_id: int | None) -> tuple[list[Rating], list[Played]]:
    """Return the ladder, best first, and this user's results."""
    while True:
        async with services.database.read() as sql:
            ratings = await queries.ladder.ratings_of(sql, guild_id)
            if ratings or not await queries.ladder.results_exist(sql, guild_id):
                played = (
                    await queries.ladder.played_by(sql, guild_id, user_id) if user_id and user_id in ratings else []
                )
                # A newcomer's first result may have come in between the two reads.
                return rating.ranked(ratings.values()), [each for each in played if each.opponent in ratings]
        await _rate_afresh(services, guild_id)


async def _rate_afresh(services: Services, guild_id: int) -> None:
    """Only the last transaction sets the ratings, so after a crash it all begins again."""
    async with _rating_afresh.of(guild_id):
        while True:
            async with services.database.read() as sql:
                if not await queries.ladder.stale(sql, guild_id):
                    return
                results = await queries.ladder.results_of(sql, guild_id)
            ratings: dict[int, Rating] = {}
            for start in range(0, len(results), _SLICE):
                if history := rating.replay(results[start : start + _SLICE], ratings):
                    async with services.transaction(guild_id, awaited=False) as tx:
                        await queries.ladder.set_history(tx.sql, history)
                await asyncio.sleep(0)
            async with services.transaction(guild_id, awaited=False) as tx:
                unchanged = await queries.ladder.winners(tx.sql, guild_id) == {each.id: each.winner for each in results}
                if unchanged:
                    await queries.ladder.set_ratings(tx.sql, guild_id, ratings.values())
