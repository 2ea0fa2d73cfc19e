"""Facts about attacks: dice, protection, cover, melee and losses."""

from engine.common.answers import Choice, Declaration
from engine.common.language import later
from rules.voidsiege.lookup.facts import fact
from rules.voidsiege.lookup.following import give
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import HIT, KILL, MISS, NewStage, Stage, allowed, armed
from rules.voidsiege.lookup.timing_answers import charge_by
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model import events
from rules.voidsiege.model.commands import COVERING_FIRE, SNAP_FIRE
from rules.voidsiege.model.terrain import Piece

_CHARGE = charge_by("Move")
_GUARD_ENDS = later("It ends with the next attack on the unit, or else with the turn.")
_LOW_IS_GOOD = later("On Target Lock, a 6 always misses and a 1 is a critical.")
_ONLY_ONES = later("Snap Fire locks only on a 1, and each of its locks is a critical.")


def _lock(stage: Stage) -> events.Locked:
    return stage.told(events.Locked)[0]


def _guard(asked: Point) -> str:
    return "Ditch" if "Ditch" in asked.commands else "Defend"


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


@fact(
    "vs.shoot.grievous",
    later("Can Defend switch off Grievous Damage here?"),
    later("It does so only when it lifts Resolve above the weapon's Force."),
)
def grievous(new_stage: NewStage, asked: Point) -> bool | None:
    force, resolve = (*asked.numbers, 3, 3)[:2]
    if force != resolve or not 0 < force < 20:
        return None
    units = {"Attacker": armed(force=force), "Target": {"resolve": resolve}}
    if not new_stage(HIT, [], **units).exchange("Shoot").told(events.Grievous):
        return None
    return not new_stage(HIT, [], **units).exchange("Shoot", "Defend").told(events.Grievous)


@fact(
    "vs.gap.guard",
    later("Does the protection of {name} last into the next turn?"),
    _GUARD_ENDS,
    later("Does the protection of {name} end with the turn?"),
)
def guard_lasts(new_stage: NewStage, asked: Point) -> bool:
    stage = new_stage()
    give(stage, _guard(asked), "Attacker")
    stage.end_turn()
    return stage.battle.units["Target"].guarded


@fact("vs.gap.guard", later("Does one Defend or Ditch protect against a second attack?"), _GUARD_ENDS)
def guard_twice(new_stage: NewStage, asked: Point) -> bool:
    stage = new_stage()
    give(stage, _guard(asked), "Attacker")
    return stage.exchange("Shoot").battle.units["Target"].guarded


@fact(
    "vs.gap.cover",
    later("Does cover count for a unit that does not Defend?"),
    later("Cover counts only for a unit that Defends."),
)
def cover_alone(new_stage: NewStage, _: Point) -> bool:
    battle = new_stage(Target={"cover": 1}).battle
    return bool(battlefield.cover_bonus(battle, battle.units["Target"]))


@fact(
    "vs.cmd.run",
    later("May {name} take a unit into or through cover?"),
    later("Run, Assault and Overrun† stop at the edge of cover, and other moves do not."),
)
def into_cover(new_stage: NewStage, asked: Point) -> bool:
    stage = new_stage()
    stage.battle.terrain = [Piece(name="Wood", box=(18, 22, 20, 26))]
    target = "Target" if stage.command(asked.command).attack else None
    stage.answer(0, Declaration(command=asked.command, unit="Attacker", target=target, to="19,24"))
    stage.settle()
    return not stage.told(events.Moved)[0].stopped_by


@fact(
    "vs.gap.engaged",
    later("May a unit that is engaged in melee use {name}?"),
    later("While it is engaged, a unit can only Move, Defend or Charge that enemy."),
)
def engaged(new_stage: NewStage, asked: Point) -> bool:
    stage = new_stage().exchange(_CHARGE)
    return allowed(lambda: give(stage, asked.command, "Attacker"))


@fact(
    "vs.gap.engaged",
    later("May a unit shoot at an enemy that is engaged in melee?"),
    later("Units outside the melee can still fire into it."),
)
def into_melee(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage().exchange(_CHARGE)
    return allowed(lambda: stage.activate("Shoot", "Friend", "Attacker"))


_CHARGER_FIRST = later("The charger attacks, and then the survivors strike back at no cost.")


@fact(
    "vs.gap.melee",
    later("Does the charger strike first in melee?"),
    _CHARGER_FIRST,
    later("Do both sides strike together in melee?"),
)
def strikes_first(new_stage: NewStage, _: Point) -> bool:
    return not new_stage(KILL).exchange(_CHARGE).told(events.StruckBack)


@fact("vs.gap.melee", later("Does a charged unit strike back?"), _CHARGER_FIRST)
def strikes_back(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage().exchange(_CHARGE).told(events.StruckBack))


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
)
def other_target(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.activate("Shoot", "Attacker", "Target")
    return allowed(lambda: stage.answer(1, Declaration(command="Shoot", unit="Target", target="Ally")))


@fact(
    "vs.gap.intervene",
    later("May a unit at that distance from the charged unit Intervene?"),
    later('It must be within 6" of the charged unit.'),
)
def intervene_distance(new_stage: NewStage, asked: Point) -> bool | None:
    if len(asked.numbers) != 1 or not 2 < asked.numbers[0] < 22:
        return None
    stage = new_stage(Friend={"at": (26, 24 - asked.numbers[0])})
    return allowed(lambda: stage.exchange(_CHARGE, "Intervene"))


@fact(
    "vs.time.x-intervene",
    later("May the charger turn on the unit that Intervenes?"),
    later("The Charge goes on, and either unit is a valid target."),
)
def retarget(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.activate(_CHARGE, "Attacker", "Target")
    stage.respond("Intervene", "Friend")
    return allowed(lambda: stage.answer(0, Choice(option="Friend")))


@fact(
    "vs.gap.rally",
    later("Can Rally bring back lost models?"),
    later("Each lost model returns if it passes a Resolve test."),
)
def rally_returns(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage(KILL, Attacker={"lost": 1}).exchange("Rally").told(events.Rallied)[0].returned)
