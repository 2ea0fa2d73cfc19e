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


def begin(it: Resolution) -> None:
    try:
        it.check_still_needed()
        battlefield.check_free_to_act(it.battle, it.declared)
    except Refusal as refusal:
        it.fail("command", refusal)
        return
    unit = it.unit
    if special_rules.has("Horde Rule", unit) and unit.models < unit.profile.models:
        dice = [it.play.roll(6) for _ in range(unit.profile.models - unit.models)]
        unit.models += (back := sum(die >= 5 for die in dice))
        it.tell(
            events.Special(unit=unit.name, dice=dice, words=f"Horde Rule: {back} back on 5 or more", rule="vs.sr.horde")
        )
    harms = []
    for source in special_rules.poisoners(it.battle, unit):
        die, needs = it.play.roll(6), battlefield.standing_resolve(it.battle, unit)
        passed = battlefield.passes_test(die, needs)
        words = f"Toxic from {source.name}: the test against Resolve {needs} {'passes' if passed else 'fails'}"
        it.tell(events.Special(unit=unit.name, dice=[die], words=words, rule="vs.gap.toxic"))
        if not passed:
            harms.append(
                Harm(during=it.step, unit=unit.name, amount=combat.damage_rolls(it.play, it.tell, source.models, unit))
            )
    if harms:
        it.play.push(*harms, it.step.model_copy(update={"part": "survive"}))


def survive(it: Resolution) -> None:
    if not it.unit.models:
        it.fail("command", Refusal(f"{it.unit.name} is destroyed.", "vs.gap.apply"))


def retarget(it: Resolution) -> None:
    it.play.push(ChooseChargeTarget(of=it.step.of))


def remeasure(it: Resolution) -> None:
    if not within(it.declared.to or it.unit.at, it.battle.target(it.declared).at, battlefield.CONTACT):
        it.declared.to = charge_end(it.battle, it.declared, None)


def move(it: Resolution) -> None:
    survive(it)
    if it.declared.halted:
        return
    unit, end = it.unit, it.declared.to or it.unit.at
    it.tell(events.Moved(unit=unit.name, start=unit.at, end=end, rule=it.command.source("move")))
    it.battle.relocate(unit, end)
    it.declared.earned += it.command.restrictions.move


def effect(it: Resolution) -> None:
    effects = {"defend": _guard, "ditch": _guard, "rally": _rally, "tap": _mine, "cap": _mine}
    effects.get(it.command.effect or "", _left_to_players)(it)
    it.declared.earned += it.command.restrictions.effect


def _left_to_players(it: Resolution) -> None:
    it.tell(events.Instructed(words=f"Apply {it.command.name} yourselves, with /ref if need be", rule=it.command.rule))


def _guard(it: Resolution) -> None:
    unit, before = it.unit, battlefield.resolve(it.battle, it.unit)
    unit.guarded = True
    unit.dug_in |= it.command.effect == "defend"
    after, cover = battlefield.resolve(it.battle, unit), battlefield.cover_bonus(it.battle, unit)
    it.tell(
        events.Guarded(unit=unit.name, before=before, after=after, cover=cover, rule=f"vs.{it.command.effect}.effect")
    )


def _rally(it: Resolution) -> None:
    unit, needs = it.unit, min(battlefield.standing_resolve(it.battle, it.unit), 5)
    dice = [it.play.roll(6) for _ in range(unit.profile.models - unit.models)]
    returned = sum(battlefield.passes_test(die, needs) for die in dice)
    it.tell(
        events.Rallied(
            unit=unit.name, needs=needs, dice=dice, returned=returned, healed=unit.damage, rule="vs.gap.rally"
        )
    )
    unit.models, unit.damage = unit.models + returned, 0


def _mine(it: Resolution) -> None:
    lode = next(objective for objective in it.battle.objectives if objective.name == it.declared.objective)
    if lode.value is None:
        die = it.play.roll(6)
        lode.value = math.ceil(die / 2)
        it.tell(
            events.Special(unit=it.unit.name, dice=[die], words=f"{lode.name} is worth {lode.value}", rule="vs.cmd.tap")
        )
    else:
        it.battle.objectives.remove(lode)
        it.tell(scoring.award(it.battle, it.declared.seat, lode.value, f"caps {lode.name}, which is removed"))


