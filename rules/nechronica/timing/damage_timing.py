"""Damage timing, the effects that work in it, and applying what is left."""

from typing import Literal

from engine.common.answers import Suggestion
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import Timing
from rules.nechronica.mechanics import adjustments, check_and_damage, modifiers, parts_and_fetters, prospects
from rules.nechronica.mechanics.check_and_damage import hit_on
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Attack, Battle, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import WindowView
from rules.nechronica.model.terms import LOCATIONS, LocationName, shifted
from rules.nechronica.timing.auto_triggers import triggered
from rules.nechronica.timing.check_timing import Roll, conclude
from rules.nechronica.timing.declare import OpenWindow, show_damage
from rules.nechronica.timing.effects.apply_effects import NO, YES, Apply, UnitChoice
from rules.nechronica.timing.effects.misc_effects import stagger
from rules.nechronica.timing.effects.movement_effects import nudge
from rules.nechronica.timing.effects.part_effects import BreakParts, shatter, thin
from rules.nechronica.timing.hit_locations import AtOnce, locate, location, ranked
from rules.nechronica.views import prompts


def what_follows(battle: Battle, attack: Attack, victim: Combatant) -> list[Step[Battle]]:
    """The attack's own further effects on one victim."""
    broke_enemy_part = victim.kind != "legion" and victim.opposes(battle.units[attack.use.unit])
    if attack.strike.then_if == "breaks-enemy-part" and not broke_enemy_part:
        return []
    use = attack.use.but(target=victim.name, option=None)
    return [Apply(use=use, effect=effect) for effect in attack.strike.then]


class Land(Step[Battle]):
    """Steps 7 and 8, for the victims that are still standing once the hit itself has had its effects."""

    step: Literal["land"] = "land"

    def run(self, play: Play[Battle]) -> None:
        battle, attack = play.state, play.state.attacks[-1]
        attack.hits = [hit for hit in attack.hits if battle.units[hit.victim].standing]
        if attack.hits:
            play.push(
                locate(attack),
                *(Spread(unit=hit.victim, hit=number) for number, hit in enumerate(attack.hits)),
                DamageTiming(),  # 7
                ApplyDamage(),  # 8
            )


class Spread(UnitChoice):
    """Damage that she spreads gets no guard from the location hit, so with both she must choose."""

    step: Literal["spread"] = "spread"
    hit: int

    def question(self, state: Battle) -> str:
        attack = state.attacks[-1]
        hit = attack.hits[self.hit]
        return prompts.spread(self.unit, hit.location, check_and_damage.local_guard(state, attack, hit))

    def choices(self, state: Battle) -> list[Suggestion]:
        attack = state.attacks[-1]
        hit = attack.hits[self.hit]
        torn = check_and_damage.may_spread(state, hit) and check_and_damage.local_guard(state, attack, hit)
        return [Suggestion(NO), Suggestion(YES)] if torn else []

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        play.state.attacks[-1].hits[self.hit].spread = picked == [YES]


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
        return prompts.damage_timing(state)


class ApplyDamage(Step[Battle]):
    """Main damage, then Explosive, then Dismember, then the rest."""

    step: Literal["apply-damage"] = "apply-damage"

    def run(self, play: Play[Battle]) -> None:
        battle, attack = play.state, play.state.attacks[-1]
        user = battle.units[attack.use.unit]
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
            spread = check_and_damage.spreads(battle, attack, hit)
            breaks.append(
                BreakParts(
                    unit=hit.victim,
                    count=amount,
                    location=None if spread else hit.location,
                    by_action=by_action,
                    by=user.name,
                )
            )
            then += triggered(battle, "damaged", [victim], other=user.name, location=hit.location)
            if hit.location and "explosive" in live:
                then.append(Explode(unit=hit.victim, beside=hit.location, amount=amount))
            if hit.location and "dismember" in live:
                intact = [index for index, part in enumerate(victim.parts) if not part.broken]
                then.append(Dismember(unit=hit.victim, location=hit.location, spread_over=intact if spread else []))
            then.append(Aftershock(unit=hit.victim, stagger="stagger" in live, push="push" in live))
            if "special effect" in live:  # not shown
                then += what_follows(battle, attack, victim)
            if victim.kind != "legion":
                then += triggered(battle, "dealt", [user], other=victim.name)
        play.push(AtOnce(choices=[*breaks]), *then)


class Explode(UnitChoice):
    step: Literal["explode"] = "explode"
    beside: LocationName
    amount: int

    def question(self, state: Battle) -> str:
        return prompts.explode(self.unit, self.beside, self.amount)

    def choices(self, state: Battle) -> list[Suggestion]:
        unit = state.units[self.unit]
        return ranked(unit, parts_and_fetters.beside(unit, self.beside), self.amount)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        if place := location(picked):
            battle, use = play.state, play.state.attacks[-1].use
            play.push(
                BreakParts(
                    unit=self.unit,
                    count=self.amount,
                    location=place,
                    by_action=use.timing == "action",
                    by=use.unit,
                    rule="nc.fx.explosive",
                ),
                *triggered(battle, "damaged", [battle.units[self.unit]], other=use.unit, location=place),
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
        check = check_and_damage.dismemberment_check(attack, self.unit, location(picked))
        play.push(Roll(check=check), ConcludeDismemberment())


class ConcludeDismemberment(Step[Battle]):
    step: Literal["conclude-dismemberment"] = "conclude-dismemberment"

    def run(self, play: Play[Battle]) -> None:
        check, results = conclude(play)
        if results[0] < check_and_damage.HITS:
            unit, by_action = play.state.units[check.unit], play.state.attacks[-1].use.timing == "action"
            shatter(play, unit, unit.intact(check.location), "nc.fx.dismember", by_action, check.target)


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
            _push(play, play.state.attacks[-1].use, victim)


def _push(play: Play[Battle], use: Use, victim: Combatant) -> None:
    """A Hinder Move, like a way named ahead, concerns only the one at whom the attack was declared."""
    as_declared = victim.name == use.target
    if as_declared and use.hindered:
        tell(play, events.Affected(unit=victim.name, change="stopped", name=victim.area, rule="nc.fx.hinder-move"))
        return
    shift = nudge(use.unit, victim, 1, optional=True)
    shift.hint = shifted(victim.area, use.steps) if as_declared and use.steps else None
    play.push(shift)


def apply_to_damage(effect: vocabulary.AnyEffect, play: Play[Battle], use: Use) -> None:
    adjustments.adjust(play.state, use, effect)
    if isinstance(effect, vocabulary.Widen | vocabulary.Protect):
        play.push(locate(play.state.attacks[-1]))
    elif isinstance(effect, vocabulary.Sacrifice) and hit_on(play.state, use.unit):
        thin(play, play.state.units[use.target or use.unit], int(use.option or 0), "nc.damage.immediate")
