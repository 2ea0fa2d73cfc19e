"""What can be declared now, found by putting candidates to `Declaring.plan`."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from engine.common.answers import Declaration, Suggestion
from engine.common.markup import HOUSE
from engine.common.names import find
from engine.common.refusal import Refusal
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.mechanics import resolution_order, special_rules
from rules.voidsiege.mechanics.destinations import headings
from rules.voidsiege.model.battle import Declared, opponent
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.geometry import inches, spot


def legal(declaring: Declaring, draft: Declaration | None = None) -> Iterator[Declaration]:
    """One acceptable declaration for each command, unit and target that agrees with `draft`. Lazy."""
    return (declaration for declaration, _ in _plans(declaring, draft or Declaration()))


def suggest(declaring: Declaring, draft: Declaration, field: str) -> list[Suggestion]:
    found = []
    for value in _candidates(declaring, draft, field):
        for _, planned in islice(_plans(declaring, draft.but(**{field: value})), 1):
            if field == "option":
                found.append(Suggestion(value))
            elif field == "command" or getattr(planned, field) is not None:
                found.append(Suggestion(value, _note(declaring, planned, field)))
    if field == "command":
        found.sort(key=lambda suggestion: suggestion.note != "first")
    return found


def when(declaring: Declaring, planned: Declared) -> str:
    """Whether a response would resolve first, together or after."""
    exchange = declaring.battle.exchange.model_copy(update={"declared": [declaring.original, planned]})
    doing = [
        p
        for p in resolution_order.sequence(declaring.battle.model_copy(update={"exchange": exchange}))
        if p.name in ("move", "effect", "lock")
    ]
    if any(part.why == "together" and part.of for part in doing):
        return "together"
    return "first" if doing and doing[-1].of == 0 else "after"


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
        effects = {"rally": "recover losses", "tap": "value an objective", "cap": "score it", "players": "your rule"}
        words.append(effects.get(command.effect, "+1 Resolve, no criticals"))
    ruled = charge or {"move", "attack", "effect"} & set(command.ruled)
    return (", then ".join(words) or "spend a point") + (mark if ruled else "")


def _plans(declaring: Declaring, draft: Declaration) -> Iterator[tuple[Declaration, Declared]]:
    for name in [draft.command] if draft.command else _command_names(declaring):
        declaration = draft.but(command=name)
        try:
            command, charge = declaring.command(declaration)
        except Refusal:
            continue
        if not declaring.valid_triggers(command):
            continue
        if command.needs_unit:
            for unit in _narrowed(declaring.units(), draft.unit, declaring.unnamed(declaring.seat)):
                yield from _for_unit(declaring, command, charge, declaration.but(unit=unit))
        else:
            yield from _first_accepted(declaring, [declaration])


def _for_unit(
    declaring: Declaring, command: Command, charge: bool, declaration: Declaration
) -> Iterator[tuple[Declaration, Declared]]:
    unit, attacks = declaring.battle.units.get(declaration.unit or ""), bool(command.attack or charge)
    extras = (
        [declaration.option]
        if declaration.option or unit is None
        else [None, *special_rules.options(unit, attacks, charge)]
    )
    unnamed = [] if declaring.original else declaring.unnamed(opponent(declaring.seat))
    for target in _narrowed(declaring.targets(), declaration.target, unnamed) if attacks else [None]:
        places: list[str | None] = [declaration.to]
        if command.move and not charge and not declaration.to and declaring.battle.measured:
            places = [f"toward {target}", "stay"] if target else ["stay"]
        attempts = (declaration.but(target=target, to=place, option=extra) for extra in extras for place in places)
        yield from _first_accepted(declaring, attempts)


def _command_names(declaring: Declaring) -> list[str]:
    charges = not declaring.original or declaring.battle.settings.charge_responses
    return [*declaring.battle.commands, *(declaring.charges() if charges else [])]


def _narrowed(names: list[str], typed: str | None, unnamed: list[str]) -> list[str]:
    if typed is None:
        return [*names, *unnamed]
    return [found] if (found := find(typed, names) or (typed if unnamed else None)) else []


def _first_accepted(declaring: Declaring, wishes: Iterable[Declaration]) -> list[tuple[Declaration, Declared]]:
    for declaration in wishes:
        with suppress(Refusal):
            return [(declaration, declaring.plan(declaration))]
    return []


def _candidates(declaring: Declaring, draft: Declaration, field: str) -> list[str]:
    if field == "command":
        return _command_names(declaring)
    if field in ("unit", "target"):
        return declaring.units() if field == "unit" else declaring.targets()
    example = next(legal(declaring, draft.but(**{field: None})), None)
    unit = declaring.battle.units.get(example.unit or "") if example else None
    if example is None or unit is None:
        return []
    if field == "option":
        extras = special_rules.options_in_full(unit, bool(example.target), declaring.command(example)[1])
        return ["none", *extras] if extras else []
    if not declaring.battle.measured:
        return []
    if field == "to":
        return [f"toward {example.target}"] if declaring.command(example)[1] else list(headings(declaring.battle, unit))
    return [weapon.name for weapon in unit.profile.weapons] if field == "weapon" else []


def _note(declaring: Declaring, planned: Declared, field: str) -> str:
    battle, command = declaring.battle, declaring.battle.commands[planned.command]
    if field == "command":
        # A menu has no footnote to explain the mark.
        return when(declaring, planned) if declaring.original else gist(command, planned.charge, " (house ruling)")
    if not battle.measured:
        return ""
    unit = battle.actor(planned)
    if field == "unit":
        return f"{unit.models} of {unit.profile.models}, at {spot(unit.at)}"
    if field == "target":
        target = battle.target(planned)
        return f"{inches(math.dist(unit.at, target.at))} away, {target.models} of {target.profile.models}"
    if field == "to" and planned.to:
        return f"{inches(math.dist(unit.at, planned.to))}, to {spot(planned.to)}"
    return f"Force {unit.weapon(planned.weapon).force}" if planned.weapon else ""
