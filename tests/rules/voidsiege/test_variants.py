"""The older edition, a table's own commands, rulings as settings, and table mode."""

import random

import pytest

from engine import Refusal
from engine.common.actions import Amend
from engine.game.applying import timeout
from engine.uploads.user_files import Upload
from tests.support.engine_game import EngineGame
from tests.support.random_play import play_randomly
from tests.support.voidsiege_forces import ASH, EMBER, MISSES, REEF, TIDE, ash, at, ember, reef, skirmish, tide, to


def test_older_example_4_return_fire_is_simultaneous():
    t, red, blue = skirmish(edition="rulebook")
    t.dice(1, 2, 5, 6, 1, 3, 2, 5, 2, 6)
    red.declare("Shoot", ASH, TIDE)
    blue.respond("Shoot")
    assert (t.status(ASH), t.status(TIDE), t.acts) == ((2, {"Shoot"}), (2, {"Shoot"}), "Red")


def test_older_example_12_a_run_escapes_a_charge():
    t, red, blue = skirmish([ember(0)], [tide(7)], edition="rulebook")
    red.declare("Move", EMBER, TIDE, charge=True)
    blue.respond("Run", to=to(17))
    assert (t.unit(TIDE).at, t.status(TIDE), t.unit(EMBER).at, t.acts) == (at(17), (4, {"Run"}), at(6), "Red")


def test_older_a_dodge_overrides_the_shot_and_ditch_protects():
    t, red, blue = skirmish(edition="rulebook")
    red.declare("Shoot", ASH, TIDE)
    blue.respond("Run", to=to(22))
    assert (t.status(ASH), t.order) == ((4, set()), ["Run", "Shoot"])
    t, red, blue = skirmish(edition="rulebook")
    t.dice(1, 6, 6, 6, 4)
    red.declare("Shoot", ASH, TIDE)
    blue.respond("Ditch")
    assert t.status(TIDE)[0] == 4


def test_older_snap_fire_comes_before_the_move_and_also_answers_ditch():
    t, red, blue = skirmish(blue=[tide(16)], edition="rulebook")
    t.dice(1, 6, 6, 6)
    red.declare("Move", ASH, to=to(-5))
    blue.respond("Snap Fire")
    assert (t.status(ASH)[0], t.order) == (3, ["Snap Fire", "Move"])
    t, red, blue = skirmish(edition="rulebook")
    red.declare("Ditch", ASH)
    assert blue.offered() == ["Snap Fire"]


def amended(toml, **more):
    t, red, blue = skirmish(**more)
    t.play(Amend(content=t.ruleset.corrections.read_amendment(Upload("house.toml", toml.encode()))))
    t.restart()
    return t, red, blue


def test_a_table_changes_a_commands_timing():
    t, red, blue = amended('[[commands]]\nname = "ditch"\ntiming = "before-attack"')
    t.dice(*MISSES)
    red.declare("Shoot", ASH)
    blue.respond("Ditch")
    assert t.order == ["Ditch", "Shoot"] and t.told("resolving")[0].rule == "vs.gap.house-commands"


def test_a_table_adds_a_command_whose_response_opens_a_window():
    t, red, blue = amended("""[[commands]]
        name = "Smoke"
        triggers = ["enemy-command"]
        timing = "before-original"
        restrictions = ["Smoke"]
        window = "always"
        """)
    red.declare("Defend", ASH)
    blue.respond("Smoke")
    red.respond("Smoke")
    blue.passes()
    assert (t.order, t.status(TIDE)[1], t.points) == (["Smoke", "Smoke", "Defend"], {"Smoke"}, (4, 5))


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("commands = []", "neither"),
        ('[[commands]]\nname = "Discard"', "cannot be changed"),
        ('[[commands]]\nname = "X"\ntiming = "soon"', "X, timing"),
        ('[[commands]]\nname = "X"\nattack = "bite"', "attack"),
        ('[[terrain]]\nname = "T"', "box"),
    ],
)
def test_a_bad_house_file_names_its_fault(toml, cause):
    with pytest.raises(Refusal, match=cause):
        amended(toml)


