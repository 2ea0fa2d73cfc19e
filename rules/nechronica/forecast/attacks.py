"""The forecast of a maneuver: each face of each die, followed through Chain, Explosive and Dismember.

A choice on the way is made as silence would make it, except that every Chain and optional attack is taken.
"""

from collections.abc import Hashable
from functools import partial
from typing import Any

from engine.odds import chances
from engine.odds.chances import Odds, Spread
from engine.odds.futures import Futures
from rules.nechronica.forecast.knowledge import with_parts
from rules.nechronica.mechanics import adjustments, check_and_damage, modifiers, parts_and_fetters
from rules.nechronica.mechanics.check_and_damage import CRITICAL, HITS
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Attack, Battle, Combatant, Hit, Part, Use
from rules.nechronica.model.forecast import Forecast, Numbers
from rules.nechronica.model.terms import LOCATIONS, LocationName

_ORDINARY_HIT = 8


def forecast(battle: Battle, use: Use, response: Use | None = None, named: str | None = None) -> Forecast:
    """`named` is the victim asked about, where there are several."""
    user, found = battle.units[use.unit], Forecast()
    caught = sorted(victims(battle, use), key=lambda unit: (unit.name != named, not unit.opposes(user)))
    for victim in caught:
        following = _Following(battle, use, response, victim.name)
        found.odds[victim.name] = following.odds(victim.name)
        if found.target is None:
            found.target, found.numbers = victim.name, following.numbers
            found.odds |= {unit.name: following.odds(unit.name) for unit in following.units}
    return found


def victims(battle: Battle, use: Use) -> list[Combatant]:
    user = battle.units[use.unit]
    found: dict[str, Combatant] = {}
    for effect in use.effects:
        if isinstance(effect, vocabulary.Strike) and "area" in effect.extras:
            area = check_and_damage.as_aimed(battle, use, effect).area
            found |= {unit.name: unit for unit in check_and_damage.caught(battle, user, battle.standing(area))}
        elif isinstance(effect, vocabulary.Strike | vocabulary.Break):
            found |= {unit.name: unit for unit in _reached(battle, use, effect)}
    return list(found.values())


def _reached(battle: Battle, use: Use, effect: vocabulary.Effect) -> list[Combatant]:
    return parts_and_fetters.recipients(battle, effect, battle.units[use.unit], battle.units.get(use.target or ""))


