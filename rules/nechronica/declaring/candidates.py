"""Declarations that might be legal. Only `Declaring.plan` can say, so this may offer too many but never too few."""

from collections.abc import Container, Iterator
from itertools import product

from engine.common import patience
from engine.common.answers import Declaration
from engine.common.names import find
from engine.common.refusal import Refusal
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.legality import (
    EVERYONE,
    Declaring,
    borrowable,
    lends,
    volunteered,
)
from rules.nechronica.mechanics import attack_forms, check_and_damage, costs, parts_and_fetters, targeting
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Part
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import ESCAPE, REROLL, WAIT

Command = tuple[Declaration, Combatant | None, Part | None]


def _agrees(typed: str | None, value: str | None) -> bool:
    return not typed or bool(find(typed, [value or ""], other_names))


def commands(declaring: Declaring, draft: Declaration) -> Iterator[Command]:
    """Each unit and maneuver that agrees with `draft` and could be declared now, given a target."""
    timing = declaring.timing
    units = declaring.due() if timing == "action" else declaring.units()
    for unit in units:
        if _agrees(draft.unit, unit.name):
            for command, part in _maneuvers(declaring, unit, draft.command):
                yield Declaration(command=command, unit=unit.name), unit, part
    if timing == "action" and len(units) > 1 and _agrees(draft.unit, EVERYONE) and _agrees(draft.command, WAIT):
        yield Declaration(command=WAIT, unit=EVERYONE), None, None


def _maneuvers(declaring: Declaring, unit: Combatant, typed: str) -> Iterator[tuple[str, Part | None]]:
    battle, timing = declaring.battle, declaring.timing
    ordered = any(isinstance(effect, vocabulary.Borrow) for use in battle.pending for effect in use.effects)
    seen = set()
    for index, part in enumerate(unit.parts):
        maneuver = part.maneuver
        timely = timing in maneuver.windows or volunteered(maneuver) or (ordered and declaring.order_for(unit, index))
        if not timely or part.name in seen:
            continue
        commands = {part.name: part}
        if borrow := lends(maneuver):
            commands = {f"{part.name}: {p.name}": p for p in unit.parts if borrowable(borrow, p.maneuver)}
        wanted = [(command, used) for command, used in commands.items() if _agrees(typed, command)]
        if wanted and _usable(declaring, unit, index):
            seen.add(part.name)
            yield from wanted
    special = WAIT if timing == "action" else REROLL
    if (timing == "action" or (timing == "check" and battle.checks[-1].unit == unit.name)) and _agrees(typed, special):
        yield special, None


def _usable(declaring: Declaring, unit: Combatant, index: int) -> bool:
    patience.check()
    try:
        declaring.check_part(unit, index)
    except Refusal:
        return False
    return True


def wishes(
    declaring: Declaring,
    draft: Declaration,
    declaration: Declaration,
    unit: Combatant | None,
    part: Part | None,
    skipped: Container[str | None] = (),
) -> Iterator[Declaration]:
    """Every way of filling in a unit's maneuver that agrees with `draft`, legal or not, but for `skipped` targets."""
    if unit and part:
        forms = attack_forms.forms(declaring.battle, unit, part)
        for form, maneuver in forms.items():
            targets = _targets(declaring.battle, unit, maneuver)
            wanted = [each for each in targets if each not in skipped and _agrees(draft.target, each)]
            variants = _variants(declaring, declaration, unit, maneuver, form if len(forms) > 1 else "", wanted)
            yield from (each for each in variants if _agrees(draft.to, each.to))
    elif draft.target or draft.to:
        return
    elif unit and declaration.command == REROLL:
        means = [check_and_damage.free_reroll(declaring.battle), *(f.toward for f in parts_and_fetters.with_room(unit))]
        yield from (declaration.but(option=each) for each in means if each)
    else:
        yield declaration


def _targets(battle: Battle, unit: Combatant, maneuver: Maneuver) -> list[str | None]:
    """Without those in an area that it cannot reach, which would each be refused at far greater cost."""
    names = fill_target.targets(battle, unit, maneuver)
    if not names:
        return [None]
    if maneuver.aim != "combatant" or maneuver.manual:
        return [*names]
    if maneuver.range == "self":
        return [name for name in names if name == unit.name]
    areas = {battle.units[name].area for name in names}
    in_range = {area for area in areas if not targeting.range_obstacle(battle, unit, maneuver, area)}
    return [name for name in names if battle.units[name].area in in_range]


def _variants(
    declaring: Declaring,
    declaration: Declaration,
    unit: Combatant,
    maneuver: Maneuver,
    form: str,
    targets: list[str | None],
) -> Iterator[Declaration]:
    battle = declaring.battle
    ways = costs.ways(battle, unit, maneuver, declaring.timing) if targets else []
    moves = [effect for effect in maneuver.all_effects if isinstance(effect, vocabulary.Move)]
    for target in targets:
        mover = battle.units.get(target or unit.name, unit)
        routes = dict.fromkeys(area for move in moves for area in targeting.destinations(battle, unit, move, mover))
        places = [*routes, ESCAPE] if moves else [None]
        needed = fill_target.options(battle, unit.name, target, maneuver)
        picks = product([*maneuver.modes] or [""], [form], needed or [""], [costs.PLAIN, *ways] if ways else [""])
        for place, words in product(places, picks):
            yield declaration.but(target=target, to=place, option=", ".join(filter(None, words)) or None)
