"""A seat that is kept for one member until she takes it, declines it or lets it lapse."""

from bot.messages import Message, people
from bot.services.games import committing, playing
from bot.services.games.change import Change
from bot.services.outbox import queuing
from bot.services.transaction import Services
from bot.store import queries
from engine.common.actions import End
from engine.common.language import tr


async def close(services: Services, change: Change, declined: bool) -> None:
    """Free the kept seat and tell the challenger. Her lobby closes too, unless others have joined it."""
    loaded, challenged = change.loaded, change.loaded.challenged
    opener = loaded.players.get(loaded.game.opener)
    loaded.challenged = None
    if challenged and opener:
        text = (
            tr(
                "{opener}, {challenged} has declined the challenge.",
                opener=opener.mention,
                challenged=challenged.mention,
            )
            if declined
            else tr(
                "{opener}, the challenge has lapsed, since {challenged} did not answer.",
                opener=opener.mention,
                challenged=challenged.mention,
            )
        )
        news = Message(text=text, ping=people([opener]))
        if not loaded.awaits_thread:
            change.alongside.append(lambda tx: queuing.post(tx, loaded.place, news, game_id=loaded.id))
    alone = len(loaded.players) == 1 and not loaded.ruleset.campaigns.panel(loaded.game.state).phase
    ending = [End(cause="declined" if declined else "lapsed")] if alone else []
    await playing.play(services, change, *ending)


async def lapse(services: Services, row: queries.DeadlineRow) -> None:
    async with playing.holding(services, row.subject) as change:
        if change and change.loaded.challenged:
            await close(services, change, declined=False)
        async with services.transaction(row.guild_id, awaited=False) as tx:
            if await queries.deadlines.claim(tx.sql, row) and change:
                await committing.commit(tx, change)
