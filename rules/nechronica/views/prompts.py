"""What each prompt asks. A question follows the names of those awaited."""

from engine.common.answers import Declaration
from engine.common.markup import HOUSE, bold, listing, plural, possessive
from rules.nechronica.mechanics import check_and_damage, prospects
from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import WAIT, LocationName
from rules.nechronica.views import descriptions, facts

SILENCE_WAITS = "is a Wait"
RAPID = "Rapid timing. Answer with a Rapid? It would resolve first."
PARTY_CHECK = "Check timing. Change the result of a check?"


def aimed(battle: Battle, use: Use) -> str:
    return facts.aimed(prospects.aim(battle, use))


def actions(battle: Battle, due: list[Combatant]) -> str:
    return f"Round {battle.round}, Count {battle.count}. Declare for {listing(unit.name for unit in due)}."


def declared_so_far(battle: Battle) -> list[str]:
    return ["Declared so far, in the order they will resolve:", *_stack(battle)] if battle.actions else []


def to_resolve(battle: Battle) -> list[str]:
    return ["To resolve, in this order:", *_stack(battle)]


def check_timing(battle: Battle) -> str:
    check = battle.checks[-1]
    what = battle.attacks[-1].use.name if check.kind == "attack" else f"{check.kind} check"
    return f"Check timing. Change the die for {possessive(check.unit)} {what}?"


def may_change(helper: str | None, doll: str) -> str:
    if helper is None:
        return f"The Necromancer is asked about {possessive(doll)} check."
    return f"{possessive(helper)} player is asked about {possessive(doll)} check."


def damage_timing(battle: Battle) -> str:
    victims = listing(hit.victim for hit in battle.attacks[-1].hits[:3])
    return f"Damage timing. Change the damage to {victims}?"


def check_stands(battle: Battle) -> list[str]:
    check = battle.checks[-1]
    what = battle.attacks[-1].use.name if check.kind == "attack" else f"{check.kind} check"
    sums = facts.arithmetic(check.dice, check_and_damage.check_bonuses(battle, check))
    coming = facts.prospect(prospects.prospect(battle, check))
    return [f"As it stands, {possessive(check.unit)} {what} is {sums}: {coming}."]


def damage_stands(battle: Battle) -> list[str]:
    attack = battle.attacks[-1]
    coming = facts.harm(prospects.harm(battle, attack))
    return [f"As it stands, {possessive(attack.use.unit)} {attack.use.name} does {coming}."]


def preview(battle: Battle, use: Use, maneuver: Maneuver | None, option: str | None, cost: int) -> str:
    title = bold(f"{use.unit}: {use.name}") + aimed(battle, use)
    if maneuver is None and use.name == WAIT:
        return f"{title}. AP −1."
    if maneuver is None and use.option == check_and_damage.free_reroll(battle):
        return f"{title}. Free, with {use.option}; the new die stands{HOUSE}."
    if maneuver is None:
        return f"{title}. 1 Madness Point toward {use.option}; the new die stands{HOUSE}."
    ap = battle.units[use.unit].ap
    title = f"{title} ({option})" if option else title
    paid = f"AP {ap} → {ap - cost}" if cost else "It costs no AP"
    return f"{title}\n{descriptions.full(maneuver)}\n{paid}. It cannot be taken back."


def pay_for(payer: str, declaration: Declaration) -> str:
    whose = declaration.unit or "a sister"
    return f"will {payer} pay for {possessive(whose)} {declaration.command} ({declaration.option}){HOUSE}?"


def cancel(use: Use) -> str:
    return f"you may cancel {possessive(use.unit)} {use.name}{HOUSE}."


def misfire(unit: str) -> str:
    return f"{possessive(unit)} attack fails critically. Whom does it hit{HOUSE}?"


def chain(use: Use) -> str:
    return f"Chain: does {use.unit} attack again with {use.name}, for free? Choose a target, or no."


def may_strike(battle: Battle, use: Use) -> str:
    return f"does {use.unit} follow {use.name} with its attack{aimed(battle, use)}?"


def follow_up(battle: Battle, source: Use) -> str:
    was_declared = source.id != 0  # An Auto shows only if it is taken.
    if battle.units[source.unit].hidden and not was_declared:
        return f"does {source.unit} use a hidden part?"
    return f"{source.name}: does {source.unit} attack now, at the attack's own cost?"


def trigger(unit: Combatant, name: str, has_target: bool) -> str:
    name = "a hidden part" if unit.hidden else name
    return f"on whom does {unit.name} use {name}?" if has_target else f"does {unit.name} use {name}?"


def adjudicate(battle: Battle, use: Use) -> str:
    what = f"{possessive(use.unit)} {use.name}{aimed(battle, use)}"
    return f"apply {what} with /ref, and then choose done. There is no time limit{HOUSE}."


def location(attack: str, victim: str) -> str:
    return f"where does {attack} hit {victim}?"


def explode(unit: str, beside: LocationName, amount: int) -> str:
    return f"Explosive: which location next to {possessive(unit)} {beside} also takes {amount}?"


def dismember(unit: str) -> str:
    return f"which of {possessive(unit)} damaged locations risks being dismembered?"


def break_parts(unit: str, count: int, place: LocationName | None) -> str:
    if place:
        return f"{unit} breaks {plural(count, 'part')} in the {place}. Which?"
    return f"{unit} breaks {plural(count, 'part')}. Which?"


def repair_parts(unit: str, count: int) -> str:
    return f"{unit} repairs {plural(count, 'part')}. Which?"


def revive(unit: str, broken: bool) -> str:
    return f"which broken part can {unit} use again?" if broken else f"which spent maneuver can {unit} use again?"


def gain_madness(unit: str) -> str:
    return f"which of {possessive(unit)} fetters takes a Madness Point?"


def gain_madness_or_ward(unit: str, wards: list[str]) -> str:
    return (
        f"a Madness Point is coming to {unit}. Which fetter takes it, or does she void it with {listing(wards, 'or')}?"
    )


def closing(unit: str) -> str:
    return f"which of {possessive(unit)} closing effects comes next? The order can change what they do."


def share_repairs(unit: str, count: int) -> str:
    return f"{unit} has {plural(count, 'repair')} to share out. Which parts?"


def retype(doll: str, new: str) -> str:
    return f"which of {possessive(doll)} fetters becomes {new}{HOUSE}?"


def spread(unit: str, place: LocationName | None, guard: int) -> str:
    return f"does {unit} spread the damage beyond her {place}? She would lose the Defend {guard} that she has there."


def take_over(battle: Battle, unit: str, use: Use) -> str:
    return f"does {unit} become the target of {possessive(use.unit)} {use.name}{aimed(battle, use)}?"


def lose_madness(unit: str) -> str:
    return f"which of {possessive(unit)} fetters loses a Madness Point?"


def change_fetter(unit: str, toward: str, rolled: str | None) -> str:
    if rolled:
        return f"does {possessive(unit)} fetter toward {toward} become {rolled}? {catalogue.fetters()[rolled].text}"
    return f"does {unit} roll a new type for her fetter toward {toward}? She may refuse the result."


def shift(unit: str, moved: list[str]) -> str:
    return f"where does {unit} put {', '.join(moved)}?"


def _stack(battle: Battle) -> list[str]:
    """What is pending, in the order in which it would resolve."""
    uses = [*reversed(battle.rapids), *reversed(battle.actions)]
    return [
        f"{number}. {use.unit}: {use.name}{aimed(battle, use)} ({use.timing.title()})"
        for number, use in enumerate(uses, 1)
    ]
