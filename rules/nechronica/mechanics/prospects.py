"""What the check and the damage in hand would come to, as facts for the trace and for windows."""

from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.mechanics.check_and_damage import CRITICAL, HITS
from rules.nechronica.model.battle import Attack, Battle, Check, Combatant, Use
from rules.nechronica.model.facts import Aim, Blow, Harm, Prospect


def aim(battle: Battle, use: Use) -> Aim:
    answered = battle.find(use.answers)
    if answered and not use.target:
        return Aim(answers=(answered.unit, answered.name))
    target = None if use.target == use.unit else use.target
    return Aim(target=target, area=use.area, moving=bool(use.target), escapes=use.escapes)


def prospect(battle: Battle, check: Check, shift: int = 0) -> Prospect:
    """What the check would come to if it stood, or if it moved by `shift`."""
    shift = 0 if check.set_to else shift
    results = [result + shift for result in check_and_damage.results(battle, check)]
    if check.kind == "dismemberment":
        return Prospect(result="resists" if max(results) >= HITS else "dismembered")
    if check.kind != "attack":
        return Prospect(result=check_and_damage.grade(results))

    attack = battle.attacks[-1]
    grade = check_and_damage.attack_grade(battle, attack, results[0])
    if grade == "critical failure":  # not shown
        return Prospect(result=grade)
    blows = []
    for victim in check_and_damage.in_the_way(battle, attack):
        result = check_and_damage.results(battle, check, victim.name)[0] + shift
        if result >= check_and_damage.needed(battle, attack, victim.name):
            blows.append(_blow(battle, attack, victim, result))
    if blows:
        return Prospect(result="hits", blows=tuple(blows))
    if grade == "failure" and results[0] >= HITS:
        return Prospect(result="miss", needs=check_and_damage.needed(battle, attack))
    return Prospect(result="miss" if grade == "failure" else "hits-nobody")


def harm(battle: Battle, attack: Attack) -> tuple[Harm, ...]:
    found = []
    for hit in attack.hits:
        amount = check_and_damage.damage(battle, attack, hit)
        extras = tuple(extra for extra in check_and_damage.extras(attack, hit) if extra != "chain")
        coming = Harm(
            victim=hit.victim, amount=amount, location=hit.location, extras=extras, pierces=attack.strike.pierces
        )
        found.append(coming if amount else Harm(victim=hit.victim))
    return tuple(found)


def _blow(battle: Battle, attack: Attack, victim: Combatant, result: int) -> Blow:
    critical = result - 10 if result >= CRITICAL and attack.strike.type != "spirit" else 0
    match check_and_damage.place_of_hit(battle, attack, victim, result):
        case "victim":
            return Blow(victim=victim.name, picker=victim.name, critical=critical)
        case "attacker":
            return Blow(victim=victim.name, picker=attack.use.unit, critical=critical)
        case location:
            return Blow(victim=victim.name, location=location, critical=critical)
