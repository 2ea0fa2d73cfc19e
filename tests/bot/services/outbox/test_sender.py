import asyncio

import pytest

from bot.messages import Message
from bot.services.outbox import queuing, sender
from bot.services.outbox.front_end import Undelivered
from bot.services.transaction import Place


async def test_a_wait_that_discord_names_is_kept_though_more_is_queued(local, monkeypatch):
    tries = []

    async def limited(place, message, nonce):
        tries.append(nonce)
        raise Undelivered("busy", retry_after=250)

    monkeypatch.setattr(local.screen, "send", limited)
    await local.do("ann: /game new ruleset:voidsiege\nbob: /game join\nbob: /roster starter")
    assert len(tries) == 1


class ClosedChannel:
    """It refuses edits for as long as it has an obstacle."""

    def __init__(self, local, monkeypatch, obstacle):
        self.local, self.obstacle, self.tries, self.edited = local, obstacle, 0, 0
        monkeypatch.setattr(local.screen, "edit", self.edit)

    async def edit(self, place, message_id, message):
        self.tries += 1
        if self.obstacle:
            raise Undelivered("forbidden", obstacle=self.obstacle)
        self.edited += 1

    async def queue_edit(self):
        edit = queuing.Edit(message_id=5, message=Message(text="Done."))
        async with self.local.app.transaction(1) as tx:
            await queuing.queue(tx, Place(1, 1), "edit", [edit], urgent=False)
        await self.local.app.sender.idle()

    async def try_again(self):
        self.local.app.sender.try_again(1)
        await self.local.app.sender.idle()


@pytest.mark.parametrize(("obstacle", "retried"), [("locked", False), ("permission", True)])
async def test_an_edit_in_an_archived_thread_is_not_retried_until_it_reopens(local, monkeypatch, obstacle, retried):
    monkeypatch.setattr(sender, "_FORBIDDEN_RETRY", 0.01)
    channel = ClosedChannel(local, monkeypatch, obstacle)
    await channel.queue_edit()
    await asyncio.sleep(0.03)
    await local.app.sender.idle()
    assert (channel.tries > 1) == retried
    channel.obstacle = None
    await channel.try_again()
    assert channel.edited == 1


@pytest.mark.parametrize("obstacle", ["locked", "permission"])
@pytest.mark.parametrize(("days", "edited"), [(29, 1), (31, 0)])
async def test_an_edit_still_forbidden_after_a_month_is_given_up(local, monkeypatch, obstacle, days, edited):
    channel = ClosedChannel(local, monkeypatch, obstacle)
    await channel.queue_edit()
    await local.do(f"!wait {days}d")
    await channel.try_again()
    channel.obstacle = None
    await channel.try_again()
    assert channel.edited == edited
