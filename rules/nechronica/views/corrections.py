"""The Necromancer's corrections, in words."""

from engine.common.language import later
from engine.common.markup import bold
from rules.nechronica.model import events
from rules.nechronica.model.words import listing, tr, trn
from rules.nechronica.views.descriptions import house

_SENTENCES: dict[events.Ruling, str] = {
    "secret": later("a change to something that is not in the battle yet"),
    "ap": later("{unit}'s AP {before} → {after}"),
    "members": later("{unit}'s members {before} → {after}"),
    "base_ap": later("{unit}'s base AP {before} → {after}"),
    "threat": later("{unit}'s Threat {before} → {after}"),
    "memories": later("{unit}'s Memory Fragments {before} → {after}"),
    "hidden": later("{unit} is hidden"),
    "not-hidden": later("{unit} is not hidden"),
    "broken-hearted": later("{unit} is Broken-Hearted"),
    "not-broken-hearted": later("{unit} is not Broken-Hearted"),
    "broken": later("broken on {unit}: {parts}"),
    "repaired": later("repaired on {unit}: {parts}"),
    "spent": later("spent on {unit}: {parts}"),
    "refreshed": later("refreshed on {unit}: {parts}"),
    "area": later("{unit} is in {name}"),
    "madness": later("{unit}'s madness toward {name} {before} → {after}"),
    "fetter": later("{unit}'s fetter toward {name} is {type}"),
    "action-check": later("an action check for {units}"),
    "staked-check": later("an action check for {units}, staking {parts}"),
    "madness-check": later("a madness check for {units}"),
    "result": later("the result is {after}"),
    "damage": later("{unit} takes {after} damage"),
    "reinforcements": "reinforcements",
    "enter": later("{unit} joins the battle"),
    "remove": later("{unit} is off the field"),
    "merge": later("{name} merges into {unit}: {count} members, at the lower AP, {after}"),
    "clock": later("it is Round {after}, Count {count}"),
    "end": later("the battle ends in {name}"),
}
_CHECKS = ("action-check", "staked-check", "madness-check")


def sentence(event: events.Corrected) -> str:
    parts = listing(event.parts) if event.parts else trn("{n} part", "{n} parts", event.count)
    words = _SENTENCES[event.what].format_map(dict(event) | {"parts": parts, "units": listing(event.units)})
    mark = "" if event.rule == "nc.ruling.correction" else house(event.rule)
    lead = tr("The Necromancer calls:") if event.what in _CHECKS else tr("The Necromancer rules:")
    return f"{bold(lead)} {words}{mark}."
