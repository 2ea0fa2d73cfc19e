"""Sending an interaction to a bot that may die before it answers."""

import asyncio
import re
from contextlib import suppress

from tests.soak.languages import pattern

LOST = "Discord would not take my answer. Any change that you asked for may have been made: /board shows the game."


async def send(soak, rng, channel, interact, accepted=()):
    """Whether it was "acknowledged" or "refused", or else "unknown". `accepted` are the sentences that open a yes.

    Some interactions come twice: at once, or after a crash.
    """
    await soak.reachable(channel)
    life, sent = soak.life, interact()
    again = rng.choice([None] * 6 + ["at once", "later"])
    if again == "at once":
        sent.replay()
    while soak.life == life and not sent.callbacks:
        await asyncio.sleep(0.05)
    if again == "later":
        await soak.reachable(channel)
        life, answers = soak.life, len(sent.callbacks)
        sent.replay()
        while soak.life == life and len(sent.callbacks) == answers:
            await asyncio.sleep(0.05)
    while soak.life == life and sent.callbacks[-1]["type"] == 5 and not _finished(soak.bot, sent):
        await asyncio.sleep(0.05)
    soak.replays += bool(again)
    with suppress(AttributeError):
        if any(re.match(pattern(channel, each), sent.text) for each in accepted):
            return "acknowledged"
        answer_was_lost = re.match(pattern(channel, LOST), sent.text)
        if sent.text and not (again or answer_was_lost):  # Of two copies, the refused one may be answered first.
            print(f"Interaction {sent.id} was refused: {sent.text}")
            return "refused"
    return "unknown"


def _finished(bot, sent):
    """After a deferral. The bot's log is the only sign when the deferral itself was lost."""
    if sent.silent or (sent.message and not sent.message.loading):
        return True
    return f"interaction={sent.id} could not be answered" in bot.output
