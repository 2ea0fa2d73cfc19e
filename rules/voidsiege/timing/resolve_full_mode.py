"""Full mode: each phase is checked again against the battlefield as it now is, and then played out."""

import math

from engine.timing.agenda import Step
from rules.voidsiege.declaring.map_checks import charge_end
from rules.voidsiege.mechanics import battlefield, combat, scoring, special_rules
from rules.voidsiege.mechanics.resolution_order import PhaseName
from rules.voidsiege.model import events, obstacles, special_events
from rules.voidsiege.model.battle import Attack, Battle
from rules.voidsiege.model.geometry import within
from rules.voidsiege.timing.choices import ChooseChargeTarget, Drag, Harm
from rules.voidsiege.timing.resolution import Resolution, Resolver


def begin(resolution: Resolution) -> None:
    obstacle = battlefield.obstacle_to_beginning(
        resolution.battle, resolution.step.of
    ) or battlefield.obstacle_to_acting(resolution.battle, resolution.declared)
    if obstacle:
        resolution.fail("command", obstacle)
        return
    _horde_rule(resolution)
    if harms := _toxic(resolution):
        resolution.play.push(*harms, _next(resolution, "survive"))


def survive(resolution: Resolution) -> None:
    if not resolution.unit.models:
        resolution.fail("command", obstacles.Destroyed(unit=resolution.unit.name))


def retarget(resolution: Resolution) -> None:
    resolution.play.push(ChooseChargeTarget(of=resolution.step.of))


def remeasure(resolution: Resolution) -> None:
    declared = resolution.declared
    if not within(declared.to or resolution.unit.at, resolution.target.at, battlefield.CONTACT):
        declared.to = charge_end(resolution.battle, declared, None)


def move(resolution: Resolution) -> None:
    survive(resolution)
    if resolution.declared.halted:
        return
    unit = resolution.unit
    end, limit, stopped_by = battlefield.end_of_move(resolution.battle, resolution.declared)
    rule = resolution.command.source("move")
    resolution.tell(events.Moved(unit=unit.name, start=unit.at, end=end, limit=limit, stopped_by=stopped_by, rule=rule))
    resolution.battle.relocate(unit, end)
    resolution.declared.earned += resolution.command.restrictions.move


def effect(resolution: Resolution) -> None:
    command = resolution.command
    match command.effect:
        case "defend" | "ditch":
            _guard(resolution)
        case "rally":
            _rally(resolution)
        case "tap" | "cap":
            _mine(resolution)
        case _:
            task = events.Instructed(task="apply", unit=resolution.unit.name, command=command.name, rule=command.rule)
            resolution.tell(task)
    resolution.declared.earned += command.restrictions.effect


def aim(resolution: Resolution) -> None:
    """The second legality check of an attack."""
    if resolution.declared.attack_failed:
        return
    if obstacle := battlefield.fallen_side(resolution.battle, resolution.declared) or battlefield.obstacle_to_attack(
        resolution.battle, resolution.declared
    ):
        resolution.fail("attack", obstacle)


def lock(resolution: Resolution) -> None:
    aim(resolution)  # An exception may have come between the first recheck and now.
    declared = resolution.declared
    if declared.attack_failed:
        return
    declared.earned += resolution.command.restrictions.attack
    if declared.weapon:
        _lock(resolution, combat.attack_of(resolution.battle, declared), combat.style_of(resolution.battle, declared))


def wound(resolution: Resolution) -> None:
    if resolution.declared.attack:
        combat.roll_damage(resolution.play, resolution.tell, resolution.declared.attack)


def apply(resolution: Resolution) -> None:
    if attack := resolution.declared.attack:
        target = resolution.battle.units[attack.target]
        target.guarded = target.dug_in = False
        harm = Harm(during=resolution.step, unit=target.name, amount=attack.damage)
        resolution.play.push(harm, _next(resolution, "follow-on"))


def follow_on(resolution: Resolution) -> None:
    """Marked and Drag, after an attack that did damage."""
    attack = resolution.declared.attack
    if attack is None or not attack.dealt:
        return
    unit, target = resolution.battle.units[attack.attacker], resolution.battle.units[attack.target]
    if not target.models:
        return
    weapon = unit.weapon(attack.weapon)
    before = target.marked
    target.marked = special_rules.marked_after(unit, weapon, before, attack.by_mark)
    if target.marked != before:
        resolution.tell(
            special_events.MarkChanged(unit=target.name, before=before, after=target.marked, rule="vs.sr.marked")
        )
    if special_rules.has("Drag", unit, weapon) and unit.models and not within(unit.at, target.at, battlefield.CONTACT):
        resolution.play.push(Drag(during=resolution.step))


