"""Full mode: each part is checked again against the battlefield as it now is, and then played out."""

import math

from engine.common.refusal import Refusal
from rules.voidsiege.declaring.map_checks import charge_end
from rules.voidsiege.mechanics import battlefield, combat, scoring, special_rules
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Attack, Declared, Unit
from rules.voidsiege.model.geometry import inches, within
from rules.voidsiege.timing.choices import ChooseChargeTarget, Drag, Harm
from rules.voidsiege.timing.lifecycle import RESOLVERS, Resolution, complete


def begin(resolution: Resolution) -> None:
    try:
        resolution.check_still_needed()
        battlefield.check_free_to_act(resolution.battle, resolution.declared)
    except Refusal as refusal:
        resolution.fail("command", refusal)
        return
    unit = resolution.unit
    if special_rules.has("Horde Rule", unit) and unit.models < unit.profile.models:
        dice = [resolution.play.roll(6) for _ in range(unit.profile.models - unit.models)]
        unit.models += (back := sum(die >= 5 for die in dice))
        resolution.tell(
            events.Special(unit=unit.name, dice=dice, words=f"Horde Rule: {back} back on 5 or more", rule="vs.sr.horde")
        )
    harms = []
    for source in special_rules.poisoners(resolution.battle, unit):
        die, needs = resolution.play.roll(6), battlefield.standing_resolve(resolution.battle, unit)
        passed = battlefield.passes_test(die, needs)
        words = f"Toxic from {source.name}: the test against Resolve {needs} {'passes' if passed else 'fails'}"
        resolution.tell(events.Special(unit=unit.name, dice=[die], words=words, rule="vs.gap.toxic"))
        if not passed:
            harms.append(
                Harm(
                    during=resolution.step,
                    unit=unit.name,
                    amount=combat.damage_rolls(resolution.play, resolution.tell, source.models, unit),
                )
            )
    if harms:
        resolution.play.push(*harms, resolution.step.model_copy(update={"part": "survive"}))


def survive(resolution: Resolution) -> None:
    if not resolution.unit.models:
        resolution.fail("command", Refusal(f"{resolution.unit.name} is destroyed.", "vs.gap.apply"))


def retarget(resolution: Resolution) -> None:
    resolution.play.push(ChooseChargeTarget(of=resolution.step.of))


def remeasure(resolution: Resolution) -> None:
    if not within(
        resolution.declared.to or resolution.unit.at,
        resolution.battle.target(resolution.declared).at,
        battlefield.CONTACT,
    ):
        resolution.declared.to = charge_end(resolution.battle, resolution.declared, None)


def move(resolution: Resolution) -> None:
    survive(resolution)
    if resolution.declared.halted:
        return
    unit, end = resolution.unit, resolution.declared.to or resolution.unit.at
    resolution.tell(events.Moved(unit=unit.name, start=unit.at, end=end, rule=resolution.command.source("move")))
    resolution.battle.relocate(unit, end)
    resolution.declared.earned += resolution.command.restrictions.move


def effect(resolution: Resolution) -> None:
    effects = {"defend": _guard, "ditch": _guard, "rally": _rally, "tap": _mine, "cap": _mine}
    effects.get(resolution.command.effect or "", _left_to_players)(resolution)
    resolution.declared.earned += resolution.command.restrictions.effect


def _left_to_players(resolution: Resolution) -> None:
    resolution.tell(
        events.Instructed(
            words=f"Apply {resolution.command.name} yourselves, with /ref if need be", rule=resolution.command.rule
        )
    )


def _guard(resolution: Resolution) -> None:
    unit, before = resolution.unit, battlefield.resolve(resolution.battle, resolution.unit)
    unit.guarded = True
    unit.dug_in |= resolution.command.effect == "defend"
    after, cover = battlefield.resolve(resolution.battle, unit), battlefield.cover_bonus(resolution.battle, unit)
    resolution.tell(
        events.Guarded(
            unit=unit.name, before=before, after=after, cover=cover, rule=f"vs.{resolution.command.effect}.effect"
        )
    )


def _rally(resolution: Resolution) -> None:
    unit, needs = resolution.unit, min(battlefield.standing_resolve(resolution.battle, resolution.unit), 5)
    dice = [resolution.play.roll(6) for _ in range(unit.profile.models - unit.models)]
    returned = sum(battlefield.passes_test(die, needs) for die in dice)
    resolution.tell(
        events.Rallied(
            unit=unit.name, needs=needs, dice=dice, returned=returned, healed=unit.damage, rule="vs.gap.rally"
        )
    )
    unit.models, unit.damage = unit.models + returned, 0


