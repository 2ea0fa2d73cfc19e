"""Facts about charging, Intervene and melee."""

from engine.common.answers import Choice
from engine.common.language import later
from rules.voidsiege.lookup.facts import fact
from rules.voidsiege.lookup.following import give, spellings
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import KILL, NewStage, allowed
from rules.voidsiege.lookup.timing_answers import charge_by
from rules.voidsiege.model import events

_CHARGE = charge_by("Move")
_CHARGER_FIRST = later("The charger attacks, and then the survivors strike back at no cost.")


@fact(
    "vs.gap.engaged",
    later("May a unit that is engaged in melee use {name}?"),
    later("While it is engaged, a unit can only Move, Defend or Charge that enemy."),
)
def engaged(new_stage: NewStage, asked: Point) -> bool:
    stage = new_stage().exchange(_CHARGE)
    return allowed(lambda: give(stage, spellings(asked.command)[0], "Attacker"))


@fact(
    "vs.gap.engaged",
    later("May a unit shoot at an enemy that is engaged in melee?"),
    later("Units outside the melee can still fire into it."),
)
def into_melee(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage().exchange(_CHARGE)
    return allowed(lambda: stage.activate("Shoot", "Friend", "Attacker"))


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
    "vs.time.x-intervene",
    later("May the charger keep its first target after Intervene?"),
    later("The Charge goes on, and either unit is a valid target."),
)
def keeps_target(new_stage: NewStage, _: Point) -> bool:
    return new_stage().exchange(_CHARGE, "Intervene").told(events.Retargeted)[0].target == "Target"


@fact(
    "vs.gap.charge",
    later("Does a Charge that falls short still move?"),
    later("The unit moves, but there is no fight."),
)
def falls_short(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.activate(_CHARGE, "Attacker", "Target")
    stage.battle.units["Target"].at = (40, 24)
    stage.settle()
    return bool(stage.told(events.Failed) and stage.told(events.Moved))


@fact("vs.gap.melee", later("Does the charged unit strike first in melee?"), _CHARGER_FIRST)
def defender_first(new_stage: NewStage, _: Point) -> bool:
    return not new_stage(KILL).exchange(_CHARGE).battle.units["Attacker"].present


@fact(
    "vs.gap.melee", later("Does striking back cost a command point?"), _CHARGER_FIRST, later("Is striking back free?")
)
def striking_costs(new_stage: NewStage, _: Point) -> bool:
    battle = new_stage().exchange(_CHARGE).battle
    return battle.points[1] < battle.settings.points
