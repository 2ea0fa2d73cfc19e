"""Taking a forgotten player out of play. Logs know only seats, so the others keep their games."""

import json
from contextlib import suppress

from pydantic import ValidationError

from bot.services import languages
from bot.services.admin.traces import ENTRY, SEAT
from bot.services.games import announcing, committing, loading, playing, threads
from bot.services.games.change import Change
from bot.services.ladder import keeping
from bot.services.tournaments import running
from bot.services.transaction import Transaction
from bot.store import queries
from bot.store.database import Connection
from bot.store.queries import traces
from bot.store.queries.traces import Spot
from engine.common.actions import Concede, Correct, Leave
from engine.common.language import speaking
from engine.common.refusal import Refusal
from engine.parts.corrections import CLOSE
from engine.tournament import registration


async def guilds_with_vacancies(sql: Connection) -> set[int]:
    return {spot.guild_id for kind in (SEAT, ENTRY) for spot in (await _vacated(sql, kind)).values()}


async def play_out(tx: Transaction, guild_id: int) -> None:
    """Concede each of this guild's vacated seats, and drop each vacated entry."""
    language = await languages.stored(tx.sql, guild_id)
    for kind, leave in ((SEAT, _leave_game), (ENTRY, _leave_tournament)):
        for name, spot in (await _vacated(tx.sql, kind)).items():
            if spot.guild_id == guild_id:
                await queries.installation.take_fact(tx.sql, name)
                # It may be unreadable, or they may have nobody left on its field. They are erased all the same.
                with suppress(Refusal, ValidationError), speaking(language):
                    await leave(tx, spot)
    await keeping.rate_soon(tx, guild_id)


async def _vacated(sql: Connection, kind: str) -> dict[str, Spot]:
    return {name: Spot(*json.loads(value)) for name, value in (await traces.notes(sql, kind)).items()}


async def _leave_game(tx: Transaction, seat: Spot) -> None:
    loaded = await loading.by_id(tx.sql, seat.within)
    # An older release may have restored this backup, and seated somebody else since.
    if loaded is None or loaded.game.status == "over" or seat.number in loaded.players:
        return
    if seat.number == queries.games.KEPT:  # They were only challenged, so the lobby is now open to anyone.
        await queries.deadlines.unschedule(tx.sql, committing.CHALLENGE, loaded.id)
        await announcing.announce(tx, loaded, loaded.game, [])
        if loaded.opened_in:
            await threads.refresh_line(tx, loaded)
        return
    loaded.game.orders.pop(seat.number, None)
    await committing.save(tx, loaded)
    while loaded.game.status == "lobby" and loaded.game.prompt:
        await playing.play_lightly(tx, Change(loaded), Correct(what=CLOSE))
    leaving = Leave if loaded.game.status == "lobby" else Concede
    await playing.play_lightly(tx, Change(loaded), leaving(seat=seat.number))


async def _leave_tournament(tx: Transaction, entry: Spot) -> None:
    if entry.within in [each.id for each in await queries.tournaments.running(tx.sql, entry.guild_id)]:
        async with running.editing(tx, entry.within) as tournament:
            vacant = not tournament.members[entry.number].user.id
            if vacant and entry.number in tournament.state.active and tournament.state.status != "over":
                registration.leave(tournament.state, entry.number, "dropped")
