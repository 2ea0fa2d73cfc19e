"""Reading what an earlier release saved: battles are brought up to today's format, and so are logged events."""

from typing import Any

from engine.common.markup import bold
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.words import tr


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


def _format_1_sentence(event: dict[str, Any]) -> str | None:
    match event:
        case {"event": "failed", "reason": reason}:
            return tr(
                "The {event} fails{house}. {reason} The point stays spent.",
                event=event["part"],
                house=house(event["rule"]),
                reason=reason,
            )
        case {"event": "special", "words": words}:
            rolls = tr(" rolls [{event}]", event=" ".join(map(str, event["dice"]))) if event["dice"] else ""
            return f"{event['unit']}{rolls}: {words}{house(event['rule'])}."
        case {"event": "instructed", "words": words}:
            return f"{words}{house(event['rule'])}."
        case {"event": "scored", "reason": reason}:
            return tr(
                "{sides} {reason}: {event:+} VP, now {other_event}.",
                sides=SIDES[event["seat"]],
                reason=reason,
                event=event["points"],
                other_event=event["total"],
            )
        case {"event": "amended", "changes": changes}:
            return "\n".join([bold(tr("This table's own rules{house}:", house=house(event["rule"]))), *changes])
        case {"event": "corrected", "words": words}:
            return tr("**Corrected:** {words}.", words=words)
    return None
