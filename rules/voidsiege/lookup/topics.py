"""Questions about one point of the rules, which data/topics.toml knows by their cues."""

import re
import tomllib
from functools import cache
from typing import Any

from rules.voidsiege.lookup.mentions import ROLLS, SIDES
from rules.voidsiege.lookup.phrases import is_command
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.reading import Reading
from rules.voidsiege.model.commands import data


@cache
def topics() -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = tomllib.loads(data("topics.toml"))["topics"]
    return rows


def _last_side(reading: Reading, *cues: str) -> str | None:
    """Find who was last named before the first of these cues."""
    at = next((at for at, name in enumerate(reading.names) if name in cues), 0)
    return next((SIDES[name] for name in reversed(reading.names[:at]) if name in SIDES), None)


def _is_responders_go(reading: Reading) -> bool:
    """Whether the go that is asked about is that of the player who responded."""
    goer = next((each.text.split() for each in reading.phrases if each.name == "next-go"), None)
    return (_last_side(reading, "respond", "response") in ("enemy", "they")) == (
        goer is not None and not {"he", "they", "opponent", "enemy"}.isdisjoint(goer)
    )


def _is_target_engaged(reading: Reading) -> bool:
    """Tell "shoot a unit in melee" from "shoot with a unit in melee"."""
    shot, engaged = reading.find("Shoot"), reading.find("engaged")
    between = {*reading.names[shot:engaged]} if shot and engaged else set()
    has_object = bool(between) and reading.names[(shot or 0) + 1] in ("unit", "enemy", "them")
    return has_object and not between & {"with", "with-them", "when", "while"}


def _is_one_command(reading: Reading) -> bool:
    """Tell "do I move when I Ditch?" from "can I move if I have Ditched?"."""
    last = reading.mentions[-1]
    return last.side != "enemy" and not last.past and bool({"when", "while"} & {*last.phrase.before})


def _traits(reading: Reading) -> set[str]:
    """List what a topic may need besides cues and commands."""
    mentions, asker = reading.mentions, reading.asker or "me"
    kills = [each for each in reading.phrases if each.name == "dead"]
    traits = {
        "does": not reading.has("may") or reading.phrases[reading.opens].text.startswith("do"),
        "command": bool(mentions),
        "one-command": len({each.name for each in mentions}) == 1,
        "own": not reading.has("enemy", "them", "they"),
        "foreign": any(each.side in ("enemy", "they") for each in mentions),
        "asker-spent": (_last_side(reading, "no-cp") or "me") == asker,
        "asker-engaged": _last_side(reading, "engaged") in (None, asker) and not _is_target_engaged(reading),
        "target-engaged": _is_target_engaged(reading),
        "responders-go": _is_responders_go(reading),
        "while-given": len(mentions) == 2 and _is_one_command(reading),
        "moves-last": bool(mentions) and (mentions[-1].name == "Move") != ("after" in mentions[-1].lead),
        "charger": any(each.text == "charger" and each.after not in ("", ";") for each in reading.phrases),
        "wiped": any(each.text.startswith(("wip", "destr")) or each.after in ("the", "all") for each in kills),
    }
    return {name for name, holds in traits.items() if holds}


def _fits(row: dict[str, Any], reading: Reading, traits: set[str]) -> bool:
    names = [name.replace(" ", "_") for name in reading.names]
    anywhere, asking = {*names, *traits}, {*names[reading.opens :]}
    for need in row["needs"].split():
        if (asking if need.endswith("?") else anywhere).isdisjoint(need.rstrip("?").split("/")):
            return False
    if anywhere.intersection(row.get("bars", "").split()):
        return False
    if reading.has_two_sides and not row.get("two-sided"):
        return False
    left = iter(names)
    if not all(any(name in step.split("/") for name in left) for step in row.get("order", "").split()):
        return False
    known = {name.replace("_", " ") for name in re.findall(r"[\w-]+", f"{row['needs']} {row.get('allows', '')}")}
    return reading.has_only(*known) and ("command" in known or {*filter(is_command, reading.names)} <= known)


def topic(reading: Reading) -> Point | None:
    traits = _traits(reading)
    row = next((row for row in topics() if _fits(row, reading, traits)), None)
    if row is None:
        return None
    commands = dict.fromkeys(each.command for each in reading.mentions if each.name not in ROLLS)
    numbers = (int(each.text) for each in reading.phrases if each.text.isdecimal() and len(each.text) < 3)
    return Point(row["fact"], row.get("opposite", False), tuple(commands), tuple(numbers))
