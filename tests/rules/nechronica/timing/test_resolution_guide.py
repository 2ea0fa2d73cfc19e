"""Each line of the Resolution Guide."""

from tests.support.nechronica_party import Battle, ada, bea, doll, fitted, grim, pawn


def test_the_necromancer_declares_first_and_then_the_players_together():
    b = Battle(ada(), bea(ap=9), grim(ap=9), apart=True)
    assert b.game.waiting == [0]
    with b.refused("not your turn"):
        b.use("Ada", "Fist")
    assert b.use("Grim", "Spine").game.waiting == [1, 2]


def test_only_those_on_the_count_declare():
    b = Battle(ada(), bea())
    with b.refused("Bea has AP 5, and the Count is 9", "nc.count.descend"):
        b.use("Bea", "Fist")


def test_a_target_must_be_legal_at_declaration():
    b = Battle(ada(ap=8), pawn("Ghoul", area="Hades", ap=8)).use("Ghoul", "Bone", to="Limbo")
    with b.refused("distance 1", "nc.map.range"):
        b.use("Ada", "Fist", "Ghoul")


def test_cost_is_paid_at_declaration():
    b = Battle(ada(), bea(ap=9)).use("Ada", "Shoulder", to="Hades")
    assert (b.ap("Ada"), b.unit("Ada").area) == (5, "Limbo")


def test_whoever_stays_on_the_count_may_declare_another_action():
    b = Battle(ada("Rocket Pack")).use("Ada", "Rocket Pack", to="Eden")
    assert (b.prompt, b.state.count) == ("action", 9)
    assert b.use("Ada", "Spine").done().order == ["Spine", "Rocket Pack"]


def test_a_rapid_answers_an_action():
    b = Battle(ada(), pawn("Zombie")).use("Ada", "Bone", to="Hades")
    assert (b.prompt, b.game.waiting) == ("rapid", [0])
    assert b.use("Zombie", "Mob").done().unit("Ada").area == "Limbo"


def test_a_rapid_needs_a_legal_target():
    b = Battle(ada(), pawn("Zombie"), pawn("Zombie", "Far", area="Hades")).use("Ada", "Bone", to="Hades")
    with b.refused(rule="nc.map.range"):
        b.use("Far", "Mob", "Ada")


def test_a_rapid_answers_a_rapid():
    b = Battle(ada(), bea("Hopper"), pawn("Zombie")).use("Ada", "Spine")
    assert b.game.waiting == [1]
    assert b.use("Bea", "Hopper", to="Hades").game.waiting == [0]


def test_rapids_resolve_newest_first_and_before_actions():
    b = Battle(ada(), bea("Waltz", "Concentration", "Hopper")).use("Ada", "Spine")
    b.use("Bea", "Waltz").use("Bea", "Concentration").use("Bea", "Hopper", to="Hades").done()
    assert b.order == ["Hopper", "Concentration", "Waltz", "Spine"]


def test_a_rapid_without_a_legal_target_at_resolution_fails():
    b = Battle(ada("Assassin Blade"), grim("Hopper")).use("Ada", "Spine").use("Ada", "Assassin Blade")
    b.use("Grim", "Hopper", to="Hades").done()
    assert b.lost("Grim") == {} and b.ap("Ada") == 6 and "Assassin Blade fails" in b.trace


def test_actions_resolve_newest_first():
    b = Battle(ada(), bea(ap=9), grim(ap=9)).use("Grim", "Spine").use("Bea", "Shoulder", to="Hades")
    assert b.use("Ada", "Bone", to="Hades").done().order == ["Bone", "Shoulder", "Spine"]


def test_an_action_without_a_legal_target_at_resolution_fails():
    b = Battle(ada(), grim(ap=9)).use("Grim", "Fist").use("Ada", "Bone", to="Hades").done()
    assert [event.rule for event in b.events if event.event == "failed"] == ["nc.action.recheck"]


def test_an_attack_rolls_its_check_when_it_resolves():
    b = Battle(ada(), bea(ap=9), dice=[7]).use("Ada", "Fist")
    assert len(b.queue) == 1
    assert b.use("Bea", "Wait").prompt == "check" and b.result == 7


