"""Auto maneuvers and madness penalties that fire at a named moment."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from engine.common.answers import Suggestion
from engine.timing.agenda import Play
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.no_effect import futile
from rules.nechronica.mechanics import check_and_damage, costs, modifiers, prospects, targeting
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import catalogue, events, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import Grade
from rules.nechronica.model.maneuvers import Maneuver, Moment
from rules.nechronica.model.terms import MAX_REPEATS, AreaName, LocationName
from rules.nechronica.timing.effects.apply_effects import NO, YES, Apply, UnitChoice, carry_out
from rules.nechronica.views import prompts

_IN_AN_ATTACK: tuple[Moment, ...] = ("hit", "dealt", "damaged")


def triggered(battle: Battle, moment: Moment, units: Iterable[Combatant], **about: Any) -> list["Trigger"]:
    """What this moment sets off. `about` gives the fields of `Trigger` that say more about it."""
    found = []
    for unit in units:
        parts = [index for index, part in enumerate(unit.parts) if part.maneuver.at(moment)]
        if moment == "damaged":  # What counts is that it worked when the damage came.
            parts = [index for index in parts if modifiers.usable(unit, unit.parts[index])]
        mine = [Trigger(unit=unit.name, moment=moment, part=index, **about) for index in parts]
        mad = [f for f in modifiers.binding(battle, unit) if moment in catalogue.fetters()[f.type].on]
        mine += [Trigger(unit=unit.name, moment=moment, fetter=fetter.toward) for fetter in mad]
        # Harm before healing lets the healing undo it.
        found += sorted(mine, key=lambda trigger: not trigger.maneuver(battle).has(vocabulary.Break, vocabulary.Madden))
    return found


def guardians(battle: Battle, use: Use) -> list["Trigger"]:
    """Those who may step in front of a maneuver that has just been declared."""
    target, user = battle.units.get(use.target or ""), battle.units[use.unit]
    if target is None or use.answers or not target.opposes(user):
        return []
    return triggered(battle, "partner-targeted", battle.standing(target.area), answers=use.id)


class Trigger(UnitChoice):
    """It is asked about only if it is optional or has a target to pick."""

    step: Literal["trigger"] = "trigger"
    moment: Moment
    part: int | None = None
    fetter: str | None = None
    path: list[AreaName] = []
    other: str | None = None
    """The moment's object, such as the victim of her attack."""
    grade: Grade | None = None
    location: LocationName | None = None
    answers: int | None = None

    def maneuver(self, battle: Battle) -> Maneuver:
        unit = battle.units[self.unit]
        fetter = unit.fetter(self.fetter)
        if fetter:
            return catalogue.fetters()[fetter.type]
        maneuver = unit.parts[self.part or 0].maneuver
        return maneuver.at(self.moment) or maneuver

    def can_fire(self, battle: Battle) -> bool:
        return bool(self._uses(battle))

    def question(self, state: Battle) -> str:
        if answered := state.find(self.answers):
            return prompts.take_over(state, self.unit, answered)
        return prompts.trigger(state.units[self.unit], self.name(state), has_target=YES not in self._uses(state))

    def choices(self, state: Battle) -> list[Suggestion]:
        names = list(self._uses(state))
        if names and self.maneuver(state).optional:
            names = [YES, NO] if names == [YES] else [NO, *names]
        return [Suggestion(name) for name in names]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        battle = play.state
        use = self._uses(battle).get(picked[0]) if picked else None
        if use is None:
            return
        unit, maneuver = battle.units[self.unit], self.maneuver(battle)
        if self.part is not None and battle.under_way:
            battle.repeats.append((self.unit, self.part))
            unit.parts[self.part].spent |= maneuver.uses in ("round", "battle")
        unit.ap -= maneuver.cost
        if not maneuver.has(vocabulary.ExtraAttack):  # That is announced only if it is taken.
            aim = prospects.aim(battle, use)
            rule = "nc.mad.table" if self.fetter else "nc.auto.immediate"
            tell(play, events.Resolving(unit=self.unit, name=use.name, aim=aim, how="auto", rule=rule))
        play.push(*(Apply(use=use, effect=effect) for effect in costs.sacrifices(maneuver)), *carry_out(battle, use))

    def name(self, battle: Battle) -> str:
        return self.maneuver(battle).name if self.part is None else battle.units[self.unit].parts[self.part].name

    def _uses(self, battle: Battle) -> dict[str, Use]:
        """What it could do, by the choice that names it."""
        unit, maneuver = battle.units[self.unit], self.maneuver(battle)
        if not self._live(battle, unit, maneuver):
            return {}
        effects = maneuver.active_effects(next(iter(maneuver.modes), None))
        use = Use(
            unit=self.unit,
            name=self.name(battle),
            part=self.part,
            timing="auto",
            effects=effects,
            path=self.path,
            answers=self.answers,
        )
        if maneuver.aim == "area":
            uses = {YES: use.but(area=unit.area)}
        elif maneuver.target == "object":
            other = battle.units.get(self.other or self.fetter or "")
            uses = {YES: use.but(target=other.name)} if other and other.standing else {}
        elif (
            maneuver.aim != "combatant"
            or maneuver.range == "self"
            or maneuver.has(vocabulary.ExtraAttack)
            or maneuver.manual
        ):
            uses = {YES: use}
        else:
            names = [name for name in fill_target.targets(battle, unit, maneuver) if self._fits(battle, maneuver, name)]
            uses = {name: use.but(target=name) for name in names}
        return {name: each for name, each in uses.items() if not futile(battle, each)}

    def _fits(self, battle: Battle, maneuver: Maneuver, name: str) -> bool:
        unit, target = battle.units[self.unit], battle.units[name]
        if maneuver.range == "path":
            return target.area in self.path and target.opposes(unit)
        return targeting.combatant_obstacle(battle, unit, maneuver, target) is None

    def _live(self, battle: Battle, unit: Combatant, maneuver: Maneuver) -> bool:
        if self.part is None:
            return unit.fetter(self.fetter) in modifiers.binding(battle, unit)
        part = unit.parts[self.part]
        regrows = any(isinstance(effect, vocabulary.Repair) and effect.among == "itself" for effect in maneuver.effects)
        works = (modifiers.usable(unit, part) or regrows) and (unit.strength or maneuver.when_annihilated)
        times = battle.repeats.count((self.unit, self.part))
        return (
            bool(works or self.moment in ("broken", "damaged"))
            and costs.can_afford(unit, maneuver)
            and not (part.spent and maneuver.uses in ("round", "battle"))
            and times < (1 if maneuver.uses == "count" else MAX_REPEATS)
            and modifiers.holds(battle, maneuver, unit, self._scene(battle), part)
        )

    def _scene(self, battle: Battle) -> Scene:
        scene = Scene(actor=battle.units[self.unit], target=battle.units.get(self.other or ""))
        if self.moment in _IN_AN_ATTACK:
            victim = self.unit if self.moment == "damaged" else self.other
            scene = check_and_damage.attack_scene(battle, battle.attacks[-1], victim)
        return replace(scene, grade=self.grade, location=self.location)
