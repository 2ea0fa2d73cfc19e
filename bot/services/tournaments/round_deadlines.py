"""What time does to a tournament."""

from bot.services import timers
from bot.services.games import loaded_game, playing
from bot.services.tournaments import loaded_tournament, open_tables, running
from bot.services.transaction import Transaction
from bot.store import queries
from engine.tournament import results


async def collect(tx: Transaction, row: queries.deadlines.Deadline) -> None:
    """One of its games has finished."""
    async with running.editing(tx, row.subject):
        await queries.deadlines.claim(tx.sql, row)


async def confirm(tx: Transaction, row: queries.deadlines.Deadline) -> None:
    """A reported result has met with silence."""
    job = running.Job.model_validate_json(row.detail)
    async with running.editing(tx, job.event) as event:
        match, due = event.state.match(job.match), await queries.deadlines.claim(tx.sql, row)
        if due and match and match.claim and match.claim.id == job.claim and not event.state.cancelled:
            results.settle(event.state, match, match.claim.result)


async def end_round(tx: Transaction, row: queries.deadlines.Deadline) -> None:
    async with running.editing(tx, row.subject) as event:
        state, opened = event.state, await queries.tournaments.tables(tx.sql, event.id)
        if not await queries.deadlines.claim(tx.sql, row):
            return
        for match in state.unfinished:
            game_id, refereed = opened[match.id].game_id, state.terms.mode == "full"
            loaded = await loaded_game.by_id(tx.sql, game_id) if game_id else None
            if match.referred or (match.claim and not refereed):
                continue
            if loaded and refereed and state.terms.at_deadline == "vp" and not loaded.game.paused:
                scores = loaded.ruleset.scores(loaded.game.state)
                leaders = [seat for seat in scores if scores[seat] > min(scores.values())]
                result = running.scored(match, leaders, scores)
                results.settle(state, match, result.model_copy(update={"how": "deadline"}))
            else:
                results.refer(match, "the round ended before this game did")


async def retry(tx: Transaction, row: queries.deadlines.Deadline) -> None:
    event = await loaded_tournament.load(tx.sql, row.subject)
    if await queries.deadlines.claim(tx.sql, row) and event:
        await open_tables.retry(tx, event)


KINDS: dict[str, timers.Fire] = {
    playing.RESULT: collect,
    running.CLAIM: confirm,
    running.ROUND: end_round,
    open_tables.RETRY: retry,
}
