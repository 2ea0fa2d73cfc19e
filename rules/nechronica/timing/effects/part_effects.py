"""Breaking parts, and bringing them back."""

import re
from abc import abstractmethod
from typing import Literal

from engine.common.answers import Suggestion
from engine.common.typed_text import COMMAS
from engine.timing.agenda import Play, Step
from rules.nechronica.mechanics import modifiers, parts_and_fetters
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Part, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.terms import TREASURE, LocationName
from rules.nechronica.model.words import bracketed, shown
from rules.nechronica.timing import delays
from rules.nechronica.timing.auto_triggers import Trigger
from rules.nechronica.timing.effects.apply_effects import UnitChoice, reached
from rules.nechronica.timing.effects.boons import end_boons
from rules.nechronica.timing.effects.madness_effects import GainMadness
from rules.nechronica.views import descriptions, prompts


def shatter(
    play: Play[Battle], unit: Combatant, parts: list[Part], rule: str, by_action: bool = False, by: str | None = None
) -> None:
    """Break these parts, and set off whatever their breaking sets off. `by` is whoever breaks them."""
    if not parts:
        return
    battle = play.state
    numb = modifiers.has_trait(battle, unit, "no-routine-madness")
    parts_and_fetters.break_off(battle, unit, parts, by_action)
    after: list[Step[Battle]] = []
    check = battle.checks[-1] if battle.checks else None
    # What she breaks by herself in her own Check timing is a cost, which does not disarm her.
    paid = check.paid if check and not by and (check.unit, check.depth) == (unit.name, len(battle.attacks)) else []
    for index, part in enumerate(unit.parts):
        if not any(part is each for each in parts):
            continue
        paid.append(index)
        if parts_and_fetters.is_treasure(part) and not numb:
            after.append(GainMadness(unit=unit.name, hint=TREASURE, rule="nc.ruling.madness"))
        if part.maneuver.at("broken") and battle.under_way and not battle.ending:
            after.append(Trigger(unit=unit.name, moment="broken", part=index, other=by))
    places = {part.location for part in parts}
    names = [] if unit.hidden else [part.name for part in parts]
    location = places.pop() if len(places) == 1 else None
    tell(
        play,
        events.Broke(unit=unit.name, count=len(parts), parts=names, location=location, left=unit.strength, rule=rule),
    )
    end_boons(play, unit, "broken", [part.name for part in parts])
    delays.interrupt(play, unit, "any-part-breaks")
    play.push(*after)


def mend(play: Play[Battle], unit: Combatant, parts: list[Part]) -> None:
    for part in parts:
        part.broken = False
        part.lingers = None
    if parts:
        shown = [] if unit.hidden else [part.name for part in parts]
        tell(
            play,
            events.Affected(unit=unit.name, change="repaired", parts=shown, amount=len(parts), rule="nc.fx.repair"),
        )


def thin(play: Play[Battle], legion: Combatant, count: int, rule: str, by_action: bool = False) -> None:
    if lost := min(count, legion.members):
        legion.members -= lost
        legion.lingers = by_action and play.state.settings.dying_blows and not legion.members
        tell(play, events.Broke(unit=legion.name, count=lost, parts=[], noun="member", left=legion.members, rule=rule))


class PartChoice(UnitChoice):
    count: int = 1

    @abstractmethod
    def parts(self, state: Battle) -> list[Part]:
        """Those on offer, default first."""

    def choices(self, state: Battle) -> list[Suggestion]:
        hidden = state.units[self.unit].hidden
        offered = [Suggestion(part.name, descriptions.effect(part.maneuver), hidden) for part in self.parts(state)]
        return self.hinted(offered) if self.count == 1 else offered

    def picks(self, state: Battle) -> int:
        return self.count

    def quoted(self, state: Battle, choice: Suggestion) -> str:
        return bracketed(choice.label)

    def picked(self, state: Battle, names: list[str]) -> list[Part]:
        left = self.parts(state)
        return [left.pop([part.name for part in left].index(name)) for name in names]

    def announce(self, play: Play[Battle], change: events.Change, names: list[str], rule: str) -> None:
        shown = [] if play.state.units[self.unit].hidden else names
        tell(play, events.Affected(unit=self.unit, change=change, parts=shown, amount=len(names), rule=rule))


