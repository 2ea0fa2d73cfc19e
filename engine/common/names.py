"""Matching what a player typed to a known name."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints
from rapidfuzz import fuzz, process

from engine.common.language import is_in_latin_letters, keyword, languages, listing, sentences, speaking, tr
from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise

MAX_NAME = 40
Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_NAME),
    BeforeValidator(lambda value: tidy(value) if isinstance(value, str) else value),
]
"""A name that a user made up."""


OtherNames = Callable[[str], Iterable[str]]
"""Gives the other spellings of a name, such as its Japanese one."""
Shown = Callable[[str], str]
"""Gives a name in the spoken language."""

_SEPARATORS = "-_'’"
_PUNCTUATION = '()[]{}<>【】「」『』〈〉《》〔〕"・·'
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđı", "oldi")
_ALIKE = _HIRAGANA | _ACCENTS | dict.fromkeys(map(ord, _PUNCTUATION + _SEPARATORS))


@lru_cache(maxsize=4096)
def _identity(name: str) -> str:
    """Two names in one list must differ by more than letter case, width, spaces, hyphens and apostrophes."""
    folded = normalise(name).casefold()
    return "".join(c for c in folded if c != " " and c not in _SEPARATORS) or folded


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What typed text is matched by. It also overlooks accents, the kind of kana, and brackets."""
    bare = unicodedata.normalize("NFD", _identity(name)).translate(_ALIKE)
    return unicodedata.normalize("NFC", bare) or _identity(name)


def find(
    typed: str, names: Iterable[str], other_names: OtherNames | None = None, shown: Shown | None = None
) -> str | None:
    """The name that `typed` stands for. The closer spelling wins, and a name wins over another's alias."""
    names = list(names)
    if typed in names:
        return typed
    wanted = fold(typed)
    alike = [name for name in names if fold(name) == wanted]
    if len(alike) > 1:
        return namesake(typed, alike) or alike[0]
    if other_names and not alike:
        alike = [name for name in names if wanted in map(fold, other_names(name))]
        alike.sort(key=lambda name: [*map(fold, other_names(name))].index(wanted))  # A first spelling wins.
    if shown and not alike:
        alike = _translated_as(wanted, names, shown)
    return alike[0] if alike else None


def _translated_as(wanted: str, names: list[str], shown: Shown) -> list[str]:
    """What is accepted cannot depend on the spoken language, because a log must replay in any."""
    for language in languages():
        if wanted.isascii() and not is_in_latin_letters(language):
            continue  # An English typing slip should not cost the reading of every catalogue.
        with speaking(language):
            if alike := [name for name in names if wanted in _senses(shown(name))]:
                return alike
    return []


def _senses(form: str) -> set[str]:
    """A word that means one thing in each game is translated as both, and either may be typed."""
    return {fold(each) for each in (form, *form.split("／"))}


def namesake(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is too like `name` to stand beside it."""
    return next((other for other in names if _identity(other) == _identity(name)), None)


def nearest(typed: str, names: Iterable[str], limit: int = 3, cutoff: int = 65) -> list[str]:
    found = process.extract(
        typed[:100], list(names), scorer=fuzz.WRatio, processor=fold, limit=limit, score_cutoff=cutoff
    )
    return [name for name, _, _ in found]


def did_you_mean(typed: str, names: Iterable[str], shown: Shown = str) -> str:
    forms = {form: shown(name) for name in names for form in (name, shown(name))}
    near = dict.fromkeys(forms[form] for form in nearest(typed, forms))
    return tr("Did you mean {near}?", near=listing(near, "or")) if near else ""


def hint(typed: str, names: Collection[str], shown: Shown = str) -> str:
    """A sentence that offers the nearest names, or all of them when they are few."""
    return did_you_mean(typed, names, shown) or (
        tr("Choose {names}.", names=listing(map(shown, names), "or")) if 0 < len(names) <= 40 else ""
    )


def repeated(names: Sequence[str]) -> str | None:
    return next((name for number, name in enumerate(names) if namesake(name, names[:number])), None)


def unknown(typed: str, names: Collection[str], noun: str, shown: Shown = keyword) -> Refusal:
    """Word the refusal of a name that is not among these. `noun` is a translated noun phrase."""
    missing = tr("There is no {noun} called “{typed}”.", noun=noun, typed=typed)
    return Refusal(sentences(missing, hint(typed, names, shown)))


def match(
    typed: str, names: Collection[str], noun: str, other_names: OtherNames | None = None, shown: Shown = keyword
) -> str:
    """The known spelling of `typed`, or a refusal that suggests the nearest."""
    if (found := find(typed, names, other_names, shown)) is None:
        raise unknown(typed, names, noun, shown)
    return found


def unused(name: str, taken: Collection[str]) -> str:
    """`name`, numbered if need be so that it differs from every taken name."""
    candidate, number = name, 1
    while namesake(candidate, taken):
        number += 1
        candidate = f"{name[: MAX_NAME - 4]} {number}"
    return candidate
