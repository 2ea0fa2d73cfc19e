"""Whether a maneuver fits an occasion: whose attack it is, what sort, how far off, or which maneuver lends it."""

from engine.common.language import later
from engine.parts.lookups import Verdict
from rules.nechronica.declaring.legality import lends
from rules.nechronica.lookup.pairs import Pairs, in_time, own_rule
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Staging, having
from rules.nechronica.lookup.terms import Term
from rules.nechronica.model import vocabulary
from rules.nechronica.model.terms import AREAS, REROLL
from rules.nechronica.model.words import tr

_WHOSE = {
    "own": (later("Can {label} be used on your own attack?"), DOLL, PAWN),
    "sisters": (later("Can {label} be used on a sister's attack?"), SISTER, PAWN),
    "at-you": (later("Can {label} be used when you are attacked?"), PAWN, DOLL),
    "at-sister": (later("Can {label} be used when a sister is attacked?"), PAWN, SISTER),
}
"""How each occasion is understood, who attacks, and whom."""


def _works(pairs: Pairs, term: Term, whose: str) -> bool:
    _, attacker, victim = _WHOSE[whose]
    stage = pairs.stage(attacker, term)
    return not stage.refusal(attacker, pairs.opening(term), victim) and stage.allows(DOLL, term.command)


def _works_at_all(pairs: Pairs, term: Term) -> bool:
    occasions = ("own", "at-you") if term.maneuver.range == "self" else _WHOSE
    likeliest = sorted(occasions, key=lambda whose: (term.maneuver.aim == "victim") != whose.startswith("at"))
    return any(_works(pairs, term, whose) for whose in likeliest)


def on_attack(pairs: Pairs, term: Term, whose: str | None) -> Verdict | None:
    """For a Check or Damage maneuver. A no counts only if it works on another occasion."""
    if whose:
        asked, yes = tr(_WHOSE[whose][0], label=term.label), _works(pairs, term, whose)
    else:
        attack = (pairs.weapon or Term.of("attack")).label
        asked = tr("Can {label} be used on {attack}?", label=term.label, attack=attack)
        yes = _works_at_all(pairs, term)
    maneuver = term.maneuver
    if term.named and (
        maneuver.attacks or maneuver.when or maneuver.target != "anyone" or not term.is_usual or not yes
    ):
        out_of_reach = pairs.weapon and pairs.weapon.maneuver.range[0] != "0" and not maneuver.attacks
        if not yes and (out_of_reach or not _works_at_all(Pairs(pairs.staging), term)):
            return None
        verdict = term.by_its_text(yes, asked)
        return Verdict(yes, asked, verdict.reason, own_rule(term))
    if yes and term.timing == "check" and pairs.weapon and pairs.weapon.timing == "rapid":
        return Verdict(True, asked, tr("A Rapid attack has a Check timing like any other."), "nc.check.all-checks")
    if yes and whose in ("own", "sisters") and maneuver.has(vocabulary.Adjust):
        return Verdict(True, asked, tr("Support and Hinder work on anyone in range."), "nc.check.support")
    return in_time(asked, term.timing) if yes else None


def on_target(staging: Staging, term: Term, target: str) -> Verdict | None:
    """For an Action or a Rapid, aimed at its own user, a sister or a pawn."""
    if (
        term.maneuver.aim != "combatant"
        or not (term.named or term.word == "attack")
        or term.maneuver.range[0] in "1234"
    ):
        return None
    stage = Pairs(staging).stage(DOLL, term)
    if term.timing == "rapid":
        stage.use(DOLL, "Spine")
    refusal = stage.refusal(DOLL, term.command, target, **_bound_for(term, "Elysium"))
    if refusal and not Pairs(staging).play(term):
        return None
    if target == DOLL:
        asked = tr("Can {label} be aimed at its own user?", label=term.label)
    elif target == PAWN:
        asked = tr("Can {label} be aimed at a pawn?", label=term.label)
    else:
        asked = tr("Can {label} be aimed at a sister?", label=term.label)
    if term.named:
        return term.by_its_text(not refusal, asked)
    return Verdict(not refusal, asked, tr("Range 0 includes yourself."), "nc.map.range-zero-self")


