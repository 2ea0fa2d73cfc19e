"""Whether a guard, such as a Defend or Meat Shield, stops an attack's damage or one of its effects."""

from engine.common.language import later
from engine.parts.lookups import Verdict
from rules.nechronica.lookup.pairs import own_rule
from rules.nechronica.lookup.question import Question, Word, has
from rules.nechronica.lookup.stage import DOLL, PAWN, Stage, Staging, having, padded
from rules.nechronica.lookup.terms import Term
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.words import tr

_THREATS = {
    "explosive": later("Explosive"),
    "dismember": later("Dismember"),
    "stagger": later("Stagger"),
    "chain": later("Chain"),
    "area": later("Area"),
    "effect": later("an added effect"),
}
_IMMUNITIES = ("no-dismember", "ignores-explosive", "immovable")


def decide(staging: Staging, question: Question) -> Verdict | None:
    guards = {word.maneuver for word in question.words if _is_guard(word)}
    weapons = [Term.of(word.maneuver) for word in question.words if "@attack" in word and word.maneuver != "attack"]
    effects = [word for word in question.words if not word.maneuver and word.among(_THREATS)]
    guards = guards - {"defend"} or guards
    if len(guards) != 1 or len(weapons) > 1:
        return None
    guard, weapon = Term.of(guards.pop()), next(iter(weapons), None)
    if not question.is_only_about(*_THREATS, "cancel", "reduce", "ignore", "must", *_names(question)):
        return None
    if guard.named and guard.maneuver.range == "self" and question.has_two_dolls:
        return None  # It may be used for a sister, whom it cannot reach.
    threats = {next(each for each in _THREATS if each in word) for word in effects}
    if question.asks("damage") and question.asks("reduce", *["cancel"] * guard.maneuver.has(vocabulary.Strip)):
        threats = set()  # “Does it stop the damage as well as the effects?”
    passes = _asks_if_it_passes(question, weapon)
    if passes is None or len(threats) > 1:
        return None
    if threats:
        return _against_an_effect(staging, guard, threats.pop(), weapon, passes)
    if not (question.asks("damage") or _pierces(weapon) or (weapon and question.asks("reduce", "ignore"))):
        return None  # “Does it stop an Axe” may mean all of the damage.
    return _against_damage(staging, guard, weapon, passes)


def _pierces(weapon: Term | None) -> bool:
    return weapon is not None and any(getattr(effect, "pierces", False) for effect in weapon.maneuver.effects)


def _asks_if_it_passes(question: Question, weapon: Term | None) -> bool | None:
    """True for “does it get past the guard”, False for “does the guard stop it”, and None for neither."""
    asked = question.asked
    turns = [at for at, word in enumerate(asked) if word.among(("cancel", "reduce", "ignore"))]
    if len(turns) > 1:
        return True if len(turns) == 2 else None  # “Does it stop Steel Bones from cancelling that?”
    guard = next((at for at, word in enumerate(asked) if _is_guard(word)), None)
    if not turns:
        if guard is None:
            return True if question.asks("does") and question.asks("still", "resolve", "hit") else None
        if has(asked[:guard], "@attack", "hit", *_THREATS):  # “Does Dismember work against Steel Bones?”
            return True if question.asks("does") and question.asks("resolve") else None
        return False if _pierces(weapon) else None  # “Does Scales work against Drill?”
    ahead, by = asked[: turns[0]], has(asked[turns[0] : guard], "with")
    if guard is not None and guard < turns[0]:
        return False
    threat_leads = has(ahead, "@attack", *_THREATS) and not by and not has(ahead, "be")
    return True if threat_leads and guard is not None else None if "ignore" in asked[turns[0]] else False


def _names(question: Question) -> list[str]:
    return [each for word in question.words if _is_guard(word) for each in word.means]


def _is_guard(word: Word) -> bool:
    if not word.maneuver or word.maneuver == "damage":
        return False
    maneuver = Term.of(word.maneuver).maneuver
    immune = any(getattr(effect, "name", "") in _IMMUNITIES for effect in maneuver.effects)
    return immune or maneuver.has(vocabulary.Defend, vocabulary.Strip)


