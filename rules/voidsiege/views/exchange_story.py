"""An exchange's events, sorted into its numbered steps and its attacks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.timing.events import Event
from rules.voidsiege.model import events


@dataclass
class Attack:
    attacker: str
    target: str
    kind: str
    """The command, or "strike back"."""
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
            current = Attack(event.unit, current.attacker, "strike back")
        elif current:
            begins = isinstance(event, events.Locked | events.Failed)
            if begins and not any(each is current for each in found):
                found.append(current)
            current.told.append(event)
    return found
