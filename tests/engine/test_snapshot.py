import json

import pytest
from pydantic import ValidationError

from engine import Refusal, dump, load, new_game, snapshot
from rules import RULESETS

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
