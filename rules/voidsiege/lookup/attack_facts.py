"""Facts about attacks: dice, movement and losses."""

from engine.common.answers import Declaration
from engine.common.language import later
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.lookup.facts import fact
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import HIT, KILL, MISS, NewStage, Stage, allowed, armed
from rules.voidsiege.model import events
from rules.voidsiege.model.commands import COVERING_FIRE, SNAP_FIRE
from rules.voidsiege.model.terrain import Piece

_INTO_COVER = later("May {name} take a unit into or through cover?")
_LOW_IS_GOOD = later("On Target Lock, a 6 always misses and a 1 is a critical.")
_ONLY_ONES = later("Snap Fire locks only on a 1, and each of its locks is a critical.")


def _lock(stage: Stage) -> events.Locked:
    return stage.told(events.Locked)[0]


@fact("vs.gap.lock", later("Does a 6 hit on Target Lock?"), _LOW_IS_GOOD, later("Does a 6 miss on Target Lock?"))
def six_hits(new_stage: NewStage, _: Point) -> bool:
    return bool(_lock(new_stage(MISS, Attacker={"lock": 6}).exchange("Shoot")).locks)


@fact("vs.shoot.critical", later("Is a 6 on Target Lock a critical?"), _LOW_IS_GOOD)
def six_critical(new_stage: NewStage, _: Point) -> bool:
    return bool(_lock(new_stage(MISS).exchange("Shoot")).criticals)


@fact("vs.shoot.critical", later("Is a 1 on Target Lock a critical?"), _LOW_IS_GOOD)
def one_critical(new_stage: NewStage, _: Point) -> bool:
    return bool(_lock(new_stage(KILL).exchange("Shoot")).criticals)


@fact("vs.cmd.snap-fire", later("Does Snap Fire hit only on a 1?"), _ONLY_ONES)
def snap_needs_one(new_stage: NewStage, _: Point) -> bool:
    return _lock(new_stage().exchange(SNAP_FIRE)).needs == 1


@fact("vs.shoot.critical", later("Can Snap Fire cause Critical Damage?"), _ONLY_ONES)
def snap_criticals(new_stage: NewStage, _: Point) -> bool:
    return bool(_lock(new_stage(KILL).exchange(SNAP_FIRE)).criticals)


@fact(
    "vs.shoot.critical",
    later("Does a critical need a damage roll?"),
    later("Critical Damage lands at once, with no roll."),
    later("Does Critical Damage land at once?"),
)
def critical_rolls(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage(KILL, Target={"models": 9}).exchange("Shoot").told(events.DamageRolled))


