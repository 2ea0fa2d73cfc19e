"""More time for a round or for one table. The clocks follow one game at a time, as deadline rows."""

from bot.messages import Message, moment
from bot.services import timers
from bot.services.games import loading, seat_deadlines
from bot.services.games.deadline import TotalClock
from bot.services.outbox import queuing
from bot.services.tournaments import jobs, running
from bot.services.tournaments.jobs import Extension, Job, Watch
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Place, Transaction
from bot.store import queries
from engine.common.durations import DAY, MINUTE, spell
from engine.common.language import sentences, tr
from engine.tournament.state import Match

_PROMPTLY = MINUTE
"""A table that opens within this time shares its round's deadline."""


async def extend_round(tx: Transaction, tournament: LoadedTournament, seconds: int) -> float:
    """Returns the new deadline."""
    due = max(await running.round_ends(tx.sql, tournament) or 0, tx.now) + seconds
    await queries.deadlines.unschedule(tx.sql, jobs.ROUND, tournament.id)
    await timers.schedule(tx, jobs.ROUND, tournament.place.guild_id, due, tournament.id)
    own = await running.own_deadlines(tx.sql, tournament)
    await queries.deadlines.shift(tx.sql, [row.id for row in own.values()], seconds)
    halfway = await queries.deadlines.scheduled(tx.sql, jobs.HALFWAY, tournament.id)
    await queries.deadlines.shift(tx.sql, [row.id for row in halfway], seconds / 2)
    await _follow(tx, tournament, tournament.state.unfinished, seconds)
    return due


async def extend_table(tx: Transaction, tournament: LoadedTournament, match: Match, seconds: int) -> float:
    """Returns its new deadline."""
    own = (await running.own_deadlines(tx.sql, tournament)).get(match.id)
    due = max((own and own.due) or 0, await running.round_ends(tx.sql, tournament) or 0, tx.now) + seconds
    await _end_table_at(tx, tournament, match, due, own)
    await _follow(tx, tournament, [match], seconds)
    return due


async def make_up_for_waiting(tx: Transaction, tournament: LoadedTournament, match: Match) -> float:
    """A table has just got its thread, and is owed the time for which it had none. Returns its deadline."""
    own = (await running.own_deadlines(tx.sql, tournament)).get(match.id)
    due = max((own and own.due) or 0, await running.round_ends(tx.sql, tournament) or 0)
    if lost_at := tournament.state.threads_lost.get(match.id):
        fair = max(due, tx.now) + tx.now - lost_at
    elif tournament.state.in_league:  # Its players chose when to begin, so only a thread that came too late is owed.
        fair = due if due > tx.now else tx.now + DAY
    else:
        fair = tx.now + tournament.state.terms_of(match.round).deadline
    if due > tx.now and fair - due < _PROMPTLY:
        return due
    await _end_table_at(tx, tournament, match, fair, own)
    return fair


async def _end_table_at(
    tx: Transaction, tournament: LoadedTournament, match: Match, due: float, old: queries.DeadlineRow | None
) -> None:
    if old:
        await queries.deadlines.claim(tx.sql, old)
    await timers.schedule(
        tx, jobs.TABLE_END, tournament.place.guild_id, due, tournament.id, Job(event=tournament.id, match=match.id)
    )


async def _follow(tx: Transaction, tournament: LoadedTournament, matches: list[Match], seconds: int) -> None:
    ids = {match.id for match in matches}
    watches = await queries.deadlines.scheduled(tx.sql, jobs.NO_SHOW, tournament.id)
    theirs = [row.id for row in watches if Watch.model_validate_json(row.detail).match in ids]
    await queries.deadlines.shift(tx.sql, theirs, seconds)
    for match in matches:
        if match.referred == "overran":
            match.referred = None
        if match.unready:
            continue
        extension = Extension(event=tournament.id, match=match.id, seconds=seconds)
        await timers.schedule(tx, jobs.CLOCKS, tournament.place.guild_id, tx.now, tournament.id, extension)


async def move_clocks(tx: Transaction, row: queries.DeadlineRow) -> None:
    """Both round clocks get the whole extension, and so does whoever is awaited now."""
    job = Extension.model_validate_json(row.detail)
    table = await queries.tournaments.table(tx.sql, job.event, job.match)
    if not (await queries.deadlines.claim(tx.sql, row) and table and table.thread_id):
        return
    news = [tr("A judge has given this game {time} more.", time=spell(job.seconds))]
    if table.game_id and (loaded := await loading.by_id(tx.sql, table.game_id)):
        for seat, clock in list(loaded.clocks.items()):
            longer = TotalClock(left=clock.left + job.seconds, hours=clock.hours)
            await loading.save_clock(tx.sql, loaded, seat, longer)
        news += [tr("Each round clock has that much more.")] if loaded.clocks else []
        for seat, deadline in (await seat_deadlines.of_game(tx.sql, loaded.id)).items():
            deadline.extend(job.seconds)
            await seat_deadlines.save(tx, loaded.id, seat, deadline)
            if deadline.deadline and seat in loaded.players:
                name = loaded.players[seat].name
                news.append(tr("{player} must now answer {moment}.", player=name, moment=moment(deadline.deadline)))
    await queuing.post(tx, Place(row.guild_id, table.thread_id), Message(text=sentences(*news)))
