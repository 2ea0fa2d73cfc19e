"""Whether a command may be declared. Buttons, autocomplete and validation all rest on `Declaring.validate`."""

import math
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property

from engine.common import patience
from engine.common.answers import Declaration
from engine.common.language import sentences, trc
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from rules.voidsiege.declaring import map_checks
from rules.voidsiege.mechanics import battlefield, special_rules, triggers
from rules.voidsiege.model.battle import Battle, Declared, Unit, opponent
from rules.voidsiege.model.commands import Command, Trigger
from rules.voidsiege.model.geometry import inches, within
from rules.voidsiege.model.words import find, listing, match, shown, tr, trn
from rules.voidsiege.views.preview import TRIGGERS


@dataclass(frozen=True)
class Declaring:
    """A seat about to declare: in its activation, or in response to `original`."""

    battle: Battle
    seat: Seat
    original: Declared | None = None

    def validate(self, declaration: Declaration) -> Declared:
        """The command that this amounts to, or a refusal with its rule."""
        patience.check()
        declaring = self.with_newcomers(declaration)
        declaring.check_trigger(declaration)
        return declaring.confirm_eligibility(declaring.draft(declaration), declaration)

    def check_trigger(self, declaration: Declaration) -> None:
        command, _ = self.command(declaration)
        if not self.valid_triggers(command):
            when = listing((tr(TRIGGERS[trigger]) for trigger in command.triggers), "or")
            rule = command.ruling if command.ruling == "vs.gap.house-commands" else "vs.life.declare"
            if self.original:
                fault = tr("{command} cannot answer {original}.", command=command.name, original=self.original.title)
            else:
                fault = tr("{command} cannot be declared in an activation.", command=command.name)
            raise Refusal(sentences(fault, tr("It is declared {when}.", when=when)), rule)

    def draft(self, declaration: Declaration) -> Declared:
        command, charge = self.command(declaration)
        return Declared(seat=self.seat, command=command.name, charge=charge, say=declaration.say)

    def confirm_eligibility(self, declared: Declared, declaration: Declaration) -> Declared:
        """The draft with its unit, target, destination and weapon, each of them checked."""
        command = self.battle.commands[declared.command]
        with self.waivable(declaration, declared.waived):
            self._check_charge(command, declared.charge)
        if not command.needs_unit:
            return declared
        if declaration.unit is None:
            return self.only_unit(declaration)

        unit = self._unit(declaration.unit)
        declared.unit = unit.name
        attacks = bool(command.attack or declared.charge)
        special_rules.read_options(declared, unit, declaration.option, attacks)
        with self.waivable(declaration, declared.waived):
            self._check_responder(command, unit)
        self.check_position(command, unit)
        with self.waivable(declaration, declared.waived):
            self._check_restrictions(command, unit, declared.dropped)

        if not attacks:
            self._check_no_target(command, declaration.target)
        elif declaration.target is None:
            return self.only_target(declaration)
        else:
            declared.target = self._target(declaration.target).name
        self.measure(declared, declaration)
        return declared

    def may_command(self, command: Command, charge: bool, unit: Unit) -> bool:
        """False only where `validate` would refuse this unit the command, whatever its target and options."""
        if _blocking(command, unit) and not special_rules.has(special_rules.WILL, unit):
            return False
        try:
            self._check_responder(command, unit)
            self.check_position(command, unit)
        except Refusal:
            return False
        return charge or command.while_engaged or not battlefield.engaged_with(self.battle, unit)

    def command(self, declaration: Declaration) -> tuple[Command, bool]:
        """The carrying command, and whether it is a Charge. Menus spell that as "Charge (Move)"."""
        known = self.battle.commands
        if declaration.command in known:
            return known[declaration.command], declaration.charge
        if charge := find(declaration.command, self.charges()):
            return known[self.charges()[charge]], True
        if find(declaration.command, ["Charge"]):
            carriers = listing(self.charges().values(), "or")
            raise Refusal(
                tr("A Charge needs a carrier: declare {carriers} with charge:True.", carriers=carriers), "vs.cmd.charge"
            )
        return known[match(declaration.command, known, tr("command"))], declaration.charge

    def charges(self) -> dict[str, str]:
        carriers = (name for name, command in self.battle.commands.items() if command.carries_charge)
        return {f"Charge ({name})": name for name in carriers}  # not shown

    def units(self) -> list[str]:
        names = [unit.name for unit in self.battle.standing(self.seat)]
        # The targeted unit's refusal is the one worth reporting, so it is tried first.
        return sorted(names, key=lambda name: not (self.original and name == self.original.target))

    def units_for(self, command: Command) -> list[str]:
        """Those that its trigger leaves in question."""
        if self.battle.measured and self.original and self.valid_triggers(command) == {"targeted"}:
            aimed_at = self.battle.target(self.original)
            return [aimed_at.name] if aimed_at.present else []
        return self.units()

    def targets(self) -> list[str]:
        if self.original:
            return [self.original.unit] if self.original.unit else []
        return [unit.name for unit in self.battle.standing(opponent(self.seat))]

    def valid_triggers(self, command: Command) -> set[Trigger]:
        return self._triggers.intersection(command.triggers)

    @cached_property
    def _triggers(self) -> set[Trigger]:
        return triggers.valid_after(self.battle, self.original)

    # What table mode does differently.

    def with_newcomers(self, declaration: Declaration) -> "Declaring":
        """The same, on a battlefield that has the units which this declaration brings into being."""
        return self

    def unnamed(self, seat: Seat) -> list[str]:
        """A stand-in for the units of this side that nobody has named yet."""
        return []

    def waivable(self, declaration: Declaration, waived: list[str]) -> AbstractContextManager[None]:
        """Around a check that may rest on a house ruling alone."""
        return nullcontext()

    def check_position(self, command: Command, unit: Unit) -> None:
        if unit.place == "edge" and not command.move:
            raise Refusal(
                tr("{unit} is on the table's edge, and must move before anything else.", unit=unit.name),
                "vs.scen.scout",
            )
        if command.effect == "rally" and battlefield.barred(self.battle, self.seat):
            raise Refusal(tr("Whoever holds the objective cannot Rally."), self.battle.scenario.rule)
        if self.original and self.valid_triggers(command) == {"enemy-charges"}:
            aimed_at, limit = self.battle.target(self.original), self.battle.settings.intervene
            if not within(unit.at, aimed_at.at, limit):
                gap = inches(math.dist(unit.at, aimed_at.at))
                reason = tr(
                    "{unit} is {gap} from {aimed_at}, and must be within {inches} to {command}.",
                    unit=unit.name,
                    gap=gap,
                    aimed_at=aimed_at.name,
                    inches=inches(limit),
                    command=command.name,
                )
                raise Refusal(reason, "vs.gap.intervene")

    def measure(self, declared: Declared, declaration: Declaration) -> None:
        map_checks.measure(self.battle, declared, declaration)

    def only_unit(self, declaration: Declaration) -> Declared:
        return _only(tr("unit"), self.units(), lambda name: self.validate(declaration.but(unit=name)))

    def only_target(self, declaration: Declaration) -> Declared:
        return _only(tr("target"), self.targets(), lambda name: self.validate(declaration.but(target=name)))

    def _check_no_target(self, command: Command, target: str | None) -> None:
        if not target or command.mines:
            return
        names_the_attacker = self.original and find(target, self.targets())
        if not names_the_attacker:
            advice = tr("To head for a unit, name it in `to`.") if command.move else ""
            raise Refusal(sentences(tr("{command} takes no target.", command=command.name), advice), command.rule)

    def _check_charge(self, command: Command, charge: bool) -> None:
        if charge and not command.carries_charge:
            raise Refusal(
                tr("Only {charges} can carry a Charge.", charges=listing(self.charges().values())), "vs.gap.charge"
            )
        if charge and self.original and not self.battle.settings.charge_responses:
            raise Refusal(tr("A response cannot be a Charge."), "vs.gap.who-responds")

    def _check_responder(self, command: Command, unit: Unit) -> None:
        valid = self.valid_triggers(command)
        if self.original is None or valid & {"enemy-moves", "enemy-command"}:
            return
        aimed_at = self.battle.target(self.original)
        allowed = "targeted" in valid if unit is aimed_at else bool(valid - {"targeted"})
        if not allowed:
            who = aimed_at.name if "targeted" in valid else tr("a unit other than {aimed_at}", aimed_at=aimed_at.name)
            raise Refusal(
                tr("Only {who} can answer this with {command}.", who=who, command=command.name), "vs.gap.who-responds"
            )

    def _check_restrictions(self, command: Command, unit: Unit, dropped: str | None) -> None:
        if held := sorted(_blocking(command, unit) - {dropped}):
            raise Refusal(
                trn(
                    "{unit} is restricted from {held} until the turn ends, and {command} would apply that again.",
                    "{unit} is restricted from {held} until the turn ends, and {command} would apply those again.",
                    len(held),
                    unit=unit.name,
                    held=listing(held),
                    command=command.name,
                ),
                command.source("restrictions", "vs.restrict.block"),
            )

    def _named(self, typed: str) -> Unit:
        units = self.battle.units
        unit = units.get(typed) or units[match(typed, units, tr("unit"))]
        if not unit.present:
            name = shown(unit.name)
            if unit.models:
                raise Refusal(trc("refusal", "{unit} is in reserve.", unit=name), "vs.life.declare")
            raise Refusal(trc("refusal", "{unit} is destroyed.", unit=name), "vs.life.declare")
        return unit

    def _unit(self, typed: str) -> Unit:
        unit = self._named(typed)
        if unit.seat != self.seat:
            raise Refusal(
                tr("{unit} is not your unit. Yours: {units}.", unit=unit.name, units=listing(self.units())),
                "vs.life.declare",
            )
        return unit

    def _target(self, typed: str) -> Unit:
        target = self._named(typed)
        if target.seat == self.seat:
            raise Refusal(
                tr("{target} is your own unit; the target must be an enemy.", target=target.name), "vs.life.declare"
            )
        if target.place == "edge":
            raise Refusal(
                tr("{target} is on the table's edge, where it cannot be targeted.", target=target.name), "vs.scen.scout"
            )
        if self.original and target.name != self.original.unit:
            reason = tr("A response must aim at the unit that triggered it, {unit}.", unit=self.original.unit)
            raise Refusal(reason, "vs.react.targeted")
        return target


def _blocking(command: Command, unit: Unit) -> set[str]:
    """Find the unit's restrictions that keep it from this command."""
    if command.never_blocked or not unit.restrictions:
        return set()
    return command.restrictions.all.intersection(unit.restrictions)


def _only(noun: str, names: Iterable[str], attempt: Callable[[str], Declared]) -> Declared:
    """A unit or target may be left out when only one would be legal."""
    plans, refusals = {}, []
    for name in names:
        try:
            plans[name] = attempt(name)
        except Refusal as refusal:
            refusals.append(refusal)
    if len(plans) > 1:
        raise Refusal(tr("Which {noun}? Choose {plans}.", noun=noun, plans=listing(plans, "or")))
    if plans:
        return plans.popitem()[1]
    raise refusals[0] if refusals else Refusal(tr("There is no {noun} for that.", noun=noun), "vs.life.declare")
