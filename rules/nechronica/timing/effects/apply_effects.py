"""Carrying out a maneuver, one effect at a time."""

from typing import Literal

from engine.common.answers import Answer, Suggestion
from engine.common.names import find
from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from engine.timing.events import Finished
from engine.timing.prompts import ChoiceStep
from rules.nechronica.declaring.legality import maneuver_of
from rules.nechronica.mechanics import parts_and_fetters
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.model.vocabulary import AnyEffect, Effect
from rules.nechronica.model.words import text_of
from rules.nechronica.views import prompts

YES, NO = "yes", "no"


def reached(battle: Battle, effect: Effect, use: Use) -> list[Combatant]:
    return parts_and_fetters.recipients(battle, effect, battle.units[use.unit], battle.units.get(use.target or ""))


def carry_out(battle: Battle, use: Use) -> list[Step[Battle]]:
    maneuver = maneuver_of(battle, use)
    steps: list[Step[Battle]] = [Apply(use=use, effect=effect) for effect in use.effects]
    if maneuver is None:
        return steps
    # A battle saved while this entry was manual may hold a use of it that carries no effects.
    declared_as_manual = not use.effects and bool(maneuver.active_effects() or maneuver.modes)
    if maneuver.manual or declared_as_manual:
        steps.append(Adjudicate(use=use))
    return steps


class Apply(Step[Battle]):
    step: Literal["apply"] = "apply"
    use: Use
    effect: AnyEffect

    def run(self, play: Play[Battle]) -> None:
        # Effects push steps that apply effects, so the table cannot be imported ahead of this class.
        from rules.nechronica.timing.effects.handlers import EFFECTS

        EFFECTS[type(self.effect)](self.effect, play, self.use)


class Finish(Step[Battle]):
    step: Literal["finish"] = "finish"
    name: str

    def run(self, play: Play[Battle]) -> None:
        play.emit(Finished(name=self.name, rule="nc.resolve.per-maneuver"))


class UnitChoice(ChoiceStep[Battle]):
    """A choice that falls to one combatant's player."""

    unit: str
    hint: str | None = None
    """An answer that was given ahead, as the declaration's option."""

    def chooser(self, state: Battle) -> Seat:
        return state.units[self.unit].seat

    def spelling(self, state: Battle, typed: str) -> str:
        labels = {choice.value: choice.label for choice in self.choices(state)}
        return find(typed, labels, lambda value: (labels[value], *other_names(value))) or typed

    def hinted(self, choices: list[Suggestion]) -> list[Suggestion]:
        return [choice for choice in choices if choice.value == self.hint][:1] or choices


class Adjudicate(ChoiceStep[Battle]):
    """A manual maneuver has reached its turn."""

    step: Literal["adjudicate"] = "adjudicate"
    use: Use

    def chooser(self, state: Battle) -> Seat:
        return NECROMANCER

    def awaited(self, state: Battle) -> list[Seat]:
        return [NECROMANCER]

    def default(self, state: Battle, seat: Seat) -> Answer | None:
        return None

    def choices(self, state: Battle) -> list[Suggestion]:
        return [Suggestion("done")]

    def situation(self, state: Battle) -> list[str]:
        maneuver = maneuver_of(state, self.use)
        return [text_of(maneuver)] if maneuver and maneuver.text and not state.units[self.use.unit].hidden else []

    def question(self, state: Battle) -> str:
        return prompts.adjudicate(state, self.use)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        tell(play, events.Affected(unit=self.use.unit, change="manual", name=self.use.name, rule="nc.ruling.manual"))
