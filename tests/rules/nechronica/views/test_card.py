"""What a card says: the outcome first, and nothing that may yet prove untrue."""

from bot.formatting import plain
from engine.explain.narration import tell
from tests.support.nechronica_party import Battle, ada, bea, grim, pawn


def card(b):
    """The lines from the first declaration on."""
    first = [event.event for event in b.events].index("declared")
    return [plain(line) for line in tell(b.ruleset, [e for e in b.events[first:] if e.event != "timed-out"])]


def test_a_miss_is_no_verdict_until_check_timing_closes():
    b = Battle(ada("Axe"), dice=[5]).use("Ada", "Axe")
    assert card(b)[0].startswith("Ada declares Axe") and card(b)[-1].endswith("a miss, so far.")
    assert card(b.done())[0] == "Ada's Axe finds nothing."
    assert "so far" not in "".join(card(b))


def test_a_counter_shot_that_misses_is_no_verdict_on_the_attack():
    b = Battle(ada("Gun Kata", ap=5), grim(ap=9), dice=[9, 3]).use("Grim", "Fist").use("Ada", "Gun Kata").choose("yes")
    while len(b.state.attacks) > 1:
        b.lapse()
    assert b.prompt == "check" and card(b)[0].startswith("Grim declares")
    assert card(b.done())[0] == "Grim's Fist tears 1 part from Ada."


def test_a_disarmed_attack_is_the_outcome():
    b = Battle(ada("Gun Kata", ap=5), grim("Axe", ap=9), dice=[10, 9]).use("Grim", "Axe").use("Ada", "Gun Kata")
    assert card(b.choose("yes").choose("Axe"))[0] == "Grim's Axe is stopped: its part breaks first."


def test_a_cost_is_not_told_as_the_attackers_doing():
    b = Battle(ada("Corpse Style", ap=5), grim(ap=9), dice=[7]).use("Grim", "Fist")
    assert card(b.use("Ada", "Corpse Style", option="Hinder").done())[0] == "Grim's Fist is turned aside."


def test_the_outcome_counts_the_explosion_too():
    b = Battle(ada("Nail Bat"), dice=[10]).use("Ada", "Nail Bat").done()
    assert card(b)[0] == "Ada's Nail Bat tears 2 parts from Grim."


def test_madness_and_moves_are_outcomes():
    b = Battle(ada(ap=5), grim("Mind Taint", ap=9), dice=[8]).use("Grim", "Mind Taint").done()
    assert card(b)[0] == "Grim's Mind Taint gives Ada 1 Madness Point."
    assert card(Battle(ada()).use("Ada", "Bone", to="Hades"))[0] == "Ada goes from Limbo to Hades."


def test_each_rapid_says_its_own_place():
    b = Battle(ada("Waltz", "Concentration", ap=5), bea("Waltz"), grim(ap=9)).use("Grim", "Spine")
    b.use("Ada", "Waltz").use("Ada", "Concentration").use("Bea", "Waltz").done()
    assert [line for line in card(b) if "a Rapid" in line] == [
        "▸ Bea: Waltz, a Rapid, ahead of 3 declared earlier.",
        "▸ Ada: Concentration, a Rapid, ahead of 2 declared earlier.",
        "▸ Ada: Waltz, a Rapid, ahead of 1 declared earlier.",
    ]


def test_a_destroyed_pawn_that_attacks_is_marked_as_our_ruling():
    b = Battle(ada("Axe"), pawn("Zombie", ap=9, members=1), dice=[7, 8]).use("Zombie", "Rend").use("Ada", "Axe").done()
    assert "Zombie is destroyed, but Actions of one Count happen together, so Rend still resolves†." in card(b)


def test_a_part_broken_on_this_count_says_why_it_works():
    b = Battle(ada(), grim("Axe", ap=9), dice=[9, 3]).use("Grim", "Axe").use("Ada", "Fist").choose("Axe").done()
    assert "An Action broke Axe, so it still works until this Count ends." in card(b)


def test_the_outcome_counts_a_whole_chain():
    b = Battle(ada("Bone Spear"), dice=[7, 8]).use("Ada", "Bone Spear").choose("Foot").choose("Grim").done()
    assert card(b)[0] == "Ada's Bone Spear tears 2 parts from Grim."


def test_the_headline_covers_every_victim_of_an_area_attack():
    b = Battle(ada(ap=5), bea(), grim("Machine Gun", area="Hades", ap=9), dice=[9])
    assert (
        card(b.use("Grim", "Machine Gun").done())[0] == "Grim's Machine Gun tears 1 part from Ada and 1 part from Bea."
    )


def test_copies_of_a_lost_part_are_counted():
    b = Battle(ada("Axe"), dice=[8]).use("Ada", "Axe").done()
    assert any("Entrails ×2" in line for line in card(b))


def test_a_lender_gets_no_step_of_its_own_once_what_it_lent_has_resolved():
    b = Battle(ada("Hand of Death", ap=5), grim(ap=9), dice=[7]).use("Grim", "Spine")
    lines = card(b.use("Ada", "Hand of Death: Fist").done())
    steps = [line for line in lines if line.startswith("▸")]
    assert "Ada answers with Hand of Death." in lines
    assert len(steps) == 2 and steps[0].startswith("▸ Ada: Fist") and steps[1] == "▸ Grim: Spine."
