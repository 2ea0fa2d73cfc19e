"""Opening a round, as outbox jobs that are safe to repeat.

A table's thread is made from its pairing message. Discord gives such a thread the message's id and allows only one,
so a crash at any point neither loses a table nor doubles it.
"""

from bot.formatting import plain
from bot.messages import Button, Message
from bot.services import timers
from bot.services.games import committing, loading, playing, seat_deadlines
from bot.services.games.change import Change
from bot.services.games.deadline import TotalClock
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Record, keep_current, take_anchor
from bot.services.outbox.front_end import Undelivered
from bot.services.players import preferences, quiet_hours
from bot.services.tournaments import (
    extending,
    game_settings,
    jobs,
    loaded_tournament,
    no_shows,
    notices,
    pairing_process,
    running,
)
from bot.services.tournaments.jobs import Job
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Place, Transaction
from bot.store import queries
from bot.store.database import Connection
from engine.common.actions import Action, End, Enlist, Start
from engine.common.durations import DAY, HOUR, MINUTE
from engine.common.language import later, sentences, tr, trc
from engine.common.markup import mark
from engine.tournament import rounds
from engine.tournament.state import Match

RETRY, WAIT = "tables", "thread-limit"
"""Kinds of deadline row: another try after a failure, and the end of a wait that Discord has asked for."""
_CAUSES = {
    "forbidden": later("I need Create Public Threads and Send Messages in Threads there."),
    "busy": later("Discord is busy."),
}


async def deliver_poster(delivery: Delivery) -> Record | None:
    tournament, _ = await _read(delivery)
    return (
        await keep_current(delivery, f"{jobs.POSTER}:{tournament.id}", notices.poster(tournament))
        if tournament
        else None
    )


async def deliver_pairing(delivery: Delivery) -> Record | None:
    seen, job = await _read(delivery)
    if seen is None or not seen.state.to_pair:
        return None
    pairs = await pairing_process.pair(seen.state)

    async def record(tx: Transaction) -> None:
        async with running.editing(tx, job.event) as tournament:
            # After a drop or a correction in the meantime, it is simply paired again.
            if tournament.state == seen.state:
                rounds.open_round(tournament.state, pairs)

    return record


async def deliver_table(delivery: Delivery) -> Record | None:
    job = Job.model_validate_json(delivery.row.payload)
    async with delivery.database.read() as sql:
        if await queries.deadlines.scheduled_for(sql, WAIT, job.event):
            return None  # Every unopened table is queued again when the wait ends.
        tournament = await loaded_tournament.glance(sql, job.event)
        row = await queries.tournaments.table(sql, job.event, job.match)
    if tournament is None or row is None or row.thread_id or (match := _unplayed(tournament, job)) is None:
        return None
    title, message_id = notices.pairing(tournament, match), row.message_id
    try:
        if message_id is None:
            message_id = await _post_pairing(delivery, tournament, match)
            async with delivery.database.write(delivery.place.guild_id) as sql:
                await _note(sql, job, message_id=message_id)
        name = plain(f"{title} · {tournament.name}") if row.failures < 3 else trc("tournament", "Table")
        thread_id = await delivery.front.open_thread(delivery.place, message_id, name)
    except Undelivered as failure:
        cause = failure.cause
        if seconds := failure.retry_after:
            return lambda tx: _wait(tx, tournament, seconds)
        return lambda tx: _failed(tx, tournament, job, row, cause)
    return lambda tx: _seat(tx, job, Place(delivery.place.guild_id, thread_id))


async def retry(tx: Transaction, tournament: LoadedTournament) -> int:
    """Try again at every table that has no thread. Returns how many there are."""
    opened = await queries.tournaments.tables(tx.sql, tournament.id)
    unopened = [Job(event=tournament.id, match=m.id) for m in tournament.state.at_tables if not opened[m.id].thread_id]
    await queries.deadlines.unschedule(tx.sql, RETRY, tournament.id)
    if unopened:
        await queuing.queue(tx, tournament.place, jobs.TABLE, unopened)
    return len(unopened)


async def reopen(tx: Transaction, deleted: Place) -> None:
    """If this was the thread of a table still playing, have another one made."""
    row = await queries.tournaments.table_in(tx.sql, deleted.channel_id)
    tournament = await loaded_tournament.load(tx.sql, row.tournament_id) if row else None
    if row and tournament and _unplayed(tournament, job := Job(event=tournament.id, match=row.match)):
        await _note(tx.sql, job, message_id=None, thread_id=None)
        await queuing.queue(tx, tournament.place, jobs.TABLE, [job])
        async with running.editing(tx, tournament.id) as edited:
            edited.state.threads_lost[row.match] = tx.now
        if row.game_id:
            await _stop_clocks(tx, row.game_id)


async def _stop_clocks(tx: Transaction, game_id: int) -> None:
    """They start again when the prompt is posted in the new thread."""
    for seat, deadline in (await seat_deadlines.of_game(tx.sql, game_id)).items():
        deadline.stop(tx.now)
        await seat_deadlines.save(tx, game_id, seat, deadline)


async def _read(delivery: Delivery) -> tuple[LoadedTournament | None, Job]:
    job = Job.model_validate_json(delivery.row.payload)
    async with delivery.database.read() as sql:
        return await loaded_tournament.load(sql, job.event), job


