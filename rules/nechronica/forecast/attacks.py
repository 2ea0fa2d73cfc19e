"""The forecast of a maneuver: each face of each die, followed through its Chain and all that it sets off.

A choice on the way is made as silence would make it, except that every Chain and optional attack is taken.
"""

from functools import partial

from engine.odds import chances
from engine.odds.chances import Spread
from rules.nechronica.declaring.legality import maneuver_of
from rules.nechronica.declaring.options import Offer
from rules.nechronica.forecast.effects import reached
from rules.nechronica.forecast.scratch import Scratch
from rules.nechronica.forecast.strikes import Strikes, aims
from rules.nechronica.mechanics import check_and_damage, modifiers, targeting
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Hit, Use
from rules.nechronica.model.forecast import Forecast, Numbers

_ORDINARY_HIT = 8
_AT_A_TIME = 5
"""How many victims are followed together. Each one's dismemberment check doubles the futures."""


def forecast(battle: Battle, use: Use, response: Offer | None = None, named: str | None = None) -> Forecast:
    """`named` is the victim asked about, where there are several."""
    user, maneuver = battle.units[use.unit], maneuver_of(battle, use)
    caught = sorted(victims(battle, use), key=lambda unit: (unit.name != named, not unit.opposes(user)))
    if not (caught and maneuver):
        return Forecast()
    found = Forecast(target=caught[0].name, guardian=_guardian(battle, use), delayed=maneuver.delay is not None)
    if found.guardian:
        use = use.but(target=found.guardian)
        caught.append(battle.units[found.guardian])
    found.numbers = _numbers(battle, use, found.guardian or caught[0].name)

    actors = [user, *([battle.units[response[1].use.unit]] if response else [])]
    at_risk = _at_risk(battle, caught, actors, response)
    always = [unit.name for unit in [*actors, *filter(_sets_things_off, at_risk)]]
    for start in range(0, len(at_risk), _AT_A_TIME):
        scratch = Scratch(
            battle, dict.fromkeys([*(unit.name for unit in at_risk[start : start + _AT_A_TIME]), *always])
        )
        _play(Strikes(scratch, response), use)
        odds, madness = scratch.fates()
        found.odds |= odds
        found.madness |= madness
    return found


def victims(battle: Battle, use: Use) -> list[Combatant]:
    user = battle.units[use.unit]
    found: dict[str, Combatant] = {}
    for effect in use.effects:
        if isinstance(effect, vocabulary.Strike) and "area" in effect.extras:
            area = check_and_damage.as_aimed(battle, use, effect).area
            found |= {unit.name: unit for unit in check_and_damage.caught(battle, user, battle.standing(area))}
        elif isinstance(effect, vocabulary.Strike | vocabulary.Break):
            found |= {unit.name: unit for unit in reached(battle, use, effect)}
    return list(found.values())


def _guardian(battle: Battle, use: Use) -> str | None:
    """Who would step in front of the target as this is declared."""
    target = battle.units.get(use.target or "")
    if target is None or use.timing not in ("action", "rapid") or not target.opposes(battle.units[use.unit]):
        return None
    for unit in battle.standing(target.area):
        for part in unit.parts:
            guards = part.partner == target.name and part.maneuver.at("partner-targeted")
            if guards and guards.has(vocabulary.TakeOver) and modifiers.usable(unit, part) and not part.spent:
                return unit.name
    return None


def _at_risk(
    battle: Battle, caught: list[Combatant], actors: list[Combatant], response: Offer | None
) -> list[Combatant]:
    """The victims, and then anyone whom a stray, a widened or a set-off attack could reach."""
    hated = [fetter.toward for fetter in modifiers.bound_by(battle, actors[0], "Hateful")]
    found = [*caught, *(battle.units[name] for name in hated if name in battle.units)]
    areas = {unit.area for unit in [*found, *actors] if _sets_things_off(unit)}
    if response and any(isinstance(effect, vocabulary.Widen) for effect in response[1].use.effects):
        areas.add(caught[0].area)
    found += [unit for unit in battle.standing() if unit.area in areas]
    return list({unit.name: unit for unit in found}.values())


