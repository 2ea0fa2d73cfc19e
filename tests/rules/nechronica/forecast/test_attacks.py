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
LONG = ("Katana", "Twin Pistols")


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


def cases():
    """Each is the arguments of `position`, and a response. An entry meets the weapons that it names, or any in turn."""
    for each, kind in product(ATTACKS, KINDS):
        if not each.delay:
            yield (each.name, kind), None
    for number, (each, kind) in enumerate(product([*AUTOS, *RESPONSES], KINDS)):
        named = {attack for gate in (each, *each.standing) for attack in gate.attacks}
        fitting = [name for name in WEAPONS if catalogue.maneuvers()[name].attack_type in named] or WEAPONS
        # Chain and Dismember multiply the dice, so they are kept for entries that fire in an attack.
        fires = any(each.at(moment) for moment in ("hit", "dealt", "damaged", "broken"))
        fitting = [name for name in fitting if fires or kind == "legion" or name not in LONG] or fitting
        weapon, response = fitting[(number + number // 4) % len(fitting)], each.name if each in RESPONSES else None
        if not response or number % 4 == number // 4 % 4:
            yield (weapon, kind, (each.name,)), response
            yield (weapon, kind, (), (each.name,)), response
    for number, mad in enumerate(catalogue.fetters()):
        yield (WEAPONS[number % len(WEAPONS)], "savant", (), (), mad), None


def differences(chosen):
    found, compared = [], 0
    for arguments, response in chosen:
        if ready := position(*arguments):
            compared += 1
            try:
                compare(*ready, response)
            except AssertionError as error:
                found.append((arguments, response, str(error)))
    assert compared > 0.7 * len(chosen)
    return found


def test_a_sample_of_the_catalogue_is_forecast_as_it_is_played():
    assert differences(list(cases())[::151]) == []


@pytest.mark.slow
def test_the_whole_catalogue_is_forecast_as_it_is_played():
    assert differences(list(cases())) == []


def test_the_comparison_notices_an_auto_that_is_left_out(monkeypatch):
    monkeypatch.setattr(effects.Effects, "fire", lambda *_: None)
    with pytest.raises(AssertionError):
        compare(Battle(grim(ap=9), ada(fitted("Energy Tube", "Head"), ap=5)), aimed("Fist"))


def aimed(command, unit="Grim", target="Ada"):
    return Declaration(command=command, unit=unit, target=target)


def preview(table, declaration):
    return table.game.asking.preview(table.state, table.unit(declaration.unit).seat, declaration)


def test_energy_tube_costs_a_further_part():
    table = Battle(grim(ap=9), ada(fitted("Energy Tube", "Head"), ap=5))
    assert compare(table, aimed("Fist")).odds["Ada"].losses == pytest.approx(0.6)


def test_a_zombie_bomb_reaches_the_attacker_and_bystanders():
    table = Battle(ada(), bea(), {**grim("Zombie Bomb"), "kind": "horror"}, pawn("Zombie"))
    forecast = compare(table, aimed("Fist", "Ada", "Grim"))
    assert forecast.odds["Bea"].harm == forecast.odds["Zombie"].harm == pytest.approx(0.5)


def test_a_guardian_takes_the_attack():
    table = Battle(ada(), grim(), {**grim("Guardian Instinct"), "name": "Ward"}).until("action")
    forecast = compare(table, aimed("Fist", "Ada", "Grim"))
    assert (forecast.odds["Grim"].harm, forecast.odds["Ward"].harm) == (0, pytest.approx(0.5))
    assert "Ward takes it in place of Grim" in preview(table, aimed("Fist", "Ada", "Grim"))


def test_gun_kata_may_disarm_the_attacker():
    table = Battle({**grim("Axe", ap=9), "kind": "horror"}, ada("Gun Kata", ap=5))
    # Hindered, the Axe hits on 8. Half her shots stop it, and one in ten misfires on her.
    assert compare(table, aimed("Axe"), "Gun Kata").odds["Ada"].harm == pytest.approx(0.3 * 0.4 + 0.1)


def test_a_spirit_attack_is_told_as_madness_in_the_preview_and_the_menu():
    table = Battle(grim("Mind Taint", ap=9), ada(ap=5), bea(fetters=[fetter("Treasure", "Dependent", MAD)]))
    text = preview(table, aimed("Mind Taint"))
    assert "A Doll who is hit gains 1 Madness Point." in text
    assert "Ada: 50% to gain madness, 0.5 points on average" in text
    assert "damage" not in text
    assert "no losses" not in text
    menu = table.game.asking.suggest(table.state, 0, aimed("Mind Taint", target=None), "target")
    notes = {each.value: each.note.partition(";")[0] for each in menu}
    assert (notes["Ada"], notes["Bea"]) == ("50% madness, 0.5 gained", "50% Broken-Hearted")


def test_a_new_die_counts_what_a_madness_reroll_adds():
    table = Battle(ada("Struggle"), grim(), dice=[2]).use("Ada", "Fist", "Grim").until("check")
    assert "a new die, which needs 5 (60%)" in "\n".join(table.game.asking.outlook(table.state, table.game.waiting))
