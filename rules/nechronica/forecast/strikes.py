"""One attack in one future, from its die to its Chain, in the order of the Resolution Guide."""

from engine.odds import chances
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.legality import Declaring, Timing, maneuver_of
from rules.nechronica.declaring.options import Offer
from rules.nechronica.forecast.effects import Effects, reached
from rules.nechronica.forecast.scratch import Scratch
from rules.nechronica.mechanics import adjustments, check_and_damage, disarming, modifiers, parts_and_fetters
from rules.nechronica.mechanics.check_and_damage import CRITICAL, HITS
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Attack, Battle, Combatant, Use
from rules.nechronica.model.maneuvers import Moment
from rules.nechronica.model.terms import LOCATIONS, LocationName

Struck = list[tuple[Combatant, int]]
"""Each victim, with the result that hit her."""


def aims(battle: Battle, use: Use, strike: vocabulary.Strike) -> list[Use]:
    """An attack that reaches several, and is not Area, is made at each in turn."""
    if "area" in strike.extras:
        return [check_and_damage.as_aimed(battle, use, strike)]
    return [use.but(target=unit.name) for unit in reached(battle, use, strike)]


class Strikes:
    def __init__(self, scratch: Scratch, response: Offer | None) -> None:
        self.scratch, self.battle, self.response = scratch, scratch.battle, response
        self.effects = Effects(scratch, self._set_off)

    def attack(self, use: Use, strike: vocabulary.Strike, chain: int, face: int) -> int:
        """Make it with this face on the die, and return how many more its Chain allows."""
        attack = check_and_damage.new_attack(use, strike, chain)
        self.battle.attacks.append(attack)
        if strike.result:
            self._strike_home(attack, [(victim, strike.result) for victim in self._in_the_way(attack)])
        else:
            self._check(attack, face)
        self.battle.attacks.pop()
        return 0 if any("chain" in hit.removed for hit in attack.hits) else attack.chain

    def _set_off(self, use: Use, strike: vocabulary.Strike) -> None:
        """Dice are followed one attack deep and with no Chain, since home-made Autos could multiply them for ever."""
        for aimed in aims(self.battle, use, strike):
            if strike.result:
                self.attack(aimed, strike, 0, 0)
            elif len(self.battle.attacks) == 1:
                self.attack(aimed, strike, 0, self.scratch.draw(chances.die(10)))

    def _in_the_way(self, attack: Attack) -> list[Combatant]:
        return self.scratch.follows(check_and_damage.in_the_way(self.battle, attack))

    def _check(self, attack: Attack, face: int) -> None:
        battle, user = self.battle, self.battle.units[attack.use.unit]
        check = check_and_damage.attack_check(attack.use, attack.strike)
        check.dice = [face]
        battle.checks.append(check)
        if self._respond("check") and disarming.during(battle, check):
            battle.checks.pop()
            attack.chain = 0
            return
        result = check_and_damage.results(battle, check)[0]
        each = [
            (victim, result if attack.target else check_and_damage.results(battle, check, victim.name)[0])
            for victim in self._in_the_way(attack)
        ]
        battle.checks.pop()
        graded = check_and_damage.attack_grade(battle, attack, result)
        if "failure" in graded:
            attack.chain = 0
        strays = self._strays(attack, user) if graded == "failure" else []
        if graded == "critical failure" or strays:  # not shown
            attack.extras = [extra for extra in attack.extras if extra not in ("area", "chain")]
            astray = [(victim, result) for victim in self.scratch.follows(strays)] if strays else [(user, 1)]
            self._strike_home(attack, astray, answered=False)
            return
        self._strike_home(
            attack,
            [(victim, own) for victim, own in each if own >= check_and_damage.needed(battle, attack, victim.name)],
        )
        for _ in modifiers.bound_by(battle, user, "Love-Hate") if result >= CRITICAL else []:
            self.effects.break_parts(user, result - 10)

    def _strays(self, attack: Attack, user: Combatant) -> list[Combatant]:
        """Whom a miss hits instead, because of a mad fetter."""
        battle, found = self.battle, {}
        for fetter in modifiers.bound_by(battle, user, "Hateful", "Regret"):
            victim = user if fetter.type == "Regret" else battle.units.get(fetter.toward)
            if victim and victim.standing and (victim is user or self._turns_on(attack, user, victim)):
                found[victim.name] = victim
        return list(found.values())

    def _turns_on(self, attack: Attack, user: Combatant, sister: Combatant) -> bool:
        battle, maneuver = self.battle, maneuver_of(self.battle, attack.use)
        at_enemy = any(victim.opposes(user) for victim in check_and_damage.in_the_way(battle, attack))
        return bool(at_enemy and maneuver and fill_target.reaches(battle, user, maneuver, sister.name))

    def _respond(self, timing: Timing) -> bool:
        """Answer the declared attack or its Chain, if the rules allow it. Return whether the answer was an attack."""
        if self.response is None or self.response[1].use.timing != timing or len(self.battle.attacks) > 1:
            return False
        declaration, unit = self.response[0], self.battle.units[self.response[1].use.unit]
        plan = Declaring(self.battle, unit.seat, timing).allows(declaration)
        maneuver = maneuver_of(self.battle, plan.use) if plan else None
        if not (plan and maneuver and self.effects.has_a_use_left(unit, plan.use.part or 0, maneuver)):
            return False
        self.effects.spend(plan.use, maneuver)
        for effect in plan.use.effects:
            adjustments.adjust(self.battle, plan.use, effect)
            self.effects.apply(plan.use, effect)
        return maneuver.has(vocabulary.Strike)

    def _strike_home(self, attack: Attack, struck: Struck, answered: bool = True) -> None:
        battle, user = self.battle, self.battle.units[attack.use.unit]
        if attack.strike.type == "spirit":
            dolls = [victim for victim, _ in struck if victim.doll]
            for doll in dolls * attack.strike.damage:
                self.effects.madden(doll, Scene(actor=doll, attack="spirit"))
            for doll in dolls:
                self._what_follows(attack, doll)
            return
        attack.hits = [check_and_damage.land(battle, attack, victim, result) for victim, result in struck]
        for victim, _ in struck:
            self._fire_all(user, "hit", victim)
        attack.hits = [hit for hit in attack.hits if battle.units[hit.victim].standing]
        if not attack.hits:
            return
        self._locate(attack)
        if answered:
            self._respond("damage")
            self._locate(attack)
        self._apply_damage(attack)

    def _fire_all(self, unit: Combatant, moment: Moment, other: Combatant) -> None:
        for index in self.effects.autos(unit, moment):
            self.effects.fire(unit, index, moment, other.name)

    def _locate(self, attack: Attack) -> None:
        for hit in attack.hits:
            if hit.picker:
                victim, amount = self.battle.units[hit.victim], check_and_damage.damage(self.battle, attack, hit)
                worst = hit.picker == "attacker" and victim.opposes(self.battle.units[attack.use.unit])
                hit.location, hit.picker = parts_and_fetters.by_cost(victim, victim.locations(), amount, worst)[0], None

    def _apply_damage(self, attack: Attack) -> None:
        """Everyone's main damage comes first, and then for each victim Explosive, Dismember and the rest."""
        battle, user, blows = self.battle, self.battle.units[attack.use.unit], []
        for hit in attack.hits:
            if hit.victim in self.scratch.units and (amount := check_and_damage.damage(battle, attack, hit)):
                victim = battle.units[hit.victim]
                spread_over = victim.intact() if check_and_damage.spreads(battle, attack, hit) else []
                blows.append((hit, victim, amount, spread_over, self.effects.autos(victim, "damaged")))
        for hit, victim, amount, spread_over, _ in blows:
            self.effects.break_parts(victim, amount, attack.use, None if spread_over else hit.location)
        for hit, victim, amount, spread_over, autos in blows:
            extras = check_and_damage.extras(attack, hit)
            for index in autos:
                self.effects.fire(victim, index, "damaged", user.name, hit.location)
            if hit.location and "explosive" in extras:
                self._explode(attack, victim, hit.location, amount)
            if hit.location and "dismember" in extras:
                hurt = {part.location for part in spread_over if part.broken}
                self._dismember(attack, victim, [place for place in LOCATIONS if place in hurt] or [hit.location])
            if "special effect" in extras:  # not shown
                self._what_follows(attack, victim)
            if victim.kind != "legion":
                self._fire_all(user, "dealt", victim)

    def _explode(self, attack: Attack, victim: Combatant, beside: LocationName, amount: int) -> None:
        for place in parts_and_fetters.by_cost(victim, parts_and_fetters.beside(victim, beside), amount)[:1]:
            autos = self.effects.autos(victim, "damaged")
            self.effects.break_parts(victim, amount, attack.use, place)
            for index in autos:
                self.effects.fire(victim, index, "damaged", attack.use.unit, place)

    def _dismember(self, attack: Attack, victim: Combatant, places: list[LocationName]) -> None:
        place = parts_and_fetters.by_cost(victim, places, len(victim.parts))[0]
        if not victim.intact(place) or modifiers.has_trait(self.battle, victim, "no-dismember"):
            return
        check = check_and_damage.dismemberment_check(attack, victim.name, place)
        check.dice = list(range(1, 11))
        resists = sum(result >= HITS for result in check_and_damage.results(self.battle, check)) / 10
        if not self.scratch.draw(chances.successes(1, resists)):
            self.effects.shatter(victim, victim.intact(place), attack.use)

    def _what_follows(self, attack: Attack, victim: Combatant) -> None:
        broke_enemy_part = victim.kind != "legion" and victim.opposes(self.battle.units[attack.use.unit])
        if attack.strike.then_if == "hits" or broke_enemy_part:
            for effect in attack.strike.then:
                self.effects.apply(attack.use.but(target=victim.name), effect)
