"""Gaining and losing Madness Points, and going mad."""

from typing import Literal

from engine.common.answers import Suggestion
from engine.timing.agenda import Play, Step
from rules.nechronica.mechanics import costs, modifiers, parts_and_fetters
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import catalogue, events, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.terms import MAD
from rules.nechronica.model.words import tr
from rules.nechronica.timing import delays
from rules.nechronica.timing.auto_triggers import Trigger
from rules.nechronica.timing.effects.apply_effects import NO, Apply, UnitChoice, reached
from rules.nechronica.views import descriptions, prompts


def shift(play: Play[Battle], unit: Combatant, fetter: Fetter, by: int, rule: str) -> None:
    before = fetter.madness
    fetter.madness += by
    fetter.binding &= fetter.madness >= MAD
    unit.recovered += max(0, -by)
    tell(
        play,
        events.MadnessChanged(unit=unit.name, toward=fetter.toward, before=before, after=fetter.madness, rule=rule),
    )
    if by > 0:
        delays.interrupt(play, unit, "gains-madness")


def _offer(fetters: list[Fetter]) -> list[Suggestion]:
    return [
        Suggestion(fetter.toward, tr("{type}, {madness} of {mad}", type=fetter.type, madness=fetter.madness, mad=MAD))
        for fetter in fetters
    ]


class GainMadness(UnitChoice):
    """One Madness Point. A ward that costs nothing voids it unasked, and one with a cost is offered."""

    step: Literal["gain-madness"] = "gain-madness"
    rule: str = "nc.mad.sources"
    cause: Literal["spirit", "cost"] | None = None

    def wards(self, battle: Battle) -> dict[str, int]:
        unit = battle.units[self.unit]
        scene = Scene(actor=unit, attack="spirit" if self.cause == "spirit" else None, as_cost=self.cause == "cost")
        return costs.wards(battle, unit, scene) if unit.fetters else {}

    def question(self, state: Battle) -> str:
        wards = self.wards(state)
        return prompts.gain_madness_or_ward(self.unit, [*wards]) if wards else prompts.gain_madness(self.unit)

    def choices(self, state: Battle) -> list[Suggestion]:
        unit = state.units[self.unit]
        wards = []
        for name, index in self.wards(state).items():
            maneuver = unit.parts[index].maneuver
            if not (maneuver.cost or maneuver.cost_part):
                return [Suggestion(name)]
            wards.append(Suggestion(name, tr("voids it; costs {cost}", cost=descriptions.cost(maneuver))))
        fetters = self.hinted(_offer(parts_and_fetters.with_room(unit)))
        if wards and not fetters:
            return [*wards, Suggestion(NO, tr("she is Broken-Hearted"))]
        return [*fetters, *wards]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        unit, wards = play.state.units[self.unit], self.wards(play.state)
        if picked and picked[0] in wards:
            _ward_off(play, unit, wards[picked[0]])
        elif picked and (fetter := unit.fetter(picked[0])):
            shift(play, unit, fetter, 1, self.rule)
        elif unit.fetters and not unit.broken_hearted:
            unit.broken_hearted = True
            tell(play, events.Affected(unit=self.unit, change="broken-hearted", rule="nc.mad.broken-hearted"))
            delays.interrupt(play, unit, "gains-madness")


def _ward_off(play: Play[Battle], unit: Combatant, index: int) -> None:
    part = unit.parts[index]
    part.spent = part.maneuver.uses in ("round", "battle")
    unit.ap -= part.maneuver.cost
    tell(play, events.Affected(unit=unit.name, change="wards", name=part.name, rule="nc.auto.immediate"))
    use = Use(unit=unit.name, name=part.name, part=index, timing="auto")
    play.push(*(Apply(use=use, effect=effect) for effect in costs.sacrifices(part.maneuver)))


class LoseMadness(UnitChoice):
    step: Literal["lose-madness"] = "lose-madness"
    only: list[str] | None = None
    """The fetters that it may come off, if not all."""

    def question(self, state: Battle) -> str:
        return prompts.lose_madness(self.unit)

    def choices(self, state: Battle) -> list[Suggestion]:
        strained = parts_and_fetters.soothable(state.units[self.unit])
        return self.hinted(_offer([fetter for fetter in strained if self.only is None or fetter.toward in self.only]))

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
                parts = [index for index, part in enumerate(unit.parts) if part.maneuver.at("went-mad")]
                fired += [Trigger(unit=unit.name, moment="went-mad", part=index) for index in parts]
        if fired:
            play.push(*fired, self)


class RetypeFetter(UnitChoice):
    """`unit` picks which of the Doll's fetters changes for the rest of the battle."""

    step: Literal["retype-fetter"] = "retype-fetter"
    doll: str
    type: str

    def question(self, state: Battle) -> str:
        return prompts.retype(self.doll, self.type)

    def choices(self, state: Battle) -> list[Suggestion]:
        others = [fetter for fetter in state.units[self.doll].fetters if fetter.type != self.type]
        return self.hinted(_offer(sorted(others, key=lambda fetter: -fetter.madness)))

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        doll = play.state.units[self.doll]
        if picked and (fetter := doll.fetter(picked[0])):
            doll.true_types.setdefault(fetter.toward, fetter.type)
            fetter.type = self.type
            tell(
                play,
                events.FetterRolled(
                    unit=doll.name, toward=fetter.toward, type=self.type, new=False, rule="nc.ruling.retype"
                ),
            )


def restore_fetters(play: Play[Battle]) -> None:
    for unit in play.state.units.values():
        for fetter in unit.fetters:
            if fetter.toward in unit.true_types:
                fetter.type = unit.true_types[fetter.toward]
                tell(
                    play, events.Affected(unit=unit.name, change="true-type", name=fetter.toward, rule="nc.mad.fetters")
                )
        unit.true_types = {}


def apply_madden(effect: vocabulary.Madden, play: Play[Battle], use: Use) -> None:
    steps = []
    for unit in reached(play.state, effect, use):
        hints = [use.unit if effect.toward_user else use.option]
        if effect.each_fetter:
            hints = [fetter.toward for fetter in reversed(parts_and_fetters.with_room(unit))]
        for hint in hints * effect.by:
            steps.append(GainMadness(unit=unit.name, hint=hint, cause="cost" if effect.as_cost else None))
    play.push(*steps)


def apply_soothe(effect: vocabulary.Soothe, play: Play[Battle], use: Use) -> None:
    user = play.state.units[use.unit]
    for unit in reversed(reached(play.state, effect, use)):
        only = [fetter.toward for fetter in parts_and_fetters.soothed_by(effect, user, unit)]
        play.push(LoseMadness(unit=unit.name, hint=use.option, only=None if effect.among == "any" else only))


def apply_retype(effect: vocabulary.Retype, play: Play[Battle], use: Use) -> None:
    dolls = reached(play.state, effect, use)
    play.push(*(RetypeFetter(unit=use.unit, doll=doll.name, type=effect.type, hint=use.option) for doll in dolls))
