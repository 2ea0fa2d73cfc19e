"""Taking a move back. The position rewinds; the dice, the prompt numbers and the clocks do not."""

import base64
import zlib
from typing import Any

from engine.common.actions import Reply, Undo
from engine.common.language import tr
from engine.common.markup import player
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import snapshot
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame, Checkpoint
from engine.timing.agenda import Play
from engine.timing.events import Undone, UndoObstacle


def remember(game: AnyGame, reply: Reply) -> None:
    """Keep the position, before this reply is played on it, for an undo to go back to."""
    for seat, checkpoint in game.checkpoints.items():
        checkpoint.answered |= seat != reply.seat
    if reply.origin in ("player", "referee") and not reply.joined:
        position = game.model_dump_json(exclude={"checkpoints", "orders", "proposal", "next_proposals"})
        game.checkpoints[reply.seat] = Checkpoint(
            position=base64.b64encode(zlib.compress(position.encode(), level=1)).decode(),
            entry=game.played,
            drawn=game.dice.drawn,
            due=reply.due,
            retry=reply.seat in game.retrying,
        )
    elif reply.origin == "timeout" and reply.seat in game.checkpoints:
        game.checkpoints[reply.seat].answered = True
    game.retrying = [seat for seat in game.retrying if seat != reply.seat]


def obstacle(game: AnyGame, seat: Seat) -> UndoObstacle | None:
    """Return the reason why this seat's undo needs consent, or None if it is free."""
    checkpoint = _checkpoint(game, seat)
    if checkpoint.drawn != game.dice.drawn:
        return "rolled"
    if checkpoint.answered:
        return "answered"
    return "retried" if checkpoint.retry else None


def rewind(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Undo) -> None:
    checkpoint = _checkpoint(game, action.seat)
    free = obstacle(game, action.seat) is None
    earlier = snapshot.load(ruleset, zlib.decompress(base64.b64decode(checkpoint.position)).decode())
    game.state = play.state = earlier.state
    game.agenda[:] = earlier.agenda
    game.checkpoints = {seat: each for seat, each in game.checkpoints.items() if each.entry < checkpoint.entry}
    game.retrying = [action.seat]
    play.resumed = {action.seat: checkpoint.due} if free and checkpoint.due else {}
    for orders in game.orders.values():
        orders.suspend()
    play.emit(Undone(seat=action.seat, since=checkpoint.entry))


def _checkpoint(game: AnyGame, seat: Seat) -> Checkpoint:
    if seat not in game.checkpoints:
        raise Refusal(
            tr("{player} has no move that can be taken back. /ref can correct the game instead.", player=player(seat))
        )
    return game.checkpoints[seat]
