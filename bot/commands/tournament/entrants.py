"""Joining, being added, checking in and leaving."""

from contextlib import suppress
from typing import Any

from pydantic import Field

from bot.commands.framework import Call, Command, Word, Words, done
from bot.commands.tournament.access import (
    EntrantName,
    TournamentOptions,
    chosen,
    complete_entrant,
    editing,
    entrant,
    entrant_named,
    impartial_judge,
    impartial_official,
    is_playing,
    judge,
    official,
)
from bot.commands.tournament.rosters import Join, bring, complete_roster, read_file
from bot.messages import Button, Message, User
from bot.services.outbox import queuing
from bot.services.players import saved_rosters
from bot.services.tournaments import loaded_tournament, running, substitutes, wording
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from bot.services.transaction import Transaction
from engine.common.language import later, sentences, tr
from engine.common.markup import player
from engine.common.names import MAX_NAME
from engine.common.refusal import Refusal
from engine.tournament import registration
from engine.tournament.state import OnPlayers


async def join(call: Call, options: Join) -> Message:
    uploaded = await read_file(call, options)
    async with editing(call, options) as (tx, tournament):
        member, state = await loaded_tournament.enrol(tx, tournament, call.user), tournament.state
        registration.enter(state, member.number)
        said = tr("You have no roster yet.")
        if options.roster or options.file:
            said = await bring(tx, tournament, member, options, uploaded)
        elif state.matches_of(member.number):
            said = tr("Your roster is as it was.")
        elif state.terms.mode == "full":
            with suppress(Refusal):
                said = await bring(tx, tournament, member, options, uploaded)
        if state.status == "playing":
            if state.terms.mode == "full" and not member.has_roster:
                raise Refusal(
                    tr("The starter force is over the limit. Use /tournament join with a `roster` or a `file`.")
                )
            await running.say(tx, tournament, tr("{player} joins from the next round.", player=player(member.number)))
    latest = Button(label=tr("Use my last roster"), press=tournament.press("roster", roster=saved_rosters.LATEST))
    lines = [sentences(tr("You are in."), said), _roster_advice(member, started=state.status != "open")]
    if member.tag:
        lines.append(tr("Somebody else here has a name like yours, so you are listed as {name}.", name=member.name))
    return done("\n".join(lines), latest)


def _roster_advice(member: Member, started: bool) -> str:
    if member.has_roster and started:
        return tr("/tournament roster changes it, until you are first paired.")
    if member.has_roster:
        return tr("/tournament roster changes it, until the start.")
    if started:
        return tr("/tournament roster brings one, until you are first paired.")
    return tr("/tournament roster brings one, until the start.")


class Add(TournamentOptions):
    player: User | None = Field(None, description=later("A member of this server"))
    name: Word | None = Field(None, description=later("Or a guest's name, if games are played elsewhere"))
    replaces: EntrantName = Field(None, description=later("The player whose entry they take over, results and all"))


async def add(call: Call, options: Add) -> Message:
    async with editing(call, options) as (tx, tournament):
        entry = entrant_named(tournament, options.replaces) if options.replaces else None
        by = await official(call, tx, tournament)
        # Before the start an entry decides nothing, since anyone can join.
        if tournament.state.status != "open":
            await impartial_official(call, tx, tournament, *([entry.number] if entry else []))
        member = await _newcomer(tx, tournament, options)
        if entry:
            if by.number in (entry.number, member.number):
                raise Refusal(tr("That would change your own entry, so another judge must do it."))
            await substitutes.take_over(tx, tournament, entry, member)
            deed, told = OnPlayers(did="substituted", players=[entry.number, member.number]), entry
        else:
            await _enter(tx, tournament, member)
            deed = OnPlayers(did="entered-late" if tournament.state.rounds else "entered", players=[member.number])
            told = member
        tournament.put_on_record(tx, by, deed)
        text = tournament.named(wording.deed(deed, by.name), mention=True)
        await queuing.post(tx, tournament.place, Message(text=text, ping=tournament.ids([told.number])))
    late = tournament.state.rounds and not entry
    hint = tr("If no game of this round has begun, /tournament pair brings them into it.") if late else ""
    return done(sentences(tr("Done, and on the record."), hint))


