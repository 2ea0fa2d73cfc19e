"""What follows when a channel or thread is deleted."""

from sqlalchemy import delete

from bot.services.games import loaded_game, playing
from bot.services.tournaments import loaded_tournament, open_tables, running
from bot.services.transaction import Place, Transaction
from bot.store.schema import anchors, outbox
from engine.game.actions import End


async def lost(tx: Transaction, place: Place) -> None:
    """A tournament's table moves to a new thread. Anything else that was played there is called off."""
    if event_id := await loaded_tournament.open_in(tx.sql, place.channel_id):
        async with running.editing(tx, event_id) as event:
            event.state.cancelled = True
    await open_tables.reopen(tx, place)
    loaded = await loaded_game.in_channel(tx.sql, place.channel_id)
    unposted = delete(outbox).filter_by(channel_id=place.channel_id)
    if loaded and loaded.game.status != "over":
        if loaded.tournament_id:
            unposted = unposted.where(outbox.c.game_id.is_distinct_from(loaded.id))
        else:
            await playing.play(tx, loaded, End(cause="channel-deleted"))
    await tx.sql.execute(unposted)
    await tx.sql.execute(delete(anchors).filter_by(channel_id=place.channel_id))
