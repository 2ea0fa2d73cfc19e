"""Finding the sentence of an entry that answers a question, in English or Japanese."""

import re
from collections.abc import Callable, Sequence

from engine.common.markup import HOUSE

_SENTENCE = re.compile(
    rf"""(?:\([^()\n]*\)|（[^（）\n]*）|「[^「」\n]*」|.)+?  # Nothing ends inside brackets.
    (?:[.!?]["”]?{HOUSE}?\ +(?=[^a-z])|[。！？]{HOUSE}?|$)""",
    re.VERBOSE | re.MULTILINE,
)
_LEANS_BACK = re.compile(
    r"(It|Its|They|Their|She|Her|That|This|These|Those|Such|So|But|Then|Otherwise|Each begins|Both|Either|Neither"
    r"|If (it|they|she|so|not)|With it)\b|その|それ|この|これ|ただし|しかし|また"
)


def split(text: str) -> list[str]:
    """Each keeps the space after it, so that any of them can be joined again in either language."""
    return _SENTENCE.findall(text)


def lead(text: str, bearing: Callable[[Sequence[str]], Sequence[float]]) -> tuple[str, str]:
    """The sentence with the most bearing on the question, and the rest of the text.

    A sentence that opens with a word such as “It” stays with the one that it leans on.
    """
    every = split(text)
    weights = bearing(every)
    start = last = max(range(len(every)), key=lambda place: weights[place])
    while start and _LEANS_BACK.match(every[start]):
        start -= 1
    if last + 1 < len(every) and _LEANS_BACK.match(every[last + 1]):
        last += 1
    return "".join(every[start : last + 1]).strip(), "".join([*every[:start], *every[last + 1 :]]).strip()
