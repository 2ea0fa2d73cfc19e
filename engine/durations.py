"""Lengths of time as players write them: 90s, 10m, 24h, 3d, 1h30m."""

import re
import unicodedata

from engine.refusal import Refusal
from engine.text import plural

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_SPELLINGS = {
    spelling: seconds
    for unit, seconds in _UNITS.items()
    for spelling in (unit, unit + "s", unit[0], unit[:3], unit[:3] + "s")
} | {"hr": HOUR, "hrs": HOUR, "w": 7 * DAY, "week": 7 * DAY, "weeks": 7 * DAY}
_TERM = re.compile(r"(\d{1,8}(?:\.\d{1,3})?)\s*([a-z]+)\s*")


def parse(typed: str) -> int:
    words = unicodedata.normalize("NFKC", typed).casefold().strip()
    terms = _TERM.findall(words)
    if not terms or _TERM.sub("", words) or any(unit not in _SPELLINGS for _, unit in terms):
        raise Refusal(f"“{typed}” is not a length of time. Write a number and a unit: 90s, 10m, 24h or 3d.")
    return round(sum(float(number) * _SPELLINGS[unit] for number, unit in terms))


def spell(seconds: float) -> str:
    """In words that `parse` reads back."""
    left, words = round(seconds), []
    for unit, size in _UNITS.items():
        number, left = divmod(left, size)
        if number:
            words.append(plural(number, unit))
    return " ".join(words) or "0 seconds"


def rough(seconds: float) -> str:
    """Its two largest units, and no seconds once it is past a minute."""
    size = HOUR if seconds >= DAY else MINUTE if seconds >= MINUTE else 1
    return spell(max(0, seconds) // size * size)
