"""Table mode: the trace says what to resolve, and asks how it went only where the next step depends on that."""

from typing import Literal

from engine.common import names
from engine.common.answers import Suggestion
from engine.common.stored import Seat
from engine.timing.agenda import Play
from engine.timing.prompts import ChoiceStep
from rules.voidsiege.mechanics import battlefield, resolution_order
from rules.voidsiege.mechanics.resolution_order import PhaseName
from rules.voidsiege.model import events, obstacles
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.words import shown, tr
from rules.voidsiege.timing.choices import ChooseChargeTarget
from rules.voidsiege.timing.resolution import PhaseInHand, Resolution, Resolver
from rules.voidsiege.views import prompts

DONE, FAILED, DESTROYED = "done", "failed", "destroyed"
_ALSO_SPELT = {prompts.REPORTED_FAILED: FAILED, prompts.REPORTED_DESTROYED: DESTROYED}
"""Logs and posted buttons hold these, so they stay however the labels are reworded."""


class Report(ChoiceStep[Battle]):
    step: Literal["report"] = "report"
    during: PhaseInHand
    may_fail: bool

    @property
    def moving(self) -> bool:
        return self.during.part == "move"

    def chooser(self, state: Battle) -> Seat:
        return state.exchange.declared[self.during.of].seat

    def awaited(self, state: Battle) -> list[Seat]:
        return [] if state.settings.assume == "on" else super().awaited(state)

    def run(self, play: Play[Battle]) -> None:
        play.state.exchange.assumed |= play.state.settings.assume == "on"
        super().run(play)

    def question(self, state: Battle) -> str:
        return prompts.report(state.exchange.declared[self.during.of], self.moving)

    def choices(self, state: Battle) -> list[Suggestion]:
        found = [Suggestion(DONE)]
        if self.may_fail:
            found.append(Suggestion(FAILED, wording=tr(prompts.REPORTED_FAILED)))
        if not self.moving:
            target = state.exchange.declared[self.during.of].target or ""
            found.append(Suggestion(DESTROYED, shown(target), wording=tr(prompts.REPORTED_DESTROYED)))
        return found

    def spelling(self, state: Battle, typed: str) -> str:
        return _ALSO_SPELT.get(names.find(typed, _ALSO_SPELT, shown=tr) or "", typed)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        resolution = Resolution(play, self.during)
        if picked == [FAILED]:
            resolution.fail("command" if self.moving else "attack", obstacles.ReportedFailed())
            return
        restrictions = resolution.command.restrictions
        resolution.declared.earned += restrictions.move if self.moving else restrictions.attack
        if picked == [DESTROYED]:
            resolution.target.models = 0
            _instruct(resolution, "remove-target", "vs.life.partial")


def begin(resolution: Resolution) -> None:
    if obstacle := battlefield.obstacle_to_beginning(resolution.battle, resolution.step.of):
        resolution.fail("command", obstacle)


def retarget(resolution: Resolution) -> None:
    resolution.play.push(ChooseChargeTarget(of=resolution.step.of, measured=False))


def move(resolution: Resolution) -> None:
    begin(resolution)
    declared, command, exchange = resolution.declared, resolution.command, resolution.battle.exchange
    if declared.halted:
        return
    _instruct(resolution, "move", command.source("move"))
    # Only a Charge that has already struck can pin a unit down.
    pinned = any(other.charge and other.fought for other in exchange.declared)
    exchange.changed = True
    if pinned and (command.restrictions.all or declared.target):
        resolution.play.push(Report(during=resolution.step, may_fail=True))
    else:
        declared.earned += command.restrictions.move


def effect(resolution: Resolution) -> None:
    command = resolution.command
    match command.effect:
        case "defend" | "ditch":
            _instruct(resolution, command.effect, command.rule)
        case _:
            _instruct(resolution, "carry-out", command.rule)
    resolution.declared.earned += command.restrictions.effect


def lock(resolution: Resolution) -> None:
    if obstacle := battlefield.fallen_side(resolution.battle, resolution.declared):
        resolution.fail("attack", obstacle)
        return
    declared, exchange = resolution.declared, resolution.battle.exchange
    restrictions = resolution.command.restrictions.attack
    _instruct(resolution, _attack_task(resolution), "vs.shoot.steps")
    may_fail = exchange.changed and (restrictions or (declared.charge and len(exchange.declared) > 1))
    still_to_act = [exchange.declared[of].unit for of in _still_to(resolution, "move", "effect", "lock")]
    declared.fought = exchange.changed = True
    if may_fail or declared.target in still_to_act:
        resolution.play.push(Report(during=resolution.step, may_fail=True))
    else:
        declared.earned += restrictions


def wound(resolution: Resolution) -> None:
    declared = resolution.declared
    if resolution.step.why == "together" and declared.fought and not declared.attack_failed:
        _instruct(resolution, "damage-together", "vs.time.older-order")


RESOLVERS: dict[PhaseName, Resolver] = {
    "begin": begin,
    "retarget": retarget,
    "move": move,
    "effect": effect,
    "lock": lock,
    "wound": wound,
}


def _instruct(resolution: Resolution, task: events.Task, rule: str) -> None:
    declared = resolution.declared
    resolution.tell(
        events.Instructed(
            task=task, unit=resolution.unit.name, command=declared.command, target=declared.target, rule=rule
        )
    )


def _attack_task(resolution: Resolution) -> events.Task:
    if resolution.declared.charge:
        return "melee"
    declared = resolution.battle.exchange.declared
    interleaved = any(of != resolution.step.of and declared[of].fought for of in _still_to(resolution, "wound"))
    return "lock" if interleaved or resolution.step.why == "together" else "shoot"


def _still_to(resolution: Resolution, *names: PhaseName) -> list[int]:
    """Which of the exchange's commands have one of these phases still to come."""
    phases = resolution_order.sequence(resolution.battle)
    now = [(phase.name, phase.of) for phase in phases].index((resolution.step.part, resolution.step.of))
    return [phase.of for phase in phases[now + 1 :] if phase.name in names]
