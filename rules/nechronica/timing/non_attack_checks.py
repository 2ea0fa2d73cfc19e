"""What comes of action, madness and conversation checks."""

from typing import Literal

from engine.common.answers import Suggestion
from engine.timing.agenda import Play, Step
from rules.nechronica.mechanics import check_and_damage, modifiers, parts_and_fetters
from rules.nechronica.model import catalogue, events, vocabulary
from rules.nechronica.model.battle import Battle, Check, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import Grade
from rules.nechronica.timing.auto_triggers import triggered
from rules.nechronica.timing.check_timing import Roll, conclude
from rules.nechronica.timing.effects import madness_effects
from rules.nechronica.timing.effects.apply_effects import NO, YES, UnitChoice
from rules.nechronica.timing.effects.madness_effects import GainMadness
from rules.nechronica.timing.effects.part_effects import BreakParts, shatter
from rules.nechronica.views import prompts


def love_hate(battle: Battle, unit: Combatant, result: int) -> list[Step[Battle]]:
    fetters = modifiers.bound_by(battle, unit, "Love-Hate") if result >= check_and_damage.CRITICAL else []
    return [BreakParts(unit=unit.name, count=result - 10, rule="nc.mad.table") for _ in fetters]


def roll_fetter(play: Play[Battle]) -> str:
    return catalogue.fetter_tables()["sister"][play.roll(10) - 1]


class ConcludeCheck(Step[Battle]):
    step: Literal["conclude-check"] = "conclude-check"

    def run(self, play: Play[Battle]) -> None:
        check, results = conclude(play)
        unit, graded = play.state.units[check.unit], check_and_damage.grade(results)
        if check.kind == "conversation":
            _after_conversation(play, unit, check.target or "", graded)
        elif check.kind == "madness":
            _after_madness(play, unit, graded, max(results))
        elif graded == "critical failure":  # not shown
            staked = [unit.parts[index] for index in check.staked if not unit.parts[index].broken]
            lost = [
                p for p in staked if not any(getattr(e, "name", "") == "survives-staking" for e in p.maneuver.standing)
            ]
            shatter(play, unit, lost, "nc.check.multi-dice")


def _after_madness(play: Play[Battle], unit: Combatant, graded: Grade, result: int) -> None:
    if graded == "critical failure":  # not shown
        play.push(BreakParts(unit=unit.name, among="basic", rule="nc.check.kinds"))
    if "failure" in graded:
        play.push(GainMadness(unit=unit.name, rule="nc.check.kinds"))
    if graded == "critical success":  # not shown
        tell(play, events.Affected(unit=unit.name, change="inspired", amount=result - 10, rule="nc.check.kinds"))
        play.push(*love_hate(play.state, unit, result))


def _after_conversation(play: Play[Battle], unit: Combatant, toward: str, graded: Grade) -> None:
    play.push(*triggered(play.state, "conversed", [unit], other=toward, grade=graded))
    fetter = unit.fetter(toward)
    if fetter is None:
        return
    if "success" in graded and fetter in parts_and_fetters.soothable(unit):
        madness_effects.shift(play, unit, fetter, -1, "nc.check.conversation")
    if graded == "critical success":  # not shown
        play.push(ChangeFetter(unit=unit.name, toward=toward))
    elif graded == "critical failure":  # not shown
        _retype(play, unit, toward, roll_fetter(play))


def _retype(play: Play[Battle], unit: Combatant, toward: str, new: str) -> None:
    if fetter := unit.fetter(toward):
        fetter.type = new
        unit.true_types.pop(toward, None)
        tell(play, events.FetterRolled(unit=unit.name, toward=toward, type=new, new=False, rule="nc.check.kinds"))


class ChangeFetter(UnitChoice):
    """After a critical conversation she may roll a new type, and then keep or refuse it."""

    step: Literal["change-fetter"] = "change-fetter"
    toward: str
    rolled: str | None = None

    def question(self, state: Battle) -> str:
        return prompts.change_fetter(self.unit, self.toward, self.rolled)

    def choices(self, state: Battle) -> list[Suggestion]:
        return [Suggestion(NO), Suggestion(YES)]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        if picked == [YES] and self.rolled:
            _retype(play, play.state.units[self.unit], self.toward, self.rolled)
        elif picked == [YES]:
            play.push(ChangeFetter(unit=self.unit, toward=self.toward, rolled=roll_fetter(play)))


def apply_converse(effect: vocabulary.Converse, play: Play[Battle], use: Use) -> None:
    units = play.state.units
    for one, other in reversed(parts_and_fetters.speakers(effect, units[use.unit], units[use.target or use.unit])):
        play.push(Roll(check=Check(kind="conversation", unit=one.name, target=other.name)), ConcludeCheck())
