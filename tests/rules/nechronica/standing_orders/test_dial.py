"""What the dial's positions answer, and what they leave to the player."""

import pytest

from engine import Declaration, Reply
from engine.orders.autoplay import Run
from engine.orders.editing import give_set
from engine.parts.standing_orders import NEVER_ASK, WHEN_IT_MATTERS
from tests.support.nechronica_party import Battle, ada, bea, fetter, fitted, grim, pawn


def follow(table, position, *dice):
    """Return what the Dolls' orders declare, and the prompt at which they stop. The Necromancer stays silent."""
    for seat in range(1, len(table.players)):
        if position:
            give_set(table.ruleset, table.game, seat, position)
    faces = iter(dice)
    run = Run(table.ruleset, table.game, lambda sides: next(faces, 7))
    run.follow_orders(0)
    while run.game.prompt and run.game.prompt.kind != "action" and 0 in run.game.waiting:
        run.play(Reply(seat=0, answer=run.game.asking.default(run.game.state, 0)))
        run.follow_orders(0)
    table.game = run.game
    answers = [applied.action.answer for applied, _ in run.played]
    return [answer.command for answer in answers if isinstance(answer, Declaration)], table.prompt


def attacking(weapon, face, *more, **settings):
    table = Battle(
        ada(weapon, *more, **settings), grim(ap=0, area="Hades" if "Rifle" in weapon else "Limbo"), dice=[face]
    )
    return table.use("Ada", weapon, "Grim").until("check")


def attacked(weapon, face, *dolls):
    table = Battle(*dolls, grim(weapon, ap=9), apart=True, dice=[face])
    return table.use("Grim", weapon, dolls[0]["name"]).until("check")


@pytest.mark.parametrize(
    ("weapon", "face", "more", "expected"),
    [
        ("Jaw", 5, [], (["Forearm"], "action")),
        ("Jaw", 3, ["Bolt Head"], (["Forearm", "Bolt Head"], "action")),
        ("Jaw", 3, [], ([], "action")),
        ("Jaw", 8, [], ([], "action")),
        ("Anti-Tank Rifle", 3, [], ([], "check")),
    ],
)
def test_the_middle_turns_a_miss_for_ap_and_asks_about_madness_only_for_a_heavy_blow(weapon, face, more, expected):
    table = attacking(weapon, face, *more)
    declared, prompt = follow(table, WHEN_IT_MATTERS)
    assert (sorted(declared), prompt) == (sorted(expected[0]), expected[1])
    assert table.madness("Ada") == {"Treasure": 0}


def test_the_middle_hinders_a_bare_hit_and_defends_cheaply():
    assert follow(attacked("Jaw", 6, ada(ap=5)), WHEN_IT_MATTERS) == (["Foot"], "action")
    assert follow(attacked("Jaw", 8, ada("Scales", ap=5)), WHEN_IT_MATTERS) == (["Scales"], "action")


def test_the_middle_never_pays_madness_for_damage():
    table = attacking("Jaw", 8, "Fury")
    assert follow(table, WHEN_IT_MATTERS) == ([], "damage")
    assert table.madness("Ada") == {"Treasure": 0}


def test_the_middle_leaves_a_scratch_to_the_sister_who_took_it():
    assert follow(attacked("Jaw", 8, ada(ap=5), bea("Protect")), WHEN_IT_MATTERS) == ([], "action")


def test_the_middle_protects_only_where_the_protector_loses_nothing():
    table = attacked("Jaw", 8, ada(ap=5), bea("Protect", "Scales"))
    assert follow(table, WHEN_IT_MATTERS) == (["Protect", "Scales"], "action")
    assert table.broken("Ada") == table.broken("Bea") == []


def test_the_middle_fires_a_cheap_rapid_only_at_an_enemy_who_is_attacking():
    for command, target, expected in (("Jaw", "Bea", ["Hand of Death: Meat Cleaver"]), ("Shoulder", None, [])):
        table = Battle(ada("Hand of Death", "Meat Cleaver", ap=5), bea(), grim(ap=9))
        table.use("Grim", command, target, **({} if target else {"to": "Hades"}))
        assert [each for each in follow(table, WHEN_IT_MATTERS)[0] if "Hand" in each][:1] == expected


def test_the_middle_asks_which_fetter_is_to_go_mad():
    for madness, prompt in ((2, "action"), (3, "choice")):
        fetters = [fetter("Treasure", "Dependent", 3), fetter("Grim", madness=madness)]
        table = Battle(ada(fitted("Treasure", "Legs"), ap=1, fetters=fetters), grim(ap=0)).use("Ada", "Wait")
        assert follow(table, WHEN_IT_MATTERS)[1] == prompt


def test_the_middle_asks_before_a_default_break_takes_a_weapon():
    table = attacked("Jaw", 9, ada(fitted("Axe", "Arms"), fitted("Shotgun", "Arms"), ap=5))
    for part in table.unit("Ada").intact("Arms"):
        part.broken = part.maneuver.category == "basic"
    assert follow(table, WHEN_IT_MATTERS) == ([], "choice")


def test_never_ask_takes_even_the_choice_of_whom_a_misfire_hits():
    def fumbled():
        table = Battle(ada("Axe", fetters=[fetter("Bea")]), bea(), pawn("Hound", ap=0), dice=[1])
        for doll in ("Ada", "Bea"):
            next(part for part in table.unit(doll).parts if part.name == "Forearm").spent = True
        return table.use("Ada", "Axe", "Hound").until("check")

    assert follow(fumbled(), WHEN_IT_MATTERS) == ([], "check")
    table = fumbled()
    assert follow(table, NEVER_ASK)[1] == "action"
    assert table.broken("Ada")
