"""Fetters, and each penalty."""

import pytest

from engine.common.markup import player
from tests.support.nechronica_party import Battle, ada, bea, doll, fetter, grim, pawn


def mad(kind, *parts, toward="Bea", **more):
    return ada(*parts, fetters=[fetter(toward, kind, 4), fetter("Treasure", "Dependent")], **more)


def test_madness_binds_only_after_the_action():
    b = Battle(ada("Insane Swiftness", fetters=[fetter("Treasure", "Dependent", 3)]), dice=[2, 5])
    assert (b.use("Ada", "Fist").use("Ada", "Reroll").result, b.max_ap("Ada")) == (5, 9)
    assert b.done().max_ap("Ada") == 7


def test_one_point_past_full_fetters_is_broken_hearted():
    full = [fetter("Treasure", madness=4)]
    b = Battle(ada(fetters=full), bea()).wait_until(2)
    assert b.unit("Ada").broken_hearted and b.game.status == "playing"
    assert Battle(ada(fetters=full)).wait_until(2).game.outcome.winners == [0]


def test_a_madness_cost_needs_room():
    b = Battle(ada("Carnage", fetters=[fetter("Treasure", madness=4)]), dice=[5]).use("Ada", "Fist")
    for command in ("Carnage", "Reroll"):
        with b.refused(rule="nc.ruling.madness"):
            b.use("Ada", command, option="Treasure")


def test_recovery_is_capped_by_memory_fragments():
    b = Battle(ada("Embrace of Souls"), bea(memories=1, fetters=[fetter("Ada", madness=3)]))
    assert b.use("Ada", "Embrace of Souls", "Bea").use("Ada", "Embrace of Souls", "Bea").madness("Bea") == {"Ada": 2}


def test_every_player_picks_the_rounds_madness_at_once():
    two = [fetter("Treasure", "Dependent", 1), fetter("Cleo", madness=2)]
    b = Battle(ada(ap=0, fetters=two), bea(ap=0, fetters=two), doll("Cleo", ap=0), grim(ap=0), apart=True)
    assert (b.prompt, b.game.waiting, b.madness("Cleo")) == ("choice", [1, 2], {"Treasure": 1})
    bullets = b.game.asking.situation(b.game.state)
    assert [each.partition("'s")[0] for each in bullets] == [
        f"• {player(1)}: which of Ada",
        f"• {player(2)}: which of Bea",
    ]
    asked = b.game.prompt.asks[1]
    b.players[2].choose("Cleo")
    assert b.game.prompt.asks == {1: asked}
    b.restart()
    assert (b.done().madness("Ada"), b.madness("Bea")) == ({"Treasure": 2, "Cleo": 2}, {"Treasure": 1, "Cleo": 3})


@pytest.mark.parametrize(
    ("kind", "own", "sister"), [("Dependent", 7, 9), ("Unease", 7, 9), ("Trusting", 9, 8), ("Friendly", 9, 9)]
)
def test_max_ap_penalties(kind, own, sister):
    b = Battle(mad(kind), bea())
    assert (b.max_ap("Ada"), b.max_ap("Bea")) == (own, sister)


@pytest.mark.parametrize(("kind", "breaks"), [("Possessive", "Bea"), ("Devoted", "Ada")])
def test_parts_break_at_the_start_and_the_end(kind, breaks):
    b = Battle(mad(kind), bea()).done()
    assert len(b.broken(breaks)) == 1 and len(b.ref("end", value="victory").done().broken(breaks)) == 2


def test_attached_and_rival():
    assert (
        Battle(mad("Attached"), bea(fetters=[fetter("Treasure"), fetter("Ada", madness=2)])).madness("Bea")["Ada"] == 3
    )
    assert Battle(mad("Rival"), bea()).madness("Ada")["Treasure"] == 1


