"""Maneuvers in a few words, for prompts, menus, sheets and the trace."""

from engine.common.language import commas, later, sentences, trc
from engine.common.markup import HOUSE
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.battle import Combatant
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.words import shown, text_of, tr
from rules.nechronica.views import phrases
from rules.nechronica.views.phrases import labelled, stopped, unstopped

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
    "trait": later("gives a lasting trait"),
    "defend": later("cancels an extra effect"),
    "sacrifice": later("gives up a Legion's members to lessen damage"),
    "reinforce": later("brings on more pawns"),
    "transform": later("gives way to a pawn in reserve"),
}
_ATTACKS = {
    "unarmed": later("unarmed {damage}"),
    "melee": later("melee {damage}"),
    "ranged": later("ranged {damage}"),
    "blast": later("blast {damage}"),
    "spirit": later("spirit {damage}"),
}
_AMOUNTS = {
    "support": later("support {by}"),
    "hinder": later("hinder {by}"),
    "hinder-move": later("hinder move {by}"),
    "defend": later("defend {by}"),
}
_STATS = {
    "max-ap": later("max AP {by:+}"),
    "check": later("check {by:+}"),
    "damage": later("damage {by:+}"),
    "defend": later("defend {by:+}"),
    "cost": later("cost {by:+}"),
    "range": later("range {by:+}"),
    "move": later("move {by:+}"),
    "needed": later("needed {by:+}"),
    "doublings": later("doublings {by:+}"),
}
_RANGES = {"self": later("range self"), "special": later("range special"), "path": later("range path")}
_PARTS_PAID = {"basic": later("a basic part"), "any": later("a part"), "itself": later("itself")}


def house(rule: str | None) -> str:
    return HOUSE if rule and catalogue.rules()[rule].house else ""


def cost(maneuver: Maneuver) -> str:
    return " + ".join(_costs(maneuver)) or trc("cost", "free")


def _costs(maneuver: Maneuver) -> list[str]:
    words = [trc("cost", "{ap} AP", ap=maneuver.cost)] if maneuver.cost else []
    words += [tr("the target's Threat in AP")] if maneuver.cost_threat else []
    if points := maneuver.cost_madness:
        each = maneuver.cost_each_fetter
        words.append(tr("{points} MP on each fetter", points=points) if each else tr("{points} MP", points=points))
    return words + ([tr(_PARTS_PAID[maneuver.cost_part])] if maneuver.cost_part else [])


def penalty(fetter_type: str) -> str:
    return text_of(catalogue.fetters()[fetter_type])


def effect(maneuver: Maneuver) -> str:
    """The numbers, and the entry's own note where the numbers do not say it all."""
    if maneuver.text and not maneuver.has(vocabulary.Strike):
        return text_of(maneuver)
    words = _all_numbers(maneuver) or commas(tr(_DOES[each.do]) for each in maneuver.effects)
    if maneuver.text:
        return unstopped(sentences(words and stopped(words), text_of(maneuver)))
    return words or tr("no effect, but it can take a hit")


def gist(maneuver: Maneuver) -> str:
    does = trc("maneuver", "manual") if maneuver.manual else _all_numbers(maneuver)
    return commas(filter(None, [does, cost(maneuver)]))


def full(maneuver: Maneuver) -> str:
    stats = [shown(maneuver.timing.title())]
    if maneuver.timing != "auto" or _costs(maneuver):
        reach = tr(_RANGES.get(maneuver.range) or later("range {range}"), range=maneuver.range)
        stats += [cost(maneuver), reach]
    manual = tr("Manual: the Necromancer applies it.") if maneuver.manual else ""
    return sentences(stopped(labelled(commas(stats), unstopped(effect(maneuver)))), manual)


def _all_numbers(maneuver: Maneuver) -> str:
    return commas(filter(None, map(_numbers, maneuver.effects)))


def _numbers(effect: vocabulary.AnyEffect) -> str:
    match effect:
        case vocabulary.Strike():
            more = [*map(shown, effect.extras), *([tr("hit {hit:+}", hit=effect.hit)] if effect.hit else [])]
            more += [tr("chain {chain}", chain=effect.chain)] if effect.chain and isinstance(effect.chain, int) else []
            return commas([tr(_ATTACKS[effect.type], damage=effect.damage), *more])
        case vocabulary.Move() if effect.least:
            return tr("move {least}–{by}", least=effect.least, by=effect.by)
        case vocabulary.Move():
            return tr("move {by}", by=effect.by)
        case vocabulary.Adjust() | vocabulary.HinderMove() | vocabulary.Defend() if effect.by:
            return tr(_AMOUNTS[effect.do], by=effect.by)
        case vocabulary.Boost():
            return tr(_STATS["damage"], by=effect.by)
        case vocabulary.Modify():
            return tr(_STATS[effect.stat], by=effect.by)
        case vocabulary.Stagger():
            return shown("stagger")
        case vocabulary.Spine():
            return tr("−1 cost next Count")
    return ""


def strength(unit: Combatant) -> str:
    return phrases.amount(unit.strength, unit.made_of)


def downfall(unit: Combatant) -> str:
    return tr("Annihilated") if unit.doll else trc("pawn", "destroyed")
