"""Bringing a battle that an earlier release saved up to today's format."""

from typing import Any


def to_format_2(snapshot: dict[str, Any]) -> None:
    for declared in snapshot["state"]["exchange"]["declared"]:
        _list_boosts(declared)


def _list_boosts(declared: dict[str, Any]) -> None:
    """Format 1 allowed one Schism token, and gave all of an attack's locks one Force."""
    stat, roll = declared.pop("schism"), declared.pop("schism_roll")
    declared["boosts"] = [{"stat": stat, "roll": roll}] if stat else []
    if attack := declared["attack"]:
        del attack["extra_dice"]
        attack["volleys"] = [{"dice": 0, "extra_force": attack.pop("extra_force"), "locks": attack.pop("locks")}]
