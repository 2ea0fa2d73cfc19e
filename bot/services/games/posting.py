"""Sending a post or a card. A card gets its odds, buttons, picture and deadlines as it goes, and starts the clocks."""

import logging
from contextlib import suppress
from typing import NamedTuple

from bot.messages import Button, Message, Press
from bot.services.games import cards, loading, prompt_message, seat_deadlines
from bot.services.games.cards import Live, Story
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox.delivery import Delivery, Record, take_anchor
from bot.services.outbox.front_end import Undelivered
from bot.services.outbox.queuing import Post
from bot.services.transaction import Transaction
from bot.services.workers import pool, thinking
from bot.store import queries
from bot.store.database import Connection
from engine.common.language import later, sentences, tr
from engine.common.markup import mark
from engine.common.picture import Picture

logger = logging.getLogger(__name__)

_TOO_LARGE = later("This position is too large for me to weigh its options. /declare, /respond and /pass still work.")


class _Posted(NamedTuple):
    message_id: int
    resting: Message

    @property
    def chapter(self) -> str | None:
        return self.resting.card.chapter if self.resting.card else None

    def is_retold_by(self, story: Story) -> bool:
        return bool(story.chapter) and self.chapter == story.chapter


async def deliver_post(delivery: Delivery) -> Record | None:
    post = Post.model_validate_json(delivery.row.payload)
    message_id, resting = await _send(delivery, post.message, post.resting)
    if (anchor := post.anchor) is None:
        return None
    return lambda tx: take_anchor(tx, delivery.place, anchor, message_id, resting)


async def deliver_card(delivery: Delivery) -> Record | None:
    story = Story.model_validate_json(delivery.row.payload)
    if delivery.unsure:  # A refused edit may have become a message, which only sending again will find.
        story.amends = False
    async with delivery.database.read() as sql:
        loaded = await _game_of(sql, delivery, story)
        last = await _last_card(sql, delivery) if story.amends or story.chapter else None
    live = await _gather(delivery, story, loaded)

    retells = last is not None and last.is_retold_by(story)
    if story.amends and retells and not (story.closes or live.controls) and await _is_overtaken(delivery, story):
        return None
    amended = await _amend(delivery, last, story, live) if story.amends and last else None
    message_id, resting = amended or await _send(delivery, *cards.compose(story, live))
    replaces = retells and resting is not None  # A stand-in tells nothing, so the card before it must stay.

    async def record(tx: Transaction) -> None:
        if story.prompt is not None and delivery.row.game_id:
            await seat_deadlines.start_clocks(tx, delivery.row.game_id, story.prompt)
        at_rest = story.closes and not story.lends
        await take_anchor(tx, delivery.place, cards.ANCHOR, message_id, None if at_rest else resting, replaces)

    return record


async def _game_of(sql: Connection, delivery: Delivery, story: Story) -> LoadedGame | None:
    if story.entry is not None and delivery.row.game_id is not None:
        with suppress(loading.Unreadable):
            return await loading.by_id(sql, delivery.row.game_id)
    return None


async def _gather(delivery: Delivery, story: Story, loaded: LoadedGame | None) -> Live:
    live = Live()
    if loaded and loaded.entries == story.entry:
        if not story.closes:
            await _add_prompt(loaded, story, live)
        if story.draws and loaded.ruleset.views.has_picture(loaded.game.state) and delivery.front.may_draw():
            live.picture = await _draw(loaded)
    live.now = delivery.clock()
    live.deadlines = loaded.closing_times(live.now) if loaded else {}
    return live


async def _add_prompt(loaded: LoadedGame, story: Story, live: Live) -> None:
    try:
        outlook, live.controls = await thinking.think(loaded.large, prompt_message.finishing_touches, loaded)
    except pool.TooLong:
        story.for_now = f"{story.for_now}\n{tr(_TOO_LARGE)}".lstrip("\n")
    else:
        live.outlook = [loaded.named(line) for line in outlook]


async def _draw(loaded: LoadedGame) -> Picture | None:
    try:
        return await pool.run(pool.PICTURE, loaded.ruleset.views.picture, loaded.game.state)
    except Exception:
        logger.exception("The board could not be drawn, so the card goes without it")
        return None


async def _last_card(sql: Connection, delivery: Delivery) -> _Posted | None:
    anchor = await queries.outbox.anchor(sql, delivery.row.channel_id, cards.ANCHOR)
    if anchor is None or not anchor.resting:
        return None
    return _Posted(anchor.message_id, Message.model_validate_json(anchor.resting))


async def _is_overtaken(delivery: Delivery, story: Story) -> bool:
    """Say whether the next card tells the same chapter afresh. That one also starts any clock that this would."""
    async with delivery.database.read() as sql:
        row = await queries.outbox.following(sql, delivery.row)
    return row is not None and Story.model_validate_json(row.payload).chapter == story.chapter


async def _amend(delivery: Delivery, last: _Posted, story: Story, live: Live) -> _Posted | None:
    """Edit the last card. None means that the story needs a message of its own after all."""
    if last.is_retold_by(story):
        card = cards.compose(story, live)
    elif story.borrows and last.chapter and cards.fits(story, last.resting):
        card = cards.beneath(story, live, last.resting)
    elif not story.chapter and cards.fits(story, last.resting):
        card = cards.compose(story, live, last.resting)
    else:
        return None
    try:
        await delivery.front.edit(delivery.place, last.message_id, card.message.model_copy(update={"news": True}))
    except Undelivered:
        return None  # Discord rations the edits of an old message, and a prompt must not wait for that.
    return _Posted(last.message_id, card.resting)


async def _send(delivery: Delivery, message: Message, resting: Message | None) -> tuple[int, Message | None]:
    """Return the id of what was posted, and what it is to become later."""
    try:
        return await delivery.front.send(delivery.place, message, delivery.row.nonce), resting
    except Undelivered as failure:
        if failure.cause != "rejected":
            raise
    return await delivery.front.send(delivery.place, _stand_in(delivery, message), delivery.row.nonce + "b"), None


def _stand_in(delivery: Delivery, blocked: Message) -> Message:
    """Give the same news without anybody's own words, for when a server's filter blocks them."""
    pings = " ".join(mark("user", f"{user}:") for user in blocked.ping)
    text = tr("This server would not let me post a message, probably because of a name or words in it.")
    show = Button(label=tr("Show me"), press=Press(command="board", game=delivery.row.game_id), style="primary")
    return Message(text=sentences(pings, text), controls=[show] if delivery.row.game_id else [], ping=blocked.ping)
