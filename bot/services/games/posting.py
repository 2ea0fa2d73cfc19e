"""Sending a post. A prompt gets its deadlines, buttons and picture as it goes, and starts the clocks."""

import logging
from contextlib import suppress

from bot import formatting
from bot.messages import Button, Card, File, Message, Press, moment
from bot.services.games import announcing, loading, prompt_message, seat_deadlines
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox.delivery import Delivery, Record, take_anchor
from bot.services.outbox.front_end import Undelivered
from bot.services.outbox.queuing import Post
from bot.services.transaction import Transaction
from bot.services.workers import pool, thinking
from bot.store import queries
from engine.common.markup import HOUSE, detail, mark, render

logger = logging.getLogger(__name__)

PICTURE = "board.png"
_SAME_DEADLINE = 60


async def deliver_post(delivery: Delivery) -> Record | None:
    post = Post.model_validate_json(delivery.row.payload)
    await _complete(delivery, post)
    message_id = await _amend(delivery, post) if post.amends else None
    if message_id is None:
        message_id = await _send(delivery, post)

    async def record(tx: Transaction) -> None:
        if post.prompt is not None and delivery.row.game_id:
            await seat_deadlines.start_clocks(tx, delivery.row.game_id, post.prompt)
        if post.anchor:
            await take_anchor(tx, delivery.place, post.anchor, message_id, post.resting)

    return record


async def _send(delivery: Delivery, post: Post) -> int:
    try:
        return await delivery.front.send(delivery.place, post.message, delivery.row.nonce)
    except Undelivered as failure:
        if failure.cause != "rejected":
            raise
        post.resting = None
        return await delivery.front.send(delivery.place, _stand_in(delivery, post.message), delivery.row.nonce + "b")


async def _amend(delivery: Delivery, post: Post) -> int | None:
    """Add the post to the message that holds its anchor. None if it needs a message of its own after all."""
    async with delivery.database.read() as sql:
        anchor = await queries.outbox.anchor(sql, delivery.row.channel_id, post.anchor or "")
    if anchor is None or anchor.resting is None or post.resting is None:
        return None
    earlier = Message.model_validate_json(anchor.resting)
    message = _after(earlier, post.message)
    if not formatting.fits(message.unframed):
        return None
    try:
        await delivery.front.edit(delivery.place, anchor.message_id, message.model_copy(update={"news": True}))
    except Undelivered:
        return None  # Discord rations the edits of an old message, and a prompt must not wait for that.
    post.resting = _after(earlier, post.resting)
    return anchor.message_id


def _after(earlier: Message, message: Message) -> Message:
    """The message, with all that lasts of an earlier one ahead of it."""
    old = earlier.card or Card(text=earlier.text)
    new = message.card or Card(text="", small=old.small)
    card = Card(
        text="\n".join(filter(None, [old.text, new.text])),
        small=new.small,
        colour=old.colour or new.colour,
        picture=new.picture or old.picture,
    )
    labels = [control.label for control in message.controls if isinstance(control, Button)]
    kept = [control for control in earlier.controls if isinstance(control, Button) and control.label not in labels]
    shown = card if card.text or message.card else None
    return message.model_copy(update={"card": shown, "controls": [*message.controls, *kept]})


async def _complete(delivery: Delivery, post: Post) -> None:
    """Add what is known only as a prompt goes out: each seat's deadline, and whether it is still open."""
    if post.entry is None or delivery.row.game_id is None:
        return
    loaded = None
    async with delivery.database.read() as sql:
        deadlines_by_seat = await seat_deadlines.of_game(sql, delivery.row.game_id)
        with suppress(loading.Unreadable):
            loaded = await loading.by_id(sql, delivery.row.game_id)
    if loaded and loaded.entries == post.entry:
        await _add_prompt(loaded, post.message)
        if post.draws and loaded.ruleset.views.has_picture(loaded.game.state) and delivery.front.may_draw():
            await _add_picture(loaded, post)
    post.message.text = fill_deadlines(post.message.text, deadlines_by_seat, delivery.clock())


async def _add_prompt(loaded: LoadedGame, message: Message) -> None:
    try:
        outlook, controls = await thinking.think(loaded.large, prompt_message.finishing_touches, loaded)
    except pool.TooLong:
        lines = ["This position is too large for me to weigh its options. /declare, /respond and /pass still work."]
    else:
        lines = [detail(line) for line in outlook]
        message.controls = [*controls, *message.controls]
    for line in lines:
        card = message.card or Card(text="")
        small = announcing.with_footnote(card.small) if HOUSE in line else card.small
        longer = card.model_copy(update={"text": f"{card.text}\n{loaded.named(line)}".lstrip("\n"), "small": small})
        if not formatting.fits(message.model_copy(update={"card": longer}).unframed):
            return  # /board has the rest.
        message.card = longer


async def _add_picture(loaded: LoadedGame, post: Post) -> None:
    try:
        drawn = await pool.run(pool.PICTURE, loaded.ruleset.views.picture, loaded.game.state)
    except Exception:
        logger.exception("The board could not be drawn, so the post goes without it")
        return
    if drawn is None or post.message.card is None:
        return
    post.message.files = [File(name=PICTURE, content=drawn.png, alt=drawn.alt)]
    for message in (post.message, post.resting):
        if message and message.card:
            message.card.picture = PICTURE
            message.card.small = _with_key(message, message.card.small, drawn.key)


def _with_key(message: Message, small_print: str, key: str) -> str:
    """Add the names that the picture could only number, or say where they are if they do not fit."""
    for line in (key, "/board has the names behind the picture's numbers.") if key else ():
        if formatting.fits(f"{message.unframed}\n{line}"):
            return f"{small_print}\n{line}".lstrip("\n")
    return small_print


def fill_deadlines(text: str, deadlines_by_seat: dict[int, seat_deadlines.SeatDeadline], now: float) -> str:
    def fill(kind: str, value: str) -> str:
        if kind != "due":
            return mark(kind, value)
        seats = [int(seat) for seat in value.split(",")]
        deadlines = [
            deadlines_by_seat[seat].deadline_from(now) or now for seat in seats if seat in deadlines_by_seat
        ] or [now]
        differ = max(deadlines) - min(deadlines) > _SAME_DEADLINE
        return moment(min(deadlines)) + (" at the earliest" if differ else "")

    return render(text, str, fill)


def _stand_in(delivery: Delivery, blocked: Message) -> Message:
    """The same news without anybody's own words, for when a server's filter blocks them."""
    text = " ".join(mark("user", f"{user}:") for user in blocked.ping)
    text += " This server would not let me post a message, probably because of a name or words in it."
    show = Button(label="Show me", press=Press(command="board", game=delivery.row.game_id), style="primary")
    return Message(text=text.strip(), controls=[show] if delivery.row.game_id else [], ping=blocked.ping)
