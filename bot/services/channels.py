"""What follows when a channel or thread is deleted."""

from sqlalchemy import delete

from bot.services import games, tables
from bot.services.tournaments import events, opening, running
from bot.services.work import Place, Work
from bot.store.schema import anchors, outbox
from engine.actions import End


async def lost(work: Work, place: Place) -> None:
    """A tournament's table moves to a new thread. Anything else that was played there is called off."""
    if event_id := await events.open_in(work.sql, place.channel_id):
        async with running.editing(work, event_id) as event:
            event.state.cancelled = True
    await opening.reopen(work, place)
    table = await tables.in_channel(work.sql, place.channel_id)
    unposted = delete(outbox).filter_by(channel_id=place.channel_id)
    if table and table.game.status != "over":
        if table.tournament_id:
            unposted = unposted.where(outbox.c.game_id.is_distinct_from(table.id))
        else:
            await games.play(work, table, End(reason="its channel was deleted"))
    await work.sql.execute(unposted)
    await work.sql.execute(delete(anchors).filter_by(channel_id=place.channel_id))
