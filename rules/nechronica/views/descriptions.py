"""Maneuvers in a few words, for prompts, menus, sheets and the trace."""

from engine.common.language import later
from engine.common.markup import HOUSE, plural
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.battle import Combatant
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.words import tr

_DOES = {
    "soothe": later("takes a Madness Point off a fetter"),
    "madden": later("adds a Madness Point"),
    "converse": later("starts a conversation check"),
    "reroll": later("rolls the die again"),
    "fix-die": later("sets the die"),
    "void-hinder": later("cancels a Hinder"),
    "widen": later("spreads the damage over the area"),
    "strip": later("removes the attack's extra effects"),
    "protect": later("takes another's damage"),
    "repair": later("repairs a part"),
    "break": later("breaks parts"),
    "tune": later("lets a broken part work for the Round"),
    "refresh": later("lets a spent maneuver be used again"),
    "borrow": later("uses another maneuver as a Rapid"),
    "cancel": later("cancels a Rapid"),
    "discount": later("makes the next Action cheaper"),
    "drain": later("takes AP away"),
    "place": later("puts her in another area"),
    "extra-attack": later("allows another attack"),
    "set-result": later("decides the check"),
    "add-extra": later("adds an effect to the damage"),
    "annihilate": later("breaks every part of a weak victim"),
    "void-madness": later("voids a Madness Point"),
    "retype": later("changes a fetter's type for the battle"),
    "bind": later("names a partner"),
    "take-over": later("takes a maneuver aimed at its partner"),
    "grant": later("gives attacks an extra effect"),
    "alter": later("trades an attack's extra effects for damage"),
}


def house(rule: str | None) -> str:
    return HOUSE if rule and catalogue.rules()[rule].house else ""


def cost(maneuver: Maneuver) -> str:
    return " + ".join(_costs(maneuver)) or "free"


def _costs(maneuver: Maneuver) -> list[str]:
    words = [f"{maneuver.cost} AP"] if maneuver.cost else []
    words += [tr("the target's Threat in AP")] if maneuver.cost_threat else []
    each = tr(" on each fetter") if maneuver.cost_each_fetter else ""
    words += [f"{maneuver.cost_madness} MP{each}"] if maneuver.cost_madness else []
    words += (
        [{"basic": tr("a basic part"), "any": tr("a part"), "itself": "itself"}[maneuver.cost_part]]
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
        "" if maneuver.text else tr("no effect, but it can take a hit")
    )
    return f"{words}. {maneuver.text}".strip(". ")


def gist(maneuver: Maneuver) -> str:
    numbers = ", ".join(words for each in maneuver.effects if (words := _numbers(each)))
    return ", ".join(filter(None, ["manual" if maneuver.manual else numbers, cost(maneuver)]))


def full(maneuver: Maneuver) -> str:
    stats = [maneuver.timing.title()]
    if maneuver.timing != "auto" or _costs(maneuver):
        stats += [cost(maneuver), tr("range {range}", range=maneuver.range)]
    manual = tr(" Manual: the Necromancer applies it.") if maneuver.manual else ""
    return f"{', '.join(stats)}: {effect(maneuver).rstrip('.')}.{manual}"


def _numbers(effect: vocabulary.AnyEffect) -> str:
    match effect:
        case vocabulary.Strike():
            more: list[str] = [*effect.extras, *([tr("hit {hit:+}", hit=effect.hit)] if effect.hit else [])]
            more += [tr("chain {chain}", chain=effect.chain)] if effect.chain and isinstance(effect.chain, int) else []
            return ", ".join([f"{effect.type} {effect.damage}", *more])
        case vocabulary.Move():
            return (
                tr("move {least}–{by}", least=effect.least, by=effect.by)
                if effect.least
                else tr("move {by}", by=effect.by)
            )
        case vocabulary.Adjust() | vocabulary.HinderMove() | vocabulary.Defend() if effect.by:
            return f"{effect.do.replace('-', ' ')} {effect.by}"
        case vocabulary.Boost():
            return tr("damage +{by}", by=effect.by)
        case vocabulary.Modify():
            return f"{effect.stat.replace('-ap', ' AP')} {effect.by:+}"
        case vocabulary.Stagger():
            return "stagger"
        case vocabulary.Spine():
            return tr("−1 cost next Count")
    return ""


def strength(unit: Combatant) -> str:
    return plural(unit.strength, unit.made_of)
