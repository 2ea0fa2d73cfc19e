"""What can do next to nothing is a tap further away, and can still be played."""

from unittest.mock import patch

import pytest

from bot.services.games import prompt_message
from tests.support.simulated_discord import buttons, simulated

FORCE = """
[[units]]
name = "{name}"
models = {models}
move = 5
resolve = {resolve}
hp = 1
lock = 3
at = [{x}, 24]
weapons = [{{ name = "Gun", range = 18, rof = 1, force = 2 }}, {{ name = "Blade", att = 1, force = 2 }}]
"""


@pytest.fixture
async def duel(local, tmp_path):
    (tmp_path / "a.toml").write_text(FORCE.format(name="Scout", models=1, resolve=3, x=10))
    targets = [("Mob", 2, 22), ("Band", 2, 23), ("Tank", 9, 24)]
    units = (FORCE.format(name=name, models=4, resolve=resolve, x=x) for name, resolve, x in targets)
    (tmp_path / "b.toml").write_text("".join(units))
    await local.do("a: /game new ruleset:voidsiege")
    await local.do(f"a: /roster import file:{tmp_path}/a.toml\nb: /roster import file:{tmp_path}/b.toml")
    await local.do("a: /game start first:a")
    return local


async def test_a_hopeless_attack_is_behind_more(duel):
    first = await duel.do("a: Declare")
    assert "Scout: Shoot at Mob" in first and "Snap Fire at Mob" not in first
    more = await duel.do("a: More")
    assert "Snap Fire at Mob" in more and "] More" not in more
    assert "Scout: Snap Fire —" in await duel.do('a: "Scout: Snap Fire at Mob"')


async def test_where_all_is_hopeless_nothing_is_hidden(duel):
    targets = await duel.do('a: Declare\na: "Snap Fire"')
    assert all(name in targets for name in ("Mob", "Band", "Tank")) and "] More" not in targets


@simulated
async def test_a_response_that_will_fail_gets_no_button(server):
    ann, bob = server.ann, server.bob
    await ann.slash("game new", ruleset="voidsiege")
    for player, name, x in ((ann, "Ash", 10), (bob, "Tide", 14)):
        await player.press(server.last(), "Starter force")
        await player.slash(
            "roster add", name=name, template="Kiln Rifles" if x == 10 else "Brine Sentries", at=f"{x},2"
        )
    await ann.slash("game start", first=ann)
    with patch.object(prompt_message, "_BUTTONS", 12):  # Even where there is room for it.
        await ann.slash("declare", command="Charge (Move)", unit="Ash", target="Tide")
    assert not any("will fail" in label for label in buttons(server.last()))
    assert "Rally (after)" in buttons(server.last())
    assert "this will fail" in (await bob.pick(server.last(), "Shoot (will fail)")).content
