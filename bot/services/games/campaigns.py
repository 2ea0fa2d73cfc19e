"""Finding where a campaign stands.

A campaign is a chain of games, each opened from the one before. Its latest game is the one source of its party: Next
battle, Rematch and /roster carry all ask here. A rematch takes its battle's place only once it has been played out.
"""

from collections.abc import AsyncIterator

from bot.services.games import loading
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import pool
from bot.store import queries
from bot.store.database import Connection, Database
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game.ruleset import AnyRuleset
from engine.log import replay
from engine.parts.rosters import Roster


def counts(loaded: LoadedGame) -> bool:
    outcome = loaded.game.outcome
    return not loaded.lineage.rematch or bool(outcome and outcome.played_out)


async def latest(sql: Connection, member: LoadedGame) -> LoadedGame:
    """Return the latest game of the campaign that this one belongs to."""
    for game_id in await queries.games.of_campaign(sql, member.campaign):
        loaded = member if game_id == member.id else await loading.by_id(sql, game_id)
        if loaded and counts(loaded):
            return loaded
    return member


async def played_by(
    sql: Connection, guild_id: int, user_id: int, ruleset: AnyRuleset, channel_id: int | None = None
) -> AsyncIterator[LoadedGame]:
    """Yield a user's games that hold some campaign's progress, newest first."""
    for game_id in await queries.games.played_by(sql, guild_id, user_id, ruleset.name, channel_id):
        loaded = await loading.by_id(sql, game_id)
        if loaded and counts(loaded) and ruleset.campaigns.has_progress(loaded.game.state):
            yield loaded


async def party_of(database: Database, user_id: int, into: LoadedGame) -> Roster:
    """Return a player's units as her most recent campaign in this server has them."""
    if not into.ruleset.campaigns.carries_on:
        return into.ruleset.rosters.carry(into.game.state, 0)
    async with database.read() as sql:
        source, seat = await _last_with_units(sql, user_id, into)
        next_log = await _next_lobbys_log(sql, source)
    roster = into.ruleset.rosters.carry(source.game.state, seat)
    return await pool.run(pool.RULES, _before_leaving, into.ruleset, next_log, seat, roster) if next_log else roster


async def _last_with_units(sql: Connection, user_id: int, into: LoadedGame) -> tuple[LoadedGame, Seat]:
    ruleset = into.ruleset
    async for source in played_by(sql, into.place.guild_id, user_id, ruleset):
        seat = source.seat_of(user_id)
        own = [] if seat is None else ruleset.rosters.units(source.game.state, seat)
        if source.id == into.id and (kept := set(own).intersection(ruleset.campaigns.carried(into.game.state))):
            raise Refusal(
                tr(
                    "{kept} is here already, with all that she has gained. There is nothing to carry.",
                    kept=ruleset.views.shown(min(kept)),
                )
            )
        if source.id != into.id and seat is not None and own:
            return source, seat
    raise Refusal(
        tr("You have no earlier game of {ruleset} in this server to carry anything from.", ruleset=ruleset.title)
    )


async def _next_lobbys_log(sql: Connection, source: LoadedGame) -> list[str]:
    for game_id in reversed(await queries.games.of_campaign(sql, source.campaign)):
        following = await loading.by_id(sql, game_id) if game_id > source.id else None
        if following and not following.lineage.rematch:
            return await loading.stored_log(sql, following)
    return []


def _before_leaving(ruleset: AnyRuleset, stored_log: list[str], seat: Seat, roster: Roster) -> Roster:
    """Her units were taken out of the campaign's next lobby, perhaps after they had gained something there."""
    names = {unit["name"] for unit in roster.units}
    arrived = False
    for game in replay.lobby(ruleset, loading.parsed(stored_log)):
        if names.issubset(ruleset.rosters.units(game.state, seat)):
            roster, arrived = ruleset.rosters.carry(game.state, seat), True
        elif arrived:
            break
    return roster
