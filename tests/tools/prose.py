"""List the prose that no catalogue can reach: python -m tests.tools.prose [PATH...]"""

import ast
import re
import sys
from pathlib import Path

from tests.tools.catalogues import MARKERS, ROOT

FOR_THE_HOST = (
    "bot/admin_commands.py",
    "bot/cli.py",
    "bot/config.py",
    "bot/discord_ui/live_check.py",
    "bot/discord_ui/run.py",
    "bot/hosts.py",
    "bot/logging_setup.py",
    "bot/postgres_url.py",
    "bot/services/admin/doctor.py",
    "bot/shards.py",
    "bot/store/",
    "engine/log/verify.py",
)
"""Only the host reads what these say."""
NOT_SHOWN = "# not shown"
"""Ends a line whose phrases are stored values or typed input. After the first line of a statement, it covers all."""
_UNSHOWN_CALLS = re.compile(r"(logger|logging|re)\.\w+|ContextVar|keywords|(Setup|Runtime|Type|Assertion)Error")
_COMMAND = re.compile(r"(game|roster|tournament|me) [a-z-]+")
_TAG = re.compile(r"<[!/]?[a-z][^<>]*>")
_WORD = re.compile(r"(?<![\w/.:=-])[A-Za-z][a-z]+(?![\w=/]|[:.-]\w)")


def is_prose(text):
    """A word stands beside another word or a placeholder. HTML's tags are not words."""
    text = _TAG.sub("", text)
    return " " in text and bool(_WORD.search(text)) and not _COMMAND.fullmatch(text)


def _unreached(node, lines):
    if isinstance(node, ast.stmt) and NOT_SHOWN in lines[node.lineno - 1]:
        return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Assert) or (isinstance(node, ast.Subscript) and ast.unparse(node.value) == "Literal"):
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Call):
        called = ast.unparse(node.func)
        if _UNSHOWN_CALLS.fullmatch(called):
            return
        marked = [each for each in node.args[: MARKERS.get(called, 0)] if isinstance(each, ast.Constant)]
        children = [each for each in children if each not in marked]
    text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
    if isinstance(node, ast.JoinedStr):
        text = "".join(each.value if isinstance(each, ast.Constant) else "{}" for each in node.values)
        children = [each.value for each in node.values if isinstance(each, ast.FormattedValue)]
    if is_prose(text) and NOT_SHOWN not in lines[node.lineno - 1]:
        yield node.lineno, text
    for child in children:
        yield from _unreached(child, lines)


def unreached(*paths):
    for path in map(Path, paths or ("bot", "engine", "rules")):
        for file in sorted((ROOT / path).rglob("*.py")) or [ROOT / path]:
            name, source = file.relative_to(ROOT).as_posix(), file.read_text("utf-8")
            if not name.startswith(FOR_THE_HOST):
                found = _unreached(ast.parse(source), source.split("\n"))
                yield from (f"{name}:{line}: {text!r}" for line, text in found)


if __name__ == "__main__":
    print(*unreached(*sys.argv[1:]), sep="\n")
