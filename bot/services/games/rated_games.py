"""Which games outside tournaments count for the ladder."""

from bot.services.games.loaded_game import LoadedGame, can_be_rated
from bot.services.ladder import keeping
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common.actions import Substitute
from engine.log.chain import Entry


async def record(tx: Transaction, loaded: LoadedGame) -> None:
    """Rate a game that has just ended, if it counts. A forgotten player's seat is empty by now."""
    outcome, seats = loaded.game.outcome, sorted(loaded.players)
    if not (outcome and outcome.played_out and len(seats) == 2):
        return
    if not (loaded.ruleset.rated(loaded.game.state) and can_be_rated(loaded)):
        return
    if await queries.ladder.has_moves(tx.sql, loaded.id) and await _substitutes_played(tx, loaded):
        winner = seats.index(outcome.winners[0]) if len(outcome.winners) == 1 else None
        await keeping.record(tx, loaded.place.guild_id, [loaded.players[seat] for seat in seats], winner)


async def _substitutes_played(tx: Transaction, loaded: LoadedGame) -> bool:
    """Anyone can be given a seat unasked, and must not be given a lost game with it."""
    for entry in map(Entry.model_validate_json, await queries.ladder.substitutions(tx.sql, loaded.id)):
        seat = Substitute.model_validate(entry.action).seat
        if (await queries.games.last_entry_by(tx.sql, loaded.id, seat) or 0) < entry.number:
            return False
    return True
