"""What a lobby says of the forces in it, and which buttons it offers."""

import pytest


def force(folder, name, cost):
    path = folder / f"{name}.csv"
    path.write_text(f"name,models,move,resolve,hp,lock,cost\n{name},3,5,3,1,3,{cost}\n")
    return path


@pytest.mark.parametrize(("cost", "warned"), [(10, False), (12, False), (13, True), (8, True), (0, False)])
async def test_a_lobby_gives_costs_and_warns_when_they_are_far_apart(local, tmp_path, cost, warned):
    await local.do(f"a: /game new ruleset:voidsiege\na: /roster import file:{force(tmp_path, 'Ash', 10)}")
    text = await local.do(f"b: /roster import file:{force(tmp_path, 'Tide', cost)}")
    assert "Ash (threat points: 10)" in text
    assert (f"Tide (threat points: {cost})" in text) == bool(cost)
    assert ("Uneven forces" in text) == warned
    await local.do("a: /game start")


async def test_join_is_offered_only_while_there_is_a_seat(local):
    assert "] Join" in await local.do("a: /game new ruleset:voidsiege")
    assert "] Join" not in await local.do("b: /game join")
    assert "] Join" in await local.do("b: /game leave")
    assert "] Join" not in await local.do("a: Play the bot")


async def test_the_last_move_is_told_before_the_result(local):
    await local.do('a: /game new ruleset:voidsiege scenario:"The Beacon"\na: /roster starter\nb: /roster starter')
    await local.do("a: /game start")
    while (await local.state())["status"] == "playing":
        text = await local.do(f"{(await local.state())['waiting'][0]}: /declare command:Discard")
    assert text.index("Discard.") < text.index("Game over.")


async def test_a_lobby_says_what_a_changed_figure_is_for(local):
    await local.do("a: /game new ruleset:voidsiege")
    assert "Points†: 3 (command points a turn)." in await local.do("a: /game settings setting:points value:3")
