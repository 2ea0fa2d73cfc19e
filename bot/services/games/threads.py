"""A game in a thread of its own: the line that it leaves in the channel, and the thread's name and archiving.

The thread is made from the line, so it has the line's id. The line tells of the thread's latest game.
"""

from contextlib import suppress

from bot.formatting import plain
from bot.messages import Message
from bot.services import timers
from bot.services.games import loading
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery
from bot.services.outbox.front_end import Undelivered
from bot.services.transaction import Place, Transaction
from bot.store import queries
from engine.common.durations import DAY
from engine.common.language import commas, listing, tr
from engine.common.stored import Stored
from engine.explain import narration

LINE, TIDY = "line", "tidy-thread"
"""Kinds of outbox row."""
ARCHIVE = "archive"
"""The kind of deadline row that a finished game leaves for its thread."""


class Tidying(Stored):
    archive: bool = False
    """Otherwise the thread is named afresh."""


def name(loaded: LoadedGame) -> str:
    users = [user for _, user in sorted(loaded.players.items())] + ([loaded.challenged] if loaded.challenged else [])
    names = [user.name for user in users]
    return f"{_versus(names) if loaded.ruleset.referee is None else commas(names)} · {loaded.ruleset.title}"


def _versus(names: list[str]) -> str:
    return tr("{first} v {second}", first="", second="").join(names)


def line(loaded: LoadedGame) -> Message:
    """Discord shows the way into the thread under it."""
    return Message(
        text=tr("**{ruleset}, game {id}.** {news}", ruleset=loaded.ruleset.title, id=loaded.id, news=_news(loaded))
    )


def _news(loaded: LoadedGame) -> str:
    game = loaded.game
    users = [user.mention for _, user in sorted(loaded.players.items())]
    players = _versus(users) if loaded.ruleset.referee is None else listing(users)
    if outcome := game.outcome:
        verdict = loaded.named(narration.verdict(loaded.ruleset, outcome))
        if outcome.played_out and any(outcome.scores.values()):
            score = "\N{EN DASH}".join(str(points) for _, points in sorted(outcome.scores.items()))
            players = commas([players, score])
        if len(users) > 1:
            return tr("{players}. {verdict}.", players=players, verdict=verdict)
        return tr("{verdict}.", verdict=verdict)
    if game.status == "playing":
        return tr("The game is on: {players}.", players=players)
    if loaded.challenged and game.opener in loaded.players:
        return tr(
            "{players} has challenged {challenged}.",
            players=loaded.players[game.opener].mention,
            challenged=loaded.challenged.mention,
        )
    if len(game.seats) < loaded.ruleset.max_seats and game.practice_seat is None:
        return tr("A seat is open: join {players} in the thread.", players=players)
    return tr("The game is being set up: {players}.", players=players)


async def follow(tx: Transaction, change: Change) -> None:
    """Keep the line and the thread in step with a change that has been saved."""
    loaded, status = change.loaded, change.loaded.game.status
    if loaded.awaits_thread or not (loaded.opened_in or loaded.tournament_id):
        return
    moved_on = status != change.before.status
    if moved_on and status == "over":
        await timers.schedule(tx, ARCHIVE, loaded.place.guild_id, tx.now + DAY, loaded.id)
    if loaded.opened_in is None:
        return
    if moved_on or (loaded.players, loaded.challenged) != (change.players_before, change.challenged_before):
        await refresh_line(tx, loaded)
    # Discord allows a thread two new names in ten minutes, so it is named again only once its players are settled.
    if moved_on and status == "playing":
        await queuing.queue(tx, loaded.place, TIDY, [Tidying()], loaded.id, urgent=False)


async def refresh_line(tx: Transaction, loaded: LoadedGame) -> None:
    channel = Place(loaded.place.guild_id, loaded.opened_in or 0)
    await queuing.queue(tx, channel, LINE, [Stored()], loaded.id, urgent=False)


async def archive(tx: Transaction, row: queries.DeadlineRow) -> None:
    if await queries.deadlines.claim(tx.sql, row) and (thread := await queries.games.channel_of(tx.sql, row.subject)):
        await queuing.queue(tx, Place(row.guild_id, thread), TIDY, [Tidying(archive=True)], row.subject, urgent=False)


async def deliver_line(delivery: Delivery) -> None:
    async with delivery.database.read() as sql:
        thread = await queries.games.channel_of(sql, delivery.row.game_id or 0)
    if thread and (loaded := await _still_latest(delivery, thread)):
        try:
            await delivery.front.edit(delivery.place, thread, line(loaded))
        except Undelivered as failure:
            if failure.cause in ("busy", "forbidden"):
                raise


async def deliver_tidying(delivery: Delivery) -> None:
    if loaded := await _still_latest(delivery, delivery.row.channel_id):
        try:
            if Tidying.model_validate_json(delivery.row.payload).archive:
                await delivery.front.archive_thread(delivery.place)
            else:
                await delivery.front.rename_thread(delivery.place, plain(name(loaded)))
        except Undelivered as failure:
            # Discord hides an idle thread by itself in the end, so a refusal is not worth holding the lane for.
            if failure.cause == "busy":
                raise


async def _still_latest(delivery: Delivery, thread: int) -> LoadedGame | None:
    """Load the row's game, unless a rematch or another game has followed it in the thread."""
    async with delivery.database.read() as sql:
        with suppress(loading.Unreadable):
            loaded = await loading.in_channel(sql, thread)
            return loaded if loaded and loaded.id == delivery.row.game_id else None
    return None
