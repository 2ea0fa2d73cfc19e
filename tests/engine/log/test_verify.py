import json
import random

import pytest

from bot.cli import main
from engine import Concede
from engine.log import chain
from engine.log.export import export
from tests.support.engine_game import EngineGame
from tests.support.random_play import play_randomly


def exported(ruleset="voidsiege", finish=True):
    table = EngineGame(ruleset, ["starter", "starter"], first=None, seed="5eed")
    play_randomly(table, random.Random(1), 25, scrutiny=0)
    if finish:
        table.play(Concede(seat=0))
    entries = []
    for number, applied in enumerate(table.log, 1):
        entries.append(chain.record(table.ruleset, "5eed", applied, number, entries[-1].hash if entries else ""))
    return export(table.ruleset, table.game, entries, {0: "Ann", 1: "Bob"}).model_dump(mode="json")


def rechained(data):
    """As a careful forger would."""
    previous = ""
    for entry in data["entries"]:
        entry["seal"] = chain.seal("5eed", entry["number"], entry["action"])
        previous = entry["hash"] = chain.Entry(**entry).digest(previous)
    return data | {"head": previous}


@pytest.fixture
def verify(tmp_path, capsys):
    def run(data):
        (tmp_path / "log.json").write_text(data if isinstance(data, str) else json.dumps(data))
        return main(["verify", str(tmp_path / "log.json")]), capsys.readouterr().out

    return run


def last_roll(data):
    return next(entry for entry in reversed(data["entries"]) if entry["rolls"])


@pytest.mark.parametrize("ruleset", ["voidsiege", "nechronica"])
def test_a_true_log_replays(verify, ruleset):
    status, said = verify(exported(ruleset))
    assert status == 0 and "Replay: the same game" in said


def test_a_running_game_shows_no_seed_and_no_actions(verify):
    data = exported(finish=False)
    assert '"5eed"' not in json.dumps(data) and not any(entry["action"] for entry in data["entries"])
    assert verify(data)[0] == 0


@pytest.mark.parametrize("forge", [lambda data: data, rechained])
def test_a_changed_die_is_named(verify, forge):
    data = exported()
    roll = last_roll(data)["rolls"][0]
    roll["face"] = roll["face"] % 6 + 1
    status, said = verify(forge(data))
    assert status == 1 and f"Entry {last_roll(data)['number']} was tampered" in said


def test_a_forged_event_is_caught_by_the_replay(verify):
    data = exported()
    data["entries"][-1]["events"][-1]["outcome"]["winners"] = [0]
    assert "different result" in verify(rechained(data))[1]


def test_a_changed_action_a_gap_and_a_lost_end_are_named(verify):
    data = exported()
    entries = data["entries"]
    assert "Entry 8 was" in verify(data | {"entries": entries[:7] + entries[8:]})[1]
    assert f"Entry {len(entries)} was" in verify(data | {"entries": entries[:-1]})[1]
    entries[9]["action"]["at"] = 1
    assert "Entry 10 was" in verify(data)[1]


def test_other_rules_are_not_replayable_but_not_tampered(verify):
    data = exported()
    for entry in data["entries"]:
        entry["rules"] = "voidsiege/0"
    status, said = verify(rechained(data))
    assert status == 0 and "Not replayable" in said and "tampered" not in said


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:900], "cut off"),
        (lambda text: "[]", "damaged"),
        (lambda text: "{}", "not a log"),
        (lambda text: text.replace('"5eed"', '"5eee"'), "seed does not match"),
    ],
)
def test_a_damaged_file_says_so(verify, damage, cause):
    status, said = verify(damage(json.dumps(exported())))
    assert status == 1 and cause in said
