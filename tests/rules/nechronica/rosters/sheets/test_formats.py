"""Both fixtures are synthetic: written from descriptions of the formats, not exported from the site."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.common.refusal import Refusal
from engine.parts.rosters import Hints
from engine.uploads.user_files import Upload
from rules.nechronica.model import catalogue
from rules.nechronica.model.profiles import Profile
from rules.nechronica.rosters.sheets import read

FIXTURES = Path(__file__).parent
JSON = (FIXTURES / "synthetic.json").read_text(encoding="utf-8")
TEXT = (FIXTURES / "synthetic.txt").read_text(encoding="utf-8")
AUTO, ACTION, CHECK, DAMAGE, RAPID = "01234"


def upload(text, name="sheet"):
    """A player's Doll, and the notes on her."""
    roster = read(Upload(name, text.encode()), Hints(kind="doll"))
    return roster and (Profile.model_validate(roster.units[0]), roster.notes)


def changed(**keys):
    return upload(json.dumps(json.loads(JSON) | keys))


def with_rows(*rows, **keys):
    columns = [f"Power_{key}" for key in ("name", "hantei", "timing", "cost", "range", "memo", "Lost", "Used")]
    return changed(**dict(zip(columns, zip(*rows, strict=True), strict=True)), **{"Act_Total": ""} | keys)


def row(name="自作", effect="", timing=AUTO, cost="", reach="", slot="5", lost="0", used="0"):
    return name, slot, timing, cost, reach, effect, lost, used


TREASURE = row("たからもの")


def part(*cells, **named):
    profile, notes = with_rows(row(*cells, **named), TREASURE)
    return profile.parts[0], notes


def fetters(*rows):
    return changed(
        roice_id=[], **dict(zip(["roice_name", "roice_pos", "roice_damage"], zip(*rows, strict=True), strict=True))
    )


@pytest.mark.parametrize(
    "text",
    [JSON, f"f({JSON});", f"/**/ jQuery1_2.cb({JSON})\n", TEXT, "\ufeff" + TEXT.replace("\n", "\r\n")],
    ids=["json", "jsonp", "jquery", "text", "windows"],
)
def test_every_form_of_the_sheet_gives_the_same_doll(text):
    doll, notes = upload(text)
    assert (doll.name, doll.kind, doll.basic, doll.area, doll.memories) == ("ミナ", "doll", False, "Elysium", 3)
    assert {
        at: [p.like or p.name for p in doll.parts if p.location == at] for at in ("Head", "Arms", "Torso", "Legs")
    } == {
        "Head": ["Brain", "Eyeballs", "Jaw", "Kung Fu"],
        "Arms": ["Fist", "Forearm", "Shoulder", "錆びた鎌"],
        "Torso": ["Spine", "Entrails", "Entrails", "Treasure"],
        "Legs": ["Bone", "Bone", "Foot"],
    }
    assert doll.parts[11].name == "くまのぬいぐるみ"
    carnage, charm = doll.skills
    assert (carnage.name, carnage.like) == ("修羅", "Carnage")
    assert (charm.manual, charm.timing, charm.cost_madness, charm.range) == (True, "rapid", 1, "special")
    assert [(f.toward, f.type, f.madness) for f in doll.fetters] == [
        ("Treasure", "Dependent", 3),
        ("リコ", "Trusting", 1),
    ]
    assert notes == [
        "修羅 follows the published rules, not the sheet's timing “action”.",
        "おまじない is not in the catalogue and its effect “姉妹ひとりを笑顔にする” could not be read. "
        "The Necromancer applies it by hand.",
        "錆びた鎌 is not in the catalogue. It is read as: melee attack 2, dismember, +1 to hit.",
        "くまのぬいぐるみ is taken to be Treasure.",
    ]


@pytest.mark.parametrize(
    "text", ["# Mine", '[[units]]\nname = "Ada"', "name = (", f"memo = '''\n{TEXT}'''"], ids=range(4)
)
def test_other_files_are_left_to_other_readers(text):
    assert upload(text, "roster.toml") is None


