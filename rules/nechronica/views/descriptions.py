"""Maneuvers in a few words, for prompts, menus, sheets and the trace."""

from engine.common.markup import HOUSE, plural
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.battle import Combatant
from rules.nechronica.model.maneuvers import Maneuver


def house(rule: str | None) -> str:
    return HOUSE if rule and catalogue.rules()[rule].house else ""


def cost(maneuver: Maneuver) -> str:
    words = [f"{maneuver.cost} AP"] if maneuver.cost else []
    words += [f"{maneuver.cost_madness} MP"] if maneuver.cost_madness else []
    words += [{"basic": "a basic part", "any": "a part"}[maneuver.cost_part]] if maneuver.cost_part else []
    return " + ".join(words) or "free"


def effect(maneuver: Maneuver) -> str:
    """The numbers, and the entry's own note where the numbers do not say it all."""
    numbers = [words for each in maneuver.effects if (words := _numbers(each))]
    if maneuver.text and not maneuver.has(vocabulary.Strike):
        return maneuver.text
    words = ", ".join(numbers or [each.do for each in maneuver.effects]) or (
        "" if maneuver.text else "no effect, but it can take a hit"
    )
    return f"{words}. {maneuver.text}".strip(". ")


def gist(maneuver: Maneuver) -> str:
    numbers = ", ".join(words for each in maneuver.effects if (words := _numbers(each)))
    return ", ".join(filter(None, ["manual" if maneuver.manual else numbers, cost(maneuver)]))


def full(maneuver: Maneuver) -> str:
    stats = [maneuver.timing.title()]
    if maneuver.timing != "auto" or cost(maneuver) != "free":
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