def _unplayed(tournament: LoadedTournament, job: Job) -> Match | None:
    return (
        None
        if tournament.state.cancelled
        else next((m for m in tournament.state.unfinished if m.id == job.match), None)
    )


async def _note(sql: Connection, job: Job, **columns: int | None) -> None:
    await queries.tournaments.change_table(sql, job.event, job.match, **columns)


async def _post_pairing(delivery: Delivery, tournament: LoadedTournament, match: Match) -> int:
    pairing = Message(text=notices.pairing(tournament, match))
    return await delivery.send(pairing, if_blocked=Message(text=tr("Table {table}", table=match.table)))


async def _wait(tx: Transaction, tournament: LoadedTournament, seconds: float) -> None:
    """Discord limits how fast threads are made. That is no failure, and the channel's other posts go on meanwhile."""
    await timers.schedule(tx, WAIT, tournament.place.guild_id, tx.now + seconds, tournament.id)
    await queuing.post(tx, tournament.place, notices.tables_wait(tx.now + seconds))


async def _failed(tx: Transaction, tournament: LoadedTournament, job: Job, row: queries.MatchRow, cause: str) -> None:
    lost = {"message_id": None} if cause == "no-message" else {}
    await _note(tx.sql, job, failures=row.failures + 1, **lost)
    if await queries.deadlines.scheduled_for(tx.sql, RETRY, tournament.id):
        return
    delay = min(MINUTE * 2 ** min(row.failures, 6), HOUR)
    await timers.schedule(tx, RETRY, tournament.place.guild_id, tx.now + delay, tournament.id)
    if not row.failures:
        channel = mark("channel", tournament.place.channel_id)
        news = sentences(
            tr("I could not open a thread for {tournament} in {channel}.", tournament=tournament.name, channel=channel),
            tr(_CAUSES[cause]) if cause in _CAUSES else tr("Discord refused it."),
            tr("I will keep trying, and no clock runs at that table."),
        )
        again = Button(label=tr("Try again now"), press=tournament.press("retry"), style="primary")
        message = Message(text=f"{tournament.organiser.mention}: {news}", controls=[again], ping=tournament.ids([0]))
        await queuing.post(tx, tournament.place, message)
        for user_id in tournament.ids([0]):
            await queuing.whisper(tx, tournament.place.guild_id, user_id, news)


async def _seat(tx: Transaction, job: Job, thread: Place) -> None:
    tournament = await loaded_tournament.glance(tx.sql, job.event)
    await _note(tx.sql, job, thread_id=thread.channel_id)
    table = await queries.tournaments.table(tx.sql, job.event, job.match)
    game_id = table.game_id if table else None
    if tournament is None or (match := _unplayed(tournament, job)) is None:
        return
    terms, due = tournament.state.terms_of(match.round), await extending.make_up_for_waiting(tx, tournament, match)
    lasts = terms.deadline
    if tournament.state.in_league:
        lasts = max(round(due - tx.now), HOUR)
        # The pairing, whose id the thread has, takes the place of the invitation.
        await take_anchor(tx, tournament.place, notices.anchor(tournament, match), thread.channel_id, None, True)
    # After a crash, the old pairing may be taken for the new one, and so lead back to the table's own game.
    occupant = await loading.in_channel(tx.sql, thread.channel_id)
    if occupant and occupant.id != game_id and occupant.game.status != "over":
        await committing.end(tx, occupant, End(cause="thread-needed"))
    if game_id or terms.mode == "elsewhere":
        await queuing.post(tx, thread, notices.welcome(tournament, match, due, {}))
        if game_id and (loaded := await loading.by_id(tx.sql, game_id)):
            await committing.move(tx, loaded, thread)
        return
    change = Change.opening(thread, tournament.ruleset, tournament.id)
    loaded = change.loaded
    actions: list[Action] = [*game_settings.configuring(tournament.ruleset, terms, match.round)]
    for seat, entrant in enumerate(match.players):
        user = tournament.members[entrant].as_seated
        actions.append(change.seat(user))
        if units := await loaded_tournament.roster(tx.sql, tournament, entrant):
            actions.append(Enlist(seat=seat, units=units))
        if terms.mode == "full":
            hours = (
                None
                if game_settings.blank(tournament.ruleset, terms).clock.live
                else await preferences.quiet_hours(tx.sql, user.id)
            )
            loaded.clocks[seat] = TotalClock(left=terms.clock or _half(lasts, hours), hours=hours)
    clocks = {match.players[seat]: clock.left for seat, clock in loaded.clocks.items()}
    await queuing.post(tx, thread, notices.welcome(tournament, match, due, clocks))
    await playing.play_lightly(tx, change, *actions, Start())
    await _note(tx.sql, job, game_id=loaded.id)
    await no_shows.watch(tx, tournament, match)


def _half(deadline: int, hours: quiet_hours.Quiet | None) -> int:
    """Half of a player's waking time in the round, so that long quiet hours cannot be used to stall."""
    asleep = (hours.end - hours.start) * MINUTE % DAY if hours else 0
    return round(deadline / 2 * (1 - asleep / DAY) / MINUTE) * MINUTE
