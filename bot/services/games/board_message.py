"""The board that opens each game. Every edit counts against Discord's limit, so it gets one a turn or Round."""

from bot import formatting
from bot.messages import Button, Message, moment
from bot.services.games import loading
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Record, keep_current
from bot.services.transaction import Transaction
from engine.common.language import tr
from engine.common.stored import Stored
from engine.explain.narration import footnote

KIND = "board"


async def post(tx: Transaction, loaded: LoadedGame) -> None:
    await queuing.post(tx, loaded.place, _message(loaded, tx.now), game_id=loaded.id, anchor=KIND)


async def follow(tx: Transaction, change: Change) -> None:
    loaded, before = change.loaded, change.before
    if loaded.game.status == "playing" and before.status == "lobby":
        await post(tx, loaded)
    elif before.status == "playing" and _is_due(change):
        await queuing.refresh(tx, loaded.place, KIND, Stored(), loaded.id)


async def deliver(delivery: Delivery) -> Record | None:
    async with delivery.database.read() as sql:
        loaded = await loading.in_channel(sql, delivery.row.channel_id)
    if loaded is None or loaded.id != delivery.row.game_id:
        return None
    return await keep_current(delivery, KIND, _message(loaded, delivery.clock()))


def _is_due(change: Change) -> bool:
    loaded, turn = change.loaded, change.loaded.ruleset.views.turn
    new_turn = turn(loaded.game.state) != turn(change.before.state)
    return new_turn or loaded.game.status == "over" or loaded.players != change.players_before


def _message(loaded: LoadedGame, now: float) -> Message:
    board = loaded.named(loaded.board())
    if loaded.game.status == "over":
        as_of = tr("This is how the board stood at the end.")
    else:
        as_of = tr("This is how the board stood {moment}.", moment=moment(now))
    first, *_ = formatting.split("\n".join([as_of, board, *footnote(board)]))
    controls = [
        Button(label=tr("Board now"), press=loaded.press("board"), lasting=True),
        Button(label=tr("Catch up"), press=loaded.press("log"), lasting=True),
    ]
    if loaded.ruleset.referee not in (None, loaded.game.practice_seat):
        controls.append(Button(label=tr("Screen"), press=loaded.press("ref"), lasting=True))
    return Message(text=first, controls=[*controls])
