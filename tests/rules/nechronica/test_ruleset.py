"""Playing by post, the Necromancer's powers, home-made maneuvers and rosters."""

import pytest

from engine import Concede, Refusal
from engine.game.applying import timeout
from engine.parts.rosters import Addition
from engine.uploads.user_files import Upload
from rules import RULESETS
from tests.support.engine_game import EngineGame
from tests.support.nechronica_party import Battle, ada, bea, grim, pawn

GAME = RULESETS["nechronica"]


def test_a_pass_stands_until_the_outcome_or_the_options_change():
    b = Battle(ada(), bea("Extra Eyes", "Albino", area="Elysium"), dice=[7], apart=True).use("Ada", "Fist")
    assert b.game.waiting == [0, 1, 2]
    b.nc.passes()
    assert b.use("Bea", "Albino").game.waiting == [0, 1, 2]
    b = Battle(ada(), pawn("Ghoul", None, "Foot"), bea("Albino"), dice=[9], apart=True).use("Ada", "Fist")
    b.nc.passes()
    assert b.use("Bea", "Albino").game.waiting == [1, 2]


def test_nobody_is_asked_who_could_only_hurt_her_own_side():
    assert Battle(ada("Assassin Blade"), bea(), grim(area="Hades")).use("Ada", "Spine").prompt == "action"


def test_the_necromancer_has_one_prompt_for_all_pawns_and_silence_waits():
    b = Battle(ada(ap=5), grim(ap=9), pawn("Ghoul", ap=9))
    assert "Grim and Ghoul" in b.game.asking.question(b.state)
    b.lapse()
    assert (b.state.count, b.ap("Grim"), b.ap("Ghoul")) == (8, 8, 8)


def test_the_prompts_show_the_stack_and_the_die():
    b = Battle(ada("Waltz"), grim(ap=9), dice=[9]).use("Grim", "Fist").use("Ada", "Spine")
    assert b.game.asking.situation(b.state)[1:] == ["1. Ada: Spine (Action)", "2. Grim: Fist at Ada (Action)"]
    assert (
        b.until("check").game.asking.situation(b.state)[0] == "As it stands, Grim's Fist is [9]: hits Ada in the Arms."
    )


def test_blanks_break_first_and_ap_parts_and_the_treasure_last():
    b = Battle(ada("Treasure", "Heart", "Scales", ap=0), bea(area="Eden"), grim(ap=9), dice=[8]).use("Grim", "Fist")
    assert b.until("choice").choices == ["Entrails", "Entrails", "Spine", "Scales", "Heart", "Treasure"]


def test_anticipate_reaches_check_maneuvers_only_by_the_table_option():
    b = Battle(ada(), bea("Anticipate"), dice=[6]).use("Ada", "Fist").use("Grim", "Foot")
    assert (b.prompt, b.result) == ("check", 5)
    b = Battle(ada(), bea("Anticipate"), dice=[6], anticipate="on").use("Ada", "Fist").use("Grim", "Foot")
    assert (b.prompt, b.game.waiting) == ("rapid", [1])
    b.use("Bea", "Anticipate")
    assert (b.prompt, b.result, b.ap("Grim"), b.order) == ("check", 6, 4, ["Anticipate", "Foot"])


def test_protect_does_not_work_against_area():
    b = Battle(ada("Protect", "Scales", ap=5), bea(), grim("Machine Gun", area="Hades", ap=9), dice=[8])
    with b.use("Grim", "Machine Gun").until("damage").refused("Area", "nc.fx.protect"):
        b.use("Ada", "Protect", "Bea")


@pytest.mark.parametrize(
    ("state", "rule"),
    [({"broken": ["Waltz Legs"]}, "nc.use.broken"), ({"spent": ["Waltz Legs"]}, "nc.use.once-per-round")],
)
def test_broken_and_spent_parts_are_refused(state, rule):
    b = Battle(ada({"name": "Waltz Legs", "like": "Hopper"}, **state))
    with b.refused(rule=rule):
        b.use("Ada", "Waltz Legs", to="Hades")


