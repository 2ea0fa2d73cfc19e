"""Handing an entry, with its results, its roster and any game in play, to somebody else."""

from bot.services.games import loading, playing
from bot.services.games.change import Change
from bot.services.tournaments import loaded_tournament, no_shows, running
from bot.services.tournaments.loaded_tournament import LoadedTournament, Member
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common.actions import Substitute
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.tournament import league
from engine.tournament.state import Entrant


async def take_over(tx: Transaction, tournament: LoadedTournament, entry: Member, newcomer: Member) -> None:
    """The two people change numbers, so afterwards `newcomer` is the member who gave the entry up."""
    state, name = tournament.state, newcomer.name
    if state.status == "over":
        raise Refusal(tr("This tournament is over."))
    if 0 in (entry.number, newcomer.number):
        raise Refusal(tr("The organiser can neither hand over an entry nor take one over."))
    if newcomer.number in state.players:
        raise Refusal(tr("{name} has an entry of their own in this tournament.", name=name))
    if newcomer.number in state.officiated:
        raise Refusal(
            tr("{name} cannot enter: as a judge, they have seen a hidden roster or made a ruling.", name=name)
        )
    if state.players[entry.number] == "disqualified":
        raise Refusal(tr("{entry} was disqualified, so there is no entry to take over.", entry=entry.name))

    entry.user, newcomer.user = newcomer.user, entry.user
    entry.judge, newcomer.judge = newcomer.judge, entry.judge
    moved: dict[Entrant, Entrant] = {entry.number: newcomer.number, newcomer.number: entry.number}
    state.guests = [moved.get(each, each) for each in state.guests]
    await loaded_tournament.save_member(tx, tournament, entry)
    await loaded_tournament.save_member(tx, tournament, newcomer)
    state.rejections = {moved.get(each, each): reasons for each, reasons in state.rejections.items()}
    state.officiated = [moved.get(each, each) for each in state.officiated]
    for ruling in state.rulings:
        ruling.judge = moved.get(ruling.judge, ruling.judge)
    state.players[entry.number] = "playing"
    state.no_shows = [each for each in state.no_shows if each != entry.number]
    if state.in_league and await running.round_ends(tx.sql, tournament):
        league.hand_over(state, entry.number)
    await _reseat(tx, tournament, entry)


async def _reseat(tx: Transaction, tournament: LoadedTournament, entry: Member) -> None:
    for match in (match for match in tournament.state.at_tables if entry.number in match.players):
        table = await queries.tournaments.table(tx.sql, tournament.id, match.id)
        if table and table.game_id and (loaded := await loading.by_id(tx.sql, table.game_id)):
            change = Change(loaded)
            # The opponent's name gains a tag if the newcomer shares it.
            for seat, entrant in enumerate(match.players):
                loaded.players[seat] = tournament.members[entrant].as_seated
            await playing.play_lightly(tx, change, Substitute(seat=match.players.index(entry.number)))
        await no_shows.watch_afresh(tx, tournament, match)
