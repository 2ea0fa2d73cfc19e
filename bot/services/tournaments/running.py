"""Changing a tournament. Whatever the change, comparing before with after says what must follow from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.messages import Message
from bot.services import timers
from bot.services.games import committing, loading
from bot.services.outbox import queuing
from bot.services.tournaments import (
    jobs,
    league_notices,
    loaded_tournament,
    notices,
    rated_matches,
    standings_message,
    wording,
)
from bot.services.tournaments.jobs import Bracket, Job
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from bot.services.transaction import Place, Transaction
from bot.store import queries
from bot.store.database import Connection
from engine.common.actions import End
from engine.common.language import tr
from engine.common.markup import player
from engine.common.refusal import Refusal
from engine.tournament import results
from engine.tournament.state import Deed, How, Match, Result, Tournament

_HOW_LOST: dict[str, How] = {  # not shown
    "conceded": "conceded",
    "out-of-time": "on time",
    "missed-activations": "on time",
}


@asynccontextmanager
async def editing(tx: Transaction, tournament_id: int) -> AsyncIterator[LoadedTournament]:
    """The tournament, with the result of every game that has finished."""
    if (tournament := await loaded_tournament.load(tx.sql, tournament_id)) is None:
        raise Refusal(tr("That tournament no longer exists."))
    before, poster = Tournament.model_validate_json(tournament.state.model_dump_json()), notices.poster(tournament)
    names = tournament.names
    await _collect(tx, tournament)
    yield tournament
    await loaded_tournament.save(tx, tournament)
    await _follow(tx, tournament, before)
    await rated_matches.follow(tx, tournament, before)
    await queries.deadlines.unschedule(tx.sql, committing.RESULT, tournament.id)  # Every finished game is in by now.
    if notices.poster(tournament) != poster:
        await queuing.refresh(tx, tournament.place, jobs.POSTER, Job(event=tournament.id))
    if before.rounds and before.terms.format == "league" and (tournament.state != before or tournament.names != names):
        await queuing.refresh(tx, tournament.place, jobs.LEAGUE, Job(event=tournament.id))


async def round_ends(sql: Connection, tournament: LoadedTournament) -> float | None:
    return await queries.deadlines.scheduled_for(sql, jobs.ROUND, tournament.id)


async def own_deadlines(sql: Connection, tournament: LoadedTournament) -> dict[int, queries.DeadlineRow]:
    """The deadline of each table that has been given more time than its round, by match id."""
    rows = await queries.deadlines.scheduled(sql, jobs.TABLE_END, tournament.id)
    return {Job.model_validate_json(row.detail).match: row for row in rows}


async def announce(tx: Transaction, tournament: LoadedTournament, by: Member, deed: Deed) -> None:
    """Tell the channel of a judge's step, and put it on the record."""
    tournament.put_on_record(tx, by, deed)
    who = tr("Judge {name}", name=player(by.number)) if by.judge else player(by.number)
    await say(tx, tournament, wording.deed(deed, who))


async def say(tx: Transaction, tournament: LoadedTournament, text: str) -> None:
    await queuing.post(tx, tournament.place, Message(text=tournament.named(text)))


def place_of(tournament: LoadedTournament, row: queries.MatchRow | None) -> Place:
    return Place(tournament.place.guild_id, row.thread_id) if row and row.thread_id else tournament.place


def scored(match: Match, winners: list[int], scores: dict[int, int]) -> Result:
    """A game's seats are the match's players, in order."""
    vp = {match.players[seat]: points for seat, points in scores.items()}
    return Result(winner=match.players[winners[0]] if winners else None, drawn=not winners, vp=vp)


