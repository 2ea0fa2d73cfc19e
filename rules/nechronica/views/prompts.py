"""What each prompt asks. A question follows the names of those awaited."""

from engine.common.answers import Declaration
from engine.common.language import commas, later, sentences
from engine.common.markup import bold
from rules.nechronica.mechanics import check_and_damage, prospects
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import WAIT, LocationName
from rules.nechronica.model.words import bracketed, listing, shown, tr, trn
from rules.nechronica.views import descriptions, facts, phrases
from rules.nechronica.views.phrases import labelled, noted, stopped

SILENCE_WAITS = later("Silence is a Wait.")
RAPID = later("Rapid timing. Answer with a Rapid? It would resolve first.")
PARTY_CHECK = later("Check timing. Change the result of a check?")


def aimed(battle: Battle, use: Use) -> str:
    return facts.with_aim(bracketed(use.name), prospects.aim(battle, use))


def actions(battle: Battle, due: list[Combatant]) -> str:
    return tr(
        "Round {round}, Count {count}. Declare for {due}.",
        round=battle.round,
        count=battle.count,
        due=listing(unit.name for unit in due),
    )


def declared_so_far(battle: Battle) -> list[str]:
    return [tr("Declared so far, in the order they will resolve:"), *_stack(battle)] if battle.actions else []


def to_resolve(battle: Battle) -> list[str]:
    return [tr("To resolve, in this order:"), *_stack(battle)]


def check_timing(battle: Battle) -> str:
    return tr("Check timing. Change the die for {roll}?", roll=_roll_in_hand(battle))


def _roll_in_hand(battle: Battle) -> str:
    check = battle.checks[-1]
    if check.kind == "attack":
        return phrases.users(check.unit, battle.attacks[-1].use.name)
    return tr("{unit}'s {check}", unit=check.unit, check=phrases.check(check.kind))


def may_change(helper: str | None, doll: str) -> str:
    if helper is None:
        return tr("The Necromancer is asked about {doll}'s check.", doll=doll)
    return tr("{helper}'s player is asked about {doll}'s check.", helper=helper, doll=doll)


def damage_timing(battle: Battle) -> str:
    victims = listing(hit.victim for hit in battle.attacks[-1].hits[:3])
    return tr("Damage timing. Change the damage to {victims}?", victims=victims)


def check_stands(battle: Battle) -> list[str]:
    check = battle.checks[-1]
    sums = facts.arithmetic(check.dice, check_and_damage.check_bonuses(battle, check))
    coming = facts.prospect(prospects.prospect(battle, check))
    return [tr("As it stands, {roll} is {sums}: {coming}.", roll=_roll_in_hand(battle), sums=sums, coming=coming)]


def damage_stands(battle: Battle) -> list[str]:
    attack = battle.attacks[-1]
    coming = facts.harm(prospects.harm(battle, attack))
    return [tr("As it stands, {unit}'s {use} does {coming}.", unit=attack.use.unit, use=attack.use.name, coming=coming)]


def preview(battle: Battle, use: Use, maneuver: Maneuver | None, option: str | None, cost: int) -> str:
    title = facts.with_aim(bold(phrases.heading(use.unit, use.name)), prospects.aim(battle, use))
    if maneuver is None and use.name == WAIT:
        return sentences(stopped(title), stopped(phrases.ap("−1")))
    if maneuver is None and use.option == check_and_damage.free_reroll(battle):
        return tr("{title}. Free, with {option}; the new die stands†.", title=title, option=use.option)
    if maneuver is None:
        return tr("{title}. 1 Madness Point toward {option}; the new die stands†.", title=title, option=use.option)
    ap = battle.units[use.unit].ap
    paid = stopped(phrases.ap(f"{ap} → {ap - cost}")) if cost else tr("It costs no AP.")
    terms = sentences(paid, tr("It cannot be taken back."))
    return "\n".join([noted(title, facts.options(option)), descriptions.full(maneuver), terms])


def pay_for(payer: str, declaration: Declaration) -> str:
    whose = declaration.unit or tr("a sister")
    return tr(
        "will {payer} pay for {whose}'s {command} ({option})†?",
        payer=payer,
        whose=whose,
        command=declaration.command,
        option=facts.options(declaration.option),
    )


def cancel(use: Use) -> str:
    return tr("you may cancel {unit}'s {use}†.", unit=use.unit, use=use.name)


def misfire(unit: str) -> str:
    return tr("{unit}'s attack fails critically. Whom does it hit†?", unit=unit)


def chain(use: Use) -> str:
    return tr(
        "Chain: does {unit} attack again with {use}, for free? Choose a target, or no.", unit=use.unit, use=use.name
    )


def may_strike(battle: Battle, use: Use) -> str:
    attack = facts.with_aim(tr("its attack"), prospects.aim(battle, use))
    return tr("does {unit} follow {use} with {attack}?", unit=use.unit, use=use.name, attack=attack)