def _sets_things_off(unit: Combatant) -> bool:
    """Whether harm to it may harm others, as with Zombie Bomb."""
    maneuvers = [part.maneuver for part in unit.parts if part.maneuver.on or part.maneuver.also]
    autos = [each.at(moment) for each in maneuvers for moment in ("broken", "damaged")]
    return any(auto and auto.range != "self" for auto in autos)


def _play(strikes: Strikes, use: Use) -> None:
    scratch = strikes.scratch
    maneuver = maneuver_of(scratch.battle, use)
    if maneuver and (maneuver.cost_madness or maneuver.cost_part):
        scratch.fork(_no_die, lambda _: strikes.effects.pay(use, maneuver))
    for effect in use.effects:
        if isinstance(effect, vocabulary.Strike):
            for aimed in aims(scratch.battle, use, effect):
                _chain(strikes, aimed, effect)
        else:
            scratch.fork(_no_die, partial(_apply, strikes, use, effect))


def _no_die() -> Spread:
    return {0: 1.0}


def _apply(strikes: Strikes, use: Use, effect: vocabulary.AnyEffect, _: int) -> None:
    strikes.effects.apply(use, effect)


def _chain(strikes: Strikes, use: Use, strike: vocabulary.Strike) -> None:
    scratch = strikes.scratch

    def begin() -> None:
        scratch.attacks_left = 1 + check_and_damage.chain_length(scratch.battle, use, strike)

    def die() -> Spread | None:
        if not scratch.attacks_left:
            return None
        return _no_die() if strike.result else chances.die(10)

    def attack(face: int) -> None:
        more = strikes.attack(use, strike, scratch.attacks_left - 1, face)
        scratch.attacks_left = more if more and _can_go_on(scratch.battle, use) else 0

    scratch.each(begin)
    while scratch.attacking():
        scratch.fork(die, attack)


def _can_go_on(battle: Battle, use: Use) -> bool:
    """Whether a Chain can be followed at the same target, or at an area that still holds an enemy."""
    user = battle.units[use.unit]
    part = user.parts[use.part or 0]
    if not ((user.standing or user.lingers) and modifiers.usable(user, part)):
        return False
    if use.target is None:
        return any(unit.opposes(user) for unit in battle.standing(use.area))
    return battle.units[use.target].standing and targeting.obstacle(battle, user, part.maneuver, use) is None


def _numbers(battle: Battle, use: Use, name: str) -> Numbers | None:
    strike = next((effect for effect in use.effects if isinstance(effect, vocabulary.Strike)), None)
    if strike is None:
        return None
    use = check_and_damage.as_aimed(battle, use.but(target=name), strike)
    attack = check_and_damage.new_attack(use, strike, check_and_damage.chain_length(battle, use, strike))
    check = check_and_damage.attack_check(use, strike)
    battle = battle.model_copy(update={"attacks": [attack], "checks": [check]})
    scene, spirit = check_and_damage.attack_scene(battle, attack, name), strike.type == "spirit"
    hit = Hit(
        victim=name,
        result=strike.result or _ORDINARY_HIT,
        ignored=check_and_damage.ignored_by(battle, battle.units[name]),
    )
    return Numbers(
        check=check_and_damage.check_bonuses(battle, check, name),
        needs=check_and_damage.needed(battle, attack, name),
        fixed=strike.result,
        damage=strike.damage if spirit else check_and_damage.damage(battle, attack, hit),
        spirit=spirit,
        damage_bonuses=modifiers.bonuses(battle, "damage", battle.units[use.unit], scene),
        defend=[] if strike.pierces else modifiers.bonuses(battle, "defend", battle.units[name], scene),
        chain=attack.chain,
    )
