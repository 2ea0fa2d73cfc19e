"""Nechronica for those who only want an answer. Stat lines come from the catalogue that the referee plays."""

from collections import Counter
from functools import cache, lru_cache

from engine.common.language import later, sentences, spoken
from engine.common.markup import HOUSE
from engine.common.rule_entries import Rule, with_questions
from engine.common.settings import Settings
from engine.game.ruleset import AnyRuleset
from engine.parts.lookups import Lookups, Rolled, Verdict
from engine.timing.dice import Roller
from rules.nechronica.lookup import bcdice, timing_answers
from rules.nechronica.lookup.terms import entry_id
from rules.nechronica.mechanics import modifiers
from rules.nechronica.model import catalogue, spellings, vocabulary
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import Enemy, Profile
from rules.nechronica.model.settings import NechronicaSettings
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.model.words import shown, shown_class, tr
from rules.nechronica.rosters import files
from rules.nechronica.views import descriptions

_CORE, _SUPPLEMENT = later("Core rulebook, by way of fan data"), later("Dance of Distortion, by way of fan data")
_FETTERS = later("BCDice; official errata; fan data")
_RULED_AP = "Mount"
_CREDITS = {  # not shown
    "Anticipate": later(
        "Core rulebook, by way of fan data; Resolution Guide (Rapids only); official FAQ (the wider reading)"
    ),
    "Trauma Switch": later("Players' sheets; fan data"),
    **dict.fromkeys(("Puppeteer", "Berserker"), later("One player's sheet; official FAQ, in part")),
    **dict.fromkeys(
        ("Fallen Warrior", "Carrion Bug", "Monster", "Goliath", "Valkyrie", "Zombie Queen"),
        later("Fan data; players' sheets"),
    ),
    **dict.fromkeys(
        ("Marionette", "Phobia", "Reanimator", "Oracle"), later("Fan data, with parts from Dance of Distortion")
    ),
    _RULED_AP: later("Fan data, with a part from Dance of Distortion; house ruling (max AP, 1 below the data's)"),
    "Hiruko": later("The supplement 箱庭の物語, by way of players' sheets"),
}
"""The maneuvers and enemies that the usual credit would overstate."""
_NOTES = {
    "Anticipate": later(
        "The publisher reads it more widely than the Resolution Guide, and lets it cancel Check and "
        "Damage maneuvers too. The setting anticipate, off by default, allows that."
    )
}
_CATEGORIES = {
    "basic": later("Basic part"),
    "armament": later("Armament"),
    "mutation": later("Mutation"),
    "enhancement": later("Enhancement"),
    "treasure": later("Treasure"),
    "pawn": later("Pawn part"),
}
_EFFECTS = {
    "move": "nc.fx.move",
    "hinder-move": "nc.fx.hinder-move",
    "defend": "nc.fx.defend",
    "repair": "nc.fx.repair",
}
_EFFECTS |= {
    "support": "nc.check.support",
    "hinder": "nc.check.support",
    "borrow": "nc.use.retimed",
    "spine": "nc.fx.spine",
}
_EFFECTS |= {"protect": "nc.fx.protect", "strip": "nc.fx.meat-shield", "cancel": "nc.ruling.anticipate-option"}
_TIMINGS = {"auto": "nc.auto.immediate", "action": "nc.action.declare", "rapid": "nc.rapid.declare"}


class NechronicaLookups(Lookups):
    def __init__(self, ruleset: AnyRuleset) -> None:
        self._ruleset = ruleset

    def entries(self) -> list[Rule]:
        return _entries(spoken())

    def other_names(self, name: str) -> tuple[str, ...]:
        return spellings.other_names(name)

    def synonyms(self) -> dict[str, str]:
        return _synonyms()

    def timing_names(self) -> list[str]:
        return [name for name, maneuver in catalogue.maneuvers().items() if maneuver.windows]

    def knows(self, name: str) -> bool:
        return catalogue.find_maneuver(name) is not None

    def timing(self, command: str | None, response: str | None, edition: str | None) -> str:
        return _timing(self._ruleset, command, response, spoken())

    def verdict(self, question: str, settings: Settings | None) -> Verdict | None:
        from rules.nechronica.lookup import verdicts  # It is large, and no worker needs it.

        table = settings if isinstance(settings, NechronicaSettings) else NechronicaSettings()
        return verdicts.decide(self._ruleset, question, table)

    def own_dice(self, expression: str, roller: Roller, at_home: bool) -> Rolled | None:
        return bcdice.roll(expression, roller, at_home)


