"""Every list, text and number in a file that a user can fill has a bound."""

from typing import get_args

import pytest
from pydantic import BaseModel

from engine import Refusal
from engine.uploads.bounds import excesses
from engine.uploads.user_files import Upload, validate
from rules.nechronica.rosters import files as dolls
from rules.voidsiege.model.settings import VoidSiegeSettings
from rules.voidsiege.rosters import files, house_rules

TOO_LARGE = [["a"] * 501, dict.fromkeys(map(str, range(501))), "a" * 501, 10_001, -10_001, [["a" * 501]]]


def models_in(annotation, found):
    """An effect can hold effects, so each model is entered once."""
    if annotation in list(found):
        return found
    inner = get_args(annotation)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        found.add(annotation)
        inner = [field.annotation for field in annotation.model_fields.values()]
    for each in inner:
        models_in(each, found)
    return found


@pytest.mark.parametrize("file", [files.RosterFile, dolls.RosterFile, house_rules.HouseFile])
def test_no_field_of_any_model_takes_an_oversized_value(file):
    models = models_in(file, set())
    assert len(models) >= 3
    for model in models:
        for name, field in model.model_fields.items():
            for value in TOO_LARGE:
                filled = model.model_construct(**{field.alias or name: value})
                assert list(excesses(filled)), (model, name)


@pytest.mark.parametrize(("read", "text"), [
    (house_rules.read, '[[commands]]\nname = "Run"\ntriggers = [' + '"targeted",' * 22_000 + "]"),
    (dolls.read, '[[units]]\nname = "A"\nparts = [{ name = "B", when = [' + '"mad",' * 13 + "] }]"),
], ids=["triggers", "conditions"])  # fmt: skip
def test_a_new_file_is_held_to_the_bounds(read, text):
    with pytest.raises(Refusal, match="too many entries: at most 12"):
        read(Upload("a.toml", text.encode()))


def test_what_was_stored_is_not():
    stored = {"commands": [{"name": "Run", "triggers": ["targeted"] * 100}]}
    assert len(validate(house_rules.HouseFile, stored, "The file").commands[0].triggers) == 100


@pytest.mark.parametrize("name", VoidSiegeSettings().listed())
@pytest.mark.parametrize("typed", ["9" * 20, "-" + "9" * 20])
def test_no_setting_takes_a_huge_number(name, typed):
    with pytest.raises(Refusal) as refusal:
        VoidSiegeSettings().change(name, typed)
    assert "Input should" not in refusal.value.reason
