"""Start a language's catalogues, or bring them up to date: python -m tests.tools.catalogues LANGUAGE

New messages are added with no translation, and those that the code no longer has are dropped.
"""

import ast
import sys
import tomllib
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from rules.nechronica.model import spellings

ROOT = Path(__file__).parents[2]
PACKAGES = ("engine", "bot", "rules/voidsiege", "rules/nechronica")
MARKERS = {"tr": 1, "later": 1, "trn": 2, "trc": 2}
"""The functions that mark a message, and how many of their arguments are its text."""
TEXTS = {
    "*.toml": ("text",),
    "*rules.toml": ("title", "older", "source"),
    "scenarios.toml": ("briefing", "goal_in_brief"),
}
"""The keys of the data files that hold sentences."""
NAMES = {
    "rules/voidsiege": {
        "commands.toml": ("name",),
        "names.toml": ("sides", "sites", "commands", "special_rules", "boosts", "answers"),
        "scenarios.toml": ("name",),
        "starters.toml": ("name",),
    },
}
"""The keys that hold names. Their context is the name of the game."""


def in_code(path):
    """Yield each marked message as its context and its id."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        marker = getattr(node.func, "id", None) if isinstance(node, ast.Call) else None
        yield from (("keyword", word) for word in _keywords(node, marker))
        texts = node.args[: MARKERS[marker]] if marker in MARKERS else []
        if texts and all(isinstance(text, ast.Constant) for text in texts):
            first, last = texts[0].value, texts[-1].value
            yield {"trn": (None, (first, last)), "trc": (first, last)}.get(marker, (None, first))


def _keywords(node, marker):
    """List the typed values that a node marks. A setting marks its own name and choices."""
    if marker == "keywords":
        return [each.value for each in node.args if isinstance(each, ast.Constant)]
    if isinstance(node, ast.AnnAssign) and "SettingInfo(" in ast.unparse(node.annotation):
        kind = node.annotation.slice.elts[0]
        choices = ast.literal_eval(kind.slice) if ast.unparse(kind).startswith("Literal[") else ()
        return [node.target.id.replace("_", "-"), *choices]
    return []


def values_of(keys, data):
    """Yield the texts under these keys, at any depth."""
    if isinstance(data, dict):
        for key, value in data.items():
            texts = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str) and each]
            yield from texts if key in keys and texts else values_of(keys, value)
    elif isinstance(data, list):
        for each in data:
            yield from values_of(keys, each)


def in_data(path, package):
    data = tomllib.loads(path.read_text("utf-8"))
    if path.match("voidsiege/data/starters.toml"):  # A force's name is the key of its table.
        yield from (("voidsiege", name) for name in data)
    for context, files in ((None, TEXTS), (Path(package).name, NAMES.get(package, {}))):
        for pattern, keys in files.items():
            if path.match(pattern):
                yield from ((context, text) for text in values_of(keys, data))


def extracted(package, language):
    """Return a catalogue of the package's messages, with no translations."""
    found = Catalog(language, project="Referee", fuzzy=False, header_comment="")
    for path in sorted([*(ROOT / package).rglob("*.py"), *(ROOT / package).glob("data/*.toml")]):
        for context, message in in_code(path) if path.suffix == ".py" else in_data(path, package):
            found.add(message, context=context, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    if package == "rules/nechronica" and language != spellings.JAPANESE:  # The data files have the Japanese names.
        for name in spellings.in_japanese():
            found.add(name, context="nechronica")
        for name in spellings.classes_in_japanese():
            found.add(name, context="nechronica-class")
    return found


def file_of(package, language):
    return ROOT / package / "locale" / f"{language}.po"


def kept(package, language):
    with file_of(package, language).open("rb") as file:
        return read_po(file)


def save(package, catalogue):
    path = file_of(package, catalogue.locale)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def main(language):
    for package in PACKAGES:
        catalogue = extracted(package, language)
        if file_of(package, language).exists():
            template, catalogue = catalogue, kept(package, language)
            catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        save(package, catalogue)


if __name__ == "__main__":
    main(*sys.argv[1:])
