"""Lengths of time as players write them: 90s, 10m, 24h, 3d, 1h30m."""

import re

from engine.common.language import tr, trc, trn
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_SPELLINGS = {
    spelling: seconds
    for unit, seconds in _UNITS.items()
    for spelling in (unit, unit + "s", unit[0], unit[:3], unit[:3] + "s")
}
_SPELLINGS |= dict.fromkeys(("w", "wk", "wks", "week", "weeks", "週", "週間"), 7 * DAY)
_SPELLINGS |= dict.fromkeys(("日", "日間"), DAY)
_SPELLINGS |= dict.fromkeys(("hr", "hrs", "時間"), HOUR)
_SPELLINGS |= dict.fromkeys(("分", "分間"), MINUTE)
_SPELLINGS |= dict.fromkeys(("秒", "秒間"), 1)
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {word: number for number, word in enumerate(_COUNTING, 1)}
_NUMBERS |= {"a": 1, "an": 1, "fifteen": 15, "twenty": 20, "thirty": 30, "sixty": 60, "ninety": 90}
_KANJI = "一二三四五六七八九"
_TERM = re.compile(r"(\d{1,8}(?:\.\d{1,3})?)[ -]?([a-z]+|[週日時分秒]間?)(半| and 1 half)?(?:[ ,、+&と]|and|\.(?!\d))*")


def parse(typed: str) -> int:
    words = _in_figures(normalise(typed).casefold())
    terms = _TERM.findall(words)
    if not terms or _TERM.sub("", words) or any(unit not in _SPELLINGS for _, unit, _ in terms):
        raise Refusal(
            tr("“{typed}” is not a length of time. Write a number and a unit: 90s, 10m, 24h or 3d.", typed=typed)
        )
    seconds = 0.0
    for number, unit, half in terms:
        seconds += (float(number) + (0.5 if half else 0)) * _SPELLINGS[unit]
    return round(seconds)


def _in_figures(words: str) -> str:  # not shown
    """The same length of time with every number in figures, and a unit after the 30 of 1h30."""
    words = re.sub(r"\b[a-z]+\b", lambda word: str(_NUMBERS.get(word[0], word[0])), words)
    words = re.sub(f"([{_KANJI}]?十)?([{_KANJI}])?", _kanji_in_figures, words)
    words = re.sub(r"^(?:(?:1 )?half(?: 1(?= ))?|半)", "0.5", words)
    words = re.sub(r"(?<=\d) and 1 half", ".5", words)
    return re.sub(r"(\d ?(?:h|hrs?|hours?|時間) ?[0-5]\d)$", r"\1m", words)


def _kanji_in_figures(found: re.Match[str]) -> str:
    tens, units = found.groups()
    number = _KANJI.index(units) + 1 if units else 0
    if tens:
        number += 10 if tens == "十" else 10 * (_KANJI.index(tens[0]) + 1)
    return str(number) if number else ""


def spell(seconds: float) -> str:
    """In words that `parse` reads back."""
    days, left = divmod(round(seconds), DAY)
    hours, left = divmod(left, HOUR)
    minutes, left = divmod(left, MINUTE)
    words = [
        trn("{n} day", "{n} days", days) if days else "",
        trn("{n} hour", "{n} hours", hours) if hours else "",
        trn("{n} minute", "{n} minutes", minutes) if minutes else "",
        trn("{n} second", "{n} seconds", left) if left or not (days or hours or minutes) else "",
    ]
    return trc("between units of time", "{first} {second}", first="", second="").join(filter(None, words))


def rough(seconds: float) -> str:
    """Its two largest units, and no seconds once it is past a minute."""
    size = MINUTE if seconds >= MINUTE else 1
    if seconds >= DAY:
        size = HOUR
    return spell(max(0, seconds) // size * size)
