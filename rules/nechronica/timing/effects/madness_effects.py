"""Gaining and losing Madness Points, and going mad."""

from typing import Literal

from engine.common.answers import Suggestion
from engine.timing.agenda import Play, Step
from rules.nechronica.mechanics import modifiers, parts_and_fetters
from rules.nechronica.model import catalogue, events, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.terms import MAD
from rules.nechronica.timing.auto_triggers import Trigger
from rules.nechronica.timing.effects.apply_effects import UnitChoice, reached
from rules.nechronica.views import prompts


def shift(play: Play[Battle], unit: Combatant, fetter: Fetter, by: int, rule: str) -> None:
    before = fetter.madness
    fetter.madness += by
    fetter.binding &= fetter.madness >= MAD
    unit.recovered += max(0, -by)
    tell(
        play,
        events.MadnessChanged(unit=unit.name, toward=fetter.toward, before=before, after=fetter.madness, rule=rule),
    )


def _offer(fetters: list[Fetter]) -> list[Suggestion]:
    return [Suggestion(fetter.toward, f"{fetter.type}, {fetter.madness} of {MAD}") for fetter in fetters]


class GainMadness(UnitChoice):
    """One Madness Point."""

    step: Literal["gain-madness"] = "gain-madness"
    rule: str = "nc.mad.sources"

    def question(self, state: Battle) -> str:
        return prompts.gain_madness(self.unit)

    def choices(self, state: Battle) -> list[Suggestion]:
        return self.hinted(_offer(parts_and_fetters.with_room(state.units[self.unit])))

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        unit = play.state.units[self.unit]
        if picked and (fetter := unit.fetter(picked[0])):
            shift(play, unit, fetter, 1, self.rule)
        elif unit.fetters and not unit.broken_hearted:
            unit.broken_hearted = True
            tell(play, events.Affected(unit=self.unit, change="broken-hearted", rule="nc.mad.broken-hearted"))


class LoseMadness(UnitChoice):
    step: Literal["lose-madness"] = "lose-madness"

    def question(self, state: Battle) -> str:
        return prompts.lose_madness(self.unit)

    def choices(self, state: Battle) -> list[Suggestion]:
        return self.hinted(_offer(parts_and_fetters.soothable(state.units[self.unit])))

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        unit = play.state.units[self.unit]
        if picked and (fetter := unit.fetter(picked[0])):
            shift(play, unit, fetter, -1, "nc.mad.recovery-cap")


class Settle(Step[Battle]):
    """Madness that began during an Action binds from here on."""

    step: Literal["settle"] = "settle"

    def run(self, play: Play[Battle]) -> None:
        battle, fired = play.state, []
        for unit in battle.dolls():
            for fetter in unit.fetters:
                if fetter.madness < MAD or fetter.binding:
                    continue
                fetter.binding = True
                tell(play, events.WentMad(unit=unit.name, toward=fetter.toward, type=fetter.type, rule="nc.mad.table"))
                penalty = catalogue.fetters()[fetter.type]
                if "went-mad" in penalty.on and fetter in modifiers.binding(battle, unit):
                    fired.append(Trigger(unit=unit.name, moment="went-mad", fetter=fetter.toward))
                parts = [index for index, part in enumerate(unit.parts) if "went-mad" in part.maneuver.on]
                fired += [Trigger(unit=unit.name, moment="went-mad", part=index) for index in parts]
        if fired:
            play.push(*fired, self)


def apply_madden(effect: vocabulary.Madden, play: Play[Battle], use: Use) -> None:
    hint = use.unit if effect.toward_user else use.option
    units = reached(play.state, effect, use)
    play.push(*(GainMadness(unit=unit.name, hint=hint) for unit in units for _ in range(effect.by)))


def apply_soothe(effect: vocabulary.Soothe, play: Play[Battle], use: Use) -> None:
    play.push(*(LoseMadness(unit=unit.name, hint=use.option) for unit in reached(play.state, effect, use)))
