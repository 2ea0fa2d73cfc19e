"""Reading a roster, and putting it on the table."""

import math
from itertools import combinations

import pytest

from engine import Enlist, Refusal
from engine.uploads.user_files import MAX_BYTES, Upload
from rules import RULESETS
from rules.voidsiege.model.profiles import MAX_DICE, MAX_MODELS, MAX_UNITS
from tests.support.engine_game import EngineGame
from tests.support.voidsiege_forces import ASH, ash, skirmish

ROSTER = """
[[units]]
name = "Ash Rifles"
models = 4
move = 5
resolve = 3
hp = 1
lock = 3
weapons = [{ name = "Rifle", range = 18, rof = 1, force = 2 }]
"""


def read(text):
    content = text if isinstance(text, bytes) else text.encode()
    return RULESETS["voidsiege"].rosters.read(Upload("mine.toml", content)).units


def many(count):
    return "".join(ROSTER.replace(ASH, f"Squad {number}") for number in range(count))


def test_a_roster_file_becomes_units_on_the_table():
    table, _, _ = skirmish(read(ROSTER))
    unit = table.unit(ASH)
    assert (unit.seat, unit.models, unit.profile.move, unit.weapon("Rifle").range) == (0, 4, 5, 18)


def test_letter_case_in_keys_and_windows_text_files_are_accepted():
    assert read("\ufeff" + ROSTER.replace("hp", "HP").replace("rof", "RoF").replace("\n", "\r\n")) == read(ROSTER)


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("resolve", "reslove", ["reslove", "Did you mean resolve"]),
        ("force", "forse", ["Rifle", "forse", "Did you mean force"]),
        ("lock = 3", "", ["lock", "missing"]),
        ("move = 5", 'move = "fast"', ["move", "fast"]),
        ("move = 5", "move = nan", ["move"]),
        ("models = 4", "models = 0", ["models"]),
        ("models = 4", f"models = {MAX_MODELS + 1}", ["models", str(MAX_MODELS)]),
        ("rof = 1", f"rof = {MAX_DICE // 4 + 1}", ["Rifle", str(MAX_DICE)]),
        ("rof = 1, ", "", ["Rifle", "rof"]),
        ("hp = 1", "hp = 1\nlost = 4", ["lost"]),
        ("hp = 1", "hp = 1\nat = [49, 3]", ["at", "48"]),
    ],
)
def test_a_fault_names_the_unit_and_the_key(right, wrong, named):
    with pytest.raises(Refusal) as refusal:
        read(many(1) + ROSTER.replace(right, wrong))
    assert [word for word in [ASH, *named] if word not in refusal.value.reason] == []
    assert "Squad" not in refusal.value.reason


def test_a_misspelt_restriction_names_the_unit_and_the_key():
    table, _, _ = skirmish(start=False)
    with table.refused("(?s)Late Squad.*restrictions.*Did you mean Shoot"):
        table.play(Enlist(seat=0, units=[ash(3, name="Late Squad", restrictions=["Shot"])]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("", "is empty", id="empty"),
        pytest.param("[[units]\n", "not valid TOML", id="not TOML"),
        pytest.param(ROSTER + ROSTER.replace(ASH, ASH.lower()), "Two units", id="same name"),
        pytest.param(ROSTER.replace(ASH, "A" * 41), "40", id="long name"),
        pytest.param(many(MAX_UNITS + 1), str(MAX_UNITS), id="too many units"),
        pytest.param(ROSTER + "#" * MAX_BYTES, "limit", id="too large"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_the_limits_themselves_are_accepted():
    (unit,) = read(
        ROSTER.replace("models = 4", f"models = {MAX_MODELS}").replace("rof = 1", f"rof = {MAX_DICE // MAX_MODELS}")
    )
    assert unit["models"] * unit["weapons"][0]["rof"] == MAX_DICE


def test_a_side_cannot_pass_the_unit_limit_by_importing_twice():
    table, _, _ = skirmish(read(many(MAX_UNITS)), start=False)
    with table.refused(str(MAX_UNITS)):
        table.play(Enlist(seat=0, units=read(ROSTER)))


def test_two_full_copies_of_one_roster_deploy_on_the_table_and_apart():
    table, _, _ = skirmish(read(many(MAX_UNITS)), read(many(MAX_UNITS)), start=False)
    places = [unit.at for unit in table.state.units.values()]
    assert len(places) == 2 * MAX_UNITS
    assert all(0 <= value <= 48 for place in places for value in place)
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 2


@pytest.mark.parametrize("first", [0, 1])
def test_either_starter_force_can_open_fire_at_once(first):
    table = EngineGame("voidsiege", ["starter", "starter"], first=first)
    assert "Shoot" in table.players[first].offered()
