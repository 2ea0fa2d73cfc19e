"""Declaring in table mode: the players measure, and a unit exists once it is named."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from engine.common.answers import Declaration
from engine.common.language import sentences
from engine.common.names import MAX_NAME, fold, unused
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.model.battle import Battle, Declared, Unit, opponent
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.profiles import MAX_UNITS, Profile
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.words import find, shown, tr

_NEAR = 80


def declaring(battle: Battle, seat: Seat, original: Declared | None = None) -> Declaring:
    if battle.measured:
        return Declaring(battle, seat, original)
    return TableModeDeclaring(battle, seat, original)


def _nearly(typed: str, known: str) -> bool:
    return fuzz.ratio(fold(known), fold(typed)) >= _NEAR or fold(known).startswith(fold(typed))


def _sketch(name: str, seat: Seat) -> Unit:
    profile = Profile(name=name, models=1, move=0, resolve=1, hp=1, lock=1)
    return Unit(seat=seat, profile=profile, at=(0, 0), models=1, sketch=True)


@dataclass(frozen=True)
class TableModeDeclaring(Declaring):
    def with_newcomers(self, declaration: Declaration) -> Declaring:
        command, charge = self.command(declaration)
        newcomers: dict[str, Unit] = {}
        named = [("unit", declaration.unit, self.seat)] if command.needs_unit else []
        if (command.attack or charge) and not self.original:
            named.append(("target", declaration.target, opponent(self.seat)))
        for field, name, seat in named:
            if name and not find(name, [*self.battle.units, *newcomers]):
                self._check_new_name(declaration, field, name, seat)
                newcomers[name] = _sketch(name, seat)
        if not newcomers:
            return self
        return replace(self, battle=self.battle.model_copy(update={"units": self.battle.units | newcomers}))

    def _check_new_name(self, declaration: Declaration, field: str, name: str, seat: Seat) -> None:
        """A name that is nearly a known one is more likely a slip than a new unit."""
        side = [unit.name for unit in self.battle.units.values() if unit.seat == seat]
        if len(name) > MAX_NAME or len(side) >= MAX_UNITS:
            raise Refusal(
                tr(
                    "A name can have {max_name} characters, and a side {max_units} units.",
                    max_name=MAX_NAME,
                    max_units=MAX_UNITS,
                )
            )
        near = [known for known in side if _nearly(name, known)]
        if near and not declaration.anyway:
            refusal = Refusal(
                tr(
                    "“{name}” is new to me. Did you mean {near}? If it is a new unit, add anyway:True.",
                    name=name,
                    near=near[0],
                )
            )
            refusal.retries = [(shown(known), declaration.but(**{field: known})) for known in near[:3]]
            refusal.retries.append((tr("It is a new unit"), declaration.but(anyway=True)))
            raise refusal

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
                refusal.reason = sentences(
                    refusal.reason,
                    tr("That rests only on a house ruling, so you can play it anyway, with anyway:True."),
                )
                refusal.retries = [(tr("Play it anyway"), declaration.but(anyway=True))]
                raise
            waived.append(refusal.rule)

    def check_position(self, command: Command, unit: Unit) -> None:
        """Distances are for the players to judge."""

    def measure(self, declared: Declared, declaration: Declaration) -> None:
        declared.remark = declaration.to
        declared.named_weapon = declaration.weapon

    def only_unit(self, declaration: Declaration) -> Declared:
        aimed = self.original and self.original.target
        if aimed and self.valid_triggers(self.command(declaration)[0]) == {"targeted"}:
            return self.validate(declaration.but(unit=aimed))
        raise Refusal(tr("Name the `unit`. Any name will do: a unit exists once it is named."))

    def only_target(self, declaration: Declaration) -> Declared:
        if self.original:
            return super().only_target(declaration)
        raise Refusal(tr("Name the `target`. Any name will do: a unit exists once it is named."))
