"""The Necromancer's corrections, in words."""

from engine.common.language import later
from rules.nechronica.model import events
from rules.nechronica.model.words import listing, tr
from rules.nechronica.views import phrases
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
    "reinforcements": later("reinforcements"),
    "enter": later("{unit} joins the battle"),
    "remove": later("{unit} is off the field"),
    "merge": later("{name} merges into {unit}: {count} members, at the lower AP, {after}"),
    "clock": later("it is Round {after}, Count {count}"),
}
_ENDINGS = {
    "victory": later("the battle ends in victory"),
    "defeat": later("the battle ends in defeat"),
    "escape": later("the battle ends in escape"),
}
_CHECKS = ("action-check", "staked-check", "madness-check")


def sentence(event: events.Corrected) -> str:
    parts = phrases.parts(event.parts) if event.parts else phrases.amount(event.count, "part")
    message = _ENDINGS[event.name] if event.what == "end" else _SENTENCES[event.what]
    ruling = tr(message, **dict(event) | {"parts": parts, "units": listing(event.units)})
    mark = "" if event.rule == "nc.ruling.correction" else house(event.rule)
    if event.what in _CHECKS:
        return tr("**The Necromancer calls:** {check}{mark}.", check=ruling, mark=mark)
    return tr("**The Necromancer rules:** {ruling}{mark}.", ruling=ruling, mark=mark)
