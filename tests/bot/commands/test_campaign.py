"""Play between battles, and the Necromancer's hand during one, at the local table."""

import asyncio

import pytest

from bot.cli import main

PARTY = """
[[units]]
name = "Ada"
kind = "doll"
classes = ["Alice", "Stacy", "Stacy"]
parts = ["Katana", "Treasure"]
fetters = [
    { toward = "Treasure", type = "Dependent", madness = 1 },
    { toward = "Bea", type = "Trusting", madness = 3 },
    { toward = "The Doctor", type = "Hateful", madness = 3 },
]
"""
SISTER = """
[[units]]
name = "Bea"
kind = "doll"
parts = ["Axe", "Treasure"]
fetters = [{ toward = "Treasure", type = "Dependent", madness = 1 }, { toward = "Ada", type = "Trusting", madness = 2 }]
"""


@pytest.fixture
async def lobby(local, tmp_path):
    (tmp_path / "ada.toml").write_text(PARTY)
    (tmp_path / "bea.toml").write_text(SISTER)
    await local.do("""
        nc: /game new ruleset:nechronica window:5h
        ann: /roster import file:ada.toml
        bob: /roster import file:bea.toml
        nc: /roster add template:Ghoul
    """)
    return local


async def battle(local):
    return (await local.game()).game.state


async def doll(local, name="Ada"):
    return (await battle(local)).units[name]


async def settle(local):
    """Everyone passes, or takes the first choice."""
    while (await local.game()).game.prompt:
        await local.do("nc: /ref what:close")


async def fight(local, ending="victory", threat=9, before_the_end=""):
    await local.do(f"nc: /game start\nnc: /ref what:threat unit:Ghoul value:{threat}\n{before_the_end}")
    await local.do(f"nc: /ref what:end value:{ending}")
    await settle(local)
    return await local.do("ann: /game next")


def broken(unit):
    return sorted(part.name for part in unit.parts if part.broken)


async def test_an_action_check_outside_battle_has_its_check_timing(lobby):
    shown = await lobby.do("!dice 3 8\nnc: /ref what:action-check unit:Ada")
    game = (await lobby.game()).game
    assert (game.status, game.prompt.kind, game.waiting) == ("lobby", "check", [1])
    assert "Reroll" in shown
    for line in ("nc: /game start", "ann: /game leave", "ann: /roster remove unit:Ada", "ann: /roster starter"):
        assert "A check is open" in await lobby.refused(line)
    assert "only Autos work" in await lobby.refused("ann: /respond command:Forearm")

    await lobby.do("ann: /respond command:Reroll option:Treasure")
    await settle(lobby)
    assert [fetter.madness for fetter in (await doll(lobby)).fetters] == [2, 3, 3]
    await lobby.do("nc: /game start")


async def test_silence_settles_a_failed_madness_check(lobby):
    await lobby.do("!dice 3\nnc: /ref what:madness-check unit:Ada\n!wait 5h\n!wait 5h")
    assert (await lobby.game()).game.prompt is None
    assert sum(fetter.madness for fetter in (await doll(lobby)).fetters) == 8


async def test_a_conversation_needs_consent_and_keeps_the_limit(lobby):
    await lobby.do("ann: /campaign what:converse value:Bea")
    await lobby.do("bob: /campaign what:converse value:Ada")
    assert "request is waiting" in await lobby.refused("nc: /game start")
    await lobby.do("!dice 7 7\nnc: Agree\nnc: Agree")
    await settle(lobby)
    assert (await doll(lobby)).fetter("Bea").madness == 2
    assert (await doll(lobby, "Bea")).fetter("Ada").madness == 1

    for _ in range(2):
        shown = await lobby.do("!dice 7\nnc: /ref what:conversation-check unit:Ada value:Bea")
        await settle(lobby)
    assert "no more madness in this phase" in shown
    assert (await doll(lobby)).fetter("Bea").madness == 1

    await lobby.do("nc: /game start")
    assert (await doll(lobby)).recovered == 0
    assert "waits until the battle is over" in await lobby.refused("ann: /campaign what:converse value:Bea")


async def test_nobody_talks_to_a_treasure_or_to_the_broken_hearted(lobby):
    assert "Treasure" in await lobby.refused("ann: /campaign what:converse value:Treasure")
    await lobby.do("nc: /ref what:broken-hearted unit:Bea")
    assert "Broken-Hearted" in await lobby.refused("ann: /campaign what:converse value:Bea")
    await lobby.do("bob: /campaign what:converse value:Ada")


