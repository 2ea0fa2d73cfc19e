"""Editing, exporting and carrying rosters."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.common.refusal import Refusal
from engine.parts.rosters import Addition, Edit
from engine.uploads import roster_file
from engine.uploads.user_files import Upload
from rules import RULESETS
from rules.nechronica.model import catalogue
from rules.nechronica.model.terms import LOCATIONS
from tests.support.sheets import CLASSES, DOLL, HOUND, ROSTERS, mustered, read, site

ADA = {"name": "Ada", "kind": "doll", "parts": ["Axe"], "skills": ["Protect"], "favor": 7, "classes": ["アリス"]}
ADA |= {"fetters": [{"toward": "Stranger", "type": "Rival"}]}


def edited(entry=ADA, **changes):
    roster = ROSTERS.edit(mustered([entry]), 0, Edit(entry["name"], **changes))
    (unit,) = mustered(roster.units).units.values()
    return unit


def test_a_change_of_kind_turns_skills_into_parts_and_back():
    horror = edited(kind="horror")
    assert (horror.strength, horror.fetters, {part.location for part in horror.parts}) == (14, [], {None})
    doll = edited({"name": "A", "kind": "horror", "parts": ["Jaw", "Protect"]}, kind="doll")
    assert [(part.location, part.skill) for part in doll.parts] == [("Head", False), (None, True)]
    legion = edited({"name": "A", "kind": "horror", "parts": ["Jaw"]}, kind="legion")
    assert (legion.members, legion.base_ap) == (5, 8)


def test_parts_are_added_removed_renamed_moved_and_marked():
    ada = edited(
        add="大鉈, Hook (Legs): action: 2: 0-1: melee 1 and it drags", remove="ほね, Stranger", treasure="Spine"
    )
    by_name = {part.name: part for part in ada.parts}
    assert (ada.strength, ada.fetters, ada.favor, ada.classes) == (14, [], 7, ["Alice"])
    assert (by_name["大鉈"].like, by_name["Spine"].like) == ("Meat Cleaver", "Treasure")
    hook = by_name["Hook"]
    assert (hook.location, hook.maneuver.attack_type, hook.maneuver.manual) == ("Legs", "melee", True)
    axe = edited(part="Axe", rename="Old Friend", move="足").parts[12]
    assert (axe.name, axe.like, axe.location) == ("Old Friend", "Axe", "Legs")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"remove": "Axxe"}, "Did you mean Axe"),
        ({"add": "Hook: melee 1"}, "name, timing, cost, range and effect"),
        ({"part": "Protect", "move": "Head"}, "is a skill"),
        ({"part": "Axe", "move": "Tail"}, "no location called"),
        ({"part": "Axe", "rename": "Wait"}, "that is a command"),
        ({"kind": "horror", "treasure": "Axe"}, "only a Doll"),
    ],
)
def test_a_bad_edit_names_its_cause(changes, cause):
    with pytest.raises(Refusal, match=cause):
        edited(**changes)


@pytest.mark.parametrize(
    ("kind", "part", "warned"),
    [
        ("horror", "Gauntlet", True),
        ("horror", "Crab Legs", True),
        ("horror", "Extra Legs", True),
        ("legion", "Extra Legs", True),
        ("savant", "African Throwing Knife", True),
        ("savant", "Gauntlet", False),
        ("doll", "African Throwing Knife", False),
    ],
)
def test_c18_a_part_that_a_pawn_may_not_have_is_pointed_out(kind, part, warned):
    cautions = ROSTERS.cautions(mustered([{"name": "A", "kind": kind, "parts": [part]}]), 0)
    assert [part in caution for caution in cautions] == [True] * warned


def test_a_unique_part_on_two_pawns_is_pointed_out():
    kings = [{"name": name, "kind": "horror", "parts": ["King of the Dead"]} for name in "AB"]
    assert ROSTERS.cautions(mustered(kings[:1]), 0) == []
    assert "A and B each have it" in ROSTERS.cautions(mustered(kings), 0)[0]


def test_a_fetter_toward_a_stranger_is_pointed_out_until_she_comes():
    assert "Stranger" in ROSTERS.cautions(mustered([ADA]), 0)[0]
    assert ROSTERS.cautions(mustered([ADA, {"name": "stranger", "kind": "doll"}]), 0) == []


def test_c4_an_annihilated_doll_is_carried_on():
    battle = mustered([ADA], seat=1)
    for part in battle.units["Ada"].intact():
        part.broken = True
    carried = ROSTERS.carry(battle, 1)
    ada = mustered(carried.units, seat=1).units["Ada"]
    assert (ada.strength, len(ada.parts), ada.favor) == (0, 14, 7)
    assert "Annihilated" in carried.notes[-1]


def test_a_voidsiege_unit_loses_and_renames_weapons():
    game = RULESETS["voidsiege"]
    battle = game.new_state()
    wish = Addition(name="Line", stats="models 5 move 5 resolve 3 hp 1 lock 3", parts="Gun range 9 rof 1 force 2")
    game.rosters.enlist(battle, 0, game.rosters.add(battle, 0, wish).units)
    edit = Edit("Line", add="Axe att 1 force 2", remove="gun", part="axe", rename="Pick")
    assert [weapon["name"] for weapon in game.rosters.edit(battle, 0, edit).units[0]["weapons"]] == ["Pick"]


def assert_comes_back(name, units):
    game = RULESETS[name]
    before, after = game.new_state(), game.new_state()
    game.rosters.enlist(before, 0, units)
    file = roster_file.write(game.rosters.export(before, 0))
    game.rosters.enlist(after, 0, game.rosters.read(Upload("roster.toml", file)).units)
    if name == "nechronica":
        for unit in before.units.values():
            unit.parts.sort(key=lambda part: part.skill)  # A skill written among the parts comes back after them.
    # A home-made maneuver's usual location is used only to place a part that has none.
    unused = {"units": {"__all__": {"parts": {"__all__": {"like": {"location"}}}}}}
    assert after.model_dump(exclude=unused) == before.model_dump(exclude=unused)


@pytest.mark.parametrize("name", RULESETS)
def test_every_starter_comes_back_from_its_export(name):
    game = RULESETS[name]
    for starter in game.rosters.starter_names():
        assert_comes_back(name, game.rosters.starter(game.new_state(), 0, starter).units)


def test_sheets_and_sample_enemies_come_back_from_their_export():
    home_made = "腕/鉤|アクション|2|0|白兵2、引き寄せる 胴/殻 頭/歌|ラピッド|1|0|眠らせる 胴/本"
    assert_comes_back("nechronica", read(site(f"{DOLL} {home_made}", **CLASSES)).units)
    assert_comes_back("nechronica", read(site(f"{HOUND} {home_made}")).units)
    assert_comes_back("nechronica", [{"name": name, "from": name} for name in catalogue.enemies()])


NAMES = st.text("aZ 9\"'\\#=[]`.あ骨ｱ“", max_size=8).map(lambda name: f"x{name}")
ENTRIES = st.sampled_from(sorted(catalogue.maneuvers()))
PARTS = st.one_of(
    st.fixed_dictionaries({"name": ENTRIES}, optional={"broken": st.booleans(), "spent": st.booleans()}),
    st.fixed_dictionaries({"name": NAMES, "like": ENTRIES}, optional={"location": st.sampled_from(LOCATIONS)}),
    st.fixed_dictionaries({"name": NAMES, "like": ENTRIES, "text": NAMES}),
    st.fixed_dictionaries({"name": NAMES, "timing": st.sampled_from(["auto", "action"])}, optional={"text": NAMES}),
)
COMBATANTS = st.fixed_dictionaries(
    {"name": NAMES, "kind": st.sampled_from(["doll", "savant", "horror", "legion"])}
    | {"parts": st.lists(PARTS, max_size=5).map(lambda parts: ["Jaw", *parts])},
    optional={"ap": st.integers(-3, 9), "members": st.integers(1, 50), "favor": st.integers(0, 9)}
    | {"reserve": st.booleans(), "fetters": st.just(ADA["fetters"]), "threat": st.integers(0, 9)},
)
FIGURES = dict.fromkeys(["models", "resolve", "hp", "lock"], st.integers(1, 6))
SQUADS = st.fixed_dictionaries(
    {"name": NAMES, "move": st.floats(0, 12), **FIGURES},
    optional={
        "at": st.tuples(st.floats(1, 40), st.floats(1, 40)),
        "cover": st.integers(0, 2),
        "reserve": st.booleans(),
    },
)


@settings(deadline=None, max_examples=60)
@given(COMBATANTS, SQUADS)
def test_any_unit_comes_back_from_its_export(combatant, squad):
    assert_comes_back("nechronica", [combatant])
    assert_comes_back("voidsiege", [squad])


@pytest.mark.parametrize(("stated", "favor"), [({}, 7), ({"favor": 2}, 2)])
def test_a_doll_brought_again_keeps_her_favor(stated, favor):
    game = RULESETS["nechronica"]
    battle = game.new_state()
    game.rosters.enlist(battle, 1, [{"name": "Ada", "favor": 7}])
    game.rosters.enlist(battle, 1, [{"name": "Ada", **stated}])
    assert battle.units["Ada"].favor == favor