@pytest.mark.parametrize(
    ("effect", "timing", "reach", "published"),
    [
        ("砲撃攻撃１＋爆発＋連撃１、攻撃判定の出目－１", ACTION, "０〜１", "Molotov Cocktail"),
        ("射撃1+爆発+全体攻撃", ACTION, "1-2", "Undead Gun"),
        ("白兵攻撃1 + 転倒。", ACTION, "0~1", "Ball & Chain"),
        ("支援２", CHECK, "0～1", "Extra Eyes"),
        ("妨害2", CHECK, "0", "Corpse Mushroom"),
        ("防御1＋「切断」無効化", DAMAGE, "自身", "Steel Bones"),
        ("移動1～2", ACTION, "自身", "Animal Legs"),
        ("移動妨害1", RAPID, "0-1", "Tentacles"),
        ("最大行動値＋２", AUTO, "なし", "Brain"),
        ("2", AUTO, "", "Brain"),
        ("白兵・肉弾ダメージ+1", DAMAGE, "自身", "Barbed Wire"),
    ],
)
def test_a_home_made_part_with_a_published_effect_works_like_the_published_part(effect, timing, reach, published):
    ours, _ = part("自作", effect, timing, "1", reach)
    theirs = catalogue.maneuvers()[published]
    assert not ours.manual
    for field in ("effects", "timing", "range", "when", "attacks"):
        assert getattr(ours, field) == getattr(theirs, field)


def test_a_standing_damage_bonus_keeps_its_attack_type():
    (effect,) = part("自作", "白兵ダメ+2")[0].effects
    assert (effect.do, effect.stat, effect.by, effect.attacks) == ("modify", "damage", 2, ["melee"])


@pytest.mark.parametrize(
    ("effect", "timing", "cost", "reach"),
    [
        ("白兵攻撃1回を無効にする", ACTION, "2", "0"),
        ("白兵攻撃99", ACTION, "2", "0"),
        ("白兵攻撃2", AUTO, "", "0"),
        ("白兵攻撃2", "7", "2", "0"),
        ("移動1", ACTION, "パーツ1", "自身"),
        ("射撃攻撃2", ACTION, "2", ""),
        ("白兵攻撃2", ACTION, "2", "3-1"),
        ("支援1か妨害1", CHECK, "0", "0"),
        ("移動妨害1", ACTION, "2", "0"),
        ("たからものを修復する", ACTION, "2", "0"),
        ("たからもの以外を修復する", ACTION, "2", "0"),
    ],
)
def test_what_is_not_wholly_understood_is_left_to_the_necromancer(effect, timing, cost, reach):
    fitting, (note,) = part("自作", effect, timing, cost, reach)
    assert (fitting.manual, fitting.effects, fitting.like) == (True, [], None)
    assert fitting.text.endswith(effect)
    assert "by hand" in note


@pytest.mark.parametrize(
    ("typed", "effect", "name", "like"),
    [
        ("【日本刀】", "", "日本刀", "Katana"),
        ("ﾁｪｰﾝｿｰ", "", "ﾁｪｰﾝｿｰ", "Chainsaw"),
        ("ほね２", "", "ほね２", "Bone"),
        ("たからもの", "", "たからもの", "Treasure"),
        ("村雨（日本刀）", "", "村雨（日本刀）", "Katana"),
        ("たからもの：絵本", "", "たからもの：絵本", "Treasure"),
        ("日本刀", "たからもの。父の形見", "日本刀", "Treasure"),
    ],
)
def test_names_are_found_however_they_are_dressed(typed, effect, name, like):
    fitting, _ = part(typed, effect)
    assert (fitting.name, fitting.like, fitting.manual) == (name, like, False)


def test_the_name_wins_over_the_effect_text_and_the_player_is_told():
    assert part("日本刀", "白兵攻撃5", ACTION, "1", "0")[1] == [
        "日本刀 follows the published rules, not the sheet's cost “1” and effect “白兵攻撃5”."
    ]


def test_one_of_two_bones_can_be_broken_and_a_part_spent():
    doll, _ = with_rows(row("ほね", lost="1"), row("ほね"), row("うで", used="1"))
    assert [(p.broken, p.spent) for p in doll.parts] == [(True, False), (False, False), (False, True)]


def test_the_catalogue_settles_a_missing_or_wrong_slot():
    doll, notes = with_rows(row("あご", slot="0", timing=ACTION), row("修羅", slot="4", timing=CHECK))
    assert ([(p.like, p.location) for p in doll.parts], doll.skills[0].like) == ([("Jaw", "Head")], "Carnage")
    assert "no location for あご (Head)" in notes[-1]


def test_a_different_max_ap_is_noted():
    _, (note,) = with_rows(row("のうみそ", slot="4"), TREASURE, Act_Total="９")
    assert "“９”" in note and "make 8" in note


