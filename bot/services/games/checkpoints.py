"""The positions that an undo goes back to. They are large and seldom wanted, so they are kept out of the snapshot."""

from collections.abc import Sequence

from bot.services.games.loaded_game import LoadedGame
from bot.store import queries
from bot.store.database import Connection
from engine.common.actions import Action, Agree, Propose, Undo
from engine.game.state import AnyGame


async def put_away(sql: Connection, loaded: LoadedGame) -> None:
    if loaded.game.status == "over":
        await queries.games.remove_checkpoints(sql, loaded.id)
    for seat, checkpoint in loaded.game.checkpoints.items():
        if checkpoint.position:
            await queries.games.keep_checkpoint(sql, loaded.id, seat, checkpoint.position)
            checkpoint.position = ""


def may_be_needed(game: AnyGame, actions: Sequence[Action]) -> bool:
    """Say whether these actions, or the practice opponent's consent, could lead to an undo."""
    may_undo = game.proposal or any(isinstance(each, Undo | Propose | Agree) for each in actions)
    return bool(game.checkpoints and may_undo)


async def fetch(sql: Connection, loaded: LoadedGame) -> None:
    kept = await queries.games.checkpoints_of(sql, loaded.id)
    for seat, checkpoint in loaded.game.checkpoints.items():
        checkpoint.position = checkpoint.position or kept[seat]
