"""The eight special rules whose effects are known. Any other tag is mentioned, and never guessed at."""

import re
from functools import lru_cache
from typing import Literal

from engine.common.refusal import Refusal
from engine.common.typed_text import normalise, split_list
from rules.voidsiege.model.battle import Battle, Boost, BoostStat, Declared, Unit
from rules.voidsiege.model.geometry import within
from rules.voidsiege.model.profiles import Weapon
from rules.voidsiege.model.words import find, listing, tr, trn

Special = Literal["Will of the Masters", "Horde Rule", "Toxic", "Fissure", "Marked", "Drag", "Imperfect Host", "Schism"]
WILL: Special = "Will of the Masters"  # not shown
HORDE: Special = "Horde Rule"  # not shown
HOST: Special = "Imperfect Host"  # not shown
_SPELLINGS: dict[str, Special] = {  # not shown
    "Will of the Masters": "Will of the Masters",
    "Horde Rule": "Horde Rule",
    "Horde": "Horde Rule",
    "Toxic": "Toxic",
    "Fissure": "Fissure",
    "Marked": "Marked",
    "Drag": "Drag",
    "Imperfect Host": "Imperfect Host",
    "Schism": "Schism",
    "Schism (Host)": "Schism",
}
MAX_TOKENS, TOXIC_RANGE = 6, 8
HORDE_RETURNS = 5
"""A lost model comes back on this or more."""
_STATS: dict[str, BoostStat] = {"RoF": "dice", "Att": "dice", "Force": "force", "Range": "range"}
_OPTION = re.compile(r"(?:(?:drop|will of the masters|will|schism)\W*)?(.*?)(?: ?[x×*] ?([1-9]))?", re.IGNORECASE)


@lru_cache(maxsize=1024)
def _known(tag: str) -> Special | None:
    return _SPELLINGS.get(find(tag.rstrip("."), _SPELLINGS) or "")


def has(rule: Special, unit: Unit, weapon: Weapon | None = None) -> bool:
    """A weapon's rule that is written on the unit counts for all its weapons."""
    tags = unit.profile.rules + weapon.rules if weapon else unit.profile.rules
    return rule in map(_known, tags)


def unplayed(battle: Battle, unit: Unit, weapon: str | None) -> list[str]:
    """The tags that the players must apply for themselves."""
    tags = [*unit.profile.rules, *(unit.weapon(weapon).rules if weapon else ())]
    return [tag for tag in tags if not (battle.measured and _known(tag))]


def poisoners(battle: Battle, unit: Unit) -> list[Unit]:
    found = []
    for other in battle.units.values():
        if other.profile.rules and other.present and other is not unit and has("Toxic", other):
            affects = other.seat != unit.seat or battle.settings.toxic_friends
            if affects and within(other.at, unit.at, TOXIC_RANGE):
                found.append(other)
    return found


def marked_after(attacker: Unit, weapon: Weapon, marked: int, by_mark: bool) -> int:
    """A target's Marked tokens after it takes damage. An attack that needed them to reach uses them up."""
    if has("Marked", attacker, weapon):
        return min(MAX_TOKENS, marked + 1)
    return 0 if by_mark else marked


def options(unit: Unit, attacks: bool, melee: bool) -> list[str]:
    """What this unit could add to a declaration."""
    drops = [f"Drop {name}" for name in unit.restrictions] if has(WILL, unit) else []  # not shown
    schism = attacks and unit.host and any(has("Schism", unit, weapon) for weapon in unit.profile.weapons)
    stats = ("Att", "Force") if melee else ("RoF", "Force", "Range")
    return [*drops, *(f"Schism {stat}" for stat in stats if schism)]  # not shown


def options_in_full(unit: Unit, attacks: bool, melee: bool) -> list[str]:
    """The same, with each number of Schism tokens that the unit could spend."""
    found = []
    for option in options(unit, attacks, melee):
        found.append(option)
        if option.startswith("Schism"):
            found += [f"{option} ×{tokens}" for tokens in range(2, min(unit.host, unit.models) + 1)]
    return found


def read_options(declared: Declared, unit: Unit, typed: str | None, attacks: bool) -> None:
    """Put a dropped restriction and any Schism boosts on `declared`, or refuse."""
    if not typed:
        return
    known = options(unit, attacks, declared.charge)
    by_object = {option.partition(" ")[2]: option for option in known}
    for word in split_list(typed, also=";"):
        if find(word, ["none"]):
            continue
        parsed = _OPTION.fullmatch(normalise(word))
        in_full = find(parsed[1], known) if parsed else None
        name = find(in_full.partition(" ")[2] if in_full else parsed[1], by_object) if parsed else None
        if parsed is None or name is None:
            raise Refusal(
                tr(
                    "{unit} cannot take the option “{word}”. It can take {known}.",
                    unit=unit.name,
                    word=word,
                    known=listing(known, "or"),
                )
            )
        if by_object[name].startswith("Schism"):
            declared.boosts += [Boost(stat=_STATS[name]) for _ in range(int(parsed[2] or 1))]
        elif declared.dropped or parsed[2]:
            raise Refusal(tr("{unit} can drop only one restriction at a time.", unit=unit.name), "vs.gap.will")
        else:
            declared.dropped = name
    if len(declared.boosts) > min(unit.host, unit.models):
        raise Refusal(
            trn(
                "That is {boosts} Schism tokens. {unit} holds {host}, and can spend one for each model: it "
                "has {n} model.",
                "That is {boosts} Schism tokens. {unit} holds {host}, and can spend one for each model: it "
                "has {n} models.",
                unit.models,
                boosts=len(declared.boosts),
                unit=unit.name,
                host=unit.host,
            ),
            "vs.sr.schism",
        )
