"""An attack, from its check to its Chain."""

from itertools import product
from typing import Literal

from engine.common.answers import Suggestion
from engine.common.language import commas
from engine.common.refusal import Refusal
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.legality import Plan, maneuver_of
from rules.nechronica.mechanics import attack_forms, check_and_damage, costs, modifiers, prospects, targeting
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Attack, Battle, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import AREAS
from rules.nechronica.model.words import shown, tr
from rules.nechronica.timing.auto_triggers import triggered
from rules.nechronica.timing.check_timing import Roll, abandon_if_disarmed, conclude
from rules.nechronica.timing.damage_timing import Land, what_follows
from rules.nechronica.timing.declare import pay
from rules.nechronica.timing.effects.apply_effects import (
    NO,
    YES,
    Apply,
    Finish,
    UnitChoice,
    carry_out,
    reached,
)
from rules.nechronica.timing.effects.madness_effects import GainMadness
from rules.nechronica.timing.hit_locations import AtOnce
from rules.nechronica.timing.non_attack_checks import love_hate
from rules.nechronica.views import descriptions, prompts


def make_attack(play: Play[Battle], use: Use, strike: vocabulary.Strike, chain: int) -> None:
    """Steps 5 and 6 of the Resolution Guide."""
    play.state.attacks.append(check_and_damage.new_attack(use, strike, chain))
    if strike.result:  # A fixed result has no die, and so no Check timing.
        play.push(ConcludeAttack(), EndAttack())
        return
    play.push(
        Roll(check=check_and_damage.attack_check(use, strike)),  # 5
        ConcludeAttack(),  # 6
        EndAttack(),
    )


def strike_home(play: Play[Battle], victims: list[tuple[Combatant, int]]) -> None:
    """Steps 7 and 8, for each victim with the result that hit her. A spirit attack does no damage, so has neither."""
    battle, attack = play.state, play.state.attacks[-1]
    if attack.strike.type == "spirit":
        dolls = [victim for victim, _ in victims if victim.doll for _ in range(attack.strike.damage)]
        madness = AtOnce(
            choices=[GainMadness(unit=doll.name, rule="nc.attack.spirit", cause="spirit") for doll in dolls]
        )
        play.push(
            madness, *(step for victim, _ in victims if victim.doll for step in what_follows(battle, attack, victim))
        )
    elif victims:
        attack.hits = [check_and_damage.land(battle, attack, victim, result) for victim, result in victims]
        user = battle.units[attack.use.unit]
        on_hit = [step for victim, _ in victims for step in triggered(battle, "hit", [user], other=victim.name)]
        play.push(*on_hit, Land())


def _can_aim(battle: Battle, unit: Combatant, maneuver: Maneuver, use: Use) -> bool:
    try:
        targeting.check_madness(battle, unit, maneuver, battle.units.get(use.target or ""))
    except Refusal:
        return False
    return targeting.obstacle(battle, unit, maneuver, use) is None


def _aims(battle: Battle, use: Use, maneuver: Maneuver) -> dict[str, Use]:
    """The same attack, pointed at each thing that it could be."""
    if maneuver.aim == "area":
        return {area: use.but(area=area) for area in AREAS if battle.standing(area)}
    unit = battle.units[use.unit]
    others = sorted(
        (other for other in battle.standing() if other is not unit), key=lambda other: not other.opposes(unit)
    )
    return {other.name: use.but(target=other.name) for other in others}


