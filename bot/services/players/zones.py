"""Time zones as players name them: by city, country, abbreviation or offset from UTC."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_date

from engine.common.language import listing, sentences, spoken, tr
from engine.common.names import fold, nearest
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise, split_list

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?::?(00|30|45)|\.(0|5|75))?")
_FRACTIONS = {"5": 30, "75": 45}
_WINTER, _SUMMER = datetime(2026, 1, 15, tzinfo=UTC), datetime(2026, 7, 15, tzinfo=UTC)
_EVERYDAY = {  # not shown
    "UTC": "UTC, GMT, Z, 協定世界時",
    "America/New_York": "EST, EDT, ET, Eastern, Eastern Time, Eastern Standard Time, ニューヨーク",
    "America/Chicago": "CST, CDT, CT, Central, Central Time, Central Standard Time",
    "America/Denver": "MST, MDT, MT, Mountain, Mountain Time, Mountain Standard Time",
    "America/Phoenix": "MST, Arizona",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, Pacific Time, Pacific Standard Time, California, ロサンゼルス",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "Pacific/Honolulu": "HST, Hawaii, ハワイ",
    "America/Toronto": "Ontario",
    "America/Halifax": "AST, ADT",
    "America/Puerto_Rico": "AST",
    "America/St_Johns": "NST, NDT",
    "America/Sao_Paulo": "BRT, São Paulo",
    "America/Mexico_City": "CDMX",
    "Europe/London": "BST, UK, Britain, Great Britain, United Kingdom, England, Scotland, Wales, イギリス, ロンドン",
    "Europe/Lisbon": "WET, WEST",
    "Europe/Berlin": "CET, CEST, MEZ, MESZ, Central European Time, ドイツ",
    "Europe/Athens": "EET, EEST",
    "Europe/Moscow": "MSK",
    "Africa/Johannesburg": "SAST",
    "Africa/Lagos": "WAT",
    "Africa/Nairobi": "EAT",
    "Asia/Kolkata": "IST, Delhi, New Delhi, Mumbai, インド",
    "Europe/Dublin": "IST",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Riyadh": "AST",
    "Asia/Dubai": "GST, UAE",
    "Asia/Karachi": "PKT",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Singapore": "SGT",
    "Asia/Manila": "PHT",
    "Asia/Hong_Kong": "HKT, 香港",
    "Asia/Shanghai": "CST, Beijing, 中国, 北京, 上海",
    "Asia/Taipei": "台湾, 台北",
    "Asia/Seoul": "KST, Korea, South Korea, 韓国, ソウル",
    "Asia/Tokyo": "JST, Japan Standard Time, Osaka, 日本, 日本時間, 日本標準時, 東京, 大阪",
    "Australia/Sydney": "AEST, AEDT, AET",
    "Australia/Brisbane": "AEST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Darwin": "ACST",
    "Australia/Perth": "AWST",
    "Pacific/Auckland": "NZST, NZDT, NZ",
}
"""Names that tzdata lacks, or reads without summer time. A name under several zones is ambiguous."""
_COUNTRY_CODES = dict.fromkeys(("US", "USA", "America", "United States of America", "アメリカ"), "US")  # not shown


def clock(zone: str) -> tzinfo:
    """The rules of a stored zone, which is a tzdata name or an offset such as UTC+5:30."""
    minutes = _offset(zone)
    return ZoneInfo(zone) if minutes is None else timezone(timedelta(minutes=minutes))


def spell(zone: str) -> str:
    """A stored zone as players see it. tzdata's fixed zones mislead by name, so they are shown as offsets."""
    if zone.startswith("Etc/") or zone in ("EST", "MST", "HST"):
        return _spell_offset(_minutes_ahead(zone, _WINTER))
    return zone


def local_time(zone: str, now: float) -> str:
    there = datetime.fromtimestamp(now, clock(zone))
    return tr("{time} on {weekday}", time=f"{there:%H:%M}", weekday=format_date(there, "EEEE", spoken()))