def at_range(staging: Staging, term: Term, distance: int) -> Verdict | None:
    if not term.named or term.maneuver.range in ("self", "special") or term.maneuver.when:
        return None
    near, far, pairs = {"area": AREAS[0]}, {"area": AREAS[distance]}, Pairs(staging)
    skills = [term.command, pairs.opening(term)]
    if term.maneuver.aim in ("combatant", "area") and "action" in term.maneuver.windows:
        stage = staging([DOLL], skills, Doll=near, Sister=far, Pawn=far)
        reaches = not stage.refusal(
            DOLL,
            term.command,
            SISTER if term.maneuver.target == "sister" else PAWN,
            **_bound_for(term, AREAS[distance + 1]),
        )
    elif term.maneuver.aim in ("roller", "victim", "mover"):
        stage = staging([PAWN], skills, Doll=near, Sister=far, Pawn=far)
        opening = {"to": AREAS[distance + 1]} if term.maneuver.aim == "mover" else {"target": SISTER}
        reaches = stage.use(PAWN, skills[1], **opening).allows(DOLL, term.command)
    else:
        return None
    if not reaches and not pairs.play(term):
        return None
    asked = tr("Can {label} be aimed at range {distance}?", label=term.label, distance=distance)
    return term.by_its_text(reaches, asked)


def _bound_for(term: Term, area: str) -> dict[str, str]:
    return {"to": area} if term.maneuver.has(vocabulary.Move) else {}


def borrowed(staging: Staging, lender: Term, term: Term, spent: bool) -> Verdict | None:
    """Extra Arm, Hand of Death and Order each make a Rapid of another maneuver."""
    if term.command == REROLL or term.timing == "auto":
        return None
    used: dict[str, object] = {"spent": [term.command]} if spent and term.timing != "action" else {}
    stage = Pairs(staging).stage(PAWN, term, lender, Doll=used).use(PAWN, "Spine")
    aim = _bound_for(term, "Eden" if stage.battle.units[DOLL].area == "Elysium" else "Elysium")
    if lends(lender.maneuver):
        refusal = stage.refusal(DOLL, f"{lender.command}: {term.command}", **aim)
    else:
        refusal = stage.use(SISTER, lender.command).refusal(DOLL, term.command, **aim)
    words = {"label": lender.label, "other_label": term.label}
    if spent:
        asked = tr("Can {label} make a Rapid of {other_label}, which was already used this Round?", **words)
    else:
        asked = tr("Can {label} make a Rapid of {other_label}?", **words)
    if refusal:
        return lender.by_its_text(False, asked) if refusal.rule in ("nc.use.retimed", "nc.timing.strict") else None
    return Verdict(True, asked, lender.by_its_text(True, asked).reason, "nc.use.retimed")


def after_borrowing(staging: Staging, lender: Term, term: Term) -> Verdict | None:
    if term.timing != "action" or not (term.maneuver.attack_type and lends(lender.maneuver)):
        return None
    stage = Pairs(staging).stage(PAWN, term, lender).use(PAWN, "Spine").use(DOLL, f"{lender.command}: {term.command}")
    stage.until().until_due(DOLL).use(DOLL, term.command)
    asked = tr("Can {label} follow {other_label}?", label=term.label, other_label=lender.label)
    return Verdict(True, asked, tr("An Action that was borrowed can still be used without limit."), "nc.use.retimed")


def against_instantaneous(staging: Staging, term: Term, user: str, barred: bool) -> Verdict | None:
    """`barred` asks it the other way round."""
    if term.timing in ("action", "auto") or term.command == REROLL:
        return None

    def works(*skills: str) -> bool:
        stage = staging([DOLL], [term.command], Doll=having(term.command, *skills)).use(DOLL, "Axe", PAWN)
        return stage.until(term.timing).same_count and not stage.refusal(user, term.command)

    yes, skill = works("Instantaneous"), Term.of("Instantaneous")
    if not (yes or works()):
        return None
    if user == DOLL:
        asked = tr("Can you use {label} on your own Instantaneous attack?", label=term.label)
    elif barred:
        asked = tr("Does Instantaneous keep others from using {label}?", label=term.label)
    else:
        asked = tr("Can someone else use {label} on an Instantaneous attack?", label=term.label)
    return None if barred and user == DOLL else skill.by_its_text(yes != barred, asked)
