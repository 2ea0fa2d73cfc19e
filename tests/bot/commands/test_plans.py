"""Keeping at it, declaring ahead, commanding a group and the dial, as players use them."""

import pytest

from engine.parts.standing_orders import NEVER_ASK

LOBBY = """
nc: /game new ruleset:nechronica
nc: /roster add template:Zombie number:20 at:Limbo
a: /roster add name:Ada parts:Axe at:Limbo
"""
PASSING = "nc: /orders do:pass\na: /orders do:pass\nnc: /orders do:defaults\na: /orders do:defaults"
HOUNDS = """
nc: /game new ruleset:nechronica
nc: /roster add template:Hound number:3 at:Limbo
a: /roster add name:Ada parts:Axe at:Limbo
nc: /game start
"""
MISSES = "!dice" + " 3" * 40


@pytest.fixture
async def battle(local):
    await local.do(f"{LOBBY}{PASSING}\nnc: /game start")
    return local


async def queue(local, seat=1):
    return (await local.game()).game.orders[seat].queue


async def test_an_attack_is_kept_up_until_the_round_ends_and_its_player_is_told(battle):
    await battle.do(f"{MISSES}\na: /declare command:Axe repeat:True\nnc: /declare command:Wait repeat:True")
    state = await battle.state()
    assert (state["order"], state["round"]) == (["Axe"] * 3, 2)
    assert not await queue(battle) and not await queue(battle, 0)
    assert "Played for you since your last move: Axe ×2" in await battle.do("a: /board")


async def test_a_players_words_are_said_once_and_not_with_each_repeat(battle):
    await battle.do(f"{MISSES}\na: /declare command:Axe repeat:True say:Timber")
    await battle.do("nc: /declare command:Wait repeat:True")
    assert (await battle.state())["order"] == ["Axe"] * 3
    assert (await battle.do("a: /log")).count("Timber") == 1


async def test_it_stops_with_the_reason_when_its_target_falls(local):
    await local.do(f"{LOBBY}nc: /roster add name:Last template:Zombie number:1 at:Limbo\n{PASSING}\nnc: /game start")
    shown = await local.do("!dice 8\na: /declare command:Axe target:Last repeat:True")
    if (await local.state())["waiting"] == ["nc"]:
        shown += await local.do("nc: /declare command:Wait unit:all repeat:True")
    state = await local.state()
    assert "Its target has fallen" in shown and (state["order"], state["waiting"]) == (["Axe"], ["a"])


async def test_it_stops_when_the_unit_is_badly_hurt(local):
    await local.do(f"{HOUNDS}{PASSING}\nnc: /declare command:Wait unit:all")
    await local.do("a: /declare command:Wait repeat:True\n!dice" + " 9 3 8 3 7 3" * 4)
    shown = ""
    while (await local.state())["waiting"] == ["nc"]:
        shown += await local.do("nc: /declare command:Sabretooth unit:all")
    assert "badly hurt" in shown and not await queue(local)


async def test_an_early_declaration_is_refused_and_can_be_queued_seen_and_withdrawn(local):
    await local.do(HOUNDS)
    assert "Queue it" in await local.refused('a: /declare command:Axe target:"Hound 2"')
    assert "Axe · Ada · Hound 2" in await local.do("a: Queue it")
    assert "Hound 2" not in (await local.do("nc: Plan ahead")).partition("What will")[0]
    await local.do("a: Plan ahead\na: Axe · Ada · Hound 2")
    assert not await queue(local)
    assert "Queue it" not in await local.refused("a: /declare command:Nonsense")


async def test_a_planned_move_is_posted_as_one_made_by_hand(local):
    await local.do(f"{HOUNDS}{MISSES}")
    await local.enter("a: /declare command:Axe target:Hound")
    planned = await local.do("a: Queue it\nnc: /declare command:Wait unit:all")
    await local.do(f"!channel 2\n{HOUNDS}nc: /declare command:Wait unit:all")
    by_hand = await local.do("a: /declare command:Axe target:Hound")
    assert [line for line in by_hand.split("\n") if "Axe" in line] == [x for x in planned.split("\n") if "Axe" in x]


