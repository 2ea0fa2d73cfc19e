"""One exchange: declare, one response window, resolve."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal

from engine.common.answers import Answer, Declaration, Suggestion
from engine.common.markup import plural
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, PromptKind, Step
from engine.timing.prompts import DeclareStep
from rules.voidsiege.declaring import options, table_mode
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.mechanics import battlefield, combat, resolution_order, scoring, special_rules
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle, Declared, Exchange, opponent
from rules.voidsiege.model.geometry import within
from rules.voidsiege.timing.lifecycle import Resolve
from rules.voidsiege.views.preview import preview


class Commanding(DeclareStep[Battle]):
    """What an activation and a response share: there is only one kind of command."""

    seat: Seat

    @abstractmethod
    def declaring(self, state: Battle) -> Declaring: ...

    def options(self, state: Battle, seat: Seat) -> Iterator[Declaration]:
        return options.legal(self.declaring(state))

    def suggest(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
        return options.suggest(self.declaring(state), draft, field)

    def may_type(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> bool:
        if field == "command":
            return False
        declaring = self.declaring(state)
        command, charge = declaring.command(draft)
        if state.measured:
            return field == "to" and bool(command.move)
        if field == "unit":
            return command.needs_unit and declaring.valid_triggers(command) != {"targeted"}
        return field == "target" and bool(command.attack or charge) and not declaring.original

    def preview(self, state: Battle, seat: Seat, declaration: Declaration) -> str:
        declaring = self.declaring(state)
        return preview(declaring, declaring.plan(declaration))

    def declare(self, play: Play[Battle], seat: Seat, declaration: Declaration) -> None:
        battle, declaring = play.state, self.declaring(play.state)
        declared = declaring.plan(declaration)
        battle.units |= declaring.newcomers(declaration)
        response, command = declaring.original is not None, battle.commands[declared.command]
        if not response:
            battle.exchange = Exchange(number=battle.exchange.number + 1)
        battle.exchange.declared.append(declared)
        battle.points[seat] -= 1
        battle.last_spender = seat
        play.emit(_announcement(battle, declared, command.source("triggers") if response else command.rule))
        if declared.unit and not command.mines:
            battle.actor(declared).tokens += 1
            play.emit(events.TokenAssigned(unit=declared.unit, rule="vs.turn.cost"))
            _on_activating(play, declared)
        opens = command.window == "always" or (command.window == "as-original" and not response)
        play.push(ResponseWindow(seat=opponent(seat)) if opens else ResolveExchange())


class Activation(Commanding):
    step: Literal["activation"] = "activation"

    @property
    def kind(self) -> PromptKind:
        return "action"

    def declaring(self, state: Battle) -> Declaring:
        return table_mode.declaring(state, self.seat)

    def awaited(self, state: Battle) -> list[Seat]:
        has_units = state.standing(self.seat) or self.declaring(state).unnamed(self.seat)
        return [self.seat] if state.points[self.seat] > 0 and has_units else []

    def run(self, play: Play[Battle]) -> None:
        if play.state.points[self.seat] > 0:
            play.state.points[self.seat] -= 1
            play.state.last_spender = self.seat
            play.emit(events.Unable(seat=self.seat, rule="vs.turn.unable"))

    def question(self, state: Battle) -> str:
        return f"your activation, with {plural(state.points[self.seat], 'point')} left."

    def default(self, state: Battle, seat: Seat) -> Answer:
        return Declaration(command="Discard")

    def silence(self, state: Battle) -> str:
        return "discards a point"

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        raise Refusal("No window is open. To give up this activation, declare Discard.", "vs.cmd.discard")


class ResponseWindow(Commanding):
    step: Literal["response-window"] = "response-window"

    @property
    def kind(self) -> PromptKind:
        return "response"

    def declaring(self, state: Battle) -> Declaring:
        return table_mode.declaring(state, self.seat, state.exchange.declared[-1])

    def awaited(self, state: Battle) -> list[Seat]:
        can_respond = state.points[self.seat] > 0 and any(self.options(state, self.seat))
        return [self.seat] if can_respond else []

    def run(self, play: Play[Battle]) -> None:
        battle, original = play.state, play.state.exchange.declared[-1]
        cause: Literal["no-trigger", "no-points", "no-unit"]
        if not battlefield.triggers(battle, original):
            cause, rule = "no-trigger", "vs.time.sequence"
        elif battle.points[self.seat] <= 0:
            cause, rule = "no-points", "vs.turn.cost" if any(battle.points) else "vs.turn.spoils"
        else:
            cause, rule = "no-unit", "vs.life.declare"
        play.emit(events.NoResponse(seat=self.seat, cause=cause, command=original.title, rule=rule))
        play.push(ResolveExchange())

    def question(self, state: Battle) -> str:
        original = state.exchange.declared[-1]
        return (
            f"you may answer the {original.title} by {original.unit} with one command. It costs 1 of your "
            f"{plural(state.points[self.seat], 'point')} and your next activation."
        )

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        play.emit(events.Passed(seat=seat, rule="vs.time.sequence"))
        play.push(ResolveExchange())


class ResolveExchange(Step[Battle]):
    step: Literal["resolve-exchange"] = "resolve-exchange"

    def run(self, play: Play[Battle]) -> None:
        battle, exchange = play.state, play.state.exchange
        titles = [declared.title for declared in exchange.declared]
        play.emit(events.ExchangeBegan(turn=battle.turn, number=exchange.number, commands=titles, rule="vs.time.order"))
        parts = resolution_order.sequence(battle)
        shooters = [exchange.declared[part.of] for part in parts if part.name == "lock"]
        if len(shooters) > 1 and not any(declared.charge for declared in shooters):
            play.emit(events.Initiative(unit=shooters[0].unit or "", rule="vs.gap.initiative"))
        play.push(*(Resolve(part=part.name, of=part.of, why=part.why, rule=part.rule) for part in parts))


def _on_activating(play: Play[Battle], declared: Declared) -> None:
    battle, unit = play.state, play.state.actor(declared)
    if declared.dropped:
        unit.restrictions.remove(declared.dropped)
        words, dice, lost = f"Will of the Masters drops {declared.dropped}", [], 0
        if battle.measured:
            dice, needs = [play.roll(6)], battlefield.standing_resolve(battle, unit)
            lost = 0 if battlefield.passes_test(dice[0], needs) else min(unit.models, max(1, dice[0] - needs))
            words += f", and the test against Resolve {needs} costs {plural(lost, 'model')}"
        unit.models -= lost
        play.emit(events.Special(unit=unit.name, dice=dice, words=words, rule="vs.gap.will"))
        combat.mourn(play.emit, unit, lost)
    for boost in declared.boosts:
        die = play.roll(6)
        boost.roll = math.ceil(die / 2)
        unit.host -= 1
        words = f"Schism: +{boost.gain} {boost.stat} for one model"
        play.emit(events.Special(unit=unit.name, dice=[die], words=words, rule="vs.gap.schism"))
    bases = (each for each in battle.objectives if "raid" in battle.scenario.scoring and each.owner != unit.seat)
    if base := next((each for each in bases if within(unit.at, each.at, 3)), None):
        declared.raided = True
        play.emit(scoring.award(battle, unit.seat, 1, f"raids {base.name}"))


def _announcement(battle: Battle, declared: Declared, rule: str) -> events.CommandDeclared:
    return events.CommandDeclared(
        seat=declared.seat,
        command=declared.title,
        unit=declared.unit,
        target=declared.target,
        distance=math.dist(battle.actor(declared).at, battle.target(declared).at)
        if declared.target and battle.measured
        else None,
        remark=declared.remark or declared.objective,
        tags=special_rules.unplayed(battle, battle.actor(declared), declared.weapon) if declared.unit else [],
        waived=bool(declared.waived),
        to=declared.to,
        say=declared.say,
        response=len(battle.exchange.declared) > 1,
        rule=rule,
    )