def _against_an_effect(staging: Staging, guard: Term, threat: str, weapon: Term | None, passes: bool) -> Verdict | None:
    extra = "explosive" if threat == "effect" else threat
    if threat == "effect" and guard.maneuver.effects and getattr(guard.maneuver.effects[0], "cancels", None):
        return None  # It stops some and not others.
    strike = (_strike_of(weapon) if weapon else {"do": "attack", "type": "melee"}) | {"damage": 4}
    stage = _struck(staging, guard, strike | ({"chain": 1} if extra == "chain" else {"extras": [extra]}))
    stopped = not _suffers(stage, extra)
    if weapon and not stopped and not _struck(staging, guard, _strike_of(weapon)).hurt(DOLL):
        return None  # This weapon is so weak that its effect goes with its damage.
    words = {"label": guard.label, "threat": tr(_THREATS[threat])}
    asked = tr("Does {threat} get past {label}?", **words) if passes else tr("Does {label} stop {threat}?", **words)
    if guard.maneuver.has(vocabulary.Strip):
        reason = tr("Meat Shield strips the added effects, and the damage still lands.")
        return Verdict(stopped != passes, asked, reason, own_rule(guard))
    if not guard.named:
        reason = tr("Defend lowers the damage, and the added effect applies if any is left.")
        return Verdict(None, asked, reason, "nc.damage.zero-no-effects")
    return guard.by_its_text(stopped != passes, asked)


def _against_damage(staging: Staging, guard: Term, weapon: Term | None, passes: bool) -> Verdict | None:
    if guard.timing == "auto" or (weapon and guard.maneuver.has(vocabulary.Strip)):
        return None
    strike = (_strike_of(weapon) if weapon else {"do": "attack", "type": "melee", "damage": 2}) | {
        "extras": ["stagger"]
    }
    lost = sum(event.count for event in _struck(staging, guard, strike).told(events.Broke))
    lowered = lost < int(str(strike["damage"]))
    words = {"label": guard.label, "threat": (weapon or Term.of("attack")).label}
    if passes:
        asked = tr("Does the full damage of {threat} get past {label}?", **words)
    else:
        asked = tr("Does {label} lower the damage of {threat}?", **words)
    if guard.maneuver.has(vocabulary.Strip):
        if passes:
            asked = tr("Does the damage still land after Meat Shield?")
        reason = tr("Meat Shield strips the added effects, and the damage still lands.")
        return Verdict(lowered != passes, asked, reason, own_rule(guard))
    if weapon and _pierces(weapon):
        return weapon.by_its_text(lowered != passes, asked)
    if guard.named:
        return guard.by_its_text(lowered != passes, asked)
    return Verdict(lowered != passes, asked, tr("Defend takes its number off the damage."), "nc.fx.defend")


def _strike_of(weapon: Term) -> dict[str, object]:
    """Its damage, on a weapon that needs no particular range or roll."""
    strike = next(effect for effect in weapon.maneuver.all_effects if isinstance(effect, vocabulary.Strike))
    return {"do": "attack", "type": strike.type, "damage": strike.damage, "pierces": strike.pierces}


def _struck(staging: Staging, guard: Term, strike: dict[str, object]) -> Stage:
    """The pawn hits the Doll in the Arms, and she uses the guard if she can. It ends before any Chain."""
    weapon = {"name": "Weapon", "location": "Head", "timing": "action", "cost": 2, "range": "0", "effects": [strike]}
    stage = staging([PAWN], Pawn={"parts": [weapon]}, Doll=having(guard.command) | padded("Arms"))
    stage.use(PAWN, "Weapon", DOLL)
    if guard.timing != "auto":
        stage.until("damage").refusal(DOLL, guard.command, DOLL)
    while stage.same_count and not stage.offers(DOLL):
        stage.advance()
    return stage


def _suffers(stage: Stage, extra: str) -> bool:
    return {
        "explosive": len(stage.told(events.Broke)) > 1,
        "dismember": stage.rolls("dismemberment") > 0,
        "stagger": bool(stage.told(events.ApLost)),
        "chain": stage.offers(DOLL),
        "area": stage.hurt(DOLL),
    }[extra]
