"""The entrants' rosters."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, InstanceOf

from bot.commands import uploads
from bot.commands.framework import BUTTON_ONLY, SUGGESTED, Call, Command, Word, Words, done
from bot.commands.tournament import rejections
from bot.commands.tournament.access import TournamentOptions, editing, entrant, impartial_judge, load_tournament
from bot.messages import Message, User
from bot.services.outbox import queuing
from bot.services.players import saved_rosters
from bot.services.tournaments import game_settings, loaded_tournament, notices, wording
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from bot.services.transaction import Transaction
from bot.services.workers import pool
from engine.common.answers import Suggestion
from engine.common.language import later, listing, tr, trn
from engine.common.markup import mark
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.parts.rosters import Roster, Unclear
from engine.tournament import fairness
from engine.tournament.state import Force, OnPlayers
from engine.uploads.user_files import Upload


class Join(TournamentOptions):
    roster: Annotated[Word | None, SUGGESTED] = Field(None, description=later("A saved roster, or a starter force"))
    file: InstanceOf[Upload] | None = Field(None, description=later("A roster file"))
    encoding: uploads.Encoding = None
    reading: Annotated[str | None, BUTTON_ONLY] = None
    """The answer to a question about an unclear file."""


async def read_file(call: Call, options: Join) -> Roster | None:
    """Read the attached roster, if any. That takes a worker, so it comes before the transaction."""
    if options.file is None:
        return None
    ruleset = (await load_tournament(call, options)).ruleset
    try:
        return await pool.run(pool.RULES, ruleset.rosters.read, options.file)
    except Unclear as question:
        if options.reading not in question.readings:
            raise
        return question.readings[options.reading]


async def bring(
    tx: Transaction, tournament: LoadedTournament, member: Member, options: Join, uploaded: Roster | None
) -> str:
    ruleset, terms = tournament.ruleset, tournament.state.terms
    if _locked(tournament, member):
        raise Refusal(tr("Your roster is locked: you have started the tournament with it."))
    saved, notes = await saved_rosters.names(tx.sql, member.user.id, ruleset.name), []
    force = find(options.roster or "", ruleset.rosters.starter_names(), shown=ruleset.views.shown)
    starter = False
    if uploaded:
        units, notes = uploaded.units, uploaded.notes
    elif options.roster and (find(options.roster, saved) or not force):
        units = await saved_rosters.load(tx.sql, member.user.id, ruleset.name, options.roster)
    else:
        units = ruleset.rosters.starter(ruleset.new_state(), member.number % 2, force).units
        starter = True
    units = game_settings.vetted(ruleset, terms, units)
    await loaded_tournament.set_roster(tx, tournament, member, units)
    state = game_settings.mustered(ruleset, terms, units).state
    rosters = ruleset.rosters
    tournament.state.forces[member.number] = Force(cost=rosters.cost(state, 0), starter=starter)
    summary = tr(
        "Your roster: {units} ({cost} {currency}).",
        units=listing(map(ruleset.views.shown, rosters.units(state, 0))),
        cost=rosters.cost(state, 0),
        currency=tr(rosters.currency),
    )
    return "\n".join([summary, *notes])


def _locked(tournament: LoadedTournament, member: Member) -> bool:
    """From the start or, for a late entry, from their first pairing."""
    state = tournament.state
    return state.status != "open" and (not state.rounds or bool(state.matches_of(member.number)))


class RosterOptions(Join):
    player: User | None = Field(None, description=later("See this player's roster instead"))


async def roster(call: Call, options: RosterOptions) -> Message:
    if options.roster or options.file:
        if options.player and options.player.id != call.user.id:
            raise Refusal(tr("You can change only your own roster."))
        uploaded = await read_file(call, options)
        async with editing(call, options) as (tx, tournament):
            return done(await bring(tx, tournament, entrant(call, tournament), options, uploaded))
    tournament = await load_tournament(call, options)
    member, notes = entrant(call, tournament, options.player), []
    if member.user.id != call.user.id and not _locked(tournament, member):
        notes = await _inspect(call, options, member)
    async with call.app.database.read() as sql:
        units = await loaded_tournament.roster(sql, tournament, member.number) if member.has_roster else []
    notes += await rejections.reasons(call, options, member.number)
    if not units:
        return Message(text="\n".join([tr("{member} has no roster.", member=member.name), *notes]))
    ruleset, state = tournament.ruleset, game_settings.mustered(tournament.ruleset, tournament.state.terms, units).state
    sheets = (ruleset.views.sheet(state, unit, 0) for unit in ruleset.rosters.units(state, 0))
    cost = tr("{cost} {currency}", cost=ruleset.rosters.cost(state, 0), currency=tr(ruleset.rosters.currency))
    heading = wording.headed(member.name, cost)
    return Message(text="\n\n".join([heading, *sheets, *notes]))


async def _inspect(call: Call, options: RosterOptions, member: Member) -> list[str]:
    """Let a judge see a hidden roster. Returns what she should know about having seen it."""
    async with editing(call, options) as (_, tournament):
        viewer = tournament.member(call.user.id)
        if viewer is None or not viewer.judge or viewer.number in tournament.state.active:
            raise Refusal(tr("Rosters are hidden until the start, from all but judges who are not playing."))
        if tournament.state.status == "over" or not tournament.members[member.number].has_roster:
            return []
        impartial_judge(call, tournament)
    return [tr("You have seen a hidden roster, so you cannot enter this tournament as a player.")]


async def complete_roster(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    ruleset = (await load_tournament(call, TournamentOptions())).ruleset
    async with call.app.database.read() as sql:
        saved = await saved_rosters.names(sql, call.user.id, ruleset.name)
    return [
        *map(Suggestion, saved),
        *(Suggestion(ruleset.views.shown(name), tr("starter force")) for name in ruleset.rosters.starter_names()),
    ]


class Rejection(TournamentOptions):
    player: User = Field(description=later("Which player"))
    reason: Words = Field(description=later("Why, for the record"))


async def reject(call: Call, options: Rejection) -> Message:
    async with editing(call, options) as (tx, tournament):
        member = entrant(call, tournament, options.player)
        by = impartial_judge(call, tournament, member.number)
        if tournament.state.status != "open":
            raise Refusal(
                tr("Rosters can be rejected only before the start. A judge can still /tournament disqualify.")
            )
        await loaded_tournament.set_roster(tx, tournament, member, [])
        tournament.put_on_record(tx, by, OnPlayers(did="rejected", players=[member.number]))
        # The reason could give a hidden roster away, so it goes in private.
        tournament.state.rejections.setdefault(member.number, []).append(options.reason)
        await queuing.post(tx, tournament.place, notices.roster_rejected(tournament, member.number))
        why = tr(
            "Your roster in {channel} was rejected: {reason}",
            channel=mark("channel", tournament.place.channel_id),
            reason=options.reason,
        )
        await queuing.whisper(tx, tournament.place.guild_id, member.user.id, why)
    return done(tr("Rejected. Only they, and judges who are not playing, can read your reason."))


def warnings(tournament: LoadedTournament, playing: bool) -> list[str]:
    """What may make the games unfair. An organiser who plays learns nothing about any one roster."""
    state, found = tournament.state, []
    spread = fairness.far_apart(state)
    if spread and playing:
        found.append(tr("The rosters are far apart in cost. The setting `limit` caps them."))
    elif spread:
        found.append(
            tr(
                "The rosters are far apart in cost: from {least} to {most} {currency}. The setting `limit` caps them.",
                least=spread[0],
                most=spread[1],
                currency=tr(tournament.ruleset.rosters.currency),
            )
        )
    starters = fairness.starters(state)
    if starters and len(starters) == len(state.active):
        found.append(tr("Everyone has a starter force, and no roster of their own."))
    elif starters and playing:
        found.append(trn("Only a starter force: {n} player.", "Only a starter force: {n} players.", len(starters)))
    elif starters:
        found.append(tournament.named(tr("Only a starter force: {players}.", players=wording.some(starters, 30))))
    return found


COMMANDS: list[Command[Any]] = [
    Command("tournament roster", later("See a roster, or change yours"), RosterOptions, roster, complete_roster),
    Command("tournament reject", later("Judges: send a roster back"), Rejection, reject),
]