def test_check_and_damage_timing_come_for_each_maneuver_in_turn():
    b = Battle(ada("Axe"), bea(ap=9), grim("Regeneration"), dice=[7, 8]).use("Ada", "Axe").use("Bea", "Fist")
    kinds = []
    while b.prompt != "action":
        kinds += [b.prompt] if kinds[-1:] != [b.prompt] else []
        b.lapse()
    assert kinds == ["check", "damage", "choice", "check", "damage", "choice"]


def test_check_maneuvers_are_paid_for_and_applied_as_they_are_declared():
    b = Battle(ada(), dice=[6, 2]).use("Ada", "Fist").use("Ada", "Forearm")
    assert (b.result, b.ap("Ada")) == (7, 6)
    assert b.use("Ada", "Reroll").result == 3 and b.madness("Ada") == {"Treasure": 1}


def test_a_check_succeeds_only_if_the_result_remains_a_success():
    assert Battle(ada(), dice=[6]).use("Ada", "Fist").use("Grim", "Foot").done().lost("Grim") == {}
    assert Battle(ada(), dice=[5]).use("Ada", "Fist").use("Ada", "Forearm").done().unit("Grim").strength == 11


def test_damage_timing_comes_only_if_the_attack_would_do_damage():
    b = Battle(ada(), grim("Armor Skin"), dice=[5]).use("Ada", "Fist").done()
    assert not any(event.event == "threatened" for event in b.events)


def test_damage_maneuvers_are_paid_for_and_applied_as_they_are_declared():
    b = Battle(ada("Axe", "Spikes"), grim("Scales"), dice=[8]).use("Ada", "Axe").until("damage").use("Grim", "Scales")
    assert b.ap("Grim") == 4 and "1 damage to Grim's Torso" in b.game.asking.situation(b.state)[0]
    assert b.use("Ada", "Spikes").done().lost("Grim") == {"Torso": 3}


def test_remaining_damage_is_applied_with_its_effects():
    b = Battle(ada("Ball & Chain"), dice=[7]).use("Ada", "Ball & Chain").done()
    assert (b.lost("Grim"), b.ap("Grim")) == ({"Legs": 1}, 3)


def test_effects_spare_a_combatant_who_takes_no_damage():
    b = Battle(ada("Armor Skin", ap=5), bea(), grim("Undead Gun", area="Hades", ap=9), dice=[7])
    b.use("Grim", "Undead Gun", "Limbo").until("damage").use("Ada", "Armor Skin").done()
    assert (b.lost("Ada"), b.lost("Bea")) == ({}, {"Legs": 1, "Torso": 1})


def test_autos_apply_at_once_in_any_step():
    bomb = [fitted("Zombie Bomb", "Head")]
    b = Battle(ada("Jet Nozzle"), grim(*bomb, broken=["Brain", "Eyeballs", "Jaw"]), doll("Cleo", "Assassin Blade"))
    b.dice(10)
    b.use("Ada", "Bone", to="Hades").use("Cleo", "Assassin Blade").done()
    assert b.lost("Ada")["Torso"] == 2 and b.trace.index("Zombie Bomb at") < b.trace.index("▸ Ada: Bone")


def test_nothing_else_is_declared_outside_its_timing():
    b = Battle(ada("Armor Skin", "Waltz"), dice=[7])
    for command in ("Forearm", "Armor Skin", "Reroll"):
        with b.refused(rule="nc.timing.strict"):
            b.use("Ada", command)
    b.use("Ada", "Fist")
    for kind, command in (("rapid", "Fist"), ("rapid", "Forearm"), ("check", "Waltz"), ("check", "Armor Skin")):
        with b.until(kind).refused(rule="nc.timing.strict"):
            b.use("Ada", command)


def test_check_timing_applies_to_every_check():
    b = Battle(ada("Katana"), dice=[8, 6]).use("Ada", "Katana").choose("Entrails")
    assert b.use("Ada", "Foot", "Grim").done().lost("Grim") == {"Torso": 3}
    b = Battle(ada(area="Eden"), bea(), dice=[5]).use("Ada", "Bone", to="escape")
    assert b.use("Ada", "Forearm").done().unit("Ada").status == "escaped"
    b = Battle(ada(), dice=[5]).ref("action-check", "Ada")
    assert b.use("Ada", "Forearm").result == 6
