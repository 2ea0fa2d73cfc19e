"""Reading what an earlier release saved: battles are brought up to today's format, and so are logged events."""

from typing import Any

from engine.common.markup import bold
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.rule_entries import house


def to_format_2(snapshot: dict[str, Any]) -> None:
    for declared in snapshot["state"]["exchange"]["declared"]:
        _list_boosts(declared)
    _resolve_after_window(snapshot["agenda"])


def read_old_event(event: Any) -> Any:
    """Format 1 kept part of some events as a sentence. The facts are lost, so the sentence is quoted."""
    words = _format_1_sentence(event) if isinstance(event, dict) else None
    return event if words is None else {"event": "quoted", "rule": event["rule"], "words": words}


def _list_boosts(declared: dict[str, Any]) -> None:
    """Format 1 allowed one Schism token, and gave all of an attack's locks one Force."""
    stat, roll = declared.pop("schism"), declared.pop("schism_roll")
    declared["boosts"] = [{"stat": stat, "roll": roll}] if stat else []
    if attack := declared["attack"]:
        del attack["extra_dice"]
        attack["volleys"] = [{"dice": 0, "extra_force": attack.pop("extra_force"), "locks": attack.pop("locks")}]


def _resolve_after_window(agenda: list[dict[str, Any]]) -> None:
    """In format 1 a window put the resolution on the agenda only as it closed."""
    if agenda and agenda[-1]["step"] == "response-window":
        agenda[-1:-1] = [{"step": "resolve-response"}, {"step": "resolve-original"}]


def _format_1_sentence(event: dict[str, Any]) -> str | None:  # not shown
    """Format 1 logged English words in place of facts, so these lines stay in English."""
    match event:
        case {"event": "failed", "reason": reason}:
            return f"The {event['part']} fails{house(event['rule'])}. {reason} The point stays spent."
        case {"event": "special", "words": words}:
            rolls = f" rolls [{' '.join(map(str, event['dice']))}]" if event["dice"] else ""
            return f"{event['unit']}{rolls}: {words}{house(event['rule'])}."
        case {"event": "instructed", "words": words}:
            return f"{words}{house(event['rule'])}."
        case {"event": "scored", "reason": reason}:
            return f"{SIDES[event['seat']]} {reason}: {event['points']:+} VP, now {event['total']}."
        case {"event": "amended", "changes": changes}:
            return "\n".join([bold(f"This table's own rules{house(event['rule'])}:"), *changes])
        case {"event": "corrected", "words": words}:
            return f"{bold('Corrected:')} {words}."
    return None