def follow_up(battle: Battle, source: Use) -> str:
    was_declared = source.id != 0  # An Auto shows only if it is taken.
    if battle.units[source.unit].hidden and not was_declared:
        return tr("does {unit} use a hidden part?", unit=source.unit)
    return tr("{source}: does {unit} attack now, at the attack's own cost?", source=source.name, unit=source.unit)


def trigger(unit: Combatant, name: str, has_target: bool) -> str:
    name = tr("a hidden part") if unit.hidden else bracketed(name)
    return (
        tr("on whom does {unit} use {name}?", unit=unit.name, name=name)
        if has_target
        else tr("does {unit} use {name}?", unit=unit.name, name=name)
    )


def adjudicate(battle: Battle, use: Use) -> str:
    what = _whose_aimed(battle, use)
    return tr("apply {what} with /ref, and then choose done. There is no time limit†.", what=what)


def location(attack: str, victim: str) -> str:
    return tr("where does {attack} hit {victim}?", attack=attack, victim=victim)


def explode(unit: str, beside: LocationName, amount: int) -> str:
    return tr(
        "Explosive: which location next to {unit}'s {beside} also takes {amount}?",
        unit=unit,
        beside=beside,
        amount=amount,
    )


def dismember(unit: str) -> str:
    return tr("which of {unit}'s damaged locations risks being dismembered?", unit=unit)


def break_parts(unit: str, count: int, place: LocationName | None) -> str:
    if place:
        return trn(
            "{unit} breaks {n} part in the {place}. Which?",
            "{unit} breaks {n} parts in the {place}. Which?",
            count,
            unit=unit,
            place=place,
        )
    return trn("{unit} breaks {n} part. Which?", "{unit} breaks {n} parts. Which?", count, unit=unit)


def repair_parts(unit: str, count: int) -> str:
    return trn("{unit} repairs {n} part. Which?", "{unit} repairs {n} parts. Which?", count, unit=unit)


def revive(unit: str, broken: bool) -> str:
    return (
        tr("which broken part can {unit} use again?", unit=unit)
        if broken
        else tr("which spent maneuver can {unit} use again?", unit=unit)
    )


def gain_madness(unit: str) -> str:
    return tr("which of {unit}'s fetters takes a Madness Point?", unit=unit)


def gain_madness_or_ward(unit: str, wards: list[str]) -> str:
    return tr(
        "a Madness Point is coming to {unit}. Which fetter takes it, or does she void it with {wards}?",
        unit=unit,
        wards=listing(map(bracketed, wards), "or"),
    )


def closing(unit: str) -> str:
    return tr("which of {unit}'s closing effects comes next? The order can change what they do.", unit=unit)


def share_repairs(unit: str, count: int) -> str:
    return trn(
        "{unit} has {n} repair to share out. Which parts?",
        "{unit} has {n} repairs to share out. Which parts?",
        count,
        unit=unit,
    )


def retype(doll: str, new: str) -> str:
    return tr("which of {doll}'s fetters becomes {new}†?", doll=doll, new=new)


def spread(unit: str, place: LocationName | None, guard: int) -> str:
    return tr(
        "does {unit} spread the damage beyond her {place}? She would lose the Defend {guard} that she has there.",
        unit=unit,
        place=place,
        guard=guard,
    )


def take_over(battle: Battle, unit: str, use: Use) -> str:
    return tr("does {unit} become the target of {what}?", unit=unit, what=_whose_aimed(battle, use))


def lose_madness(unit: str) -> str:
    return tr("which of {unit}'s fetters loses a Madness Point?", unit=unit)


def change_fetter(unit: str, toward: str, rolled: str | None) -> str:
    if rolled:
        return tr(
            "does {unit}'s fetter toward {toward} become {rolled}? {text}",
            unit=unit,
            toward=toward,
            rolled=rolled,
            text=descriptions.penalty(rolled),
        )
    return tr(
        "does {unit} roll a new type for her fetter toward {toward}? She may refuse the result.",
        unit=unit,
        toward=toward,
    )


def shift(unit: str, moved: list[str]) -> str:
    return tr("where does {unit} put {moved}?", unit=unit, moved=commas(map(shown, moved)))


def _whose_aimed(battle: Battle, use: Use) -> str:
    return facts.with_aim(phrases.users(use.unit, use.name), prospects.aim(battle, use))


def _stack(battle: Battle) -> list[str]:
    """What is pending, in the order in which it would resolve."""
    uses = [*reversed(battle.rapids), *reversed(battle.actions)]
    return [
        f"{number}. {noted(labelled(use.unit, aimed(battle, use)), use.timing.title())}"
        for number, use in enumerate(uses, 1)
    ]