class ConcludeAttack(Step[Battle]):
    step: Literal["conclude-attack"] = "conclude-attack"

    def run(self, play: Play[Battle]) -> None:
        battle, attack = play.state, play.state.attacks[-1]
        unit, present = battle.units[attack.use.unit], check_and_damage.in_the_way(battle, attack)
        if attack.strike.result:
            strike_home(play, [(victim, attack.strike.result) for victim in present])
            return
        if abandon_if_disarmed(play):
            attack.chain = 0
            return
        check = battle.checks[-1]
        each = [(victim, check_and_damage.results(battle, check, victim.name)[0]) for victim in present]
        _, (result, *_) = conclude(play)
        graded = check_and_damage.attack_grade(battle, attack, result)
        if "failure" in graded:
            attack.chain = 0
        if graded == "critical failure":  # not shown
            play.push(Misfire(unit=unit.name))
        elif graded == "failure" and (strays := self._strays(battle, attack, unit)):
            attack.extras = [extra for extra in attack.extras if extra not in ("area", "chain")]
            for victim, cause in strays:
                tell(play, events.Affected(unit=victim.name, change="strays", name=cause, rule="nc.mad.table"))
            strike_home(play, [(victim, result) for victim, _ in strays])
        else:
            play.push(*love_hate(battle, unit, result))
            strike_home(
                play,
                [(victim, own) for victim, own in each if own >= check_and_damage.needed(battle, attack, victim.name)],
            )

    @staticmethod
    def _strays(battle: Battle, attack: Attack, unit: Combatant) -> list[tuple[Combatant, str]]:
        """Whom a miss hits instead, because of a mad fetter."""
        maneuver, found = maneuver_of(battle, attack.use), {}
        at_enemy = any(victim.opposes(unit) for victim in check_and_damage.in_the_way(battle, attack))
        for fetter in modifiers.bound_by(battle, unit, "Hateful", "Regret"):
            victim = unit if fetter.type == "Regret" else battle.units.get(fetter.toward)
            if victim is None or not victim.standing:
                continue
            if victim is unit or (at_enemy and maneuver and fill_target.reaches(battle, unit, maneuver, victim.name)):
                found[victim.name] = victim, fetter.type
        return list(found.values())


class Misfire(UnitChoice):
    """A critical failure lands on the attacker, or on an ally in the target's area."""

    step: Literal["misfire"] = "misfire"

    def question(self, state: Battle) -> str:
        return prompts.misfire(self.unit)

    def choices(self, state: Battle) -> list[Suggestion]:
        attack, unit = state.attacks[-1], state.units[self.unit]
        there = state.standing(state.units[attack.target].area if attack.target else attack.use.area)
        allies = [other for other in there if other is not unit and not other.opposes(unit)]
        return [Suggestion(each.name, descriptions.strength(each)) for each in [unit, *allies] if each.standing]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        attack = play.state.attacks[-1]
        attack.extras = [extra for extra in attack.extras if extra not in ("area", "chain")]
        for name in picked:
            tell(play, events.Affected(unit=name, change="misfire", rule="nc.attack.crit-fail"))
            strike_home(play, [(play.state.units[name], 1)])


class EndAttack(Step[Battle]):
    step: Literal["end-attack"] = "end-attack"

    def run(self, play: Play[Battle]) -> None:
        attack = play.state.attacks.pop()
        if attack.chain and not any("chain" in hit.removed for hit in attack.hits):
            play.push(Chain(unit=attack.use.unit, use=attack.use, strike=attack.strike, left=attack.chain))


class Chain(UnitChoice):
    step: Literal["chain"] = "chain"
    use: Use
    strike: vocabulary.Strike
    left: int

    def question(self, state: Battle) -> str:
        return prompts.chain(self.use)

    def choices(self, state: Battle) -> list[Suggestion]:
        return [Suggestion(NO), *map(Suggestion, self._follow_ups(state))]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        if use := self._follow_ups(play.state).get(picked[0]):
            aim = prospects.aim(play.state, use)
            tell(play, events.Resolving(unit=self.unit, name=use.name, aim=aim, how="chain", rule="nc.fx.chain"))
            make_attack(play, use, self.strike, self.left - 1)

    def _follow_ups(self, battle: Battle) -> dict[str, Use]:
        unit, maneuver = battle.units[self.unit], maneuver_of(battle, self.use)
        if not (
            maneuver and (unit.standing or unit.lingers) and modifiers.usable(unit, unit.parts[self.use.part or 0])
        ):
            return {}
        uses = {
            name: use
            for name, use in _aims(battle, self.use, maneuver).items()
            if _can_aim(battle, unit, maneuver, use)
        }
        return uses if any(not fill_target.at_own_side(battle, use, maneuver) for use in uses.values()) else {}


class MayStrike(UnitChoice):
    step: Literal["may-strike"] = "may-strike"
    use: Use
    strike: vocabulary.Strike

    def question(self, state: Battle) -> str:
        return prompts.may_strike(state, self.use)

    def choices(self, state: Battle) -> list[Suggestion]:
        possible = self.use.target is None or state.units[self.use.target].standing
        return [Suggestion(NO), Suggestion(YES)] if possible else []

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        if picked == [YES]:
            apply_strike(self.strike.model_copy(update={"optional": False}), play, self.use)


