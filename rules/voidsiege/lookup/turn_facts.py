"""Facts about a turn: command points, whose go it is, and restrictions."""

from engine.common.answers import Declaration
from engine.common.language import later
from rules.voidsiege.lookup import responding
from rules.voidsiege.lookup.facts import fact
from rules.voidsiege.lookup.following import give
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import KILL, NewStage, Stage, allowed
from rules.voidsiege.lookup.timing_answers import charge_by
from rules.voidsiege.model import events
from rules.voidsiege.model.commands import SNAP_FIRE

_ALL_COST = later("Every command costs 1 CP, and so does a response.")
_ACTS_AGAIN = later("The player you answered acts again.")


def _has_paid(stage: Stage) -> bool:
    return stage.battle.points[1] < stage.battle.settings.points


@fact("vs.turn.cost", later("Does {name} cost a command point?"), _ALL_COST, later("Is {name} free?"))
def costs(new_stage: NewStage, asked: Point) -> bool | None:
    if len(asked.commands) != 1 or asked.command.startswith("Charge"):
        return None  # The question may be whether it costs more than the command that carries it.
    stage = new_stage()
    give(stage, asked.command, "Attacker")
    return _has_paid(stage)


@fact("vs.turn.cost", later("Does a response cost a command point?"), _ALL_COST, later("Is a response free?"))
def response_costs(new_stage: NewStage, _: Point) -> bool:
    return _has_paid(new_stage().exchange("Shoot", "Defend"))


@fact(
    "vs.react.pass",
    later("Does it cost a command point to decline a response?"),
    later("You may pass, which costs nothing."),
    later("Is it free to decline a response?"),
)
def pass_costs(new_stage: NewStage, _: Point) -> bool:
    return _has_paid(new_stage().exchange("Shoot"))


