"""What the players changed by agreement, in words."""

from typing import assert_never

from engine.common.markup import bold, listing
from rules.voidsiege.model import correction_events as events
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.correction_events import CorrectionEvent, Tally
from rules.voidsiege.model.geometry import spot
from rules.voidsiege.model.rule_entries import house

_CORRECTED = bold("Corrected:")
_TALLIES: dict[Tally, str] = {"points": "CP", "vp": "VP", "threat": "threat points"}


def sentence(event: CorrectionEvent) -> str:
    match event:
        case events.FigureCorrected():
            return f"{_CORRECTED} {event.unit}'s {event.figure} {event.before} → {event.after}."
        case events.TallyCorrected():
            return f"{_CORRECTED} {SIDES[event.seat]}'s {_TALLIES[event.tally]} {event.before} → {event.after}."
        case events.PlaceCorrected():
            return f"{_CORRECTED} {event.unit} is at {spot(event.at)}."
        case events.RestrictionsCorrected():
            return f"{_CORRECTED} {event.unit} is restricted from {listing(event.restrictions)}."
        case events.StatsCorrected():
            return f"{_CORRECTED} {event.unit} has {event.typed}."
        case events.UnitAdded():
            return f"{_CORRECTED} {event.unit} joins {SIDES[event.seat]} at {spot(event.at)}."
        case events.SightRuled(seen=True):
            return f"{_CORRECTED} {event.unit} and {event.other} can see each other, until either moves."
        case events.SightRuled():
            return f"{_CORRECTED} {event.unit} and {event.other} cannot see each other, until either moves."
        case events.ScoreEntered(points=0):
            return f"{SIDES[event.seat]} scores nothing, and has {event.total} VP."
        case events.ScoreEntered():
            return f"{SIDES[event.seat]} scores {event.points:+} VP, now {event.total}."
        case events.ScoreReopened():
            return f"This turn's VP are taken back, so Red has {event.vp[0]} and Blue has {event.vp[1]}."
        case events.UnitDestroyed():
            return bold(f"{event.unit} destroyed.")
        case events.TurnCorrected():
            return f"{_CORRECTED} it is turn {event.turn}."
        case events.Amended():
            return _amended(event)
        case _:
            assert_never(event)


def _amended(event: events.Amended) -> str:
    lines = [bold(f"This table's own rules{house(event.rule)}:")]
    for name, keys in event.commands.items():
        changes = "; ".join(f"{key} {_value(value)}" for key, value in keys.items())
        lines.append(f"{name}: {changes}" if changes else f"{name}: added")
    if event.terrain:
        lines.append(f"Terrain: {', '.join(event.terrain)}")
    return "\n".join(lines)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_value(each)} for its {phase}" for phase, each in value.items())
    if isinstance(value, list):
        return ", ".join(value) or "none"
    return str(value).lower()
