"""Two units a side, close together, on which a yes-or-no question is played out."""

from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from engine.explain.sandbox import SandboxGame
from engine.game.ruleset import AnyRuleset
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.lookup.timing_answers import unit_at, wish
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.words import tr

Table = tuple[tuple[str, str], ...]
"""The settings that can change an answer, by name."""

MISS, KILL = 6, 1
"""What every die shows."""


class Stage(SandboxGame):
    """The enemy has Attacker and Ally, and goes first. The asker has Target and Friend."""

    def __init__(self, ruleset: AnyRuleset, table: Table, face: int = MISS) -> None:
        enemy = [unit_at("Attacker", 22, 24), unit_at("Ally", 24, 30)]
        super().__init__(ruleset, [enemy, [unit_at("Target", 26, 24), unit_at("Friend", 28, 28)]], face, dict(table))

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