async def _newcomer(tx: Transaction, tournament: LoadedTournament, options: Add) -> Member:
    if options.player and not options.name:
        return await loaded_tournament.enrol(tx, tournament, options.player)
    if options.player or not options.name:
        raise Refusal(tr("Give either `player`, for a member of this server, or `name`, for a guest."))
    if tournament.state.terms.mode != "elsewhere":
        raise Refusal(tr("A guest cannot play through me. Guests are for tournaments with mode:elsewhere."))
    if len(options.name) > MAX_NAME:
        raise Refusal(tr("A guest's name can have {max_name} characters at most.", max_name=MAX_NAME))
    return await loaded_tournament.enrol_guest(tx, tournament, options.name)


async def _enter(tx: Transaction, tournament: LoadedTournament, member: Member) -> None:
    state = tournament.state
    registration.add(state, member.number, member.name)
    if state.terms.mode == "full" and not member.has_roster:
        with suppress(Refusal):
            await bring(tx, tournament, member, Join(), None)
        if state.status == "playing" and not member.has_roster:
            raise Refusal(tr("The starter force is over the limit, so they must /tournament join with a roster."))


async def check_in(call: Call, options: TournamentOptions) -> Message:
    async with editing(call, options) as (_, tournament):
        if tournament.state.status != "open":
            raise Refusal(tr("Check-in has closed: the tournament has started."))
        if not is_playing(call, tournament):
            raise Refusal(tr("Press Join first, and then check in."))
        if (number := entrant(call, tournament).number) not in tournament.state.checked_in:
            tournament.state.checked_in.append(number)
    return done(tr("You are checked in."))


async def still_in(call: Call, options: TournamentOptions) -> Message:
    async with editing(call, options) as (tx, tournament):
        member = entrant(call, tournament)
        returning = member.number not in tournament.state.active
        registration.stay(tournament.state, member.number)
        if returning:
            await running.say(
                tx, tournament, tr("{player} is still in, and plays from the next round.", player=player(member.number))
            )
    if returning:
        return done(tr("Welcome back. You are paired from the next round on."))
    return done(tr("You will not be dropped. To save this game too, make a move."))


class Drop(TournamentOptions):
    player: User | None = Field(None, description=later("Judges: drop this player instead of yourself"))
    name: EntrantName = Field(None, description=later("Judges: or this guest"))


async def drop(call: Call, options: Drop) -> Message:
    async with editing(call, options) as (tx, tournament):
        member = chosen(call, tournament, options.player, options.name)
        if member.user.id != call.user.id:
            # Before the start a drop decides nothing, since the player can simply join again.
            started = tournament.state.status != "open"
            by = impartial_judge(call, tournament, member.number) if started else judge(call, tournament)
            tournament.put_on_record(tx, by, OnPlayers(did="dropped", players=[member.number]))
        registration.leave(tournament.state, member.number, "dropped")
        if tournament.state.status != "open":
            await running.say(tx, tournament, tr("{player} has dropped out.", player=player(member.number)))
    return done(tr("Dropped. Any finished games stand."))


class Disqualify(TournamentOptions):
    reason: Words = Field(description=later("Why, for the record"))
    player: User | None = Field(None, description=later("Which player"))
    name: EntrantName = Field(None, description=later("Or which guest"))


async def disqualify(call: Call, options: Disqualify) -> Message:
    async with editing(call, options) as (tx, tournament):
        if not (options.player or options.name):
            raise Refusal(tr("Say whom, with `player` or, for a guest, `name`."))
        member = chosen(call, tournament, options.player, options.name)
        by = impartial_judge(call, tournament, member.number)
        registration.leave(tournament.state, member.number, "disqualified")
        deed = OnPlayers(did="disqualified", players=[member.number], reason=options.reason)
        await running.announce(tx, tournament, by, deed)
    return done(tr("Done, and on the record."))


COMMANDS: list[Command[Any]] = [
    Command("tournament join", later("Enter the tournament"), Join, join, complete_roster),
    Command("tournament add", later("Judges: enter a member, a guest or a substitute"), Add, add, complete_entrant),
    Command("tournament check-in", later("Say that you are here"), TournamentOptions, check_in, slash=False),
    Command("tournament still-in", later("Stay in after a missed game"), TournamentOptions, still_in, slash=False),
    Command("tournament drop", later("Leave, forfeiting any unfinished game"), Drop, drop, complete_entrant),
    Command(
        "tournament disqualify", later("Judges: remove a player for good"), Disqualify, disqualify, complete_entrant
    ),
]
