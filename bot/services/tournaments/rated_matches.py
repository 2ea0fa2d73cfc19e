"""Which of a tournament's results count for the ladder."""

from bot.services.ladder import keeping
from bot.services.tournaments import game_settings
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Transaction
from bot.store import queries
from engine.tournament.state import Match, Result, Tournament


async def follow(tx: Transaction, tournament: LoadedTournament, before: Tournament) -> None:
    """Put on the ladder each result that is new, and amend each that was corrected or discarded."""
    if not (tournament.state.terms.rated and game_settings.has_ladder(tournament.ruleset)):
        return
    old = {match.id: match.result for match in before.matches() if match.result}
    for match in tournament.state.matches():
        if match.result != old.pop(match.id, None):
            await _follow_match(tx, tournament, match)
    for discarded in old:
        if rated := await queries.ladder.result_of_match(tx.sql, tournament.id, discarded):
            await keeping.withdraw(tx, tournament.place.guild_id, rated)


async def _follow_match(tx: Transaction, tournament: LoadedTournament, match: Match) -> None:
    guild_id, result = tournament.place.guild_id, match.result
    rated = await queries.ladder.result_of_match(tx.sql, tournament.id, match.id)
    if result is None or not await _was_played(tx, tournament, match, result):
        if rated:
            await keeping.withdraw(tx, guild_id, rated)
        return
    winner = None if result.winner is None else match.players.index(result.winner)
    players = [tournament.members[each].user for each in match.players]
    if rated:
        await keeping.correct(tx, guild_id, rated, winner)
    elif all(each.id for each in players):  # Neither a guest nor a forgotten player has an id.
        await keeping.record(tx, guild_id, players, winner, (tournament.id, match.id))


async def _was_played(tx: Transaction, tournament: LoadedTournament, match: Match, result: Result) -> bool:
    """Away from the bot, the players' or a judge's word will do. Otherwise somebody must have made a move."""
    if result.unplayed or len(match.players) < 2 or (result.winner is None and not result.drawn):
        return False
    table = await queries.tournaments.table(tx.sql, tournament.id, match.id)
    game_id = table.game_id if table else None
    refereed = game_id is not None and tournament.state.terms.mode == "full"
    if not refereed and result.how in ("reported", "judge"):
        return True
    return game_id is not None and await queries.ladder.has_moves(tx.sql, game_id)
