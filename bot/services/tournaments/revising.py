"""Carrying a correction through to the round that rests on it. Pairing can be slow, so it is an outbox job."""

from bot.messages import Button, Control, Message
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Record
from bot.services.tournaments import jobs, loaded_tournament, pairing_process, running, wording
from bot.services.tournaments.jobs import Revision
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Transaction
from bot.store import queries
from bot.store.database import Connection
from engine.common.language import sentences, tr, trn
from engine.common.markup import bold, player
from engine.tournament import pairing_again
from engine.tournament.rounds import Pairs
from engine.tournament.state import Match, OnRound, Tournament


async def ask_for(tx: Transaction, tournament: LoadedTournament, revision: Revision) -> None:
    await queuing.queue(tx, tournament.place, jobs.REVISE, [revision])


async def begun(sql: Connection, tournament: LoadedTournament, matches: list[Match]) -> list[Match]:
    """Those with a move, a report, or a result that came of playing."""
    moved_in = await queries.tournaments.moved_in(sql, tournament.id)
    return [m for m in matches if m.id in moved_in or m.claim or m.referred or (m.result and not m.result.unplayed)]


async def deliver(delivery: Delivery) -> Record | None:
    job = Revision.model_validate_json(delivery.row.payload)
    async with delivery.database.read() as sql:
        seen = await loaded_tournament.load(sql, job.event)
    if seen is None or not _can_revise(seen.state, job):
        return None
    basis = pairing_again.before(seen.state, job.round)
    pairs = await pairing_process.pair(basis)

    async def record(tx: Transaction) -> None:
        async with running.editing(tx, job.event) as tournament:
            if not _can_revise(tournament.state, job):
                return
            if pairing_again.before(tournament.state, job.round) == basis:
                await _carry_through(tx, tournament, job, pairs)
            else:
                await ask_for(tx, tournament, job)

    return record


def _can_revise(state: Tournament, job: Revision) -> bool:
    if state.cancelled or job.round > len(state.rounds):
        return False
    still_matters = job.round == len(state.rounds) or state.rounds[job.round - 1].knockout
    return still_matters and pairing_again.before(state, job.round).next_stage is not None


async def _carry_through(tx: Transaction, tournament: LoadedTournament, job: Revision, pairs: Pairs) -> None:
    state, title = tournament.state, wording.round_title(tournament.state, job.round)
    stage, corrected = state.stage(job.round), state.match(job.match)
    one_place = corrected is not None and state.is_knockout(corrected)
    if corrected and one_place:
        pairs = pairing_again.only_this_place(state, job.round, corrected)
    going, coming = pairing_again.differences(state, job.round, pairs)
    if not (going or coming):
        await running.say(tx, tournament, tr("{title}: the pairings come out the same, and stand.", title=title))
        return
    later = [match for each in state.rounds[job.round :] for match in each.matches]
    at_stake = going if one_place else state.rounds[job.round - 1].matches
    if not job.decided and (later or await begun(tx.sql, tournament, at_stake)):
        lost = await begun(tx.sql, tournament, [*going, *later])
        await queuing.post(tx, tournament.place, _question(tournament, job, going, coming, len(lost)))
    elif state.status == "over" and await queries.tournaments.open_in(tx.sql, tournament.place.channel_id):
        await running.say(
            tx,
            tournament,
            tr("{tournament} cannot be reopened: its channel now has another tournament.", tournament=tournament.name),
        )
    else:
        pairing_again.reseed(state, job.round)
        pairing_again.replace(state, job.round, pairs)
        tournament.put_on_record(tx, tournament.members[job.judge], OnRound(did="paired-again", stage=stage))


def _question(tournament: LoadedTournament, job: Revision, going: list[Match], coming: Pairs, lost: int) -> Message:
    title = wording.round_title(tournament.state, job.round)
    cost = (
        trn(
            "Pairing again discards {n} game begun or finished.",
            "Pairing again discards {n} games begun or finished.",
            lost,
        )
        if lost
        else tr("Pairing again touches no game that has begun.")
    )
    lines = [
        bold(tr("As it stands")),
        *wording.pairs([match.players for match in going]),
        bold(tr("Paired again")),
        *wording.pairs(coming),
        sentences(cost, tr("Until a judge decides, play goes on.")),
    ]
    text = tournament.named(
        tr(
            "{player}: {title} would now be paired differently, but play has begun.",
            player=player(job.judge),
            title=title,
        ),
        True,
    )
    press = tournament.press("decide", round=job.round, match=job.match, last=len(tournament.state.rounds))
    controls: list[Control] = [
        Button(label=tr("Pair again"), press=press.given(again="True"), style="danger"),
        Button(label=tr("Keep the pairings"), press=press.given(again="False")),
    ]
    text += "\n" + tournament.named("\n".join(lines))
    return Message(text=text, controls=controls, ping=tournament.ids([job.judge]))
