"""Damage timing, the effects that work in it, and applying what is left."""

from typing import Literal

from engine.common.answers import Suggestion
from engine.common.names import find
from engine.common.typed_text import split_list
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring import fill_target, options
from rules.nechronica.declaring.legality import Timing
from rules.nechronica.mechanics import check_and_damage, modifiers, prospects
from rules.nechronica.mechanics.check_and_damage import hit_on
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Adjustment, Battle, Check, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import WindowView
from rules.nechronica.model.terms import LOCATIONS, LocationName
from rules.nechronica.timing.check_timing import Roll, conclude
from rules.nechronica.timing.declare import OpenWindow, show_damage
from rules.nechronica.timing.effects.apply_effects import UnitChoice
from rules.nechronica.timing.effects.misc_effects import stagger
from rules.nechronica.timing.effects.movement_effects import nudge
from rules.nechronica.timing.effects.part_effects import BreakParts, shatter, thin
from rules.nechronica.timing.hit_locations import AtOnce, land, locate, location, ranked
from rules.nechronica.views import prompts


class DamageTiming(Step[Battle]):
    step: Literal["damage-timing"] = "damage-timing"

    def run(self, play: Play[Battle]) -> None:
        show_damage(play, first=True)
        play.push(DamageWindow())


class DamageWindow(OpenWindow):
    step: Literal["damage-window"] = "damage-window"

    @property
    def timing(self) -> Timing:
        return "damage"

    def stakes(self, state: Battle, offers: list[options.Offer]) -> WindowView:
        return WindowView(harm=prospects.harm(state, state.attacks[-1]))

    def situation(self, state: Battle) -> list[str]:
        return prompts.damage_stands(state)

    def question(self, state: Battle) -> str:
        return prompts.DAMAGE


class ApplyDamage(Step[Battle]):
    """Main damage, then Explosive, then Dismember, then the rest."""

    step: Literal["apply-damage"] = "apply-damage"

    def run(self, play: Play[Battle]) -> None:
        battle, attack = play.state, play.state.attacks[-1]
        attack.applied = True
        by_action = attack.use.timing == "action"
        breaks = []
        then: list[Step[Battle]] = []
        for hit in attack.hits:
            victim, amount = battle.units[hit.victim], check_and_damage.damage(battle, attack, hit)
            live = check_and_damage.extras(attack, hit)
            if not amount:
                change: events.Change = "spared-effects" if set(live) - {"chain", "area"} else "unharmed"
                tell(play, events.Affected(unit=hit.victim, change=change, rule="nc.damage.zero-no-effects"))
                continue
            spread = hit.location in ("Arms", "Legs") and modifiers.has_trait(battle, victim, "spread-damage")
            breaks.append(
                BreakParts(
                    unit=hit.victim, count=amount, location=None if spread else hit.location, by_action=by_action
                )
            )
            if hit.location and "explosive" in live:
                then.append(Explode(unit=hit.victim, beside=hit.location, amount=amount))
            if hit.location and "dismember" in live:
                intact = [index for index, part in enumerate(victim.parts) if not part.broken]
                then.append(Dismember(unit=hit.victim, location=hit.location, spread_over=intact if spread else []))
            then.append(Aftershock(unit=hit.victim, stagger="stagger" in live, push="push" in live))
        play.push(AtOnce(choices=[*breaks]), *then)


class Explode(UnitChoice):
    step: Literal["explode"] = "explode"
    beside: LocationName
    amount: int

    def question(self, state: Battle) -> str:
        return prompts.explode(self.unit, self.beside, self.amount)

    def choices(self, state: Battle) -> list[Suggestion]:
        unit, centre = state.units[self.unit], LOCATIONS.index(self.beside)
        return ranked(
            unit, [place for place in unit.locations() if abs(LOCATIONS.index(place) - centre) == 1], self.amount
        )

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        if place := location(picked):
            by_action = play.state.attacks[-1].use.timing == "action"
            play.push(
                BreakParts(
                    unit=self.unit, count=self.amount, location=place, by_action=by_action, rule="nc.fx.explosive"
                )
            )


