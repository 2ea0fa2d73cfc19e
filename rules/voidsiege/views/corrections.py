"""What the players changed by agreement, in words."""

from typing import assert_never

from engine.common.language import keyword, later
from engine.common.markup import bold
from rules.voidsiege.model import correction_events as events
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.correction_events import CorrectionEvent, Tally
from rules.voidsiege.model.geometry import spot
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.words import listing, series, shown, tr

_TALLIES: dict[Tally, str] = {"points": "CP", "vp": "VP", "threat": later("threat points")}


def sentence(event: CorrectionEvent) -> str:
    match event:
        case events.FigureCorrected():
            return _changed(event.unit, keyword(event.figure), event.before, event.after)
        case events.TallyCorrected():
            return _changed(SIDES[event.seat], tr(_TALLIES[event.tally]), event.before, event.after)
        case events.PlaceCorrected():
            return tr("**Corrected:** {unit} is at {spot}.", unit=event.unit, spot=spot(event.at))
        case events.RestrictionsCorrected(restrictions=[]):
            return tr("**Corrected:** {unit} has no restrictions.", unit=event.unit)
        case events.RestrictionsCorrected():
            return tr(
                "**Corrected:** {unit} is restricted from {restrictions}.",
                unit=event.unit,
                restrictions=listing(event.restrictions),
            )
        case events.StatsCorrected():
            return tr("**Corrected:** {unit} has {typed}.", unit=event.unit, typed=event.typed)
        case events.UnitAdded():
            return tr(
                "**Corrected:** {unit} joins {side} at {spot}.",
                unit=event.unit,
                side=SIDES[event.seat],
                spot=spot(event.at),
            )
        case events.SightRuled(seen=True):
            return tr(
                "**Corrected:** {unit} and {other} can see each other, until either moves.",
                unit=event.unit,
                other=event.other,
            )
        case events.SightRuled():
            return tr(
                "**Corrected:** {unit} and {other} cannot see each other, until either moves.",
                unit=event.unit,
                other=event.other,
            )
        case events.ScoreEntered(points=0):
            return tr("{side} scores nothing, and has {total} VP.", side=SIDES[event.seat], total=event.total)
        case events.ScoreEntered():
            return tr(
                "{side} scores {points:+} VP, now {total}.",
                side=SIDES[event.seat],
                points=event.points,
                total=event.total,
            )
        case events.ScoreReopened():
            return tr(
                "This turn's VP are taken back, so Red has {red} and Blue has {blue}.",
                red=event.vp[0],
                blue=event.vp[1],
            )
        case events.UnitDestroyed():
            return bold(tr("{unit} destroyed.", unit=event.unit))
        case events.TurnCorrected():
            return tr("**Corrected:** it is turn {turn}.", turn=event.turn)
        case events.Amended():
            return _amended(event)
        case _:
            assert_never(event)


def _changed(owner: str, figure: str, before: int, after: int) -> str:
    return tr(
        "**Corrected:** {owner}'s {figure} {before} → {after}.", owner=owner, figure=figure, before=before, after=after
    )


def _amended(event: events.Amended) -> str:
    lines = [bold(tr("This table's own rules{mark}:", mark=house(event.rule)))]
    for name, keys in event.commands.items():
        changes = "; ".join(f"{key} {_value(value)}" for key, value in keys.items())
        lines.append(f"{shown(name)}: {changes}" if changes else tr("{name}: added", name=name))
    if event.terrain:
        lines.append(tr("Terrain: {terrain}", terrain=series(event.terrain)))
    return "\n".join(lines)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(
            tr("{value} for its {phase}", value=_value(each), phase=phase) for phase, each in value.items()
        )
    if isinstance(value, list):
        return series(value or ["none"])
    return str(value).lower()
