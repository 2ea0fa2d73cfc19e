"""The one message in each game that always shows the present state."""

from bot import formatting
from bot.messages import Button, Message
from bot.services.games import loading
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Record, keep_current
from bot.services.transaction import Transaction
from engine.common.language import tr
from engine.common.stored import Stored
from engine.explain.narration import footnote
from engine.game.state import AnyGame

KIND = "board"


async def post(tx: Transaction, loaded: LoadedGame) -> None:
    await queuing.post(tx, loaded.place, _message(loaded), game_id=loaded.id, anchor=KIND)


async def follow(tx: Transaction, loaded: LoadedGame, before: AnyGame, changed: bool) -> None:
    if loaded.game.status == "playing" and before.status == "lobby":
        await post(tx, loaded)
    elif before.status == "playing" and changed:
        await queuing.refresh(tx, loaded.place, KIND, Stored(), loaded.id)


async def deliver(delivery: Delivery) -> Record | None:
    async with delivery.database.read() as sql:
        loaded = await loading.in_channel(sql, delivery.row.channel_id)
    return (
        await keep_current(delivery, KIND, _message(loaded)) if loaded and loaded.id == delivery.row.game_id else None
    )


def _message(loaded: LoadedGame) -> Message:
    board = loaded.named(loaded.board())
    first, *more = formatting.split("\n".join([board, *footnote(board)]))
    controls = [
        Button(label=tr("Picture and the rest") if more else tr("Picture"), press=loaded.press("board"), lasting=True),
        Button(label=tr("Catch up"), press=loaded.press("log"), lasting=True),
    ]
    if loaded.ruleset.referee not in (None, loaded.game.practice_seat):
        controls.append(Button(label=tr("Screen"), press=loaded.press("ref"), lasting=True))
    return Message(text=first, controls=[*controls])
