"""Sheets as people really write them. Every one here is made up."""

import pytest

from engine.common.refusal import Refusal
from engine.parts.rosters import Unclear
from engine.uploads.user_files import Upload
from rules.nechronica.mechanics import modifiers
from rules.nechronica.model import catalogue, spellings
from rules.nechronica.model.vocabulary import Strike
from tests.support.sheets import BODY, CLASSES, DOLL, HOUND, ROSTERS, ccfolia, mustered, read, site, unit

ZOMBIE = "ひきさく よろめく むらがる"
SAVANT = f"{BODY} 頭/狂鬼 腕/ドリル 腕/怪力 胴/うろこ 脚/しっぽ"
FORMS = [site, ccfolia, lambda written: ccfolia(written, short=True)]


@pytest.mark.parametrize("form", FORMS, ids=["site", "ccfolia", "short"])
@pytest.mark.parametrize(
    ("written", "kind", "book", "strength", "max_ap"),
    [
        (HOUND, "horror", "Hound", 5, 9),
        (
            "位/大鉈 位/ほね 位/アーマースキン 位/怪力 位/のうみそ 位/はらわた 位/はらわた 位/はらわた",
            "horror",
            "Butcher",
            8,
            8,
        ),
        ("頭/強化脊髄 腕/セイバートゥース 胴/はらわた 胴/尻尾 脚/けもあし", "horror", "Hound", 5, 9),
        ("ドリル 死神 平気 のうみそ 光る核|オート|||最大行動値＋３ 殻", "horror", None, 6, 11),
        (f"ハウンド：ホラー |||| ---- {HOUND} ▼改変案", "horror", "Hound", 5, 9),
        (ZOMBIE, "legion", "Zombie", 5, 8),
        ("かじる|アクション|2|0|肉弾攻撃1 はう|アクション|3|自身|移動1", "legion", None, 5, 9),
        (SAVANT, "savant", None, 17, 10),
    ],
)
def test_a_pawn_is_known_by_its_rows(form, written, kind, book, strength, max_ap):
    battle = mustered(read(form(written), referee=True).units)
    (pawn,) = battle.units.values()
    assert (pawn.kind, pawn.template, pawn.strength, modifiers.max_ap(battle, pawn)) == (kind, book, strength, max_ap)
    assert (pawn.area, pawn.fetters) == ("Hades", [])


@pytest.mark.parametrize("enemy", catalogue.enemies().values(), ids=lambda enemy: enemy.name)
def test_every_sample_enemy_is_known_with_no_name_and_no_slots(enemy):
    entries = [catalogue.find_maneuver(part.like or part.name) for part in [*enemy.parts, *enemy.skills]]
    pawn = unit(site(" ".join(entry.japanese for entry in entries), pc_name=""))
    assert (pawn.name, pawn.kind, pawn.threat) == (enemy.name, enemy.kind, enemy.threat)


def test_the_parts_outweigh_the_name_and_the_first_of_each_menu():
    roster = read(site(HOUND, pc_name="ソルジャー", **CLASSES))
    assert roster.summary == "Soldier is read as a Horror, the book's Hound: 5 parts, max AP 9, Threat 2."


def test_a_doll_from_ccfolia_has_her_classes_and_no_stand_in_fetters():
    doll = unit(ccfolia(f"{DOLL} 胴/ぬいぐるみ", name="ミナ", classes=CLASSES.values()))
    assert (doll.kind, doll.strength, doll.memories, doll.favor, doll.newcomer) == ("doll", 14, 3, 4, True)
    assert doll.classes == ["Alice", "Thanatos", "Stacy"]
    assert [fetter.toward for fetter in doll.fetters] == ["Treasure"]


