"""Units typed as a line of words, such as "move 6, resolve 3"."""

import re
from typing import Any

from engine.common.language import keyword, keywords
from engine.common.names import unused
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import COMMAS, normalise, split_list
from engine.parts.rosters import Addition, Roster
from engine.uploads.user_files import validate
from rules.voidsiege.declaring.destinations import point
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.profiles import Profile
from rules.voidsiege.model.words import find, match, series, tr
from rules.voidsiege.rosters import files

_STAT = re.compile(r"([^\W\d_]+)\s*[:=]?\s*(\d+(?:\.\d+)?)\"?", re.IGNORECASE)
_WEAPON = re.compile(
    r'(.+?)\s+((?:(?:range|rof|att|force|射程|連射数|攻撃回数|威力)\s*[:=]?\s*[\d.]+"?\s*)+)(.*)', re.IGNORECASE
)
_STATS = keywords("models", "move", "resolve", "hp", "lock", "cost", "shield")
_ARMS = keywords("range", "rof", "att", "force")


def figures(typed: str, known: tuple[str, ...]) -> dict[str, Any]:
    words = normalise(typed)
    if stray := _STAT.sub("", words).strip(f" ;{COMMAS}"):
        raise Refusal(
            tr(
                "I cannot read “{stray}”. Write each figure as a word and a number: {known}.",
                stray=stray,
                known=series(map(keyword, known)),
            )
        )
    return {match(name, known, tr("figure")): value for name, value in _STAT.findall(words)}


def restated(profile: Profile, typed: str) -> Profile:
    return validate(Profile, entry(profile) | figures(typed, _STATS), tr("That"))


def entry(profile: Profile) -> dict[str, Any]:
    """A fresh unit of this kind."""
    return profile.model_dump(
        mode="json", exclude={"at", "cover", "lost", "damage", "restrictions", "host", "marked"}, exclude_defaults=True
    )


def templates(battle: Battle) -> dict[str, Profile]:
    starters = {unit.name: unit for force in files.starters().values() for unit in force.units}
    return starters | {name: unit.profile for name, unit in battle.units.items()}


def template(battle: Battle, typed: str) -> Profile:
    known = templates(battle)
    return known[match(typed, known, tr("unit to copy"))]


def add(battle: Battle, seat: Seat, addition: Addition) -> Roster:
    """A new unit or, given the name of one's own, changes to it."""
    mine = find(addition.name or "", [unit.name for unit in battle.units.values() if unit.seat == seat])
    if not (addition.template or mine or (addition.name and addition.stats)):
        raise Refusal(
            tr("Give a `template` to copy, or a `name` and `stats`, as in: models 5, move 5, resolve 3, hp 1, lock 3.")
        )
    base = {}
    if addition.template:
        base = entry(template(battle, addition.template))
    elif mine:
        base = battle.units[mine].profile.model_dump()
    unit: dict[str, Any] = (
        base | figures(addition.stats or "", _STATS) | {"name": addition.name or unused(base["name"], battle.units)}
    )
    unit |= {"models": addition.number} if addition.number is not None else {}
    unit |= {"at": point(addition.at)} if addition.at else {}
    for part in split_list(addition.parts):
        if found := _WEAPON.fullmatch(part):
            weapons: list[dict[str, Any]] = unit.get("weapons", [])
            weapon = {"name": found[1], "rules": [found[3]] if found[3] else [], **figures(found[2], _ARMS)}
            unit["weapons"] = [*(w for w in weapons if not find(w["name"], [found[1]])), weapon]
        elif _STAT.fullmatch(part) and find(part.split()[0], _ARMS):
            raise Refusal(
                tr("Keep a weapon's figures together, as in: Rifle range 18 rof 1 force 2, Knife att 1 force 2.")
            )
        else:
            unit["rules"] = [*unit.get("rules", []), part]
    return Roster([validate(Profile, unit, tr("That")).model_dump(mode="json", exclude_defaults=True)], replace=False)
