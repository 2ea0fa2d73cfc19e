"""Each way of saving work gives what the long way does."""

import random

import pytest

from engine import Declaration, Reply
from engine.common.actions import Amend
from engine.uploads.user_files import Upload
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import attacks, responses
from rules.voidsiege.forecast.exchange import forecast
from tests.support import positions
from tests.support.engine_game import EngineGame
from tests.support.random_play import legal_reply
from tests.support.voidsiege_forces import ASH, REEF, TIDE, ash, reef, skirmish, tide


def assert_same(one, other):
    assert list(one.odds) == list(other.odds)
    assert one.health == pytest.approx(other.health)
    assert (one.numbers, one.obstacles) == (other.numbers, other.obstacles)
    for name, odds in one.odds.items():
        assert odds == pytest.approx(other.odds[name])


def assert_weighed_in_full(battle, monkeypatch):
    declared = battle.exchange.declared
    weighed = responses.weigh(battle, declared, paid=1)
    monkeypatch.setattr(attacks, "resolve_last", attacks.resolve_at_once)
    assert_same(weighed.passing, forecast(battle, declared, paid=1))
    for response in weighed.responses:
        in_full = forecast(battle, [*declared, response.planned], paid=1)
        for name, health in in_full.health.items():
            assert response.forecast.health.get(name, 0) == pytest.approx(health)
        if response.planned.target:
            assert_same(response.forecast, in_full)
    return weighed


@pytest.mark.parametrize("seed", range(40))
def test_a_window_is_weighed_as_if_every_future_were_followed(seed, monkeypatch):
    rng = random.Random(seed)
    while True:
        table, attack, _ = positions.skirmish(rng)
        table.play(Reply(seat=0, answer=attack))
        if table.game.prompt and table.game.prompt.kind == "response":
            break
    assert_weighed_in_full(table.state, monkeypatch)


def test_only_units_with_the_same_guns_share_a_forecast_of_covering_fire(monkeypatch):
    def gun(**changes):
        return {"weapons": [{"name": "Gun", "range": 18, "rof": 1, "force": 2} | changes]}

    kinds = [{}, {"hp": 3}, {"lost": 1}, {"lock": 4}, gun(rof=2), gun(force=4), gun(rules=["Fissure"])]
    friends = [tide(12, name=f"Friend {n}", at=(22, 26 + n), **kind) for n, kind in enumerate(kinds)]
    table, red, _ = skirmish([ash(0, hp=2, damage=1)], [tide(12, hp=3), *friends])
    red.declare("Shoot", ASH, TIDE)
    weighed = assert_weighed_in_full(table.state, monkeypatch)
    gains = [round(each.gain, 9) for each in weighed.responses if each.planned.command == "Covering Fire"]
    assert (len(gains), len(set(gains))) == (7, 6)


def test_a_response_that_does_not_fight_leaves_the_losses_with_the_target():
    table, _, _ = skirmish([ash(0)], [tide(12), reef(14)])
    house = Upload("house.toml", b'[[commands]]\nname = "Scatter"\ntriggers = ["enemy-command"]\nmove = 1')
    table.play(Amend(content=table.ruleset.corrections.read_amendment(house)))
    shoot = Declaring(table.state, 0).validate(Declaration(command="Shoot", unit=ASH, target=TIDE))
    weighed = responses.weigh(table.state, [shoot], paid=0, draft=Declaration(command="Scatter"))
    assert [each.planned.unit for each in weighed.responses] == [TIDE, REEF]
    assert all(each.forecast.odds[TIDE] == weighed.passing.odds[TIDE] for each in weighed.responses)


@pytest.mark.parametrize("settings", [{}, {"edition": "rulebook"}, {"scenario": "1"}])
def test_the_board_is_said_to_differ_only_when_its_text_does(settings):
    table, rng = EngineGame("voidsiege", [[], []], seed="shortcuts", start=False, **settings), random.Random(2)
    for seat in (0, 1):
        table.enlist(seat, "starter")
    table.begin(0)
    views, seen = table.ruleset.views, set()
    while table.game.status == "playing" and len(table.log) < 150:
        before = table.state
        table.play(legal_reply(table.game, rng))
        differs = views.board_differs(before, table.state)
        assert differs == (views.board(before) != views.board(table.state))
        seen |= {differs, views.board_differs(before, before)}
    assert seen == {True, False}
