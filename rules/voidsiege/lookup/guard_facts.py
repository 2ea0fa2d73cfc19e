"""Facts about protection: Defend, Ditch and cover."""

from engine.common.language import later
from rules.voidsiege.lookup.facts import fact
from rules.voidsiege.lookup.following import give
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import HIT, KILL, MISS, NewStage, armed
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model import events

_GUARD_ENDS = later("It ends with the next attack on the unit, or else with the turn.")


def _guard(asked: Point) -> str:
    return "Ditch" if "Ditch" in asked.commands else "Defend"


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
    "vs.shoot.grievous",
    later("Does Defend always stop Grievous Damage?"),
    later("It does so only when it lifts Resolve above the weapon's Force."),
)
def never_grievous(new_stage: NewStage, _: Point) -> bool:
    return not new_stage(HIT, Attacker=armed(force=6)).exchange("Shoot", "Defend").told(events.Grievous)


@fact(
    "vs.ditch.effect",
    later("Does Ditch stop the Critical Damage of the attack that it answers?"),
    later("The attack resolves first, and Ditch protects only against the next one."),
)
def ditch_too_late(new_stage: NewStage, _: Point) -> bool:
    return not new_stage(MISS, [KILL]).exchange("Shoot", "Ditch").told(events.Locked)[0].criticals


@fact(
    "vs.gap.guard",
    later("Does a unit keep its cover bonus if it moves after Defend?"),
    later("The cover bonus needs a unit that has stayed where it Defended."),
    later("Does a unit lose its cover bonus if it moves after Defend?"),
)
def keeps_cover(new_stage: NewStage, _: Point) -> bool:
    battle = new_stage().exchange("Defend").exchange("Move").battle
    return bool(battlefield.cover_bonus(battle, battle.units["Attacker"].but(cover=1)))


@fact(
    "vs.defend.effect",
    later("Does {name} raise a unit's Resolve?"),
    later("It gives +1 Resolve against the next attack."),
)
def defend_raises(new_stage: NewStage, asked: Point) -> bool:
    guarded = new_stage().exchange(_guard(asked)).told(events.Guarded)[0]
    return guarded.after > guarded.before


@fact(
    "vs.ditch.effect",
    later("Does {name} raise a unit's Resolve?"),
    later("It gives +1 Resolve against the next attack."),
)
def ditch_raises(new_stage: NewStage, asked: Point) -> bool | None:
    return defend_raises.play(new_stage, asked)


_ONLY_DITCH_MOVES = later("Ditch includes a move, and Defend does not.")


@fact("vs.cmd.ditch", later("Does Ditch include a move?"), _ONLY_DITCH_MOVES)
def ditch_moves(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage().exchange("Ditch").told(events.Moved))


@fact("vs.defend.effect", later("Does Defend include a move?"), _ONLY_DITCH_MOVES)
def defend_moves(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage().exchange("Defend").told(events.Moved))