@pytest.mark.parametrize(("kind", "area", "bound"), [
    ("Protective", "Eden", True), ("Protective", "Limbo", False), ("Idolatrous", "Limbo", True),
    ("Idolatrous", "Eden", False), ("Evasive", "Limbo", True), ("Evasive", "Eden", False),
])  # fmt: skip
def test_fetters_that_allow_only_moves(kind, area, bound):
    b = Battle(mad(kind, "Wire Reel"), bea(area=area), pawn("Ghoul"))
    assert ("Fist" not in b.offered("Ada")) == bound and "Bone" in b.offered("Ada")
    assert set(b.offered("Ada", "target", command="Wire Reel")) == {"Ada", "Bea"}


@pytest.mark.parametrize(("kind", "target"), [("Guardian", "Zombie"), ("Reverent", "Bea")])
def test_forbidden_targets(kind, target):
    b = Battle(mad(kind), bea(), pawn("Zombie"))
    with b.refused(kind, "nc.mad.table"):
        b.use("Ada", "Fist", target)


@pytest.mark.parametrize(
    ("kind", "die", "victim"),
    [("Hateful", 4, "Bea"), ("Regret", 4, "Ada"), ("Subservient", 5, "Ada"), ("Love-Hate", 10, "Ada")],
)
def test_attacks_that_go_wrong(kind, die, victim):
    b = Battle(mad(kind, "Mad Demon" if die == 10 else "Axe"), bea(), dice=[die]).use("Ada", "Fist", "Grim").done()
    assert [name for name in ("Ada", "Bea") if len(b.broken(name)) == 1] == [victim]


@pytest.mark.parametrize(
    ("kind", "check", "who"), [("Fearful", "madness", "Ada"), ("Anger", "action", "Ada"), ("Jealous", "action", "Bea")]
)
def test_penalties_on_called_checks(kind, check, who):
    assert Battle(mad(kind), bea(), dice=[7]).ref(f"{check}-check", who).result == 6


def test_pity_disdain_faith_and_grudge():
    assert Battle(mad("Pity"), dice=[7]).use("Ada", "Fist").result == 6
    assert Battle(mad("Disdain", ap=5), grim(ap=9), dice=[7]).use("Grim", "Fist").result == 8
    assert Battle(mad("Faith"), dice=[7, 7, 7]).use("Ada", "Fist").use("Ada", "Reroll").use("Ada", "Reroll").result == 5
    assert Battle(mad("Grudge"), dice=[7]).use("Ada", "Fist").ap("Ada") == 6
    assert Battle(mad("Grudge", toward="Grim"), dice=[7]).use("Ada", "Fist").ap("Ada") == 7
    assert Battle(mad("Grudge", area="Eden")).offered("Ada", "to", command="Bone") == ["Elysium"]


@pytest.mark.parametrize(("kind", "victim"), [("Hatred", "Bea"), ("Grateful", "Ada")])
def test_penalties_on_going_mad(kind, victim):
    b = Battle(ada(fetters=[fetter("Grim", kind, 3)]), bea(), dice=[2, 2]).use("Ada", "Fist").use("Ada", "Reroll")
    assert len(b.done().broken(victim)) == 2


def test_a_madness_check_takes_no_support_and_a_critical_failure_breaks_a_part():
    b = Battle(ada(), bea(), dice=[1, 5]).ref("madness-check")
    assert b.prompt == "choice"
    assert (b.done().madness("Ada"), b.madness("Bea"), b.broken("Ada"), b.broken("Bea")) == (
        {"Treasure": 1},
        {"Treasure": 1},
        ["Entrails"],
        [],
    )


def test_critical_conversations_change_the_fetter():
    cast = ada("Maiden", fetters=[fetter("Bea", madness=2)]), bea()
    assert (
        Battle(*cast, dice=[1, 2]).use("Ada", "Spine").use("Ada", "Maiden").done().unit("Ada").fetters[0].type
        == "Possessive"
    )
    b = (
        Battle(cast[0], bea("Healing"), dice=[10, 10])
        .use("Ada", "Spine")
        .use("Ada", "Maiden")
        .choose("yes")
        .choose("yes")
    )
    assert (b.unit("Ada").fetters[0].type, b.madness("Ada")) == ("Trusting", {"Bea": 1})
