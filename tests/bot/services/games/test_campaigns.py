"""A campaign's latest state is the one source of its party."""

import pytest

BATTLE = """
nc: /game new ruleset:nechronica
ann: /roster add name:Ada parts:Axe
bob: /roster add name:Bea parts:Axe
nc: /roster add template:Ghoul
nc: /game start
nc: /ref what:break unit:Ada value:"Jaw, Brain"
nc: /ref what:end value:victory
!skip
"""
END_PHASE = "nc: /game next\nnc: /ref what:favor unit:Ada value:10\nnc: /ref what:repair unit:Ada value:Brain"
AFTER_THE_BATTLE, AFTER_THE_END_PHASE = (0, ["Brain", "Jaw"]), (10, ["Jaw"])


async def ada(local):
    doll = (await local.game()).game.state.units["Ada"]
    return doll.favor, sorted(part.name for part in doll.parts if part.broken)


@pytest.fixture
async def won(local):
    await local.do(BATTLE)
    return local


async def test_a_doll_who_is_here_is_not_carried_again(won):
    await won.do(END_PHASE)
    assert "Ada is here already" in await won.refused("ann: /roster carry")


@pytest.mark.parametrize("leaving", ["/roster remove unit:Ada", "/game leave"])
async def test_a_doll_taken_out_of_the_lobby_comes_back_as_she_left(won, leaving):
    await won.do(f"{END_PHASE}\nann: {leaving}\nann: /roster carry")
    assert await ada(won) == AFTER_THE_END_PHASE


async def test_a_doll_is_carried_elsewhere_with_her_end_phase(won):
    await won.do(f"{END_PHASE}\n!channel 2\nnc: /game new ruleset:nechronica\nann: /roster carry")
    assert await ada(won) == AFTER_THE_END_PHASE


async def test_a_strangers_game_costs_an_idle_campaign_nothing(won):
    await won.do(f"{END_PHASE}\n!wait 31d\neve: /game new ruleset:voidsiege")
    assert "your campaign is kept" in await won.refused("ann: /game next")
    await won.do("eve: /game end\nann: /game next")
    assert await ada(won) == AFTER_THE_END_PHASE


async def test_only_the_necromancer_takes_the_campaign_to_another_channel(won):
    await won.do(f"{END_PHASE}\n!wait 31d\neve: /game new ruleset:nechronica\n!channel 2")
    assert "Only the Necromancer" in await won.refused("ann: /game next")
    await won.do("nc: /game next")
    assert await ada(won) == AFTER_THE_END_PHASE
    await won.do("!channel 3")
    assert "has gone on already" in await won.refused("nc: /game next")


@pytest.mark.parametrize("then", ["", "nc: /game end", "nc: /game start\nnc: /game end"])
async def test_a_rematch_that_is_not_played_out_leaves_the_campaign_as_it_was(won, then):
    await won.do(f"bob: Rematch\n{then}\nnc: /game next")
    assert await ada(won) == AFTER_THE_BATTLE


async def test_a_rematch_keeps_the_campaign_so_far_and_once_played_takes_the_battles_place(won):
    win = "nc: /game start\nnc: /ref what:end value:victory\n!skip"
    await won.do(f"{END_PHASE}\nnc: /ref what:phase value:adventure\nnc: /roster add template:Ghoul\n{win}")
    await won.do("bob: Rematch\nnc: /ref what:break unit:Ada value:Axe")
    await won.do(f"{win}\nnc: /game next")
    assert await ada(won) == (10, ["Axe", "Jaw"])
    assert (await won.game()).game.state.campaign.battles == 2


async def test_an_old_cards_buttons_go_by_the_latest_state(won):
    rematch, next_battle = (won.screen.press(1, label) for label in ("Rematch", "Next battle"))
    await won.do(f"{END_PHASE}\nnc: /game end")
    won.screen.choices[1] = [("Rematch", rematch), ("Next battle", next_battle)]
    assert "has gone on since" in await won.refused("bob: Rematch")
    await won.do("bob: Next battle")
    assert await ada(won) == AFTER_THE_END_PHASE
