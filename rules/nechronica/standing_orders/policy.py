"""Standing orders in Nechronica."""

from collections.abc import Sequence
from typing import Literal

from engine.common.answers import Declaration, Suggestion
from engine.common.language import keywords, later
from engine.common.stored import Seat
from engine.parts.standing_orders import (
    ALWAYS_ASK,
    IF_MISSED,
    NEVER_ASK,
    WHEN_IT_MATTERS,
    Order,
    OrderPolicy,
    StopCause,
)
from engine.timing.events import Event
from engine.timing.prompts import DeclareStep
from rules.nechronica.declaring import options, sides
from rules.nechronica.declaring.legality import Declaring, lends, maneuver_of
from rules.nechronica.forecast import advice
from rules.nechronica.mechanics import check_and_damage, modifiers
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.standing_orders import if_missed
from rules.nechronica.standing_orders.dial import DIAL_ORDERS
from rules.nechronica.standing_orders.judgement_orders import JUDGEMENT_ORDERS, turners
from rules.nechronica.timing.count import DeclareActions
from rules.nechronica.timing.declare import Maneuvering


def _habits(*names: str) -> list[Order]:
    return [Order(do="habit", name=name) for name in names]


def _occasions(maneuver: Maneuver) -> list[str]:
    if "rapid" in maneuver.windows:
        return ["attacked", "rapid"]
    if maneuver.has(vocabulary.Adjust):
        return ["turns", "check"]
    return ["hurt", "dealing", "damage"] if "damage" in maneuver.windows else ["check"]


keywords("attacked", "rapid", "turns", "check", "hurt", "dealing", "damage", "recommended", "hands-off")
keywords("worth-asking", "best-response", "close-calls", "swing", "guard", "threats", "defaults", "chain")
keywords("break-order", "small-responses", "small-choices", "every-choice")


