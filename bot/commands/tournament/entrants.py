"""Joining, rosters and leaving."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field, InstanceOf

from bot.commands.framework import SUGGESTED, Call, Command, Word, Words, done
from bot.commands.tournament.access import TournamentOptions, editing, entrant, impartial_judge, judge, load_tournament
from bot.messages import Button, Message, User
from bot.services.outbox import queuing
from bot.services.players import saved_rosters
from bot.services.tournaments import game_settings, loaded_tournament, running
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from bot.services.transaction import Transaction
from engine.common.answers import Suggestion
from engine.common.markup import listing, mark, player
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.tournament import registration
from engine.uploads.user_files import Upload


class Join(TournamentOptions):
    roster: Annotated[Word | None, SUGGESTED] = Field(None, description="A saved roster, or a starter force")
    file: InstanceOf[Upload] | None = Field(None, description="A roster file")


async def join(call: Call, options: Join) -> Message:
    async with editing(call, options) as (tx, event):
        member, state = await loaded_tournament.enrol(tx, event, call.user), event.state
        registration.enter(state, member.number)
        said = "You have no roster yet."
        if options.roster or options.file:
            said = await _bring(tx, event, member, options)
        elif state.matches_of(member.number):
            said = "Your roster is as it was."
        elif state.terms.mode == "full":
            with suppress(Refusal):
                said = await _bring(tx, event, member, options)
        if state.status == "playing":
            if state.terms.mode == "full" and not member.has_roster:
                raise Refusal("The starter force is over the limit. Use /tournament join with a `roster` or a `file`.")
            await running.say(tx, event, f"{player(member.number)} joins from the next round.")
    latest = Button(label="Use my last roster", press=event.press("roster", roster=saved_rosters.LATEST))
    return done(f"You are in. {said}\n/tournament roster changes it until you are first paired.", latest)


async def _bring(tx: Transaction, event: LoadedTournament, member: Member, options: Join) -> str:
    ruleset, terms = event.ruleset, event.state.terms
    if _locked(event, member):
        raise Refusal("Your roster is locked: you have started the tournament with it.")
    saved, notes = await saved_rosters.names(tx.sql, member.user.id, ruleset.name), []
    if options.file:
        read = ruleset.rosters.read(options.file)
        units, notes = read.units, read.notes
    elif options.roster and (find(options.roster, saved) or not find(options.roster, ruleset.rosters.starter_names())):
        units = await saved_rosters.load(tx.sql, member.user.id, ruleset.name, options.roster)
    else:
        units = ruleset.rosters.starter(ruleset.new_state(), member.number % 2, options.roster).units
    units = game_settings.vetted(ruleset, terms, units)
    await loaded_tournament.set_roster(tx, event, member, units)
    state = game_settings.mustered(ruleset, terms, units).state
    rosters = ruleset.rosters
    summary = f"Your roster: {listing(rosters.units(state, 0))} ({rosters.cost(state, 0)} {rosters.currency})."
    return "\n".join([summary, *notes])


def _locked(event: LoadedTournament, member: Member) -> bool:
    """From the start or, for a late entry, from their first pairing."""
    state = event.state
    return state.status != "open" and (not state.rounds or bool(state.matches_of(member.number)))


class Roster(Join):
    player: User | None = Field(None, description="See this player's roster instead")


async def roster(call: Call, options: Roster) -> Message:
    if options.roster or options.file:
        if options.player and options.player.id != call.user.id:
            raise Refusal("You can change only your own roster.")
        async with editing(call, options) as (tx, event):
            return done(await _bring(tx, event, entrant(call, event), options))
    event = await load_tournament(call, options)
    member, notes = entrant(call, event, options.player), []
    if member.user.id != call.user.id and not _locked(event, member):
        notes = await _inspect(call, options, member)
    async with call.app.database.read() as sql:
        units = await loaded_tournament.roster(sql, event, member.number) if member.has_roster else []
    if not units:
        return Message(text=f"{member.user.name} has no roster.")
    ruleset, state = event.ruleset, game_settings.mustered(event.ruleset, event.state.terms, units).state
    sheets = (ruleset.views.sheet(state, unit, 0) for unit in ruleset.rosters.units(state, 0))
    heading = f"{member.user.name}: {ruleset.rosters.cost(state, 0)} {ruleset.rosters.currency}"
    return Message(text="\n\n".join([heading, *sheets, *notes]))


async def _inspect(call: Call, options: Roster, member: Member) -> list[str]:
    """Let a judge see a hidden roster. Returns what she should know about having seen it."""
    async with editing(call, options) as (_, event):
        viewer = event.member(call.user.id)
        if viewer is None or not viewer.judge or viewer.number in event.state.active:
            raise Refusal("Rosters are hidden until the start, from all but judges who are not playing.")
        if event.state.status == "over" or not event.members[member.number].has_roster:
            return []
        impartial_judge(call, event)
    return ["You have seen a hidden roster, so you cannot enter this tournament as a player."]


async def complete_roster(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    ruleset = (await load_tournament(call, TournamentOptions())).ruleset
    async with call.app.database.read() as sql:
        saved = await saved_rosters.names(sql, call.user.id, ruleset.name)
    return [*map(Suggestion, saved), *(Suggestion(name, "starter force") for name in ruleset.rosters.starter_names())]


class Censure(TournamentOptions):
    player: User = Field(description="Which player")
    reason: Words = Field(description="Why, for the record")


async def reject(call: Call, options: Censure) -> Message:
    async with editing(call, options) as (tx, event):
        member = entrant(call, event, options.player)
        by = impartial_judge(call, event, member.number)
        if event.state.status != "open":
            raise Refusal("Rosters can be rejected only before the start. A judge can still /tournament disqualify.")
        await loaded_tournament.set_roster(tx, event, member, [])
        event.put_on_record(tx, by, f"rejected the roster of {player(member.number)}")
        # The reason could give a hidden roster away, so it goes in private.
        text = f"{member.user.mention}: a judge has rejected your roster. Bring another with /tournament roster."
        await queuing.post(tx, event.place, Message(text=text, ping=[member.user.id]))
        why = f"Your roster in {mark('channel', event.place.channel_id)} was rejected: {options.reason}"
        await queuing.whisper(tx, event.place.guild_id, member.user.id, why)
    return done("Rejected. I have sent them your reason by direct message.")


class Drop(TournamentOptions):
    player: User | None = Field(None, description="Judges: drop this player instead of yourself")


async def drop(call: Call, options: Drop) -> Message:
    async with editing(call, options) as (tx, event):
        member = entrant(call, event, options.player)
        if member.user.id != call.user.id:
            # Before the start a drop decides nothing, since the player can simply join again.
            started = event.state.status != "open"
            by = impartial_judge(call, event, member.number) if started else judge(call, event)
            event.put_on_record(tx, by, f"dropped {player(member.number)}")
        registration.leave(event.state, member.number, "dropped")
        if event.state.status != "open":
            await running.say(tx, event, f"{player(member.number)} has dropped out.")
    return done("Dropped. Any finished games stand.")


async def disqualify(call: Call, options: Censure) -> Message:
    async with editing(call, options) as (tx, event):
        member = entrant(call, event, options.player)
        by = impartial_judge(call, event, member.number)
        words = f"disqualified {player(member.number)}: {options.reason}"
        registration.leave(event.state, member.number, "disqualified")
        event.put_on_record(tx, by, words)
        await running.say(tx, event, f"Judge {player(by.number)} {words}")
    return done("Done, and on the record.")


COMMANDS: list[Command[Any]] = [
    Command("tournament join", "Enter the tournament", Join, join, complete_roster),
    Command("tournament roster", "See a roster, or change yours", Roster, roster, complete_roster),
    Command("tournament drop", "Leave, forfeiting any unfinished game", Drop, drop),
    Command("tournament reject", "Judges: send a roster back", Censure, reject),
    Command("tournament disqualify", "Judges: remove a player for good", Censure, disqualify),
]
