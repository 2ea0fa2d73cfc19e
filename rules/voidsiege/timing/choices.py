"""The choices that come up while a command resolves."""

from typing import Literal

from engine.common.answers import Answer, Choice, Suggestion
from engine.common.markup import HOUSE
from engine.common.names import find, match
from engine.common.stored import Seat
from engine.timing.agenda import Play
from engine.timing.prompts import ChoiceStep
from rules.voidsiege.declaring.map_checks import charge_end
from rules.voidsiege.mechanics import battlefield, combat, special_rules
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle, Unit
from rules.voidsiege.model.geometry import TABLE, approach, within
from rules.voidsiege.timing.lifecycle import Resolution, Resolve

YES, NO = "yes", "no"


class ChooseChargeTarget(ChoiceStep[Battle]):
    """After Intervene, the Charge goes on at either unit."""

    step: Literal["choose-charge-target"] = "choose-charge-target"
    of: int
    measured: bool = True
    to: str | None = None

    def chooser(self, state: Battle) -> Seat:
        return state.exchange.declared[self.of].seat

    def question(self, state: Battle) -> str:
        end = " To pick the end point too, /choose “NAME at x,y”." if self.measured else ""
        return f"which unit does {state.exchange.declared[self.of].unit} Charge?{HOUSE}{end}"

    def choices(self, state: Battle) -> list[Suggestion]:
        charge, intervene = state.exchange.declared[self.of : self.of + 2]
        names = [charge.target] if intervene.halted else [charge.target, intervene.unit]
        return [Suggestion(name, self._prospect(state, name) if self.measured else "") for name in names if name]

    def answer(self, play: Play[Battle], seat: Seat, answer: Answer) -> None:
        names = [choice.value for choice in self.choices(play.state)]
        if isinstance(answer, Choice) and not find(answer.option, names) and " at " in answer.option:
            name, _, self.to = answer.option.rpartition(" at ")
            answer = Choice(option=match(name, names, "valid target"))
        super().answer(play, seat, answer)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        charge = play.state.exchange.declared[self.of]
        changed, charge.target = picked[0] != charge.target, picked[0]
        if self.measured and (self.to or changed):
            charge.to = charge_end(play.state, charge, self.to)
        play.emit(events.Retargeted(unit=charge.unit or "", target=picked[0], rule="vs.gap.charge"))

    def _prospect(self, state: Battle, name: str) -> str:
        charge = state.exchange.declared[self.of].model_copy(update={"target": name})
        reaches = within(charge_end(state, charge, None), state.units[name].at, battlefield.CONTACT)
        return "in reach" if reaches else "falls short"


class Harm(ChoiceStep[Battle]):
    """Damage lands. Its victim is asked first only if it has a Host token to spend."""

    step: Literal["harm"] = "harm"
    during: Resolve
    unit: str
    amount: int
    critical: bool = False

    def chooser(self, state: Battle) -> Seat:
        return state.units[self.unit].seat

    def question(self, state: Battle) -> str:
        unit = state.units[self.unit]
        return f"{unit.name} is taking {self.amount} damage. Spend a Host token to cancel {unit.profile.hp}?"

    def choices(self, state: Battle) -> list[Suggestion]:
        unit = state.units[self.unit]
        can = self.amount and unit.host and unit.models and special_rules.has("Imperfect Host", unit)
        return [Suggestion(YES), Suggestion(NO)] if can else []

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        resolution, unit, amount = Resolution(play, self.during), play.state.units[self.unit], self.amount
        if picked == [YES]:
            unit.host, amount = unit.host - 1, max(0, amount - unit.profile.hp)
            words = f"Imperfect Host: a token cancels {self.amount - amount} damage"
            resolution.tell(events.Special(unit=unit.name, words=words, rule="vs.gap.imperfect-host"))
        if resolution.declared.attack:
            resolution.declared.attack.dealt += amount
        combat.suffer(resolution.tell, unit, amount, self.critical)


class Drag(ChoiceStep[Battle]):
    step: Literal["drag"] = "drag"
    during: Resolve

    def chooser(self, state: Battle) -> Seat:
        return self._sides(state)[0].seat

    def question(self, state: Battle) -> str:
        moved, anchor = self._pull(state)
        return f"Drag: bring {moved.name} into contact with {anchor.name}?"

    def choices(self, state: Battle) -> list[Suggestion]:
        return [Suggestion(NO), Suggestion(YES)]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        moved, anchor = self._pull(play.state)
        if picked == [YES]:
            play.state.relocate(moved, approach(moved.at, anchor.at, 2 * TABLE, battlefield.CONTACT))
            words = f"Drag brings it into contact with {anchor.name}"
            Resolution(play, self.during).tell(events.Special(unit=moved.name, words=words, rule="vs.gap.drag"))

    def _sides(self, state: Battle) -> tuple[Unit, Unit]:
        declared = state.exchange.declared[self.during.of]
        return state.actor(declared), state.target(declared)

    def _pull(self, state: Battle) -> tuple[Unit, Unit]:
        unit, target = self._sides(state)
        return (target, unit) if target.profile.resolve <= unit.profile.resolve else (unit, target)
