"""Where a move ends, from what the player typed as `to`."""

import math
import re
from collections.abc import Iterable, Iterator

from engine.common.language import sentences
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise
from rules.voidsiege.declaring import bearings
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model.battle import Battle, Unit
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.geometry import (
    SLACK,
    SQUARES,
    TABLE,
    EndOfMove,
    Point,
    along,
    approach,
    inches,
    on_table,
    spot,
    within,
)
from rules.voidsiege.model.words import find, hint, tr

STAY = "stay"
_SPACING = 2.0
_TENTHS = (0, -0.1, 0.1)
_NUMBER = r"(-?\d{1,9}(?:\.\d{1,9})?)"
_POINT = re.compile(rf"[(\[]?\s*{_NUMBER}\s*[,;、 ]\s*{_NUMBER}\s*[)\]]?")
_LENGTH = rf"{_NUMBER}\s*(?:\"|in\b|inch(?:es)?\b|インチ)?"
_HEADING = re.compile(rf"(?:{_LENGTH}\s+)?(?:(away from|away)\s+|(?:towards?|to)\s+)?(.+)", re.IGNORECASE)
_LENGTH_LAST = re.compile(rf"(.+?)\s*(?:{_LENGTH})?")
_TRAILING = re.compile(rf"(.+?)[\s,]+{_LENGTH}", re.IGNORECASE)


def landmarks(battle: Battle, unit: Unit) -> dict[str, tuple[Point, float]]:
    """What a unit can head for: where each is, and how far short of it to stop."""
    others = (other for other in battle.units.values() if other.present and other is not unit)
    nearest_foes_first = sorted(others, key=lambda o: (o.seat == unit.seat, math.dist(o.at, unit.at)))
    places = {each.name: each.at for each in battle.objectives} | {each.name: each.centre for each in battle.terrain}
    return {other.name: (other.at, _SPACING) for other in nearest_foes_first} | {n: (at, 0) for n, at in places.items()}


def toward(unit: Unit, other: Unit, reach: float) -> Point:
    return approach(unit.at, other.at, reach, _SPACING)


def heading_for(name: str) -> str:
    return f"toward {name}"  # not shown


def heading_from(name: str) -> str:
    return f"away from {name}"  # not shown


def headings(battle: Battle, unit: Unit) -> Iterator[str]:
    """Destinations to offer, likeliest first."""
    known = landmarks(battle, unit)
    units = [name for name in known if name in battle.units]
    names = [*(each.name for each in battle.objectives), *units[:10], *(piece.name for piece in battle.terrain[:10])]
    for name in names:
        yield heading_for(name)
        if name in battle.units and battle.units[name].seat != unit.seat:
            yield heading_from(name)
    yield STAY


def point(typed: str) -> Point:
    if square := find(typed, SQUARES):
        return SQUARES[square]
    found = _POINT.fullmatch(normalise(typed))
    if not found or not on_table(end := (float(found[1]), float(found[2]))):
        raise Refusal(
            tr(
                "“{typed}” is not a point on the table. Write x,y in inches, from 0 to {table:g}, or a square.",
                typed=typed,
                table=TABLE,
            )
        )
    return end


