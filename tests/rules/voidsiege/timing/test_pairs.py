"""Each command against each response, and each special rule against each other, with seeded places and dice."""

import math
from collections import Counter
from itertools import product
from random import Random
from typing import get_args

import pytest

from engine import Declaration, Refusal
from engine.common.actions import Amend
from rules.voidsiege.mechanics import special_rules
from rules.voidsiege.model import commands, terrain
from rules.voidsiege.model.geometry import on_table, within
from tests.support.voidsiege_forces import ASH, REEF, TIDE, ash, reef, skirmish, tide

RULES = [*get_args(special_rules.Special), "vehicle"]
MOVES = ("Move", "Run", "Overrun")
ATTACKS = ("Shoot", "Advance", "Assault", "Snap Fire")
CHARGES = ("Charge (Move)", "Charge (Advance)", "Charge (Assault)")
TO_AN_ATTACK = (*MOVES, "Shoot", "Advance", "Assault", "Defend", "Ditch", "Rally", "Covering Fire")
EXCHANGES = [
    *product(MOVES, ["Snap Fire"]),
    *product(ATTACKS, TO_AN_ATTACK),
    *product(CHARGES, [*TO_AN_ATTACK, "Intervene"]),
    ("Charge (Move)", "Snap Fire"),
]
WOOD = {"name": "Wood", "box": [11, 26, 16, 29]}


def force(build, rules, spot, rng):
    unit = build(0, at=spot, rules=[rule for rule in rules if rule != "vehicle"], lost=rng.randrange(2))
    unit |= {"shield": 6} if "vehicle" in rules else {}
    unit |= {"host": 2} if {"Schism", "Imperfect Host"} & set(rules) else {}
    return unit | ({"restrictions": ["Shoot"]} if "Will of the Masters" in rules and rng.random() < 0.5 else {})


def declare(table, player, command, unit, rng):
    """The first way of giving this command that is accepted, if any is."""
    options = [None, *special_rules.options(table.unit(unit), command in (*ATTACKS, *CHARGES), command in CHARGES)]
    x, y = table.unit(unit).at
    near = [f"{x + rng.uniform(-3, 3):.2f},{y + rng.uniform(-3, 3):.2f}", f"toward {ASH}", f"away from {TIDE}", "Wood"]
    places = ["10.5,24.5"] * (command == "Intervene") + [None] * (command in CHARGES) + rng.sample(near, 4) + [None]
    target = TIDE if unit == ASH and command not in MOVES else None
    for place, option in product(places, rng.sample(options, len(options))):
        declaration = Declaration(command=command, unit=unit, target=target, to=place, option=option)
        try:
            table.game.asking.declaring(table.state).validate(declaration)
        except Refusal:
            continue
        player.answer(declaration)
        return True
    return False


def play(pair, exchange, edition, seed):
    """Returns whether both commands could be declared."""
    rng = Random(f"{pair} {exchange} {seed}")
    ours, theirs = rng.choice([(pair[:1], pair[1:]), (pair[1:], pair[:1]), (pair, ()), ((), pair), (pair, pair)])
    gap = rng.uniform(3, 5.5 if exchange[0] in CHARGES else 17)
    blues = [force(tide, theirs, (10 + gap, 24), rng), force(reef, theirs, (9 + gap, 22), rng)]
    table, red, blue = skirmish([force(ash, ours, (10, 24), rng)], blues, seed=str(rng.random()), edition=edition)
    table.play(Amend(content={"terrain": [WOOD]}))
    before, start = table.state.model_copy(deep=True), len(table.events)
    if not declare(table, red, exchange[0], ASH, rng):
        return False
    responder = REEF if exchange[1] in ("Covering Fire", "Intervene") else TIDE
    answered = table.prompt == "response" and declare(table, blue, exchange[1], responder, rng)
    if table.prompt == "response":
        blue.passes()
    while table.prompt == "choice":
        table.restart()
        table.players[table.game.waiting[0]].choose(rng.choice(table.game.asking.choices(table.state)).value)
    told = table.events[start:]
    try:
        assert table.points == (5, 5 if answered else 6)
        check_each_step(before, table.state, told)
        check_restrictions(before, table.state, told)
        check_the_original_goes_on(table.state, told)
        if edition == "current" and answered:
            check_order(told, *exchange)
        assert all(table.ruleset.views.tell(told))
    except AssertionError as error:
        error.add_note(f"{pair} {exchange} {edition} {seed}\n{table.trace}")
        raise
    return answered


def by_actor(told):
    """Each event of the resolution, with the unit whose command it belongs to."""
    actor = None
    for event in told:
        actor = event.unit if event.event == "resolving" else actor
        if actor:
            yield actor, event


