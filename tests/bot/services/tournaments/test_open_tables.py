"""Tables that must wait for their threads."""

import pytest

from bot.services.games import seat_deadlines
from bot.services.outbox.front_end import Undelivered
from bot.services.recovery import deleted_channels
from bot.services.tournaments import running
from bot.services.transaction import Place
from engine.common.durations import DAY, HOUR
from tests.support.tournament import Cup, read


class ThreadLimit:
    """After `allowed` threads, no more are made for `seconds`."""

    def __init__(self, local, allowed, seconds):
        self.local, self.allowed, self.until, self.refused = local, allowed, local.now + seconds, 0
        self._open, local.screen.open_thread = local.screen.open_thread, self.open_thread

    async def open_thread(self, *args):
        self.allowed -= 1
        if self.allowed < 0 and self.local.now < self.until:
            self.refused += 1
            raise Undelivered("busy", retry_after=self.until - self.local.now)
        return await self._open(*args)


async def own_deadlines(local):
    event, _ = await read(local.app, Place(1, 1))
    async with local.app.database.read() as sql:
        return [row.due for row in (await running.own_deadlines(sql, event)).values()]


async def test_a_long_wait_is_announced_once_holds_nothing_up_and_outlasts_a_restart(local):
    await Cup(local).open("mode:elsewhere", "a b c d e f")
    limit = ThreadLimit(local, allowed=1, seconds=250)
    shown = await local.do("org: /tournament start")
    assert shown.count("The remaining tables open") == 1 and "could not open" not in shown
    assert "j is a judge" in await local.do("org: /tournament judge user:j")
    assert "The remaining tables open" in await local.do("org: /tournament status\norg: Try the threads again")
    assert await local.do("!restart\n!wait 4m") == ""
    assert (await local.do("!wait 10s")).count("(thread:") == 2
    _, tables = await read(local.app, Place(1, 1))
    assert limit.refused == 1 and not any(table.failures for table in tables.values())
    assert await own_deadlines(local) == [limit.until + 14 * DAY] * 2


@pytest.mark.parametrize("mode", ["full", "elsewhere"])
async def test_the_rounds_deadline_spares_a_table_that_has_not_opened(local, mode):
    cup = Cup(local)
    await cup.open(f"mode:{mode} deadline:1h settings:clock=1d")
    ThreadLimit(local, allowed=0, seconds=2 * HOUR)
    await local.do("org: /tournament start\n!wait 179m")
    [match] = (await cup.state()).unfinished
    assert not match.referred
    await local.do("!wait 1m")
    [match] = (await cup.state()).matches()
    assert match.result.how == "deadline" if mode == "full" else match.referred


async def test_no_clock_runs_while_a_deleted_thread_waits_to_be_made_again(local):
    async def waits():
        async with local.app.database.read() as sql:
            return [wait.deadline for wait in (await seat_deadlines.of_game(sql, game_id)).values()]

    await Cup(local).start()
    game_id, started = (await local.game()).id, local.now
    before = await waits()
    await local.do("!wait 1h")
    ThreadLimit(local, allowed=0, seconds=4 * DAY)
    async with local.app.transaction(1) as tx:
        await deleted_channels.lost(tx, Place(1, local.channel_id))
    assert "forfeit this game" not in await local.do("!wait 4d")
    assert await waits() == [deadline + 4 * DAY for deadline in before]
    assert await own_deadlines(local) == [started + 18 * DAY]


async def test_a_table_that_is_given_its_old_thread_again_keeps_its_game(local):
    async def same_thread(*args):
        return before.place.channel_id

    await Cup(local).start()
    before = await local.game()
    local.screen.open_thread = same_thread
    async with local.app.transaction(1) as tx:
        await deleted_channels.lost(tx, before.place)
    await local.app.sender.idle()
    after = await local.game()
    assert (after.id, after.entries, after.game.waiting) == (before.id, before.entries, before.game.waiting)
    assert after.closing_times(local.now)