def strike_back(resolution: Resolution) -> None:
    if resolution.declared.attack_failed:
        return
    if attack := combat.strike_back(resolution.battle, resolution.target, resolution.unit):
        resolution.tell(events.StruckBack(unit=attack.attacker, rule="vs.gap.melee"))
        resolution.play.push(_next(resolution, "wound"), _next(resolution, "apply"))
        _lock(resolution, attack, "melee")


RESOLVERS: dict[PhaseName, Resolver] = {
    "begin": begin,
    "survive": survive,
    "retarget": retarget,
    "remeasure": remeasure,
    "move": move,
    "effect": effect,
    "aim": aim,
    "lock": lock,
    "wound": wound,
    "apply": apply,
    "follow-on": follow_on,
    "strike-back": strike_back,
}


def _next(resolution: Resolution, phase: PhaseName) -> Step[Battle]:
    """A step like the running one, for another phase of the same command."""
    step = resolution.step.model_copy(update={"part": phase})
    assert isinstance(step, Step), "a resolver is only ever called by its own step"
    return step


def _lock(resolution: Resolution, attack: Attack, style: combat.Style) -> None:
    resolution.declared.attack = attack
    critical = combat.target_lock(resolution.play, resolution.tell, attack, style)
    resolution.play.push(Harm(during=resolution.step, unit=attack.target, amount=critical, critical=True))


def _horde_rule(resolution: Resolution) -> None:
    unit = resolution.unit
    if special_rules.has(special_rules.HORDE, unit) and unit.models < unit.profile.models:
        dice = [resolution.play.roll(6) for _ in range(unit.profile.models - unit.models)]
        returned = sum(die >= special_rules.HORDE_RETURNS for die in dice)
        unit.models += returned
        resolution.tell(special_events.HordeReturned(unit=unit.name, dice=dice, returned=returned, rule="vs.sr.horde"))


def _toxic(resolution: Resolution) -> list[Harm]:
    play, unit = resolution.play, resolution.unit
    harms = []
    for source in special_rules.poisoners(resolution.battle, unit):
        die = play.roll(6)
        needs = battlefield.standing_resolve(resolution.battle, unit)
        passed = battlefield.passes_test(die, needs)
        resolution.tell(
            special_events.ToxicTested(
                unit=unit.name, source=source.name, die=die, needs=needs, passed=passed, rule="vs.gap.toxic"
            )
        )
        if not passed:
            damage = combat.damage_rolls(play, resolution.tell, source.models, unit)
            harms.append(Harm(during=resolution.step, unit=unit.name, amount=damage))
    return harms


def _guard(resolution: Resolution) -> None:
    battle, unit, kind = resolution.battle, resolution.unit, resolution.command.effect
    before = battlefield.resolve(battle, unit)
    unit.guard(digs_in=kind == "defend")
    after = battlefield.resolve(battle, unit)
    cover = battlefield.cover_bonus(battle, unit)
    resolution.tell(events.Guarded(unit=unit.name, before=before, after=after, cover=cover, rule=f"vs.{kind}.effect"))


def _rally(resolution: Resolution) -> None:
    unit = resolution.unit
    needs = min(battlefield.standing_resolve(resolution.battle, unit), 5)
    dice = [resolution.play.roll(6) for _ in range(unit.profile.models - unit.models)]
    returned = sum(battlefield.passes_test(die, needs) for die in dice)
    resolution.tell(
        events.Rallied(
            unit=unit.name, needs=needs, dice=dice, returned=returned, healed=unit.damage, rule="vs.gap.rally"
        )
    )
    unit.models += returned
    unit.damage = 0


def _mine(resolution: Resolution) -> None:
    battle, declared = resolution.battle, resolution.declared
    lode = next(objective for objective in battle.objectives if objective.name == declared.objective)
    if lode.value is None:
        die = resolution.play.roll(6)
        lode.value = math.ceil(die / 2)
        resolution.tell(
            special_events.LodeValued(
                unit=resolution.unit.name, objective=lode.name, die=die, value=lode.value, rule="vs.cmd.tap"
            )
        )
    else:
        battle.objectives.remove(lode)
        resolution.tell(scoring.award(battle, scoring.Award(declared.seat, lode.value, "caps", lode.name)))