async def test_a_group_is_played_in_order_in_one_post_and_undone_together(local):
    await local.do(HOUNDS)
    before = (await local.game()).game.state
    shown = await local.do('nc: /declare command:Sabretooth unit:"Hound 3, Hound"')
    assert [use.unit for use in (await local.game()).game.state.actions] == ["Hound 3", "Hound"]
    assert shown.count("[1] Declare") == 1
    await local.do("nc: /undo")
    assert (await local.game()).game.state == before


async def test_if_one_of_a_group_cannot_nothing_is_played(local):
    await local.do(f'{HOUNDS}nc: /declare command:Wait unit:"Hound 2"')
    refusal = await local.refused('nc: /declare command:Sabretooth unit:"Hound, Hound 2"')
    assert "since Hound 2 cannot" in refusal


async def test_ten_pawns_keep_at_it_in_four_taps(local):
    await local.do(HOUNDS.replace("number:3", "number:10") + f"{PASSING}\n{MISSES}\nnc: /board")
    await local.do("nc: Declare\nnc: Sabretooth\nnc: All 10\nnc: Keep at it")
    assert len(await queue(local, 0)) == 10


@pytest.mark.parametrize(
    ("change", "suspended"),
    [
        ("nc: /undo", True),
        ('nc: /ref what:area unit:"Hound 2" value:Hades', True),
        ("nc: /ref what:base-ap unit:Ada value:7", True),
        ('nc: /ref what:threat unit:"Hound 3" value:4', False),
    ],
)
async def test_an_undo_or_a_correction_suspends_the_plans_that_it_could_affect(local, change, suspended):
    await local.do(f'{HOUNDS}a: /orders do:queue command:Axe target:"Hound 2"\nnc: /declare command:Wait unit:Hound')
    assert ("suspended your plans" in await local.do(change)) == suspended
    await local.do("nc: /declare command:Wait unit:all")
    state = await local.state()
    assert (state["prompt"] == "action" and state["waiting"] == ["a"]) == suspended
    if suspended:
        await local.do("a: Plan ahead\na: Resume my plans")
        assert not await queue(local)


async def test_the_dial_is_offered_once_on_joining_by_button_and_remembered(local):
    assert "When should I ask you?" in await local.do("ann: /game new ruleset:voidsiege\nbob: Join")
    assert 1 not in (await local.game()).game.orders
    await local.do("bob: Never ask")
    shown = await local.do("!channel 2\nnc: /game new ruleset:nechronica\nbob: Join")
    loaded = await local.game()
    assert "When should" not in shown and "As you chose before" in shown
    assert loaded.game.orders[1].standing == loaded.ruleset.orders.sets[NEVER_ASK]

    assert "When should" in await local.do("cat: Join")
    assert "When should" not in await local.do("cat: Starter force")


async def test_against_the_bot_the_dial_is_neither_offered_nor_set(local):
    assert "When should" not in await local.do("ann: /game new ruleset:voidsiege opponent:bot\nann: Starter force")
    await local.do("ann: /orders\nann: Never ask\n!channel 2\nann: /game new ruleset:voidsiege opponent:bot")
    assert 0 not in (await local.game()).game.orders


async def test_the_necromancer_is_led_on_to_her_other_pawns(local):
    await local.do(HOUNDS)
    assert "What will you declare?" in await local.do("nc: Declare\nnc: Wait\nnc: Hound 2\nnc: Confirm")
    await local.do("nc: Wait\nnc: All 2\nnc: Confirm")
    assert (await local.state())["waiting"] == ["a"]


async def test_the_notice_of_a_suspension_goes_once_it_is_no_use(local):
    await local.do(f'{HOUNDS}a: /orders do:queue command:Axe target:"Hound 2"\nnc: /ref what:base-ap unit:Ada value:7')
    assert "suspended your plans" in await local.do("a: /board")
    assert "suspended your plans" not in await local.do("a: Plan ahead\na: Resume my plans\na: /board")


async def test_a_suggestion_tells_what_was_played_for_its_player(battle):
    await battle.do(f"{MISSES}\na: /declare command:Axe repeat:True\nnc: /declare command:Wait repeat:True")
    await battle.do("nc: /declare command:Wait repeat:True")
    assert "Played for you since your last move: Axe ×2" in await battle.do("a: Suggest")