def check_each_step(before, after, told):
    """Follow the models and tokens through the events, which must account for the final state."""
    models = Counter({name: unit.models for name, unit in before.units.items()})
    host = Counter({name: unit.host for name, unit in before.units.items()})
    declared = {each.unit: each for each in after.exchange.declared}
    guarded, actor, striker = set(), None, None
    for event in told:
        match event.event:
            case "resolving":
                actor, striker = event.unit, None
            case "struck-back":
                striker = event.unit
            case "will-used" | "damaged":
                models[event.unit] -= event.lost
            case "rallied" | "horde-returned":
                assert (
                    models[event.unit]
                    and len(event.dice) == before.units[event.unit].profile.models - models[event.unit]
                )
                models[event.unit] += event.returned
            case "schism-rolled" | "host-spent":
                host[event.unit] -= 1
            case "host-gained":
                host[event.unit] = event.held
            case "guarded":
                assert models[event.unit]
                guarded.add(event.unit)
            case "moved":
                assert models[event.unit]
                check_move(before, declared[event.unit], event)
            case "locked":
                attacker, target = (striker, actor) if striker else (actor, declared[actor].target)
                assert models[attacker] and (models[target] or striker), "the dead neither attack nor are attacked"
                assert not (event.criticals and (target in guarded or before.units[target].shield))
                guarded.discard(target)
                weapon = before.units[attacker].weapon(event.weapon)
                each = 1 if event.rule == "vs.cmd.snap-fire" else weapon.rof or weapon.att
                if striker or not declared[actor].boosts:
                    assert len(event.dice) == each * models[attacker]
        assert all(
            0 <= models[name] <= unit.profile.models and 0 <= host[name] <= 6 for name, unit in before.units.items()
        )
    for name, unit in after.units.items():
        assert (unit.models, unit.host) == (models[name], host[name])
        assert unit.damage < unit.profile.hp and 0 <= unit.marked <= 6


def check_move(battle, declared, moved):
    command = battle.commands[declared.command]
    assert on_table(moved.end) and within(moved.start, moved.end, battle.actor(declared).profile.move * command.move)
    assert moved.end == declared.to or moved.limit or moved.stopped_by
    if command.stops_at_cover and not terrain.cover_at(battle.terrain, moved.start):
        assert not terrain.cover_at(battle.terrain, moved.end)


def check_restrictions(before, after, told):
    """A command applies the restrictions of those of its parts that happened, and no others."""
    for declared in after.exchange.declared:
        happened = {event.event for actor, event in by_actor(told) if actor == declared.unit}
        applies = commands.standard()[declared.command].restrictions
        expected = set(before.actor(declared).restrictions) - {declared.dropped}
        for part, signs in (("move", {"moved"}), ("attack", {"locked"}), ("effect", {"guarded", "rallied"})):
            expected.update(getattr(applies, part) if happened & signs else [])
        assert set(after.actor(declared).restrictions) == expected


def check_the_original_goes_on(after, told):
    """Only a death, or a target that it can no longer reach or see, stops any of it."""
    own = [event for actor, event in by_actor(told) if actor == ASH]
    failures = [event.obstacle for event in own if event.event == "failed"]
    assert {each.obstacle for each in failures} <= {"destroyed", "out-of-range", "sight-blocked", "falls-short"}
    assert all(each.distance > 1 for each in failures if each.obstacle == "falls-short")
    if after.exchange.declared[0].target and not failures:
        assert any(event.event == "locked" for event in own)


def check_order(told, original, response):
    acts = [
        (actor, event.event)
        for actor, event in by_actor(told)
        if event.event in ("moved", "locked", "guarded", "rallied")
    ]

    def place(act):
        actor, deed = act
        if actor == ASH:
            return 1 if deed == "moved" else 3
        if response == "Intervene":
            return 0
        return 2 if response == "Defend" or (response == "Covering Fire" and original not in CHARGES) else 4

    assert acts == sorted(acts, key=place)


def sample(count, seed):
    rng = Random(seed)
    pairs = list(product(RULES, RULES))
    for number in range(count):
        edition = "rulebook" if rng.random() < 0.25 else "current"
        yield rng.choice(pairs), EXCHANGES[number % len(EXCHANGES)], edition, number


def test_every_pair_of_commands_keeps_the_rules_with_a_pair_of_special_rules():
    answered = [play(*case) for case in sample(len(EXCHANGES), seed=1)]
    assert sum(answered) >= math.ceil(0.7 * len(answered))


@pytest.mark.slow
def test_a_wide_sample_of_pairs_keeps_the_rules():
    answered = [play(*case) for case in sample(40 * len(EXCHANGES), seed=2)]
    assert sum(answered) >= math.ceil(0.7 * len(answered))
