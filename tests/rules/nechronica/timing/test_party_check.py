"""A madness check that the whole party makes at once."""

import pytest


async def call(local, skills=("Axe", "Axe", "Axe"), dice="3 4 5", before=""):
    await local.do(f"""
    nc: /game new ruleset:nechronica
    nc: /roster add template:Zombie at:Limbo
    a: /roster add name:Ada parts:{skills[0]}
    b: /roster add name:Bea parts:{skills[1]}
    c: /roster add name:Cleo parts:{skills[2]}
    nc: /game start
    {before}
    !dice {dice}
    nc: /ref what:madness-check
    """)


async def waiting(local):
    prompt = (await local.game()).game.prompt
    return prompt.kind, (await local.state())["waiting"]


@pytest.mark.parametrize("order", ["abc", "cab"])
async def test_everyone_is_asked_about_her_die_and_then_about_her_fetter(local, order):
    await call(local, ["Restraint"] * 3)
    for kind, answer in (("check", "/pass"), ("choice", "/choose option:Treasure")):
        for answered, player in enumerate(order):
            assert await waiting(local) == (kind, sorted(order[answered:]))
            await local.do(f"{player}: {answer}")
    state = (await local.game()).game.state
    assert [doll.fetter("Treasure").madness for doll in state.dolls()] == [4, 4, 4]
    assert state.checks == []


async def test_a_maneuver_changes_only_her_own_check(local):
    await call(local, ["Restraint"] * 3)
    await local.do("a: /pass\nb: /respond command:Restraint option:Entrails")
    assert await waiting(local) == ("check", ["c"])
    await local.do("c: /pass")
    assert await waiting(local) == ("choice", ["a", "c"])


async def test_a_sister_who_could_help_is_asked_about_each_check_in_turn(local):
    await call(local, ["Axe", "Axe", "Scapegoat"])
    assert "Change the die for Bea's madness check?" in await local.do("c: /pass")
    await local.do("c: /respond command:Scapegoat\nc: /choose option:Treasure")
    assert await waiting(local) == ("choice", ["a", "c"])


async def test_the_necromancer_names_whose_result_she_changes(local):
    await call(local, ["Restraint"] * 3)
    await local.do("nc: /ref what:result unit:Ada value:9\nb: /pass\nc: /pass")
    assert await waiting(local) == ("choice", ["b", "c"])


async def test_orders_judge_each_die_by_itself(local):
    await call(local, ["Restraint", "Axe", "Axe"], dice="3 9 9", before="a: /orders do:close-calls")
    assert await waiting(local) == ("check", ["a"])
