"""Rewording changes no game: an export is replayed by a copy of the code in which every phrase differs."""

import ast
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

from engine import Concede
from engine.game import snapshot
from engine.log import chain
from engine.log.export import export
from engine.orders import wording
from engine.parts.standing_orders import Orders
from engine.tournament.state import Quoted, Tournament
from engine.uploads.user_files import PASTED
from tests.support.engine_game import EngineGame
from tests.support.random_play import play_randomly
from tests.support.voidsiege_forces import ash, ember, reef, tide

ROOT = Path(__file__).parents[2]
WORDING = ["engine/explain/*.py", "engine/game/endings.py", "engine/common/durations.py", "rules/*/views/*.py"]
TAGS = ["Will of the Masters", "Horde Rule", "Toxic", "Fissure", "Marked", "Drag", "Imperfect Host", "Schism"]
FIXED = {
    "critical success",
    "critical failure",
    "Hold back",
    "all of them",
    "Gain a Memory Fragment",
    "per model",
    PASTED,
}
"""Values that logs and files already hold. They read as words, but must never be reworded."""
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


def phrases(node, constants):
    """The phrases that an expression stands for, directly or through a constant."""
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return [phrase for each in node.elts for phrase in phrases(each, constants)]
    value = node.value if isinstance(node, ast.Constant) else constants.get(getattr(node, "id", None))
    is_phrase = isinstance(value, str) and re.search(r"[a-z] [a-z]", value) and value not in FIXED
    return [value] if is_phrase else []


def constants_of(module, trees):
    """The texts that a module names, by itself or by importing them."""
    found = {}
    for node in trees[module].body:
        if isinstance(node, ast.ImportFrom) and node.module in trees and any(n.name.isupper() for n in node.names):
            theirs = constants_of(node.module, trees)
            found |= {each.name: theirs.get(each.name) for each in node.names}
        elif isinstance(node, ast.Assign):
            names, values = (getattr(side, "elts", [side]) for side in (node.targets[0], node.value))
            pairs = zip(names, values, strict=False)
            found |= {ast.unparse(name): value.value for name, value in pairs if isinstance(value, ast.Constant)}
    return found


def test_no_phrase_is_compared_or_offered_as_a_value():
    paths = [path for package in ("bot", "engine", "rules") for path in (ROOT / package).rglob("*.py")]
    trees = {".".join(p.relative_to(ROOT).with_suffix("").parts): ast.parse(p.read_text("utf-8")) for p in paths}
    found = []
    for module, tree in trees.items():
        constants = constants_of(module, trees)
        for node in ast.walk(tree):
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
                values = [node.left, *node.comparators]
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Suggestion":
                values = node.args[:1]
            else:
                continue
            found += [(module, text) for value in values for text in phrases(value, constants)]
    assert found == []


def test_a_notice_stored_as_a_sentence_is_quoted():
    game = EngineGame("voidsiege", [[ash(0)], [tide(12)]])
    saved = json.loads(snapshot.dump(game.game)) | {"format": 1, "orders": {"0": {"notices": ["It is off."]}}}
    orders = snapshot.load(game.ruleset, json.dumps(saved)).orders[0]
    assert Orders.model_validate_json(orders.model_dump_json()) == orders
    assert [wording.notice(game.ruleset, each) for each in orders.notices] == ["Earlier: “It is off.”"]


def test_a_tournament_stored_with_sentences_keeps_their_meaning():
    reasons = ["", "the round ended before this game did", "of something else"]
    matches = [{"id": 1, "round": 1, "table": 1, "players": [1, 2], "referred": each} for each in reasons]
    saved = {"format": 2, "seed": "5eed", "rounds": [{"knockout": False, "matches": matches}]}
    saved["rulings"] = [{"at": 0, "judge": 0, "words": "released round 2."}]
    tournament = Tournament.model_validate_json(json.dumps(saved))
    assert [match.referred for match in tournament.matches()] == [None, "overran", Quoted(words=reasons[2])]
    assert tournament.rulings[0].deed == Quoted(words="released round 2.")
    assert Tournament.model_validate_json(tournament.model_dump_json()) == tournament