def test_the_title_and_the_codes_stand_in_for_missing_values():
    slots = json.loads(JSON)["Power_hantei"]
    doll, _ = changed(pc_name="", data_title="Mina", sex="", SL_sex="2", Power_hantei=[], V_Power_hantei=slots)
    assert (doll.name, doll.area, len(doll.parts)) == ("Mina", "Eden", 15)


def test_doubtful_fetters_are_noted():
    doll, notes = fetters(("くまのぬいぐるみ", "依存", "4"), ("リコ", "腐れ縁", "2"), ("ユイ", "保護", "０"))
    assert [(f.toward, f.type, f.madness) for f in doll.fetters] == [
        ("Treasure", "Dependent", 4),
        ("ユイ", "Protective", 0),
    ]
    assert "“腐れ縁” is unknown" in notes[1]
    assert "Guardian" in notes[2]


def test_a_text_effect_may_hold_colons_and_run_over_lines():
    doll, _ = upload(TEXT.replace("姉妹ひとりを笑顔にする", "条件: 夜\n笑顔にする"))
    assert doll.skills[1].text == "条件: 夜 笑顔にする"


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: changed(game="coc"), "another game, “coc”"),
        (lambda: upload("タイトル：探索者\nキャラクター名：A\n■能力値■\n■その他■"), "another game"),
        (lambda: upload("[]", "a.JSON"), "no “game”"),
        (lambda: upload("<html>", "a.js"), "not valid JSON"),
        (lambda: upload("[" * 9000, "a.json"), "not valid JSON"),
        (lambda: changed(pc_name="\ud800"), "not valid JSON"),
        (lambda: changed(pc_name=["ミナ"]), "pc_name"),
        (lambda: changed(Power_name="あご"), "Power_name"),
        (lambda: changed(Power_Lost=["maybe"] * 18), "maybe"),
        (lambda: changed(Power_cost=["1"]), "Power_name has 18 rows but Power_cost has 1"),
        (lambda: changed(Power_Lost=[]), "Power_Lost has 0"),
        (lambda: changed(roice_pos=[]), "roice_pos has 0"),
        (lambda: changed(kakera_name=["雨"] * 51), "51 Memory Fragments"),
        (lambda: with_rows(*[row("ほね")] * 81), "81 parts; the limit is 80"),
        (lambda: with_rows(*[row("")] * 301), "at most 300"),
        (lambda: with_rows(row("")), "no parts"),
        (lambda: fetters(*[(f"姉{n}", "信頼", "1") for n in range(13)]), "14 fetters"),
        (lambda: fetters(("リコ", "信頼", "5")), "“5” Madness Points"),
        (lambda: upload(TEXT.replace(" : 4 : 自身 : 移動1", "")), "かた"),
        (lambda: upload(TEXT + TEXT), "more than one sheet"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(attempt, cause):
    with pytest.raises(Refusal, match=cause):
        attempt()


@pytest.mark.parametrize(
    ("text", "end"), [(JSON, JSON.rindex("}")), (TEXT, TEXT.index("■その他■"))], ids=["json", "text"]
)
def test_a_sheet_cut_off_anywhere_is_refused(text, end):
    for length in range(5, end + 1):
        with pytest.raises(Refusal, match="cut off"):
            upload(text[:length])


WORDS = st.lists(
    st.sampled_from(["白兵", "移動", "防御", "行動値", "たからもの", "への", "連撃", "狂気", *"0129+-:■[]、 \n\x02"])
    | st.text(max_size=50),
    max_size=5,
).map("".join)
VALUES = st.recursive(WORDS | st.none() | st.integers() | st.floats() | st.booleans(), st.lists, max_leaves=3)


@pytest.mark.parametrize("examples", [15, pytest.param(200, marks=pytest.mark.slow)])
def test_a_damaged_sheet_raises_nothing_but_a_refusal(examples):
    @settings(deadline=None, max_examples=examples)
    @given(st.sampled_from(list(json.loads(JSON))), st.integers(0, 20), VALUES, st.integers(0, len(TEXT)), WORDS)
    def check(key, index, value, at, words):
        column = json.loads(JSON)[key]
        if isinstance(column, list) and index < len(column):
            value = [*column[:index], value, *column[index + 1 :]]
        with suppress(Refusal):
            changed(**{key: value})
        with suppress(Refusal):
            upload(TEXT[:at] + words + TEXT[at + index :])

    check()