def meanings(typed: str) -> list[str]:
    """Every zone that the player may mean. It refuses when there is none."""
    if found := _exact(typed):
        return found
    if near := _near(typed):
        offer = tr("Did you mean {near}?", near=listing(near, "or"))
    else:
        offer = tr("Name your nearest big city, your country, or an offset from UTC-12 to UTC+14.")
    raise Refusal(sentences(tr("“{typed}” is not a time zone that I know.", typed=typed), offer))


def suggest(typed: str) -> list[str]:
    """What `meanings` makes of the text, and then the zones whose names contain it."""
    if not typed.strip():
        return list(_EVERYDAY)
    found = _exact(typed)
    if re.search(r"\d", typed):
        return found
    wanted = fold(typed)
    names = sorted((name for name in _index() if wanted in name), key=lambda name: not name.startswith(wanted))
    found += [spell(zone) for name in names for zone in _index()[name]]
    return list(dict.fromkeys(found)) or _near(typed)


def _exact(typed: str) -> list[str]:
    minutes = _offset(typed)
    if minutes is not None:
        return [_spell_offset(minutes)]
    # Folding drops hyphens, and with them the sign of a name such as Etc/GMT-9.
    if signed := re.fullmatch(r"etc/gmt([+-]\d+)", typed.strip().casefold()):
        name = f"Etc/GMT{signed[1]}"
        return [spell(name)] if name in _known() else []
    return [spell(zone) for zone in _index().get(fold(normalise(typed)), [])]


def _near(typed: str) -> list[str]:
    if re.search(r"\d", typed):
        return []
    names = [name for name in _index() if "/" not in name and len(name) > 3]
    near = nearest(typed.rpartition("/")[2], names, cutoff=80)
    return list(dict.fromkeys(spell(_index()[name][0]) for name in near))


def _offset(typed: str) -> int | None:
    found = _OFFSET.fullmatch(normalise(typed).casefold().replace(" ", ""))
    if not found:
        return None
    minutes = int(found[2]) * 60 + int(found[3] or _FRACTIONS.get(found[4], 0))
    if found[1] == "-":
        minutes = -minutes
    return minutes if -12 * 60 <= minutes <= 14 * 60 else None


def _spell_offset(minutes: int) -> str:
    if not minutes:
        return "UTC"
    hours, past = divmod(abs(minutes), 60)
    whole = f"UTC{'+' if minutes > 0 else '-'}{hours}"
    return f"{whole}:{past:02}" if past else whole


def _minutes_ahead(zone: str, day: datetime) -> int:
    return (day.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()) // timedelta(minutes=1)


@cache
def _known() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@cache
def _index() -> dict[str, list[str]]:
    """Zones by folded name. Each kind of name overrides the kinds before it."""
    named = [zone for zone in _known() if not re.search(r"[+-]\d", zone)]
    by_country: dict[str, list[str]] = {}
    for code, _, zone, *_ in _table("zone.tab"):
        by_country.setdefault(code, []).append(zone)
    current = [zone for zones in by_country.values() for zone in zones]
    index = {fold(zone.rpartition("/")[2]): [zone] for zone in [*reversed(named), *current]}
    index |= {fold(zone): [zone] for zone in named}
    countries = {name: code for code, name in _table("iso3166.tab")} | _COUNTRY_CODES
    for name, code in countries.items():
        if code in by_country:
            index[fold(name)] = index[fold(name.replace("&", "and"))] = _distinct(by_country[code])
    everyday: dict[str, list[str]] = {}
    for zone, names in _EVERYDAY.items():
        for name in split_list(names):
            everyday.setdefault(fold(name), []).append(zone)
    return index | everyday


def _distinct(zones: list[str]) -> list[str]:
    """One zone for each different clock, the best known first."""
    by_clock: dict[tuple[int, int], str] = {}
    for zone in sorted(zones, key=lambda zone: zone not in _EVERYDAY):
        by_clock.setdefault((_minutes_ahead(zone, _WINTER), _minutes_ahead(zone, _SUMMER)), zone)
    return list(by_clock.values())


def _table(name: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
