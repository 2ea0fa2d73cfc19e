"""Which parts and fetters an effect can reach, and which a player would miss least."""

from rules.nechronica.mechanics import modifiers
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.terms import LOCATIONS, MAD, TREASURE, LocationName, distance

_REINFORCEMENTS = ("armament", "mutation", "enhancement", "home-made")
_LAST_WEAPON, _NEEDED = 20, 5


def is_treasure(part: Part) -> bool:
    return part.maneuver.category == "treasure"


def worth(part: Part) -> int:
    """Blanks are given up first, and AP parts and the Treasure last."""
    maneuver = part.maneuver
    if is_treasure(part):
        return 5
    if any(isinstance(effect, vocabulary.Modify) and effect.stat == "max-ap" for effect in maneuver.standing):
        return 4
    if not (maneuver.all_effects or maneuver.manual or maneuver.on):
        return 0
    return (2 if maneuver.category == "basic" else 3) - part.spent


def last_weapon(unit: Combatant) -> Part | None:
    """The attack that a pawn keeps until nothing else is left. Without one it could only stand there."""
    return None if unit.doll else max(reversed(_weapons(unit)), key=worth, default=None)


def _weapons(unit: Combatant) -> list[Part]:
    return [part for part in unit.intact() if part.maneuver.attack_type and part.maneuver.timing != "auto"]


def _in_reach(battle: Battle, unit: Combatant) -> list[Part]:
    """List its attacks that have an enemy in range where it stands."""
    gaps = {
        distance(unit.area, other.area) for other in battle.units.values() if other.opposes(unit) and other.standing
    }
    ranged = [(part, part.maneuver.range) for part in _weapons(unit) if part.maneuver.range[0].isdigit()]
    return [part for part, reach in ranged if any(int(reach[0]) <= gap <= int(reach[-1]) for gap in gaps)]


def _legs(unit: Combatant) -> list[Part]:
    """List the parts with which it can move itself as an Action."""
    moves = [part for part in unit.intact() if part.maneuver.has(vocabulary.Move) and "action" in part.maneuver.windows]
    return [part for part in moves if part.maneuver.range[0] in "s0" and part.maneuver.target != "other"]


def _last_of(kind: list[Part], at_risk: list[Part]) -> Part | None:
    """Find the part that would be the last of its kind to break. There is none if one of them is out of danger."""
    exposed = [part for part in at_risk if any(part is each for each in kind)]
    return exposed[-1] if kind and len(exposed) == len(kind) else None


def strands(unit: Combatant, broken: list[Part]) -> bool:
    """Say whether losing these parts would take its last attack or its last Move."""
    return bool(_last_of(_weapons(unit), broken) or _last_of(_legs(unit), broken))


def by_cost(unit: Combatant, places: list[LocationName], amount: int, worst: bool = False) -> list[LocationName]:
    """Locations, starting with the one where this damage would cost her least, or most."""
    kept = last_weapon(unit)

    def loss(place: LocationName) -> int:
        broken = breakable(unit, location=place)[: max(1, amount)]
        lost = sum(1 + (_LAST_WEAPON if part is kept else worth(part)) for part in broken)
        return lost + _NEEDED * strands(unit, broken)

    # What an attacker is offered must not depend on parts that are hidden from her.
    return places if worst and unit.hidden else sorted(places, key=loss, reverse=worst)


def beside(unit: Combatant, place: LocationName) -> list[LocationName]:
    """Where Explosive damage can spread."""
    return [each for each in unit.locations() if abs(LOCATIONS.index(each) - LOCATIONS.index(place)) == 1]


def break_off(battle: Battle, unit: Combatant, parts: list[Part], by_action: bool) -> None:
    by_action &= battle.settings.dying_blows
    unfazed = modifiers.has_trait(battle, unit, "unfazed")
    for part in parts:
        part.broken = True
        part.lingers = "count" if by_action else None
        if unfazed:
            part.lingers = "round"
    unit.lingers = by_action and not unit.strength


def _in_break_order(unit: Combatant, location: LocationName | None, battle: Battle | None) -> list[Part]:
    """What it needs in order to act goes last: a Move, an attack, and an attack that can reach from here."""
    kept = last_weapon(unit)
    parts = sorted(unit.intact(location), key=lambda part: (part is kept, worth(part), not part.spent))
    move, weapon = _last_of(_legs(unit), parts), kept or _last_of(_weapons(unit), parts)
    reaching = _last_of(_in_reach(battle, unit), parts) if battle else None
    return sorted(
        parts, key=lambda part: (unit.doll and is_treasure(part), part is reaching, part is weapon, part is move)
    )


def breakable(
    unit: Combatant, among: str = "any", location: LocationName | None = None, battle: Battle | None = None
) -> list[Part]:
    """List the parts that could break, starting with those it would miss least. `battle` shows what is in range."""
    parts = _in_break_order(unit, location, battle)
    basic = [part for part in parts if part.maneuver.category == "basic"]
    if among == "humblest" and not basic:
        others = [part for part in parts if not is_treasure(part)]
        return [part for part in others if part.maneuver.tier == min(other.maneuver.tier for other in others)]
    return parts if among == "any" else basic


