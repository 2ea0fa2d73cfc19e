"""Reading what an earlier release saved: battles are brought up to today's format, and so are logged events."""

from typing import Any

from engine.common.language import ENGLISH, speaking
from engine.common.markup import bold
from rules.nechronica.model.facts import Bonus
from rules.nechronica.views.descriptions import house
from rules.nechronica.views.facts import arithmetic

_CHANGES = {  # not shown
    "arrives": "{unit} enters {detail}",
    "asks": "{unit} asks {detail} to pay for her",
    "barred": "{unit} cannot try to escape again this Round",
    "boon": "{unit} has {detail}",
    "broken-hearted": "{unit} has no room for more madness, and is Broken-Hearted",
    "cancelled": "{unit}'s {detail} is cancelled",
    "discount": "{unit}'s next Action costs {detail} less",
    "escapes": "{unit} escapes from the battle",
    "fetter": "{unit}'s fetter toward {detail}",
    "hindered": "{unit}'s move is cut by {detail}",
    "ignores": "{unit} ignores {detail}",
    "inspired": "{unit} may give +{detail} to a sister making the same check; the Necromancer applies it with /ref",
    "manual": "The Necromancer has applied {unit}'s {detail}",
    "misfire": "The attack lands on {unit}{detail}",
    "no-room": "There is no room on the field for another {unit}",
    "pays": "{unit} pays with {detail}",
    "refreshed": "{unit} can use {detail} again",
    "refuses": "{unit} does not give {detail}",
    "repaired": "{unit} repairs {detail}",
    "spine": "{unit} has a discount of {detail} on the next Count",
    "stopped": "{unit} stays in {detail}",
    "too-few": "{unit} had too few members, so nothing arrives",
    "transforms": "{unit} gives way to {detail}",
    "tuned": "{unit} can use {detail} this Round",
    "unharmed": "{unit} takes no damage{detail}",
    "went-mad": "{unit} goes mad: {detail}",
    "withdraws": "{unit} leaves the field",
}


def to_format_2(snapshot: dict[str, Any]) -> None:
    agenda = []
    for step in snapshot["agenda"]:
        if step["step"] == "damage-timing":  # In format 1 it put the next step on the agenda itself.
            agenda.append({"step": "apply-damage"})
        agenda.append(step)
        if step["step"] == "resolve-next":  # In format 1 one step resolved both Rapids and Actions.
            agenda.append({"step": "resolve-rapids"})
        if "window" in step:
            _keep_standing_passes(step, snapshot)
    snapshot["agenda"] = agenda
    for orders in snapshot["orders"].values():
        _renew_recommended(orders)


def _renew_recommended(orders: dict[str, Any]) -> None:
    """Format 1's recommended set passed useful options, such as Protect. Whoever took it gets today's."""
    habits = {order["name"]: order for order in orders["standing"] if order["do"] == "habit"}
    if {"close-calls", "guard", "threats", "defaults", "chain"} <= set(habits):
        habits["close-calls"]["name"] = "worth-asking"
        orders["standing"] = [
            order for order in orders["standing"] if order not in (habits["guard"], habits["threats"])
        ]


def read_old_event(event: Any) -> Any:
    """Format 1 kept part of some events as a sentence. The facts are lost, so the sentence is quoted."""
    words = _format_1_sentence(event) if isinstance(event, dict) else None
    if words is None:
        return event
    return {"event": "quoted", "rule": event["rule"], "depth": event["depth"], "words": words}


def _keep_standing_passes(step: dict[str, Any], snapshot: dict[str, Any]) -> None:
    """Format 1 kept views as words. A pass is known to stand only in the open prompt, if its seat is not awaited."""
    is_open = snapshot["prompt"] and step is snapshot["agenda"][-1]
    standing = [seat for seat in step["window"]["passed"] if is_open and seat not in snapshot["prompt"]["asks"]]
    step["window"]["passed"] = dict.fromkeys(standing)


def _format_1_sentence(event: dict[str, Any]) -> str | None:  # not shown
    match event:
        case {"event": "declared", "aimed": str()}:
            return _declared(event)
        case {"event": "resolving", "aimed": str()}:
            return _resolving(event)
        case {"event": "failed", "reason": reason}:
            return f"{event['name']} fails{house(event['rule'])}. {reason} Its cost stays paid."
        case {"event": "rolled", "prospect": str(prospect)}:
            lead = f"{event['unit']}'s {event['kind']} check:" if event["first"] else "Now"
            with speaking(ENGLISH):  # It was written in English, and may be saved again.
                total = arithmetic(event["dice"], [Bonus(*bonus) for bonus in event["bonuses"]])
            return f"{lead} {total}, {prospect}."
        case {"event": "threatened", "harm": [str(), *_] as harm}:
            return f"{'Coming' if event['first'] else 'Now'}{house(event['rule'])}: {'; '.join(harm)}."
        case {"event": "affected", "detail": str()}:
            return _CHANGES[event["change"]].format_map(event).rstrip(".") + f"{house(event['rule'])}."
        case {"event": "corrected", "words": words}:
            mark = "" if event["rule"] == "nc.ruling.correction" else house(event["rule"])
            return f"{bold('The Necromancer rules:')} {words}{mark}."
    return None


def _declared(event: dict[str, Any]) -> str:  # not shown
    verb = {"action": "declares", "rapid": "answers with"}.get(event["timing"], "uses")
    option = f" ({event['option']})" if event["option"] else ""
    paid = f" AP {event['ap'] + event['cost']} → {event['ap']}." if event["cost"] else ""
    said = f" “{event['say']}”" if event["say"] else ""
    return f"{event['unit']} {verb} {bold(event['name'])}{house(event['rule'])}{option}{event['aimed']}.{paid}{said}"


def _resolving(event: dict[str, Any]) -> str:  # not shown
    title = bold(f"{event['unit']}: {event['name']}") + event["aimed"]
    if event["how"] not in ("action", "rapid"):
        return f"▸ {title} ({event['how'].title()}{house(event['rule'])})."
    why = {"rapid": " Rapids resolve first, newest first.", "action": " The newest Action resolves first."}
    return f"▸ {title}.{why[event['how']]}" if event["ahead_of"] else f"▸ {title}."
