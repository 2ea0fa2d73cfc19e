"""The forecast against play, over the whole catalogue. Every die is enumerated, so the two must agree exactly."""

import random
from itertools import product

import pytest

from engine import Declaration, Refusal
from rules.nechronica.forecast import advice, effects, part
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.terms import LOCATIONS, MAD
from tests.support.every_die import played_out
from tests.support.nechronica_party import Battle, ada, bea, doll, fetter, fitted, grim, pawn

ENTRIES = [each for each in catalogue.maneuvers().values() if not each.manual]
ATTACKS = [each for each in ENTRIES if "action" in each.windows and each.has(vocabulary.Strike, vocabulary.Break)]
AUTOS = [each for each in ENTRIES if each.timing == "auto" and each.category != "treasure"]
RESPONSES = [each for each in ENTRIES if each.has(*part._FORESEEABLE)]
KINDS = ("doll", "savant", "horror", "legion")
WEAPONS = ("Jaw", "Katana", "Shotgun", "Dynamite", "Twin Pistols", "Mind Taint")
"""One of each type of attack, with Dismember, Explosive, Area and Chain among them."""


def combatant(name, kind, parts, rng, **more):
    parts = [
        fitted(each, rng.choice(LOCATIONS)) if kind in ("doll", "savant") and _goes_anywhere(each) else each
        for each in parts
    ]
    if kind == "doll":
        return doll(name, *parts, fetters=[fetter("Treasure", "Dependent", rng.choice([0, 3, MAD]))], **more)
    if kind == "legion":
        return pawn("Zombie", name, *parts, members=rng.randint(2, 12), **more)
    return grim(*parts, *["Entrails"] * rng.randint(1, 4) * (kind == "horror"), **more) | {"name": name, "kind": kind}


def _goes_anywhere(name):
    entry = catalogue.maneuvers()[name]
    return entry.category not in ("position", "class", "basic") and entry.location is None


def position(weapon, kind, on_attacker=(), on_target=(), mad=None):
    """Hitter is about to attack Mark, each with a friend close by and some wounds. None if that cannot be."""
    rng = random.Random(repr((weapon, kind, on_attacker, on_target, mad)))
    own = rng.choice(["savant", "horror"]) if kind == "doll" else "doll"
    for area in ("Limbo", "Hades", "Tartarus"):
        hitter = combatant("Hitter", own, [weapon, *on_attacker], rng, ap=20)
        if mad:
            hitter["fetters"] = [fetter("Friend", mad, MAD)]
        table = Battle(
            hitter,
            combatant("Friend", own, [], rng),
            combatant("Mark", kind, on_target, rng, area=area),
            combatant("Other", kind, [], rng, area=area),
        ).until("action")
        table.state.round = 2
        for unit, kept in ((table.unit("Hitter"), [weapon, *on_attacker]), (table.unit("Mark"), on_target)):
            wounds = rng.choice([0, 0.5, 0.9])
            for each in unit.intact()[1:]:
                each.broken = each.name not in kept and rng.random() < wounds
        mode = rng.choice([*catalogue.maneuvers()[weapon].modes] or [None])
        for target in ("Mark", None):
            attack = Declaration(command=weapon, unit="Hitter", target=target, option=mode)
            try:
                table.game.asking.declaring(table.state, table.unit("Hitter").seat).plan(attack)
            except Refusal:
                continue
            return table, attack
    return None


def compare(table, attack, response=None):
    declaring = table.game.asking.declaring(table.state, table.unit(attack.unit).seat)
    plan = declaring.plan(attack)
    offer = dict(part._responses(table.state, plan.use, attack.target)).get(response)
    forecast = advice.forecast_of(declaring, plan.use, offer, attack.target)
    ends = played_out(table.game, attack, offer and offer[0])
    maneuvers = [catalogue.maneuvers()[name] for name in (attack.command, response) if name]
    for name in table.state.units:
        played = _summed(ends, name, "lost", "destroyed")
        assert forecast.odds.get(name, (0, 0, 0)) == pytest.approx(played, abs=1e-9), name
        if not any(each.cost_madness for each in maneuvers):  # The forecast does not count a cost.
            played = _summed(ends, name, "maddened", "heartbreak")
            assert forecast.madness.get(name, (0, 0, 0)) == pytest.approx(played, abs=1e-9), f"{name}'s madness"
    return forecast


def _summed(ends, name, counted, final):
    return (
        sum(chance for chance, tally in ends if tally[name, counted]),
        sum(chance * tally[name, counted] for chance, tally in ends),
        sum(chance for chance, tally in ends if tally[name, final]),
    )


def cases(every_weapon=False):
    """Each is the arguments of `position`, and a response. An entry meets the weapons that it names, or any in turn."""
    for each, kind in product(ATTACKS, KINDS):
        if not each.delay:
            yield (each.name, kind), None
    for number, (each, kind) in enumerate(product([*AUTOS, *RESPONSES], KINDS)):
        named = {attack for gate in (each, *each.standing) for attack in gate.attacks}
        fitting = [name for name in WEAPONS if catalogue.maneuvers()[name].attack_type in named] or WEAPONS
        for weapon in WEAPONS if every_weapon else [fitting[(number + number // 12) % len(fitting)]]:
            response = each.name if each in RESPONSES else None
            yield (weapon, kind, (each.name,)), response
            yield (weapon, kind, (), (each.name,)), response
    for number, mad in enumerate(catalogue.fetters()):
        for weapon in WEAPONS if every_weapon else [WEAPONS[number % len(WEAPONS)]]:
            yield (weapon, "savant", (), (), mad), None


def differences(chosen):
    found, compared = [], 0
    for arguments, response in chosen:
        if ready := position(*arguments):
            compared += 1
            try:
                compare(*ready, response)
            except AssertionError as error:
                found.append((arguments, response, str(error)))
    assert compared > 0.9 * len(chosen)
    return found


def test_a_sample_of_the_catalogue_is_forecast_as_it_is_played():
    assert differences(list(cases())[::67]) == []


@pytest.mark.slow
def test_the_whole_catalogue_is_forecast_as_it_is_played():
    assert differences(list(cases())) == []
