"""Setting up, and turns: players alternate until both pools are empty."""

from typing import Literal

from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.battle import SEATS, Battle, opponent
from rules.voidsiege.model.geometry import from_edge
from rules.voidsiege.timing import keeping_score
from rules.voidsiege.timing.command_timing import Activation
from rules.voidsiege.timing.deployment import AddObjectives, Formation, Scout


class RollOff(Step[Battle]):
    step: Literal["roll-off"] = "roll-off"

    def run(self, play: Play[Battle]) -> None:
        red, blue = play.roll(6), play.roll(6)
        play.emit(events.RolledOff(dice=[red, blue], rule="vs.gap.dice"))
        play.push(self if red == blue else SetUp(first=int(blue > red)))


class SetUp(Step[Battle]):
    """Units whose roster says where they stand are taken as written. The scenario deploys the rest."""

    step: Literal["set-up"] = "set-up"
    first: Seat

    def run(self, play: Play[Battle]) -> None:
        battle, scenario = play.state, play.state.scenario
        battle.first = self.first
        play.push(BeginTurn(first=self.first))
        if scenario.number:
            written = [unit.name for unit in battle.units.values() if unit.profile.at]
            play.emit(events.ScenarioBegan(name=scenario.name, first=self.first, written=written, rule=scenario.rule))
        if scenario.number and battle.measured:
            self._lay_out(play)
        battle.deployed = [bool(battle.standing(seat)) for seat in SEATS]

    def _lay_out(self, play: Play[Battle]) -> None:
        battle, scenario = play.state, play.state.scenario
        if battle.settings.terrain:
            battle.terrain = list(scenario.terrain)
        battle.threat = [battle.settings.reserve_threat] * 2
        if scenario.line:
            for seat in SEATS:
                unplaced = [unit for unit in battle.standing(seat) if not unit.profile.at]
                for unit, place in zip(unplaced, scenario.line, strict=False):
                    unit.at = from_edge(seat, *place)
            play.push(AddObjectives())
            return
        forming: dict[Seat, list[str]] = {self.first: [], opponent(self.first): []}
        for unit in battle.units.values():
            if unit.profile.at:
                continue
            unit.place = "reserve"
            held_back = unit.profile.reserve and scenario.scout
            if scenario.formations and not held_back:
                forming[unit.seat].append(unit.name)
        play.push(AddObjectives(), *(Formation(seat=seat, units=units) for seat, units in forming.items()))


class BeginTurn(Step[Battle]):
    step: Literal["begin-turn"] = "begin-turn"
    first: Seat

    def run(self, play: Play[Battle]) -> None:
        battle, scenario = play.state, play.state.scenario
        battle.turn += 1
        battle.points = [battle.settings.points] * 2
        battle.last_spender = opponent(self.first)
        if scenario.threat_turns:
            battle.threat = [battle.settings.threat if battle.turn <= scenario.threat_turns else 0] * 2
        play.emit(events.TurnBegan(turn=battle.turn, points=battle.settings.points, rule="vs.gap.cp"))
        scouts = [Scout(seat=seat) for seat in (self.first, opponent(self.first)) if scenario.scout and battle.measured]
        play.push(*scouts, NextActivation())


class NextActivation(Step[Battle]):
    step: Literal["next-activation"] = "next-activation"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        # A response uses up its player's activation, so play simply passes from whoever spent last.
        due = [seat for seat in (opponent(battle.last_spender), battle.last_spender) if battle.points[seat] > 0]
        if due:
            play.push(Activation(seat=due[0]), EndExchange(), self)
        else:
            play.push(*keeping_score.steps(battle), EndTurn())


class EndExchange(Step[Battle]):
    step: Literal["end-exchange"] = "end-exchange"

    def run(self, play: Play[Battle]) -> None:
        battle, exchange = play.state, play.state.exchange
        if not exchange.over:
            exchange.over = True
            if battle.settings.assume == "not-this-time":
                battle.settings.assume = "on"
            play.emit(events.ExchangeEnded(points=list(battle.points), rule="vs.turn.cost"))
            play.push(
                *(Formation(seat=each.seat, units=[each.unit or ""]) for each in exchange.declared if each.raided)
            )
        if decided := scoring.verdict(battle, turn_over=False):
            play.finish(*decided)


class EndTurn(Step[Battle]):
    step: Literal["end-turn"] = "end-turn"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        for award in scoring.awards_at_turn_end(battle):
            play.emit(scoring.award(battle, award))
        if decided := scoring.verdict(battle, turn_over=True):
            play.finish(*decided)
            return
        for unit in battle.units.values():
            unit.restrictions = []
            unit.tokens = 0
            unit.mentioned = []
            if battle.settings.guard_lapses:
                unit.guarded = unit.dug_in = False
            if battle.scenario.refund and battle.measured and not (unit.models or unit.refunded):
                unit.refunded = True
                refund = max(0, unit.profile.cost - 1)
                battle.threat[unit.seat] += refund
                play.emit(special_events.ThreatRegained(unit=unit.name, threat=refund, rule="vs.scen.refund"))
        play.push(BeginTurn(first=battle.next_to_begin))
