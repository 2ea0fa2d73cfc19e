"""Every short cut in finding and weighing options gives what the long way gives, and the work stays in proportion."""

from itertools import count
from random import Random

import pytest

from engine.common import patience
from engine.common.actions import Amend
from engine.common.answers import Declaration
from engine.common.memo import once_per_position, unchanging
from engine.game.applying import possible_now
from rules.nechronica.declaring import legality as nechronica_legality
from rules.nechronica.declaring import options as nechronica_options
from rules.voidsiege.declaring import map_checks
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import attacks, responses, scratch, sharing
from rules.voidsiege.forecast.exchange import forecast
from tests.support import large_games, positions
from tests.support.engine_game import EngineGame
from tests.support.voidsiege_forces import ash, tide


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(1) or real(*arguments))
    return calls


def broken_ground(rng):
    def squad(build, name):
        held = rng.sample(["Run", "Shoot", "Defend"], rng.randint(0, 1))
        return build(0, name=name, at=(rng.uniform(14, 34), rng.uniform(14, 34)), restrictions=held)

    sides = [[squad(build, f"{side} {n}") for n in range(4)] for side, build in (("Red", ash), ("Blue", tide))]
    table = EngineGame("voidsiege", sides, seed="ground", start=False, engagement=rng.choice([1, 3]))
    corners = [(rng.uniform(14, 30), rng.uniform(14, 30)) for _ in range(5)]
    boxes = [(x, y, x + rng.uniform(1, 3), y + rng.uniform(1, 12)) for x, y in corners]
    pieces = [{"name": f"Ruin {n}", "box": box, "blocks_sight": True, "cover": n % 2} for n, box in enumerate(boxes)]
    table.play(Amend(content={"terrain": pieces}))
    table.begin(0)
    return table


@pytest.mark.parametrize("seed", range(12))
def test_no_voidsiege_option_is_skipped_untried(seed, monkeypatch):
    table = broken_ground(Random(seed))
    games = [table.game]
    if shot := next((each for each in table.game.asking.options(table.state, 0) if each.target), None):
        table.players[0].answer(shot)
        games.append(table.game)

    def listed():
        return [list(game.asking.options(game.state, game.waiting[0])) for game in games]

    quick = listed()
    monkeypatch.setattr(map_checks, "might_attack", lambda *arguments: True)
    monkeypatch.setattr(Declaring, "may_command", lambda *arguments: True)
    assert quick == listed()


@pytest.mark.parametrize("seed", range(20))
def test_a_window_is_weighed_as_it_would_be_with_no_short_cut(seed, monkeypatch):
    rng = Random(seed)
    table = broken_ground(rng) if seed % 2 else positions.skirmish(rng)[0]
    declaring = table.game.asking.declaring(table.state)
    original = declaring.validate(
        rng.choice([each for each in table.game.asking.options(table.state, 0) if each.target])
    )

    def weighed():
        found = responses.weigh(table.state, [original], paid=0).responses
        health = forecast(table.state, [original]).health
        return {(each.planned.title, each.planned.unit): each.gain for each in found} | health

    quick = weighed()
    monkeypatch.setattr(sharing, "_moves_matter", lambda *arguments: True)
    monkeypatch.setattr(attacks, "is_plain", lambda *arguments: False)
    monkeypatch.setattr(scratch, "_within_reach", lambda battle, *arguments: dict(battle.units))
    assert quick == pytest.approx(weighed(), abs=1e-6)


def test_a_wall_is_not_tried_with_every_unit_target_and_weapon(monkeypatch):
    table = large_games.armies(20, weapons=12, wall=True)
    tried = counting(monkeypatch, Declaring, "validate")
    assert table.players[0].offered() == ["Move", "Run", "Defend", "Ditch", "Overrun", "Discard"]
    assert len(tried) < 100


def test_a_crowd_offers_its_targets_without_trying_every_maneuver_on_each(monkeypatch):
    table = large_games.crowd(20)
    tried = counting(monkeypatch, nechronica_legality.Declaring, "plan")
    assert set(table.players[0].offered("target")) >= {"Doll 6", "Foe 14"}
    assert len(tried) < 1000


def test_in_a_huge_window_a_pass_stands_until_anything_changes(monkeypatch):
    monkeypatch.setattr(nechronica_options, "MANY", 50)
    table = large_games.crowd(8)
    table.players[0].declare("Jaw", "Foe 1", "Doll 1")
    while table.prompt == "action":
        table.lapse()
    declaring = table.game.asking.declaring(table.state, 1)
    assert table.prompt == "rapid" and len(nechronica_options.listed(declaring)) == nechronica_options.MANY
    table.players[1].passes()
    table.restart()
    assert 1 not in table.game.asking.awaited(table.state)
    table.correct(0, "ap", "Foe 2", "9")
    assert 1 in table.game.waiting


@pytest.mark.parametrize(("build", "field"), [(large_games.armies, "unit"), (large_games.crowd, "command")])
def test_suggestions_that_run_out_of_time_are_those_found_so_far(build, field):
    table = build(8)
    draft = {"command": "Shoot"} if field == "unit" else {}
    everything, checks = table.players[0].offered(field, **draft), count()
    with patience.limited(lambda: next(checks) > 8, part_will_do=True):
        some = table.players[0].offered(field, **draft)
        assert possible_now(table.game, 0) == "/board shows what you can do."
    assert some and set(some) < set(everything)
    with patience.limited(lambda: True), pytest.raises(patience.OutOfTime):
        table.game.asking.suggest(table.state, 0, Declaration(), "command")


def test_an_answer_is_remembered_only_for_the_very_state_and_only_meanwhile():
    total = once_per_position(lambda numbers: sum(numbers))
    numbers = [1, 2]
    with unchanging(numbers):
        assert total(numbers) == 3
        numbers.append(4)
        assert (total(numbers), total([*numbers])) == (3, 7)
    assert total(numbers) == 7
