"""Giving a new game its thread, as outbox jobs that are safe to repeat.

The game is saved first, in a place that stands for no channel. One job posts its line, and the next makes the thread
from that. Discord allows a message only one thread, so a crash at any point neither loses the game nor doubles it.
"""

import secrets
from contextlib import suppress

from bot.formatting import plain
from bot.messages import Message, moment, people
from bot.services import timers
from bot.services.games import announcing, committing, loading, threads
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Record
from bot.services.outbox.front_end import Undelivered
from bot.services.outbox.queuing import Edit
from bot.services.transaction import Place, Transaction
from bot.store import queries
from bot.store.database import Connection
from engine.common.actions import End
from engine.common.durations import HOUR, MINUTE
from engine.common.language import tr
from engine.common.stored import Stored

KIND = "open-thread"
"""The kind of the outbox rows, and of the deadline row for another try."""
GIVE_UP = "no-thread"
"""The kind of deadline row that calls a game off if it still has no thread."""


class Opening(Stored):
    line: int | None = None
    """The id of the game's line, once that is posted."""
    tries: int = 0


def nowhere(guild_id: int) -> Place:
    return Place(guild_id, -1 - secrets.randbits(62))


async def begin(tx: Transaction, loaded: LoadedGame) -> None:
    await _queue(tx, loaded, Opening())
    await timers.schedule(tx, GIVE_UP, loaded.place.guild_id, tx.now + HOUR, loaded.id)


async def deliver(delivery: Delivery) -> Record | None:
    job = Opening.model_validate_json(delivery.row.payload)
    async with delivery.database.read() as sql:
        loaded = await _waiting(sql, delivery.row.game_id or 0)
    if loaded is None:
        return None
    if job.line is None:
        posted = await delivery.send(threads.line(loaded), if_blocked=Message(text=tr("Game {id}", id=loaded.id)))
        return lambda tx: _queue(tx, loaded, Opening(line=posted))
    try:
        thread_id = await _open(delivery, loaded, job.line)
    except Undelivered as failure:
        if failure.cause == "gone":
            raise
        if failure.cause != "busy":
            return lambda tx: _call_off(tx, loaded.id, job.line)
        seconds = failure.retry_after or MINUTE
        return lambda tx: _wait(tx, loaded, job, seconds)
    return lambda tx: _move_in(tx, loaded.id, job, Place(delivery.place.guild_id, thread_id))


async def try_again(tx: Transaction, row: queries.DeadlineRow) -> None:
    if await queries.deadlines.claim(tx.sql, row) and (loaded := await _waiting(tx.sql, row.subject)):
        await _queue(tx, loaded, Opening.model_validate_json(row.detail))


async def give_up(tx: Transaction, row: queries.DeadlineRow) -> None:
    if await queries.deadlines.claim(tx.sql, row):
        waits = await queries.deadlines.scheduled(tx.sql, KIND, row.subject)
        await _call_off(tx, row.subject, Opening.model_validate_json(waits[0].detail).line if waits else None)


async def _waiting(sql: Connection, game_id: int) -> LoadedGame | None:
    loaded = await loading.by_id(sql, game_id)
    return loaded if loaded and loaded.awaits_thread and loaded.game.status != "over" else None


def _channel(loaded: LoadedGame) -> Place:
    return Place(loaded.place.guild_id, loaded.opened_in or 0)


async def _queue(tx: Transaction, loaded: LoadedGame, job: Opening) -> None:
    await queuing.queue(tx, _channel(loaded), KIND, [job], loaded.id)


async def _open(delivery: Delivery, loaded: LoadedGame, line: int) -> int:
    try:
        return await delivery.front.open_thread(delivery.place, line, plain(threads.name(loaded)))
    except Undelivered as failure:
        if failure.cause != "rejected":
            raise
    # The server's filter dislikes a name.
    return await delivery.front.open_thread(delivery.place, line, tr("Game {id}", id=loaded.id))


async def _wait(tx: Transaction, loaded: LoadedGame, job: Opening, seconds: float) -> None:
    """Discord limits how fast threads are made. The channel's other posts go on meanwhile."""
    due = tx.now + seconds
    await timers.schedule(tx, KIND, loaded.place.guild_id, due, loaded.id, Opening(line=job.line, tries=job.tries + 1))
    if job.line and not job.tries:
        text = tr(
            "{text}\nDiscord cannot make its thread yet. I will try again {moment}.",
            text=threads.line(loaded).text,
            moment=moment(due),
        )
        edit = Edit(message_id=job.line, message=Message(text=text))
        await queuing.queue(tx, _channel(loaded), "edit", [edit], loaded.id, urgent=False)


async def _move_in(tx: Transaction, game_id: int, job: Opening, thread: Place) -> None:
    if (loaded := await _waiting(tx.sql, game_id)) is None:
        return
    with suppress(loading.Unreadable):
        occupant = await loading.in_channel(tx.sql, thread.channel_id)
        if occupant and (occupant.game.status != "over" or occupant.id > game_id):
            # While the bot was down, somebody made the thread and got a game of their own into it.
            await _queue(tx, loaded, Opening())
            return
    await queries.deadlines.unschedule(tx.sql, GIVE_UP, game_id)
    loaded.place = thread
    await queries.games.move(tx.sql, game_id, thread.channel_id)
    await committing.save(tx, loaded)
    await announcing.announce(tx, loaded, loaded.game, [])
    if job.tries:  # The line still says that the thread must wait.
        await threads.refresh_line(tx, loaded)


async def _call_off(tx: Transaction, game_id: int, line: int | None) -> None:
    if (loaded := await _waiting(tx.sql, game_id)) is None:
        return
    await committing.end(tx, loaded, End(cause="no-thread"))
    opener, channel = loaded.players[loaded.game.opener], _channel(loaded)
    if line:
        await queuing.queue(tx, channel, "edit", [Edit(message_id=line, message=Message(text=""))], urgent=False)
    text = tr(
        "{opener}, Discord would not make a thread for your game, so I have called it off. Check "
        "that I have Create Public Threads here, or use /game new without a thread.",
        opener=opener.mention,
    )
    await queuing.post(tx, channel, Message(text=text, ping=people([opener])), game_id=game_id)
