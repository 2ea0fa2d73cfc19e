"""Command Timing: one command, one response window, and then the original before its response."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal

from engine.common import patience
from engine.common.answers import Answer, Arrow, Declaration, Suggestion
from engine.common.picture import Picture
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, PromptKind, Step
from engine.timing.prompts import DeclareStep
from rules.voidsiege.declaring import options, pad, table_mode
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import advice
from rules.voidsiege.forecast.warnings import warnings
from rules.voidsiege.mechanics import resolution_order, triggers
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle, Declared, opponent
from rules.voidsiege.model.forecast import Warned
from rules.voidsiege.model.words import tr
from rules.voidsiege.timing import lifecycle
from rules.voidsiege.views import map_picture, prompts


def play_command(play: Play[Battle], declaring: Declaring, declaration: Declaration) -> None:
    """The five steps, for a command declared in an activation."""
    declared = lifecycle.declare(play, declaring, declaration)  # 1
    lifecycle.assign_token(play, declared)  # 2
    play.push(
        *_response_window(play.state, declared, original=True),  # 3
        ResolveOriginal(),  # 4
        ResolveResponse(),  # 5
    )


def respond(play: Play[Battle], declaring: Declaring, declaration: Declaration) -> None:
    """A response is a normal command, whose resolution is already on the agenda."""
    declared = lifecycle.declare(play, declaring, declaration)
    lifecycle.assign_token(play, declared)
    play.push(*_response_window(play.state, declared, original=False))


def _response_window(battle: Battle, declared: Declared, original: bool) -> list[Step[Battle]]:
    """Only an original command opens a window, unless a house rule says otherwise."""
    window = battle.commands[declared.command].window
    opens = window == "always" or (window == "as-original" and original)
    return [ResponseWindow(seat=opponent(declared.seat))] if opens else []


class Commanding(DeclareStep[Battle]):
    """What an activation and a response share, since there is only one kind of command."""

    seat: Seat

    @abstractmethod
    def declaring(self, state: Battle) -> Declaring: ...

    def options(self, state: Battle, seat: Seat) -> Iterator[Declaration]:
        return options.legal(self.declaring(state))

    def suggest(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
        return advice.suggest(self.declaring(state), draft, field)

    def places(self, state: Battle, seat: Seat, draft: Declaration) -> list[Suggestion]:
        return pad.offered(self.declaring(state), draft)

    def nudges(self, state: Battle, seat: Seat, declaration: Declaration, step: float) -> dict[Arrow, str]:
        return pad.nudges(self.declaring(state), declaration, step) if state.measured else {}

    def openers(self, state: Battle, seat: Seat) -> list[str]:
        return [] if state.measured else self.declaring(state).units()

    def needs_preview(self, state: Battle) -> bool:
        """At one table with one phone there is nothing to preview, and Undo is free."""
        return state.measured or state.settings.assume == "off"

    def may_type(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> bool:
        return options.may_type(self.declaring(state), draft, field)

    def preview(self, state: Battle, seat: Seat, declaration: Declaration) -> str:
        declaring = self.declaring(state)
        return advice.preview_of(declaring, declaring.validate(declaration))

    def has_picture(self, state: Battle, declaration: Declaration) -> bool:
        return state.measured and bool(declaration.to or declaration.target)

    def picture(self, state: Battle, seat: Seat, declaration: Declaration) -> Picture | None:
        planned = self.declaring(state).validate(declaration)
        return map_picture.of_command(state, planned) if planned.unit else None


class Activation(Commanding):
    step: Literal["activation"] = "activation"

    @property
    def kind(self) -> PromptKind:
        return "action"

    def declaring(self, state: Battle) -> Declaring:
        return table_mode.declaring(state, self.seat)

    def shortcuts(self, state: Battle, seat: Seat) -> list[tuple[Suggestion, Declaration]]:
        return advice.attacks(self.declaring(state))

    def awaited(self, state: Battle) -> list[Seat]:
        has_units = state.standing(self.seat) or self.declaring(state).unnamed(self.seat)
        return [self.seat] if state.points[self.seat] > 0 and has_units else []

    def declare(self, play: Play[Battle], seat: Seat, declaration: Declaration) -> None:
        play_command(play, self.declaring(play.state), declaration)

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        raise Refusal(tr("No window is open. To give up this activation, declare Discard."), "vs.cmd.discard")

    def run(self, play: Play[Battle]) -> None:
        """A player with no unit to command loses the point."""
        if play.state.points[self.seat] > 0:
            play.state.points[self.seat] -= 1
            play.state.last_spender = self.seat
            play.emit(events.Unable(seat=self.seat, rule="vs.turn.unable"))

    def default(self, state: Battle, seat: Seat) -> Answer:
        return Declaration(command="Discard")

    def question(self, state: Battle) -> str:
        return prompts.activation(state, self.seat)

    def silence(self, state: Battle) -> str:
        return tr(prompts.SILENCE_DISCARDS)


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

    def declare(self, play: Play[Battle], seat: Seat, declaration: Declaration) -> None:
        respond(play, self.declaring(play.state), declaration)

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        play.emit(events.Passed(seat=seat, rule="vs.time.sequence"))

    def run(self, play: Play[Battle]) -> None:
        """Nothing could answer, so the window closes at once."""
        battle = play.state
        original = battle.exchange.declared[-1]
        cause: events.NoResponseCause
        if not triggers.valid_after(battle, original):
            cause, rule = "no-trigger", "vs.time.sequence"
        elif not any(battle.points):
            cause, rule = "no-points", "vs.turn.spoils"
        elif battle.points[self.seat] <= 0:
            cause, rule = "no-points", "vs.turn.cost"
        else:
            cause, rule = "no-unit", "vs.life.declare"
        play.emit(events.NoResponse(seat=self.seat, cause=cause, command=original.title, rule=rule))

    def suggest(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
        """Every legal response is offered. Those that can do nothing come last, and say so."""
        useful = super().suggest(state, seat, draft, field)
        if field != "command":
            return useful
        futile = _futile_responses(self.declaring(state), draft)
        last = [Suggestion(planned.title, prompts.futility(warned), hopeless=True) for planned, warned in futile]
        return [*(each for each in useful if all(each.value != other.value for other in last)), *last]

    def outlook(self, state: Battle, waiting: list[Seat]) -> list[str]:
        declaring = self.declaring(state)
        return [*advice.window(declaring), *prompts.futile_responses(_futile_responses(declaring, Declaration()))]

    def question(self, state: Battle) -> str:
        return prompts.response(state, self.seat)


def _futile_responses(declaring: Declaring, draft: Declaration) -> list[tuple[Declared, Warned]]:
    """One example of each response that would do nothing whichever unit made it, with its warning."""
    futile: dict[str, tuple[Declared, Warned]] = {}
    useful = set()
    with patience.if_time_allows():
        for _, planned in options.plans(declaring, draft):
            if planned.title in useful:
                continue
            # A move's destination is still to be chosen.
            found = [each for each in warnings(declaring, planned) if each.pointless and each.cause != "goes-nowhere"]
            if found:
                futile.setdefault(planned.title, (planned, found[0]))
            else:
                useful.add(planned.title)
        return [example for title, example in futile.items() if title not in useful]
    return []


class ResolveOriginal(Step[Battle]):
    """The original command in full, with any timing exception in its place inside it."""

    step: Literal["resolve-original"] = "resolve-original"

    def run(self, play: Play[Battle]) -> None:
        battle, exchange = play.state, play.state.exchange
        titles = [declared.title for declared in exchange.declared]
        play.emit(events.ExchangeBegan(turn=battle.turn, number=exchange.number, commands=titles, rule="vs.time.order"))
        shooters = [exchange.declared[phase.of] for phase in resolution_order.sequence(battle) if phase.name == "lock"]
        if len(shooters) > 1 and not any(declared.charge for declared in shooters):
            play.emit(events.Initiative(unit=battle.actor(shooters[0]).name, rule="vs.gap.initiative"))
        play.push(*lifecycle.steps(resolution_order.through_original(battle)))


class ResolveResponse(Step[Battle]):
    """Whatever of a response did not go ahead of the original."""

    step: Literal["resolve-response"] = "resolve-response"

    def run(self, play: Play[Battle]) -> None:
        play.push(*lifecycle.steps(resolution_order.after_original(play.state)))