class FollowUp(UnitChoice):
    """She may use one of her attacks now, at its own cost."""

    step: Literal["follow-up"] = "follow-up"
    source: Use
    effect: vocabulary.ExtraAttack
    used: list[int | None] = []

    def question(self, state: Battle) -> str:
        return prompts.follow_up(state, self.source)

    def choices(self, state: Battle) -> list[Suggestion]:
        hidden = state.units[self.unit].hidden
        offered = [
            Suggestion(value, f"{plan.price.ap} AP", hidden, wording=_worded(plan))
            for value, plan in self._plans(state).items()
        ]
        return [Suggestion(NO), *offered]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        if plan := self._plans(play.state).get(picked[0]):
            self.used.append(plan.use.part)
            again = [self] if self.effect.each else []
            play.push(*pay(play, plan), *carry_out(play.state, plan.use), Finish(name=plan.use.name), *again)

    def _plans(self, battle: Battle) -> dict[str, Plan]:
        unit, plans = battle.units[self.unit], dict[str, Plan]()
        if not unit.standing or unit.ap <= 0:
            return plans
        for index, part in enumerate(unit.parts):
            kind = part.maneuver.attack_type
            fits = kind and kind in (self.effect.attacks or [kind])
            ready = modifiers.usable(unit, part) and not part.spent and index not in self.used
            if not (fits and ready and part.maneuver.timing in ("action", "rapid")):
                continue
            forms = attack_forms.forms(battle, unit, part)
            for (form, maneuver), mode in product(forms.items(), [*part.maneuver.modes] or [""]):
                use = Use(
                    unit=self.unit, name=part.name, part=index, timing="auto", effects=maneuver.active_effects(mode)
                )
                for name, aimed in _aims(battle, use, maneuver).items():
                    if self._allowed(battle, unit, maneuver, aimed):
                        way = attack_forms.label(mode, form)
                        weapon = f"{part.name} ({way})" if way else part.name
                        value = f"{weapon} at {name}"  # not shown
                        plans.setdefault(value[:100], Plan(aimed, costs.price(battle, aimed), way))
        return plans

    def _allowed(self, battle: Battle, unit: Combatant, maneuver: Maneuver, use: Use) -> bool:
        area = battle.units[use.target].area if use.target else use.area
        try:
            costs.check_means(unit, maneuver)
        except Refusal:
            return False
        if self.source.path:
            return area in self.source.path and not fill_target.at_own_side(battle, use, maneuver)
        victim = battle.units.get(self.source.target or "")
        if victim and victim is not unit:
            return area == victim.area and use.target in (None, victim.name) and _can_aim(battle, unit, maneuver, use)
        return _can_aim(battle, unit, maneuver, use) and not fill_target.at_own_side(battle, use, maneuver)


def _worded(plan: Plan) -> str:
    weapon = shown(plan.use.name)
    if plan.mode:
        weapon += f" ({commas(map(shown, plan.mode.split(', ')))})"
    return tr("{weapon} at {target}", weapon=weapon, target=plan.use.target or plan.use.area)


def apply_strike(effect: vocabulary.Strike, play: Play[Battle], use: Use) -> None:
    battle = play.state
    if effect.optional:
        play.push(MayStrike(unit=use.unit, use=use, strike=effect))
        return
    if "area" not in effect.extras and (use.target is None or effect.who != "target"):
        victims = reached(battle, effect, use)
        single = effect.model_copy(update={"who": "target"})
        play.push(*(Apply(use=use.but(target=victim.name), effect=single) for victim in victims))
        return
    use = check_and_damage.as_aimed(battle, use, effect)
    make_attack(play, use, effect, check_and_damage.chain_length(battle, use, effect))


def apply_extra_attack(effect: vocabulary.ExtraAttack, play: Play[Battle], use: Use) -> None:
    in_hand = [attack.use.part for attack in play.state.attacks if attack.use.unit == use.unit and effect.each]
    play.push(FollowUp(unit=use.unit, source=use, effect=effect, used=in_hand))