def test_rulings_are_settings():
    t, red, blue = skirmish(overrun=2, **{"snap-fire-restricts": "on", "charge-responses": "on"}, blue=[tide(5)])
    with t.refused('up to 10"'):
        red.declare("Overrun", ASH, to=to(11))
    t.dice(*MISSES)
    red.declare("Snap Fire", ASH)
    assert "Charge (Move)" in blue.offered()
    blue.passes()
    assert t.status(ASH)[1] == {"Shoot"}


def real_table(**settings):
    t = EngineGame("voidsiege", [[], []], mode="table", **settings)
    return t, *t.players


def test_table_mode_needs_no_roster_no_dice_and_no_clock():
    t, red, blue = real_table()
    red.declare("Run", "Scouts")
    assert (t.prompt, blue.offered(), t.game.clock.window) == ("response", ["Snap Fire"], None)
    blue.respond("Snap Fire", "Guns")
    assert (t.order, t.prompt, t.unit("Scouts").restrictions) == (["Run", "Snap Fire"], "action", ["Run"])
    with t.refused(rule="vs.restrict.block"):
        red.declare("Run", "scouts", anyway=True)


def test_table_mode_asks_only_where_the_next_step_depends_on_it():
    t, red, blue = real_table()
    red.declare("Shoot", "Rifles", "Guard")
    blue.respond("Defend")
    assert (t.prompt, t.order) == ("action", ["Defend", "Shoot"])
    red.declare("Shoot", "Cannon", "Guard")
    blue.respond("Shoot")
    red.choose("unit destroyed")
    assert (t.prompt, t.unit("Guard").models, t.unit("Guard").restrictions) == ("action", 0, ["Defend"])


def test_table_mode_applies_command_override():
    t, red, blue = real_table(edition="rulebook")
    red.declare("Assault", "Rifles", "Guard")
    blue.respond("Move")
    red.choose("could not be carried out")
    assert t.unit("Rifles").restrictions == ["Run"]


def test_table_mode_queries_a_near_miss_and_warns_of_a_house_ruling():
    t, red, blue = real_table()
    red.declare("Shoot", "Ash Rifles", "Guard")
    with t.refused("play it anyway", "vs.gap.who-responds"):
        blue.respond("Defend", "Wardens")
    blue.respond("Defend", "Wardens", anyway=True)
    with t.refused("Did you mean Ash Rifles"):
        red.declare("Defend", "Ash Rifels")
    assert "Played anyway" in t.trace and list(t.state.units) == ["Ash Rifles", "Guard", "Wardens"]


@pytest.mark.parametrize("edition", ["current", "rulebook"])
@pytest.mark.parametrize("scenario", range(1, 8))
def test_random_scenarios_with_every_special_rule_finish(scenario, edition):
    tags = ["Will of the Masters", "Horde Rule", "Toxic", "Fissure", "Marked", "Drag", "Imperfect Host", "Schism"]
    rng = random.Random(f"{scenario}{edition}")
    sides = [
        [make(0, at=None, cost=2, rules=rng.sample(tags, 4)) for make in side] for side in ((ash, ember), (tide, reef))
    ]
    t = EngineGame("voidsiege", sides, seed=str(scenario), scenario=scenario, edition=edition, **{"turn-limit": 4})
    play_randomly(t, rng, 2000, scrutiny=0.1)
    assert t.game.status == "over" and REEF in t.state.units


@pytest.mark.parametrize("edition", ["current", "rulebook"])
def test_random_table_mode_never_sticks(edition):
    t = EngineGame("voidsiege", [[ash(0), ember(0)], [tide(0)]], mode="table", edition=edition)
    rng = random.Random(1)
    for _ in range(300):
        seat, step = t.game.waiting[0], t.game.asking
        if step.kind == "choice":
            t.players[seat].choose(rng.choice(step.choices(t.state)).value)
        else:
            t.players[seat].answer(rng.choice([*step.options(t.state, seat), timeout(t.game, seat).answer]))
    assert t.state.turn > 5 and not t.game.dice.drawn