async def _collect(tx: Transaction, tournament: LoadedTournament) -> None:
    waiting = {match.id: match for match in tournament.state.unfinished}
    finished = await queries.tournaments.finished_games(tx.sql, tournament.id, waiting)
    for match_id, game_id in finished.items():
        loaded = await loading.by_id(tx.sql, game_id)
        match = waiting[match_id]
        if (outcome := loaded and loaded.game.outcome) and outcome.played_out:
            result = scored(match, outcome.winners, outcome.scores)
            result.how = _HOW_LOST.get(outcome.cause, "played")
            results.settle(tournament.state, match, result)
        elif not (match.referred or match.claim or tournament.state.cancelled):
            results.refer(match, "called-off")


async def _follow(tx: Transaction, tournament: LoadedTournament, before: Tournament) -> None:
    state, opened = tournament.state, await queries.tournaments.tables(tx.sql, tournament.id)
    old, new = {match.id: match for match in before.matches()}, {match.id: match for match in state.matches()}
    if state.cancelled and not before.cancelled:
        for match in before.unfinished:
            await _close_game(tx, opened.get(match.id), match, None)
    gone = [match for match in old.values() if match.id not in new]
    for match in gone:
        await _call_off(tx, tournament, match, opened.get(match.id))
    changed = [match for match in new.values() if match.id in old and match != old[match.id]]
    for match in changed:
        ruled = len(state.rulings) > len(before.rulings)
        await _follow_match(tx, tournament, match, old[match.id], opened.get(match.id), ruled)
    if lapsed := [match for match in changed if _lapsed(match) and not _lapsed(old[match.id])]:
        await queuing.post(tx, tournament.place, league_notices.unplayed(tournament, lapsed))
    fresh = [match for match in new.values() if match.id not in old]
    if fresh or gone:
        await _open_tables(tx, tournament, fresh, gone)
    if state.seeds and state.status == "playing" and (state.seeds != before.seeds or gone):
        await queuing.queue(tx, tournament.place, jobs.BRACKET, [Bracket(event=tournament.id, state=state)])
    new_results = bool(fresh or gone) or any(match.result != old[match.id].result for match in changed)
    await _follow_round(tx, tournament, before, new_results)


def _lapsed(match: Match) -> bool:
    """Whether it is a league's game that had no table at the deadline."""
    written_off = match.result is not None and match.result.how == "unplayed"
    return bool(match.unready) and not match.claim and (written_off or match.referred == "overran")


async def _follow_round(tx: Transaction, tournament: LoadedTournament, before: Tournament, new_results: bool) -> None:
    state = tournament.state
    if state.between_rounds and state.rounds and (new_results or (state.held and not before.held)):
        await queuing.post(tx, tournament.place, standings_message.after_round(tournament))
    if state.to_pair:
        await queuing.queue(tx, tournament.place, jobs.PAIR, [Job(event=tournament.id)])
    elif state.status == "over" and (before.status != "over" or new_results or state.players != before.players):
        for kind in (jobs.ROUND, jobs.TABLE_END, jobs.NO_SHOW, jobs.HALFWAY):
            await queries.deadlines.unschedule(tx.sql, kind, tournament.id)
        if state.seeds and not state.cancelled:
            await queuing.queue(tx, tournament.place, jobs.BRACKET, [Bracket(event=tournament.id, state=state)])
        else:
            await queuing.post(tx, tournament.place, standings_message.podium(tournament))


