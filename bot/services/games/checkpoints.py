"""The positions that an undo goes back to. They are large and seldom wanted, so they are kept out of the snapshot."""

from collections.abc import Sequence

from bot.services.games.loaded_game import LoadedGame
from bot.store import queries
from bot.store.database import Connection
from engine.common.actions import Action, Agree, Propose, Undo


async def put_away(sql: Connection, loaded: LoadedGame) -> None:
    if loaded.game.status == "over":
        await queries.games.remove_checkpoints(sql, loaded.id)
    for seat, checkpoint in loaded.game.checkpoints.items():
        if checkpoint.position:
            await queries.games.keep_checkpoint(sql, loaded.id, seat, checkpoint.position)
            checkpoint.position = ""


async def fetch_for(sql: Connection, loaded: LoadedGame, actions: Sequence[Action]) -> None:
    """Fill them in if these actions, or the practice opponent's consent, could lead to an undo."""
    game = loaded.game
    if game.checkpoints and (game.proposal or any(isinstance(each, Undo | Propose | Agree) for each in actions)):
        kept = await queries.games.checkpoints_of(sql, loaded.id)
        for seat, checkpoint in game.checkpoints.items():
            checkpoint.position = checkpoint.position or kept[seat]
