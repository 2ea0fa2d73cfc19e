"""The Adventure Phase: its card, checks that are asked for or called from menus, and repairs by the handful."""

import pytest

from tests.bot.commands.test_campaign import battle, broken, doll, fight, lobby, settle  # noqa: F401

pytestmark = pytest.mark.usefixtures("lobby")


async def test_a_doll_with_favor_leaves_a_lobby_as_it_is(local, tmp_path):
    (tmp_path / "cleo.toml").write_text('[[units]]\nname = "Cleo"\nkind = "doll"\nfavor = 6\n')
    shown = await local.do("cy: /roster import file:cleo.toml")
    assert (await doll(local, "Cleo")).favor == 6
    assert "Nechronica lobby" in shown and "Starter force" in shown and "Call a check" not in shown


@pytest.mark.parametrize("opening", ["/ref what:phase value:adventure", "/narrate words:Rain."])
async def test_the_story_has_the_party_and_none_of_the_lobby(local, opening):
    await local.do("nc: /ref what:break unit:Bea value:Jaw")
    shown = await local.do(f"nc: {opening}")
    assert "Bea (bob): 1 part broken" in shown and "near madness toward Bea and The Doctor" in shown
    assert "Call a check" in shown
    assert not any(word in shown for word in ("Starter force", "Estimate", "relaxed", "Ghoul"))
    await local.do("cy: Join or set up\ncy: Starter force")
    assert len((await battle(local)).dolls()) == 3


async def test_a_player_asks_for_an_action_check_and_loses_her_stakes_to_a_critical_failure(local):
    await local.do("ann: /campaign what:action-check value:'Bone, Bone, Memory'")
    assert not (await battle(local)).checks
    shown = await local.do("!dice 1 2 3 4\nnc: Agree")
    assert "Ada stakes Bone ×2 and Memory Fragment, and rolls 4 dice." in shown
    await settle(local)
    assert broken(await doll(local)) == ["Bone", "Bone"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ann: /campaign what:action-check value:Axe", "no unbroken part"),
        ("ann: /campaign what:action-check value:'Jaw, Jaw'", "no unbroken part"),
        ("ann: /campaign what:action-check value:'Jaw, Fist, Foot, Brain'", "3 stakes at most"),
        ("ann: /campaign what:action-check value:'Memory, Memory, Memory'", "than she has"),
        ("ann: /campaign what:action-check unit:Bea value:Jaw", "Doll of yours"),
        ("nc: /campaign what:action-check unit:Ada value:Jaw", "own player"),
        ("nc: /ref what:action-check unit:'Ada, Bea' value:Jaw", "one Doll's own"),
    ],
)
async def test_only_what_is_hers_can_be_staked(local, line, why):
    assert why in await local.refused(line)
    assert (await local.game()).game.proposal is None


async def test_the_necromancer_calls_an_action_check_and_all_name_their_stakes_at_once(local):
    await local.do("nc: /narrate words:Rain.")
    assert "Only the Necromancer" in await local.refused("ann: Call a check")
    shown = await local.do("nc: Call a check\nnc: action-check\nnc: Every Doll\nnc: -2")
    assert "made at -2" in shown and (await local.game()).game.waiting == [1, 2]
    await local.do("bob: /choose option:Axe\nann: /choose option:Jaw\n!restart\nbob: /choose option:Roll")
    await local.do("ann: /choose option:Fist\n!dice 9 9 9 9 2 3\nann: /choose option:Foot")
    assert {check.unit: check.dice for check in (await battle(local)).checks} == {"Ada": [9] * 4, "Bea": [2, 3]}
    await settle(local)
    assert (broken(await doll(local)), broken(await doll(local, "Bea"))) == ([], ["Axe"])


async def test_silence_stakes_nothing(local):
    await local.do("nc: /ref what:action-check unit:'Ada, Bea' value:ask\n!dice 1 1\n!wait 5h")
    assert [(check.dice, check.staked) for check in (await battle(local)).checks] == [([1], [])] * 2


@pytest.mark.parametrize(
    ("called", "first", "rolling"),
    [("Ada", "", []), ("Ada, Bea", "", ["Bea"]), ("Ada, Bea", "ann: /choose option:Roll", ["Bea"])],
)
async def test_a_doll_who_is_removed_before_the_dice_makes_no_check(local, called, first, rolling):
    await local.do(f"nc: /ref what:action-check unit:'{called}' value:ask\n{first}\nnc: /ref what:remove unit:Ada")
    assert len((await local.game()).game.waiting) == len(rolling)
    if rolling:
        await local.do("!dice 1\nbob: /choose option:Roll")
    assert [check.unit for check in (await battle(local)).checks] == rolling


async def test_the_necromancer_calls_a_conversation_from_the_menus(local):
    await local.do("nc: /narrate words:Rain.\nnc: Call a check\nnc: conversation-check\nnc: Ada\nnc: Bea")
    await local.do("!dice 5\nnc: +1")
    await settle(local)
    assert (await doll(local)).fetter("Bea").madness == 2


async def test_several_parts_are_repaired_at_once_or_not_at_all(local):
    await fight(local, before_the_end="nc: /ref what:break unit:Ada value:'Katana, Jaw, Bone, Bone'")
    await local.do("nc: /ref what:repairs value:'1, 2'\nnc: /ref what:favor unit:Ada value:7")
    for refused in (
        "repair value:'Jaw, Bone, Bone, Katana'",
        "repair value:'Jaw, Jaw'",
        "buy-repair value:'Jaw, Bone'",
    ):
        await local.refused(f"ann: /campaign what:{refused}")
        assert len(broken(await doll(local))) == 4
    shown = await local.do("ann: /campaign what:repair value:'Bone, Bone, Katana'")
    assert "Ada repairs Bone ×2 and Katana. Left: 0 basic, 0 reinforcement." in shown
    assert broken(await doll(local)) == ["Jaw"]


async def test_against_the_bot_a_player_needs_nobody_for_her_checks(local):
    await local.do("!channel 2\ndee: /game new ruleset:nechronica opponent:bot\ndee: /roster starter")
    assert "Wren stakes Jaw" in await local.do("dee: /campaign what:action-check value:Jaw")


async def test_each_check_of_a_party_is_seen_to_stand(local):
    await local.do("nc: /game start\n!dice 8 3\nnc: /ref what:action-check unit:'Ada, Bea'")
    # Each player is asked about her own Doll's check, and then about her sister's.
    shown = await local.do("nc: /ref what:close\nnc: /ref what:close")
    assert "for her action check: success." in shown and "Bea rolls 3 for her action check: failure." in shown
