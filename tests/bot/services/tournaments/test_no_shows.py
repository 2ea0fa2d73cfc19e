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