async def test_next_battle_keeps_the_party_its_seats_its_terms_and_its_orders(lobby):
    await lobby.do("cy: /game join\ndee: /roster starter\ncy: /game leave\nann: /orders do:recommended")
    before = await lobby.game()
    shown = await fight(lobby, before_the_end="nc: /ref what:break unit:Bea value:'Head, Arms, Torso, Legs'")
    after = await lobby.game()
    assert after.id != before.id and "End Phase" in shown
    assert after.players == before.players and after.game.seats == [0, 1, 2, 4]
    assert after.game.clock == before.game.clock
    assert after.game.orders[1].standing == before.game.orders[1].standing != []
    assert "Ghoul" not in after.game.state.units
    assert (await doll(lobby, "Bea")).strength == 0
    assert "came through the last battle" in await lobby.refused("ann: /roster starter")

    await lobby.do("bob: /campaign what:repair value:Brain")
    assert (await doll(lobby, "Bea")).strength == 1


async def test_the_two_pools(lobby):
    await fight(lobby, before_the_end="nc: /ref what:break unit:Ada value:'Katana, Brain, Jaw, Fist, Foot, Treasure'")
    assert (await battle(lobby)).campaign.repairs == {"basic": 3, "reinforcement": 2}
    assert "Treasure" not in [part.name for part in (await doll(lobby)).parts]
    assert "is not broken" in await lobby.refused("ann: /campaign what:repair value:Eyeballs")
    assert "no Doll of yours" in await lobby.refused("bob: /campaign what:repair unit:Ada value:Jaw")
    await lobby.do("nc: /roster add template:Ghoul")
    assert "repairs to spend" in await lobby.refused("nc: /game start")

    for part in ("Brain", "Jaw", "Fist"):
        await lobby.do(f"ann: /campaign what:repair value:{part}")
    assert "only once no reinforcement is broken" in await lobby.refused("ann: /campaign what:repair value:Foot")
    assert "same tier or lower" in await lobby.refused("ann: /campaign what:swap value:Katana to:Lawnmower")
    await lobby.do("ann: /campaign what:swap value:Katana to:Shovel\nann: /campaign what:repair value:Foot")
    ada = await doll(lobby)
    assert broken(ada) == [] and {"Shovel", "Katana"} & {part.name for part in ada.parts} == {"Shovel"}
    assert (await battle(lobby)).campaign.repairs == {"basic": 0, "reinforcement": 0}
    await lobby.do("nc: /game start")


async def test_an_escape_earns_no_repairs(lobby):
    await fight(lobby, "escape", before_the_end="nc: /ref what:break unit:Ada value:Jaw")
    assert "no basic repairs" in await lobby.refused("ann: /campaign what:repair value:Jaw")


async def test_karma_is_paid_once_at_the_end(lobby):
    await lobby.do("""
        nc: /ref what:karma value:'Find the nursery'
        nc: /ref what:karma unit:Bea value:'Keep Ada whole'
        nc: /ref what:memories unit:Ada value:+1
        nc: /ref what:memories unit:Ada value:+1
        nc: /ref what:karma-met value:'find the nursery'
    """)
    assert "does not have that Karma" in await lobby.refused("nc: /ref what:karma-met unit:Ada value:'Keep Ada whole'")
    assert (await doll(lobby)).favor == 0
    await fight(lobby)
    assert [(await doll(lobby, name)).favor for name in ("Ada", "Bea")] == [4, 2]
    await lobby.do("nc: /ref what:karma-met value:'Keep Ada whole'\nnc: /ref what:favor value:+3\nnc: /ref what:phase")
    assert [(await doll(lobby, name)).favor for name in ("Ada", "Bea")] == [7, 7]
    assert [(karma.goal, karma.met_by) for karma in (await battle(lobby)).campaign.karma] == [
        ("Gain a Memory Fragment", [])
    ]


@pytest.mark.parametrize(
    ("purchase", "price", "got"),
    [
        ("change-fetter value:Bea to:Hateful", 1, lambda ada: ada.fetter("Bea").type == "Hateful"),
        ("drop-fetter value:'The Doctor'", 2, lambda ada: not ada.fetter("The Doctor")),
        ("new-fetter value:'The Cat' to:Trusting", 2, lambda ada: ada.fetter("The Cat").madness == 3),
        ("calm value:Bea", 4, lambda ada: ada.fetter("Bea").madness == 2),
        ("buy-repair value:Jaw", 4, lambda ada: broken(ada) == ["Katana"]),
        ("buy-repair value:Katana", 6, lambda ada: broken(ada) == ["Jaw"]),
        ("buy-swap value:Katana to:Shovel", 6, lambda ada: broken(ada) == ["Jaw"]),
        ("reinforce value:Shovel", 10, lambda ada: ada.parts[-1].name == "Shovel"),
        ("learn value:Unfazed", 10, lambda ada: ada.parts[-1].skill),
        ("learn value:'Crawling Flesh'", 10, lambda ada: ada.parts[-1].skill),
        ("learn value:'God of Death'", 20, lambda ada: ada.parts[-1].skill),
    ],
)
async def test_what_favor_buys(lobby, purchase, price, got):
    await lobby.do(f"nc: /ref what:break unit:Ada value:'Jaw, Katana'\nnc: /ref what:favor value:'{price - 1}'")
    assert f"costs {price} Favor, and Ada has {price - 1}" in await lobby.refused(f"ann: /campaign what:{purchase}")
    await lobby.do(f"nc: /ref what:favor value:+1\nann: /campaign what:{purchase}")
    if (await lobby.game()).game.proposal:
        await lobby.do("nc: Agree")
    ada = await doll(lobby)
    assert ada.favor == 0 and got(ada)