@pytest.mark.parametrize(
    ("row", "entry"),
    [
        ("ｱｰﾏｰｽｷﾝ", "Armor Skin"),
        ("ア-マースキン", "Armor Skin"),
        ("かきづめ", "Claws"),
        ("熊撃銃", "Bear Gun"),
        ("埋め込みフック", "Fist"),
        ("多脚洗車", "Adhesive Pads"),
        ("リフレクッス", "Reflexes"),
        ("★完全捕食", "Ultimate Predator"),
        ("鉄の脚(ほね相当)", "Bone"),
        ("しっぽ（狐）", "Tail"),
        ("核（めだま", "Eyeballs"),
        ("触手|アクション", "Bone"),
        ("触手|ラピッド", "Tentacles"),
        ("大鉈|オート|2|0|白兵2", "Meat Cleaver"),
        ("寄生胞子|アクション|2|0-1|射撃攻撃1+爆発", "Shotgun"),
        ("大鉈|アクション|3|0|白兵攻撃3", None),
        ("エンジン|オート|||最大行動値+1", None),
        ("選ばれし腕", None),
        ("怪物", None),
        ("脚", None),
    ],
)
def test_a_row_keeps_its_name_and_is_matched_unless_its_effect_says_otherwise(row, entry):
    part = unit(site(f"{row} のうみそ")).parts[0]
    assert part.name == row.partition("|")[0]
    assert (part.like if isinstance(part.like, str) else None) == entry


def test_every_listed_name_is_for_an_entry_and_hides_no_other():
    names = spellings.names()
    for entry, others in [*names["renamed"].items(), *names["spellings"].items()]:
        for other in others:
            assert catalogue.find_maneuver(other) in (None, catalogue.maneuvers()[entry]), other
            assert catalogue.maneuvers()[entry] in spellings.also_called(other)


@pytest.mark.parametrize(
    ("rows", "keys", "treasures"),
    [
        ("胴/宝物：鍵", {}, ["宝物：鍵"]),
        ("胴/鍵|オート|||たからもの 胴/箱", {}, ["鍵"]),
        ("胴/鍵 胴/箱", {"Power_shozoku": [""] * 17 + ["たからもの"]}, ["箱"]),
        ("胴/小さなアンデット 頭/手鏡 胴/箱", {}, ["小さなアンデット", "手鏡"]),
        ("胴/○○の指輪|オート|||だれかの形見", {}, ["○○の指輪"]),
        ("胴/鍵 胴/箱", {}, []),
    ],
)
def test_a_treasure_is_found_wherever_it_is_marked(rows, keys, treasures):
    doll = unit(site(f"{DOLL} {rows}", **CLASSES, **keys))
    assert [part.name for part in doll.parts if part.like == "Treasure"] == treasures


@pytest.mark.parametrize(
    ("written", "keys", "threat", "members"),
    [
        (HOUND, {"pc_making_memo": "悪意点：９点"}, 9, 0),
        (HOUND, {"pc_making_memo": "悪意【8】"}, 8, 0),
        (HOUND, {"Act_parts_C": "悪意5.5"}, 6, 0),
        (f"犬：ホラー|オート|||悪意7 {HOUND}", {}, 7, 0),
        (ZOMBIE, {"pc_making_memo": "悪意２で５体"}, 2, 5),
        (ZOMBIE, {"pc_making_memo": "悪意５体で２"}, 2, 5),
        (ZOMBIE, {"pc_making_memo": "5体で悪意2\n20体"}, 8, 20),
        (ZOMBIE, {"pc_making_memo": "15体 悪意3"}, 3, 15),
    ],
)
def test_threat_and_head_count_are_read_from_free_text(written, keys, threat, members):
    pawn = unit(site(written, **keys))
    assert (pawn.threat, pawn.members) == (threat, members)


def test_kind_number_and_threat_override_a_guess():
    assert unit(site(HOUND), kind="savant", threat=4).threat == 4
    assert unit(site(BODY), kind="savant").strength == 12
    assert (unit(site(ZOMBIE), number=20).members, unit(site(ZOMBIE), number=20).threat) == (20, 4)
    assert list(mustered(read(site(HOUND, pc_name="犬"), number=2).units).units) == ["犬", "犬 2"]


