"""Maneuvers, checks and damage in a few words, for prompts, menus, sheets and the trace."""

from engine.common.markup import HOUSE, plural
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.mechanics.modifiers import Bonus
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.battle import Attack, Battle, Check, Combatant, Hit, Use
from rules.nechronica.model.maneuvers import Maneuver


def house(rule: str | None) -> str:
    return HOUSE if rule and catalogue.rules()[rule].house else ""


def cost(maneuver: Maneuver) -> str:
    words = [f"{maneuver.cost} AP"] if maneuver.cost else []
    words += [f"{maneuver.cost_madness} MP"] if maneuver.cost_madness else []
    words += [{"basic": "a basic part", "any": "a part"}[maneuver.cost_part]] if maneuver.cost_part else []
    return " + ".join(words) or "free"


def effect(maneuver: Maneuver) -> str:
    """The numbers, and the entry's own note where the numbers do not say it all."""
    numbers = [words for each in maneuver.effects if (words := _numbers(each))]
    if maneuver.text and not maneuver.has(vocabulary.Strike):
        return maneuver.text
    words = ", ".join(numbers or [each.do for each in maneuver.effects]) or (
        "" if maneuver.text else "no effect, but it can take a hit"
    )
    return f"{words}. {maneuver.text}".strip(". ")


def gist(maneuver: Maneuver) -> str:
    numbers = ", ".join(words for each in maneuver.effects if (words := _numbers(each)))
    return ", ".join(filter(None, ["manual" if maneuver.manual else numbers, cost(maneuver)]))


def full(maneuver: Maneuver) -> str:
    stats = [maneuver.timing.title()]
    if maneuver.timing != "auto" or cost(maneuver) != "free":
        stats += [cost(maneuver), f"range {maneuver.range}"]
    manual = " Manual: the Necromancer applies it." if maneuver.manual else ""
    return f"{', '.join(stats)}: {effect(maneuver).rstrip('.')}.{manual}"


def _numbers(effect: vocabulary.AnyEffect) -> str:
    match effect:
        case vocabulary.Strike():
            more: list[str] = [*effect.extras, *([f"hit {effect.hit:+}"] if effect.hit else [])]
            more += [f"chain {effect.chain}"] if effect.chain and isinstance(effect.chain, int) else []
            return ", ".join([f"{effect.type} {effect.damage}", *more])
        case vocabulary.Move():
            return f"move {effect.least}–{effect.by}" if effect.least else f"move {effect.by}"
        case vocabulary.Adjust() | vocabulary.HinderMove() | vocabulary.Defend() if effect.by:
            return f"{effect.do.replace('-', ' ')} {effect.by}"
        case vocabulary.Boost():
            return f"damage +{effect.by}"
        case vocabulary.Modify():
            return f"{effect.stat.replace('-ap', ' AP')} {effect.by:+}"
        case vocabulary.Stagger():
            return "stagger"
        case vocabulary.Spine():
            return "−1 cost next Count"
    return ""


def aimed(battle: Battle, use: Use) -> str:
    """What follows a maneuver's name to say where it is pointed."""
    answered = battle.find(use.answers)
    if answered and not use.target:
        return f" at {answered.unit}'s {answered.name}"
    words = f" at {use.target}" if use.target not in (None, use.unit) else ""
    if use.escapes:
        return f"{words} to escape"
    return words + (f" {'to' if use.target else 'at'} {use.area}" if use.area else "")


def arithmetic(dice: list[int], bonuses: list[Bonus]) -> str:
    shown = f"[{' '.join(map(str, dice))}]"
    if not bonuses:
        return shown
    sums = " ".join(f"{bonus.by:+} {bonus.source}" for bonus in bonuses)
    return f"{shown} {sums} = {max(dice) + sum(bonus.by for bonus in bonuses)}"


def prospect(battle: Battle, check: Check, shift: int = 0) -> str:
    """What the check would come to if it stood, or if it moved by `shift`."""
    results = [result + shift for result in check_and_damage.results(battle, check)]
    if check.kind != "attack":
        graded = check_and_damage.grade(results)
        return ("resists" if "success" in graded else "dismembered") if check.kind == "dismemberment" else graded
    attack = battle.attacks[-1]
    graded = check_and_damage.attack_grade(battle, attack, results[0])
    if graded == "critical failure":
        return graded
    blows = [
        _blow(battle, attack, victim, check_and_damage.results(battle, check, victim.name)[0] + shift)
        for victim in check_and_damage.in_the_way(battle, attack)
    ]
    return "; ".join(filter(None, blows)) or ("a miss" if graded == "failure" else "hits nobody")


def _blow(battle: Battle, attack: Attack, victim: Combatant, result: int) -> str:
    if result < check_and_damage.HITS:
        return ""
    place = check_and_damage.place_of_hit(battle, attack, victim, result)
    picker = {"victim": victim.name, "attacker": attack.use.unit}.get(place or "")
    words = f"hits {victim.name}" + (
        f", {picker} picks the location" if picker else f" in the {place}" if place else ""
    )
    critical = result >= check_and_damage.CRITICAL and attack.strike.type != "spirit"
    return f"critical +{result - 10}, {words}" if critical else words


def harm(battle: Battle, attack: Attack, hit: Hit) -> str:
    amount = check_and_damage.damage(battle, attack, hit)
    if not amount:
        return f"no damage to {hit.victim}"
    more: list[str] = [extra for extra in check_and_damage.extras(attack, hit) if extra != "chain"]
    more += ["ignores Defend"] if attack.strike.pierces else []
    where = f"{hit.victim}'s {hit.location}" if hit.location else hit.victim
    return f"{amount} damage to {where}" + (f" ({', '.join(more)})" if more else "")


def strength(unit: Combatant) -> str:
    return plural(unit.strength, "member" if unit.kind == "legion" else "part")
