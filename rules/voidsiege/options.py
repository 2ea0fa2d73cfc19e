"""What can be declared now, found by putting candidates to `Declaring.plan`."""

import math
from collections.abc import Iterator

from engine.answers import Declaration, Suggestion
from engine.names import find
from engine.refusal import Refusal
from engine.text import HOUSE
from rules.voidsiege import queries
from rules.voidsiege.commands import Command
from rules.voidsiege.destinations import headings
from rules.voidsiege.geometry import inches, spot
from rules.voidsiege.legality import Declaring
from rules.voidsiege.model import Declared


def legal(declaring: Declaring, draft: Declaration | None = None) -> Iterator[Declaration]:
    """One acceptable declaration for each command, unit and target that agrees with `draft`. Lazy."""
    draft = draft or Declaration()
    for name in [draft.command] if draft.command else _command_names(declaring):
        wish = draft.but(command=name)
        try:
            command, charge = declaring.command(wish)
        except Refusal:
            continue
        if not declaring.valid_triggers(command):
            continue
        if command.needs_unit:
            for unit in _narrowed(declaring.units(), draft.unit):
                yield from _for_unit(declaring, command, charge, wish.but(unit=unit))
        elif _planned(declaring, wish):
            yield wish


def suggest(declaring: Declaring, draft: Declaration, field: str) -> list[Suggestion]:
    found = []
    for value in _candidates(declaring, draft, field):
        wish = next(legal(declaring, draft.but(**{field: value})), None)
        planned = wish and _planned(declaring, wish)
        if planned and (field == "command" or getattr(planned, field) is not None):
            found.append(Suggestion(value, _note(declaring, planned, field)))
    if field == "command":
        found.sort(key=lambda suggestion: suggestion.note != "first")
    return found


def when(declaring: Declaring, command: Command) -> str:
    """Whether a response would resolve first or after."""
    first = declaring.original and queries.timing(command, declaring.original) != "default"
    return "first" if first else "after"


def gist(command: Command, charge: bool = False, mark: str = HOUSE) -> str:
    """What a command does, in a few words that its name does not give. `mark` follows a house ruling."""
    words = []
    if command.move:
        words.append("go up to its Move" if command.move == 1 else f"go up to {command.move:g}× its Move")
    if charge:
        words.append("fight")
    elif command.attack:
        words.append("fire at full rate" if command.attack == "shoot" else "fire one die a model, locking on 1")
    if command.effect:
        words.append("recover losses" if command.effect == "rally" else "+1 Resolve, no criticals")
    ruled = charge or {"move", "attack", "effect"} & set(command.ruled)
    return (", then ".join(words) or "spend a point") + (mark if ruled else "")


def _for_unit(declaring: Declaring, command: Command, charge: bool, wish: Declaration) -> Iterator[Declaration]:
    unit = declaring.battle.units[wish.unit or ""]
    try:
        declaring.check_eligible(command, unit)
    except Refusal:
        return
    for target in _narrowed(declaring.targets(), wish.target) if command.attack or charge else [None]:
        places: list[str | None] = [wish.to]
        if command.move and not charge and not wish.to:
            places = [f"toward {target}", "stay"] if target else ["stay"]
        attempts = (wish.but(target=target, to=place) for place in places)
        if found := next((attempt for attempt in attempts if _planned(declaring, attempt)), None):
            yield found


def _command_names(declaring: Declaring) -> list[str]:
    return [*declaring.battle.commands, *([] if declaring.original else declaring.charges())]


def _narrowed(names: list[str], typed: str | None) -> list[str]:
    return names if typed is None else [name for name in [find(typed, names)] if name]


def _planned(declaring: Declaring, wish: Declaration) -> Declared | None:
    try:
        return declaring.plan(wish)
    except Refusal:
        return None


def _candidates(declaring: Declaring, draft: Declaration, field: str) -> list[str]:
    if field == "command":
        return _command_names(declaring)
    if field in ("unit", "target"):
        return declaring.units() if field == "unit" else declaring.targets()
    example = next(legal(declaring, draft.but(**{field: None})), None)
    if example is None or example.unit is None:
        return []
    unit = declaring.battle.units[example.unit]
    if field == "to":
        return [f"toward {example.target}"] if declaring.command(example)[1] else list(headings(declaring.battle, unit))
    return [weapon.name for weapon in unit.profile.weapons] if field == "weapon" else []


def _note(declaring: Declaring, planned: Declared, field: str) -> str:
    battle, command = declaring.battle, declaring.battle.commands[planned.command]
    if field == "command":
        # A menu has no footnote to explain the mark.
        return when(declaring, command) if declaring.original else gist(command, planned.charge, " (house ruling)")
    unit = battle.actor(planned)
    if field == "unit":
        return f"{unit.models} of {unit.profile.models}, at {spot(unit.at)}"
    if field == "target":
        target = battle.target(planned)
        return f"{inches(math.dist(unit.at, target.at))} away, {target.models} of {target.profile.models}"
    if field == "to" and planned.to:
        return f"{inches(math.dist(unit.at, planned.to))}, to {spot(planned.to)}"
    return f"Force {unit.weapon(planned.weapon).force}" if planned.weapon else ""
