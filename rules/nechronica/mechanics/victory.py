"""Whether the battle is decided."""

import math
from typing import Literal

from rules.nechronica.mechanics import modifiers
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant

Verdict = Literal["victory", "defeat", "helpless", "escape"]


def verdict(battle: Battle) -> Verdict | None:
    if not battle.under_way:
        return None
    pawns = [unit for unit in battle.units.values() if not unit.doll]
    awaited = battle.victory and any(pawn.status == "reserve" for pawn in pawns)
    if not (awaited or any(pawn.standing for pawn in pawns)):
        return "victory"
    fighting = [doll for doll in battle.dolls() if doll.standing]
    escaped = any(unit.doll and unit.status == "escaped" for unit in battle.units.values())
    if all(doll.broken_hearted for doll in fighting):
        return "escape" if escaped else "defeat"
    if not any(map(_has_means, fighting)):
        return "escape" if escaped else "helpless"
    return None


def _has_means(doll: Combatant) -> bool:
    maneuvers = [part.maneuver for part in doll.parts if modifiers.usable(doll, part)]
    means = (vocabulary.Strike, vocabulary.Move, vocabulary.Place, vocabulary.Repair, vocabulary.Tune, vocabulary.Break)
    return any(maneuver.timing != "auto" and (maneuver.manual or maneuver.has(*means)) for maneuver in maneuvers)


def total_threat(battle: Battle) -> int:
    """The Threat of every pawn that took part. A later form counts for half, rounded up."""
    pawns = [unit for unit in battle.units.values() if not unit.doll and unit.status != "reserve"]
    return sum(math.ceil(pawn.threat / 2) if pawn.later_form else pawn.threat for pawn in pawns)


def repair_pools(threat: int) -> tuple[int, int]:
    """How many basic parts and how many reinforcements a win over this much Threat repairs."""
    return math.ceil(threat / 4), math.ceil(threat / 8)
