"""What is typed or shown in Japanese, and what stays English because it is stored."""

import pytest

from engine.common.language import speaking
from rules.nechronica.rosters import typed_parts
from tests.support.nechronica_party import Battle, ada, bea, grim
from tests.support.sheets import CLASSES, DOLL, HOUND, read, site


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_correction_is_taken_in_japanese_in_any_server(language):
    with speaking(language):
        b = Battle(ada(), bea(), grim()).ref("狂気点", "Ada", "たからもの 2")
        assert b.madness("Ada")["Treasure"] == 2
        assert b.ref("終了", None, "逃走").game.state.ending


def test_a_refusal_is_one_japanese_sentence():
    b = Battle(ada(), grim()).ref("break", "Ada", "Fist")
    with speaking("ja"), b.refused("Adaの【こぶし】は損傷しています。"):
        b.use("Ada", "こぶし")


@pytest.mark.parametrize("written", [DOLL, HOUND], ids=["doll", "pawn"])
def test_a_sheet_gives_the_same_units_in_both_languages(written):
    english = read(site(written, **CLASSES))
    with speaking("ja"):
        japanese = read(site(written, **CLASSES))
    assert japanese.units == english.units
    assert "として読み込みました" in japanese.summary


def test_an_unread_cell_is_stored_alike_in_both_languages():
    typed = "Hook (Arms): action: lots: 0: melee 1"
    english = typed_parts.fitting(typed, [])
    with speaking("ja"):
        assert typed_parts.fitting(typed, []) == english


def test_the_japanese_example_of_a_home_made_part_reads_as_the_english_does():
    english = typed_parts.fitting("Hook (Arms): action: 2: 0-1: melee 1 + stagger", [])
    japanese = typed_parts.fitting("かぎ針 (腕): アクション: 2: 0-1: 白兵攻撃1+転倒", [])
    assert japanese["effects"] == english["effects"]
