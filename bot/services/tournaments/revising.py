"""Carrying a correction through to the round that rests on it. Pairing can be slow, so it is an outbox job."""

from bot.messages import Button, Control, Message
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Receipt
from bot.services.tournaments import jobs, loaded_tournament, pairing_process, running, wording
from bot.services.tournaments.jobs import Revision
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Transaction
from bot.store import queries
from bot.store.database import Connection
from engine.common.markup import bold, player, plural
from engine.tournament import pairing_again
from engine.tournament.rounds import Pairs
from engine.tournament.state import Match, Tournament


async def ask_for(tx: Transaction, event: LoadedTournament, revision: Revision) -> None:
    await queuing.queue(tx, event.place, jobs.REVISE, [revision])


async def begun(sql: Connection, event: LoadedTournament, matches: list[Match]) -> list[Match]:
    """Those with a move, a report, or a result that came of playing."""
    moved_in = await queries.tournaments.moved_in(sql, event.id)
    return [m for m in matches if m.id in moved_in or m.claim or m.referred or (m.result and not m.result.unplayed)]


async def deliver(delivery: Delivery) -> Receipt | None:
    job = Revision.model_validate_json(delivery.row.payload)
    async with delivery.database.read() as sql:
        seen = await loaded_tournament.load(sql, job.event)
    if seen is None or not _can_revise(seen.state, job):
        return None
    basis = pairing_again.before(seen.state, job.round)
    pairs = await pairing_process.pair(basis)

    async def record(tx: Transaction) -> None:
        async with running.editing(tx, job.event) as event:
            if not _can_revise(event.state, job):
                return
            if pairing_again.before(event.state, job.round) == basis:
                await _carry_through(tx, event, job, pairs)
            else:
                await ask_for(tx, event, job)

    return record


def _can_revise(state: Tournament, job: Revision) -> bool:
    if state.cancelled or job.round > len(state.rounds):
        return False
    still_matters = job.round == len(state.rounds) or state.rounds[job.round - 1].knockout
    return still_matters and pairing_again.before(state, job.round).next_stage is not None


async def _carry_through(tx: Transaction, event: LoadedTournament, job: Revision, pairs: Pairs) -> None:
    state, title = event.state, wording.round_title(event.state, job.round)
    corrected = state.match(job.match)
    one_place = corrected is not None and state.is_knockout(corrected)
    if corrected and one_place:
        pairs = pairing_again.only_this_place(state, job.round, corrected)
    going, coming = pairing_again.differences(state, job.round, pairs)
    if not (going or coming):
        await running.say(tx, event, f"{title}: the pairings come out the same, and stand.")
        return
    later = [match for each in state.rounds[job.round :] for match in each.matches]
    at_stake = going if one_place else state.rounds[job.round - 1].matches
    if not job.decided and (later or await begun(tx.sql, event, at_stake)):
        lost = await begun(tx.sql, event, [*going, *later])
        await queuing.post(tx, event.place, _question(event, job, going, coming, len(lost)))
    elif state.status == "over" and await queries.tournaments.open_in(tx.sql, event.place.channel_id):
        await running.say(tx, event, f"{event.name} cannot be reopened: its channel now has another tournament.")
    else:
        pairing_again.reseed(state, job.round)
        pairing_again.replace(state, job.round, pairs)
        event.put_on_record(tx, event.members[job.judge], f"had {title} paired again.")


def _question(event: LoadedTournament, job: Revision, going: list[Match], coming: Pairs, lost: int) -> Message:
    title = wording.round_title(event.state, job.round)
    cost = f"discards {plural(lost, 'game')} begun or finished" if lost else "touches no game that has begun"
    lines = [
        bold("As it stands"),
        *wording.pairs([match.players for match in going]),
        bold("Paired again"),
        *wording.pairs(coming),
        f"Pairing again {cost}. Until a judge decides, play goes on.",
    ]
    text = event.named(f"{player(job.judge)}: {title} would now be paired differently, but play has begun.\n", True)
    press = event.press("decide", round=job.round, match=job.match, last=len(event.state.rounds))
    controls: list[Control] = [
        Button(label="Pair again", press=press.given(again="True"), style="danger"),
        Button(label="Keep the pairings", press=press.given(again="False")),
    ]
    return Message(text=text + event.named("\n".join(lines)), controls=controls, ping=event.ids([job.judge]))
