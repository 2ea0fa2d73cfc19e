"""The order in which channels are served."""

import asyncio

from bot.services.outbox import pacing, queuing, scheduler
from bot.services.outbox.pacing import Rank
from bot.services.outbox.scheduler import Lane, Scheduler
from bot.services.transaction import Place
from engine.common.durations import DAY, HOUR
from engine.common.stored import Stored
from tests.support.databases import run_sql
from tests.support.scripts import BEGIN, SHOOT


async def test_what_a_player_awaits_goes_first_and_tidying_last():
    served = []

    async def serve(lane):
        served.append(lane.channel_id)

    lanes = Scheduler(serve)
    with lanes.held_back():
        lanes.want(Lane(3, urgent=False))
        lanes.want(Lane(2, urgent=True))
        lanes.want(Lane(1, urgent=True), Rank.AWAITED_POST)
        await lanes.idle()
        assert served == [1]
    await lanes.idle()
    assert served == [1, 2, 3] and len(asyncio.all_tasks()) == 1


async def test_board_edits_are_merged_and_a_prompt_that_has_closed_gets_no_buttons(local):
    await local.do(BEGIN)
    local.app.sender.stop()
    await local.do(f"{SHOOT}\nblue: /respond command:Defend")
    [place] = await run_sql(local.url, "SELECT guild_id, channel_id FROM games")
    for _ in range(2):
        async with local.app.transaction(place[0]) as tx:
            await queuing.refresh(tx, Place(*place), "board", Stored())
    assert sorted(await run_sql(local.url, "SELECT kind FROM outbox")) == [("board",), ("card",), ("card",)]

    await local.do("!restart")
    await local.app.sender.resume()
    told = await local.do("!wait 1s")
    assert "respond to the Shoot" in told and "Pass" not in told and "Declare" in told


async def test_no_clock_runs_while_a_prompt_waits_its_turn(local, monkeypatch):
    await local.do(BEGIN)
    in_line, turn, send = asyncio.Event(), asyncio.Event(), local.screen.send

    async def paced(*arguments):
        in_line.set()
        await turn.wait()
        return await send(*arguments)

    async def dues():
        return [due for (due,) in await run_sql(local.url, "SELECT due FROM deadlines WHERE kind = 'wait'")]

    monkeypatch.setattr(local.screen, "send", paced)
    shooting = asyncio.create_task(local.do(SHOOT))
    await in_line.wait()
    later = local.app.clock() + 3 * DAY
    monkeypatch.setattr(local.app, "clock", lambda: later)
    assert await dues() == [None]
    turn.set()
    await shooting
    assert await dues() == [later + 3 * HOUR]  # The reminder, with a quarter of the four hours left.


async def test_a_card_that_pings_is_ranked_first(local, monkeypatch):
    await local.do(BEGIN)
    ranks, send = [], local.screen.send

    async def noting(place, message, nonce):
        ranks.append((bool(message.ping), pacing.ticket.get().rank))
        return await send(place, message, nonce)

    monkeypatch.setattr(local.screen, "send", noting)
    await local.do(f"{SHOOT}\n!wait 3h")
    assert ranks == [(True, Rank.AWAITED_PING), (True, Rank.PING)]


async def test_a_post_gives_way_to_a_players_commit_but_not_for_ever(monkeypatch):
    served = []

    async def serve(lane):
        served.append(lane.channel_id)

    lanes = Scheduler(serve)
    with lanes.giving_way():
        monkeypatch.setattr(scheduler, "_RUSH", HOUR)
        lanes.want(Lane(1, urgent=True), Rank.AWAITED_PING)
        await asyncio.sleep(0.05)
        assert served == []
        monkeypatch.setattr(scheduler, "_RUSH", 0)
        await lanes.idle()
        assert served == [1]
