"""Standing orders in VoidSiege."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from engine.common.answers import Answer, Declaration, Pass
from engine.common.language import keywords, later
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.parts.standing_orders import (
    ALWAYS_ASK,
    NEVER_ASK,
    WHEN_IT_MATTERS,
    JudgementOrder,
    Order,
    OrderPolicy,
    StopCause,
)
from engine.timing.agenda import PromptStep, Step
from engine.timing.events import Event
from engine.timing.prompts import DeclareStep
from rules.voidsiege.declaring import table_mode
from rules.voidsiege.forecast.responses import REAL_GOOD, WORTH_A_POINT, weigh_window
from rules.voidsiege.forecast.warnings import is_pointless
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle, Declared, opponent
from rules.voidsiege.model.commands import Trigger
from rules.voidsiege.model.forecast import Weighed
from rules.voidsiege.model.words import find
from rules.voidsiege.timing import laying_out
from rules.voidsiege.timing.command_timing import Activation, ResponseWindow

_OCCASIONS: dict[Trigger, list[str]] = {
    "targeted": ["shot", "charged"],
    "friend-targeted": ["friend-shot", "friend-charged"],
    "enemy-charges": ["friend-charged"],
    "enemy-moves": ["runs", "moves"],
    "enemy-command": ["shot", "charged", "friend-shot", "friend-charged", "runs", "moves"],
}


def _weighed(battle: Battle, step: PromptStep[Battle]) -> list[Weighed] | None:
    """The open window's responses, best first. None where only a player can judge them."""
    if not (isinstance(step, ResponseWindow) and battle.measured):
        return None
    found = weigh_window(battle).responses
    by_hand = any(battle.commands[each.planned.command].effect == "players" for each in found)
    return None if by_hand else found


def _worth_asking(battle: Battle, step: PromptStep[Battle], seat: Seat, order: Order) -> Answer | None:
    found = _weighed(battle, step)
    return None if found is None or any(each.gain > REAL_GOOD for each in found) else Pass()


def _worth_a_point(battle: Battle, step: PromptStep[Battle], seat: Seat, order: Order) -> Answer | None:
    found = _weighed(battle, step)
    return None if found is None or any(each.gain > WORTH_A_POINT for each in found) else Pass()


def _best(battle: Battle, step: PromptStep[Battle], seat: Seat, order: Order) -> Answer | None:
    found = _weighed(battle, step)
    if found is None:
        return None
    paying = [each for each in found if each.gain > WORTH_A_POINT]
    for each in paying:
        if order.unit in (None, each.planned.unit):
            return each.declaration
    return None if order.unit and any(each.planned.unit != order.unit for each in found) else Pass()


def _keep_placements(battle: Battle, step: PromptStep[Battle], seat: Seat, order: Order) -> Answer | None:
    return Pass() if step.offered_order == order.name else None


def _suppose(battle: Battle, declared: Declared) -> None:
    if unit := battle.units.get(declared.unit or ""):
        unit.restrictions = sorted({*unit.restrictions, *battle.commands[declared.command].restrictions.all})
        unit.at = declared.to or unit.at


def _new_turn_if_spent(battle: Battle, seat: Seat) -> None:
    if battle.points[seat] <= 0:
        battle.points[seat] = battle.settings.points
        for unit in battle.units.values():
            unit.restrictions = []


keywords("shot", "charged", "friend-shot", "friend-charged", "runs", "moves")
keywords("placements", "worth-asking", "worth-a-cp", "best-response", "recommended", "hands-off")


