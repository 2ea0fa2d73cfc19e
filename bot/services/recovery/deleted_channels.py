"""What follows when a channel or thread is deleted."""

from sqlalchemy import delete

from bot.services.games import loaded_game, playing
from bot.services.tournaments import loaded_tournament, open_tables, running
from bot.services.transaction import Place, Transaction
from bot.store.schema import anchors, outbox
from engine.game.actions import End


async def lost(work: Transaction, place: Place) -> None:
    """A tournament's table moves to a new thread. Anything else that was played there is called off."""
    if event_id := await loaded_tournament.open_in(work.sql, place.channel_id):
        async with running.editing(work, event_id) as event:
            event.state.cancelled = True
    await open_tables.reopen(work, place)
    table = await loaded_game.in_channel(work.sql, place.channel_id)
    unposted = delete(outbox).filter_by(channel_id=place.channel_id)
    if table and table.game.status != "over":
        if table.tournament_id:
            unposted = unposted.where(outbox.c.game_id.is_distinct_from(table.id))
        else:
            await playing.play(work, table, End(reason="its channel was deleted"))
    await work.sql.execute(unposted)
    await work.sql.execute(delete(anchors).filter_by(channel_id=place.channel_id))
