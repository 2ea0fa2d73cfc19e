"""What the players changed by agreement, in words."""

from typing import assert_never

from engine.common.language import later
from engine.common.markup import bold
from rules.voidsiege.model import correction_events as events
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.correction_events import CorrectionEvent, Tally
from rules.voidsiege.model.geometry import spot
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.words import listing, tr

_CORRECTED = bold(later("Corrected:"))
_TALLIES: dict[Tally, str] = {"points": "CP", "vp": "VP", "threat": later("threat points")}


def sentence(event: CorrectionEvent) -> str:
    match event:
        case events.FigureCorrected():
            return f"{_CORRECTED} {event.unit}'s {event.figure} {event.before} → {event.after}."
        case events.TallyCorrected():
            return f"{_CORRECTED} {SIDES[event.seat]}'s {_TALLIES[event.tally]} {event.before} → {event.after}."
        case events.PlaceCorrected():
            return tr("{corrected} {unit} is at {spot}.", corrected=_CORRECTED, unit=event.unit, spot=spot(event.at))
        case events.RestrictionsCorrected():
            return tr(
                "{corrected} {unit} is restricted from {restrictions}.",
                corrected=_CORRECTED,
                unit=event.unit,
                restrictions=listing(event.restrictions),
            )
        case events.StatsCorrected():
            return tr("{corrected} {unit} has {typed}.", corrected=_CORRECTED, unit=event.unit, typed=event.typed)
        case events.UnitAdded():
            return tr(
                "{corrected} {unit} joins {sides} at {spot}.",
                corrected=_CORRECTED,
                unit=event.unit,
                sides=SIDES[event.seat],
                spot=spot(event.at),
            )
        case events.SightRuled(seen=True):
            return tr(
                "{corrected} {unit} and {other} can see each other, until either moves.",
                corrected=_CORRECTED,
                unit=event.unit,
                other=event.other,
            )
        case events.SightRuled():
            return tr(
                "{corrected} {unit} and {other} cannot see each other, until either moves.",
                corrected=_CORRECTED,
                unit=event.unit,
                other=event.other,
            )
        case events.ScoreEntered(points=0):
            return tr("{sides} scores nothing, and has {total} VP.", sides=SIDES[event.seat], total=event.total)
        case events.ScoreEntered():
            return tr(
                "{sides} scores {points:+} VP, now {total}.",
                sides=SIDES[event.seat],
                points=event.points,
                total=event.total,
            )
        case events.ScoreReopened():
            return tr(
                "This turn's VP are taken back, so Red has {vp} and Blue has {other_vp}.",
                vp=event.vp[0],
                other_vp=event.vp[1],
            )
        case events.UnitDestroyed():
            return bold(tr("{unit} destroyed.", unit=event.unit))
        case events.TurnCorrected():
            return tr("{corrected} it is turn {turn}.", corrected=_CORRECTED, turn=event.turn)
        case events.Amended():
            return _amended(event)
        case _:
            assert_never(event)


def _amended(event: events.Amended) -> str:
    lines = [bold(tr("This table's own rules{house}:", house=house(event.rule)))]
    for name, keys in event.commands.items():
        changes = "; ".join(f"{key} {_value(value)}" for key, value in keys.items())
        lines.append(f"{name}: {changes}" if changes else tr("{name}: added", name=name))
    if event.terrain:
        lines.append(tr("Terrain: {terrain}", terrain=", ".join(event.terrain)))
    return "\n".join(lines)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(
            tr("{value} for its {phase}", value=_value(each), phase=phase) for phase, each in value.items()
        )
    if isinstance(value, list):
        return ", ".join(value) or "none"
    return str(value).lower()
