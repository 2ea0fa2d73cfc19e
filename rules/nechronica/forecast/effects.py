"""What effects do in one future, with all that they set off. Any choice is made as silence would make it."""

from collections.abc import Callable
from dataclasses import replace

from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.no_effect import futile
from rules.nechronica.forecast.scratch import Scratch
from rules.nechronica.mechanics import check_and_damage, costs, modifiers, parts_and_fetters, targeting
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Part, Use
from rules.nechronica.model.maneuvers import Maneuver, Moment
from rules.nechronica.model.terms import MAX_REPEATS, TREASURE, LocationName


def reached(battle: Battle, use: Use, effect: vocabulary.Effect) -> list[Combatant]:
    return parts_and_fetters.recipients(battle, effect, battle.units[use.unit], battle.units.get(use.target or ""))


class Effects:
    def __init__(self, scratch: Scratch, strike: Callable[[Use, vocabulary.Strike], None]) -> None:
        """`strike` makes an attack that something has set off."""
        self.scratch, self.battle, self.strike = scratch, scratch.battle, strike
        self._autos = {
            name: [index for index, part in enumerate(unit.parts) if part.maneuver.on or part.maneuver.also]
            for name, unit in scratch.units.items()
        }

    def apply(self, use: Use, effect: vocabulary.AnyEffect) -> None:
        """An effect that changes nobody's parts or madness is left out."""
        if isinstance(effect, vocabulary.Strike):
            self.strike(use, effect)
        elif isinstance(effect, vocabulary.Effect):
            for unit in self.scratch.follows(reached(self.battle, use, effect)):
                self._apply_to(unit, use, effect)

    def pay(self, use: Use, maneuver: Maneuver) -> None:
        for effect in costs.sacrifices(maneuver):
            self.apply(use, effect)

    def _apply_to(self, unit: Combatant, use: Use, effect: vocabulary.Effect) -> None:
        user = self.battle.units[use.unit]
        match effect:
            case vocabulary.Break(among="itself"):
                self.shatter(user, [part for part in user.intact() if part is user.parts[use.part or 0]])
            case vocabulary.Break():
                count, by = parts_and_fetters.to_break(effect, user, unit), None if unit is user else use
                self.break_parts(unit, count, by, among=effect.among)
            case vocabulary.Annihilate():
                self.shatter(unit, unit.intact(), self.battle.attacks[-1].use)
            case vocabulary.Repair():
                source = user.parts[use.part or 0] if unit is user else None
                for part in parts_and_fetters.repairable(unit, effect.among, source)[: effect.count]:
                    part.broken, part.lingers = False, None
            case vocabulary.Madden():
                for _ in range(effect.by * (len(parts_and_fetters.with_room(unit)) if effect.each_fetter else 1)):
                    self.madden(unit, Scene(actor=unit, as_cost=effect.as_cost))
            case vocabulary.Transform():
                if any(each.status == "reserve" and each.seat == unit.seat for each in self.battle.units.values()):
                    unit.status = "gone"

    def break_parts(
        self, unit: Combatant, count: int, by: Use | None = None, place: LocationName | None = None, among: str = "any"
    ) -> None:
        if unit.kind != "legion":
            self.shatter(unit, parts_and_fetters.breakable(unit, among, place, self.battle)[:count], by)
        elif lost := min(count, unit.members):
            unit.members -= lost
            self.scratch.lost[unit.name] += lost

    def shatter(self, unit: Combatant, parts: list[Part], by: Use | None = None) -> None:
        if not parts:
            return
        treasured = any(map(parts_and_fetters.is_treasure, parts))
        grieves = treasured and not modifiers.has_trait(self.battle, unit, "no-routine-madness")
        parts_and_fetters.break_off(self.battle, unit, parts, by_action=by is not None and by.timing == "action")
        self.scratch.lost[unit.name] += len(parts)
        if unit.boons:
            names = {part.name for part in parts}
            unit.boons = {
                name: boon for name, boon in unit.boons.items() if name not in names or boon[0].ends != "broken"
            }
        if grieves:
            self.madden(unit, Scene(actor=unit), TREASURE)
        for index in self.autos(unit, "broken"):
            if any(unit.parts[index] is part for part in parts):
                self.fire(unit, index, "broken", by.unit if by else None)

    def madden(self, unit: Combatant, scene: Scene, toward: str | None = None) -> None:
        """A ward that costs something is used only when no fetter has room."""
        if not unit.fetters:
            return
        wards = list(costs.wards(self.battle, unit, scene).values())
        free = [
            index for index in wards if not (unit.parts[index].maneuver.cost or unit.parts[index].maneuver.cost_part)
        ]
        fetters = parts_and_fetters.with_room(unit)
        if free or (wards and not fetters):
            index = (free or wards)[0]
            part = unit.parts[index]
            part.spent = part.maneuver.uses in ("round", "battle")
            self.pay(Use(unit=unit.name, name=part.name, part=index, timing="auto"), part.maneuver)
        elif fetters:
            min(fetters, key=lambda fetter: fetter.toward != toward).madness += 1
            self.scratch.maddened[unit.name] += not scene.as_cost
        else:
            unit.broken_hearted = True

    def autos(self, unit: Combatant, moment: Moment) -> list[int]:
        """The places of her parts that fire at this moment. For damage, what counts is that they work as it comes."""
        found = [index for index in self._autos[unit.name] if unit.parts[index].maneuver.at(moment)]
        return [index for index in found if moment != "damaged" or modifiers.usable(unit, unit.parts[index])]

    def fire(
        self, unit: Combatant, index: int, moment: Moment, other: str | None, location: LocationName | None = None
    ) -> None:
        """`other` is the moment's object, such as the victim of her attack."""
        battle, part = self.battle, unit.parts[index]
        maneuver = part.maneuver.at(moment) or part.maneuver
        if moment == "broken":
            scene = Scene(actor=unit, target=battle.units.get(other or ""))
        else:
            scene = check_and_damage.attack_scene(
                battle, battle.attacks[-1], unit.name if moment == "damaged" else other
            )
        works = moment in ("broken", "damaged") or (modifiers.usable(unit, part) and unit.strength)
        if not (works and self.has_a_use_left(unit, index, maneuver) and costs.can_afford(unit, maneuver)):
            return
        if not modifiers.holds(battle, maneuver, unit, replace(scene, location=location), part):
            return
        effects = maneuver.active_effects(next(iter(maneuver.modes), None))
        use = Use(unit=unit.name, name=part.name, part=index, timing="auto", effects=effects)
        aimed = next((each for each in self._aims(use, maneuver, other) if not futile(battle, each)), None)
        if aimed:
            self.spend(aimed, maneuver)
            for effect in effects:
                self.apply(aimed, effect)

    def has_a_use_left(self, unit: Combatant, index: int, maneuver: Maneuver) -> bool:
        if maneuver.uses in ("round", "battle"):
            return not unit.parts[index].spent
        times = [*self.battle.repeats, *self.scratch.fired].count((unit.name, index))
        return times < (1 if maneuver.uses == "count" else MAX_REPEATS)

    def spend(self, use: Use, maneuver: Maneuver) -> None:
        self.scratch.fired.append((use.unit, use.part or 0))
        self.battle.units[use.unit].parts[use.part or 0].spent |= maneuver.uses in ("round", "battle")
        self.pay(use, maneuver)

    def _aims(self, use: Use, maneuver: Maneuver, other: str | None) -> list[Use]:
        """Where an Auto could be aimed, the default first. Silence declines an optional one that needs a target."""
        battle, unit = self.battle, self.battle.units[use.unit]
        if maneuver.aim == "area":
            return [use.but(area=unit.area)]
        if maneuver.target == "object":
            names = [other] if other and battle.units[other].standing else []
        elif maneuver.aim != "combatant" or maneuver.range == "self":
            return [use]
        else:
            names = [] if maneuver.optional else list(fill_target.targets(battle, unit, maneuver))
            names = [
                each for each in names if not targeting.combatant_obstacle(battle, unit, maneuver, battle.units[each])
            ]
        return [use.but(target=name) for name in names]
