from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.services.players import quiet_hours
from engine import Refusal
from engine.common.durations import HOUR

NIGHT = quiet_hours.Quiet(zone="Europe/Berlin", start=23 * 60, end=7 * 60)


def berlin(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp()


@pytest.mark.parametrize(("start", "hours", "end"), [
    ("2026-01-05 12:00", 2, "2026-01-05 14:00"),
    ("2026-01-05 22:00", 2, "2026-01-06 08:00"),
    ("2026-01-06 02:00", 2, "2026-01-06 09:00"),
    ("2026-01-05 12:00", 24, "2026-01-06 20:00"),
    ("2026-03-28 22:00", 2, "2026-03-29 08:00"),
    ("2026-10-24 22:00", 2, "2026-10-25 08:00"),
    ("2026-01-05 07:00", 48, "2026-01-07 23:00"),
])  # fmt: skip
def test_the_clock_stops_across_midnight_and_summer_time(start, hours, end):
    assert quiet_hours.after(berlin(start), hours * HOUR, NIGHT) == berlin(end)
    assert quiet_hours.running(berlin(start), berlin(end), NIGHT) == hours * HOUR


@pytest.mark.parametrize("typed", ["23:00-07:00", "23-7", "11pm to 7am", "２３：００～７：００", "2300-0700"])
def test_quiet_hours_as_people_type_them(typed):
    assert quiet_hours.hours(typed) == (23 * 60, 7 * 60)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("20-9", "13 hours"), ("8-8", "24 hours"), ("25-3", "not a stretch"), ("late", "not a stretch")],
)
def test_bad_quiet_hours(typed, cause):
    with pytest.raises(Refusal, match=cause):
        quiet_hours.hours(typed)
