"""The eight special rules whose effects are known. Any other tag is mentioned, and never guessed at."""

import re
from typing import Literal

from engine.names import find
from engine.refusal import Refusal
from engine.text import listing
from rules.voidsiege.geometry import within
from rules.voidsiege.model import Battle, Declared, Unit
from rules.voidsiege.profiles import Weapon

Special = Literal["Will of the Masters", "Horde Rule", "Toxic", "Fissure", "Marked", "Drag", "Imperfect Host", "Schism"]
_SPELLINGS: dict[str, Special] = {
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
Stat = Literal["dice", "force", "range"]
_STATS: dict[str, Stat] = {"RoF": "dice", "Att": "dice", "Force": "force", "Range": "range"}


def _known(tag: str) -> Special | None:
    return _SPELLINGS.get(find(tag.rstrip("."), _SPELLINGS) or "")


def has(rule: Special, unit: Unit, weapon: Weapon | None = None) -> bool:
    """A weapon's rule that is written on the unit counts for all its weapons."""
    tags = [*unit.profile.rules, *(weapon.rules if weapon else ())]
    return any(_known(tag) == rule for tag in tags)


def unplayed(battle: Battle, unit: Unit, weapon: str | None) -> list[str]:
    """The tags that the players must apply for themselves."""
    tags = [*unit.profile.rules, *(unit.weapon(weapon).rules if weapon else ())]
    return [tag for tag in tags if not (battle.measured and _known(tag))]


def poisoners(battle: Battle, unit: Unit) -> list[Unit]:
    sources = (other for other in battle.units.values() if other.profile.rules and other.present and other is not unit)
    near = (other for other in sources if within(other.at, unit.at, TOXIC_RANGE) and has("Toxic", other))
    return [other for other in near if other.seat != unit.seat or battle.settings.toxic_friends]


def options(unit: Unit, attacks: bool, melee: bool) -> list[str]:
    """What this unit could add to a declaration."""
    drops = [f"Drop {name}" for name in unit.restrictions] if has("Will of the Masters", unit) else []
    schism = attacks and unit.host and any(has("Schism", unit, weapon) for weapon in unit.profile.weapons)
    stats = ("Att", "Force") if melee else ("RoF", "Force", "Range")
    return [*drops, *(f"Schism {stat}" for stat in stats if schism)]


def read_options(declared: Declared, unit: Unit, typed: str | None, attacks: bool) -> None:
    known = options(unit, attacks, declared.charge)
    for word in filter(None, map(str.strip, re.split("[,;]", typed or ""))):
        bare = re.sub(r"(?i)^(drop|will( of the masters)?|schism)\W*", "", word)
        found = next((each for each in known if find(bare, [each.partition(" ")[2]])), None)
        if found and found.startswith("Drop") and not declared.dropped:
            declared.dropped = found.partition(" ")[2]
        elif found and found.startswith("Schism") and not declared.schism:
            declared.schism = _STATS[found.partition(" ")[2]]
        elif not find(word, ["none"]):
            raise Refusal(
                f"{unit.name} cannot take the option “{word}”. It can take {listing(known, 'or')}, one of each kind."
            )
