"""Giving players back the time for which the bot was down, or their shard cut off.

A shard's outage is a row of `facts` from its beginning until the transaction that gives its time back. So it
outlasts a restart, and is never made up twice.
"""

import logging

from pydantic import ValidationError

from bot.messages import Button, Message, Press
from bot.services.games import committing, open_thread
from bot.services.games.deadline import SeatDeadline
from bot.services.outbox import queuing
from bot.services.tournaments import jobs
from bot.services.transaction import Place, Transaction
from bot.shards import ALL, Shards
from bot.store import queries
from bot.store.database import Connection
from engine.common.durations import MINUTE
from engine.common.language import ENGLISH, later, speaking, tr

logger = logging.getLogger(__name__)

_WORTH_SAYING = 10 * MINUTE
_BLINK = 1
"""Seconds of outage that cost nobody anything. Discord asks every shard to reconnect from time to time."""
_DOWN = "down:"
_NOTICE = later("I was offline, so the clocks have been given that time back.")


async def mark_alive(tx: Transaction, shards: Shards) -> None:
    await queries.installation.set_fact(tx.sql, f"alive:{shards}", str(tx.now))


async def last_alive(sql: Connection, shards: Shards) -> float:
    """When the bot stopped or, after a crash, its last sign of life, which errs on the players' side."""
    marks = [await queries.installation.fact(sql, f"alive:{each}") for each in (shards, ALL)]
    return max(await queries.games.last_move(sql, shards), *(float(mark or 0) for mark in marks))


async def begin_outage(tx: Transaction, shards: Shards, since: float) -> None:
    """A shard that is in an outage already keeps the earlier beginning."""
    for shard in shards.each():
        name = _outage_name(shard)
        stored = await queries.installation.fact(tx.sql, name)
        if since and (stored is None or since < float(stored)):
            await queries.installation.set_fact(tx.sql, name, str(since))


async def end_outage(tx: Transaction, shard: Shards) -> None:
    await _recut_outages(tx, shard.count)
    since = await queries.installation.take_fact(tx.sql, _outage_name(shard))
    if since is not None and tx.now - float(since) >= _BLINK:
        await _give_back(tx, shard, float(since))


async def make_up(tx: Transaction, shards: Shards, down_since: float) -> None:
    """A whole outage at once, for a database that no process is serving."""
    await begin_outage(tx, shards, down_since)
    for shard in shards.each():
        await end_outage(tx, shard)
    await mark_alive(tx, shards)


def _outage_name(shard: Shards) -> str:
    return f"{_DOWN}{shard.ids[0]}/{shard.count}"


async def _recut_outages(tx: Transaction, count: int) -> None:
    """The number of shards may be unknown until one connects, and may differ from the last process's."""
    others = await queries.installation.take_facts(tx.sql, _DOWN, unless_ending=f"/{count}")
    for name, since in others.items():
        number, old_count = name.removeprefix(_DOWN).split("/")
        shard = Shards(int(old_count), (int(number),))
        await begin_outage(tx, shard.recut(count), float(since))


async def _give_back(tx: Transaction, shards: Shards, down_since: float) -> None:
    changes = []
    told = {}
    for row in await queries.deadlines.ticking(tx.sql, shards):
        if (deadline := _read(row)) and (given := deadline.give_back(down_since, tx.now)):
            changes.append(queries.deadlines.Change(row.id, row.detail, deadline.due, deadline.model_dump_json()))
            if given >= _WORTH_SAYING:
                told[row.game_id] = Place(row.guild_id, row.channel_id)
    await queries.deadlines.change_if_unchanged(tx.sql, changes)
    chosen = await queries.installation.languages(tx.sql) if told else {}
    notices = [(place, game, _notice(game, chosen.get(place.guild_id, ENGLISH))) for game, place in told.items()]
    await queuing.broadcast(tx, notices)
    put_off = (*jobs.PLAYERS_TIME, committing.CHALLENGE, open_thread.GIVE_UP)
    await queries.deadlines.delay(tx.sql, shards, put_off, down_since, tx.now - down_since)


def _read(row: queries.deadlines.SeatClock) -> SeatDeadline | None:
    try:
        return SeatDeadline.model_validate_json(row.detail)
    except ValidationError:
        logger.error("game=%s has a clock that cannot be read", row.game_id)
        return None


def _notice(game_id: int, language: str) -> Message:
    with speaking(language):
        show = Button(label=tr("Show me"), press=Press(command="board", game=game_id))
        return Message(text=tr(_NOTICE), controls=[show])
