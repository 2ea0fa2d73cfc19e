"""Two units a side, close together, on which a yes-or-no question is played out."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self, TypeVar

from engine.common.actions import Action
from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from engine.explain.sandbox import SandboxGame
from engine.game.applying import apply
from engine.game.ruleset import AnyRuleset
from engine.timing.events import Event
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.lookup.timing_answers import unit_at, wish
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.words import tr

Table = tuple[tuple[str, str], ...]
"""The settings that can change an answer, by name."""

MISS, HIT, KILL = 6, 2, 1
"""What every die shows."""
Kind = TypeVar("Kind", bound=Event)
Changes = dict[str, Any]
"""How a unit's profile differs from the usual one."""
_PLACES = ({"Attacker": (22, 24), "Ally": (24, 30)}, {"Target": (26, 24), "Friend": (28, 28)})


def armed(**changes: int) -> Changes:
    return {"weapons": [{"name": "Gun", "range": 48, "rof": 1, "force": 1} | changes]}


def allowed(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Refusal:
        return False
    return True


class Stage(SandboxGame):
    """The enemy has Attacker and Ally, and goes first. The asker has Target and Friend."""

    def __init__(
        self, ruleset: AnyRuleset, table: Table, face: int, dice: Sequence[int], units: dict[str, Changes]
    ) -> None:
        """The first dice show `dice`, and the rest show `face`."""
        self.dice, self.rolled = dice, 0
        rosters = [[unit_at(name, *at) | units.get(name, {}) for name, at in side.items()] for side in _PLACES]
        super().__init__(ruleset, rosters, face, dict(table))

    def play(self, action: Action) -> None:
        self.game, applied = apply(self.ruleset, self.game, action, self._roll)
        self.events += applied.events

    def _roll(self, sides: int) -> int:
        self.rolled += 1
        return min(sides, self.dice[self.rolled - 1] if self.rolled <= len(self.dice) else self.face)

    def told(self, kind: type[Kind]) -> list[Kind]:
        return [each for each in self.events if isinstance(each, kind)]

    @property
    def battle(self) -> Battle:
        battle: Battle = self.game.state
        return battle

    def command(self, name: str) -> Command:
        """A Charge's is the one that carries it."""
        return Declaring(self.battle, 0).command(Declaration(command=name))[0]

    def activate(self, name: str, unit: str, enemy: str) -> None:
        """Declare it in that side's next activation, and leave any response open."""
        seat = self.battle.units[unit].seat
        self.settle()
        if seat not in self.game.waiting:
            self.discard()
        self.answer(seat, wish(Declaring(self.battle, seat), name, unit, enemy))

    def respond(self, name: str, unit: str) -> None:
        original = self.battle.exchange.declared[-1]
        seat = self.battle.units[unit].seat
        declaring = Declaring(self.battle, seat, original)
        declaration = wish(declaring, name, unit, original.unit or "")
        declaring.validate(declaration)
        if self.prompt != "response" or seat not in self.game.waiting:
            raise Refusal(tr("No response can be given now."), "vs.time.no-chain")
        self.answer(seat, declaration)

    def exchange(self, original: str, response: str | None = None) -> Self:
        """Play Attacker's command at Target, and any response, to the end."""
        self.activate(original, "Attacker", "Target")
        if response:
            self.respond(response, self.responder(response))
        self.settle()
        return self

    def responder(self, name: str) -> str:
        return "Target" if {"targeted", "enemy-moves"} & {*self.command(name).triggers} else "Friend"

    def settle(self) -> None:
        while self.prompt != "action" and self.lapse():
            pass

    def discard(self) -> None:
        self.answer(self.game.waiting[0], Declaration(command="Discard"))

    def end_turn(self) -> None:
        self.settle()
        turn = self.battle.turn
        while self.battle.turn == turn:
            self.discard()


class NewStage(NamedTuple):
    """Sets a fresh stage, with a table's settings."""

    ruleset: AnyRuleset
    table: Table

    def __call__(self, face: int = MISS, dice: Sequence[int] = (), **units: Changes) -> Stage:
        return Stage(self.ruleset, self.table, face, dice, units)
