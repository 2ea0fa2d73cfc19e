"""One part of a command. The steps are the same in both modes; the resolvers that they call are not."""

from collections.abc import Callable
from typing import Literal

from engine.common.refusal import Refusal
from engine.timing.agenda import Play, Step
from engine.timing.events import Event, Finished
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.mechanics.resolution_order import PhaseName
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle, Declared, Unit
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.events import Why

Resolver = Callable[["Resolution"], None]
RESOLVERS: dict[str, dict[PhaseName, Resolver]] = {}
"""By mode. `measured` and `reported` fill it in, since their own steps push `Resolve` again."""


class Resolve(Step[Battle]):
    step: Literal["resolve"] = "resolve"
    part: PhaseName
    of: int
    why: Why
    rule: str

    def run(self, play: Play[Battle]) -> None:
        resolver = RESOLVERS[play.state.settings.mode].get(self.part)
        if resolver and (self.part == "complete" or not play.state.exchange.declared[self.of].halted):
            resolver(Resolution(play, self))


class Resolution:
    """One part being resolved: its command, and its place in the trace."""

    def __init__(self, play: Play[Battle], step: Resolve) -> None:
        self.play, self.step, self.battle = play, step, play.state
        self.declared: Declared = self.battle.exchange.declared[step.of]
        self.command: Command = self.battle.commands[self.declared.command]

    @property
    def unit(self) -> Unit:
        return self.battle.actor(self.declared)

    def tell(self, event: Event) -> None:
        """Emit an event, opening a numbered line first if the trace was on another command."""
        told, step = self.battle.exchange.told, self.step
        if told[-1:] != [step.of]:
            told.append(step.of)
            self.play.emit(
                events.Resolving(
                    number=len(told),
                    unit=self.unit.name,
                    command=self.declared.title,
                    target=self.declared.target,
                    why=step.why,
                    rule=step.rule,
                )
            )
        self.play.emit(event)

    def fail(self, part: Literal["command", "attack"], refusal: Refusal) -> None:
        self.declared.attack_failed = True
        self.declared.halted = part == "command"
        self.tell(events.Failed(part=part, reason=refusal.reason, rule=refusal.rule))

    def check_still_needed(self) -> None:
        if not self.unit.models:
            raise Refusal(f"{self.unit.name} is destroyed.", "vs.gap.apply")
        answers = self.battle.exchange.declared[self.step.of - 1] if self.step.of else None
        if answers and answers.attack_failed and battlefield.timing(self.command, answers) == "before-attack":
            raise Refusal("The attack that it answered has already failed.", "vs.gap.exception-slot")

    def check_both_stand(self) -> None:
        for fallen in (self.unit, self.battle.target(self.declared)):
            if not fallen.models:
                raise Refusal(f"{fallen.name} is destroyed.", "vs.life.partial")


def complete(resolution: Resolution) -> None:
    if earned := sorted(set(resolution.declared.earned)):
        resolution.unit.restrictions = sorted({*resolution.unit.restrictions, *earned})
        rule = resolution.command.source("restrictions", "vs.restrict.when")
        resolution.tell(events.Restricted(unit=resolution.unit.name, restrictions=earned, rule=rule))
    resolution.play.emit(Finished(name=resolution.command.name, rule="vs.life.complete"))