@lru_cache(maxsize=512)
def _timing(ruleset: AnyRuleset, command: str | None, response: str | None, language: str) -> str:
    return timing_answers.answer(ruleset, command, response)


def _gloss(entry: Maneuver | Enemy) -> list[str]:
    """The Japanese name, unless that is the title already."""
    return [] if shown(entry.name) == entry.japanese else [entry.japanese]


def _maneuver(entry: Maneuver) -> Rule:
    kind = tr("{group} skill", group=shown_class(entry.group)) if entry.group else tr(_CATEGORIES[entry.category])
    if entry.tier:
        kind = tr("{kind}, tier {tier}", kind=kind, tier=entry.tier)
    facts = [*_gloss(entry), kind, shown(entry.location) if entry.location else ""]
    see = [_EFFECTS[effect.do] for effect in entry.all_effects if effect.do in _EFFECTS]
    for strike in (effect for effect in entry.all_effects if isinstance(effect, vocabulary.Strike)):
        see += [f"nc.fx.{extra}" for extra in strike.extras if extra != "push"]
        if strike.chain:
            see.append("nc.fx.chain")
    if entry.manual:
        see.append("nc.ruling.manual")
    see.append(_TIMINGS.get(entry.timing, f"nc.{entry.timing}.window"))
    return Rule(
        id=entry_id("maneuver", entry.name),
        title=shown(entry.name),
        stats=" · ".join(filter(None, facts)),
        text=sentences(descriptions.full(entry), tr(_NOTES[entry.name]) if entry.name in _NOTES else ""),
        source=_CREDITS.get(entry.name, _SUPPLEMENT if entry.supplement else _CORE),
        aliases=[entry.japanese, *entry.aliases],
        see=list(dict.fromkeys(see)),
    )


def _enemy(entry: Enemy) -> Rule:
    unit = files.combatant(Profile.model_validate({"name": entry.name, "from": entry.name}), NECROMANCER)
    ap = modifiers.max_ap(Battle(units={unit.name: unit}), unit)
    parts = Counter((part.name, part.location, descriptions.full(part.maneuver)) for part in unit.parts)
    lines = [
        f"• {shown(name)}{f' ×{n}' if n > 1 else ''}{f' ({shown(at)})' if at else ''} · {words}"
        for (name, at, words), n in parts.items()
    ]
    source = _CREDITS.get(entry.name, _CORE)
    figures = {"ap": ap, "mark": HOUSE if entry.name == _RULED_AP else "", "threat": entry.threat}
    if entry.kind == "legion":
        strength = tr("max AP {ap}{mark} · Threat {threat} for five", **figures)
    else:
        strength = tr("max AP {ap}{mark} · Threat {threat} · {parts} parts", parts=unit.strength, **figures)
    stats = " · ".join([*_gloss(entry), shown(entry.kind.title()), strength])
    return Rule(
        id=entry_id("pawn", entry.name),
        title=shown(entry.name),
        stats=stats,
        text="\n".join(lines),
        source=source,
        aliases=[entry.japanese],
        see=[f"nc.enemy.{entry.kind}"],
    )


def _fetter(entry: Maneuver) -> Rule:
    rolls = [
        f"{bcdice.table_name(table)} {names.index(entry.name) + 1}"
        for table, names in catalogue.fetter_tables().items()
        if entry.name in names
    ]
    stats = " · ".join([*_gloss(entry), tr("Fetter"), *rolls])
    return Rule(
        id=entry_id("fetter", entry.name),
        title=shown(entry.name),
        stats=stats,
        text=tr("While it is mad: {text}", text=tr(entry.text)),
        source=_FETTERS,
        aliases=[entry.japanese],
        see=["nc.mad.cap"],
    )


@cache
def _entries(language: str) -> list[Rule]:
    """Where a rule and a maneuver share a name, the rule comes first and shows the maneuver's stats."""
    maneuvers = {each.name: _maneuver(each) for each in catalogue.maneuvers().values()}
    stats = {name: f"{each.stats} · {each.text}" for name, each in maneuvers.items()}
    rules = with_questions(catalogue.rules(), catalogue.text("questions"))
    return [
        *(rule.model_copy(update={"stats": stats.get(rule.title, "")}) for rule in rules),
        *maneuvers.values(),
        *map(_enemy, catalogue.enemies().values()),
        *map(_fetter, catalogue.fetters().values()),
    ]


@cache
def _synonyms() -> dict[str, str]:
    return catalogue.data("synonyms")
