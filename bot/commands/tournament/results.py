"""Reporting, confirming and ruling on results."""

import re
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, Call, Command, OneOf, Word, Words, done
from bot.commands.tournament.access import (
    EntrantName,
    TournamentOptions,
    chosen,
    complete_entrant,
    editing,
    entrant,
    entrant_named,
    impartial_judge,
)
from bot.messages import Message, User
from bot.services.outbox import queuing
from bot.services.tournaments import no_shows, notices, revising, running, wording
from bot.services.tournaments.jobs import Revision
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common import names
from engine.common.language import keywords, later, tr
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise
from engine.tournament import pairing_again, results
from engine.tournament.state import Match, Result, SetResult

_ENDINGS = keywords("win", "loss", "draw", "both-lose", "no-show")
_NOT_YOURS = later("Only this game's two players, or a judge, can report it.")


class AtTable(TournamentOptions):
    match: Annotated[int | None, BUTTON_ONLY] = None


class Report(AtTable):
    result: Annotated[Word, OneOf(_ENDINGS)] = Field(description=later("How it went for you, or for `player`"))
    vp: Word | None = Field(None, description=later("Victory points, yours or `player`'s first, such as 5-3"))
    against: EntrantName = Field(None, description=later("In a league: the opponent"))
    player: User | None = Field(None, description=later("Judges: whose result this is"))
    name: EntrantName = Field(None, description=later("Judges: or which guest's"))
    round: int | None = Field(None, ge=1, description=later("Judges: an earlier round"))
    reason: Words | None = Field(None, description=later("Judges: why, for the record"))


async def report(call: Call, options: Report) -> Message:
    async with editing(call, options) as (tx, tournament):
        caller = tournament.member(call.user.id)
        if (
            caller
            and caller.judge
            and not (options.player or options.name)
            and caller.number not in tournament.state.players
        ):
            raise Refusal(tr("As a judge, say whose result it is, with `player`."))
        subject = chosen(call, tournament, options.player, options.name)
        match = await _match(call, tx, tournament, options, subject, options.round, options.against)
        result = _result(options, match, subject)
        if caller is None or not (caller.judge or caller.number in match.players):
            raise Refusal(tr(_NOT_YOURS))
        if caller.number not in match.players:
            by = impartial_judge(call, tournament, *match.players)
            return await _rule(tx, tournament, by, match, result, options.reason)
        if result.winner is None and not result.drawn:
            raise Refusal(tr("Only a judge who is not playing can rule that both players lose."))
        if result.how == "no-show":
            raise Refusal(tr("Only a judge who is not playing can rule a no-show. /tournament call fetches one."))
        results.report(tournament.state, match, caller.number, result)
    return done(_outcome(match))


async def _rule(
    tx: Transaction, tournament: LoadedTournament, by: Member, match: Match, result: Result, reason: str | None
) -> Message:
    was, state = match.result, tournament.state
    if was and not result.vp and was.winner == result.winner:
        result.vp = was.vp
    if result.how != "no-show":
        result.how = "judge"
    results.overrule(state, match, result)
    deed = SetResult(
        stage=state.stage(match.round),
        table=match.table,
        players=match.players,
        result=result,
        was=was,
        reason=reason or "",
    )
    await running.announce(tx, tournament, by, deed.model_copy(deep=True))
    if result.how == "no-show" and match.round == len(state.rounds):
        await no_shows.drop(tx, tournament, match, [each for each in match.players if each != result.winner])
    resting = pairing_again.resting_on(state, match)
    if resting is None or (was and (was.winner, was.drawn, was.vp) == (result.winner, result.drawn, result.vp)):
        return done(tr("Done, and on the record."))
    await revising.ask_for(
        tx, tournament, Revision(event=tournament.id, match=match.id, round=resting, judge=by.number)
    )
    return done(
        tr(
            "Done, and on the record. I will post what it means for {round}.",
            round=wording.round_title(state, resting),
        )
    )


