"""One phase of a command while it resolves: what both modes' resolvers work with."""

from collections.abc import Callable
from typing import Literal

from engine.common.stored import Stored
from engine.timing.agenda import Play
from engine.timing.events import Event
from rules.voidsiege.mechanics.resolution_order import PhaseName
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle, Declared, Unit
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.events import Why
from rules.voidsiege.model.obstacles import Obstacle

Resolver = Callable[["Resolution"], None]


class PhaseInHand(Stored):
    """A phase as it is saved. A choice that comes up in one keeps it, to carry on its line of the trace."""

    step: Literal["resolve"] = "resolve"
    part: PhaseName
    of: int
    why: Why
    rule: str


class Resolution:
    def __init__(self, play: Play[Battle], step: PhaseInHand) -> None:
        self.play = play
        self.step = step
        self.battle = play.state
        self.declared: Declared = self.battle.exchange.declared[step.of]
        self.command: Command = self.battle.commands[self.declared.command]

    @property
    def unit(self) -> Unit:
        return self.battle.actor(self.declared)

    @property
    def target(self) -> Unit:
        return self.battle.target(self.declared)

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

    def fail(self, part: Literal["command", "attack"], obstacle: Obstacle) -> None:
        self.declared.attack_failed = True
        self.declared.halted = part == "command"
        self.tell(events.Failed(part=part, obstacle=obstacle, rule=obstacle.rule))
