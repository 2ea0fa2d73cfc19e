"""What follows when a channel or thread is deleted."""

from bot.services.games import committing, loading
from bot.services.tournaments import open_tables, running
from bot.services.transaction import Place, Transaction
from bot.store import queries
from engine.common.actions import End


async def lost(tx: Transaction, place: Place) -> None:
    """A tournament's table moves to a new thread. Anything else that was played there is called off."""
    if tournament_id := await queries.tournaments.open_in(tx.sql, place.channel_id):
        async with running.editing(tx, tournament_id) as tournament:
            tournament.state.cancelled = True
    await open_tables.reopen(tx, place)
    loaded = await loading.in_channel(tx.sql, place.channel_id)
    moving = None
    if loaded and loaded.game.status != "over":
        if loaded.tournament_id:
            moving = loaded.id
        else:
            await committing.end(tx, loaded, End(cause="channel-deleted"))
    await queries.outbox.clear_channel(tx.sql, place.channel_id, except_game=moving)
