"""The effects at the end of a Round or of the battle, in the order that each Doll's player likes."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from engine.common.answers import Suggestion
from engine.timing.agenda import Play, Step
from rules.nechronica.mechanics.parts_and_fetters import recipients
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.maneuvers import Moment
from rules.nechronica.model.words import tr
from rules.nechronica.timing.auto_triggers import Trigger, triggered
from rules.nechronica.timing.effects.apply_effects import UnitChoice
from rules.nechronica.timing.side_by_side import SideBySide
from rules.nechronica.views import descriptions, prompts

_CALMS = (vocabulary.Soothe, vocabulary.Converse)
_PLAIN = (vocabulary.Soothe, vocabulary.Madden, vocabulary.Repair, vocabulary.Break)


def closing(battle: Battle, moment: Moment, units: Iterable[Combatant]) -> list[Step[Battle]]:
    """Everyone is asked at once, except that effects which roll dice or reach others keep their place in the order."""
    steps = [Closing(unit=unit.name, left=triggered(battle, moment, [unit])) for unit in units]
    found: list[Step[Battle]] = []
    for private, run in groupby((step for step in steps if step.left), lambda step: step.is_private(battle)):
        group = list(run)
        found += [SideBySide(lanes=[[step] for step in group])] if private and len(group) > 1 else group
    return found


class Closing(UnitChoice):
    """One combatant's closing effects. One that cannot fire yet stays in `left`, since another may enable it."""

    step: Literal["closing"] = "closing"
    left: list[Trigger]

    def is_private(self, battle: Battle) -> bool:
        """Say whether these effects change nobody but their owner, and roll no dice."""
        unit = battle.units[self.unit]
        maneuvers = [trigger.maneuver(battle) for trigger in self.left]
        return all(
            isinstance(effect, _PLAIN)
            and maneuver.range == "self"
            and all(each is unit for each in recipients(battle, effect, unit, None))
            for maneuver in maneuvers
            for effect in maneuver.effects
        )

    def question(self, state: Battle) -> str:
        return prompts.closing(self.unit)

    def choices(self, state: Battle) -> list[Suggestion]:
        ready = self._ready(state)
        offered = [
            Suggestion(name, descriptions.effect(each.maneuver(state)), wording=_worded(state, each))
            for name, each in ready.items()
        ]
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
                found.setdefault(f"{name} toward {trigger.fetter}" if trigger.fetter else name, trigger)  # not shown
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


def _worded(battle: Battle, trigger: Trigger) -> str:
    return tr("{name} toward {fetter}", name=trigger.name(battle), fetter=trigger.fetter) if trigger.fetter else ""


def _order_matters(battle: Battle, ready: list[Trigger]) -> bool:
    maneuvers = [trigger.maneuver(battle) for trigger in ready]
    calms = any(maneuver.has(*_CALMS) for maneuver in maneuvers)
    penalised = any(trigger.fetter for trigger in ready)
    breaks = any(maneuver.has(vocabulary.Break) and maneuver.range == "self" for maneuver in maneuvers)
    repairs = any(maneuver.has(vocabulary.Repair) for maneuver in maneuvers)
    return (calms and penalised) or (breaks and repairs)