class Dismember(UnitChoice):
    step: Literal["dismember"] = "dismember"
    location: LocationName
    spread_over: list[int] = []
    """The parts that were whole before damage that could be spread. She picks among the locations it reached."""

    def question(self, state: Battle) -> str:
        return prompts.dismember(self.unit)

    def choices(self, state: Battle) -> list[Suggestion]:
        unit = state.units[self.unit]
        hurt = {unit.parts[index].location for index in self.spread_over if unit.parts[index].broken}
        return ranked(unit, [place for place in LOCATIONS if place in hurt] or [self.location], len(unit.parts))

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        battle, unit, attack = play.state, play.state.units[self.unit], play.state.attacks[-1]
        if not unit.intact(location(picked)):
            return
        if modifiers.has_trait(battle, unit, "no-dismember"):
            tell(play, events.Affected(unit=self.unit, change="ignores-dismember", rule="nc.fx.dismember"))
            return
        check = Check(kind="dismemberment", unit=self.unit, target=attack.use.unit, location=location(picked))
        check.adjustments = (
            [Adjustment(source=attack.use.name, by=attack.strike.resist)] if attack.strike.resist else []
        )
        play.push(Roll(check=check), ConcludeDismemberment())


class ConcludeDismemberment(Step[Battle]):
    step: Literal["conclude-dismemberment"] = "conclude-dismemberment"

    def run(self, play: Play[Battle]) -> None:
        check, results = conclude(play.state)
        if results[0] < check_and_damage.HITS:
            unit, by_action = play.state.units[check.unit], play.state.attacks[-1].use.timing == "action"
            shatter(play, unit, unit.intact(check.location), "nc.fx.dismember", by_action)


class Aftershock(Step[Battle]):
    step: Literal["aftershock"] = "aftershock"
    unit: str
    stagger: bool
    push: bool

    def run(self, play: Play[Battle]) -> None:
        victim = play.state.units[self.unit]
        if self.stagger and victim.standing:
            stagger(play, victim)
        if self.push and victim.standing:
            play.push(nudge(play.state.attacks[-1].use.unit, victim, 1, optional=True))


def apply_boost(effect: vocabulary.Boost, play: Play[Battle], use: Use) -> None:
    for attack in play.state.attacks[-1:]:
        attack.boost += effect.by


def apply_widen(effect: vocabulary.Widen, play: Play[Battle], use: Use) -> None:
    battle, attack = play.state, play.state.attacks[-1]
    user, first = battle.units[use.unit], attack.hits[0]
    others = [
        u for u in battle.standing(battle.units[first.victim].area) if u is not user and not hit_on(battle, u.name)
    ]
    attack.target = first.victim
    attack.extras.append("area")
    attack.hits += [
        land(battle, attack, victim, first.result) for victim in check_and_damage.caught(battle, user, others)
    ]
    play.push(locate(attack))


def apply_defend(effect: vocabulary.Defend, play: Play[Battle], use: Use) -> None:
    if hit := hit_on(play.state, use.target):
        hit.defended += effect.by
        hit.removed += effect.cancels


def apply_strip(effect: vocabulary.Strip, play: Play[Battle], use: Use) -> None:
    attack, words = play.state.attacks[-1], split_list(use.option or fill_target.ALL)
    if hit := hit_on(play.state, use.target):
        hit.removed += [extra for extra in attack.extras if fill_target.ALL in words or find(extra, words)]


def apply_protect(effect: vocabulary.Protect, play: Play[Battle], use: Use) -> None:
    attack, protector = play.state.attacks[-1], play.state.units[use.unit]
    if hit := hit_on(play.state, use.target):
        hit.held_by.append(hit.victim)
        hit.victim = protector.name
        if not protector.has_locations:
            hit.location = None
        elif not (hit.location and protector.intact(hit.location)):
            rolled = land(play.state, attack, protector, hit.result)
            hit.location, hit.picker = (None, "attacker") if hit.location else (rolled.location, rolled.picker)
        play.push(locate(attack))


def apply_sacrifice(effect: vocabulary.Sacrifice, play: Play[Battle], use: Use) -> None:
    if hit := hit_on(play.state, use.unit):
        hit.adjusted -= int(use.option or 0)
        thin(play, play.state.units[use.target or use.unit], int(use.option or 0), "nc.damage.immediate")
