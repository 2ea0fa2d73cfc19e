"""Steering a running tournament: releasing, extending and pairing again."""

from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, Call, Command, Word, done
from bot.commands.tournament.access import (
    EntrantName,
    TournamentOptions,
    complete_entrant,
    editing,
    entrant_named,
    impartial_official,
    official,
)
from bot.messages import Message, moment
from bot.services.tournaments import extending, revising, running, wording
from bot.services.tournaments.jobs import Revision
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common import durations
from engine.common.durations import DAY, MINUTE
from engine.common.language import later, listing, sentences, tr
from engine.common.markup import player
from engine.common.refusal import Refusal
from engine.tournament import pairing_again, rounds
from engine.tournament.state import Extended, Match, OnRound, ReleasedCut


class Next(TournamentOptions):
    after: Annotated[int | None, BUTTON_ONLY] = None


async def release(call: Call, options: Next) -> Message:
    """It changes nobody's place, so an organiser who plays may do it."""
    async with editing(call, options) as (tx, tournament):
        by = await official(call, tx, tournament)
        if options.after not in (None, len(tournament.state.rounds)):
            raise Refusal(tr("That round has been released already."))
        rounds.release(tournament.state)
        stage = tournament.state.coming
        await running.announce(tx, tournament, by, OnRound(did="released", stage=stage) if stage else ReleasedCut())
    return done(tr("Released. The tables are opening."))


class Extend(TournamentOptions):
    by: Word = Field(description=later("How much longer, such as 2d or 12h"))
    table: int | None = Field(None, ge=1, description=later("Only this table; in a table's thread, that one"))


async def extend(call: Call, options: Extend) -> Message:
    async with editing(call, options) as (tx, tournament):
        await official(call, tx, tournament)
        if not tournament.state.unfinished:
            raise Refusal(tr("No game is being played, so there is no deadline to move."))
        match = await _table(call, tx, tournament, options.table)
        by = await impartial_official(call, tx, tournament, *(match.players if match else []))
        seconds = durations.parse(options.by)
        if not MINUTE <= seconds <= 90 * DAY:
            raise Refusal(tr("“{by}” will not do: an extension is from 1 minute to 90 days.", by=options.by))
        if match:
            due = await extending.extend_table(tx, tournament, match, seconds)
        else:
            due = await extending.extend_round(tx, tournament, seconds)
        stage = tournament.state.stage(len(tournament.state.rounds))
        deed = Extended(stage=stage, table=match.table if match else None, seconds=seconds)
        tournament.put_on_record(tx, by, deed)
        ends = tr("It now ends {moment}.", moment=moment(due))
        await running.say(tx, tournament, sentences(wording.deed(deed, player(by.number)), ends))
    if stage.league and match is None:
        return done(tr("The league now ends {moment}. It is on the record.", moment=moment(due)))
    return done(
        tr(
            "{round} now ends {moment}. It is on the record.",
            round=wording.stage_title(stage, deed.table),
            moment=moment(due),
        )
    )


async def _table(call: Call, tx: Transaction, tournament: LoadedTournament, number: int | None) -> Match | None:
    here = await queries.tournaments.table_in(tx.sql, call.channel_id)
    if number is None and here is None:
        return None
    for match in tournament.state.unfinished:
        if match.table == number or (number is None and here and here.match == match.id):
            return match
    if number:
        raise Refusal(tr("No game is being played at table {number}.", number=number))
    raise Refusal(tr("No game is being played at this table."))


class Pair(TournamentOptions):
    player: EntrantName = Field(None, description=later("To swap two players: the first"))
    other: EntrantName = Field(None, description=later("And the second"))


async def pair(call: Call, options: Pair) -> Message:
    async with editing(call, options) as (tx, tournament):
        await official(call, tx, tournament)
        state = tournament.state
        if state.status != "playing" or not state.rounds:
            raise Refusal(tr("No round is open, so there is nothing to pair again."))
        if state.in_league:
            raise Refusal(tr("In a league everyone meets everyone once, so there is nothing to pair again or to swap."))
        if options.player and options.other:
            return await _swap(
                call,
                tx,
                tournament,
                entrant_named(tournament, options.player),
                entrant_named(tournament, options.other),
            )
        if options.player or options.other:
            raise Refusal(tr("A swap needs both `player` and `other`."))
        by = await impartial_official(call, tx, tournament)
        await _require_unbegun(
            tx, tournament, state.rounds[-1].matches, tr("Two players whose games have not can be swapped.")
        )
        await revising.ask_for(tx, tournament, Revision(event=tournament.id, round=len(state.rounds), judge=by.number))
    return done(tr("I am pairing it again from the standings, and will post what comes of it."))


async def _swap(call: Call, tx: Transaction, tournament: LoadedTournament, one: Member, other: Member) -> Message:
    state, number = tournament.state, len(tournament.state.rounds)
    by = await impartial_official(call, tx, tournament, one.number, other.number)
    pairs = pairing_again.swapped(state, one.number, other.number)
    going, coming = pairing_again.differences(state, number, pairs)
    await _require_unbegun(tx, tournament, going, "")
    met = {frozenset(match.players) for match in state.matches() if len(match.players) == 2}
    again = [wording.pair(each) for each in coming if frozenset(each) in met]
    pairing_again.replace(state, number, pairs)
    deed = OnRound(did="swapped", stage=state.stage(number), players=[one.number, other.number])
    await running.announce(tx, tournament, by, deed)
    rematch = tr("A rematch: {pairs}.", pairs=listing(again)) if again else ""
    return done(tournament.named(sentences(tr("Swapped, and on the record."), rematch)))


async def _require_unbegun(tx: Transaction, tournament: LoadedTournament, matches: list[Match], advice: str) -> None:
    if begun := await revising.begun(tx.sql, tournament, matches):
        title = wording.round_title(tournament.state, len(tournament.state.rounds))
        text = tr("{round} is in play: the game at table {table} has begun.", round=title, table=begun[0].table)
        raise Refusal(sentences(text, advice))


class Decide(TournamentOptions):
    round: int = Field(ge=1)
    match: int
    last: int
    again: bool


async def decide(call: Call, options: Decide) -> Message:
    """A judge has been shown what a correction would change in a round that has begun."""
    async with editing(call, options) as (tx, tournament):
        corrected = tournament.state.match(options.match)
        by = await impartial_official(call, tx, tournament, *(corrected.players if corrected else []))
        if options.last != len(tournament.state.rounds) or options.round > options.last:
            raise Refusal(tr("The tournament has moved on since that question."))
        if options.again:
            revision = Revision(
                event=tournament.id, match=options.match, round=options.round, judge=by.number, decided=True
            )
            await revising.ask_for(tx, tournament, revision)
        else:
            deed = OnRound(did="kept-pairings", stage=tournament.state.stage(options.round))
            await running.announce(tx, tournament, by, deed)
    return done(tr("I am pairing it again.") if options.again else tr("The pairings stand. It is on the record."))


COMMANDS: list[Command[Any]] = [
    Command("tournament next", later("Judges: release a held round or the cut"), Next, release),
    Command("tournament extend", later("Judges: give the round, or one table, more time"), Extend, extend),
    Command(
        "tournament pair", later("Judges: pair the round again, or swap two players"), Pair, pair, complete_entrant
    ),
    Command("tournament decide", later("Pair again after a correction, or not"), Decide, decide, slash=False),
]
