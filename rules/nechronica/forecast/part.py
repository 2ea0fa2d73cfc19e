"""Nechronica's forecasts, as the engine sees them."""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from engine.common.answers import Declaration
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.odds.chances import Odds
from engine.parts.forecasts import TURNED_OFF, Forecasts, WhatIf
from engine.timing.prompts import DeclareStep
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import Declaring, Timing
from rules.nechronica.forecast import advice, attacks, knowledge
from rules.nechronica.mechanics import adjustments, check_and_damage
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.words import match, tr
from rules.nechronica.views import odds

_ORDINARY_HIT = 8
_FORESEEABLE = (*adjustments.ON_CHECK, *adjustments.ON_DAMAGE)


@runtime_checkable
class _Maneuvering(Protocol):
    def declaring(self, state: Battle, seat: Seat) -> Declaring: ...


class NechronicaForecasts(Forecasts[Battle]):
    def as_seen_by(self, state: Battle, viewer: Seat | None) -> Battle:
        return knowledge.as_seen_by(state, viewer)

    def what_if(
        self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration, response: str | None
    ) -> WhatIf:
        declaring = _declaring(state, step, seat)
        plan = declaring.plan(declaration)
        named = find(declaration.target or "", state.units, other_names)
        answer = None
        if response:
            known = dict(_responses(state, plan.use, named))
            answer = known[match(response, known, tr("Check or Damage maneuver that could answer this"), other_names)]
        forecast = advice.forecast_of(declaring, plan.use, answer, named)
        text = advice.preview_of(declaring, plan, declaration.option, forecast, answered=answer is not None)
        if answer:
            text += f"\n{odds.supposing(answer[1].use)}"
        return WhatIf(text, forecast.odds.get(forecast.target or "", Odds()))

    def responses(self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration) -> list[str]:
        return list(dict(_responses(state, _declaring(state, step, seat).plan(declaration).use, None)))


def _declaring(battle: Battle, step: DeclareStep[Battle], seat: Seat) -> Declaring:
    if not battle.settings.odds:
        raise Refusal(tr(TURNED_OFF))
    assert isinstance(step, _Maneuvering), "every step that takes a declaration is one of the four timings"
    return step.declaring(battle, seat)


def _responses(battle: Battle, use: Use, named: str | None) -> Iterator[tuple[str, options.Offer]]:
    """What could be declared on an ordinary hit, by name. Where two have it, the victim's comes last, and so counts."""
    strike = next((effect for effect in use.effects if isinstance(effect, vocabulary.Strike)), None)
    caught = attacks.victims(battle, use) if strike else []
    if strike is None or not caught:
        return
    attacker = battle.units[use.unit]
    victim = min(caught, key=lambda unit: (unit.name != named, not unit.opposes(attacker)))
    use = check_and_damage.as_aimed(battle, use, strike)
    attack = check_and_damage.new_attack(use, strike, check_and_damage.chain_length(battle, use, strike))
    check = check_and_damage.attack_check(use, strike)
    check.dice = [_ORDINARY_HIT]
    attack.hits = [check_and_damage.land(battle, attack, victim, _ORDINARY_HIT)]
    hit = battle.model_copy(update={"attacks": [attack], "checks": [check]})
    timings: tuple[Timing, ...] = ("check", "damage")
    found: list[options.Offer] = []
    for seat in sorted({unit.seat for unit in battle.standing()}):
        for timing in timings:
            found += options.worth_asking(Declaring(hit, seat, timing))

    def likelihood(offer: options.Offer) -> tuple[bool, ...]:
        answer = offer[1].use
        defends = battle.units[answer.unit].opposes(attacker)
        hinders = any(effect.do == "hinder" for effect in answer.effects)
        return defends, answer.unit == victim.name, hinders == defends

    for declaration, plan in sorted(found, key=likelihood):
        if any(isinstance(effect, _FORESEEABLE) for effect in plan.use.effects):
            yield plan.use.name, (declaration, plan)