async def _match(
    call: Call,
    tx: Transaction,
    tournament: LoadedTournament,
    options: AtTable,
    subject: Member,
    round_number: int | None = None,
    against: str | None = None,
) -> Match:
    """The one pressed on, the one whose round or opponent is named, this thread's, or else the player's latest."""
    if tournament.state.status == "open":
        raise Refusal(tr("This tournament has not started."))
    opened = await queries.tournaments.tables(tx.sql, tournament.id)
    here = next((row.match for row in opened.values() if row.thread_id == call.channel_id), None)
    theirs = [match for match in tournament.state.matches_of(subject.number) if round_number in (None, match.round)]
    if against:
        other = entrant_named(tournament, against)
        if other.number == subject.number:
            raise Refusal(
                tr("`against` is for the opponent, and {subject} cannot be on both sides.", subject=subject.name)
            )
        if not (theirs := [match for match in theirs if other.number in match.players]):
            raise Refusal(
                tr("I find no such game between {subject} and {other}.", subject=subject.name, other=other.name)
            )
    elif wanted := options.match or (None if round_number else here):
        if not (theirs := [match for match in theirs if match.id == wanted]):
            raise Refusal(tr("{subject} is not playing at this table.", subject=subject.name))
    elif round_number and not theirs:
        raise Refusal(tr("{subject} has no game in round {number}.", subject=subject.name, number=round_number))
    elif not theirs:
        raise Refusal(tr("{subject} has no game yet.", subject=subject.name))
    elif len(theirs) > 1 and tournament.state.stage(theirs[-1].round).league:
        raise Refusal(tr("In a league, say which game: give the opponent in `against`, or use the game's own thread."))
    return theirs[-1]


def _result(options: Report, match: Match, subject: Member) -> Result:
    ending, other = names.match(options.result, _ENDINGS, tr("result")), match.opponent(subject.number)
    if other is None:
        raise Refusal(tr("{subject} has a bye in that round, so there is nothing to report.", subject=subject.name))
    winner = {"win": subject.number, "loss": other, "no-show": other}.get(ending)
    result = Result(winner=winner, drawn=ending == "draw", how="no-show" if ending == "no-show" else "reported")
    if options.vp:
        typed = normalise(options.vp).casefold()
        if not (found := re.fullmatch(r"(-?\d{1,4}) ?(?:[-:/, ]|to|対) ?(-?\d{1,4})", typed)):
            raise Refusal(tr("I cannot read “{vp}” as victory points. Write both, as in 5-3.", vp=options.vp))
        result.vp = {subject.number: int(found[1]), other: int(found[2])}
    return result


def _outcome(match: Match) -> str:
    if match.result:
        return tr("Confirmed. The result is in.")
    return (
        tr("Reported. Your opponent is asked to confirm.")
        if match.claim
        else tr("You disagree, so I have called a judge.")
    )


class Answer(AtTable):
    claim: int
    yes: bool


async def confirm(call: Call, options: Answer) -> Message:
    async with editing(call, options) as (tx, tournament):
        member = entrant(call, tournament)
        match = await _match(call, tx, tournament, options, member)
        results.answer(tournament.state, match, member.number, options.claim, options.yes)
    return done(_outcome(match))


class Calling(AtTable):
    against: EntrantName = Field(None, description=later("In a league: the opponent"))


async def call_judge(call: Call, options: Calling) -> Message:
    async with editing(call, options) as (tx, tournament):
        member = entrant(call, tournament)
        match = await _match(call, tx, tournament, options, member, against=options.against)
        await queuing.post(tx, call.place, notices.judge_called(tournament, match, asked_by=member.number))
    return done(tr("I have called a judge. Say in the channel what it is about."))


COMMANDS: list[Command[Any]] = [
    Command(
        "tournament report", later("Report your game; judges can set or correct any"), Report, report, complete_entrant
    ),
    Command("tournament call", later("Call a judge to your table"), Calling, call_judge, complete_entrant),
    Command("tournament confirm", later("Answer a reported result"), Answer, confirm, slash=False),
]
