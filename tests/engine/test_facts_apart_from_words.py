"""Rewording changes no game: an export is replayed by a copy of the code in which every phrase differs."""

import ast
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

from engine import Concede
from engine.log import chain
from engine.log.export import export
from tests.support.engine_game import EngineGame
from tests.support.random_play import play_randomly
from tests.support.voidsiege_forces import ash, ember, reef, tide

ROOT = Path(__file__).parents[2]
WORDING = ["engine/explain/*.py", "engine/game/endings.py", "engine/common/durations.py", "rules/*/views/*.py"]
TAGS = ["Will of the Masters", "Horde Rule", "Toxic", "Fissure", "Marked", "Drag", "Imperfect Host", "Schism"]
REPLAY = """
import json, sys
from engine.explain.narration import story
from engine.log import verify
from rules import RULESETS
for path in sys.argv[1:]:
    export = verify.read(open(path, "rb").read())
    print(json.dumps([verify.verify(export, RULESETS)[-1], story(RULESETS[export.ruleset], export.entries)]))
"""


class Reworder(ast.NodeTransformer):
    def visit_Constant(self, node):
        is_phrase = isinstance(node.value, str) and " " in node.value
        return ast.Constant(node.value.replace(" ", " ¤")) if is_phrase else node


def exported(game, moves):
    play_randomly(game, random.Random(5), moves, scrutiny=0)
    if game.game.status != "over":
        game.play(Concede(seat=0))
    entries = []
    for number, applied in enumerate(game.log, 1):
        entries.append(chain.record(game.ruleset, "5eed", applied, number, entries[-1].hash if entries else ""))
    return export(game.ruleset, game.game, entries, {}).model_dump_json()


def test_an_export_replays_after_every_phrase_is_reworded(tmp_path):
    for package in ("engine", "rules"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.otf", "__pycache__"))
    for pattern in WORDING:
        for path in tmp_path.glob(pattern):
            path.write_text(ast.unparse(Reworder().visit(ast.parse(path.read_text("utf-8")))), "utf-8")

    sides = [[ash(0, rules=TAGS), ember(2)], [tide(12, rules=TAGS), reef(14)]]
    voidsiege = EngineGame("voidsiege", sides, seed="5eed", scenario=3, window="36h")
    nechronica = EngineGame("nechronica", ["starter"] * 3, first=None, seed="5eed")
    (tmp_path / "a.json").write_text(exported(voidsiege, 120), "utf-8")
    (tmp_path / "b.json").write_text(exported(nechronica, 200), "utf-8")

    printed = subprocess.check_output([sys.executable, "-c", REPLAY, "a.json", "b.json"], cwd=tmp_path)
    results = [json.loads(line) for line in printed.splitlines()]
    assert [verdict for verdict, _ in results] == ["Replay: the same game."] * 2
    assert all(story.count("¤") > 200 for _, story in results)


def test_importing_the_engine_loads_neither_pillow_nor_sqlite():
    check = "import sys, engine; print([name for name in ('PIL', 'sqlite3') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).strip() == "[]"
