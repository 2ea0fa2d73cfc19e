"""Declaring in table mode: the players measure, and a unit exists once it is named."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from engine.common.answers import Declaration
from engine.common.names import MAX_NAME, find, fold, unused
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.model.battle import Battle, Declared, Unit, opponent
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.profiles import MAX_UNITS, Profile
from rules.voidsiege.model.rule_entries import house

_NEAR = 80


def declaring(battle: Battle, seat: Seat, original: Declared | None = None) -> Declaring:
    return (Declaring if battle.measured else TableModeDeclaring)(battle, seat, original)


def _sketch(name: str, seat: Seat) -> Unit:
    profile = Profile(name=name, models=1, move=0, resolve=1, hp=1, lock=1)
    return Unit(seat=seat, profile=profile, at=(0, 0), models=1, sketch=True)


@dataclass(frozen=True)
class TableModeDeclaring(Declaring):
    def plan(self, declaration: Declaration) -> Declared:
        if not (newcomers := self.newcomers(declaration)):
            return super().plan(declaration)
        return replace(self, battle=self.battle.model_copy(update={"units": self.battle.units | newcomers})).plan(
            declaration
        )

    def newcomers(self, declaration: Declaration) -> dict[str, Unit]:
        command, charge = self.command(declaration)
        named = [("unit", declaration.unit, self.seat)] if command.needs_unit else []
        named += (
            [("target", declaration.target, opponent(self.seat))]
            if (command.attack or charge) and not self.original
            else []
        )
        found: dict[str, Unit] = {}
        for field, name, seat in named:
            if name is None or find(name, [*self.battle.units, *found]):
                continue
            side = [unit.name for unit in self.battle.units.values() if unit.seat == seat]
            if len(name) > MAX_NAME or len(side) >= MAX_UNITS:
                raise Refusal(f"A name can have {MAX_NAME} characters, and a side {MAX_UNITS} units.")
            near = [
                known
                for known in side
                if fuzz.ratio(fold(known), fold(name)) >= _NEAR or fold(known).startswith(fold(name))
            ]
            if near and not declaration.anyway:
                refusal = Refusal(
                    f"“{name}” is new to me. Did you mean {near[0]}? If it is a new unit, add anyway:True."
                )
                refusal.retries = [(known, declaration.but(**{field: known})) for known in near[:3]]
                refusal.retries.append(("It is a new unit", declaration.but(anyway=True)))
                raise refusal
            found[name] = _sketch(name, seat)
        return found

    def unnamed(self, seat: Seat) -> list[str]:
        return [unused("?" * (8 + seat), self.battle.units)]

    @contextmanager
    def waivable(self, declaration: Declaration, waived: list[str]) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if not (refusal.rule and house(refusal.rule)):
                raise
            if not declaration.anyway:
                refusal.reason += " That rests only on a house ruling, so you can play it anyway, with anyway:True."
                refusal.retries = [("Play it anyway", declaration.but(anyway=True))]
                raise
            waived.append(refusal.rule)

    def check_position(self, command: Command, unit: Unit) -> None:
        """Distances are for the players to judge."""

    def measure(self, declared: Declared, declaration: Declaration) -> None:
        declared.remark = (
            " ".join(filter(None, [declaration.to, declaration.weapon and f"with {declaration.weapon}"])) or None
        )

    def only_unit(self, declaration: Declaration) -> Declared:
        aimed = self.original and self.original.target
        if aimed and self.valid_triggers(self.command(declaration)[0]) == {"targeted"}:
            return self.plan(declaration.but(unit=aimed))
        raise Refusal("Name the `unit`. Any name will do: a unit exists once it is named.")

    def only_target(self, declaration: Declaration) -> Declared:
        if self.original:
            return super().only_target(declaration)
        raise Refusal("Name the `target`. Any name will do: a unit exists once it is named.")
