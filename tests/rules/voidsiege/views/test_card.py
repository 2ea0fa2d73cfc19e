import pytest

from bot.formatting import plain
from engine import Declaration
from engine.common.actions import Amend
from rules.voidsiege.model import events
from tests.support.voidsiege_forces import ASH, MISSES, TIDE, ash, skirmish, tide, to


def card(table):
    return [plain(line) for line in table.ruleset.views.tell(table.log[-1].events)]


@pytest.mark.parametrize(
    ("command", "where", "why"),
    [
        ("Run", "10,15", "edge of Wood, because a running unit cannot enter cover."),
        ("Overrun", "Wood", "edge of Wood, because a running unit cannot enter cover†."),
        ("Move", "H8", "can take it no farther"),
        ("Overrun", f"away from {TIDE}", "edge of the table"),
        ("Overrun", f"toward {TIDE}", '2" short'),
        ("Move", to(3), None),
        ("Move", f"toward {TIDE} 3", None),
        ("Move", f"away from {TIDE}", None),
    ],
)
def test_a_move_that_ends_short_says_why_wherever_it_is_told(command, where, why):
    table, red, blue = skirmish()
    table.play(Amend(content={"terrain": [{"name": "Wood", "box": [5, 10, 15, 20]}]}))
    told = [table.game.asking.preview(table.state, 0, Declaration(command=command, unit=ASH, to=where))]
    red.declare(command, ASH, to=where)
    told.append(card(table)[0])
    blue.passes()
    for words in (*told, card(table)[0], table.trace):
        assert why in words if why else "It stops" not in words


def test_the_outcome_comes_before_the_note_that_nobody_could_respond():
    table, red, _ = skirmish(blue=[tide(30)])
    red.declare("Move", ASH, to=to(3), say="Onward")
    assert card(table)[0].startswith(f"{ASH} Move. Goes 3") and any("No response" in line for line in card(table))


def test_no_outcome_is_claimed_while_damage_waits_on_a_choice():
    table, red, blue = skirmish(blue=[tide(12, rules=["Imperfect Host"], host=1)])
    red.declare("Shoot", ASH, TIDE)
    table.dice(2, 2, 6, 6, 6, 6)
    blue.passes()
    assert table.prompt == "choice" and card(table)[0].endswith("is not over yet.")


def test_a_ditch_after_the_attack_is_not_told_as_bracing_for_it():
    table, red, blue = skirmish()
    red.declare("Shoot", ASH, TIDE)
    table.dice(*MISSES)
    blue.respond("Ditch", TIDE)
    assert card(table)[0] == f"{ASH} hit nothing."


def test_survivors_are_not_counted_when_more_come_back():
    table, red, blue = skirmish([ash(0)], [tide(12, rules=["Horde Rule"])])
    red.declare("Shoot", ASH, TIDE)
    table.dice(1, 1, 1, 6, 6, 6, 6)
    blue.respond("Move", TIDE, to=to(13))
    assert table.unit(TIDE).models == 4 and card(table)[0] == f"A critical from {ASH}: {TIDE} lost three."


def test_keeping_what_was_just_placed_is_not_told_twice():
    table, _, _ = skirmish()
    placed, moved = (events.Placed(seat=0, places={"Red HQ": at}) for at in [(5, 23), (5, 8)])
    assert table.ruleset.views.tell([placed, moved, moved]) == ["Red places Red HQ in A4.", "Red places Red HQ in A2."]


def test_damage_that_needs_no_roll_is_counted_once():
    table, red, blue = skirmish(
        red=[ash(0, models=1, weapons=[{"name": "Gun", "range": 18, "rof": 1, "force": 3}])],
        blue=[tide(12, hp=3, resolve=3)],
    )
    preview = table.game.asking.preview(table.state, 0, Declaration(command="Shoot", unit=ASH, target=TIDE))
    assert "Force 3 is at least Resolve 3" in preview
    table.dice(2)
    red.declare("Shoot", ASH, TIDE)
    blue.passes()
    assert "Force 3 on Resolve 3†: every lock damages. 1 damage, one on 2 HP." in "\n".join(card(table))