class BreakParts(PartChoice):
    step: Literal["break-parts"] = "break-parts"
    location: LocationName | None = None
    among: Literal["any", "basic", "humblest"] = "any"
    by_action: bool = False
    by: str | None = None
    rule: str = "nc.damage.break"

    def parts(self, state: Battle) -> list[Part]:
        return parts_and_fetters.breakable(state.units[self.unit], self.among, self.location, state)

    def question(self, state: Battle) -> str:
        return prompts.break_parts(self.unit, self.count, self.location)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        unit = play.state.units[self.unit]
        if unit.kind == "legion":
            thin(play, unit, self.count, "nc.enemy.legion", self.by_action)
        else:
            shatter(play, unit, self.picked(play.state, picked), self.rule, self.by_action, self.by)


class RepairParts(PartChoice):
    step: Literal["repair-parts"] = "repair-parts"
    among: str
    source: int | None

    def parts(self, state: Battle) -> list[Part]:
        unit = state.units[self.unit]
        return parts_and_fetters.repairable(unit, self.among, None if self.source is None else unit.parts[self.source])

    def question(self, state: Battle) -> str:
        return prompts.repair_parts(self.unit, self.count)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        mend(play, play.state.units[self.unit], self.picked(play.state, picked))


class ShareRepairs(UnitChoice):
    """`unit` deals out some repairs among several combatants."""

    step: Literal["share-repairs"] = "share-repairs"
    patients: list[str]
    count: int
    among: str

    def question(self, state: Battle) -> str:
        return prompts.share_repairs(self.unit, self.count)

    def choices(self, state: Battle) -> list[Suggestion]:
        return [
            Suggestion(value, secret=unit.hidden, wording=f"{shown(part.name)} ({shown(unit.name)})")
            for value, unit, part in self._broken(state)
        ]

    def picks(self, state: Battle) -> int:
        return self.count

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        left = self._broken(play.state)
        taken = [left.pop([label for label, _, _ in left].index(each)) for each in picked]
        for name in self.patients:
            mend(play, play.state.units[name], [part for _, unit, part in taken if unit.name == name])

    def _broken(self, battle: Battle) -> list[tuple[str, Combatant, Part]]:
        """The most useful parts first. A label has no comma, since commas separate the picks."""
        found = []
        for unit in (battle.units[name] for name in self.patients):
            for part in parts_and_fetters.repairable(unit, self.among, None):
                found.append((re.sub(f"[{COMMAS}]", "·", f"{part.name} ({unit.name})"), unit, part))
        return sorted(found, key=lambda each: -parts_and_fetters.worth(each[2]))


class Revive(PartChoice):
    """A broken part works for the Round, or a spent one can be used again."""

    step: Literal["revive"] = "revive"
    change: Literal["tuned", "refreshed"]

    def parts(self, state: Battle) -> list[Part]:
        return (parts_and_fetters.tunable if self.change == "tuned" else parts_and_fetters.refreshable)(
            state.units[self.unit]
        )

    def question(self, state: Battle) -> str:
        return prompts.revive(self.unit, broken=self.change == "tuned")

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        for part in self.picked(play.state, picked):
            if self.change == "tuned":
                part.lingers = "round"
            else:
                part.spent = False
            self.announce(play, self.change, picked, "nc.use.once-per-round")


def apply_repair(effect: vocabulary.Repair, play: Play[Battle], use: Use) -> None:
    if effect.shared:
        patients = [unit.name for unit in reached(play.state, effect, use)]
        play.push(ShareRepairs(unit=use.unit, patients=patients, count=effect.count, among=effect.among))
        return
    for unit in reversed(reached(play.state, effect, use)):
        source = use.part if unit.name == use.unit else None
        play.push(RepairParts(unit=unit.name, count=effect.count, among=effect.among, source=source, hint=use.option))


def apply_tune_or_refresh(effect: vocabulary.Tune | vocabulary.Refresh, play: Play[Battle], use: Use) -> None:
    change: Literal["tuned", "refreshed"] = "tuned" if isinstance(effect, vocabulary.Tune) else "refreshed"
    play.push(*(Revive(unit=unit.name, change=change, hint=use.option) for unit in reached(play.state, effect, use)))
