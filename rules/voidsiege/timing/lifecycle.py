"""Command Lifecycle: the seven stages that every command goes through, original or response."""

from collections.abc import Iterable

from engine.common.answers import Declaration
from engine.timing.agenda import Play, Step
from engine.timing.events import Finished
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.mechanics import battlefield, special_rules
from rules.voidsiege.mechanics.resolution_order import Phase
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle, Declared, Exchange
from rules.voidsiege.timing import on_activation, resolve_full_mode, resolve_table_mode
from rules.voidsiege.timing.resolution import PhaseInHand, Resolution

_RESOLVERS = {"full": resolve_full_mode.RESOLVERS, "table": resolve_table_mode.RESOLVERS}


def declare(play: Play[Battle], declaring: Declaring, declaration: Declaration) -> Declared:
    """Stages 1 to 3. A refusal at any of them leaves the game as it was."""
    declaring = declaring.with_newcomers(declaration)
    declaring.check_trigger(declaration)  # 1
    declared = declaring.draft(declaration)  # 2
    declared = declaring.confirm_eligibility(declared, declaration)  # 3
    _record(play, declaring, declared)
    return declared


def assign_token(play: Play[Battle], declared: Declared) -> None:  # 4
    battle = play.state
    battle.points[declared.seat] -= 1
    battle.last_spender = declared.seat
    if declared.unit and not battle.commands[declared.command].mines:
        battle.actor(declared).tokens += 1
        play.emit(events.TokenAssigned(unit=declared.unit, rule="vs.turn.cost"))
        on_activation.set_off(play, declared)


class Resolve(PhaseInHand, Step[Battle]):
    """Stages 5 to 7, one phase at a time, so that a timing exception can come between two phases."""

    def run(self, play: Play[Battle]) -> None:
        resolution = Resolution(play, self)
        if self.part != "complete":
            resolve(resolution)  # 5
        else:
            apply_restrictions(resolution)  # 6
            complete(resolution)  # 7


def resolve(resolution: Resolution) -> None:
    resolver = _RESOLVERS[resolution.battle.settings.mode].get(resolution.step.part)
    if resolver and not resolution.declared.halted:
        resolver(resolution)


def apply_restrictions(resolution: Resolution) -> None:
    if earned := sorted(set(resolution.declared.earned)):
        unit = resolution.unit
        unit.restrictions = sorted({*unit.restrictions, *earned})
        rule = resolution.command.source("restrictions", "vs.restrict.when")
        resolution.tell(events.Restricted(unit=unit.name, restrictions=earned, rule=rule))


def complete(resolution: Resolution) -> None:
    resolution.play.emit(Finished(name=resolution.command.name, rule="vs.life.complete"))


def steps(phases: Iterable[Phase]) -> list[Resolve]:
    return [Resolve(part=phase.name, of=phase.of, why=phase.why, rule=phase.rule) for phase in phases]


def _record(play: Play[Battle], declaring: Declaring, declared: Declared) -> None:
    battle = play.state
    battle.units = declaring.battle.units
    is_response = declaring.original is not None
    if not is_response:
        battle.exchange = Exchange(number=battle.exchange.number + 1)
    battle.exchange.declared.append(declared)

    command = battle.commands[declared.command]
    event = events.CommandDeclared(
        seat=declared.seat,
        command=declared.title,
        unit=declared.unit,
        target=declared.target,
        to=declared.to,
        stopped_by=declared.stopped_by,
        limit=declared.limit,
        objective=declared.objective,
        remark=declared.remark,
        named_weapon=declared.named_weapon,
        waived=bool(declared.waived),
        say=declared.say,
        response=is_response,
        rule=command.source("triggers") if is_response else command.rule,
    )
    if declared.unit:
        unit = battle.actor(declared)
        event.tags = [tag for tag in special_rules.unplayed(battle, unit, declared.weapon) if tag not in unit.mentioned]
        unit.mentioned += event.tags
    if declared.target and battle.measured:
        event.distance = battlefield.attack_distance(battle, declared)
    play.emit(event)