def _mine(resolution: Resolution) -> None:
    lode = next(
        objective for objective in resolution.battle.objectives if objective.name == resolution.declared.objective
    )
    if lode.value is None:
        die = resolution.play.roll(6)
        lode.value = math.ceil(die / 2)
        resolution.tell(
            events.Special(
                unit=resolution.unit.name, dice=[die], words=f"{lode.name} is worth {lode.value}", rule="vs.cmd.tap"
            )
        )
    else:
        resolution.battle.objectives.remove(lode)
        resolution.tell(
            scoring.award(
                resolution.battle, resolution.declared.seat, lode.value, f"caps {lode.name}, which is removed"
            )
        )


def aim(resolution: Resolution) -> None:
    """The second legality check of an attack."""
    if resolution.declared.attack_failed:
        return
    unit, target, declared = resolution.unit, resolution.battle.target(resolution.declared), resolution.declared
    try:
        resolution.check_both_stand()
        if not declared.charge:
            extra = _extra_range(declared, unit)
            battlefield.check_shot(resolution.battle, unit, unit.weapon(declared.weapon or ""), unit.at, target, extra)
        elif not within(unit.at, target.at, battlefield.CONTACT):
            gap = inches(math.dist(unit.at, target.at))
            raise Refusal(f"The Charge falls short, {gap} from {target.name}.", "vs.cmd.charge")
    except Refusal as refusal:
        resolution.fail("attack", refusal)


def lock(resolution: Resolution) -> None:
    aim(resolution)  # An exception may have come between the first recheck and now.
    declared, unit = resolution.declared, resolution.unit
    if declared.attack_failed:
        return
    declared.earned += resolution.command.restrictions.attack
    if declared.weapon is None:
        return
    target, weapon = resolution.battle.target(declared), unit.weapon(declared.weapon)
    attack = Attack(attacker=unit.name, target=target.name, weapon=weapon.name)
    if declared.charge:
        attack.volleys = combat.volleys(unit, weapon, "melee", declared.boosts)
        _lock(resolution, attack, "melee")
        return
    style: combat.Style = "snap" if resolution.command.attack == "snap" else "shoot"
    short_by = math.dist(unit.at, target.at) - (weapon.range or 0) - target.marked
    attack.volleys = combat.volleys(unit, weapon, style, declared.boosts, short_by)
    attack.by_mark = not within(unit.at, target.at, (weapon.range or 0) + _extra_range(declared, unit))
    _lock(resolution, attack, style)


def _extra_range(declared: Declared, unit: Unit) -> int:
    """How much farther than its weapon the best-boosted model still standing can reach."""
    return max((boost.gain for boost in declared.boosts[: unit.models] if boost.stat == "range"), default=0)


def _lock(resolution: Resolution, attack: Attack, style: combat.Style) -> None:
    resolution.declared.attack = attack
    critical = combat.target_lock(resolution.play, resolution.tell, attack, style)
    resolution.play.push(Harm(during=resolution.step, unit=attack.target, amount=critical, critical=True))


def wound(resolution: Resolution) -> None:
    if resolution.declared.attack:
        combat.roll_damage(resolution.play, resolution.tell, resolution.declared.attack)


def apply(resolution: Resolution) -> None:
    if attack := resolution.declared.attack:
        target = resolution.battle.units[attack.target]
        target.guarded = target.dug_in = False
        follow_on = resolution.step.model_copy(update={"part": "follow-on"})
        resolution.play.push(Harm(during=resolution.step, unit=target.name, amount=attack.damage), follow_on)


def follow_on(resolution: Resolution) -> None:
    attack = resolution.declared.attack
    if not (attack and attack.dealt and (target := resolution.battle.units[attack.target]).models):
        return
    unit = resolution.battle.units[attack.attacker]
    weapon, marked = unit.weapon(attack.weapon), target.marked
    if special_rules.has("Marked", unit, weapon):
        target.marked = min(special_rules.MAX_TOKENS, marked + 1)
    elif attack.by_mark:
        target.marked = 0
    if target.marked != marked:
        resolution.tell(
            events.Special(unit=target.name, words=f"Marked tokens {marked} → {target.marked}", rule="vs.sr.marked")
        )
    if special_rules.has("Drag", unit, weapon) and unit.models and not within(unit.at, target.at, battlefield.CONTACT):
        resolution.play.push(Drag(during=resolution.step))


def strike_back(resolution: Resolution) -> None:
    charged = resolution.battle.target(resolution.declared)
    weapons = battlefield.weapons(charged, melee=True)
    if resolution.declared.attack_failed or not (charged.models and weapons and resolution.battle.settings.strike_back):
        return
    resolution.tell(events.StruckBack(unit=charged.name, rule="vs.gap.melee"))
    resolution.play.push(*(resolution.step.model_copy(update={"part": part}) for part in ("wound", "apply")))
    volleys = combat.volleys(charged, weapons[0], "melee", boosts=[])
    _lock(
        resolution,
        Attack(attacker=charged.name, target=resolution.unit.name, weapon=weapons[0].name, volleys=volleys),
        "melee",
    )


RESOLVERS["full"] = {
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
    "complete": complete,
}
