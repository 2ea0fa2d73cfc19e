"""Quiet hours, during which a player's clock stops."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product

from bot.services.players import zones
from engine.common.durations import HOUR
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.stored import Stored
from engine.common.typed_text import normalise

MOST = 12 * HOUR
_DAY = 24 * 60
OFF = ("off", "none", "no", "never", "なし", "無し", "オフ")
_TIME = re.compile(
    r"(?P<before>午前|午後|深夜|朝|昼|夕方|夜)?(?P<hour>\d{1,2})(?:[:.h時]?(?P<minute>\d\d)分?|時(?P<half>半)?|h)?"
    r"(?:(?P<after>[ap])(?:\.?m\.?)?)?"
)
_RANGE = re.compile(r"(?:from|between)?(.+?)(?:-+>?|[~ー→]|to|until|till?|and|から)(.+?)(?:まで)?")
_WORDS = {"midnight": "12am", "noon": "12pm", "midday": "12pm", "正午": "12pm", "真夜中": "12am"}


class Quiet(Stored):
    zone: str
    start: int
    """Minutes after local midnight."""
    end: int

    def spans(self, since: float) -> Iterator[tuple[float, float]]:
        """Each quiet stretch from the day before `since` on. They follow the wall clock through summer time."""
        day = datetime.fromtimestamp(since, zones.clock(self.zone)).replace(hour=0, minute=0, second=0, microsecond=0)
        day -= timedelta(days=1)
        while True:
            start = day + timedelta(minutes=self.start)
            yield start.timestamp(), (start + timedelta(minutes=(self.end - self.start) % _DAY)).timestamp()
            day += timedelta(days=1)


def after(now: float, seconds: float, quiet: Quiet | None) -> float:
    """When a clock that starts now will have run this long."""
    if quiet is None:
        return now + seconds
    for start, end in quiet.spans(now):
        if now + seconds <= start:
            break
        if end > now:
            seconds, now = seconds - max(0, start - now), end
    return now + seconds


def running(since: float, until: float, quiet: Quiet | None) -> float:
    """How long a clock runs between two moments."""
    seconds = max(0, until - since)
    if quiet is None:
        return seconds
    for start, end in quiet.spans(since):
        if start >= until:
            break
        seconds -= max(0, min(end, until) - max(start, since))
    return seconds


def hours(typed: str) -> tuple[int, int]:
    """The start and end of quiet hours, from such as 23:00-07:00, 11pm to 7am or 23時から7時まで."""
    words = normalise(typed).casefold().replace(" ", "").replace("o'clock", "")
    for word, time in _WORDS.items():
        words = re.sub(f"(?:12)?{word}", time, words)
    found = _RANGE.fullmatch(words)
    first, last = (_TIME.fullmatch(found[1]), _TIME.fullmatch(found[2])) if found else (None, None)
    readings = list(product(_readings(first, last), _readings(last, first))) if first and last else []
    if not readings:
        raise Refusal(tr("“{typed}” is not a stretch of the day. Write it as 23:00-07:00, or off.", typed=typed))
    start, end = min(readings, key=lambda times: (times[1] - times[0]) % _DAY or _DAY)
    if not 0 < (length := (end - start) % _DAY) * 60 <= MOST:
        raise Refusal(
            tr(
                "That is {length:g} hours. Quiet hours can be {most} hours a day at most.",
                length=(length or _DAY) / 60,
                most=MOST // HOUR,
            )
        )
    return start, end


def _readings(time: re.Match[str], other: re.Match[str]) -> list[int]:
    """The minutes after midnight that a time may mean. The 11 of 11-7am may be in either half of the day."""
    hour = int(time["hour"])
    minute = 30 if time["half"] else int(time["minute"] or 0)
    part = time["before"] or time["after"]
    latest = 29 if "時" in time[0] else 24  # Japanese counts on past midnight: 25時 is 01:00.
    if minute > 59 or hour > (12 if time["after"] else latest):
        return []
    if part and hour <= 12:
        meant = [hour % 12 + 12 if _after_noon(part, hour) else hour % 12]
    elif (other["before"] or other["after"]) and hour <= 12 and not time["hour"].startswith("0"):
        meant = [hour % 12, hour % 12 + 12]
    else:
        meant = [hour]
    return [(each * 60 + minute) % _DAY for each in meant]


def _after_noon(part: str, hour: int) -> bool:
    if part in ("夜", "深夜"):
        return 6 <= hour < 12
    if part == "昼":
        return hour % 12 < 6
    return part in ("p", "午後", "夕方")


def spell(start: int, end: int) -> str:
    return "-".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in (start, end))
