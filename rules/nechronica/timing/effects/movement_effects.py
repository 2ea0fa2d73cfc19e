"""Moving, hindering, placing and escaping."""

from typing import Literal

from engine.common.answers import Suggestion
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring import fill_target
from rules.nechronica.mechanics import check_and_damage, modifiers, targeting
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Battle, Check, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.terms import AreaName, shifted
from rules.nechronica.timing.auto_triggers import triggered
from rules.nechronica.timing.check_timing import Roll, abandon_if_disarmed, conclude
from rules.nechronica.timing.effects.apply_effects import NO, UnitChoice, reached
from rules.nechronica.views import prompts


def travel(play: Play[Battle], by: Combatant, mover: Combatant, end: AreaName) -> None:
    battle, start = play.state, mover.area
    if mover.opposes(by) and modifiers.has_trait(battle, mover, "immovable"):
        tell(play, events.Affected(unit=mover.name, change="ignores-move", rule="nc.fx.move"))
        return
    if end == start:
        tell(play, events.Affected(unit=mover.name, change="stopped", name=start, rule="nc.fx.hinder-move"))
        return
    allies = [unit for unit in battle.standing(start) if unit is not mover and not unit.opposes(mover)]
    party = [mover, *(unit for unit in allies if modifiers.has_trait(battle, unit, "linked"))]
    for unit in party:
        _put(play, unit, end)
    play.push(*triggered(battle, "moved", party, path=[start, end]))


def _put(play: Play[Battle], unit: Combatant, area: AreaName) -> None:
    if area != unit.area:
        tell(play, events.Moved(unit=unit.name, start=unit.area, end=area, rule="nc.fx.move"))
        unit.area = area
        for part, _ in unit.passives.get("carries-partner", ()):
            rider = play.state.units.get(part.partner or "")
            if rider and rider.standing and modifiers.usable(unit, part):
                _put(play, rider, area)


class Shift(UnitChoice):
    """`unit` picks where `moved` goes."""

    step: Literal["shift"] = "shift"
    moved: list[str]
    areas: list[AreaName]
    optional: bool = False
    placed: bool = False
    """A placement is not a move, so nothing resists it and it sets nothing off."""

    def question(self, state: Battle) -> str:
        return prompts.shift(self.unit, self.moved)

    def choices(self, state: Battle) -> list[Suggestion]:
        here = state.units[self.moved[0]].area
        areas: list[str] = sorted(self.areas, key=lambda area: area != here)
        values = [NO, *areas] if self.optional else areas
        return self.hinted([Suggestion(value) for value in values])

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        units = play.state.units
        if picked in ([], [NO]):
            return
        for name in self.moved:
            if self.placed:
                _put(play, units[name], fill_target.area(picked[0]))
            else:
                travel(play, units[self.unit], units[name], fill_target.area(picked[0]))


def nudge(by: str, mover: Combatant, distance: int, optional: bool) -> Shift:
    areas = [area for steps in (-distance, distance) if (area := shifted(mover.area, steps)) != mover.area]
    return Shift(unit=by, moved=[mover.name], areas=areas, optional=optional)


class ConcludeEscape(Step[Battle]):
    step: Literal["conclude-escape"] = "conclude-escape"

    def run(self, play: Play[Battle]) -> None:
        if abandon_if_disarmed(play):
            return
        check, results = conclude(play)
        unit, graded = play.state.units[check.unit], check_and_damage.grade(results)
        if "success" in graded and unit.standing:
            unit.status = "escaped"
            tell(play, events.Affected(unit=unit.name, change="escapes", rule="nc.end.escape"))
        elif graded == "critical failure":  # not shown
            unit.barred_from_escape = True
            tell(play, events.Affected(unit=unit.name, change="barred", rule="nc.end.escape"))


def apply_move(effect: vocabulary.Move, play: Play[Battle], use: Use) -> None:
    user, steps = play.state.units[use.unit], targeting.steps_left(use)
    for mover in reached(play.state, effect, use):
        if not use.steps:  # An Auto has no declaration in which to name the way.
            play.push(nudge(use.unit, mover, effect.by, optional=False))
        elif use.escapes and steps and mover.area == targeting.way_out(play.state, mover):
            play.push(Roll(check=Check(kind="escape", unit=mover.name, escape=use)), ConcludeEscape())
        else:
            travel(play, user, mover, shifted(mover.area, steps))


def apply_hinder_move(effect: vocabulary.HinderMove, play: Play[Battle], use: Use) -> None:
    move, name = play.state.find(use.answers), use.target or ""
    scene = Scene(actor=play.state.units[use.unit])
    shrugs = modifiers.has_trait(play.state, play.state.units[name], "ignores-hinder-move", scene)
    if move and not shrugs and not any(isinstance(each, vocabulary.Move) and each.unhindered for each in move.effects):
        move.hindered += effect.by
        tell(play, events.Affected(unit=name, change="hindered", amount=effect.by, rule="nc.fx.hinder-move"))
    else:
        tell(play, events.Affected(unit=name, change="ignores-hinder", rule="nc.fx.hinder-move"))


def apply_place(effect: vocabulary.Place, play: Play[Battle], use: Use) -> None:
    if moved := [unit.name for unit in reached(play.state, effect, use)]:
        areas = [effect.areas[(play.roll(10) - 1) * len(effect.areas) // 10]] if effect.rolled else effect.areas
        play.push(Shift(unit=use.unit, moved=moved, areas=areas, placed=True, hint=use.area))
