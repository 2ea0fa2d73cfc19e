"""Choosing for pawns, or for a Doll whose player is away. It forecasts only on what its seat may see."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.common.answers import Answer, Choice, Declaration, Pass
from engine.common.stored import Seat
from engine.parts.opponent import Advice, Hint, Opponent
from engine.timing.agenda import PromptStep
from engine.timing.events import Event
from engine.timing.prompts import ChoiceStep
from rules.nechronica import teaching
from rules.nechronica.declaring import options, sides
from rules.nechronica.declaring.legality import Declaring, Plan, maneuver_of
from rules.nechronica.forecast import advice as forecasts
from rules.nechronica.forecast import explaining, merit
from rules.nechronica.mechanics import modifiers, targeting
from rules.nechronica.model import reasons, vocabulary
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.terms import WAIT, AreaName, distance
from rules.nechronica.standing_orders.judgement_orders import soundest
from rules.nechronica.timing.attack import Chain, FollowUp, MayStrike
from rules.nechronica.timing.count import DeclareActions
from rules.nechronica.timing.declare import OpenWindow
from rules.nechronica.timing.effects.apply_effects import NO, Adjudicate, UnitChoice
from rules.nechronica.views import advice, lessons

_WEAKEST_TARGETS = 4
"""It forecasts against no more, so that a crowded field is no slower than a small one."""
_FINISHING, _CLOSING_IN, _CALLING, _UNSETTLING = 6, 0.05, 0.3, 0.5
_HOSTILE = (reasons.Attacks, reasons.Unsettles)


class _Rated(NamedTuple):
    value: float
    declaration: Declaration
    reason: reasons.Reason


class NechronicaOpponent(Opponent[Battle]):
    plays = runs_single_units = True
    hints = lessons.BY_RULE

    def teach(self, state: Battle, events: Sequence[Event], asked: Mapping[Seat, PromptStep[Battle]]) -> Iterator[Hint]:
        for seat in asked:
            yield from teaching.introduction(state, seat)
        yield from teaching.after(state, events)
        for seat, step in asked.items():
            yield from teaching.before_answering(step.seen_from(state, seat), step, seat)
        yield from super().teach(state, events, asked)

    def may_suggest(self, state: Battle) -> bool:
        return state.settings.odds

    def advise(
        self, state: Battle, step: PromptStep[Battle], seat: Seat, units: Collection[str] | None = None
    ) -> Advice | None:
        if isinstance(step, DeclareActions):
            declaring = step.declaring(state, seat)
            due = [unit for unit in declaring.due() if units is None or unit.name in units]
            return _best_action(declaring, due[0]) if due else None
        if isinstance(step, OpenWindow):
            return _respond(state, step, seat, units)
        if units is not None and not (isinstance(step, UnitChoice) and step.unit in units):
            return None
        return _choose(state, step, seat)

    def play(self, state: Battle, step: PromptStep[Battle], seat: Seat) -> Answer | None:
        """At the easy level it makes its weakest useful Action, and answers no window."""
        if isinstance(step, Adjudicate):
            return Choice(option="done")  # The players apply a manual maneuver themselves, with /ref.
        if state.settings.level == "easy" and isinstance(step, DeclareActions):
            declaring = step.declaring(state, seat)
            rated = _actions(declaring, declaring.due()[0])
            attacks = [each for each in rated if each.value > 0 and isinstance(each.reason, _HOSTILE)]
            return (attacks[-1] if attacks else rated[0]).declaration
        if state.settings.level == "easy" and isinstance(step, OpenWindow):
            return Pass()
        return super().play(state, step, seat)


def _best_action(declaring: Declaring, unit: Combatant) -> Advice:
    best, *others = _actions(declaring, unit)
    reason = best.reason
    if isinstance(reason, reasons.Attacks):
        attacks = [each.reason for each in others if isinstance(each.reason, reasons.Attacks)]
        rivals = (each for each in attacks if each.use.name != best.declaration.command)
        reason = reasons.BestAttack(reason, next(rivals, None))
    return Advice(best.declaration, advice.why(declaring.battle, reason))


def _actions(declaring: Declaring, unit: Combatant) -> list[_Rated]:
    """Best first. Wait is always among them."""
    waits = reasons.Waits(_short_by(declaring.battle, unit, unit.area))
    found = [_Rated(0, Declaration(command=WAIT, unit=unit.name), waits)]
    for declaration, plan in _worth_a_look(declaring, unit):
        if rated := _rate(declaring, declaration, plan):
            found.append(rated)
    return sorted(found, key=lambda each: -each.value)


def _worth_a_look(declaring: Declaring, unit: Combatant) -> Iterator[options.Offer]:
    battle = declaring.battle
    offers = []
    for declaration, plan in options.legal(declaring, Declaration(unit=unit.name)):
        maneuver = maneuver_of(battle, plan.use)
        usable = maneuver and not maneuver.manual and merit.costs_only_ap(battle, plan)
        if usable and not sides.serves_only_the_enemy(battle, plan.use, maneuver):
            offers.append((declaration, plan))
    targets = {plan.use.target for _, plan in offers if plan.use.target and plan.use.target != unit.name}
    weakest = sorted(targets, key=lambda name: (battle.units[name].strength, name))[:_WEAKEST_TARGETS]
    return (offer for offer in offers if offer[1].use.target in (None, unit.name, *weakest))


def _rate(declaring: Declaring, declaration: Declaration, plan: Plan) -> _Rated | None:
    battle, use = declaring.battle, plan.use
    unit, cost = battle.units[use.unit], max(1, plan.cost)
    if any(isinstance(effect, vocabulary.Strike | vocabulary.Break) for effect in use.effects):
        forecast = forecasts.forecast_of(declaring, use)
        value = forecasts.balance(battle, use, forecast)
        for name, fate in forecast.odds.items():
            if battle.units[name].opposes(unit):  # A part is worth more, the fewer its owner has left.
                value += _FINISHING * fate.losses / max(1, battle.units[name].strength)
        return _Rated(value / cost, declaration, reasons.Attacks(use, plan.cost, forecast))
    if any(isinstance(effect, vocabulary.Madden | vocabulary.Retype) for effect in use.effects) and not unit.doll:
        return _Rated(_UNSETTLING / cost, declaration, reasons.Unsettles(use, plan.cost))
    if any(isinstance(effect, vocabulary.Reinforce) for effect in use.effects):
        return _Rated(_CALLING / cost, declaration, reasons.Calls(use, plan.cost))
    moves_itself = use.target == unit.name and use.area and use.steps and not use.escapes
    if moves_itself and use.area and not targeting.pending_move(battle, unit.name):
        short_by = _short_by(battle, unit, use.area)
        nearer = _short_by(battle, unit, unit.area) - short_by
        return _Rated(_CLOSING_IN * nearer / cost, declaration, reasons.ClosesIn(use.area, short_by))
    return None


def _short_by(battle: Battle, unit: Combatant, area: AreaName) -> int:
    """How many areas it would be from having an enemy in range of some attack of its own."""
    usable = [part.maneuver for part in unit.parts if modifiers.usable(unit, part)]
    ranges = [each.range for each in usable if each.attack_type and each.timing == "action" and each.range[0].isdigit()]
    gaps = [distance(area, other.area) for other in battle.standing() if other.opposes(unit)]
    return min((max(0, int(reach[0]) - gap, gap - int(reach[-1])) for reach in ranges for gap in gaps), default=0)


def _respond(battle: Battle, step: OpenWindow, seat: Seat, units: Collection[str] | None) -> Advice | None:
    """Where others of the seat's units could do good too, its player is asked once these have had their turn."""
    names: list[str | None] = [None] if units is None else [*units]
    declaring = step.declaring(step.seen_from(battle, seat), seat)
    judged = merit.judge(declaring)
    good = [each for each in judged if each.good]
    for name in names:
        if chosen := soundest(declaring.battle, [each for each in good if name in (None, each.plan.use.unit)]):
            return Advice(chosen.declaration, advice.why(battle, explaining.response(declaring, chosen, good)))
    if units and any(each.plan.use.unit not in units for each in judged):
        return None
    return Advice(Pass(), advice.why(battle, explaining.passing(declaring, good)))


def _choose(battle: Battle, step: PromptStep[Battle], seat: Seat) -> Advice | None:
    if isinstance(step, Chain | FollowUp | MayStrike):
        # After "no" come the attacks, with enemies ahead of friends.
        attacks = [choice.value for choice in step.choices(battle) if choice.value != NO]
        if isinstance(step, Chain) and step.use.target is None:
            attacks = [area for area in attacks if area == step.use.area]
        if attacks:
            return Advice(Choice(option=attacks[0]))
    default = step.default(battle, seat) if isinstance(step, ChoiceStep) else None
    return Advice(default) if default else None
