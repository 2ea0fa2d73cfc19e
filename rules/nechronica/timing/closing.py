"""The effects at the end of a Round or of the battle, in the order that each Doll's player likes."""

from collections.abc import Iterable
from typing import Literal

from engine.common.answers import Suggestion
from engine.timing.agenda import Play
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.maneuvers import Moment
from rules.nechronica.timing.auto_triggers import Trigger, triggered
from rules.nechronica.timing.effects.apply_effects import UnitChoice
from rules.nechronica.views import descriptions, prompts

_CALMS = (vocabulary.Soothe, vocabulary.Converse)


def closing(battle: Battle, moment: Moment, units: Iterable[Combatant]) -> list["Closing"]:
    steps = [Closing(unit=unit.name, left=triggered(battle, moment, [unit])) for unit in units]
    return [step for step in steps if step.left]


class Closing(UnitChoice):
    """One combatant's closing effects. One that cannot fire yet stays in `left`, since another may enable it."""

    step: Literal["closing"] = "closing"
    left: list[Trigger]

    def question(self, state: Battle) -> str:
        return prompts.closing(self.unit)

    def choices(self, state: Battle) -> list[Suggestion]:
        ready = self._ready(state)
        offered = [Suggestion(name, descriptions.effect(each.maneuver(state))[:90]) for name, each in ready.items()]
        return offered if state.units[self.unit].doll and _order_matters(state, [*ready.values()]) else offered[:1]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        if picked:
            trigger = self._ready(play.state)[picked[0]]
            self.left.remove(trigger)
            play.push(trigger, self)

    def _ready(self, battle: Battle) -> dict[str, Trigger]:
        """Those that can fire now, by name, kindest first."""
        found: dict[str, Trigger] = {}
        for trigger in sorted(self.left, key=lambda each: _kindness(battle, each)):
            if trigger.can_fire(battle):
                name = trigger.name(battle)
                found.setdefault(f"{name} toward {trigger.fetter}" if trigger.fetter else name, trigger)
        return found


def _kindness(battle: Battle, trigger: Trigger) -> int:
    """Calm may void a penalty, and repairs may undo harm. A free repair may bring back a part that repairs."""
    maneuver = trigger.maneuver(battle)
    if maneuver.has(*_CALMS):
        return 0
    if maneuver.has(vocabulary.Break, vocabulary.Madden):
        return 1
    repairs = [effect for effect in maneuver.effects if isinstance(effect, vocabulary.Repair)]
    # The narrow repairs go first, so that the free one is not spent on what they would have mended.
    return 3 if any(effect.among == "any" for effect in repairs) else 2


def _order_matters(battle: Battle, ready: list[Trigger]) -> bool:
    maneuvers = [trigger.maneuver(battle) for trigger in ready]
    calms = any(maneuver.has(*_CALMS) for maneuver in maneuvers)
    penalised = any(trigger.fetter for trigger in ready)
    breaks = any(maneuver.has(vocabulary.Break) and maneuver.range == "self" for maneuver in maneuvers)
    repairs = any(maneuver.has(vocabulary.Repair) for maneuver in maneuvers)
    return (calms and penalised) or (breaks and repairs)
