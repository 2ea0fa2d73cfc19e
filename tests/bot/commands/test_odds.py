"""/odds, previews, menus and windows, as a player reads them."""

import pytest

from engine import Declaration
from tests.support.nechronica_party import Battle, ada, grim
from tests.support.voidsiege_forces import ASH, REEF, TIDE, ash, reef, skirmish, tide, to

FORCE = """[[units]]
name = "{name}"
models = {models}
move = 5
resolve = 3
hp = 1
lock = 3
at = [{x}, 24]
weapons = [{{ name = "Gun", range = 18, rof = 1, force = 2 }}]
"""


@pytest.fixture
async def duel(local, tmp_path):
    (tmp_path / "red.toml").write_text(FORCE.format(name="Ash", models=4, x=10))
    (tmp_path / "blue.toml").write_text(FORCE.format(name="Tide", models=9, x=22))
    await local.do("""
        red: /game new ruleset:voidsiege
        red: /roster import file:red.toml
        blue: /roster import file:blue.toml
        red: /game start first:red
    """)
    return local


async def test_odds_are_those_worked_out_by_hand_and_change_nothing(duel):
    before = await duel.game()
    text = await duel.do("red: /odds command:Shoot unit:Ash target:Tide")
    assert (await duel.state())["odds"] == pytest.approx({"harm": 1 - (2 / 3) ** 4, "losses": 4 / 3, "destroyed": 0})
    assert "4 dice, locking on 3 or less" in text and "80%" in text and "house ruling" in text
    text = await duel.do("red: /odds command:Shoot target:Tide response:Defend")
    assert (await duel.state())["odds"]["losses"] == pytest.approx(2 / 3)
    assert "Resolve 4 (3 +1 on guard)" in text
    assert await duel.game() == before


async def test_a_player_gets_the_odds_of_an_enemy_attack_as_a_spectator_does(duel):
    question = "/odds command:Shoot unit:Tide target:Ash"
    assert await duel.do(f"red: {question}") == await duel.do(f"kim: {question}")
    assert (await duel.state())["odds"]["harm"] == pytest.approx(1 - (2 / 3) ** 9)


async def test_the_odds_of_a_move_say_what_its_place_means(duel):
    text = await duel.do("red: /odds command:Move unit:Ash to:12,24")
    assert "In the open. Can shoot Tide. Seen by Tide, who can shoot it." in text
    assert (await duel.state())["place"] == {"can_shoot": ["Tide"], "shot_by": ["Tide"]}
    await duel.do("red: /odds command:Run unit:Ash to:2,24")
    assert (await duel.state())["place"] == {"can_shoot": [], "shot_by": []}
    await duel.do("red: /odds command:Shoot unit:Ash target:Tide")
    assert "place" not in await duel.state()


async def test_anyone_may_ask_at_any_time_and_what_is_illegal_is_refused_as_if_declared(duel):
    assert "Ash: 97%" in await duel.do("blue: /odds command:Shoot target:Ash")
    assert "Tide: 80%" in await duel.do("eve: /odds command:Shoot unit:Ash")
    line = "command:Shoot unit:Ash target:Ash"
    assert await duel.refused(f"red: /odds {line}") in await duel.refused(f"red: /declare {line}")
    assert "cannot answer Shoot" in await duel.refused('red: /odds command:Shoot response:"Snap Fire"')


async def test_a_window_says_what_a_pass_means_and_the_setting_turns_that_off(duel):
    text = await duel.do("red: /declare command:Shoot")
    assert "If you pass†: 80% to lose a model, 1.3 on average" in text
    assert "saves 0.7" in text
    await duel.do("red: /game settings setting:odds value:off")
    assert "%" not in await duel.do("blue: Agree")
    assert "turned off" in await duel.refused("blue: /odds command:Defend")


async def test_a_pass_brings_no_offer_of_orders_but_the_dial_is_one_tap_away(duel):
    await duel.do("red: /declare command:Shoot")
    shown = await duel.do("blue: /pass")
    assert shown.startswith("You pass.\n\n") and "Ask when it matters" not in shown
    assert "Ask when it matters" in await duel.do("blue: Orders")


