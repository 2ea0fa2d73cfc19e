"""Whether bonuses that are not simply declared, such as an Auto's or a Round's, add up."""

from engine.parts.lookups import Verdict
from rules.nechronica.lookup.stage import DOLL, PAWN, Stage, Staging, having, padded
from rules.nechronica.lookup.terms import WEAPONS, Term
from rules.nechronica.model import events
from rules.nechronica.model.words import tr


def lasting(term: Term) -> list[object]:
    """Its effects that hold for the Round or the battle."""
    effects = [each for effect in term.maneuver.effects for each in (effect, *getattr(effect, "then", ()))]
    return [effect for effect in effects if getattr(effect, "lasts", None)]


def with_itself(staging: Staging, term: Term) -> Verdict | None:
    """She has two copies, and uses one on each of two Counts."""
    if term.timing not in ("action", "rapid"):
        return None
    copies = having(term.command) | {"parts": [{"name": term.command, "location": "Legs"}]}
    stage = staging([DOLL], Doll=copies, Pawn=padded("Arms") | {"area": "Hades"})
    stage.use(DOLL, term.command).until().until_due(DOLL).use(DOLL, term.command).until()
    held = max(len(unit.boons.get(term.command, ())) for unit in stage.battle.units.values())
    asked, reason = tr("Does {label} stack with itself?", label=term.label), tr("A second use of it adds nothing.")
    return Verdict(False, asked, reason, term.entry) if held == len(lasting(term)) else None


def together(staging: Staging, one: Term, other: Term) -> Verdict | None:
    """They add up if an attack with both comes out differently from an attack with either."""
    conditions = [each for term in (one, other) for each in (term.maneuver, *term.maneuver.standing)]
    sorts = [sort for sort in WEAPONS if all(sort in each.attacks for each in conditions if each.attacks)]
    if not sorts or one == other:
        return None
    weapon = WEAPONS[sorts[-1]][1]
    attacker = PAWN if _guards(one) and _guards(other) else DOLL
    both, *alone = (_outcome(_attack(staging, attacker, weapon, terms)) for terms in ((one, other), (one,), (other,)))
    if both in alone:
        return None
    asked = tr("Can {label} and {other_label} both be used on one attack?", label=one.label, other_label=other.label)
    return Verdict(True, asked, tr("Each applies in full, so they add up."), one.entry if one.named else other.entry)


def _guards(term: Term) -> bool:
    incoming = any(getattr(effect, "whose", "") == "incoming" for effect in term.maneuver.effects)
    return (
        incoming
        or any(effect.do in ("hinder", "defend") for effect in term.maneuver.effects)
        or term.word == "Gauntlet"
    )


def _attack(staging: Staging, attacker: str, weapon: str, terms: tuple[Term, ...]) -> Stage:  # not shown
    parts = [{"name": name, "location": "Arms"} for name in (weapon, *(term.command for term in terms))]
    stage = staging([attacker], Doll={"skills": ["Metal Case"], "parts": parts}, Pawn=having(weapon)).use(
        attacker, weapon, PAWN if attacker == DOLL else DOLL
    )
    for term in sorted((term for term in terms if term.timing != "auto"), key=lambda term: term.step):
        stage.allows(DOLL, term.command)
    return stage.until("damage") if all(term.timing != "damage" for term in terms) else stage


def _outcome(stage: Stage) -> tuple[int, int]:
    """What has been added to the die, and the damage."""
    rolls, harms = stage.told(events.Rolled), stage.told(events.Threatened)
    return sum(bonus.by for bonus in rolls[-1].bonuses) if rolls else 0, harms[-1].harm[0].amount if harms else 0
