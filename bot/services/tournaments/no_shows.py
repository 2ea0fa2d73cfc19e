"""Players who make no move in the first part of a round: a warning, and then a forfeit."""

from bot.messages import Button, Message, moment
from bot.services import timers
from bot.services.games import loading, seat_deadlines
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.players import quiet_hours
from bot.services.tournaments import jobs, loaded_tournament, running
from bot.services.tournaments.jobs import Watch
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common.language import listing, sentences, tr
from engine.common.markup import player
from engine.common.stored import Seat
from engine.parts.standing_orders import DIAL
from engine.tournament import registration, results
from engine.tournament.state import Entrant, Match, Result

_GRACE = 1 / 3
"""The part of the time that is left at the warning."""


async def watch(tx: Transaction, tournament: LoadedTournament, match: Match) -> None:
    """Only a refereed game shows who has turned up."""
    terms = tournament.state.terms_of(match.round)
    if terms.mode == "full" and terms.no_show and terms.no_show < terms.deadline:
        await _look_again(
            tx, tournament, Watch(event=tournament.id, match=match.id), tx.now + terms.no_show * (1 - _GRACE)
        )


async def watch_afresh(tx: Transaction, tournament: LoadedTournament, match: Match) -> None:
    """A substitute has had no warning."""
    for row in await queries.deadlines.scheduled(tx.sql, jobs.NO_SHOW, tournament.id):
        if Watch.model_validate_json(row.detail).match == match.id and await queries.deadlines.claim(tx.sql, row):
            await watch(tx, tournament, match)


async def look(tx: Transaction, row: queries.DeadlineRow) -> None:
    job = Watch.model_validate_json(row.detail)
    tournament = await loaded_tournament.glance(tx.sql, job.event)
    table = await queries.tournaments.table(tx.sql, job.event, job.match)
    loaded = await loading.by_id(tx.sql, table.game_id) if table and table.game_id else None
    match = tournament.state.match(job.match) if tournament else None
    if not (await queries.deadlines.claim(tx.sql, row) and tournament and match and loaded):
        return
    silent = [seat for seat in loaded.game.seats if await _is_silent(tx, loaded, seat)]
    if loaded.game.status == "over" or not silent:
        return

    grace = (tournament.state.terms_of(match.round).no_show or 0) * _GRACE
    due = max(quiet_hours.after(tx.now, grace, loaded.clocks[seat].hours) for seat in silent)
    if loaded.game.paused or not (table and table.thread_id):
        await _look_again(tx, tournament, job, due)
        return
    warned = [seat for seat in silent if match.players[seat] in job.warned]
    if any([await _was_awaited(tx, loaded, seat, job.warned_at) for seat in warned]):
        # Two absent players take turns to be awaited, and neither should win by whose turn it happens to be.
        await _forfeit(tx, job, [match.players[seat] for seat in warned])
        return
    if not warned and (late := [match.players[s] for s in silent if await _was_awaited(tx, loaded, s, None)]):
        job.warned, job.warned_at = late, tx.now
        await queuing.post(tx, loaded.place, _warning(tournament, late, due))
    await _look_again(tx, tournament, job, due)


async def drop(tx: Transaction, tournament: LoadedTournament, match: Match, absent: list[Entrant]) -> None:
    """After a match that was lost by not turning up. A knockout or a league has no next round to spare."""
    if tournament.state.is_knockout(match) or tournament.state.in_league:
        return
    registration.drop_no_shows(tournament.state, match, absent)
    dropped = [entrant for entrant in absent if entrant in tournament.state.no_shows]
    if not dropped:
        return
    text = tr(
        "{dropped}: you missed your game, so you have been dropped from {tournament}.",
        dropped=listing(map(player, dropped)),
        tournament=tournament.name,
    )
    if tournament.ids(dropped):
        text = sentences(text, tr("Press the button to be paired again."))
    controls = [_still_in(tournament)] if tournament.ids(dropped) else []
    await queuing.post(
        tx,
        tournament.place,
        Message(text=tournament.named(text, mention=True), controls=[*controls], ping=tournament.ids(dropped)),
    )


async def _forfeit(tx: Transaction, job: Watch, absent: list[Entrant]) -> None:
    async with running.editing(tx, job.event) as tournament:
        match = tournament.state.match(job.match)
        if match and match.result is None:
            present = [entrant for entrant in match.players if entrant not in absent]
            results.settle(tournament.state, match, Result(winner=present[0] if present else None, how="no-show"))
            await drop(tx, tournament, match, absent)


async def _is_silent(tx: Transaction, loaded: LoadedGame, seat: Seat) -> bool:
    """Giving orders is turning up, too. The dial is not, since a game starts where its player last left it."""
    dial = [order for position in DIAL for order in loaded.ruleset.orders.sets.get(position, [])]
    orders = loaded.game.orders.get(seat)
    if orders and (orders.queue or orders.done.declared or any(order not in dial for order in orders.standing)):
        return False
    return await queries.games.last_entry_by(tx.sql, loaded.id, seat) is None


async def _was_awaited(tx: Transaction, loaded: LoadedGame, seat: Seat, since: float | None) -> bool:
    """Whether the seat has had a real chance to move, ever or since its warning."""
    deadline = (await seat_deadlines.of_game(tx.sql, loaded.id)).get(seat)
    if deadline and deadline.started is not None and (since is None or deadline.started <= since):
        return True
    actions = [entry.action or {} for entry in await loading.entries(tx.sql, loaded)]
    lapses = (each for each in actions if each.get("origin") == "timeout" and each["seat"] == seat)
    return any(lapse["at"] >= (since or 0) for lapse in lapses)


async def _look_again(tx: Transaction, tournament: LoadedTournament, job: Watch, due: float) -> None:
    await timers.schedule(tx, jobs.NO_SHOW, tournament.place.guild_id, due, tournament.id, detail=job)


def _warning(tournament: LoadedTournament, late: list[Entrant], due: float) -> Message:
    text = tr(
        "{late}: you forfeit this game {moment}, unless you make a move or plan one.",
        late=listing(map(player, late)),
        moment=moment(due),
    )
    if tournament.state.in_league:
        return Message(text=tournament.named(text, mention=True), ping=tournament.ids(late))
    text += "\n" + tr(
        "If you cannot play this round but want the next, press the button. Otherwise a forfeit can also drop you."
    )
    return Message(
        text=tournament.named(text, mention=True), controls=[_still_in(tournament)], ping=tournament.ids(late)
    )


def _still_in(tournament: LoadedTournament) -> Button:
    return Button(label=tr("I'm still in"), press=tournament.press("still-in"), style="primary")
