"""Questions about one point of the rules, which the topics of data/phrases.toml know by their cues."""

import re
from itertools import pairwise

from rules.voidsiege.lookup.mentions import ROLLS, Reading, is_command
from rules.voidsiege.lookup.phrases import tables
from rules.voidsiege.lookup.questions import Point


def _last_person(reading: Reading, *cues: str) -> str | None:
    """Find who was last named before the first of these cues."""
    at = next((at for at, name in enumerate(reading.names) if name in cues), 0)
    people = [name for name in reading.names[:at] if name in ("me", "mine", "enemy", "they")]
    return people[-1].replace("mine", "me") if people else None


def _traits(reading: Reading) -> set[str]:
    """What the cues alone do not say, since it rests on their order."""
    names, mentions = reading.names, reading.mentions
    responder = _last_person(reading, "respond", "response")
    goer = next((each.text.split()[0] for each in reading.phrases if each.name == "next-go"), None)
    same_side = (responder in ("enemy", "they")) == (goer in ("he", "they"))
    engaged = names.index("engaged") if "engaged" in names else 0
    shot = next((each.at for each in mentions if each.name == "Shoot"), len(names))
    between = {*names[shot + 1 : engaged]}
    at_engaged = bool(between & {"unit", "enemy", "them"}) and not between & {"me", "mine", "with", "with-them"}
    leader = next((name for name in names[reading.opens :] if name in ("Charge", "defender", "itself")), None)
    removed_first = [name for name in names if name in ("clear", "return-fire")] == ["clear", "return-fire"]
    traits = {
        "does": not reading.has("may") or "does" in names or reading.phrases[reading.opens].text.startswith("do"),
        "command": bool(mentions),
        "no-command": not mentions,
        "own-target": names[-2:] == ["Shoot", "friend"]
        and reading.phrases[-1].text.startswith(("my own", "your own", "friendl")),
        "while-given": len(mentions) == 2
        and mentions[0].name == "Move"
        and mentions[1].side != "enemy"
        and not mentions[1].past
        and bool({"when", "while"} & {*mentions[1].phrase.before}),
        "removed-first": removed_first,
        "not-removed-first": not removed_first,
        "one-command": len({each.name for each in mentions}) == 1,
        "own": not reading.has("enemy", "them", "they"),
        "foreign": any(each.side in ("enemy", "they") for each in mentions),
        "my-cp": _last_person(reading, "no-cp") in ("me", None) and reading.asker == "me",
        "i-responded": same_side,
        "he-responded": not same_side,
        "engaged-target": at_engaged,
        "own-engaged": not at_engaged
        and _last_person(reading, "engaged") in (None, reading.asker or "me")
        and not reading.has("them"),
        "edge-target": "edge" in names
        and bool(mentions)
        and mentions[0].at < names.index("edge")
        and "with" not in names
        and reading.asker == mentions[0].side,
        "response-leads": names[reading.opens + 1 :][:1] == ["response"],
        "shoot-restriction": any(pair == ("Shoot", "restriction") for pair in pairwise(names)),
        "moves-last": bool(mentions) and (mentions[-1].name == "Move") != ("after" in mentions[-1].lead),
        "full": any(each.name == "rof" and each.text.startswith(("full", "normal", "all")) for each in reading.phrases),
        "defender-leads": leader in ("defender", "itself"),
        "charger-leads": leader == "Charge" and not any(each.phrase.text == "charged" for each in reading.asking),
        "wiped": any(
            each.text.startswith(("wip", "destr")) or each.after in ("the", "all")
            for each in reading.phrases
            if each.name == "dead"
        ),
    }
    return {name for name, holds in traits.items() if holds}


def topic(reading: Reading) -> Point | None:
    traits = _traits(reading)
    anywhere = {name.replace(" ", "_") for name in reading.names} | traits
    asking = {name.replace(" ", "_") for name in reading.names[reading.opens :]}
    for row in tables()["topics"]["list"]:
        needs = [(need.rstrip("?").split("/"), need.endswith("?")) for need in row["needs"].split()]
        if not all((asking if asked else anywhere).intersection(either) for either, asked in needs):
            continue
        known = {name.replace("_", " ") for name in re.findall(r"[\w-]+", f"{row['needs']} {row.get('allows', '')}")}
        named = {name for name in reading.names if is_command(name)}
        if reading.has_only(*known) and ("command" in known or named <= known):
            commands = dict.fromkeys(each.command for each in reading.mentions if each.name not in ROLLS)
            numbers = (int(each.text) for each in reading.phrases if each.text.isdecimal() and len(each.text) < 3)
            return Point(row["fact"], row.get("opposite", False), tuple(commands), tuple(numbers))
    return None
