"""Planning placements in private, as players do it."""

import pytest

from engine.common.actions import Reply
from engine.common.answers import Pass
from engine.orders.autoplay import Run

LOBBY = """
a: /game new ruleset:voidsiege scenario:7
a: /roster starter
b: /roster starter
a: /game start
"""


@pytest.fixture
async def table(local):
    await local.do(LOBBY)
    return local


async def players(table):
    """Return who places first, who second, and the second's seat."""
    (seat,) = (await table.game()).game.waiting
    return "ab"[seat], "ab"[1 - seat], 1 - seat


async def a_unit(table, seat):
    return next(name for name, unit in (await table.game()).game.state.units.items() if unit.seat == seat)


async def test_a_layout_made_early_is_played_in_the_rules_order_without_asking(table):
    first, second, seat = await players(table)
    unit, at = await a_unit(table, seat), (45 if seat else 3, 5)
    await table.refused(f'{second}: /declare command:Place unit:"{unit}" to:{at[0]},5')
    await table.do(f"{second}: Queue it\n{second}: Plan ahead\n{second}: Finish\n{second}: Queue it")
    assert (await table.game()).game.state.units[unit].at != at
    while (game := (await table.game()).game).prompt.kind == "choice":
        assert seat not in game.waiting
        await table.do(f"{first}: /pass")
    assert game.state.units[unit].at == at and not game.orders[seat].queue


async def test_a_layout_in_her_own_turn_stays_private_until_it_is_finished(table):
    first, _, other = await players(table)
    unit, played = await a_unit(table, 1 - other), (await table.game()).game.played
    square = "A1" if other else "H1"
    await table.do(f"{first}: Plan ahead\n{first}: Place\n{first}: {unit}\n{first}: {square}\n{first}: Queue it")
    assert (await table.game()).game.played == played
    await table.do(f"{first}: Plan ahead\n{first}: Finish\n{first}: Queue it")
    assert (await table.game()).game.waiting == [other]


async def test_she_is_asked_again_about_a_place_that_has_become_illegal(table):
    _, second, seat = await players(table)
    unit, x = await a_unit(table, seat), 45 if seat else 3
    await table.refused(f'{second}: /declare command:Place unit:"{unit}" to:{x},5')
    await table.do(f"{second}: Queue it\n{second}: Plan ahead\n{second}: Finish\n{second}: Queue it")
    game = (await table.game()).game
    game.orders[seat].queue[0].declaration = game.orders[seat].queue[0].declaration.but(to="24,24")
    run = Run((await table.game()).ruleset, game)
    while run.game.waiting != [seat]:
        run.play(Reply(seat=1 - seat, answer=Pass()))
        run.follow_orders(0)
    assert run.game.prompt.kind == "choice" and unit in run.game.asking.units
    assert "cannot go at 24,24" in run.notices[0][1] and not run.game.orders[seat].queue
