"""Effects that would have nothing to work on. They are not offered, so nobody is asked for nothing."""

from rules.nechronica.mechanics import adjustments, check_and_damage, parts_and_fetters
from rules.nechronica.mechanics.check_and_damage import HITS, hit_on
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.model.words import tr


def futile(battle: Battle, use: Use) -> str:
    """Why none of its effects can do anything, or "" if one can."""
    reasons = [_reason(battle, use, effect) for effect in use.effects]
    return reasons[0] if reasons and all(reasons) else ""


def _reason(battle: Battle, use: Use, effect: vocabulary.AnyEffect) -> str:
    if not isinstance(effect, vocabulary.Effect):
        return ""
    user, target = battle.units[use.unit], battle.units.get(use.target or "")
    reached = parts_and_fetters.recipients(battle, effect, user, target)
    source = None if use.part is None else user.parts[use.part]
    match effect:
        case vocabulary.Repair() if not any(
            parts_and_fetters.repairable(unit, effect.among, source) for unit in reached
        ):
            return tr("There is nothing that it can repair.")
        case vocabulary.Break() if not any(
            unit.strength and parts_and_fetters.to_break(effect, user, unit) for unit in reached
        ):
            return tr("There is nothing that it would break.")
        case vocabulary.Annihilate() if not (target and check_and_damage.annihilates(battle, effect, target)):
            return tr("The result is too low for that victim.")
        case vocabulary.Madden() if not any(unit.fetters for unit in reached):
            return tr("Only a Doll with fetters can gain madness.")
        case vocabulary.Retype() if all(fetter.type == effect.type for unit in reached for fetter in unit.fetters):
            return tr("There is no fetter that it could make {type}.", type=effect.type)
        case vocabulary.Bind() if target in (None, user):
            return tr("It must name someone else.")
        case vocabulary.TakeOver() if not (
            source and (aimed := battle.find(use.answers)) and aimed.target == source.partner
        ):
            return tr("Nothing is aimed at its partner.")
        case vocabulary.Tune() if not any(map(parts_and_fetters.tunable, reached)):
            return tr("There is no broken part for it to work on.")
        case vocabulary.Refresh() if not any(map(parts_and_fetters.refreshable, reached)):
            return tr("There is no spent maneuver that it can refresh.")
        case vocabulary.Soothe() if not any(parts_and_fetters.soothed_by(effect, user, unit) for unit in reached):
            return tr("There is no Madness Point that can be recovered in this phase.")
        case vocabulary.Converse() if not (target and parts_and_fetters.speakers(effect, user, target)):
            return tr("A conversation needs a fetter toward a sister who is not Broken-Hearted.")
        case vocabulary.Place() if all([unit.area] == effect.areas for unit in reached):
            return tr("That would leave everyone in {area}.", area=effect.areas[0])
        case vocabulary.Reroll() | vocabulary.FixDie() if battle.checks[-1].fixed:
            return tr("The die has been fixed, and cannot change.")
        case vocabulary.Adjust() | vocabulary.SetResult() | vocabulary.VoidHinder() if battle.checks[-1].set_to:
            return tr("The result has been set, and cannot change.")
        case vocabulary.Adjust() if adjustments.ignored(battle, use, effect) and not (target and target.hidden):
            return tr("{unit} ignores this Hinder.", unit=battle.checks[-1].unit)
        case vocabulary.SetResult() if (max(check_and_damage.results(battle, battle.checks[-1])) >= HITS) == (
            effect.result >= HITS
        ):
            return tr("The check already goes that way.")
        case vocabulary.AddExtra(extra="stagger") if "stagger" in battle.attacks[-1].extras:
            return tr("This attack already has Stagger.")
        case vocabulary.VoidHinder() if not any(adjustment.hinder for adjustment in battle.checks[-1].adjustments):
            return tr("There is no Hinder on this check.")
        case vocabulary.Boost() if not battle.attacks:
            return tr("No attack is under way.")
        case vocabulary.Widen() if "area" in battle.attacks[-1].extras:
            return tr("This is already Area damage.")
        case vocabulary.Defend() | vocabulary.Strip() | vocabulary.Protect() | vocabulary.Sacrifice():
            return _guard(battle, use, effect)
    return ""


def _guard(
    battle: Battle, use: Use, effect: vocabulary.Defend | vocabulary.Strip | vocabulary.Protect | vocabulary.Sacrifice
) -> str:
    name = use.unit if isinstance(effect, vocabulary.Sacrifice) else use.target
    attack, hit = battle.attacks[-1], hit_on(battle, name)
    live = check_and_damage.extras(attack, hit) if hit else []
    stops_chain = isinstance(effect, vocabulary.Strip) and "chain" in live  # Chain outlasts the damage.
    if hit is None or not (stops_chain or check_and_damage.damage(battle, attack, hit)):
        return tr("No damage is coming to {name}.", name=name)
    if isinstance(effect, vocabulary.Strip) and not live:
        return tr("This attack has no extra effect to remove.")
    if isinstance(effect, vocabulary.Defend) and not effect.by and not set(effect.cancels) & set(live):
        return tr("This attack has none of the effects that it cancels.")
    if isinstance(effect, vocabulary.Protect) and ("area" in live or hit_on(battle, use.unit)):
        return tr("Area damage cannot be taken for someone else.")
    if isinstance(effect, vocabulary.Protect) and use.unit in hit.held_by:
        return tr("This damage has already been passed on from {unit}.", unit=use.unit)
    return ""