def test_japanese_names_work_in_any_width():
    b = Battle(ada("ｼｮｯﾄｶﾞﾝ")).use("Ada", "ほね", to="地獄")
    assert (b.unit("Ada").area, b.unit("Ada").parts[-1].name) == ("Hades", "Shotgun")


FREE = {"name": "Twitch", "cost": 0, "limit": "none", "effects": [{"do": "discount"}]}


@pytest.mark.parametrize("timing", ["action", "rapid", "check"])
def test_a_free_maneuver_cannot_go_on_for_ever(timing):
    b = Battle(ada(FREE | {"timing": timing}), dice=[2])
    if timing != "action":
        b.use("Ada", "Fist").until(timing)
    for _ in range(5):
        b.use("Ada", "Twitch")
    assert b.prompt != timing or "Twitch" not in b.offered("Ada")


def test_autos_that_set_each_other_off_come_to_an_end():
    effects = [{"do": "repair", "among": "itself"}, {"do": "break", "count": 20}]
    b = Battle(ada("Axe"), pawn("Ghoul", None, {"name": "Phoenix", "on": ["broken"], "effects": effects}), dice=[7])
    assert b.use("Ada", "Axe").choose("Phoenix, Bone, Brain").done().game.outcome.winners == [1]


def test_a_battle_in_which_nobody_can_act_still_asks_rather_than_spins():
    b = Battle(
        ada(
            "Damaged Goods",
            fetters=[{"toward": "Grim", "type": "Idolatrous", "madness": 4}],
            broken=["Bone", "Bone", "Shoulder"],
        ),
        {"name": "Grim", "kind": "horror", "area": "Limbo", "parts": ["Entrails"]},
    )
    assert b.prompt == "action" and b.state.round == 3


def test_a_free_text_maneuver_is_paid_for_and_then_waits_for_the_necromancer():
    song = {"name": "Song", "timing": "action", "cost": 2, "range": "0-1", "text": "The target sleeps."}
    b = Battle(ada(song)).use("Ada", "Song", "Grim")
    assert (b.ap("Ada"), b.game.waiting, timeout(b.game, 0)) == (7, [0], None)
    b.ref("ap", "Grim", "-3").nc.choose("done")
    assert (b.ap("Grim"), b.order) == (2, ["Song"]) and "Manual" in GAME.views.sheet(b.state, "Ada", 1)


def test_a_manual_auto_can_be_brought_up_but_keeps_nobody_waiting():
    b = Battle(ada({"name": "Charm", "text": "Luck is hers."})).use("Ada", "Charm")
    assert b.game.waiting == [0]
    assert b.choose("done").use("Ada", "Spine").state.count == 8


def test_a_hidden_pawn_shows_no_parts():
    b = Battle(ada("Axe"), pawn("Ghoul", None, "Floater", hidden=True), dice=[8]).use("Ada", "Axe").until("choice")
    assert b.game.asking.silence(b.state) == "Silence takes the default."
    seen = b.done().trace + GAME.views.sheet(b.state, "Ghoul", 1) + GAME.views.board(b.state)
    assert not any(part.name in seen for part in b.unit("Ghoul").parts)
    assert "Floater" in GAME.views.sheet(b.state, "Ghoul", 0)


def test_corrections_are_the_necromancers_and_go_on_the_record():
    b = Battle(ada(), pawn("Zombie"), pawn("Zombie", "More", ap=3))
    with b.refused("Only this game's referee"):
        b.correct(1, "ap", "Ada", "20")
    for bad in [
        ("ap", "Ada", "lots"),
        ("area", "Ada", "Mars"),
        ("repair", "Ada", "Jaw"),
        ("madness", "Ada", "5"),
        ("result", None, "7"),
        ("damage", None, "1"),
        ("ap", None, "1"),
    ]:
        with b.refused():
            b.ref(*bad)
    b.ref("merge", "Zombie", "More").ref("madness", "Ada", "Treasure 4").ref("area", "Ada", "eden").ref(
        "enter", "Hound", "Hades"
    )
    assert (b.unit("Zombie").members, b.ap("Zombie"), b.max_ap("Ada"), b.unit("Ada").area, b.ap("Hound")) == (
        10,
        3,
        7,
        "Eden",
        8,
    )
    assert b.trace.count("The Necromancer rules") == 4


