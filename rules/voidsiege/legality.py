"""Whether a command may be declared. Buttons, autocomplete and validation all rest on `Declaring.plan`."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.answers import Declaration
from engine.names import find, match
from engine.refusal import Refusal
from engine.stored import Seat
from engine.text import listing
from rules.voidsiege import queries
from rules.voidsiege.commands import Command, Trigger
from rules.voidsiege.destinations import destination
from rules.voidsiege.geometry import Point, approach, inches, within
from rules.voidsiege.model import Battle, Declared, Unit, opponent

INTERVENE_RANGE = 6.0

WHEN: dict[Trigger, str] = {
    "activation": "in your own activation",
    "targeted": "by a unit that is targeted",
    "friend-targeted": "when an enemy targets one of your units",
    "enemy-moves": "against an enemy Move, Run or Overrun",
    "enemy-charges": "against an enemy Charge",
}


@dataclass(frozen=True)
class Declaring:
    """A seat about to declare: in its activation, or in response to `original`."""

    battle: Battle
    seat: Seat
    original: Declared | None = None

    def plan(self, wish: Declaration) -> Declared:
        """The command that `wish` amounts to, or a refusal with its rule."""
        command, charge = self.command(wish)
        self._check_trigger(command, charge)
        if not command.needs_unit:
            return Declared(seat=self.seat, command=command.name, say=wish.say)
        if wish.unit is None:
            return self._only("unit", self.units(), lambda name: self.plan(wish.but(unit=name)))
        unit = self._unit(wish.unit)
        self.check_eligible(command, unit)
        attacks = bool(command.attack or charge)
        if attacks and wish.target is None:
            return self._only("target", self.targets(), lambda name: self.plan(wish.but(target=name)))
        if wish.target and not attacks and not (self.original and find(wish.target, self.targets())):
            where = " To head for a unit, name it in `to`." if command.move else ""
            raise Refusal(f"{command.name} takes no target.{where}", command.rule)
        target = self._target(wish.target) if attacks and wish.target else None
        declared = Declared(
            seat=self.seat,
            command=command.name,
            unit=unit.name,
            target=target.name if target else None,
            charge=charge,
            say=wish.say,
        )
        self._measure(declared, wish)
        return declared

    def command(self, wish: Declaration) -> tuple[Command, bool]:
        """The carrying command, and whether it is a Charge. Menus spell that as "Charge (Move)"."""
        known = self.battle.commands
        if wish.command in known:
            return known[wish.command], wish.charge
        if charge := find(wish.command, self.charges()):
            return known[self.charges()[charge]], True
        if find(wish.command, ["Charge"]):
            carriers = listing(self.charges().values(), "or")
            raise Refusal(f"A Charge needs a carrier: declare {carriers} with charge:True.", "vs.cmd.charge")
        return known[match(wish.command, known, "command")], wish.charge

    def charges(self) -> dict[str, str]:
        return {f"Charge ({name})": name for name, c in self.battle.commands.items() if c.carries_charge}

    def units(self) -> list[str]:
        names = [unit.name for unit in self.battle.standing(self.seat)]
        # The targeted unit's refusal is the one worth reporting, so it is tried first.
        return sorted(names, key=lambda name: not (self.original and name == self.original.target))

    def targets(self) -> list[str]:
        if self.original:
            return [self.original.unit] if self.original.unit else []
        return [unit.name for unit in self.battle.standing(opponent(self.seat))]

    def valid_triggers(self, command: Command) -> set[Trigger]:
        return queries.triggers(self.battle, self.original) & set(command.triggers)

    def check_eligible(self, command: Command, unit: Unit) -> None:
        refusals = [self._unfit(command, unit, trigger) for trigger in sorted(self.valid_triggers(command))]
        if None not in refusals:
            raise next(filter(None, refusals))
        if held := sorted(command.restrictions.all.intersection(unit.restrictions)):
            raise Refusal(
                f"{unit.name} is restricted from {listing(held)} until the turn ends, and {command.name} "
                f"would apply {'that' if len(held) == 1 else 'those'} again.",
                command.source("restrictions", "vs.restrict.block"),
            )

    def _check_trigger(self, command: Command, charge: bool) -> None:
        if not self.valid_triggers(command):
            now = f"answer {self.original.title}" if self.original else "be declared in an activation"
            when = listing((WHEN[trigger] for trigger in command.triggers), "or")
            raise Refusal(f"{command.name} cannot {now}. It is declared {when}.", "vs.life.declare")
        if charge and not command.carries_charge:
            raise Refusal(f"Only {listing(self.charges().values())} can carry a Charge.", "vs.gap.charge")
        if charge and self.original:
            raise Refusal("A response cannot be a Charge.", "vs.gap.who-responds")

    def _unfit(self, command: Command, unit: Unit, trigger: Trigger) -> Refusal | None:
        """Why this trigger does not let this unit respond."""
        if self.original is None or trigger == "enemy-moves":
            return None
        aimed_at = self.battle.target(self.original)
        if (unit is aimed_at) != (trigger == "targeted"):
            who = aimed_at.name if trigger == "targeted" else f"a unit other than {aimed_at.name}"
            return Refusal(f"Only {who} can answer this with {command.name}.", "vs.gap.who-responds")
        if trigger == "enemy-charges" and not within(unit.at, aimed_at.at, INTERVENE_RANGE):
            gap, limit = inches(math.dist(unit.at, aimed_at.at)), inches(INTERVENE_RANGE)
            reason = f"{unit.name} is {gap} from {aimed_at.name}, and must be within {limit} to {command.name}."
            return Refusal(reason, "vs.gap.intervene")
        return None

    def _named(self, typed: str) -> Unit:
        units = self.battle.units
        unit = units.get(typed) or units[match(typed, units, "unit")]
        if not unit.models:
            raise Refusal(f"{unit.name} is destroyed.", "vs.life.declare")
        return unit

    def _unit(self, typed: str) -> Unit:
        unit = self._named(typed)
        if unit.seat != self.seat:
            raise Refusal(f"{unit.name} is not your unit. Yours: {listing(self.units())}.", "vs.life.declare")
        return unit

    def _target(self, typed: str) -> Unit:
        target = self._named(typed)
        if target.seat == self.seat:
            raise Refusal(f"{target.name} is your own unit; the target must be an enemy.", "vs.life.declare")
        if self.original and target.name != self.original.unit:
            reason = f"A response must aim at the unit that triggered it, {self.original.unit}."
            raise Refusal(reason, "vs.react.targeted")
        return target

    def _measure(self, declared: Declared, wish: Declaration) -> None:
        """Fix the destination and the weapon, and check the target from where the unit will stand."""
        battle, command, unit = (
            self.battle,
            self.battle.commands[declared.command],
            self.battle.actor(declared),
        )
        queries.check_free_to_act(battle, declared)
        if declared.charge:
            declared.to = charge_end(battle, declared, wish.to)
            check_contact(battle, declared)
        elif command.move and wish.to:
            declared.to = destination(battle, unit, command, wish.to)
        elif command.move and command.effect:
            declared.to = unit.at
        elif command.move:
            raise Refusal(
                f"Where to? Give `to`: x,y in inches, “toward NAME”, “away from NAME” or “stay”. "
                f"{unit.name} can {command.name} up to {inches(queries.reach(unit, command))}."
            )
        elif wish.to:
            raise Refusal(f"{command.name} includes no movement, so leave `to` out.", command.rule)
        if declared.target:
            declared.weapon = self._weapon(declared, wish.weapon)

    def _weapon(self, declared: Declared, typed: str | None) -> str | None:
        """The weapon named, or else the first listed that can make the attack."""
        unit = self.battle.actor(declared)
        names = [weapon.name for weapon in queries.weapons(unit, melee=declared.charge)]
        if typed:
            names = [match(typed, names, "melee weapon" if declared.charge else "ranged weapon")]
        if declared.charge:
            return names[0] if names else None
        refusal = Refusal(f"{unit.name} has no ranged weapon.", "vs.shoot.legal")
        for name in names:
            try:
                start = declared.to or unit.at
                queries.check_shot(self.battle, unit, unit.weapon(name), start, self.battle.target(declared))
            except Refusal as reason:
                refusal = reason
            else:
                return name
        raise refusal

    @staticmethod
    def _only(noun: str, names: Iterable[str], attempt: Callable[[str], Declared]) -> Declared:
        """A unit or target may be left out when only one would be legal."""
        plans, refusals = {}, []
        for name in names:
            try:
                plans[name] = attempt(name)
            except Refusal as refusal:
                refusals.append(refusal)
        if len(plans) > 1:
            raise Refusal(f"Which {noun}? Choose {listing(plans, 'or')}.")
        if plans:
            return plans.popitem()[1]
        raise refusals[0] if refusals else Refusal(f"There is no {noun} for that.", "vs.life.declare")


def charge_end(battle: Battle, declared: Declared, typed: str | None) -> Point:
    """Where a Charge ends: where its player says, or else straight at the target."""
    unit, target, command = battle.actor(declared), battle.target(declared), battle.commands[declared.command]
    if typed and not find(typed, [target.name, f"toward {target.name}"]):
        return destination(battle, unit, command, typed)
    return approach(unit.at, target.at, queries.reach(unit, command), queries.CONTACT)


def check_contact(battle: Battle, declared: Declared) -> None:
    unit, target = battle.actor(declared), battle.target(declared)
    if declared.to and not within(declared.to, target.at, queries.CONTACT):
        reach = inches(queries.reach(unit, battle.commands[declared.command]))
        raise Refusal(
            f"That Charge would end {inches(math.dist(declared.to, target.at))} from {target.name}, and must "
            f"end within {inches(queries.CONTACT)}. {unit.name} can {declared.command} up to {reach}.",
            "vs.gap.declare",
        )