class _Following(Futures[Any]):
    """One victim, the attacker and whoever responds, on a copy of the battle."""

    def __init__(self, battle: Battle, use: Use, response: Use | None, victim: str) -> None:
        names = dict.fromkeys([victim, use.unit, *([response.unit] if response else [])])
        self.before = {name: battle.units[name].strength for name in names}
        self.units = [_own_copy(battle.units[name]) for name in names]
        units = battle.units | {unit.name: unit for unit in self.units}
        self.battle = battle.model_copy(update={"units": units, "attacks": [], "checks": []})
        self.use, self.response = use, response
        self.victim, self.user = units[victim], units[use.unit]
        self.on_hit = [part for part in self.user.parts if "hit" in part.maneuver.on]
        self.numbers: Numbers | None = None

        self.attacking = True
        self.at_risk: tuple[str, LocationName] | None = None
        """Who has a dismemberment check to make, and for which location."""
        super().__init__()
        for effect in use.effects:
            self._follow(effect)

    def odds(self, name: str) -> Odds:
        harm = losses = destroyed = 0.0
        for chance in self:
            left = self.battle.units[name].strength
            harm += chance * (left < self.before[name])
            losses += chance * (self.before[name] - left)
            destroyed += chance * (not left)
        return Odds(min(1, harm), losses, min(1, destroyed))

    def _follow(self, effect: vocabulary.AnyEffect) -> None:
        if isinstance(effect, vocabulary.Break):
            for unit in _reached(self.battle, self.use, effect):
                if unit.name in self.before:
                    self.each(partial(self._break_outright, unit, effect))
        elif isinstance(effect, vocabulary.Strike):
            self._strike(effect)

    def _break_outright(self, unit: Combatant, effect: vocabulary.Break) -> None:
        self._break(unit, parts_and_fetters.to_break(effect, self.user, unit), among=effect.among)

    def _strike(self, strike: vocabulary.Strike) -> None:
        use = check_and_damage.as_aimed(self.battle, self.use.model_copy(update={"target": self.victim.name}), strike)
        chain = check_and_damage.chain_length(self.battle, use, strike)
        self.each(lambda: setattr(self, "attacking", True))
        for made in range(chain + 1):
            self.fork(partial(self._die, strike), partial(self._attack, use, strike, chain - made, made))
            self.fork(partial(self._resisting, use, strike), self._dismember)

    def _die(self, strike: vocabulary.Strike) -> Spread | None:
        if not (self.attacking and self.victim.standing):
            return None
        return {0: 1.0} if strike.result else chances.die(10)

    def _attack(self, use: Use, strike: vocabulary.Strike, chain: int, made: int, face: int) -> None:
        battle, attack = self.battle, check_and_damage.new_attack(use, strike, chain)
        check = check_and_damage.attack_check(use, strike)
        check.dice = [face]
        battle.attacks[:], battle.checks[:] = [attack], [check]
        self.numbers = self.numbers or self._numbers(attack)
        result = own = strike.result or 0
        if not strike.result:
            self._respond("check", made)
            own = result = check_and_damage.results(battle, check, self.victim.name)[0]
            if use.target is None:
                result = check_and_damage.results(battle, check)[0]
        battle.checks.clear()
        graded = check_and_damage.attack_grade(battle, attack, result)
        self.attacking = "success" in graded
        if graded == "critical failure" or (graded == "failure" and modifiers.bound_by(battle, self.user, "Regret")):
            attack.extras = [extra for extra in attack.extras if extra not in ("area", "chain")]
            self._hit(attack, self.user, 1 if graded == "critical failure" else result, made)
        elif own >= check_and_damage.needed(battle, attack, self.victim.name):
            self._hit(attack, self.victim, own, made)
        if result >= CRITICAL and not strike.result:
            for _ in modifiers.bound_by(battle, self.user, "Love-Hate"):
                self._break(self.user, result - 10)

    def _respond(self, timing: str, made: int) -> None:
        """Most responses are for once in a Round, and so only for the first attack of a Chain."""
        use = self.response
        if use is None or use.timing != timing:
            return
        if made == 0 or self.battle.units[use.unit].parts[use.part or 0].maneuver.uses in ("instance", "none"):
            for effect in use.effects:
                adjustments.adjust(self.battle, use, effect)

    def _hit(self, attack: Attack, victim: Combatant, result: int, made: int) -> None:
        if not victim.standing:
            return
        if attack.strike.type == "spirit":
            self._then(attack, victim)
            return
        battle, hit = self.battle, check_and_damage.land(self.battle, attack, victim, result)
        attack.hits = [hit]
        if self._annihilates(attack, victim):
            self._break(victim, victim.strength)
            return
        self._locate(attack, hit)
        if victim is self.victim:
            self._respond("damage", made)
            self._locate(attack, hit)
        victim = battle.units[hit.victim]
        amount, extras = check_and_damage.damage(battle, attack, hit), check_and_damage.extras(attack, hit)
        self.attacking &= "chain" not in hit.removed
        if not amount:
            return
        spread = check_and_damage.spreads(battle, attack, hit)
        broken = self._break(victim, amount, None if spread else hit.location)
        if hit.location and "explosive" in extras:
            for place in parts_and_fetters.by_cost(victim, parts_and_fetters.beside(victim, hit.location), amount)[:1]:
                broken += self._break(victim, amount, place)
        if hit.location and "dismember" in extras and not modifiers.has_trait(battle, victim, "no-dismember"):
            hurt = [place for place in LOCATIONS if any(part.location == place for part in broken)]
            place = parts_and_fetters.by_cost(victim, hurt if spread and hurt else [hit.location], len(victim.parts))[0]
            self.at_risk = (victim.name, place) if victim.intact(place) else None

    def _then(self, attack: Attack, victim: Combatant) -> None:
        for effect in attack.strike.then:
            if isinstance(effect, vocabulary.Break) and effect.who == "target":
                self._break_outright(victim, effect)

    def _annihilates(self, attack: Attack, victim: Combatant) -> bool:
        for part in self.on_hit:
            scene = check_and_damage.attack_scene(self.battle, attack, victim.name)
            if modifiers.usable(self.user, part) and modifiers.holds(
                self.battle, part.maneuver, self.user, scene, part
            ):
                effects = [effect for effect in part.maneuver.effects if isinstance(effect, vocabulary.Annihilate)]
                if any(check_and_damage.annihilates(self.battle, effect, victim) for effect in effects):
                    return True
        return False

    def _locate(self, attack: Attack, hit: Hit) -> None:
        if hit.picker:
            victim, amount = self.battle.units[hit.victim], check_and_damage.damage(self.battle, attack, hit)
            worst = hit.picker == "attacker" and victim.opposes(self.user)
            hit.location, hit.picker = parts_and_fetters.by_cost(victim, victim.locations(), amount, worst)[0], None

    def _break(self, unit: Combatant, count: int, place: LocationName | None = None, among: str = "any") -> list[Part]:
        if unit.kind == "legion":
            unit.members -= min(count, unit.members)
            return []
        parts = parts_and_fetters.breakable(unit, among, place)[:count]
        parts_and_fetters.break_off(self.battle, unit, parts, by_action=self.use.timing == "action")
        return parts

    def _resisting(self, use: Use, strike: vocabulary.Strike) -> Spread | None:
        if self.at_risk is None:
            return None
        check = check_and_damage.dismemberment_check(check_and_damage.new_attack(use, strike, 0), *self.at_risk)
        check.dice = list(range(1, 11))
        results = check_and_damage.results(self.battle, check)
        return chances.successes(1, sum(result >= HITS for result in results) / 10)

    def _dismember(self, resisted: int) -> None:
        if self.at_risk and not resisted:
            unit = self.battle.units[self.at_risk[0]]
            self._break(unit, len(unit.parts), self.at_risk[1])
        self.at_risk = None

    def _numbers(self, attack: Attack) -> Numbers:
        battle, name = self.battle, self.victim.name
        scene = check_and_damage.attack_scene(battle, attack, name)
        return Numbers(
            check=check_and_damage.check_bonuses(battle, battle.checks[-1], name),
            needs=check_and_damage.needed(battle, attack, name),
            fixed=attack.strike.result,
            damage=check_and_damage.damage(battle, attack, Hit(victim=name, result=_ORDINARY_HIT)),
            damage_bonuses=modifiers.bonuses(battle, "damage", self.user, scene),
            defend=[] if attack.strike.pierces else modifiers.bonuses(battle, "defend", self.victim, scene),
            chain=attack.chain,
        )

    def _capture(self) -> Hashable:
        units = tuple(
            (unit.members, unit.lingers, tuple((part.broken, part.lingers) for part in unit.parts))
            for unit in self.units
        )
        return units, self.attacking, self.at_risk

    def _restore(self, world: Any) -> None:
        # This runs for every face in every future, so it goes round pydantic's slower assignment.
        units, self.attacking, self.at_risk = world
        for unit, (members, lingers, parts) in zip(self.units, units, strict=True):
            vars(unit).update(members=members, lingers=lingers)
            for part, (broken, part_lingers) in zip(unit.parts, parts, strict=True):
                vars(part).update(broken=broken, lingers=part_lingers)


def _own_copy(unit: Combatant) -> Combatant:
    return with_parts(unit, [part.model_copy() for part in unit.parts])
