"""Facts about special rules and scenarios."""

from engine.common.answers import Choice, Declaration
from engine.common.language import later
from rules.voidsiege.lookup.facts import fact
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import HIT, KILL, MISS, NewStage, Stage, allowed, armed
from rules.voidsiege.lookup.timing_answers import charge_by
from rules.voidsiege.mechanics.special_rules import HORDE, HOST, WILL
from rules.voidsiege.model import special_events
from rules.voidsiege.model.battle import Objective
from rules.voidsiege.model.commands import SNAP_FIRE

_WILLING = {"rules": [WILL], "restrictions": ["Shoot"]}
_DROP = "Drop Shoot"  # not shown
_DROPS = later("The unit drops one restriction first, and then takes a Resolve test that can cost models.")
_TOXIC = later('Toxic affects every other unit within 8", on either side.')
_ONE_TOKEN = later("One token may be spent each time damage lands, and Critical Damage is one such time.")


@fact("vs.sr.will", later("Can Will of the Masters free a unit to repeat a command?"), _DROPS)
def will_drops(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(Attacker=_WILLING)
    return allowed(
        lambda: stage.answer(0, Declaration(command="Shoot", unit="Attacker", target="Target", option=_DROP))
    )


@fact("vs.gap.will", later("May Will of the Masters be used for a response?"), _DROPS)
def will_responding(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(Target=_WILLING)
    stage.activate("Shoot", "Attacker", "Target")
    return allowed(
        lambda: stage.answer(1, Declaration(command="Shoot", unit="Target", target="Attacker", option=_DROP))
    )


@fact("vs.gap.toxic", later("Does Toxic affect friendly units?"), _TOXIC)
def toxic_friends(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage(HIT, Ally={"rules": ["Toxic"]}).exchange("Defend").told(special_events.ToxicTested))


@fact("vs.gap.toxic", later("Does Toxic affect the unit that has it?"), _TOXIC)
def toxic_itself(new_stage: NewStage, _: Point) -> bool:
    return bool(new_stage(HIT, Attacker={"rules": ["Toxic"]}).exchange("Defend").told(special_events.ToxicTested))


def _tokens_spent_on_criticals(new_stage: NewStage) -> int:
    stage = new_stage(KILL, Target={"rules": [HOST], "host": 3, "models": 9})
    stage.activate("Shoot", "Attacker", "Target")
    stage.lapse()
    while stage.prompt != "action":
        stage.answer(1, Choice(option="yes"))
    return len(stage.told(special_events.HostSpent))


@fact("vs.sr.imperfect-host", later("May two Host tokens be spent on the same damage?"), _ONE_TOKEN)
def host_twice(new_stage: NewStage, _: Point) -> bool:
    return _tokens_spent_on_criticals(new_stage) > 1


@fact("vs.gap.imperfect-host", later("Can a Host token cancel Critical Damage?"), _ONE_TOKEN)
def host_criticals(new_stage: NewStage, _: Point) -> bool:
    return _tokens_spent_on_criticals(new_stage) > 0


@fact(
    "vs.sr.marked",
    later("Do Marked tokens add up?"),
    later('A unit can hold up to 6, and each adds 1" of range against it.'),
)
def marked_stacks(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(KILL, Attacker={"rules": ["Marked"]}, Target={"models": 9})
    return stage.exchange("Shoot").exchange(SNAP_FIRE).battle.units["Target"].marked > 1


@fact(
    "vs.gap.fissure",
    later("Does Fissure multiply criticals?"),
    later("It multiplies only the locks that roll for damage."),
)
def fissure_criticals(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(KILL, Attacker={"rules": ["Fissure"]}, Target={"models": 20})
    return bool(stage.exchange("Shoot").told(special_events.FissureSpread))


def _by_objective(new_stage: NewStage, scenario: str, unit: str, value: int | None = None) -> Stage:
    """Stage the scenario with its one objective beside this unit."""
    stage = new_stage._replace(table=(*new_stage.table, ("scenario", scenario), ("terrain", "off")))()
    stage.settle()
    stage.battle.objectives = [Objective(name="Objective", at=stage.battle.units[unit].at, value=value)]
    return stage


@fact(
    "vs.scen.1",
    later("In King of the Castle, may the side that holds the objective Rally?"),
    later("Whoever holds the objective cannot Rally."),
)
def holder_rallies(new_stage: NewStage, _: Point) -> bool:
    stage = _by_objective(new_stage, "1", "Attacker")
    return allowed(lambda: stage.exchange("Rally"))


@fact(
    "vs.scen.7",
    later("In Motherlode, do you lose by going over 7 VP?"),
    later("You win on exactly 7 VP, and lose on more."),
    later("In Motherlode, do you win by going over 7 VP?"),
)
def overshoot(new_stage: NewStage, _: Point) -> bool:
    stage = _by_objective(new_stage, "7", "Attacker", value=3)
    stage.battle.vp[0] = 5
    stage.answer(0, Declaration(command="Cap", unit="Attacker"))
    return stage.game.outcome is not None and 0 not in stage.game.outcome.winners


@fact(
    "vs.scen.reinforced",
    later("Under Reinforced Defenses, may that command carry a Charge on a unit by an objective?"),
    later("Only Move can carry a Charge on such a unit."),
)
def reinforced(new_stage: NewStage, asked: Point) -> bool | None:
    carriers = [name for name in asked.commands if name != "Charge"]
    stage = _by_objective(new_stage, "6", "Target")
    return allowed(lambda: stage.exchange(charge_by(carriers[0]))) if len(carriers) == 1 else None


@fact(
    "vs.scen.1", later("In King of the Castle, does the objective score in turn 1?"), later("Scoring begins in turn 2.")
)
def scores_at_once(new_stage: NewStage, _: Point) -> bool:
    stage = _by_objective(new_stage, "1", "Attacker")
    stage.end_turn()
    return any(stage.battle.vp)


@fact(
    "vs.scen.scout",
    later("May a unit be targeted while it waits on the table's edge?"),
    later("It cannot be targeted until it has moved on."),
)
def edge_target(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage()
    stage.battle.units["Target"].place = "edge"
    return allowed(lambda: stage.exchange("Shoot"))


@fact(
    "vs.sr.imperfect-host",
    later("Can a Host token cancel damage?"),
    later("One token cancels as much damage as one model has HP."),
)
def host_cancels(new_stage: NewStage, _: Point) -> bool:
    return _tokens_spent_on_criticals(new_stage) > 0


@fact(
    "vs.dice.test",
    later("Can a 6 pass an attribute test?"),
    later("A rolled 6 fails, whatever the attribute."),
    later("Does a 6 always fail an attribute test?"),
)
def six_passes(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(MISS, Attacker={"resolve": 9}, Target={"rules": ["Toxic"]}).exchange("Defend")
    return stage.told(special_events.ToxicTested)[0].passed


@fact("vs.sr.toxic", later("Does Toxic lower Resolve?"), later('Units within 8" have 1 less Resolve.'))
def toxic_lowers(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(KILL, Target={"rules": ["Toxic"]}).exchange("Defend")
    return stage.told(special_events.ToxicTested)[0].needs < stage.battle.units["Attacker"].profile.resolve


_HORDE = later("Before each command, every lost model returns on a 5 or 6.")


def _horde_after_commands(new_stage: NewStage) -> int:
    stage = new_stage(MISS, Attacker={"rules": [HORDE], "models": 3, "lost": 2})
    return stage.exchange("Move").exchange("Move").battle.units["Attacker"].models


@fact("vs.sr.horde", later("Can the Horde Rule bring back lost models?"), _HORDE)
def horde_returns(new_stage: NewStage, _: Point) -> bool:
    return _horde_after_commands(new_stage) > 1


@fact("vs.sr.horde", later("Can the Horde Rule take a unit above its starting size?"), _HORDE)
def horde_exceeds(new_stage: NewStage, _: Point) -> bool:
    return _horde_after_commands(new_stage) > 3


@fact("vs.sr.will", later("Can Will of the Masters cost the unit models?"), _DROPS)
def will_kills(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(5, Attacker=_WILLING)
    stage.answer(0, Declaration(command="Shoot", unit="Attacker", target="Target", option=_DROP))
    return bool(stage.told(special_events.WillUsed)[0].lost)


@fact("vs.sr.will", later("Can Will of the Masters drop two restrictions at once?"), _DROPS)
def will_twice(new_stage: NewStage, _: Point) -> bool:
    stage = new_stage(Attacker=_WILLING | {"restrictions": ["Run", "Shoot"]})
    both = "Drop Run, Drop Shoot"  # not shown
    return allowed(lambda: stage.answer(0, Declaration(command="Rally", unit="Attacker", option=both)))


@fact(
    "vs.sr.marked",
    later("Do Marked tokens add range?"),
    later('A unit can hold up to 6, and each adds 1" of range against it.'),
)
def marked_reaches(new_stage: NewStage, _: Point) -> bool:
    return allowed(lambda: new_stage(Attacker=armed(range=3), Target={"marked": 1}).exchange("Shoot"))


@fact(
    "vs.scen.hold",
    later("Does an objective score while an enemy contests it?"),
    later('It scores only if no enemy is within 2" of it.'),
)
def contested(new_stage: NewStage, _: Point) -> bool:
    stage = _by_objective(new_stage, "5", "Attacker")
    stage.battle.units["Target"].at = (23.5, 24)
    stage.end_turn()
    return stage.battle.vp[0] > 0


@fact(
    "vs.cmd.tap",
    later("In Motherlode, may you Tap an objective in turn 1?"),
    later("Only the objective's payment at the end of a turn waits until turn 2."),
)
def taps_at_once(new_stage: NewStage, _: Point) -> bool:
    stage = _by_objective(new_stage, "7", "Attacker")
    return allowed(lambda: stage.answer(0, Declaration(command="Tap", unit="Attacker")))


def _wins_by_annihilation(stage: Stage) -> bool:
    stage.face, stage.battle.units["Friend"].models = KILL, 0
    stage.activate("Shoot", "Attacker", "Target")
    stage.lapse()
    return stage.game.outcome is not None


_ANNIHILATION = later("Destroying every enemy model wins, except in All-out War.")


@fact("vs.scen.annihilation", later("Do you usually win by destroying every enemy model?"), _ANNIHILATION)
def annihilation(new_stage: NewStage, _: Point) -> bool:
    return _wins_by_annihilation(_by_objective(new_stage, "7", "Attacker"))


@fact("vs.scen.3", later("In All-out War, do you win by destroying every enemy model?"), _ANNIHILATION)
def all_out_annihilation(new_stage: NewStage, _: Point) -> bool:
    return _wins_by_annihilation(_by_objective(new_stage, "3", "Attacker"))