def test_the_code_of_a_fetter_tells_guardian_from_protective():
    fetters = {
        "roice_name": ["リコ", "先生"],
        "roice_pos": ["保護"] * 2,
        "roice_id": ["8", "28"],
        "roice_damage": [1, 2],
    }
    doll = unit(site(DOLL, **CLASSES, **fetters))
    assert [fetter.type for fetter in doll.fetters] == ["Dependent", "Protective", "Guardian"]


def test_a_pawn_starts_whole_whatever_an_old_battle_left_marked():
    assert unit(site(HOUND, Power_Lost=["1"] * 5)).strength == 5


@pytest.mark.parametrize(
    ("sheet", "kinds"),
    [
        (site(SAVANT, shuzoku="ホラー"), ["Horror", "Savant"]),
        (site(SAVANT, pc_name="ハウンドB"), ["Horror", "Savant"]),
        (site(f"{BODY} 腕/ドリル", **CLASSES), ["Doll", "Savant"]),
    ],
    ids=["race", "name", "position"],
)
def test_an_unclear_sheet_is_a_question_unless_a_player_brings_it(sheet, kinds):
    with pytest.raises(Unclear, match=" or a ".join(kinds)) as asked:
        read(sheet, referee=True)
    assert [roster.units[0]["kind"].title() for roster in asked.value.readings.values()] == kinds
    assert unit(sheet, referee=False).doll


@pytest.mark.parametrize(
    ("sheet", "hints", "cause"),
    [
        (site(BODY), {}, "empty template.*Doll or a Savant"),
        (site("|||| ||||"), {"kind": "doll"}, "is empty.*Doll, Savant"),
        (site(f"グール かみつきあご ほね ゾンビ {ZOMBIE}"), {}, r"Ghoul \(Horror\) and Zombie \(Legion\)"),
        (site(f"{HOUND} {ZOMBIE}"), {}, "more than one enemy"),
        ('{"kind": "character", "data": {"name": "A", "commands": "CCB<=50"}}', {}, "another game"),
        ('{"kind": "character", "data": []}', {}, "data"),
        (site(HOUND), {"referee": False}, "looks like a Horror.*kind:doll"),
        (site(DOLL, **CLASSES), {"threat": 3}, "are for pawns"),
        (site(HOUND), {"number": 21}, "1 to 20"),
        (site(ZOMBIE), {"number": 0}, "members"),
    ],
    ids=range(10),
)
def test_bad_input_is_refused_with_its_cause(sheet, hints, cause):
    with pytest.raises(Refusal, match=cause):
        read(sheet, **hints)


@pytest.mark.parametrize(
    ("text", "extras", "manual"),
    [
        ("白兵攻撃2+切断、命中したら自分も1ダメージ", ["dismember"], True),
        ("白兵攻撃2、切断判定に-2", [], True),
        ("Melee Attack 2 + Stagger", ["stagger"], False),
        ("melee 2 and it drags the target", [], True),
        ("melee 2, dismember on a 10", [], True),
    ],
)
def test_a_text_that_opens_with_an_attack_rolls_it_and_leaves_the_rest_to_the_necromancer(text, extras, manual):
    toml = f'[[units]]\nname = "A"\nparts = [{{ name = "鉤", timing = "action", cost = 2, text = "{text}" }}]'
    from_file = mustered(ROSTERS.read(Upload("a.toml", toml.encode())).units).units["A"].parts[-1]
    from_sheet = unit(site("鉤|アクション|2|0|? のうみそ").replace("?", text)).parts[0]
    for maneuver in (from_file.maneuver, from_sheet.maneuver):
        assert maneuver.effects == [Strike(do="attack", type="melee", damage=2, extras=extras)]
        assert (maneuver.manual, maneuver.range) == (manual, "0")