def destination(battle: Battle, unit: Unit, command: Command, typed: str) -> EndOfMove:
    words = normalise(typed)
    reach = battlefield.reach(unit, command)
    short_by = None
    bearing, pair = bearings.bearing(words), _POINT.fullmatch(words)
    written = (float(pair[1]), float(pair[2])) if pair else None
    if bearing and find(words, landmarks(battle, unit)):  # A unit or a hill may be called North.
        end, short_by, _ = _heading(battle, unit, words, reach)
    elif shifted := bearings.relative(unit.at, words):
        end = shifted
        # From 2,24, a player who writes -1,24 means a point off the table.
        if written and not within(unit.at, shifted, reach) and within(unit.at, written, reach):
            end = written
    elif bearing:
        end = along(unit.at, bearings.shifted(unit.at, bearing.way, TABLE), reach)
        short_by = "table-edge" if math.dist(unit.at, end) < reach - SLACK else None
    elif written:
        end = written
    elif find(words, [STAY]):
        end = unit.at
    else:
        end, short_by, _ = _heading(battle, unit, words, reach)
    if on_table(end) and within(unit.at, end, reach):
        return EndOfMove(end, short_by)
    limit = tr(
        "{unit} stands at {spot} and can {command} up to {inches}.",
        unit=unit.name,
        spot=spot(unit.at),
        command=command.name,
        inches=inches(reach),
    )
    if on_table(end):
        refusal = Refusal(
            tr("{spot} is {inches} away. {limit}", spot=spot(end), inches=inches(math.dist(unit.at, end)), limit=limit),
            command.source("move"),
        )
    else:
        refusal = Refusal(
            tr(
                "{spot} is off the table, which runs from 0 to {table:g}. {limit}",
                spot=spot(end),
                table=TABLE,
                limit=limit,
            ),
            "vs.gap.table",
        )
    refusal.nearest = spot(nearest_in_reach(unit.at, end, reach))
    raise refusal


def nearest_in_reach(start: Point, wanted: Point, reach: float) -> Point:
    """Return the point on the table and in reach that is nearest to the one wanted, to a tenth of an inch."""
    x, y = approach(start, (min(TABLE, max(0, wanted[0])), min(TABLE, max(0, wanted[1]))), reach)
    near = [(round(x + across, 1), round(y + down, 1)) for across in _TENTHS for down in _TENTHS]
    legal = (at for at in near if on_table(at) and within(start, at, reach))
    return min(legal, key=lambda at: math.dist(at, (x, y)), default=start)


def _other_names(battle: Battle) -> dict[str, Point]:
    """An objective with a name of its own also answers to its number, and to that name without “the”."""
    found: dict[str, Point] = {}
    for number, (site, objective) in enumerate(zip(battle.scenario.sites, battle.objectives, strict=False), 1):
        if site.name:
            names = f"Objective {number}", site.name.removeprefix("the ")  # not shown
            found |= dict.fromkeys(names, objective.at)
    return found


def _in_english(words: str, names: Iterable[str]) -> str | None:
    """Read a heading as another language shows it, with any length after it."""
    parts = None if words.isascii() else _LENGTH_LAST.fullmatch(words)
    found = parts and find(parts[1], [heading(name) for name in names for heading in (heading_for, heading_from)])
    return f"{parts[2] or ''} {found}".strip() if parts and found else None


def _heading(battle: Battle, unit: Unit, words: str, reach: float) -> EndOfMove:
    named = landmarks(battle, unit)
    known = named | {name: (at, 0.0) for name, at in (SQUARES | _other_names(battle)).items() if name not in named}
    heading = _HEADING.fullmatch(words)
    length, away, name = heading.groups() if heading and not find(words, known) else (None, None, words)
    if not find(name, known) and (trailing := _TRAILING.fullmatch(name)):
        name, length = trailing.groups()
    if (found := find(name, known)) is None:
        if english := _in_english(words, known):
            return _heading(battle, unit, english, reach)
        advice = tr(
            "“{typed}” is not a place. Write x,y in inches, a square, “north 4”, “+3,-2”, “toward NAME” or "
            "“away from NAME”.",
            typed=words,
        )
        raise Refusal(sentences(advice, hint(name, named)))
    goal, short = known[found]
    distance = abs(float(length)) if length else reach
    if away:
        end = along(unit.at, goal, -distance)
        cut_short = goal != unit.at and math.dist(unit.at, end) < distance - SLACK
        return EndOfMove(end, "table-edge" if cut_short else None)
    end = approach(unit.at, goal, distance, short)
    if within(end, goal, short):
        return EndOfMove(end, "spacing" if short else None)
    return EndOfMove(end, None if length else "reach")