@fact(
    "vs.gap.saves",
    later("Does a unit roll a save against damage?"),
    later("Damage that beats its Resolve is simply applied."),
)
def saves(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(MISS, dice=[HIT] * 3).exchange("Shoot")
    return stage.rolled > len(_lock(stage).dice) + len(stage.told(events.DamageRolled)[0].dice)


@fact(
    "vs.gap.vehicle",
    later("Can a vehicle take Critical Damage?"),
    later("Every lock on a vehicle rolls against its Shield."),
    later("Is a vehicle safe from Critical Damage?"),
)
def vehicle_criticals(new_stage: NewStage, _: Point) -> bool:
    return bool(_lock(new_stage(KILL, Target={"shield": 8}).exchange("Shoot")).criticals)


@fact("vs.cmd.run", _INTO_COVER, later("Run and Assault stop at the edge of cover, and a plain move does not."))
def into_cover(new_stage: NewStage, asked: Point) -> bool:
    stage = new_stage()
    stage.battle.terrain = [Piece(name="Wood", box=(18, 22, 20, 26))]
    target = "Target" if stage.command(asked.command).attack else None
    stage.answer(0, Declaration(command=asked.command, unit="Attacker", target=target, to="19,24"))
    stage.settle()
    return not stage.told(events.Moved)[0].stopped_by


@fact("vs.gap.overrun", _INTO_COVER, later("{name} stops at the edge of cover."))
def overruns_cover(new_stage: NewStage, asked: Point) -> bool | None:
    return into_cover.play(new_stage, asked)


@fact(
    "vs.gap.destroyed",
    later("Does an attack fail if Covering Fire destroys the attacker?"),
    later("Covering Fire comes first, and a destroyed unit rolls no dice."),
    later("Does an attacker that Covering Fire destroys still shoot?"),
)
def attacker_destroyed(new_stage: NewStage, _: Point) -> bool:
    return new_stage(KILL).exchange("Shoot", COVERING_FIRE).battle.units["Target"].present


@fact(
    "vs.gap.destroyed",
    later("Do models that the enemy's shooting kills still return fire?"),
    later("Return fire comes afterwards, so only survivors shoot."),
    later("Are casualties removed before the unit returns fire?"),
)
def destroyed(new_stage: NewStage, _: Point) -> bool | None:
    stage = new_stage(KILL)
    if stage.battle.settings.edition != "current":
        return None  # There it depends on whether the damage was critical.
    return len(stage.exchange("Shoot", "Shoot").told(events.Locked)) > 1


@fact(
    "vs.cmd.snap-fire",
    later("Does Snap Fire fail if the mover ends out of range or sight?"),
    later("It resolves after the move, and needs a legal target then."),
    later("Does Snap Fire still happen if the mover ends out of range or sight?"),
)
def target_gone(new_stage: NewStage, _: Point) -> bool:
    return not new_stage(Target=armed(range=5)).exchange("Move", SNAP_FIRE).told(events.Locked)


@fact(
    "vs.react.targeted",
    later("May a response shoot at a unit other than the one that triggered it?"),
    later("A response must aim at the unit that triggered it."),
    later("Must a response that shoots aim at the unit that triggered it?"),
)
def other_target(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.activate("Shoot", "Attacker", "Target")
    declaring = Declaring(stage.battle, 1, stage.battle.exchange.declared[0])  # A refused answer is slow to advise on.
    return allowed(lambda: declaring.validate(Declaration(command="Shoot", unit="Target", target="Ally")))


@fact(
    "vs.gap.rally",
    later("Can Rally bring back lost models?"),
    later("Each lost model returns if it passes a Resolve test."),
)
def rally_returns(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage(KILL, Attacker={"lost": 1}).exchange("Rally").told(events.Rallied)[0].returned)


@fact(
    "vs.gap.exception-slot",
    later("Do losses to Covering Fire take dice from the attack?"),
    later("Covering Fire comes first, so only survivors shoot."),
)
def thins_attack(new_stage: NewStage, _: Point) -> bool:
    locks = new_stage(MISS, [KILL]).exchange("Shoot", COVERING_FIRE).told(events.Locked)
    return len(locks[1].dice) < len(_lock(new_stage().exchange("Shoot")).dice)


@fact("vs.cmd.snap-fire", later("Does Snap Fire use a weapon's full RoF?"), later("Each weapon rolls one die."))
def snap_full_rate(new_stage: NewStage, _: Point) -> bool:
    snap, shoot = (_lock(new_stage(Attacker=armed(rof=3)).exchange(name)) for name in (SNAP_FIRE, "Shoot"))
    return len(snap.dice) == len(shoot.dice)


@fact(
    "vs.gap.declare",
    later("May a command that moves and shoots take a target that is in range only after the move?"),
    later("Range is checked from where the move will end."),
)
def moves_into_range(new_stage: NewStage, asked: Point) -> bool:
    name = "Assault" if "Assault" in asked.commands else "Advance"
    stage = new_stage(Attacker=armed(range=3))
    return allowed(lambda: stage.answer(0, Declaration(command=name, unit="Attacker", target="Target", to="24,24")))


@fact(
    "vs.gap.destroyed",
    later("Does a unit that is destroyed first still carry out its response?"),
    later("A destroyed unit's command fails, and the point stays spent."),
)
def destroyed_responds(new_stage: NewStage, _: Point) -> bool | None:
    stage = new_stage(KILL)
    if stage.battle.settings.edition != "current":
        return None  # There it depends on the response.
    return not stage.exchange("Shoot", "Rally").told(events.Failed)


@fact(
    "vs.shoot.target-lock",
    later("Do low rolls hit on Target Lock?"),
    _LOW_IS_GOOD,
    later("Do high rolls hit on Target Lock?"),
)
def low_hits(new_stage: NewStage, _: Point) -> bool:
    return _lock(new_stage(HIT).exchange("Shoot")).locks > _lock(new_stage(MISS).exchange("Shoot")).locks


@fact(
    "vs.gap.damage",
    later("Is damage automatic when Force equals Resolve?"),
    later("Force at or above Resolve is Grievous Damage, which needs no roll."),
)
def equal_force(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage(HIT, Attacker=armed(force=3)).exchange("Shoot").told(events.Grievous))


@fact(
    "vs.gap.apply",
    later("Does damage that removes no model stay on the unit?"),
    later("It stays until more damage or a Rally removes it."),
)
def damage_stays(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(MISS, [KILL], Target={"hp": 2}).exchange("Shoot")
    stage.end_turn()
    return bool(stage.battle.units["Target"].damage)


@fact(
    "vs.gap.rally",
    later("Does Rally clear damage?"),
    later("It clears leftover damage, and then tests for each lost model."),
)
def rally_heals(new_stage: NewStage, _: Point) -> bool:
    return not new_stage(Attacker={"hp": 2, "damage": 1}).exchange("Rally").battle.units["Attacker"].damage


@fact(
    "vs.shoot.legal",
    later("May a unit shoot at an enemy that it cannot see?"),
    later("The target must be an enemy in range and line of sight."),
    later("Does a shot need line of sight?"),
)
def shoots_unseen(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.battle.sight = [("Attacker", "Target", False)]
    return allowed(lambda: stage.exchange("Shoot"))


@fact(
    "vs.gap.covering-fire",
    later("Does Covering Fire use a weapon's full RoF?"),
    later("It is an ordinary shooting attack."),
)
def covering_full_rate(new_stage: NewStage, _: Point) -> bool:
    covering, shoot = (
        new_stage(Friend=armed(rof=3), Attacker=armed(rof=3)).exchange("Shoot", COVERING_FIRE).told(events.Locked)
    )
    return len(covering.dice) == len(shoot.dice)


@fact("vs.gap.lock", later("Does a 1 always hit on Target Lock?"), _LOW_IS_GOOD)
def one_hits(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage(KILL, Attacker={"lock": 1}).exchange("Shoot").told(events.Damaged))
