"""Picking where a hit lands."""

from typing import Annotated, Any, Literal

from pydantic import Field

from engine.common.answers import Suggestion
from engine.timing.agenda import Play
from engine.timing.prompts import SimultaneousChoices
from rules.nechronica.mechanics import check_and_damage, parts_and_fetters
from rules.nechronica.model.battle import Attack, Battle, Combatant
from rules.nechronica.model.terms import LOCATIONS, LocationName
from rules.nechronica.model.words import trn
from rules.nechronica.timing.effects.apply_effects import UnitChoice
from rules.nechronica.timing.effects.madness_effects import GainMadness
from rules.nechronica.timing.effects.part_effects import BreakParts
from rules.nechronica.views import prompts


def locate(attack: Attack) -> "AtOnce":
    """The choices of location that the attack's hits still need."""
    pickers = [
        (n, hit.victim if hit.picker == "victim" else attack.use.unit)
        for n, hit in enumerate(attack.hits)
        if hit.picker
    ]
    return AtOnce(choices=[PickLocation(unit=unit, hit=n) for n, unit in pickers])


def ranked(unit: Combatant, places: list[LocationName], amount: int, worst: bool = False) -> list[Suggestion]:
    ordered = parts_and_fetters.by_cost(unit, places, amount, worst)
    return [Suggestion(place, trn("{n} part", "{n} parts", len(unit.intact(place)))) for place in ordered]


def location(picked: list[str]) -> LocationName | None:
    return next((place for place in LOCATIONS if [place] == picked), None)


class PickLocation(UnitChoice):
    step: Literal["pick-location"] = "pick-location"
    hit: int

    def question(self, state: Battle) -> str:
        attack = state.attacks[-1]
        return prompts.location(attack.use.name, attack.hits[self.hit].victim)

    def choices(self, state: Battle) -> list[Suggestion]:
        attack = state.attacks[-1]
        hit = attack.hits[self.hit]
        victim = state.units[hit.victim]
        worst = victim.opposes(state.units[self.unit])
        return ranked(victim, victim.locations(), check_and_damage.damage(state, attack, hit), worst)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        hit = play.state.attacks[-1].hits[self.hit]
        hit.location, hit.picker = location(picked), None


class AtOnce(SimultaneousChoices[Battle]):
    step: Literal["at-once"] = "at-once"
    choices: list[Annotated[PickLocation | BreakParts | GainMadness, Field(discriminator="step")]]

    def remaining(self) -> list[Any]:
        return self.choices