class NechronicaOrders(OrderPolicy[Battle]):
    occasions = {
        "attacked": later("an attack on me is pending"),
        "rapid": later("it is Rapid timing"),
        "turns": later("the die could be turned my way"),
        "check": later("it is Check timing"),
        "hurt": later("I am taking damage"),
        "dealing": later("I am dealing damage"),
        "damage": later("it is Damage timing"),
    }
    judgement_orders = {**JUDGEMENT_ORDERS, **DIAL_ORDERS, IF_MISSED: if_missed.ORDER}
    sets = {
        ALWAYS_ASK: [],
        WHEN_IT_MATTERS: _habits("small-responses", "small-choices"),
        NEVER_ASK: [*_habits("best-response", "every-choice"), Order(do="pass")],
        "recommended": _habits("worth-asking", "defaults", "chain"),
        "hands-off": [*_habits("swing", "guard", "defaults", "chain"), Order(do="pass")],
    }
    gives_up = {
        ALWAYS_ASK: later("I ask you about every window and every choice."),
        WHEN_IT_MATTERS: (
            later(
                "I spend up to 2 AP at a time on dice, Defends and Rapid attacks, pass on small things, and "
                "ask when much is at stake. I never spend madness or a part unasked."
            )
        ),
        NEVER_ASK: (
            later(
                "I spend AP wherever it helps, follow Chains and take the default in other choices. You give "
                "up madness rerolls, Rapid moves and whatever else costs madness or a part."
            )
        ),
        "recommended": (
            later(
                "Takes what is free and good, and asks if you could do more. It gives up picking parts, "
                "locations and Chain targets, and dice that only several players together could turn."
            )
        ),
        "hands-off": later("Spends AP to turn dice and to Defend, and gives up Protect, Rapids, rerolls and choices."),
    }
    one_response = False

    def responses(self, state: Battle, unit: str) -> dict[str, list[str]]:
        owner = state.units.get(unit)
        if owner is None or owner.status in ("gone", "escaped"):
            return {}
        parts = [
            p for p in owner.parts if modifiers.usable(owner, p) and (owner.strength or p.maneuver.when_annihilated)
        ]
        return {
            p.name: _occasions(p.maneuver) for p in parts if p.maneuver.windows - {"action"} and not lends(p.maneuver)
        }

    def arises(self, state: Battle, step: DeclareStep[Battle], seat: Seat, when: str, unit: str | None) -> bool:
        mine = {name for name, each in state.units.items() if each.seat == seat and unit in (None, name)}
        if when == "attacked":
            aimed = {use.target for use in state.pending if any(isinstance(e, vocabulary.Strike) for e in use.effects)}
            return step.kind == "rapid" and bool(mine & aimed)
        if when == "turns" and step.kind == "check":
            return bool(turners(state, options.in_full(Declaring(state, seat, "check"))))
        if when in ("hurt", "dealing") and step.kind == "damage":
            attack = state.attacks[-1]
            return bool(
                mine.intersection(
                    check_and_damage.damage_scene(state, attack).victims if when == "hurt" else [attack.use.unit]
                )
            )
        return when == step.kind

    def response(self, state: Battle, step: DeclareStep[Battle], seat: Seat, order: Order) -> Declaration | None:
        if not isinstance(step, Maneuvering):
            return None
        offers = options.in_full(step.declaring(state, seat))
        offers = turners(state, offers) if order.when == "turns" else offers
        wishes = [w for w, plan in offers if (w.command, w.unit) == (order.name, order.unit) and not plan.price.payer]
        wishes = [declaration for declaration in wishes if declaration.target == order.unit] or wishes
        # With a real choice of target, direction or mode left, the order does not say enough.
        choices = {
            (declaration.target, declaration.to, plan.mode) for declaration, plan in offers if declaration in wishes
        }
        return wishes[0] if len(choices) == 1 else None

    def period(self, state: Battle, lasts: Literal["exchange", "turn"]) -> int:
        return max(1, state.round) if lasts == "turn" else state.round * 1000 + state.count

    def attacked(self, state: Battle, told: Sequence[Event]) -> set[Seat]:
        return {
            state.units[name].seat
            for e in told
            if isinstance(e, events.Declared)
            for name in e.victims
            if name in state.units
        }

    def rehearse(self, state: Battle, seat: Seat, queued: Sequence[Declaration]) -> DeclareStep[Battle]:
        moves = [use for use in state.pending if use.steps and state.units[use.unit].seat == seat]
        state.actions, state.rapids, state.held, state.repeats, state.count = [], [], [], [], 1
        for unit in state.units.values():
            unit.ap = max(1, unit.ap)
        for declaration in [None, *queued]:
            if declaration and (plan := Declaring(state, seat, "action").allows(declaration)):
                moves = [plan.use] if plan.use.steps else []
            while moves and (move := moves.pop()):
                mover = state.units[move.target or move.unit]
                mover.area = move.area or mover.area
        return DeclareActions()

    def is_due(self, state: Battle, unit: str | None) -> bool:
        return unit is None or (unit in state.units and state.units[unit].ap >= state.count)

    def pinned(self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration) -> Declaration:
        use = Declaring(state, seat, "action").plan(declaration).use
        aimed = use.target if use.target != use.unit else None
        return declaration.but(
            command=use.name, unit=use.unit, target=aimed or _area_attacked(use) or declaration.target
        )

    def strength(self, state: Battle, unit: str | None) -> int:
        return state.units[unit].strength if unit in state.units else 0

    def may_repeat(self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration) -> bool:
        use = Declaring(state, seat, "action").plan(declaration).use
        return use.part is None or _harms(use)

    def why_stop(
        self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration
    ) -> StopCause | None:
        target = state.units.get(declaration.target or "")
        if target and not target.standing:
            return "target-fell"
        declaring = Declaring(state, seat, "action")
        use = declaring.plan(declaration).use
        if any(isinstance(effect, vocabulary.Strike) for effect in use.effects):
            return None if advice.balance(state, use, advice.forecast_of(declaring, use)) > 0 else "useless"
        return "useless" if sides.serves_only_the_enemy(state, use, maneuver_of(state, use)) else None

    def if_missed(
        self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration
    ) -> list[Suggestion]:
        return if_missed.offered(state, Declaring(state, seat, "action").plan(declaration).use)


def _harms(use: Use) -> bool:
    return any(isinstance(effect, vocabulary.Strike | vocabulary.Break | vocabulary.Madden) for effect in use.effects)


def _area_attacked(use: Use) -> str | None:
    return use.area if use.target is None and _harms(use) else None
