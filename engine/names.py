"""Matching what a player typed to a known name."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints
from rapidfuzz import fuzz, process

from engine.refusal import Refusal
from engine.text import listing, tidy

MAX_NAME = 40
Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_NAME),
    BeforeValidator(lambda value: tidy(value) if isinstance(value, str) else value),
]
"""A name that a user made up."""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Letter case, character width, spaces, hyphens and apostrophes do not tell names apart."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if not c.isspace() and c not in "-_'’") or folded


def find(typed: str, names: Iterable[str]) -> str | None:
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


def nearest(typed: str, names: Iterable[str], limit: int = 3, cutoff: int = 65) -> list[str]:
    found = process.extract(
        typed[:100], list(names), scorer=fuzz.WRatio, processor=fold, limit=limit, score_cutoff=cutoff
    )
    return [name for name, _, _ in found]


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    return f"Did you mean {listing(near, 'or')}?" if (near := nearest(typed, names)) else ""


def hint(typed: str, names: Collection[str]) -> str:
    """A sentence that offers the nearest names, or all of them when they are few."""
    return did_you_mean(typed, names) or (f"Choose {listing(names, 'or')}." if 0 < len(names) <= 20 else "")


def repeated(names: Sequence[str]) -> str | None:
    return next((name for number, name in enumerate(names) if find(name, names[:number])), None)


def match(typed: str, names: Collection[str], noun: str) -> str:
    """The known spelling of `typed`, or a refusal that suggests the nearest."""
    if (found := find(typed, names)) is None:
        raise Refusal(f"There is no {noun} called “{typed}”. {hint(typed, names)}".strip())
    return found


def unused(name: str, taken: Collection[str]) -> str:
    """`name`, numbered if need be so that it differs from every taken name."""
    candidate, number = name, 1
    while find(candidate, taken):
        number += 1
        candidate = f"{name[: MAX_NAME - 4]} {number}"
    return candidate