def to_break(effect: vocabulary.Break, user: Combatant, victim: Combatant) -> int:
    """How many parts, or members, this effect takes from one victim."""
    if effect.wipes_legions and victim.kind == "legion":
        return victim.members
    if effect.among == "humblest" and not breakable(victim, "basic"):
        return 1
    match effect.per:
        case "memory":
            return effect.count * victim.memories if victim.doll else 0
        case "psychedelic-skill":
            return effect.count * sum(part.maneuver.group == "Psychedelic" for part in victim.parts)
        case "enhancement":
            return effect.count * sum(part.maneuver.category == "enhancement" for part in victim.intact())
        case "users-loss":
            lost = [part.location for part in user.parts if part.broken]
            return effect.count * max(map(lost.count, lost), default=0)
    return effect.count


def all_down(battle: Battle) -> bool:
    """Whether every sister is Annihilated or Broken-Hearted. From then on, nobody can be brought back."""
    sisters = [unit for unit in battle.units.values() if unit.doll and unit.status in ("field", "escaped")]
    return all(sister.broken_hearted or not sister.strength for sister in sisters)


def repairable(unit: Combatant, among: str, source: Part | None) -> list[Part]:
    """`source` is the part that does the repairing."""

    def fits(part: Part) -> bool:
        maneuver = part.maneuver
        return {
            "any": True,
            "basic": maneuver.category == "basic",
            "basic-here": maneuver.category == "basic" and bool(source and source.location == part.location),
            "reinforcement": maneuver.category in _REINFORCEMENTS,
            "weapon": maneuver.attack_type in ("melee", "ranged"),
            "itself": part is source,
            "entrails": maneuver.name == "Entrails",
        }[among]

    # A part whose breaking gave a boon, such as Limiter, stays broken while the boon lasts.
    lasting = [name for name, boon in unit.boons.items() if boon[0].lasts == "battle"]
    broken = [part for part in unit.parts if part.broken and not is_treasure(part) and part.name not in lasting]
    return sorted(filter(fits, broken), key=worth, reverse=True)


def tunable(unit: Combatant) -> list[Part]:
    dead = [part for part in unit.parts if not modifiers.usable(unit, part) and not is_treasure(part)]
    return sorted(dead, key=worth, reverse=True)


def refreshable(unit: Combatant) -> list[Part]:
    spent = [part for part in unit.parts if part.spent and part.maneuver.timing in ("rapid", "check", "damage")]
    return [part for part in spent if not part.maneuver.has(vocabulary.Refresh)]


def with_room(unit: Combatant) -> list[Fetter]:
    """The fetters that can take a Madness Point, calmest first. The Treasure's loses a tie: its madness costs AP."""
    roomy = [fetter for fetter in unit.fetters if fetter.madness < MAD]
    return sorted(roomy, key=lambda fetter: (fetter.madness, fetter.toward == TREASURE))


def room(unit: Combatant) -> int:
    return 0 if unit.broken_hearted else sum(MAD - fetter.madness for fetter in unit.fetters)


def soothable(unit: Combatant) -> list[Fetter]:
    """The most strained first. In a tie, one whose madness would bite as the battle ends."""
    strained = [fetter for fetter in unit.fetters if fetter.madness and unit.recovered < unit.memories]
    return sorted(
        strained, key=lambda each: (-each.madness, not (each.mad and catalogue.fetters()[each.type].at("battle-end")))
    )


def soothed_by(effect: vocabulary.Soothe, user: Combatant, unit: Combatant) -> list[Fetter]:
    if effect.among == "mad":
        return [fetter for fetter in soothable(unit) if fetter.madness >= MAD]
    return [fetter for fetter in soothable(unit) if effect.among == "any" or fetter.toward == user.name]


def recipients(battle: Battle, effect: vocabulary.Effect, user: Combatant, target: Combatant | None) -> list[Combatant]:
    found = _named(battle, effect, user, target)
    if effect.within is not None:
        found = [unit for unit in found if distance(unit.area, user.area) <= effect.within]
    if isinstance(effect, vocabulary.Repair) and all_down(battle):
        found = [unit for unit in found if unit.strength]
    return found


def _named(battle: Battle, effect: vocabulary.Effect, user: Combatant, target: Combatant | None) -> list[Combatant]:
    match effect.who:
        case "target":
            return [target or user]
        case "user":
            return [user]
        case "sisters":
            return battle.dolls() if user.doll else [user]
        case "other-sisters":
            return [doll for doll in battle.dolls() if user.doll and doll is not user]
        case "dolls":
            return battle.dolls()
        case "allies":
            return [unit for unit in battle.standing() if not unit.opposes(user)]
        case "enemies-here":
            return [unit for unit in battle.standing(user.area) if unit.opposes(user)]
        case "sisters-here":
            return [unit for unit in battle.standing(user.area) if unit.doll and unit is not user]
        case "everyone":
            return battle.standing()


def speakers(effect: vocabulary.Converse, user: Combatant, target: Combatant) -> list[tuple[Combatant, Combatant]]:
    """Who rolls toward whom."""
    pairs = {"user": [(user, target)], "target": [(target, user)], "both": [(user, target), (target, user)]}
    return [(one, other) for one, other in pairs[effect.rolls] if one.fetter(other.name) and not other.broken_hearted]
