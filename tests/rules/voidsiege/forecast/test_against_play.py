"""VoidSiege's forecasts against real resolutions. These fail when a rule changes and its forecast does not."""

import math
import random
from statistics import mean, pstdev
from typing import get_args

import pytest

from engine import Declaration, Pass, Reply, apply, dump
from engine.game.applying import timeout
from engine.odds import futures
from rules.voidsiege.forecast import responses
from rules.voidsiege.forecast.exchange import forecast
from rules.voidsiege.forecast.part import best_way
from rules.voidsiege.mechanics import combat
from rules.voidsiege.mechanics.special_rules import Special
from tests.support import positions
from tests.support.voidsiege_forces import ASH, TIDE, ash, skirmish, tide, to

SIZES = [
    *((seed, 100) for seed in range(20)),
    *(pytest.param(seed, 200, marks=pytest.mark.slow) for seed in range(20, 70)),
]


def resolve(table, answers, rng):
    """Play these answers with fresh dice, and then silence, up to the next activation."""
    game, events, answers = table.game, [], list(answers)
    while answers or (game.prompt and game.prompt.kind != "action"):
        seat = game.waiting[0]
        answer = answers.pop(0) if answers else None
        reply = Reply(seat=seat, answer=answer) if answer else timeout(game, seat)
        game, applied = apply(table.ruleset, game, reply, lambda sides: rng.randint(1, sides))
        events += applied.events
        if not game.prompt or game.prompt.kind == "action":
            break
    return game, events


def assert_alike(odds, losses, destroyed):
    """Within 4.5 standard errors, and exactly where it is called certain."""
    runs = len(losses)
    for expected, seen in ((odds.harm, mean(map(bool, losses))), (odds.destroyed, mean(destroyed))):
        assert seen == expected or 0 < expected < 1
        assert abs(expected - seen) <= 4.5 * math.sqrt(max(0, expected * (1 - expected)) / runs) + 2 / runs
    assert abs(odds.losses - mean(losses)) <= 4.5 * pstdev(losses) / math.sqrt(runs) + 8 / runs


def compare_skirmish(table, attack, response, rng, runs):
    declaring = table.game.asking.declaring(table.state)
    planned = declaring.validate(attack)
    if response:
        weighed = best_way(declaring, planned, response)
        expected, answer = weighed.forecast, weighed.declaration
    else:
        expected, answer = forecast(table.state, [planned]), Pass()
    played = [resolve(table, [attack, answer], rng) for _ in range(runs)]
    for name, odds in expected.odds.items():
        hurt = ("damaged", "will-used")
        losses = [sum(e.lost for e in events if e.event in hurt and e.unit == name) for _, events in played]
        assert_alike(odds, losses, [not game.state.units[name].models for game, _ in played])


@pytest.mark.parametrize(("seed", "runs"), SIZES)
def test_voidsiege_forecasts_match_real_exchanges(seed, runs):
    rng = random.Random(seed)
    compare_skirmish(*positions.skirmish(rng), rng, runs)


@pytest.mark.slow
@pytest.mark.parametrize("rule", get_args(Special))
@pytest.mark.parametrize("seed", range(4))
def test_each_special_rule_is_forecast_as_it_is_played(rule, seed):
    rng = random.Random(f"{rule} {seed}")
    compare_skirmish(*positions.skirmish(rng, rule), rng, 150)


@pytest.mark.parametrize("rules", [[], ["Fissure"], ["Toxic"]], ids=str)
@pytest.mark.parametrize("models", [20, 100])
def test_what_can_fail_is_never_certain_however_many_dice_are_rolled(models, rules):
    gun = {"name": "Gun", "range": 18, "rof": 2, "force": 4}
    table, red, _ = skirmish([ash(0, models=models, weapons=[gun], rules=rules)], [tide(12, models=2)])
    shot = Declaration(command="Shoot", unit=ASH, target=TIDE)
    answer = table.ruleset.forecasts.what_if(table.state, table.game.asking, 0, shot, None)
    assert 0.999 < answer.odds.destroyed <= answer.odds.harm < 1
    assert ">99% to lose a model, 2.0 lost on average, >99% destroyed" in answer.text
    red.answer(shot)
    assert "If you pass†: >99% to lose a model" in table.game.asking.outlook(table.state, table.game.waiting)[0]


def test_what_can_barely_happen_is_never_ruled_out():
    gun = {"name": "Gun", "range": 18, "rof": 1, "force": 1}
    table, _, _ = skirmish([ash(0, models=20, lock=1, weapons=[gun])], [tide(12, hp=20)], critical_damage=1)
    shot = Declaration(command="Shoot", unit=ASH, target=TIDE)
    assert "<1% to lose a model" in table.game.asking.preview(table.state, 0, shot)


def test_a_move_that_the_charge_will_forestall_is_warned_of():
    table, red, _ = skirmish([ash(0)], [tide(4, weapons=[])])  # With no strike back, the charger survives.
    red.declare("Charge (Move)", ASH, TIDE)
    run = Declaration(command="Run", unit=TIDE, to=to(9))
    assert "this will fail" in table.game.asking.preview(table.state, 1, run)


def test_the_comparison_notices_a_rule_that_has_drifted(monkeypatch):
    table, _, _ = skirmish()
    attack = next(each for each in table.game.asking.options(table.state, 0) if each.command == "Shoot")
    monkeypatch.setattr(combat, "damage_rolls", lambda play, tell, count, target, force: count)
    with pytest.raises(AssertionError):
        compare_skirmish(table, attack, None, random.Random(1), 150)


def test_pooling_unlikely_futures_stays_within_a_point(monkeypatch):
    big = {"models": 100, "hp": 2, "weapons": [{"name": "Gun", "range": 18, "rof": 4, "force": 2}]}
    toxic = ash(30, name="Far away", rules=["Toxic"])  # With one on the table, each point of damage is a future.
    table, red, _ = skirmish([ash(0, **big), toxic], [tide(12, **big)])
    red.declare("Shoot", ASH, TIDE)
    fire = table.game.asking.declaring(table.state).validate(table.log[-1].action.answer.but(unit=TIDE, target=ASH))
    exchange = [*table.state.exchange.declared, fire]
    pooled = forecast(table.state, exchange)
    monkeypatch.setattr(futures, "_MOST_FORKS", 10**9)
    exact = forecast(table.state, exchange)
    assert pooled != exact
    for name in (ASH, TIDE):
        assert pooled.odds[name] == pytest.approx(exact.odds[name], abs=0.01, rel=0.01)


def test_a_forecast_changes_nothing_and_is_the_same_every_time():
    table, red, _ = skirmish()
    red.declare("Shoot", ASH, TIDE)
    before = dump(table.game)
    first, second = (responses.weigh(table.state, table.state.exchange.declared, paid=1) for _ in range(2))
    assert first == second
    assert dump(table.game) == before