async def test_what_favor_does_not_buy(lobby):
    await lobby.do(
        "nc: /ref what:favor value:99\nann: /campaign what:calm value:Bea\nann: /campaign what:calm value:Bea"
    )
    for purchase, cause in {
        "calm value:Bea": "house ruling",
        "change-fetter value:Treasure to:Hateful": "always Dependent",
        "drop-fetter value:Bea": "cannot be dropped",
        "learn value:Voracity": "both of her classes",
        "learn value:Katana": "no skill called",
        "reinforce value:Katana": "already",
        "buy-repair value:Jaw": "not broken",
    }.items():
        assert cause in await lobby.refused(f"ann: /campaign what:{purchase}")


async def test_favor_brings_nobody_back_from_a_defeat(lobby):
    await lobby.do("nc: /ref what:favor value:20")
    await fight(lobby, "defeat", before_the_end="nc: /ref what:break unit:Ada value:'Head, Arms, Torso, Legs'")
    assert "The whole party fell" in await lobby.refused("ann: /campaign what:buy-repair value:Brain")
    await lobby.do("nc: /ref what:repair unit:Ada value:Jaw\nann: /campaign what:buy-repair value:Brain")


async def test_the_necromancer_adds_a_pawn_and_seats_a_player_mid_battle(lobby, tmp_path):
    (tmp_path / "reserve.toml").write_text('[[units]]\nname = "Lurker"\nfrom = "Ghoul"\nreserve = true')
    await lobby.do("nc: /game start\nnc: /roster add template:Hound at:Limbo")
    assert (await doll(lobby, "Hound")).standing
    await lobby.do("nc: /roster import file:reserve.toml")
    assert "Lurker" not in await lobby.do("ann: /log") + await lobby.do("ann: /board")
    assert "in this battle already" in await lobby.refused("nc: /roster import file:reserve.toml")
    assert "Lurker enters Eden" in await lobby.do("nc: /ref what:enter unit:Lurker value:Eden")

    assert "Only the Necromancer" in await lobby.refused("cy: /game join")
    assert "Only the Necromancer" in await lobby.refused("ann: /game join player:@cy")
    assert "locked" in await lobby.refused("ann: /roster add name:Another")
    await lobby.do("nc: /game join player:@cy\ncy: /roster add name:Cleo")
    state = await battle(lobby)
    assert state.units["Cleo"].standing and state.units["Cleo"].fetter("Ada") and state.units["Ada"].fetter("Cleo")


async def test_a_scene_is_narrated_at_any_time_and_disturbs_nothing(lobby):
    assert "Rain falls." in await lobby.do("nc: /narrate words:'Rain falls.'")
    assert "narrates" in await lobby.refused("ann: /narrate words:'I win.'")
    await lobby.do("nc: /game start")
    prompt = (await lobby.game()).game.prompt
    await lobby.do("nc: /narrate words:'The door gives way.'")
    assert (await lobby.game()).game.prompt == prompt
    assert "The door gives way." in await lobby.do("ann: /log")
    await lobby.do("nc: /ref what:end value:victory")
    await settle(lobby)
    assert "End Phase" in await lobby.do("nc: /narrate words:'Silence returns.'")


async def test_a_player_can_be_forgotten_while_a_check_awaits_her(lobby):
    await lobby.do("!dice 3\nnc: /ref what:madness-check unit:Ada\nann: /me forget sure:True")
    game = (await lobby.game()).game
    assert game.prompt is None and game.seats == [0, 2]


async def test_the_practice_opponent_runs_a_campaign(local):
    await local.do("ann: /game new ruleset:nechronica opponent:bot\nann: /roster starter\nann: /game start")
    await local.do("ann: /ref what:end value:victory")
    while (await local.game()).game.prompt:
        await local.do("ann: /ref what:close")
    await local.do("ann: /game next\nann: /ref what:phase\nann: /game start")
    state = await battle(local)
    assert state.campaign.battles == 1 and any(not unit.doll for unit in state.standing())


async def test_a_game_with_an_end_phase_exports_and_verifies(lobby, tmp_path):
    await fight(lobby, before_the_end="nc: /ref what:break unit:Ada value:Jaw")
    await lobby.do("ann: /campaign what:repair value:Jaw\nnc: /ref what:madness-check value:+1")  # No fumble.
    await settle(lobby)
    await lobby.do("nc: /roster add template:Ghoul\nnc: /game start\nnc: /game concede\nann: /game export")
    (exported,) = tmp_path.glob("*.json")
    assert await asyncio.to_thread(main, ["verify", str(exported)]) == 0
    await lobby.do("ann: Rematch")
    assert broken(await doll(lobby)) == []
