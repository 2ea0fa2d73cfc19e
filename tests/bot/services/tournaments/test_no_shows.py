"""When a no-show is not dropped."""

from tests.support.tournament import Cup


async def test_two_no_shows_do_not_end_an_event_of_three(local):
    cup = Cup(local)
    await cup.start("rounds:2", "a b c")
    shown = await local.do("!wait 4d")
    state = await cup.state()
    assert "both lose (no-show)" in shown and "wins Cup" not in shown and "dropped" not in shown
    assert (state.status, len(state.rounds), len(state.active)) == ("playing", 2, 3)


async def test_a_no_show_in_the_last_round_keeps_her_place(local):
    cup = Cup(local)
    await cup.start("mode:elsewhere rounds:2", "a b c d")
    await cup.finish()
    (leader, _), _ = await cup.tables()
    await local.do(f"org: /tournament report player:{leader} result:no-show")
    assert len((await cup.state()).active) == 4


async def test_two_absent_players_both_lose_whoever_is_awaited_at_the_end(local):
    await Cup(local).start("settings:window=25h")
    assert "both lose (no-show)" in await local.do("!wait 3d")


async def test_a_dial_set_in_an_earlier_game_is_not_turning_up(local):
    await local.do("!channel 9\na: /game new ruleset:voidsiege\na: /orders\na: Never ask\n!channel 1")
    await Cup(local).start()
    assert "both lose (no-show)" in await local.do("!wait 3d")


async def test_a_plan_made_after_the_warning_is_turning_up_even_once_it_is_played(local):
    cup = Cup(local)
    await cup.start("settings:window=25h")
    assert "make a move or plan one" in await local.do("!wait 51h")
    table = await local.game()
    seat = 1 - table.game.waiting[0]
    absent, planner = table.players[1 - seat].name, table.players[seat].name
    taps = ["Plan ahead", "Place", "1", "Where it stands", "Queue it"]
    await local.do("\n".join(f"{planner}: {tap}" for tap in taps) + "\n!wait 25h")
    assert not (await local.game()).game.orders[seat].queue
    await local.do("!wait 21h")
    assert await cup.points() == {planner: 3, absent: 0}
