"""The order in which channels are served."""

import asyncio

from bot.services.outbox.scheduler import Lane, Scheduler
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
        lanes.want(Lane(1, urgent=True), awaited=True)
        await lanes.idle()
        assert served == [1]
    await lanes.idle()
    assert served == [1, 2, 3] and len(asyncio.all_tasks()) == 1


async def test_board_edits_are_merged_and_a_prompt_that_has_closed_gets_no_buttons(local):
    await local.do(BEGIN)
    local.app.sender.stop()
    await local.do(f"{SHOOT}\nblue: /respond command:Defend")
    assert sorted(await run_sql(local.url, "SELECT kind FROM outbox")) == [("board",), ("card",), ("card",)]

    await local.do("!restart")
    await local.app.sender.resume()
    told = await local.do("!wait 1s")
    assert "respond to the Shoot" in told and "Pass" not in told and "Declare" in told
