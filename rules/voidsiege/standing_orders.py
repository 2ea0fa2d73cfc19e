"""Standing orders in VoidSiege."""

from collections.abc import Sequence
from typing import Literal

from engine.common.answers import Declaration
from engine.common.stored import Seat
from engine.parts.standing_orders import Order, OrderPolicy
from engine.timing.events import Event
from engine.timing.prompts import DeclareStep
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle, opponent
from rules.voidsiege.model.commands import Trigger
from rules.voidsiege.timing.command_timing import Activation

_OCCASIONS: dict[Trigger, list[str]] = {
    "targeted": ["shot", "charged"],
    "friend-targeted": ["friend-shot", "friend-charged"],
    "enemy-charges": ["friend-charged"],
    "enemy-moves": ["runs", "moves"],
    "enemy-command": ["shot", "charged", "friend-shot", "friend-charged", "runs", "moves"],
}


class VoidSiegeOrders(OrderPolicy[Battle]):
    occasions = {
        "shot": "shot at",
        "charged": "charged",
        "friend-shot": "a friend is shot at",
        "friend-charged": "a friend is charged",
        "runs": "an enemy Runs",
        "moves": "an enemy moves without attacking",
    }
    # A response costs a point and the next activation, so only the weakest kind is given up unasked.
    sets = {"recommended": [Order(do="pass", when="moves")], "hands-off": [Order(do="pass")]}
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
        if not state.points[seat]:
            state.points[seat] = state.settings.points
            for unit in state.units.values():
                unit.restrictions = []
        return Activation(seat=seat)
