"""Finding the tournament that a command is about, and checking the caller's rights in it."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, SUGGESTED, Call, Options, Word
from bot.messages import User
from bot.services.tournaments import loaded_tournament, running
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from bot.services.transaction import Transaction
from bot.store.database import Connection
from engine.common.answers import Suggestion
from engine.common.language import later, tr
from engine.common.names import find, match
from engine.common.refusal import Refusal
from engine.tournament import judging
from engine.tournament.state import Entrant

_NONE = later("There is no tournament here. Use its channel, or open one with /tournament create.")


class TournamentOptions(Options):
    event: Annotated[int | None, Field(ge=1, lt=2**31), BUTTON_ONLY] = None


EntrantName = Annotated[Word | None, SUGGESTED]


async def load_tournament(call: Call, options: TournamentOptions) -> LoadedTournament:
    async with call.app.database.read() as sql:
        return _here(call, await loaded_tournament.load(sql, await _id(sql, call, options)))


@asynccontextmanager
async def editing(call: Call, options: TournamentOptions) -> AsyncIterator[tuple[Transaction, LoadedTournament]]:
    async with call.transaction() as tx, running.editing(tx, await _id(tx.sql, call, options)) as tournament:
        if _here(call, tournament).state.cancelled:
            raise Refusal(tr("This tournament was cancelled."))
        yield tx, tournament


def is_playing(call: Call, tournament: LoadedTournament) -> bool:
    member = tournament.member(call.user.id)
    return member is not None and member.number in tournament.state.active


def require_organiser(call: Call, tournament: LoadedTournament) -> None:
    """A moderator stands in for an organiser who has gone, unless she is playing."""
    impartial = call.moderator and not is_playing(call, tournament)
    if call.user.id != tournament.organiser.id and not impartial:
        raise Refusal(tr("Only the organiser, {organiser}, can do that.", organiser=tournament.members[0].name))


def judge(call: Call, tournament: LoadedTournament) -> Member:
    member = tournament.member(call.user.id)
    if member is None or not member.judge:
        raise Refusal(tr("Only a judge of this tournament can do that."))
    return member


def impartial_judge(call: Call, tournament: LoadedTournament, *about: Entrant) -> Member:
    """The caller as a judge with no interest in these players. From here on she cannot enter."""
    member = judge(call, tournament)
    judging.take_up(tournament.state, member.number, about)
    return member


async def official(call: Call, tx: Transaction, tournament: LoadedTournament) -> Member:
    """The caller as a judge, or as a moderator who is not playing."""
    member = tournament.member(call.user.id)
    if member and member.judge:
        return member
    if call.moderator and not is_playing(call, tournament):
        return await loaded_tournament.enrol(tx, tournament, call.user)
    raise Refusal(tr("Only the organiser, {organiser}, or a judge can do that.", organiser=tournament.members[0].name))


async def impartial_official(call: Call, tx: Transaction, tournament: LoadedTournament, *about: Entrant) -> Member:
    member = await official(call, tx, tournament)
    judging.take_up(tournament.state, member.number, about)
    return member


def labels(tournament: LoadedTournament) -> dict[str, Member]:
    return {tournament.members[number].name: tournament.members[number] for number in tournament.state.players}


def entrant_named(tournament: LoadedTournament, typed: str) -> Member:
    """By name, which a guest has too, or by a mention."""
    mention = re.fullmatch(r"<@!?(\d{1,20})>", typed)
    known = labels(tournament)
    for member in known.values():
        if mention and member.user.id == int(mention[1]):
            return member
    found = find(typed, known, lambda label: [f"{known[label].user.name} #{known[label].number}"])
    return known[found or match(typed.removeprefix("@"), known, tr("player in this tournament"), shown=str)]


async def complete_entrant(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    return [Suggestion(label) for label in labels(await load_tournament(call, TournamentOptions()))]


def chosen(call: Call, tournament: LoadedTournament, user: User | None, name: str | None) -> Member:
    """Whom a command with `player` and `name` is about. With neither, it is the caller."""
    if user and name:
        raise Refusal(tr("Give `player` or `name`, not both."))
    return entrant_named(tournament, name) if name else entrant(call, tournament, user)


def entrant(call: Call, tournament: LoadedTournament, user: User | None = None) -> Member:
    member = tournament.member((user or call.user).id)
    if member is None or member.number not in tournament.state.players:
        if user:
            raise Refusal(tr("{name} is not playing in this tournament.", name=user.name))
        raise Refusal(tr("You are not playing in this tournament."))
    return member


async def _id(sql: Connection, call: Call, options: TournamentOptions) -> int:
    if found := options.event or await loaded_tournament.find(sql, call.place):
        return found
    raise Refusal(tr(_NONE))


def _here(call: Call, tournament: LoadedTournament | None) -> LoadedTournament:
    if tournament is None or tournament.place.guild_id != call.place.guild_id:
        raise Refusal(tr(_NONE))
    return tournament
