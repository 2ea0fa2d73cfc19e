import pytest

from engine.render.drawing import undrawable


@pytest.mark.parametrize(("names", "lost"), [
    (["Ada", "狙撃兵", "Пехота", "한", "ｶﾞｰﾄﾞ", "Ada 2 👍", "???"], []),
    (["กองร้อย", "Ada ب", "💀"], ["กองร้อย", "Ada ب", "💀"]),
    (["Squad 🔴", "Squad 🔵", "Squad"], ["Squad 🔴", "Squad 🔵"]),
])  # fmt: skip
def test_which_names_need_a_number(names, lost):
    assert undrawable(names) == lost
