"""Maneuvers in a few words, for prompts, menus, sheets and the trace."""

from engine.common.markup import HOUSE, plural
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.battle import Combatant
from rules.nechronica.model.maneuvers import Maneuver

_DOES = {
    "soothe": "takes a Madness Point off a fetter",
    "madden": "adds a Madness Point",
    "converse": "starts a conversation check",
    "reroll": "rolls the die again",
    "fix-die": "sets the die",
    "void-hinder": "cancels a Hinder",
    "widen": "spreads the damage over the area",
    "strip": "removes the attack's extra effects",
    "protect": "takes another's damage",
    "repair": "repairs a part",
    "break": "breaks parts",
    "tune": "lets a broken part work for the Round",
    "refresh": "lets a spent maneuver be used again",
    "borrow": "uses another maneuver as a Rapid",
    "cancel": "cancels a Rapid",
    "discount": "makes the next Action cheaper",
    "drain": "takes AP away",
    "place": "puts her in another area",
    "extra-attack": "allows another attack",
    "set-result": "decides the check",
    "add-extra": "adds an effect to the damage",
    "annihilate": "breaks every part of a weak victim",
    "void-madness": "voids a Madness Point",
    "retype": "changes a fetter's type for the battle",
    "bind": "names a partner",
    "take-over": "takes a maneuver aimed at its partner",
    "grant": "gives attacks an extra effect",
    "alter": "trades an attack's extra effects for damage",
}


def house(rule: str | None) -> str:
    return HOUSE if rule and catalogue.rules()[rule].house else ""


def cost(maneuver: Maneuver) -> str:
    return " + ".join(_costs(maneuver)) or "free"


def _costs(maneuver: Maneuver) -> list[str]:
    words = [f"{maneuver.cost} AP"] if maneuver.cost else []
    words += ["the target's Threat in AP"] if maneuver.cost_threat else []
    each = " on each fetter" if maneuver.cost_each_fetter else ""
    words += [f"{maneuver.cost_madness} MP{each}"] if maneuver.cost_madness else []
    words += (
        [{"basic": "a basic part", "any": "a part", "itself": "itself"}[maneuver.cost_part]]
        if maneuver.cost_part
        else []
    )
    return words


def effect(maneuver: Maneuver) -> str:
    """The numbers, and the entry's own note where the numbers do not say it all."""
    numbers = [words for each in maneuver.effects if (words := _numbers(each))]
    if maneuver.text and not maneuver.has(vocabulary.Strike):
        return maneuver.text
    words = ", ".join(numbers or [_DOES.get(each.do, each.do) for each in maneuver.effects]) or (
        "" if maneuver.text else "no effect, but it can take a hit"
    )
    return f"{words}. {maneuver.text}".strip(". ")


def gist(maneuver: Maneuver) -> str:
    numbers = ", ".join(words for each in maneuver.effects if (words := _numbers(each)))
    return ", ".join(filter(None, ["manual" if maneuver.manual else numbers, cost(maneuver)]))


def full(maneuver: Maneuver) -> str:
    stats = [maneuver.timing.title()]
    if maneuver.timing != "auto" or _costs(maneuver):
        stats += [cost(maneuver), f"range {maneuver.range}"]
    manual = " Manual: the Necromancer applies it." if maneuver.manual else ""
    return f"{', '.join(stats)}: {effect(maneuver).rstrip('.')}.{manual}"


def _numbers(effect: vocabulary.AnyEffect) -> str:
    match effect:
        case vocabulary.Strike():
            more: list[str] = [*effect.extras, *([f"hit {effect.hit:+}"] if effect.hit else [])]
            more += [f"chain {effect.chain}"] if effect.chain and isinstance(effect.chain, int) else []
            return ", ".join([f"{effect.type} {effect.damage}", *more])
        case vocabulary.Move():
            return f"move {effect.least}–{effect.by}" if effect.least else f"move {effect.by}"
        case vocabulary.Adjust() | vocabulary.HinderMove() | vocabulary.Defend() if effect.by:
            return f"{effect.do.replace('-', ' ')} {effect.by}"
        case vocabulary.Boost():
            return f"damage +{effect.by}"
        case vocabulary.Modify():
            return f"{effect.stat.replace('-ap', ' AP')} {effect.by:+}"
        case vocabulary.Stagger():
            return "stagger"
        case vocabulary.Spine():
            return "−1 cost next Count"
    return ""


def strength(unit: Combatant) -> str:
    return plural(unit.strength, unit.made_of)
