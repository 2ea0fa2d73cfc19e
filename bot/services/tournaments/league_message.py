"""A league's one standings message, which is kept current."""

from bot.formatting import fits
from bot.messages import Button, Control, Message
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Record, keep_current, take_anchor
from bot.services.tournaments import jobs, league_notices, loaded_tournament, notices, running, standings_message
from bot.services.tournaments.jobs import Job
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Transaction
from engine.common.language import sentences, tr, trc
from engine.common.markup import bold
from engine.tournament.standings import standings


def _message(tournament: LoadedTournament, due: float | None) -> Message:
    state, rows, page = tournament.state, standings(tournament.state), standings_message.PAGE
    games = state.rounds[0].matches
    finished, timing = sum(match.result is not None for match in games), ""
    controls: list[Control] = standings_message.buttons(tournament, rows, page)
    if state.cancelled:
        timing = tr("It was cancelled.")
    elif state.in_league and state.unfinished:
        timing = notices.ends(state, due) if due else tr("The deadline has passed.")
        status = Button(label=trc("tournament", "Status"), press=tournament.press("status"))
        controls = [league_notices.play_button(tournament), status, *controls]
    lines = [
        bold(tr("{tournament}: standings", tournament=tournament.name)),
        sentences(tr("Results in: {finished} of {games}.", finished=finished, games=len(games)), timing),
        *standings_message.lines(state, rows[:page]),
    ]
    return Message(text=tournament.named("\n".join(lines)), controls=controls)


async def deliver(delivery: Delivery) -> Record | None:
    """The urgent row posts it, and each later one edits it."""
    job = Job.model_validate_json(delivery.row.payload)
    async with delivery.database.read() as sql:
        if (tournament := await loaded_tournament.load(sql, job.event)) is None:
            return None
        words = _message(tournament, await running.round_ends(sql, tournament))
    name, message = f"{jobs.LEAGUE}:{job.event}", await standings_message.with_cross_table(tournament, words)
    if not fits(message.text):
        message.text = words.text
    if not delivery.row.urgent:
        return await keep_current(delivery, name, message)
    posted = await delivery.send(message, if_blocked=words)

    async def record(tx: Transaction) -> None:
        await take_anchor(tx, delivery.place, name, posted, None)
        latest = await loaded_tournament.glance(tx.sql, job.event)
        if latest and latest.state != tournament.state:  # An edit that came meanwhile found no message.
            await queuing.refresh(tx, delivery.place, jobs.LEAGUE, job)

    return record
