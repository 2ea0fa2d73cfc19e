"""Turns: players alternate until both pools are empty."""

from typing import Literal

from engine.agenda import Play, Step
from engine.events import Outcome
from engine.stored import Seat
from rules.voidsiege import events
from rules.voidsiege.model import Battle, opponent
from rules.voidsiege.steps.exchange import Activation


class RollOff(Step[Battle]):
    step: Literal["roll-off"] = "roll-off"

    def run(self, play: Play[Battle]) -> None:
        red, blue = play.roll(6), play.roll(6)
        play.emit(events.RolledOff(dice=[red, blue], rule="vs.gap.dice"))
        play.push(self if red == blue else BeginTurn(first=int(blue > red)))


class BeginTurn(Step[Battle]):
    step: Literal["begin-turn"] = "begin-turn"
    first: Seat

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        battle.turn += 1
        battle.points = [battle.settings.points] * 2
        battle.last_spender = opponent(self.first)
        play.emit(events.TurnBegan(turn=battle.turn, points=battle.settings.points, rule="vs.gap.cp"))
        play.push(NextActivation())


class NextActivation(Step[Battle]):
    step: Literal["next-activation"] = "next-activation"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        # A response uses up its player's activation, so play simply passes from whoever spent last.
        due = [seat for seat in (opponent(battle.last_spender), battle.last_spender) if battle.points[seat] > 0]
        if due:
            play.push(Activation(seat=due[0]), EndExchange(), self)
        else:
            play.push(EndTurn())


class EndExchange(Step[Battle]):
    step: Literal["end-exchange"] = "end-exchange"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        play.emit(events.ExchangeEnded(points=list(battle.points), rule="vs.turn.cost"))
        survivors = [seat for seat in (0, 1) if battle.standing(seat)]
        if len(survivors) < 2:
            reason = "the enemy is annihilated" if survivors else "both sides are annihilated"
            play.finish(Outcome(winners=survivors, reason=reason), "vs.gap.annihilation")


class EndTurn(Step[Battle]):
    step: Literal["end-turn"] = "end-turn"

    def run(self, play: Play[Battle]) -> None:
        for unit in play.state.units.values():
            unit.restrictions, unit.tokens, unit.guarded, unit.dug_in = [], 0, False, False
        play.push(BeginTurn(first=play.state.last_spender))
