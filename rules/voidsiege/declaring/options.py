"""What can be declared now, found by putting candidates to `Declaring.validate`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from engine.common import patience
from engine.common.answers import Declaration, Suggestion
from engine.common.memo import is_unchanging, once_per_position
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from rules.voidsiege.declaring import map_checks
from rules.voidsiege.declaring.destinations import heading_for, headings
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.mechanics import resolution_order, special_rules
from rules.voidsiege.model.battle import Battle, Declared, opponent
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.words import find
from rules.voidsiege.views import preview

Offer = tuple[Declaration, Declared]


def legal(declaring: Declaring, draft: Declaration | None = None) -> Iterator[Declaration]:
    """One acceptable declaration for each command, unit and target that agrees with `draft`. Lazy."""
    return (declaration for declaration, _ in plans(declaring, draft or Declaration()))


def values(declaring: Declaring, draft: Declaration, field: str) -> dict[str, Offer]:
    """Find each legal value of a field, with the first offer that shows it to be."""
    return dict(patience.gather(_first_offers(declaring, draft, field)))


def _first_offers(declaring: Declaring, draft: Declaration, field: str) -> Iterator[tuple[str, Offer]]:
    for value in _candidates(declaring, draft, field):
        if first := next(plans(declaring, draft.but(**{field: value})), None):
            yield value, first


def suggestions(declaring: Declaring, field: str, offers: dict[str, Offer]) -> list[Suggestion]:
    found = []
    turns = {}
    for value, (_, planned) in offers.items():
        if field == "option":
            found.append(Suggestion(value))
        elif field == "command" or getattr(planned, field) is not None:
            note = preview.note(declaring.battle, planned, declaring.original, field)
            found.append(Suggestion(value, note, at=planned.to if field == "to" else None))
        if field == "command" and declaring.original:
            turns[value] = resolution_order.when_it_resolves(declaring.battle, declaring.original, planned)
    return sorted(found, key=lambda suggestion: turns.get(suggestion.value) != "first")


def may_type(declaring: Declaring, draft: Declaration, field: str) -> bool:
    """Coordinates can be typed, and so can the name of a new unit in table mode."""
    if field == "command":
        return False
    command, charge = declaring.command(draft)
    if declaring.battle.measured:
        return field == "to" and bool(command.move)
    if field == "unit":
        return command.needs_unit and declaring.valid_triggers(command) != {"targeted"}
    return field == "target" and bool(command.attack or charge) and not declaring.original


def plans(declaring: Declaring, draft: Declaration) -> Iterator[Offer]:
    battle = declaring.battle
    in_the_open_window = battle.measured and any(declaring.original is each for each in battle.exchange.declared[-1:])
    remembered = in_the_open_window and draft.model_fields_set <= {"command"} and is_unchanging(battle)
    for name in [draft.command] if draft.command else _command_names(declaring):
        if remembered:
            yield from _responses(battle, declaring.seat, name)
        else:
            yield from _for_command(declaring, draft if draft.command else draft.but(command=name))


@once_per_position
def _responses(battle: Battle, seat: Seat, command: str) -> list[Offer]:
    """They are few, and the odds, the buttons and their order each go through them."""
    return list(_for_command(_responding(battle, seat), Declaration(command=command)))


@once_per_position
def _responding(battle: Battle, seat: Seat) -> Declaring:
    return Declaring(battle, seat, battle.exchange.declared[-1])


def _for_command(declaring: Declaring, declaration: Declaration) -> Iterator[Offer]:
    try:
        command, charge = declaring.command(declaration)
    except Refusal:
        return
    if not declaring.valid_triggers(command):
        return
    if not command.needs_unit:
        yield from _first_accepted(declaring, [declaration])
        return
    units = declaring.units() if declaration.unit else declaring.units_for(command)
    for unit in _narrowed(units, declaration.unit, declaring.unnamed(declaring.seat)):
        if _worth_trying(declaring, command, charge, unit):
            yield from _for_unit(declaring, command, charge, declaration.but(unit=unit))


def _worth_trying(declaring: Declaring, command: Command, charge: bool, unit: str) -> bool:
    battle = declaring.battle
    return not battle.measured or declaring.may_command(command, charge, battle.units[unit])


def _for_unit(declaring: Declaring, command: Command, charge: bool, declaration: Declaration) -> Iterator[Offer]:
    battle = declaring.battle
    unit, attacks = battle.units.get(declaration.unit or ""), bool(command.attack or charge)
    extras = (
        [declaration.option]
        if declaration.option or unit is None
        else [None, *special_rules.options(unit, attacks, charge)]
    )
    unnamed = [] if declaring.original else declaring.unnamed(opponent(declaring.seat))
    targets = _narrowed(declaring.targets(), declaration.target, unnamed) if attacks else [None]
    for target in targets:
        patience.check()
        on_the_map = battle.units[target] if target and battle.measured and not declaration.to else None
        if unit and on_the_map and not map_checks.might_attack(battle, unit, command, charge, on_the_map):
            continue
        places: list[str | None] = [declaration.to]
        if command.move and not charge and not declaration.to and battle.measured:
            places = [heading_for(target), "stay"] if target else ["stay"]
        attempts = (declaration.but(target=target, to=place, option=extra) for extra in extras for place in places)
        yield from _first_accepted(declaring, attempts)


def _command_names(declaring: Declaring) -> list[str]:
    charges = not declaring.original or declaring.battle.settings.charge_responses
    return [*declaring.battle.commands, *(declaring.charges() if charges else [])]


def _narrowed(names: list[str], typed: str | None, unnamed: list[str]) -> list[str]:
    if typed is None:
        return [*names, *unnamed]
    if found := find(typed, names):
        return [found]
    return [typed] if unnamed else []


def _first_accepted(declaring: Declaring, declarations: Iterable[Declaration]) -> list[Offer]:
    for declaration in declarations:
        with suppress(Refusal):
            return [(declaration, declaring.validate(declaration))]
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
        return (
            [heading_for(example.target or "")]
            if declaring.command(example)[1]
            else list(headings(declaring.battle, unit))
        )
    return [weapon.name for weapon in unit.profile.weapons] if field == "weapon" else []
