"""The log: one entry for each action, each bound to the one before by a hash."""

import hashlib
import hmac
import json
from collections.abc import Sequence
from typing import Any

from engine.common.stored import Stored
from engine.game.applying import Applied
from engine.game.ruleset import AnyRuleset
from engine.timing.dice import Roll
from engine.timing.events import Event, Undone

_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False, default=vars)


class Entry(Stored):
    """Kept as plain JSON, so that its hash still holds after the models have changed."""

    number: int
    at: int
    rules: str
    action: dict[str, Any] | None
    """Withheld from the export of a running game, since it can show standing orders and hidden parts."""
    seal: str
    """This hash binds the action into the chain without revealing it."""
    events: list[dict[str, Any]]
    rolls: list[Roll]
    hash: str = ""

    def digest(self, previous: str) -> str:
        public = {name: value for name, value in vars(self).items() if name not in ("action", "hash")}
        return hashlib.sha256(_canonical([previous, public])).hexdigest()

    def told(self, ruleset: AnyRuleset) -> list[Event]:
        return [ruleset.events.validate_python(event) for event in self.events]


def rules_version(ruleset: AnyRuleset) -> str:
    return f"{ruleset.name}/{ruleset.version}"


def seal(seed: str, number: int, action: dict[str, Any]) -> str:
    return hmac.digest(seed.encode(), _canonical(["action", number, action]), "sha256").hex()


def record(ruleset: AnyRuleset, seed: str, applied: Applied, number: int, previous: str) -> Entry:
    action = applied.action.model_dump(mode="json")
    entry = Entry(
        number=number,
        at=applied.action.at,
        rules=rules_version(ruleset),
        action=action,
        seal=seal(seed, number, action),
        events=[event.model_dump(mode="json") for event in applied.events],
        rolls=applied.rolls,
    )
    entry.hash = entry.digest(previous)
    return entry


def _canonical(value: object) -> bytes:
    return _CANONICAL.encode(value).encode()


def standing_events(ruleset: AnyRuleset, entries: Sequence[Entry]) -> list[Event]:
    """The events of these entries, without the undos and what they took back."""
    found: list[Event] = []
    for entry in standing(entries):
        events = entry.told(ruleset)
        if not any(isinstance(event, Undone) for event in events):
            found += events
    return found


def finished(entries: list[Entry]) -> list[str]:
    """Each declared command or maneuver that is over, oldest first."""
    return [event["name"] for entry in standing(entries) for event in entry.events if event["event"] == "finished"]


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """Leave out whatever an undo took back."""
    found: list[Entry] = []
    for entry in entries:
        for event in entry.events:
            if event["event"] == "undone":
                found = [each for each in found if each.number < event["since"]]
        found.append(entry)
    return found