def test_the_necromancer_can_change_a_result_and_the_damage():
    b = Battle(ada(), grim("Scales"), dice=[2]).use("Ada", "Fist").ref("result", value="9").until("damage")
    assert b.ref("damage", value="3").done().lost("Grim") == {"Arms": 3}


def test_the_necromancer_states_victory_and_declares_it_met_in_any_window():
    b = Battle(ada(), dice=[7]).ref("victory", value="Reach Tartarus").use("Ada", "Fist").ref("end", value="victory")
    assert b.game.outcome.winners == [1] and "To win: Reach Tartarus" in b.trace


def test_a_party_with_no_means_left_is_defeated():
    b = Battle(ada(broken=["Jaw", "Fist", "Shoulder", "Bone", "Bone"]))
    assert b.game.outcome.winners == [0]


def test_one_player_conceding_leaves_the_others_fighting():
    b = Battle(ada(), bea(), apart=True)
    b.play(Concede(seat=1))
    assert b.game.status == "playing" and b.state.count == 5
    b.play(Concede(seat=2))
    assert b.game.outcome.winners == [0]


def test_survivors_carry_damage_and_madness_but_not_a_broken_treasure():
    song = {"name": "Song", "timing": "action", "text": "La."}
    b = Battle(ada("Treasure", song, "Protect", broken=["Treasure", "Brain"], spent=["Foot"])).wait_until(2)
    units = GAME.rosters.carry(b.ref("end", value="victory").state, 1).units
    after = Battle(*units)
    assert (after.broken("Ada"), after.madness("Ada"), after.ap("Ada")) == (["Brain"], {"Treasure": 1}, 7)
    assert [part.name for part in after.unit("Ada").parts[-2:]] == ["Song", "Protect"]


def test_add_builds_a_doll_and_numbers_pawns():
    state = GAME.new_state()
    for seat, wish in [
        (1, Addition(name="Ada", parts="Axe, よぶんなめ (Head), Protect", at="Eden")),
        (1, Addition(name="ada", parts="Heart")),
        (0, Addition(template="ghoul", number=2)),
        (0, Addition(template="Zombies", number=12)),
    ]:
        GAME.rosters.enlist(state, seat, GAME.rosters.add(state, seat, wish).units)
    assert {name: unit.strength for name, unit in state.units.items()} == {
        "Ada": 16,
        "Ghoul": 5,
        "Ghoul 2": 5,
        "Zombie": 12,
    }
    with pytest.raises(Refusal, match="Did you mean Axe"):
        GAME.rosters.enlist(state, 1, GAME.rosters.add(state, 1, Addition(name="Bea", parts="Axxe")).units)
    with pytest.raises(Refusal, match="Only the Necromancer"):
        GAME.rosters.enlist(state, 1, GAME.rosters.add(state, 1, Addition(template="Ghoul")).units)


def test_six_starters_roll_fetters_toward_each_other():
    table = EngineGame("nechronica", ["starter"] * 7, first=None, seed="six")
    assert [len(doll.fetters) for doll in table.state.dolls()] == [6] * 6


@pytest.mark.parametrize(("toml", "cause"), [
    ('parts = ["Axxe"]', "Ada: “Axxe” is not in the catalogue. Did you mean Axe"),
    ('broken = ["Jaw", "Jaw"]', "no other “Jaw”"),
    ('from = "Goul"', "Did you mean Ghoul"),
    ("models = 4", "unknown key “models”"),
    ('fetters = [{toward = "Bea", type = "Fond"}]', "no type of fetter"),
    ('parts = [{name = "X", timing = "action", effects = [{do = "defend", by = 1}]}]', "only in damage timing"),
    ('parts = [{name = "X", effects = [{do = "explode"}]}]', "explode"),
])  # fmt: skip
def test_a_bad_roster_names_its_fault(toml, cause):
    with pytest.raises(Refusal, match=cause):
        GAME.rosters.read(Upload("party.toml", f'[[units]]\nname = "Ada"\n{toml}'.encode()))
