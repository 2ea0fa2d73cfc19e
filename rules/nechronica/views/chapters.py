"""How a battle falls into cards: the opening, each Count in which something happened, each Round's end, the ending."""

from collections import Counter
from collections.abc import Sequence

from engine.common.language import later
from engine.timing import events as common
from engine.timing.events import Event
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.terms import MAD
from rules.nechronica.model.words import listing, tr
from rules.nechronica.views import phrases
from rules.nechronica.views.phrases import noted

_IDLE = events.CountBegan | events.Waited | events.Passed
_BADLY_HURT = 4
"""Parts lost on one card, if they are also a third of what the victim had."""


def starts(told: Sequence[Event]) -> list[int]:
    """Find where each card begins. Counts in which everyone Waits share the card of whatever follows them."""
    found = []
    eventful = ending = False
    for index, event in enumerate(told):
        if isinstance(event, common.Started) or (eventful and isinstance(event, events.CountBegan | events.RoundEnded)):
            found.append(index)
            eventful = False
        elif isinstance(event, events.RepairsEarned | common.GameOver) and not ending:
            found.append(index)
            ending = True
        eventful = eventful or (isinstance(event, events.Fact) and not isinstance(event, _IDLE))
    return found


def lead_in(told: Sequence[Event]) -> list[Event]:
    """Pick the events that name the Count which these events have reached, and an attack that is half resolved."""
    last = [event for event in told if isinstance(event, events.CountBegan | events.RoundEnded)][-1:]
    found: list[Event] = [event for event in last if isinstance(event, events.CountBegan)]
    steps = [event for event in told if isinstance(event, events.BattleEvent | common.Finished)]
    if steps and isinstance(steps[-1], events.BattleEvent) and steps[-1].depth:
        found += [event for event in steps if isinstance(event, events.Resolving) and not event.depth][-1:]
    return found


def worth_a_picture(told: Sequence[Event]) -> bool:
    """Say whether a Round began, or somebody moved, came, went, fell or was badly hurt."""
    lost: Counter[str] = Counter()
    for event in told:
        match event:
            case events.RoundBegan() | events.Moved() | events.Arrived():
                return True
            case events.Affected(change="escapes" | "withdraws" | "transforms"):
                return True
            case events.Corrected(what="area" | "enter" | "remove" | "merge" | "reinforcements"):
                return True
            case events.Broke():
                lost[event.unit] += event.count
                if not event.left or lost[event.unit] >= max(_BADLY_HURT, event.left / 2):
                    return True
    return False


def with_summary(battle: Battle, told: Sequence[Event], since: Sequence[Event], lines: list[str]) -> list[str]:
    """Put a finished Round's summary before the line that begins the next one."""
    if not any(isinstance(event, events.RoundBegan) and event.round > 1 for event in told):
        return lines
    return [*lines[:-1], *_summary(battle, since), *lines[-1:]]


def _summary(battle: Battle, since: Sequence[Event]) -> list[str]:
    """Say who is hurt, who is near madness and what is left to beat, before the events `since` happened."""
    units = [unit for unit in battle.units.values() if unit.status == "field"]
    strength = {unit.name: unit.strength for unit in units}
    madness = {(unit.name, fetter.toward): fetter.madness for unit in units for fetter in unit.fetters}
    for event in reversed(since):
        if isinstance(event, events.Broke):
            strength[event.unit] = event.left + event.count
        elif isinstance(event, events.Arrived):
            strength[event.unit] = 0
        elif isinstance(event, events.MadnessChanged):
            madness[event.unit, event.toward] = event.before

    hurt, near, mad, foes = [], [], [], []
    for unit in units:
        left, whole = strength[unit.name], sum(not part.skill for part in unit.parts)
        if not unit.doll:
            foes += [noted(unit.name, phrases.amount(left, unit.made_of))] if left else []
            continue
        if left < whole:
            hurt.append(
                tr("{unit} ({left} of {whole} parts left)", unit=unit.name, left=left, whole=whole)
                if left
                else noted(unit.name, tr("Annihilated"))
            )
        worst = max((madness[unit.name, fetter.toward] for fetter in unit.fetters), default=0)
        if left and worst >= MAD:
            mad.append(unit.name)
        elif left and worst == MAD - 1:
            near.append(unit.name)
    rows = {
        later("**Hurt:** {units}."): hurt,
        later("**Mad:** {units}."): mad,
        later("**One point from madness:** {units}."): near,
        later("**Left to beat:** {units}."): foes,
    }
    lines = [tr(row, units=listing(units)) for row, units in rows.items() if units]
    return lines if hurt else [tr("No Doll is hurt."), *lines]
