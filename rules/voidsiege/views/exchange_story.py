"""An exchange's events, sorted into its numbered steps and its attacks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from engine.timing.events import Event
from rules.voidsiege.mechanics.battlefield import CONTACT
from rules.voidsiege.model import events

STRIKE_BACK = "strike-back"


@dataclass
class Attack:
    attacker: str
    target: str
    kind: str
    """The command, or STRIKE_BACK."""
    told: list[Event] = field(default_factory=list)

    @property
    def hits(self) -> list[events.Damaged]:
        return [each for each in self.told if isinstance(each, events.Damaged) and each.unit == self.target]

    @property
    def felled(self) -> int:
        return sum(hit.lost for hit in self.hits)

    @property
    def rolled(self) -> list[events.Locked]:
        return [each for each in self.told if isinstance(each, events.Locked)]

    @property
    def moved(self) -> float:
        return sum(length(each) for each in self.told if isinstance(each, events.Moved))

    @property
    def fights_on(self) -> bool:
        """Whether it is a Charge by a unit that was in contact already, which is how a melee goes on."""
        stood = any(isinstance(each, events.Moved) for each in self.told) and not self.moved
        retargeted = any(isinstance(each, events.Retargeted) for each in self.told)
        return is_charge(self.kind) and stood and not retargeted


def is_charge(command: str) -> bool:
    return command.startswith("Charge (")  # not shown


def in_contact(distance: float) -> bool:
    return round(distance, 1) <= CONTACT


def length(move: events.Moved) -> float:
    """Give the inches moved as a card shows them, so that what would read as 0" counts as no move."""
    return round(math.dist(move.start, move.end), 1)


def without_idle_reasons(told: Sequence[Event]) -> list[Event]:
    """Take "movement comes first" off each step in which nothing moved."""
    found = list(told)
    for place, event in enumerate(told):
        if isinstance(event, events.Resolving) and event.why == "movement-first":
            step = takewhile(lambda each: not isinstance(each, events.Resolving), told[place + 1 :])
            if not any(map(_is_a_move, step)):
                found[place] = event.model_copy(update={"why": "alone", "rule": None})
    return found


def _is_a_move(event: Event) -> bool:
    if isinstance(event, events.Instructed):
        return event.task == "move"
    return isinstance(event, events.Moved) and length(event) > 0


def attacks(told: Sequence[Event]) -> list[Attack]:
    """In the order in which each was first resolved. One that a timing exception interrupts is still one."""
    found: list[Attack] = []
    open_attacks: dict[tuple[str, str], Attack] = {}
    current = None
    for event in told:
        if isinstance(event, events.ExchangeBegan | events.ExchangeEnded):
            open_attacks, current = {}, None
        elif isinstance(event, events.Resolving):
            current = None
            if event.target:
                current = open_attacks.setdefault(
                    (event.unit, event.command), Attack(event.unit, event.target, event.command)
                )
        elif isinstance(event, events.StruckBack) and current:
            current = Attack(event.unit, current.attacker, STRIKE_BACK)
        elif current:
            begins = isinstance(event, events.Locked | events.Failed)
            if begins and not any(each is current for each in found):
                found.append(current)
            current.told.append(event)
    return found
