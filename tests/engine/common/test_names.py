import pytest

from engine.common.names import find, repeated, unused
from engine.common.typed_text import normalise, split_list


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("elite guard", "Élite Guard"),
        ("SØREN", "Soren"),
        ("ノウミソ", "のうみそ"),
        ("ｿﾞﾝﾋﾞ", "ぞんび"),
        ("【肉切り包丁】", "肉切り包丁"),
        ("「あご」", "あご"),
        ("Ｓｎａｐ　Ｆｉｒｅ", "Snap Fire"),
        ("charge move", "Charge (Move)"),
        ("anti–tank", "Anti-Tank"),
        ("“Ash”", "Ash"),
    ],
)
def test_names_match_across_accents_kana_width_and_brackets(typed, name):
    assert find(typed, ["Other", name]) == name


def test_a_voiced_kana_is_another_letter():
    assert find("かき", ["かぎ"]) is None


def test_names_that_differ_only_in_accents_or_brackets_can_stand_together():
    names = ["Élite", "Elite", "(Elite)"]
    assert repeated(names) is None and unused("Elite", ["Élite"]) == "Elite"
    assert [find(typed, names) for typed in ("élite", "ELITE", "(elite)")] == names


def test_a_name_wins_over_anothers_alias():
    def other_names(name):
        return ["ゾンビ"] if name == "Zombie" else []

    assert find("ゾンビ", ["Zombie"], other_names) == "Zombie"
    assert find("ゾンビ", ["Zombie", "ゾンビ"], other_names) == "ゾンビ"


def test_typed_signs_have_one_spelling():
    assert normalise(" ３ｄ６\u200b ≦3 −1 〜 “a”\u00a0b ") == '3d6 <=3 -1 ~ "a" b'


def test_any_comma_separates_a_list():
    assert split_list("a, b、c，d､ ,") == ["a", "b", "c", "d"]
    assert (split_list("a;b"), split_list("a;b", also=";"), split_list(None)) == (["a;b"], ["a", "b"], [])
