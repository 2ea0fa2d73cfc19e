"""The Necromancer's corrections, in words."""

from engine.common.markup import bold, listing, plural
from rules.nechronica.model import events
from rules.nechronica.views.descriptions import house

_SENTENCES: dict[events.Ruling, str] = {
    "secret": "a change to something that is not in the battle yet",
    "ap": "{unit}'s AP {before} → {after}",
    "members": "{unit}'s members {before} → {after}",
    "base_ap": "{unit}'s base AP {before} → {after}",
    "threat": "{unit}'s Threat {before} → {after}",
    "memories": "{unit}'s Memory Fragments {before} → {after}",
    "hidden": "{unit} is hidden",
    "not-hidden": "{unit} is not hidden",
    "broken-hearted": "{unit} is Broken-Hearted",
    "not-broken-hearted": "{unit} is not Broken-Hearted",
    "broken": "broken on {unit}: {parts}",
    "repaired": "repaired on {unit}: {parts}",
    "spent": "spent on {unit}: {parts}",
    "refreshed": "refreshed on {unit}: {parts}",
    "area": "{unit} is in {name}",
    "madness": "{unit}'s madness toward {name} {before} → {after}",
    "fetter": "{unit}'s fetter toward {name} is {type}",
    "action-check": "an action check for {units}",
    "staked-check": "an action check for {units}, staking {parts}",
    "madness-check": "a madness check for {units}",
    "result": "the result is {after}",
    "damage": "{unit} takes {after} damage",
    "reinforcements": "reinforcements",
    "enter": "{unit} joins the battle",
    "remove": "{unit} is off the field",
    "merge": "{name} merges into {unit}: {count} members, at the lower AP, {after}",
    "clock": "it is Round {after}, Count {count}",
    "end": "the battle ends in {name}",
}
_CHECKS = ("action-check", "staked-check", "madness-check")


def sentence(event: events.Corrected) -> str:
    parts = listing(event.parts) if event.parts else plural(event.count, "part")
    words = _SENTENCES[event.what].format_map(dict(event) | {"parts": parts, "units": listing(event.units)})
    mark = "" if event.rule == "nc.ruling.correction" else house(event.rule)
    lead = "The Necromancer calls:" if event.what in _CHECKS else "The Necromancer rules:"
    return f"{bold(lead)} {words}{mark}."
