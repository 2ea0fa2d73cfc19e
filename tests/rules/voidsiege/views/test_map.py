import io
import math
from itertools import combinations
from random import Random

import pytest
from PIL import Image

from engine.common.answers import Declaration
from rules.voidsiege.model.battle import Declared, Objective
from rules.voidsiege.model.terrain import Piece
from rules.voidsiege.views import map_chart, map_picture, map_tokens
from tests.support.crowded_map import crowded
from tests.support.engine_game import EngineGame
from tests.support.random_play import legal_reply
from tests.support.voidsiege_forces import ASH, CINDER, EMBER, TIDE, Skirmish, ash, cinder, ember, skirmish, tide


@pytest.fixture
def laid_out(monkeypatch):
    """The tokens of each picture that is drawn."""
    found, draw = [], map_tokens.Tokens.draw
    monkeypatch.setattr(map_tokens.Tokens, "draw", lambda tokens, *rest: (draw(tokens, *rest), found.append(tokens)))
    return found


def image(picture):
    return Image.open(io.BytesIO(picture.png)).convert("RGB")


@pytest.mark.parametrize("far", [(22, 24), (10, 47), (48, 0), (10, 24)])
def test_no_picture_is_taller_than_wide_and_each_shows_every_unit(far, laid_out):
    battle = Skirmish([ash(0, at=(10, 1)), cinder(0)], [tide(0, at=far)], scenario=8).state
    for picture in (map_picture.draw(battle), map_picture.of_unit(battle, battle.units[ASH])):
        assert image(picture).height <= image(picture).width
    assert [len(tokens.at) for tokens in laid_out] == [3, 3]


def test_the_map_closes_in_on_the_units_and_names_them(laid_out):
    picture = map_picture.draw(Skirmish().state)
    assert laid_out[0].chart.frame.inch > 2 * map_chart.WIDTH / 48
    assert {words for _, words, _ in laid_out[0].names} == {ASH, TIDE}
    assert not picture.key


def test_a_crowded_map_has_its_key_in_text_and_nothing_over_anything_else(laid_out):
    picture = map_picture.draw(crowded().state)
    taken = laid_out[0].chart.taken
    assert len(taken) >= 40 and not any(map_chart.overlap(*pair) for pair in combinations(taken, 2))
    assert len(set(laid_out[0].initials.values())) == 40 and "B20 = Unit B19" in picture.key


def test_no_arrow_ends_under_a_friend(laid_out):
    table, red, _ = skirmish([ash(0), cinder(10.5), ember(5)])
    red.declare("Advance", ASH, TIDE, to="15,24")
    map_picture.draw(table.state)
    (tokens,) = laid_out
    assert len(tokens.arrows) == 2
    for _, tip, *_ in tokens.arrows:
        assert all(math.dist(tip, tokens.at[friend]) > map_tokens.TOKEN for friend in (CINDER, EMBER))


def test_a_run_is_tinted_up_to_cover_and_the_ground_behind_a_wall_is_dark(laid_out):
    battle = Skirmish([ash(0)], [tide(20)]).state
    battle.terrain = [Piece(name="Wall", box=(14, 20, 15, 28), blocks_sight=True)]
    picture = map_picture.of_command(battle, Declared(seat=0, command="Run", unit=ASH, to=(10, 21)))
    tinted, behind, plain = (
        image(picture).getpixel(laid_out[0].chart.frame.pixel(at)) for at in [(4.5, 28.5), (17.5, 26.5), (1.5, 32.5)]
    )
    assert tinted[0] > plain[0] + 30 and sum(behind) < sum(plain) - 60
    assert "An arrow takes Ash Rifles to B4 (10,21)" in picture.alt and "it can shoot nobody" in picture.alt


def test_a_response_is_judged_against_where_the_enemy_is_going():
    table, red, _ = skirmish([ash(0)], [tide(17)])
    red.declare("Move", ASH, to="5,24")
    picture = map_picture.of_command(table.state, Declared(seat=1, command="Move", unit=TIDE, to=(27, 25)))
    assert "it can shoot nobody" in picture.alt


def test_a_card_leaves_out_a_far_objective_and_the_overview_shows_it(laid_out):
    battle = Skirmish().state
    battle.objectives = [Objective(name="Near", at=(24, 24)), Objective(name="Far", at=(46, 46))]
    map_picture.draw(battle)
    map_picture.of_everything(battle)
    assert [tokens.chart.frame.shows((46, 46)) for tokens in laid_out] == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("scenario", [1, 2, 7])
def test_every_picture_of_a_random_game_can_be_drawn(scenario, seed=0, actions=25):
    rng, table = Random(seed), EngineGame("voidsiege", ["starter", "starter"], scenario=scenario, seed=f"s{seed}")
    for _ in range(actions):
        if table.game.status == "over":
            break
        reply, state, views = legal_reply(table.game, rng), table.state, table.ruleset.views
        step, draft = table.game.asking.facing(state, reply.seat), getattr(reply, "answer", None)
        pictures = [views.picture(state)]
        if isinstance(draft, Declaration) and step.has_picture(state, draft):
            pictures.append(step.picture(state, reply.seat, draft))
        if found := views.unit_in_view(state, rng.choice(list(state.units))):
            pictures.append(found[1])
        assert all(each.alt and image(each).height <= image(each).width for each in pictures)
        table.play(reply)


def test_a_command_without_a_unit_has_no_picture_whatever_else_was_typed():
    table = Skirmish()
    assert table.game.asking.picture(table.state, 0, Declaration(command="Discard", to="1,1", target=TIDE)) is None
