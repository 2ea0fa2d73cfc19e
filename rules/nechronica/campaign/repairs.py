"""Mending parts between battles, and the party's two pools that pay for it after a win."""

from collections.abc import Sequence

from engine.common.refusal import Refusal
from rules.nechronica.declaring.legality import named
from rules.nechronica.mechanics import parts_and_fetters
from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Battle, Combatant, Part
from rules.nechronica.model.campaign import RepairPool
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.words import hint, tr

RULE = "nc.end.repair"


def broken(doll: Combatant) -> list[Part]:
    """Best first. A Treasure is never among them."""
    return parts_and_fetters.repairable(doll, "any", None)


def broken_part(doll: Combatant, typed: str, besides: Sequence[Part] = ()) -> Part:
    """Find a broken copy of the part, other than those already chosen."""
    copies = [doll.parts[index] for index in named(doll, typed)]
    if not copies:
        near = hint(typed, dict.fromkeys(part.name for part in broken(doll)))
        raise Refusal(tr("{doll} has no part called “{typed}”. {hint}", doll=doll.name, typed=typed, hint=near).strip())
    part = next((each for each in copies if each.broken and all(each is not other for other in besides)), None)
    if part is None and any(each.broken for each in copies):
        raise Refusal(tr("You named {part} more often than {doll} has it broken.", part=copies[0].name, doll=doll.name))
    if part is None:
        raise Refusal(tr("{doll}'s {part} is not broken.", doll=doll.name, part=copies[0].name))
    if parts_and_fetters.is_treasure(part):
        raise Refusal(tr("A Treasure is never repaired. She has to find another."), RULE)
    return part


def sort_of(part: Part) -> RepairPool:
    return "basic" if part.maneuver.category == "basic" else "reinforcement"


def pool_for(battle: Battle, part: Part) -> RepairPool | None:
    """Reinforcement repairs go to basic parts only once nobody needs them. Never the other way round."""
    left = battle.campaign.repairs
    if left[sort_of(part)]:
        return sort_of(part)
    needed = any(sort_of(each) == "reinforcement" for doll in battle.dolls() for each in broken(doll))
    return "reinforcement" if left["reinforcement"] and not needed else None


def any_usable(battle: Battle) -> bool:
    return any(pool_for(battle, part) for doll in battle.dolls() for part in broken(doll))


def draw_on_pool(battle: Battle, part: Part) -> None:
    pool = pool_for(battle, part)
    if pool:
        battle.campaign.repairs[pool] -= 1
    elif sort_of(part) == "basic" and battle.campaign.repairs["reinforcement"]:
        raise Refusal(
            tr(
                "No basic repairs are left. Reinforcement repairs go to basic parts only once no "
                "reinforcement is broken."
            ),
            RULE,
        )
    elif sort_of(part) == "basic":
        raise Refusal(tr("The party has no basic repairs left. Favor can still mend it."), RULE)
    else:
        raise Refusal(tr("The party has no reinforcement repairs left. Favor can still mend it."), RULE)


def swaps(doll: Combatant, part: Part) -> list[Maneuver]:
    """Of the same category, of the same tier or lower, and not one that she has."""
    old = part.maneuver
    alike = [each for each in lacking(doll) if each.category == old.category and 0 < each.tier <= old.tier]
    return sorted(alike, key=lambda each: -each.tier)


def lacking(doll: Combatant) -> list[Maneuver]:
    owned = {part.maneuver.name for part in doll.parts}
    return [each for each in catalogue.maneuvers().values() if each.name not in owned]


def swap(doll: Combatant, part: Part, typed: str) -> Part:
    new = catalogue.find_maneuver(typed)
    if new is None or new not in swaps(doll, part):
        raise Refusal(
            tr(
                "{part} cannot be swapped for “{typed}”. A broken reinforcement gives way to a part of the "
                "same category, of the same tier or lower, that she does not have.",
                part=part.name,
                typed=typed,
            ),
            RULE,
        )
    fitted = Part(name=new.name, location=new.location or part.location)
    doll.refit([fitted if each is part else each for each in doll.parts])
    return fitted
