"""Sending a post. One that carries a prompt gets its deadlines and buttons as it goes, and starts the clocks."""

from contextlib import suppress

from bot.messages import Button, Message, Press, moment
from bot.services.games import loaded_game, prompt_message, seat_deadlines
from bot.services.outbox.delivery import Delivery, Receipt, take_anchor
from bot.services.outbox.front_end import Undelivered
from bot.services.outbox.queuing import Post
from bot.services.transaction import Transaction
from engine.common.markup import mark, render


async def deliver_post(delivery: Delivery) -> Receipt | None:
    post = Post.model_validate_json(delivery.row.payload)
    message = await _completed(delivery, post)
    try:
        message_id = await delivery.front.send(delivery.place, message, delivery.row.nonce)
    except Undelivered as failure:
        if failure.cause != "rejected":
            raise
        message_id = await delivery.front.send(delivery.place, _stand_in(delivery, message), delivery.row.nonce + "b")
        post.resting = None

    async def record(tx: Transaction) -> None:
        if post.prompt is not None and delivery.row.game_id:
            await seat_deadlines.start_clocks(tx, delivery.row.game_id, post.prompt)
        if post.anchor:
            await take_anchor(tx, delivery.place, post.anchor, message_id, post.resting)

    return record


async def _completed(delivery: Delivery, post: Post) -> Message:
    """Add what is known only as a prompt goes out: each seat's deadline, and whether it is still open."""
    if post.entry is None or delivery.row.game_id is None:
        return post.message
    loaded = None
    async with delivery.database.read() as sql:
        open_waits = await seat_deadlines.of_game(sql, delivery.row.game_id)
        with suppress(loaded_game.Unreadable):
            loaded = await loaded_game.by_id(sql, delivery.row.game_id)
    answers = prompt_message.controls(loaded) if loaded and loaded.entries == post.entry else []
    text = fill_deadlines(post.message.text, open_waits, delivery.clock())
    return post.message.model_copy(update={"text": text, "controls": [*answers, *post.message.controls]})


def fill_deadlines(text: str, open_waits: dict[int, seat_deadlines.SeatDeadline], now: float) -> str:
    def fill(kind: str, value: str) -> str:
        if kind != "due":
            return mark(kind, value)
        deadline = open_waits[int(value)].deadline_from(now) if int(value) in open_waits else None
        return moment(deadline or now)

    return render(text, str, fill)


def _stand_in(delivery: Delivery, blocked: Message) -> Message:
    """The same news without anybody's own words, for when a server's filter blocks them."""
    text = " ".join(mark("user", f"{user}:") for user in blocked.ping)
    text += " This server would not let me post a message, probably because of a name or words in it."
    show = Button(label="Show me", press=Press(command="board", game=delivery.row.game_id), style="primary")
    return Message(text=text.strip(), controls=[show] if delivery.row.game_id else [], ping=blocked.ping)