@fact("vs.turn.no-points", later("May you give a command with no CP left?"), _ALL_COST)
def no_points(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    while stage.battle.points[0]:
        stage.discard()
    stage.activate("Shoot", "Target", "Attacker")
    return stage.prompt == "response"


@fact(
    "vs.turn.spoils",
    later("May the last command of a turn, the Spoils of War, be answered?"),
    later("By then the other side has no CP left to respond with."),
)
def spoils(new_stage: NewStage, asked: Point) -> bool | None:
    return no_points.play(new_stage, asked)


def _failed_return_fire(new_stage: NewStage) -> Stage | None:
    stage = new_stage(KILL).exchange("Shoot", "Shoot")
    return stage if stage.told(events.Failed) else None


_STAYS_SPENT = later("The point stays spent, though the part that failed leaves no restriction.")


@fact(
    "vs.turn.override",
    later("Is the command point given back when a command fails?"),
    _STAYS_SPENT,
    later("Is the command point lost when a command fails?"),
)
def refund(new_stage: NewStage, _: Point) -> bool | None:
    stage = _failed_return_fire(new_stage)
    return not _has_paid(stage) if stage else None


@fact("vs.turn.override", later("Does a shot that fails still give its restriction?"), _STAYS_SPENT)
def failed_restriction(new_stage: NewStage, _: Point) -> bool | None:
    stage = _failed_return_fire(new_stage)
    return bool(stage.battle.units["Target"].restrictions) if stage else None


@fact(
    "vs.react.pass",
    later("May you decline to respond?"),
    later("You may pass, which costs nothing."),
    later("Do you have to respond?"),
)
def declines(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage().exchange("Shoot").told(events.Passed))


@fact(
    "vs.cmd.discard",
    later("May you discard a command point instead of activating a unit?"),
    later("Discard gives up 1 CP, and Referee allows it in place of any activation†."),
)
def discard(new_stage: NewStage, _: Point) -> bool:
    return allowed(new_stage().discard)


@fact(
    "vs.react.is-activation",
    later("Do you act again after your command is answered?"),
    later("A response uses up that player's activation."),
)
def acts_again(new_stage: NewStage, _: Point) -> bool:
    return 0 in new_stage().exchange("Shoot", "Defend").game.waiting


@fact(
    "vs.react.is-activation",
    later("Does a response use up your next activation?"),
    _ACTS_AGAIN,
    later("Is the next activation yours after you respond?"),
)
def costs_activation(new_stage: NewStage, asked: Point) -> bool | None:
    return acts_again.play(new_stage, asked)


@fact("vs.time.no-chain", later("May a response be answered?"), responding.NO_CHAIN)
def chain(new_stage: NewStage, _: Point) -> bool:
    return not responding.is_chain_refused(new_stage)


@fact(
    "vs.react.matrix",
    later("May {name} answer a Snap Fire that is the enemy's own activation?"),
    later("It is answered like any other shooting attack."),
)
def snap_answered(new_stage: NewStage, asked: Point) -> bool:
    return allowed(lambda: new_stage().exchange(SNAP_FIRE, asked.command))


@fact(
    "vs.turn.again",
    later("May one unit be activated twice in a turn?"),
    later("A unit can take any command that its restrictions do not block."),
)
def again(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    give(stage, "Run", "Attacker")
    return allowed(lambda: give(stage, "Defend", "Attacker"))


@fact(
    "vs.turn.whole-command",
    later("May a part be added to a command after it is declared?"),
    later("A command is declared whole, so anything more is a new command."),
)
def add_on(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage().exchange("Run")
    return allowed(lambda: stage.answer(0, Declaration(command="Shoot", unit="Attacker", target="Target")))


@fact(
    "vs.restrict.when",
    later("Does a unit gain a restriction as soon as its command is declared?"),
    later("A restriction comes once the command has resolved."),
    later("Does a unit gain a restriction only after its command resolves?"),
)
def restricted_at_once(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.activate("Shoot", "Attacker", "Target")
    return bool(stage.battle.units["Attacker"].restrictions)


@fact(
    "vs.restrict.scope",
    later("May a unit hold several different restrictions?"),
    later("It can hold one of each kind."),
)
def several_restrictions(new_stage: NewStage, _: Point) -> bool:
    return len(new_stage().exchange("Assault").battle.units["Attacker"].restrictions) > 1


@fact(
    "vs.restrict.when",
    later("Do restrictions last into the next turn?"),
    later("Restrictions end with the turn."),
    later("Are restrictions gone by the next turn?"),
)
def restrictions_last(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage().exchange("Shoot")
    stage.end_turn()
    return bool(stage.battle.units["Attacker"].restrictions)


@fact("vs.restrict.scope", later("May a unit hold the same restriction twice?"), later("It can hold one of each kind."))
def same_restriction(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage().exchange("Shoot")
    allowed(lambda: stage.exchange("Advance"))
    return stage.battle.units["Attacker"].restrictions.count("Shoot") > 1


@fact(
    "vs.turn.cost",
    later("Is the command point paid before the command resolves?"),
    later("It is paid when the command is declared."),
    later("Is the command point paid only after the command resolves?"),
)
def paid_first(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.activate("Shoot", "Target", "Attacker")
    return _has_paid(stage) and not stage.told(events.Locked)


@fact(
    "vs.gap.charge",
    later("Does a Charge cost an extra command point?"),
    later("It costs only the 1 CP of the command that carries it."),
)
def charge_costs_more(new_stage: NewStage, _: Point) -> bool:
    charge, move = (new_stage().exchange(name).battle.points[0] for name in (charge_by("Move"), "Move"))
    return charge < move


@fact(
    "vs.time.sequence",
    later("Does a response usually resolve before the command that it answers?"),
    later("Only Defend, Covering Fire and Intervene go earlier."),
    later("Does a response usually resolve after the command that it answers?"),
)
def response_first(new_stage: NewStage, _: Point) -> bool | None:
    stage = new_stage()
    if stage.battle.settings.edition != "current":
        return None  # There moves come first, and shots come together.
    return stage.exchange("Shoot", "Shoot").told(events.Resolving)[0].unit != "Attacker"


@fact(
    "vs.time.no-interrupt",
    later("May a move be stopped partway by a response?"),
    later("The move is finished before Snap Fire resolves."),
)
def stops_halfway(new_stage: NewStage, _: Point) -> bool | None:
    stage = new_stage()
    if stage.battle.settings.edition != "current":
        return None
    return stage.exchange("Move", SNAP_FIRE).told(events.Resolving)[0].unit != "Attacker"


@fact(
    "vs.gap.declare",
    later("May you change your target once the enemy has responded?"),
    later("The target is fixed when the command is declared."),
)
def changes_target(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.activate("Shoot", "Attacker", "Target")
    stage.respond("Defend", "Target")
    return not stage.told(events.Locked)  # The attacker was asked nothing before the dice were rolled.


def _points_next_turn(new_stage: NewStage) -> list[int]:
    stage = new_stage()
    stage.end_turn()
    return stage.battle.points


_REFILLED = later("A turn ends only when every point is spent, and then both sides start afresh with the same number.")


@fact("vs.gap.cp", later("Are command points refilled each turn?"), _REFILLED)
def points_refill(new_stage: NewStage, _: Point) -> bool:
    return _points_next_turn(new_stage) == new_stage().battle.points


@fact("vs.turn.equal-pools", later("Do both sides begin a turn with the same number of command points?"), _REFILLED)
def points_equal(new_stage: NewStage, _: Point) -> bool:
    return len({*_points_next_turn(new_stage)}) == 1


@fact(
    "vs.react.targeted",
    later("May you respond to more than one command in a turn?"),
    later("Each enemy command can be answered once, as long as you have the CP."),
)
def responds_again(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage().exchange("Shoot", "Defend")
    return allowed(lambda: stage.exchange("Move", SNAP_FIRE))


@fact(
    "vs.restrict.scope",
    later("Does a restriction shorten a unit's Move?"),
    later("A restriction only blocks commands, and changes no stats."),
)
def restrictions_slow(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(Attacker={"restrictions": ["Run", "Shoot", "Defend"]})
    return not allowed(lambda: stage.answer(0, Declaration(command="Move", unit="Attacker", to="16,24")))
