"""Quiet hours, during which a player's clock stops."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from engine.durations import HOUR
from engine.names import find, nearest
from engine.refusal import Refusal
from engine.stored import Stored
from engine.text import listing

MOST = 12 * HOUR
_DAY = 24 * 60
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(am|pm)?"


class Quiet(Stored):
    zone: str
    start: int
    """Minutes after local midnight."""
    end: int

    def spans(self, since: float) -> Iterator[tuple[float, float]]:
        """Each quiet stretch from the day before `since` on. They follow the wall clock through summer time."""
        day = datetime.fromtimestamp(since, ZoneInfo(self.zone)).replace(hour=0, minute=0, second=0, microsecond=0)
        day -= timedelta(days=1)
        while True:
            start = day + timedelta(minutes=self.start)
            yield start.timestamp(), (start + timedelta(minutes=(self.end - self.start) % _DAY)).timestamp()
            day += timedelta(days=1)


def after(now: float, seconds: float, quiet: Quiet | None) -> float:
    """When a clock that starts now will have run this long."""
    for start, end in quiet.spans(now) if quiet else ():
        if now + seconds <= start:
            break
        if end > now:
            seconds, now = seconds - max(0, start - now), end
    return now + seconds


def running(since: float, until: float, quiet: Quiet | None) -> float:
    """How long a clock runs between two moments."""
    seconds = max(0, until - since)
    for start, end in quiet.spans(since) if quiet else ():
        if start >= until:
            break
        seconds -= max(0, min(end, until) - max(start, since))
    return seconds


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def zone(typed: str) -> str:
    """A time zone from its name, its city, or a whole number of hours from UTC."""
    if offset := re.fullmatch(r"(?:utc|gmt)?\s*([+-])0?(\d{1,2})(?::00)?", typed.strip(), re.IGNORECASE):
        # The Etc zones have their signs the other way round.
        typed = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"
    cities = {name.rpartition("/")[2]: name for name in reversed(zones())}
    if found := find(typed, zones()) or cities.get(find(typed, cities) or ""):
        return found
    near = [cities[city] for city in nearest(typed.rpartition("/")[2], cities, cutoff=80)]
    offer = (
        f"Did you mean {listing(near, 'or')}?" if near else "Name one such as Europe/Berlin, or your nearest big city."
    )
    raise Refusal(f"“{typed}” is not a time zone that I know. {offer}")


def hours(typed: str) -> tuple[int, int]:
    """The start and end of quiet hours, from such as 23:00-07:00 or 11pm to 7am."""
    found = re.fullmatch(rf"{_TIME}\s*(?:[-–—~]|to)\s*{_TIME}", unicodedata.normalize("NFKC", typed).casefold().strip())
    times = [found.groups()[:3], found.groups()[3:]] if found else []
    if not times or any(int(hour) > (12 if half else 24) or int(minute or 0) > 59 for hour, minute, half in times):
        raise Refusal(f"“{typed}” is not a stretch of the day. Write it as 23:00-07:00, or off.")
    start, end = (
        ((int(hour) % 12 + 12 * (half == "pm") if half else int(hour)) * 60 + int(minute or 0)) % _DAY
        for hour, minute, half in times
    )
    if not 0 < (length := (end - start) % _DAY) * 60 <= MOST:
        raise Refusal(
            f"That is {(length or _DAY) / 60:g} hours. Quiet hours can be {MOST // HOUR} hours a day at most."
        )
    return start, end


def spell(start: int, end: int) -> str:
    return "-".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in (start, end))
