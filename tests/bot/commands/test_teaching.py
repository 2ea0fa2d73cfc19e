"""What a newcomer is told in a battle against the bot, and the reasons that Suggest gives."""

import re

import pytest

NEW = "ann: /game new ruleset:nechronica opponent:bot\n"
FIRST_BATTLE = NEW + "ann: /roster starter\nann: /game start"
SHOOT = "ann: /declare command:Shotgun target:Ghoul"


async def test_the_first_question_introduces_the_doll_in_three_lines_and_explains_range(local):
    lines = (await local.do(FIRST_BATTLE)).splitlines()
    first, second = (number for number, line in enumerate(lines) if "💡" in line)
    assert second - first == 3
    assert "Wren is your Doll" in lines[first] and "18 parts" in lines[first + 1] and "mad" in lines[first + 2]
    assert "Zombies in Hades is at range 1" in lines[second]


async def test_a_reroll_is_priced_when_first_offered_and_madness_is_explained_when_it_comes(local):
    missed = await local.do(f"{FIRST_BATTLE}\n!dice 2\n{SHOOT}")
    assert "has 3 of 4, so one reroll would drive her mad" in missed and "Her max AP is 2 lower" in missed
    assert "Broken-Hearted" not in missed
    paid = await local.do("!dice 2\nann: /respond command:Reroll")
    assert "💡 Madness:" in paid and "A reroll costs" not in paid


async def test_rapids_are_explained_when_one_is_first_offered(local):
    opening = await local.do(NEW + 'ann: /roster add name:Ada parts:"Shotgun, Hand Grenade" at:Limbo\nann: /game start')
    assert "A Rapid" not in opening
    assert "A Rapid cuts in" in await local.do(SHOOT)


async def test_a_battle_between_people_has_no_hints(local):
    assert "💡" not in await local.do(
        "nc: /game new ruleset:nechronica\nann: /roster starter\nnc: /roster starter\nnc: /game start"
    )


@pytest.mark.slow
async def test_a_newcomer_who_only_waits_meets_every_lesson_once(local):
    shown = await local.do(FIRST_BATTLE.replace("\nann: /game start", "\n!dice" + " 8 7" * 6 + "\nann: /game start"))
    while (game := (await local.game()).game).state.round == 1:
        answers = {"action": "ann: /declare command:Wait", "choice": "!skip"}
        shown += await local.do(answers.get(game.prompt.kind, "ann: /pass"))
    for lesson in ("Wren is your Doll", "Range", "The Count", "A Rapid", "Breaking parts", "Damage timing", "Madness:"):
        assert shown.count(f"💡 {lesson}") == 1, lesson
    assert "spares her the one for the Round" in shown


async def test_suggest_gives_an_attacks_average_and_the_next_best(local):
    shown = await local.do(f"{FIRST_BATTLE}\nann: Suggest")
    assert "Shotgun (2 AP) takes 1.4 parts from Ghoul on average" in shown
    assert "Next: Meat Cleaver (2 AP) takes 1.5 parts from Ghoul on average (own side: 0.3 parts from Wren)" in shown


@pytest.mark.parametrize(
    ("die", "reason"),
    [
        (4, "For 1 AP, Forearm would turn “5, a miss” into “6, hits Ghoul”."),
        (2, "Pass. As it stands: 3, a miss. You could pay 1 Madness Point for a new die, which needs 5 (60%)."),
        (7, "Pass. As it stands: 8, hits Ghoul. None of your options would improve on that."),
    ],
)
async def test_suggest_says_what_a_response_or_a_pass_makes_of_the_die(local, die, reason):
    assert reason in await local.do(f"{FIRST_BATTLE}\n!dice {die}\n{SHOOT}\nann: Suggest")


async def test_suggest_says_how_far_a_move_leaves_the_enemy(local):
    shown = await local.do(NEW + "ann: /roster add name:Ada parts:Axe at:Elysium\nann: /game start\nann: Suggest")
    assert "From Limbo an enemy will be in range" in shown


async def test_suggest_gives_a_figure_in_voidsiege(local):
    await local.do("ann: /game new ruleset:voidsiege opponent:bot\nann: /roster starter\nann: /game start first:ann")
    assert re.search(r"Suggested: .*\d\.\d (damage|inches)", await local.do("ann: Suggest"))


async def test_a_second_player_meets_her_doll_when_she_is_first_asked(local):
    opening = await local.do(NEW + "ann: /roster starter\nbob: /roster starter\nann: /game start")
    assert "Wren is your Doll" in opening and "Odile is your Doll" not in opening
    shown = await local.do("!dice 2 3\nann: /ref what:madness-check")
    assert "Odile is your Doll" in shown and "Wren is your Doll" not in shown and "💡 Madness:" in shown