async def _follow_match(
    tx: Transaction,
    tournament: LoadedTournament,
    match: Match,
    was: Match,
    row: queries.MatchRow | None,
    ruled: bool,
) -> None:
    place, terms = place_of(tournament, row), tournament.state.terms_of(match.round)
    anchor, asked = notices.anchor(tournament, match), was.claim or was.invited is not None
    if _lapsed(match) or (match.unready and match.result and match.result.how == "forfeit"):
        return  # A deadline or a drop settles many games that never had a table, and one message tells of them all.
    if match.result and match.result != was.result:
        await _close_game(tx, row, match, match.result)
        title, result = wording.table_title(tournament.state, match), wording.result(match.players, match.result)
        news = tournament.named(tr("{table}: {result}.", table=title, result=result))
        announced = ruled and match.result.how in ("judge", "no-show")
        if announced and match.unready and not asked:
            return  # There is no thread to tell, and no button to retire.
        for each in dict.fromkeys([place] if announced else [tournament.place, place]):
            await queuing.post(tx, each, Message(text=news), anchor=anchor if asked and each == place else None)
    elif match.claim and match.claim != was.claim:
        # A refereed game is not won by claiming it while the opponent is away.
        due = None if terms.mode == "full" or match.referred else tx.now + terms.confirm
        await queuing.post(tx, place, notices.claimed(tournament, match, match.claim, due), anchor=anchor)
        if due:
            job = Job(event=tournament.id, match=match.id, claim=match.claim.id)
            await timers.schedule(tx, jobs.CLAIM, place.guild_id, due, tournament.id, detail=job)
    elif match.referred and (match.referred != was.referred or was.claim):
        await queuing.post(tx, place, notices.judge_called(tournament, match), anchor=anchor)
    elif match.unready != was.unready and not match.result:
        if match.invited is not None:
            await queuing.post(tx, place, league_notices.invitation(tournament, match, match.invited), anchor=anchor)
        elif match.unready:
            await queuing.post(tx, place, league_notices.put_off(tournament, match, was.invited), anchor=anchor)
        else:
            await queuing.queue(tx, place, jobs.TABLE, [Job(event=tournament.id, match=match.id)])


async def _open_tables(tx: Transaction, tournament: LoadedTournament, fresh: list[Match], gone: list[Match]) -> None:
    """A round that is paired again starts its time afresh, since it cannot end before its new tables do."""
    state = tournament.state
    due = tx.now + state.terms_of(len(state.rounds)).deadline
    if gone:
        due = max(due, await round_ends(tx.sql, tournament) or 0)
    await queries.deadlines.unschedule(tx.sql, jobs.ROUND, tournament.id)
    await timers.schedule(tx, jobs.ROUND, tournament.place.guild_id, due, tournament.id)
    if state.in_league:
        await queuing.post(tx, tournament.place, league_notices.opened(tournament, due))
        await queuing.queue(tx, tournament.place, jobs.LEAGUE, [Job(event=tournament.id)])
        await timers.schedule(tx, jobs.HALFWAY, tournament.place.guild_id, (tx.now + due) / 2, tournament.id)
    else:
        news = notices.paired_again(tournament, fresh, gone, due) if gone else notices.round_opened(tournament, due)
        await queuing.post(tx, tournament.place, news)
    if to_play := [match for match in fresh if match.result is None]:
        await queries.tournaments.add_tables(
            tx.sql, [queries.MatchRow(tournament_id=tournament.id, match=each.id) for each in to_play]
        )
    if ready := [Job(event=tournament.id, match=match.id) for match in to_play if not match.unready]:
        await queuing.queue(tx, tournament.place, jobs.TABLE, ready)


async def _call_off(tx: Transaction, tournament: LoadedTournament, match: Match, row: queries.MatchRow | None) -> None:
    await _close_game(tx, row, match, None)
    if row and row.thread_id:
        anchor = notices.anchor(tournament, match)
        await queuing.post(tx, place_of(tournament, row), notices.table_off(tournament, match), anchor=anchor)


async def _close_game(tx: Transaction, row: queries.MatchRow | None, match: Match, result: Result | None) -> None:
    loaded = await loading.by_id(tx.sql, row.game_id) if row and row.game_id else None
    if loaded is None or loaded.game.status == "over":
        return
    if result is None or (result.winner is None and not result.drawn):
        await committing.end(tx, loaded, End(cause="event-called-off"))
        return
    how = result.how if result.how in ("forfeit", "no-show", "deadline", "judge") else "reported"
    winners = [] if result.winner is None else [match.players.index(result.winner)]
    await committing.end(tx, loaded, End(cause=f"event-{how}", winners=winners))