def preview(table, seat, command, **more):
    return table.game.asking.preview(table.state, seat, Declaration(command=command, **more))


def test_what_can_do_nothing_is_warned_of_and_offered_only_as_a_response():
    table, red, blue = skirmish(blue=[tide(15)])
    assert "Rally" not in red.offered()
    assert "full strength" in preview(table, 0, "Rally")
    assert "goes nowhere" in preview(table, 0, "Run", to="stay")
    red.declare("Move", ASH, to=to(-5))
    assert blue.offered() == ["Snap Fire"]
    assert "will fail" in preview(table, 1, "Snap Fire")
    blue.respond("Snap Fire")
    assert table.order == ["Move", "Snap Fire"]


def test_defend_in_a_toxic_aura_is_warned_of():
    table, red, _ = skirmish([ash(0, rules=["Toxic"])], [tide(6)])
    red.declare("Shoot", ASH, TIDE)
    assert "Toxic aura of Ash Rifles" in preview(table, 1, "Defend")


def test_targets_come_best_first_at_the_range_from_where_the_shot_is_fired():
    table, _, _ = skirmish(blue=[reef(14), tide(16)])
    offered = table.game.asking.suggest(table.state, 0, Declaration(command="Assault", unit=ASH), "target")
    assert [each.value for each in offered] == [TIDE, REEF]
    assert offered[0].note.startswith('80% harm, 1.3 lost; 6" away')


def test_a_window_says_why_return_fire_is_missing():
    table, red, _ = skirmish(blue=[tide(12, weapons=[{"name": "Pistol", "range": 6, "rof": 1, "force": 1}])])
    red.declare("Shoot", ASH, TIDE)
    assert 'No Shoot: Ash Rifles is 12" away, and Pistol reaches 6".' in table.game.asking.outlook(
        table.state, table.game.waiting
    )


def test_a_window_says_that_return_fire_is_measured_before_the_attacker_moves():
    table, red, _ = skirmish(blue=[tide(12, weapons=[{"name": "Pistol", "range": 9, "rof": 1, "force": 1}])])
    red.declare("Assault", ASH, TIDE, to=f"toward {TIDE}")
    outlook = table.game.asking.outlook(table.state, table.game.waiting)
    assert 'No Shoot: Ash Rifles is 12" away, and Pistol reaches 9". That is measured before its move.' in outlook


def test_nechronica_windows_say_what_each_option_would_make_of_it():
    table = Battle(ada("Scales", ap=5), grim("Meat Cleaver", ap=9), dice=[6])
    table.use("Grim", "Meat Cleaver", "Ada").until("check")
    assert "• Foot (Ada) → 5, a miss" in table.game.asking.outlook(table.state, table.game.waiting)
    table.until("damage")
    assert any(
        line.startswith("• Scales (Ada) → no damage")
        for line in table.game.asking.outlook(table.state, table.game.waiting)
    )


def test_attacking_oneself_is_warned_of_and_not_offered():
    table = Battle(ada("Axe"), grim())
    assert table.offered("Ada", "target", command="Axe") == ["Grim"]
    assert "hurts your own side" in preview(table, 1, "Axe", target="Ada")


def test_odds_tell_nothing_of_hidden_parts():
    tables = [Battle(ada("Axe"), grim(part, hidden=True)) for part in ("Gauntlet", "Bone", "Zombie Bomb")]
    armoured = {"name": "Plate", "location": "Torso", "effects": [{"do": "modify", "stat": "defend", "by": 2}]}
    tables.append(Battle(ada("Axe"), grim(armoured, hidden=True)))
    assert len({preview(table, 1, "Axe", target="Grim").partition("% to lose")[0] for table in tables}) == 1
    shown = Battle(ada("Axe"), grim(armoured))
    assert preview(shown, 1, "Axe", target="Grim").count("Plate") == 1