class VoidSiegeOrders(OrderPolicy[Battle]):
    occasions = {
        "shot": later("shot at"),
        "charged": later("charged"),
        "friend-shot": later("a friend is shot at"),
        "friend-charged": later("a friend is charged"),
        "runs": later("an enemy Runs"),
        "moves": later("an enemy moves without attacking"),
    }
    judgement_orders = {
        "placements": JudgementOrder(later("Keep all my placements"), _keep_placements, "placements"),
        "worth-asking": JudgementOrder(
            later("Ask only if a response would save or fell something"), _worth_asking, "asking"
        ),
        "worth-a-cp": JudgementOrder(later("Ask only if a response would be worth its CP"), _worth_a_point, "asking"),
        "best-response": JudgementOrder(
            later("Answer for me with the best response"), _best, "best", for_one_unit=True
        ),
    }
    # Every response costs a CP and the next activation, so only NEVER_ASK takes one unasked.
    sets = {
        ALWAYS_ASK: [],
        WHEN_IT_MATTERS: [Order(do="habit", name="worth-a-cp")],
        NEVER_ASK: [Order(do="habit", name="best-response"), Order(do="pass")],
        "recommended": [Order(do="habit", name="worth-asking")],
        "hands-off": [Order(do="pass")],
    }
    gives_up = {
        ALWAYS_ASK: later("I ask you about every window."),
        WHEN_IT_MATTERS: later(
            "I pass where no response is worth its CP, ask about the rest, and never spend a CP for you."
        ),
        NEVER_ASK: later("I answer every window with the best response, and spend your CP on it."),
        "recommended": later(
            "Passes when no response would save or fell anything, so it gives up moving as a response."
        ),
        "hands-off": later("Passes in every window, so it gives up every response, even Defend."),
    }
    one_response = True

    def responses(self, state: Battle, unit: str) -> dict[str, list[str]]:
        if unit not in state.units or not state.units[unit].models:
            return {}
        found = {name: [o for t in c.triggers for o in _OCCASIONS.get(t, [])] for name, c in state.commands.items()}
        return {name: list(dict.fromkeys(occasions)) for name, occasions in found.items() if occasions}

    def arises(self, state: Battle, step: DeclareStep[Battle], seat: Seat, when: str, unit: str | None) -> bool:
        original = state.exchange.declared[-1]
        if when in ("runs", "moves"):
            return original.command == "Run" if when == "runs" else not original.target
        aimed = original.target != unit if when.startswith("friend") else unit in (None, original.target)
        return bool(original.target) and aimed and original.charge == when.endswith("charged")

    def response(self, state: Battle, step: DeclareStep[Battle], seat: Seat, order: Order) -> Declaration | None:
        options = (each for each in step.options(state, seat) if (each.command, each.unit) == (order.name, order.unit))
        return next(options, None)

    def period(self, state: Battle, lasts: Literal["exchange", "turn"]) -> int:
        return max(1, state.turn) if lasts == "turn" else state.exchange.number + state.exchange.over

    def attacked(self, state: Battle, told: Sequence[Event]) -> set[Seat]:
        return {opponent(event.seat) for event in told if isinstance(event, events.CommandDeclared) and event.target}

    def rehearse(self, state: Battle, seat: Seat, queued: Sequence[Declaration]) -> DeclareStep[Battle]:
        """Suppose that the command in hand and those queued are carried out, and that no die hurts anyone."""
        step = Activation(seat=seat)
        for declared in [] if state.exchange.over else state.exchange.declared:
            if declared.seat == seat:
                _suppose(state, declared)
        _new_turn_if_spent(state, seat)
        for declaration in queued:
            with suppress(Refusal):
                _suppose(state, step.declaring(state).validate(declaration))
            state.points[seat] -= 1
            _new_turn_if_spent(state, seat)
        return step

    def rehearse_placing(
        self, state: Battle, agenda: list[Step[Battle]], seat: Seat, planned: Sequence[Declaration]
    ) -> DeclareStep[Battle] | None:
        return laying_out.rehearse(state, agenda, seat, planned)

    def to_place(self, state: Battle, step: PromptStep[Battle]) -> list[str]:
        return laying_out.to_place(state, step)

    def pinned(self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration) -> Declaration:
        if isinstance(step, laying_out.Layout):
            return step.pinned(state, declaration)
        planned = table_mode.declaring(state, seat).validate(declaration)
        return declaration.but(unit=planned.unit, target=planned.target)

    def strength(self, state: Battle, unit: str | None) -> int:
        name = find(unit or "", state.units)
        return state.units[name].models if name else 0

    def may_repeat(self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration) -> bool:
        """Only a Discard, or an attack that no restriction blocks, can be made again in the same turn."""
        command, charge = table_mode.declaring(state, seat).command(declaration)
        return not command.needs_unit or (bool(command.attack) and command.never_blocked and not charge)

    def why_stop(
        self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration
    ) -> StopCause | None:
        target = find(declaration.target or "", state.units)
        if target and not state.units[target].models:
            return "target-fell"
        declaring = table_mode.declaring(state, seat)
        return "useless" if is_pointless(declaring, declaring.validate(declaration)) else None
