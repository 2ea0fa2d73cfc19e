"""The choices that come up while a command resolves."""

from typing import Literal

from engine.common.answers import Answer, Choice, Suggestion
from engine.common.stored import Seat
from engine.timing.agenda import Play
from engine.timing.prompts import ChoiceStep
from rules.voidsiege.declaring.map_checks import charge_end
from rules.voidsiege.mechanics import battlefield, combat
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.battle import Battle, Unit
from rules.voidsiege.model.geometry import TABLE, approach, within
from rules.voidsiege.model.words import find, match, tr
from rules.voidsiege.timing.resolution import PhaseInHand, Resolution
from rules.voidsiege.views import prompts

YES, NO = "yes", "no"
_AT = " at "  # not shown


class ChooseChargeTarget(ChoiceStep[Battle]):
    """After Intervene, the Charge goes on at either unit."""

    step: Literal["choose-charge-target"] = "choose-charge-target"
    of: int
    measured: bool = True
    to: str | None = None

    def chooser(self, state: Battle) -> Seat:
        return state.exchange.declared[self.of].seat

    def question(self, state: Battle) -> str:
        return prompts.charge_target(state.exchange.declared[self.of], self.measured)

    def choices(self, state: Battle) -> list[Suggestion]:
        charge, intervene = state.exchange.declared[self.of : self.of + 2]
        no_choice = intervene.halted or not state.actor(charge).models
        names = [charge.target] if no_choice else [charge.target, intervene.unit]
        return [Suggestion(name, self._prospect(state, name) if self.measured else "") for name in names if name]

    def answer(self, play: Play[Battle], seat: Seat, answer: Answer) -> None:
        names = [choice.value for choice in self.choices(play.state)]
        if isinstance(answer, Choice) and not find(answer.option, names) and _AT in answer.option:
            name, _, self.to = answer.option.rpartition(_AT)
            answer = Choice(option=match(name, names, tr("valid target")))
        super().answer(play, seat, answer)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        charge = play.state.exchange.declared[self.of]
        changed = picked[0] != charge.target
        charge.target = picked[0]
        if self.measured and (self.to or changed):
            charge.to = charge_end(play.state, charge, self.to)
        play.emit(events.Retargeted(unit=charge.unit or "", target=picked[0], rule="vs.gap.charge"))

    def _prospect(self, state: Battle, name: str) -> str:
        charge = state.exchange.declared[self.of]
        end = charge.to if name == charge.target else None
        end = end or charge_end(state, charge.but(target=name), None)
        reaches = within(end, state.units[name].at, battlefield.CONTACT)
        return tr(prompts.IN_REACH if reaches else prompts.FALLS_SHORT)


class Harm(ChoiceStep[Battle]):
    """Damage lands. Its victim is asked first only if it has a Host token to spend."""

    step: Literal["harm"] = "harm"
    during: PhaseInHand
    unit: str
    amount: int
    critical: bool = False

    def chooser(self, state: Battle) -> Seat:
        return state.units[self.unit].seat

    def question(self, state: Battle) -> str:
        return prompts.host_token(state.units[self.unit], self.amount)

    def choices(self, state: Battle) -> list[Suggestion]:
        can = self.amount and combat.can_spend_host(state.units[self.unit])
        return [Suggestion(YES), Suggestion(NO)] if can else []

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        resolution = Resolution(play, self.during)
        unit = play.state.units[self.unit]
        amount = self.amount
        if picked == [YES]:
            cancelled = combat.spend_host(unit, amount)
            amount -= cancelled
            resolution.tell(special_events.HostSpent(unit=unit.name, cancelled=cancelled, rule="vs.gap.imperfect-host"))
        if resolution.declared.attack:
            resolution.declared.attack.dealt += amount
        combat.suffer(resolution.tell, unit, amount, self.critical)


class Drag(ChoiceStep[Battle]):
    step: Literal["drag"] = "drag"
    during: PhaseInHand

    def chooser(self, state: Battle) -> Seat:
        return self._sides(state)[0].seat

    def question(self, state: Battle) -> str:
        return prompts.drag(*self._pull(state))

    def choices(self, state: Battle) -> list[Suggestion]:
        return [Suggestion(NO), Suggestion(YES)]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        moved, anchor = self._pull(play.state)
        if picked == [YES]:
            play.state.relocate(moved, approach(moved.at, anchor.at, 2 * TABLE, battlefield.CONTACT))
            dragged = special_events.Dragged(unit=moved.name, toward=anchor.name, rule="vs.gap.drag")
            Resolution(play, self.during).tell(dragged)

    def _sides(self, state: Battle) -> tuple[Unit, Unit]:
        declared = state.exchange.declared[self.during.of]
        return state.actor(declared), state.target(declared)

    def _pull(self, state: Battle) -> tuple[Unit, Unit]:
        unit, target = self._sides(state)
        return (target, unit) if target.profile.resolve <= unit.profile.resolve else (unit, target)
