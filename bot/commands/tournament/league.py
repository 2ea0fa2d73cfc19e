"""Arranging a league's games."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, Call, Command, done
from bot.commands.tournament.access import (
    EntrantName,
    TournamentOptions,
    editing,
    entrant,
    entrant_named,
    impartial_official,
    load_tournament,
)
from bot.messages import Item, Message, menus
from bot.services.tournaments import running
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from engine.common.answers import Suggestion
from engine.common.language import commas, later, tr
from engine.common.refusal import Refusal
from engine.tournament import league
from engine.tournament.state import Match, OnRound


class Play(TournamentOptions):
    against: EntrantName = Field(None, description=later("Your opponent; leave out to see who is left"))
    match: Annotated[int | None, BUTTON_ONLY] = None
    not_now: Annotated[bool, BUTTON_ONLY] = False


async def play(call: Call, options: Play) -> Message:
    if not (options.against or options.match):
        return _who_is_left(call, await load_tournament(call, options))
    async with editing(call, options) as (_, tournament):
        league.require_running(tournament.state)
        member = entrant(call, tournament)
        match = _match(tournament, member, options)
        if options.not_now:
            league.put_off(match)
            return done(tr("Put off. Either of you may ask again."))
        league.ready(tournament.state, match, member.number)
    if match.invited is None:
        return done(tr("You are both ready, so your table is opening."))
    return done(
        tr("I have asked {player}. The table opens when they are ready too.", player=tournament.names[match.invited])
    )


def _match(tournament: LoadedTournament, member: Member, options: Play) -> Match:
    other = entrant_named(tournament, options.against).number if options.against else None
    if other == member.number:
        raise Refusal(tr("You cannot play against yourself. /tournament play lists who is left."))
    for match in tournament.state.matches_of(member.number):
        if match.id == options.match or other in match.players:
            return match
    raise Refusal(tr("That is not one of your games. /tournament play lists who is left."))


def _opponents(call: Call, tournament: LoadedTournament) -> list[Item]:
    league.require_running(tournament.state)
    me, items = entrant(call, tournament).number, []
    for match in league.to_arrange(tournament.state, me):
        (other,) = (each for each in match.players if each != me)
        note = {me: tr("Ready, and waiting for you"), other: tr("You have asked"), None: ""}[match.invited]
        items.append(Item(label=tournament.names[other], value=str(match.id), note=note))
    return items


def _who_is_left(call: Call, tournament: LoadedTournament) -> Message:
    if tournament.state.cancelled:
        raise Refusal(tr("This tournament was cancelled."))
    if not (items := _opponents(call, tournament)):
        return Message(text=tr("You have no game left to arrange. /tournament status shows any that are under way."))
    names = commas(item.label for item in items)
    return Message(
        text=tr("You have yet to play: {names}.\nPick one, and I will ask them.", names=names),
        controls=menus(tr("Play against…"), tournament.press("play"), "match", items),
    )


async def complete_opponent(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    return [Suggestion(item.label) for item in _opponents(call, await load_tournament(call, TournamentOptions()))]


async def write_off(call: Call, options: TournamentOptions) -> Message:
    async with editing(call, options) as (tx, tournament):
        overdue = league.overdue(tournament.state)
        by = await impartial_official(call, tx, tournament, *{each for match in overdue for each in match.players})
        if not overdue:
            raise Refusal(tr("No unplayed game awaits a judge."))
        for match in overdue:
            league.write_off(tournament.state, match)
        await running.announce(tx, tournament, by, OnRound(did="wrote-off", stage=tournament.state.stage(1)))
    return done(tr("Done, and on the record."))


COMMANDS: list[Command[Any]] = [
    Command("tournament play", later("In a league: ask an opponent for your game"), Play, play, complete_opponent),
    Command(
        "tournament write-off", later("Score nothing for unplayed games"), TournamentOptions, write_off, slash=False
    ),
]
