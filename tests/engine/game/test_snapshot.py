import json

import pytest
from pydantic import BaseModel, ValidationError

from engine import Refusal, dump, load, new_game
from engine.game import snapshot
from rules import RULESETS
from tests.support.scripted_games import starter_game

RULESET = RULESETS["voidsiege"]


def saved(**changes):
    return json.dumps(json.loads(dump(new_game(RULESET, "seed"))) | changes)


def test_a_snapshot_from_a_newer_release_is_refused():
    with pytest.raises(Refusal, match="newer release"):
        load(RULESET, saved(format=99))


def test_an_unknown_key_is_an_error_not_a_silent_loss():
    with pytest.raises(ValidationError):
        load(RULESET, saved(renamed=1))


def test_an_older_snapshot_is_upgraded_before_validation(monkeypatch):
    old = saved(asked=5)
    monkeypatch.setattr(snapshot, "UPGRADES", (*snapshot.UPGRADES, lambda data: data.update(prompts=data.pop("asked"))))
    assert load(RULESET, old).prompts == 5


def parts(value):
    """Everything in a game that can be changed in place."""
    if isinstance(value, BaseModel) and value.model_config.get("frozen"):
        return
    if isinstance(value, BaseModel | dict | list | set):
        yield id(value)
    if isinstance(value, BaseModel | dict | list | tuple):
        for each in dict(value).values() if isinstance(value, BaseModel | dict) else value:
            yield from parts(each)


@pytest.mark.parametrize(("name", "seats"), [("voidsiege", 2), ("nechronica", 3)])
def test_a_copy_is_equal_and_shares_nothing_that_can_change(name, seats):
    game = starter_game(name, seats, 9).table.game
    twin = snapshot.copy(game)
    assert dump(twin) == dump(game) and not {*parts(twin)} & {*parts(game)}
