"""Forecasts against real resolutions. These fail when a rule changes and its forecast does not."""

import math
import random
from statistics import mean, pstdev

import pytest

from engine import Choice, Pass, Reply, apply, dump
from engine.game.applying import timeout
from engine.odds import futures
from rules.nechronica.forecast import advice
from rules.nechronica.timing.attack import Chain, MayStrike
from rules.voidsiege.forecast import responses
from rules.voidsiege.forecast.exchange import forecast
from rules.voidsiege.forecast.part import best_way
from rules.voidsiege.mechanics import combat
from tests.support import positions
from tests.support.voidsiege_forces import ASH, TIDE, ash, skirmish, tide

SIZES = [
    *((seed, 100) for seed in range(20)),
    *(pytest.param(seed, 200, marks=pytest.mark.slow) for seed in range(20, 70)),
]


def resolve(table, answers, rng, on_the_way=lambda game: None):
    """Play these answers with fresh dice, and then silence, up to the next activation."""
    game, events, answers = table.game, [], list(answers)
    while answers or (game.prompt and game.prompt.kind != "action"):
        seat = game.waiting[0]
        answer = answers.pop(0) if answers else on_the_way(game)
        reply = Reply(seat=seat, answer=answer) if answer else timeout(game, seat)
        game, applied = apply(table.ruleset, game, reply, lambda sides: rng.randint(1, sides))
        events += applied.events
        if not game.prompt or game.prompt.kind == "action":
            break
    return game, events


def assert_alike(odds, losses, destroyed):
    """Within 4.5 standard errors."""
    runs = len(losses)
    for expected, seen in ((odds.harm, mean(map(bool, losses))), (odds.destroyed, mean(destroyed))):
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


def follow_through(game):
    step = game.asking.facing(game.state, game.waiting[0])
    if isinstance(step, Chain):
        again = [each.value for each in step.choices(game.state) if each.value in (step.use.target, step.use.area)]
        return Choice(option=again[0]) if again else None
    return Choice(option="yes") if isinstance(step, MayStrike) else None


@pytest.mark.parametrize(("seed", "runs"), SIZES)
def test_nechronica_forecasts_match_real_attacks(seed, runs):
    rng = random.Random(seed)
    table, attack = positions.battle(rng)
    declaring = table.game.asking.declaring(table.state, 1)
    expected = advice.forecast_of(declaring, declaring.plan(attack).use, named="Foe")
    played = [resolve(table, [attack], rng, follow_through)[1] for _ in range(runs)]
    for name, odds in expected.odds.items():
        losses = []
        for events in played:
            end = next(index for index, event in enumerate(events) if event.event == "finished")
            losses.append(sum(e.count for e in events[:end] if e.event == "broke" and e.unit == name))
        assert_alike(odds, losses, [lost == table.unit(name).strength for lost in losses])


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
