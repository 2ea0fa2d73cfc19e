import pytest

from engine.common.language import speaking
from engine.common.names import find
from rules.nechronica.model import catalogue
from rules.nechronica.model.spellings import in_japanese, other_names
from rules.nechronica.model.words import shown, shown_class


@pytest.mark.parametrize(
    ("name", "english", "japanese"),
    [
        ("Limbo", "Limbo", "煉獄"),
        ("Rapid", "Rapid", "ラピッド"),
        ("Zombies 2", "Zombies 2", "ゾンビたち 2"),
        ("ゾンビ2", "Zombie 2", "ゾンビ2"),
        ("Wren", "Wren", "レン"),
        ("Alice", "Alice", "Alice"),
        ("R2", "R2", "R2"),
        ("Alice: Bone 2", "Alice: Bone 2", "Alice: ほね 2"),
    ],
)
def test_a_name_is_shown_in_the_spoken_language_and_can_be_typed_so(name, english, japanese):
    assert shown(name) == english
    with speaking("ja"):
        assert shown(name) == japanese
    assert find(english, [name], other_names) == find(japanese, [name], other_names) == name


def test_every_japanese_name_can_be_typed():
    assert [name for name, japanese in in_japanese().items() if find(japanese, [name], other_names) != name] == []


def test_every_starter_has_a_japanese_name():
    starters = catalogue.data("starters")
    units = [unit for encounter in starters["encounters"] for unit in encounter["units"]]
    assert {each["name"] for each in [*starters["dolls"], *starters["encounters"], *units]} <= set(in_japanese())


def test_every_part_of_a_sample_enemy_has_a_japanese_name():
    parts = [part for enemy in catalogue.data("enemies")["enemies"] for part in enemy.get("parts", [])]
    assert {part if isinstance(part, str) else part["name"] for part in parts} <= set(in_japanese())


def test_a_class_is_translated_only_as_a_class():
    with speaking("ja"):
        assert (shown_class("Alice"), shown("Alice")) == ("アリス", "Alice")


def test_a_zombie_and_zombies_in_one_battle_can_be_told_apart():
    units = ["Zombies", "Zombie"]
    with speaking("ja"):
        assert [find(shown(unit), units, other_names) for unit in units] == units
