"""What can be declared now, found by putting candidates to `Declaring.plan`."""

from collections.abc import Iterator
from itertools import chain, islice, product

from engine.common.answers import Declaration, Suggestion
from engine.common.names import find
from engine.common.refusal import Refusal
from rules.nechronica.declaring import fill_target, sides
from rules.nechronica.declaring.legality import EVERYONE, Declaring, Plan, borrowable, lends, maneuver_of, volunteered
from rules.nechronica.mechanics import attack_forms, check_and_damage, costs, parts_and_fetters, targeting
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Combatant, Part, Use
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import ESCAPE, MAD, REROLL, WAIT
from rules.nechronica.views import descriptions

Offer = tuple[Declaration, Plan]


def legal(declaring: Declaring, draft: Declaration | None = None) -> Iterator[Offer]:
    """Every complete declaration that agrees with `draft`. Lazy."""
    draft = draft or Declaration()
    for declaration, unit, part in _commands(declaring):
        if _agrees(declaration, draft, "command", "unit"):
            yield from (
                offer
                for offer in _offers(declaring, declaration, unit, part)
                if _agrees(offer[0], draft, "target", "to")
            )


def worth_asking(declaring: Declaring) -> Iterator[Offer]:
    """The options that are worth keeping the table waiting for."""
    for declaration, plan in legal(declaring):
        maneuver = maneuver_of(declaring.battle, plan.use)
        if not (maneuver and volunteered(maneuver)) and not _pointless(declaring, plan):
            yield declaration, plan


def _pointless(declaring: Declaring, plan: Plan) -> bool:
    return sides.serves_only_the_enemy(declaring.battle, plan.use, maneuver_of(declaring.battle, plan.use))


def has_action(declaring: Declaring, unit: Combatant) -> bool:
    offers = legal(declaring, Declaration(unit=unit.name))
    return any(
        (maneuver := maneuver_of(declaring.battle, plan.use)) and not volunteered(maneuver) for _, plan in offers
    )


def suggest(declaring: Declaring, draft: Declaration, field: str) -> list[Suggestion]:
    found: dict[str, Suggestion] = {}
    if field == "command":
        offers = _first_of_each(declaring, draft)
    else:
        offers = list(legal(declaring, draft.but(**{field: None})))
        # A draft that was begun must be able to go on to its preview, which has the warning.
        offers = [offer for offer in offers if not _pointless(declaring, offer[1])] or offers
    for declaration, plan in offers:
        if (value := getattr(declaration, field)) and value not in found:
            unit = declaring.battle.units.get(plan.use.unit)
            found[value] = Suggestion(value, _note(declaring, plan, field, value), secret=bool(unit and unit.hidden))
    return list(found.values())


def _first_of_each(declaring: Declaring, draft: Declaration) -> list[Offer]:
    """One offer for each command that could do its side any good: attacks first, and Wait or a reroll last."""
    offers: list[Offer] = []
    for command in _commands(declaring):
        if _agrees(command[0], draft, "unit"):
            useful = (offer for offer in _offers(declaring, *command) if not _pointless(declaring, offer[1]))
            offers += islice(useful, 1)

    def rank(offer: Offer) -> int:
        maneuver = maneuver_of(declaring.battle, offer[1].use)
        return 2 if maneuver is None else int(not maneuver.attack_type)

    return sorted(offers, key=rank)


def _agrees(declaration: Declaration, draft: Declaration, *fields: str) -> bool:
    given = [field for field in fields if getattr(draft, field)]
    return all(find(getattr(draft, field), [getattr(declaration, field) or ""], other_names) for field in given)


def _commands(declaring: Declaring) -> Iterator[tuple[Declaration, Combatant | None, Part | None]]:
    timing, units = declaring.timing, declaring.due() if declaring.timing == "action" else declaring.units()
    ordered = any(isinstance(effect, vocabulary.Borrow) for use in declaring.battle.pending for effect in use.effects)
    for unit in units:
        seen = set()
        for index, part in enumerate(unit.parts):
            maneuver = part.maneuver
            timely = (
                timing in maneuver.windows or volunteered(maneuver) or (ordered and declaring.order_for(unit, index))
            )
            if part.name in seen or not timely:
                continue
            try:
                declaring.check_part(unit, index)
            except Refusal:
                continue
            seen.add(part.name)
            if borrow := lends(maneuver):
                for name, other in {p.name: p for p in unit.parts if borrowable(borrow, p.maneuver)}.items():
                    yield Declaration(command=f"{part.name}: {name}", unit=unit.name), unit, other
            else:
                yield Declaration(command=part.name, unit=unit.name), unit, part
        if timing == "action" or (timing == "check" and declaring.battle.checks[-1].unit == unit.name):
            yield Declaration(command=WAIT if timing == "action" else REROLL, unit=unit.name), unit, None
    if timing == "action" and len(units) > 1:
        yield Declaration(command=WAIT, unit=EVERYONE), None, None


def _offers(
    declaring: Declaring, declaration: Declaration, unit: Combatant | None, part: Part | None
) -> Iterator[Offer]:
    wishes: Iterator[Declaration]
    if unit and part:
        forms = attack_forms.forms(declaring.battle, unit, part)
        wishes = chain.from_iterable(
            _variants(declaring, declaration, unit, maneuver, form if len(forms) > 1 else "")
            for form, maneuver in forms.items()
        )
    elif unit and declaration.command == REROLL:
        means = [check_and_damage.free_reroll(declaring.battle), *(f.toward for f in parts_and_fetters.with_room(unit))]
        wishes = (declaration.but(option=each) for each in means if each)
    else:
        wishes = iter([declaration])
    return ((each, plan) for each in wishes if (plan := declaring.allows(each)))


def _variants(
    declaring: Declaring, declaration: Declaration, unit: Combatant, maneuver: Maneuver, form: str
) -> Iterator[Declaration]:
    battle = declaring.battle
    ways = costs.ways(battle, unit, maneuver, declaring.timing)
    moves = [effect for effect in maneuver.all_effects if isinstance(effect, vocabulary.Move)]
    targets: list[str | None] = [*fill_target.targets(battle, unit, maneuver)]
    for target in targets or [None]:
        mover = battle.units.get(target or unit.name, unit)
        routes = dict.fromkeys(area for move in moves for area in targeting.destinations(battle, unit, move, mover))
        places = [*routes, ESCAPE] if moves else [None]
        needed = fill_target.options(
            battle, Use(unit=unit.name, name="", timing=declaring.timing, target=target), maneuver
        )
        picks = product([*maneuver.modes] or [""], [form], needed or [""], [costs.PLAIN, *ways] if ways else [""])
        for place, words in product(places, picks):
            yield declaration.but(target=target, to=place, option=", ".join(filter(None, words)) or None)


def _note(declaring: Declaring, plan: Plan, field: str, value: str) -> str:
    battle, use = declaring.battle, plan.use
    maneuver, unit = maneuver_of(battle, use), battle.units.get(value)
    if field == "command" and maneuver:
        return descriptions.gist(maneuver)
    if use.name == REROLL and use.option == check_and_damage.free_reroll(battle):
        return "free"
    if field == "command":
        return "AP −1" if use.name == WAIT else "1 Madness Point"
    if field == "option" and use.name == REROLL and (fetter := battle.units[use.unit].fetter(value)):
        return f"now {fetter.madness} of {MAD}"
    if field == "option":
        return f"{plan.price.ap} AP" if plan.price.ap else ""
    if unit:
        return f"{unit.area}, AP {unit.ap}"
    return ", ".join(other.name for other in battle.standing() if other.area == value)
