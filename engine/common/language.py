"""Putting our sentences into the language that is being spoken.

The English sentence stays in the code, and is its id in each package's `locale/LANGUAGE.po`. A message is one whole
sentence. A name, a figure or a list may fill a placeholder, and `**` marks bold. Translated text is only ever shown: it
never enters a snapshot, a log entry or a button id.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale
from babel.core import get_global
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

from engine.common.markup import BOLD

ENGLISH = "en"

_spoken = ContextVar("language", default=ENGLISH)
_folders = [Path(__file__).parents[1] / "locale"]


def add_catalogues(folder: Path) -> None:
    """Take in a package's translations. Each package does this as it is imported."""
    _folders.append(folder)
    catalogue.cache_clear()
    languages.cache_clear()
    _comma.cache_clear()


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted({file.stem for folder in _folders for file in folder.glob("*.po")}))


@cache
def is_in_latin_letters(language: str) -> bool:
    return "_Latn_" in str(get_global("likely_subtags").get(language, "_Latn_"))


def spoken() -> str:
    """Return the present language. Any cache of wording must have it in its key."""
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken.set(language if language in languages() else ENGLISH)
    try:
        yield
    finally:
        _spoken.reset(token)


def tr(message: str, /, **values: object) -> str:
    return _fill(catalogue(spoken()).gettext(message), values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """Word a message that depends on a number, which fills `{n}`."""
    return _fill(catalogue(spoken()).ngettext(one, many, n), {"n": n, **values})


def trc(context: str, message: str, /, **values: object) -> str:
    """Word a message whose English means something else elsewhere, such as Move or Check."""
    return _fill(catalogue(spoken()).pgettext(context, message), values)


def later(message: str) -> str:
    """Mark a message for the catalogues, where no language is spoken yet. Whoever shows it passes it to `tr`."""
    return message


def name_in(context: str, name: str) -> str:
    """Return the translation of a name from a game's data. Any other name, such as a player's own, stays as it is."""
    return catalogue(spoken()).pgettext(context, name)


def keywords(*words: str) -> tuple[str, ...]:
    """Mark for the catalogues some values that players type, such as on and off."""
    return words


def keyword(word: str) -> str:
    """Return a value that players type, as it is shown. One that is not marked stays as it is."""
    return name_in("keyword", word)


def sentences(*parts: str) -> str:
    """Join whole sentences, and skip the empty ones. A full-width mark has its own space."""
    text = ""
    for part in filter(None, parts):
        is_spaced = not text or text.removesuffix(BOLD).endswith(tuple("。？！："))
        text += part if is_spaced else f" {part}"
    return text


def commas(words: Iterable[str]) -> str:
    """Join a list with no conjunction."""
    return _comma(spoken()).join(words)


@cache
def _comma(language: str) -> str:
    with speaking(language):
        return trc("between items", "{first}, {second}", first="", second="")


def labelled(label: str, value: str) -> str:
    return tr("{label}: {value}", label=label, value=value)


def noted(what: str, note: str) -> str:
    return tr("{what} ({note})", what=what, note=note)


def listing(words: Iterable[str], last: Literal["and", "or"] = "and") -> str:
    return format_list(list(words) or [tr("nothing")], "or" if last == "or" else "standard", _locale(spoken()))


@cache
def catalogue(language: str) -> NullTranslations:
    """Read every package's translations. That takes a moment, so a server's process does it ahead of need."""
    if language == ENGLISH:
        return NullTranslations()
    first, *others = map(_read, catalogue_files(language))
    for other in others:
        first.merge(other)
    return first


def catalogue_files(language: str) -> list[Path]:
    return sorted(file for folder in _folders for file in folder.glob(f"{language}.po"))


def _read(file: Path) -> Translations:
    compiled = BytesIO()
    with file.open("rb") as source:
        write_mo(compiled, read_po(source))
    return Translations(BytesIO(compiled.getvalue()))


@cache
def _locale(language: str) -> Locale:
    return Locale.parse("en_GB" if language == ENGLISH else language)


def _fill(message: str, values: Mapping[str, object]) -> str:
    message = message.replace("**", BOLD)
    if "}'s" in message:  # English writes the Zombies' Rend.
        for key in (key for key, value in values.items() if str(value).endswith("s")):
            message = message.replace(f"{{{key}}}'s", f"{{{key}}}'")
    return message.format_map(values) if values else message
