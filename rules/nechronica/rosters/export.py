"""A combatant as the shortest entry of a roster file that gives it back."""

from typing import Any

from engine.uploads.user_files import validate
from rules.nechronica.model.battle import Combatant, Part
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import Profile
from rules.nechronica.rosters.starters_and_carry import as_written

_BLANK = "Entrails"


def entry(unit: Combatant) -> dict[str, Any]:
    profile = validate(Profile, as_written(unit), unit.name)
    written = profile.model_dump(mode="json", exclude_defaults=True, exclude={"parts", "skills"})
    lists = {
        "parts": [_part(part) for part in unit.parts if not part.skill],
        "skills": [_part(part) for part in unit.parts if part.skill],
    }
    return written | {key: parts for key, parts in lists.items() if parts}


def _part(part: Part) -> dict[str, Any] | str:
    written = part.dump(include={"name", "location", "broken", "spent"}, exclude_defaults=True)
    if isinstance(part.like, Maneuver):
        return written | _home_made(part.like)
    if part.like:
        written["like"] = part.like
    return part.name if written.keys() == {"name"} else written


def _home_made(maneuver: Maneuver) -> dict[str, Any]:
    """It always has `effects`, so that nothing is filled in from its name or its text."""
    written = maneuver.model_dump(mode="json", exclude_defaults=True, exclude={"name", "location"})
    if not (maneuver.all_effects or maneuver.manual or maneuver.on) and (maneuver.text or maneuver.timing != "auto"):
        written["like"] = _BLANK  # Or its text would make it manual.
    return written | {"effects": written.get("effects", [])}
