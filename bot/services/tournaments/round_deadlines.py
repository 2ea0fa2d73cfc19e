"""What time does to a tournament."""

import math

from bot.services import timers
from bot.services.games import committing, loading
from bot.services.outbox import queuing
from bot.services.tournaments import extending, jobs, league_notices, loaded_tournament, no_shows, open_tables, running
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Transaction
from bot.store import queries
from engine.tournament import league, results
from engine.tournament.state import Match

_SLICES, _SMALLEST_SLICE = 32, 8
"""Each slice loads the whole tournament, so a fixed number of them keeps a deadline's cost in step with the field."""


async def collect(tx: Transaction, row: queries.DeadlineRow) -> None:
    """One of its games has finished. Loading the tournament takes in all that have."""
    if await queries.deadlines.claim(tx.sql, row):
        async with running.editing(tx, row.subject):
            pass


async def confirm(tx: Transaction, row: queries.DeadlineRow) -> None:
    """A reported result has met with silence."""
    job = jobs.Job.model_validate_json(row.detail)
    async with running.editing(tx, job.event) as tournament:
        match, due = tournament.state.match(job.match), await queries.deadlines.claim(tx.sql, row)
        if due and match and match.claim and match.claim.id == job.claim and not tournament.state.cancelled:
            results.settle(tournament.state, match, match.claim.result)


async def end_round(tx: Transaction, row: queries.DeadlineRow) -> None:
    """A slice of the unfinished tables. The row comes back at once for the rest."""
    if not await queries.deadlines.claim(tx.sql, row):
        return
    async with running.editing(tx, row.subject) as tournament:
        own = await running.own_deadlines(tx.sql, tournament)
        extended = {match_id for match_id, deadline in own.items() if (deadline.due or 0) > tx.now}
        tables = await queries.tournaments.tables(tx.sql, tournament.id)
        late = [
            m
            for m in tournament.state.unfinished
            if m.id not in extended and _overruns(tournament, m, tables.get(m.id))
        ]
        size = max(_SMALLEST_SLICE, math.ceil(len(tournament.state.rounds[-1].matches) / _SLICES))
        late.sort(key=lambda match: not match.unready)
        size += sum(bool(match.unready) for match in late)  # These have no game to load, and are told of together.
        for match in late[:size]:
            await _end_table(tx, tournament, match)
        if late[size:]:
            await timers.schedule(tx, jobs.ROUND, row.guild_id, tx.now, row.subject)
        if tournament.state.in_league:
            await queuing.refresh(tx, tournament.place, jobs.LEAGUE, jobs.Job(event=tournament.id))


async def remind(tx: Transaction, row: queries.DeadlineRow) -> None:
    """Half of a league's time has gone."""
    tournament = await loaded_tournament.load(tx.sql, row.subject)
    if not (await queries.deadlines.claim(tx.sql, row) and tournament):
        return
    behind, due = league.behind(tournament.state), await running.round_ends(tx.sql, tournament)
    if due and tournament.ids(behind):
        await queuing.post(tx, tournament.place, league_notices.reminder(tournament, behind, due))


async def end_table(tx: Transaction, row: queries.DeadlineRow) -> None:
    """A table's own deadline has come."""
    job = jobs.Job.model_validate_json(row.detail)
    if not await queries.deadlines.claim(tx.sql, row):
        return
    async with running.editing(tx, job.event) as tournament:
        match, round_ends = tournament.state.match(job.match), await running.round_ends(tx.sql, tournament)
        table = await queries.tournaments.table(tx.sql, job.event, job.match)
        if match and match.result is None and _overruns(tournament, match, table) and (round_ends or 0) <= tx.now:
            await _end_table(tx, tournament, match)


def _overruns(tournament: LoadedTournament, match: Match, table: queries.MatchRow | None) -> bool:
    """A report that awaits confirmation, or a game that awaits a judge, is on its way already."""
    if not (match.unready or (table and table.thread_id)):
        return False  # It gets a deadline of its own when it opens.
    return not (match.referred or (match.claim and tournament.state.terms.mode != "full"))


async def _end_table(tx: Transaction, tournament: LoadedTournament, match: Match) -> None:
    if match.unready or await _league_game_without_a_move(tx, tournament, match):
        league.close_unplayed(tournament.state, match)
        return
    terms, table = (
        tournament.state.terms_of(match.round),
        await queries.tournaments.table(tx.sql, tournament.id, match.id),
    )
    loaded = await loading.by_id(tx.sql, table.game_id) if table and table.game_id else None
    if loaded and terms.mode == "full" and terms.at_deadline == "vp" and not loaded.game.paused:
        scores = loaded.ruleset.scores(loaded.game.state)
        leaders = [seat for seat in scores if scores[seat] > min(scores.values())]
        result = running.scored(match, leaders, scores)
        results.settle(tournament.state, match, result.model_copy(update={"how": "deadline"}))
    else:
        results.refer(match, "overran")


async def _league_game_without_a_move(tx: Transaction, tournament: LoadedTournament, match: Match) -> bool:
    """Opening a table at the last moment must not earn a draw."""
    if not (tournament.state.in_league and tournament.state.terms.mode == "full"):
        return False
    return match.id not in await queries.tournaments.moved_in(tx.sql, tournament.id)


async def retry(tx: Transaction, row: queries.DeadlineRow) -> None:
    tournament = await loaded_tournament.load(tx.sql, row.subject)
    if await queries.deadlines.claim(tx.sql, row) and tournament:
        await open_tables.retry(tx, tournament)


KINDS: dict[str, timers.Step] = {
    committing.RESULT: collect,
    jobs.CLAIM: confirm,
    jobs.ROUND: end_round,
    jobs.TABLE_END: end_table,
    jobs.HALFWAY: remind,
    jobs.NO_SHOW: no_shows.look,
    jobs.CLOCKS: extending.move_clocks,
    open_tables.RETRY: retry,
    open_tables.WAIT: retry,
}