def aim(it: Resolution) -> None:
    """The second legality check of an attack."""
    if it.declared.attack_failed:
        return
    unit, target, declared = it.unit, it.battle.target(it.declared), it.declared
    try:
        it.check_both_stand()
        if not declared.charge:
            extra = _extra_range(declared, unit)
            battlefield.check_shot(it.battle, unit, unit.weapon(declared.weapon or ""), unit.at, target, extra)
        elif not within(unit.at, target.at, battlefield.CONTACT):
            gap = inches(math.dist(unit.at, target.at))
            raise Refusal(f"The Charge falls short, {gap} from {target.name}.", "vs.cmd.charge")
    except Refusal as refusal:
        it.fail("attack", refusal)


def lock(it: Resolution) -> None:
    aim(it)  # An exception may have come between the first recheck and now.
    declared, unit = it.declared, it.unit
    if declared.attack_failed:
        return
    declared.earned += it.command.restrictions.attack
    if declared.weapon is None:
        return
    target, weapon = it.battle.target(declared), unit.weapon(declared.weapon)
    attack = Attack(attacker=unit.name, target=target.name, weapon=weapon.name)
    if declared.charge:
        attack.volleys = combat.volleys(unit, weapon, "melee", declared.boosts)
        _lock(it, attack, "melee")
        return
    style: combat.Style = "snap" if it.command.attack == "snap" else "shoot"
    short_by = math.dist(unit.at, target.at) - (weapon.range or 0) - target.marked
    attack.volleys = combat.volleys(unit, weapon, style, declared.boosts, short_by)
    attack.by_mark = not within(unit.at, target.at, (weapon.range or 0) + _extra_range(declared, unit))
    _lock(it, attack, style)


def _extra_range(declared: Declared, unit: Unit) -> int:
    """How much farther than its weapon the best-boosted model still standing can reach."""
    return max((boost.gain for boost in declared.boosts[: unit.models] if boost.stat == "range"), default=0)


def _lock(it: Resolution, attack: Attack, style: combat.Style) -> None:
    it.declared.attack = attack
    critical = combat.target_lock(it.play, it.tell, attack, style)
    it.play.push(Harm(during=it.step, unit=attack.target, amount=critical, critical=True))


def wound(it: Resolution) -> None:
    if it.declared.attack:
        combat.roll_damage(it.play, it.tell, it.declared.attack)


def apply(it: Resolution) -> None:
    if attack := it.declared.attack:
        target = it.battle.units[attack.target]
        target.guarded = target.dug_in = False
        follow_on = it.step.model_copy(update={"part": "follow-on"})
        it.play.push(Harm(during=it.step, unit=target.name, amount=attack.damage), follow_on)


def follow_on(it: Resolution) -> None:
    attack = it.declared.attack
    if not (attack and attack.dealt and (target := it.battle.units[attack.target]).models):
        return
    unit = it.battle.units[attack.attacker]
    weapon, marked = unit.weapon(attack.weapon), target.marked
    if special_rules.has("Marked", unit, weapon):
        target.marked = min(special_rules.MAX_TOKENS, marked + 1)
    elif attack.by_mark:
        target.marked = 0
    if target.marked != marked:
        it.tell(
            events.Special(unit=target.name, words=f"Marked tokens {marked} → {target.marked}", rule="vs.sr.marked")
        )
    if special_rules.has("Drag", unit, weapon) and unit.models and not within(unit.at, target.at, battlefield.CONTACT):
        it.play.push(Drag(during=it.step))


def strike_back(it: Resolution) -> None:
    charged = it.battle.target(it.declared)
    weapons = battlefield.weapons(charged, melee=True)
    if it.declared.attack_failed or not (charged.models and weapons and it.battle.settings.strike_back):
        return
    it.tell(events.StruckBack(unit=charged.name, rule="vs.gap.melee"))
    it.play.push(*(it.step.model_copy(update={"part": part}) for part in ("wound", "apply")))
    volleys = combat.volleys(charged, weapons[0], "melee", boosts=[])
    _lock(it, Attack(attacker=charged.name, target=it.unit.name, weapon=weapons[0].name, volleys=volleys), "melee")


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
