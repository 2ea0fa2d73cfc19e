"""/rule, /timing, /why and /roll."""

import ast
import re
import tomllib
from pathlib import Path
from statistics import mean

import pytest

from bot.cli import main
from bot.formatting import plain
from bot.services.lookup import answers, dice_notation
from engine import Refusal
from rules import RULESETS
from rules.nechronica.model import catalogue
from rules.voidsiege.lookup import timing_answers
from tests.support import rule_questions
from tests.support.engine_game import SHARED, needs_shared
from tests.support.simulated_discord import simulated, words_of
from tests.support.voidsiege_forces import ASH, REEF, TIDE, ash, reef, skirmish, tide
from tests.tools import write_rule_tables

ROOT = Path(__file__).parents[3]


def rule(query, game=None):
    return plain(answers.explain(query, answers.index(query).find(query, game)))


def test_questions_that_were_never_tuned_on_meet_their_target():
    asked = rule_questions.questions(ROOT / "tests" / "bot" / "services" / "lookup" / "questions_fresh.txt")
    replies = [rule_questions.ask(question) for question in asked]
    assert mean(each.right_offered for each in replies if each.question.covered) >= 0.9
    assert mean(each.right_first for each in replies if each.question.covered) >= 0.8
    assert mean(not each.shown for each in replies if not each.question.covered) >= 0.8


@pytest.mark.slow
def test_yes_or_no_questions_that_were_never_tuned_on_meet_their_targets():
    asked = rule_questions.questions(ROOT / "tests/bot/services/lookup/questions_yes_or_no_fresh.txt")
    replies = [rule_questions.ask(question, told=False) for question in asked]
    assert not [each.question.text for each in replies if each.wrong_verdict]
    assert mean(each.verdict is not None for each in replies if each.question.covered) >= 0.8
    assert mean(each.right_first for each in replies if each.question.covered) >= 0.94
    assert mean(not each.shown for each in replies if not each.question.covered) >= 0.85


def test_every_entry_is_found_by_its_own_name_and_says_where_it_comes_from():
    for entry in answers.index().entries:
        found = answers.index().find(entry.rule.title, entry.game, only=True).shown[0].rule
        assert found.title.casefold() == entry.rule.title.casefold()
        assert (
            entry.rule.text
            and (entry.rule.house or entry.rule.source)
            and set(entry.rule.see) <= answers.index().by_id.keys()
        )


def test_every_rule_id_in_the_source_has_an_entry():
    """Ids that are put together at run time are covered by the random games, which check every event and refusal."""
    trees = [ast.parse(path.read_text()) for path in (ROOT / "rules").rglob("*.py")]
    texts = [
        node.value
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    texts += re.findall(r'"(vs\.[^"]+)"', (ROOT / "rules" / "voidsiege" / "data" / "commands.toml").read_text())
    cited = {text for text in texts if re.fullmatch(r"(vs|nc)\.[a-z]+\.?[a-z0-9-]*[a-z0-9]", text)}
    assert len(cited) > 100 and cited <= answers.index().by_id.keys()


def test_every_maneuver_states_its_effect():
    for maneuver in catalogue.maneuvers().values():
        effect = (
            rule(f"nc.maneuver.{re.sub('[^a-z]+', '-', maneuver.name.lower())}").split(": ", 1)[1].partition("\n")[0]
        )
        assert len(effect) > 5 and ("no effect" in effect) == (maneuver.name in ("Entrails", "Spare Flesh"))


def test_a_name_in_both_games_shows_the_channels_and_elsewhere_both():
    assert re.findall(r"^Defend \((\w+)\)", rule("defend", "nechronica"), re.M) == ["Nechronica"]
    assert re.findall(r"^Defend \((\w+)\)", rule("defend"), re.M) == ["VoidSiege", "Nechronica"]


@pytest.mark.parametrize(("query", "channel", "game"), [
    ("how do I win", "voidsiege", "voidsiege"), ("how do I win", "nechronica", "nechronica"),
    ("how do I win in nechronica", "voidsiege", "nechronica"), ("Chainsaw", "voidsiege", "nechronica"),
])  # fmt: skip
def test_a_channel_answers_from_its_game_unless_the_other_is_named(query, channel, game):
    assert {entry.game for entry in answers.index(query).find(query, channel).shown} == {game}


def test_a_japanese_question_is_not_answered_by_the_first_name_in_it():
    shown = answers.index().find("ドールの最大行動値はどう計算しますか", "nechronica").shown
    assert shown[0].rule.id == "nc.ap.max"


@simulated
async def test_each_of_the_closest_is_a_tap_from_its_whole_entry(server):
    closest = await server.ann.slash("rule", query="defend")
    assert words_of(closest).startswith("Which of these")
    whole = await server.ann.press(closest, "Defend (VoidSiege)")
    assert "Source:" in words_of(whole) and "Nechronica" not in words_of(whole)


@simulated
async def test_a_question_about_two_commands_leads_to_their_timing(server):
    answer = await server.ann.slash("rule", query="Run and Defend", ruleset="voidsiege")
    assert "No." in words_of(await server.ann.press(answer, "Timing: Run, then Defend"))


async def test_a_verdict_has_a_button_to_its_entry_and_none_to_timing(local):
    await local.do('red: /rule query:"can I defend after I ran" ruleset:voidsiege')
    presses = [control.press for control in local.answer.controls]
    assert presses[0].args["query"] == local.answer.shown[0] and {each.command for each in presses} == {"rule"}


async def test_a_script_reads_what_was_shown(local):
    await local.do('red: /rule query:"Snap Fire"')
    assert (await local.state())["rules"] == {
        "shown": ["vs.cmd.snap-fire"],
        "sure": True,
        "covered": True,
        "verdict": None,
    }


def test_editions_retired_words_and_house_rulings_are_pointed_out():
    assert "Older edition:" in rule("snap fire") and "house ruling" in rule("vs.gap.melee")
    assert re.search("retired|no longer|old", rule("Reaction"))


@pytest.mark.parametrize(
    "query",
    [
        "what is the best pizza topping",
        "how do I paint my miniatures",
        "xqzzy",
        '" OR *',
        "can dragons fly over lava",
        "???",
    ],
)
def test_a_poor_match_is_never_the_answer(query):
    assert rule(query).startswith(("The rules that I know do not", "Which of these"))


def test_what_the_rules_do_not_cover_is_said_to_be_so():
    assert rule("what is the best pizza topping") == "The rules that I know do not cover that."


@simulated
async def test_a_question_off_the_rules_is_offered_no_entry_until_the_player_insists(server):
    answer = await server.ann.slash("rule", query="can I get a refund on my preorder")
    assert words_of(answer) == "The rules that I know do not cover that."
    assert "Which of these" in words_of(await server.ann.press(answer, "Search anyway"))


@simulated
async def test_a_question_gets_one_entry_and_a_runner_up_is_a_tap_away(server):
    answer = await server.ann.slash("rule", query="can we play voidsiege with 3 players")
    assert words_of(answer).startswith("With three or more players") and "See also:" not in words_of(answer)
    assert "opens the next turn" in words_of(await server.ann.press(answer, "The next turn in multiplayer"))


async def test_a_script_reads_that_the_rules_do_not_cover_it(local):
    await local.do('red: /rule query:"is there an anime"')
    assert (await local.state())["rules"] == {"shown": [], "sure": False, "covered": False, "verdict": None}


def backing_off(declaration, enemy):
    """A move that ends engaged would change what the other command can do."""
    return declaration.model_copy(update={"to": f"away from {enemy} 1"}) if declaration.to else declaration


@pytest.mark.parametrize("edition", ["current", pytest.param("rulebook", marks=pytest.mark.slow)])
def test_timing_agrees_with_a_played_game_for_every_pair(edition):
    game, pairs = RULESETS["voidsiege"], 0
    for command in (name for name in timing_answers.names() if name not in ("Charge", "Covering Fire", "Intervene")):
        for response in (name for name in timing_answers.names() if not name.startswith("Charge")):
            t, red, blue = skirmish([ash(0)], [tide(5), reef(9)], edition=edition)
            t.dice(*[6] * 60)
            own = [each for each in t.game.asking.options(t.state, 0) if each.command == command]
            red.answer(backing_off(next(each for each in own if each.target != REEF), TIDE))
            legal = (
                [each for each in t.game.asking.options(t.state, 1) if each.command == response]
                if t.prompt == "response"
                else []
            )
            said = plain(game.lookups.timing(command, response, edition))
            assert said.startswith("Yes." if legal else "No."), (command, response)
            if legal:
                blue.answer(backing_off(legal[0], ASH))
                t.skip()
                played = [(event.command, event.unit == ASH) for event in t.told("resolving")]
                assert played == [
                    (name, who == "Attacker") for name, who in re.findall(r"^\d\. (.+?): (\w+)", said, re.M)
                ]
                pairs += 1
    assert pairs > 70 and TIDE in t.state.units


@pytest.mark.parametrize(("chain", "said"), [
    ("Bone, Mob, Anticipate", "Yes.*Anticipate.*Mob is cancelled.*Bone"),
    ("Meat Cleaver, Bone", "Yes.*Bone.*Meat Cleaver fails"),
    ("Chainsaw, Foot, Protect", "Yes.*Chainsaw.*Foot applies at once.*Protect applies at once"),
    ("Axe, Scales, Foot", "No.*Check timing"),
    ("Axe, Waltz, Bone", "No.*Action timing"),
    ("Forearm, Anticipate", "No.*Rapid timing"),
    ("Axe, Brain", "No.*Auto"),
])  # fmt: skip
def test_timing_takes_a_nechronica_chain(chain, said):
    assert re.search(said, plain(answers.timing(chain, None, None, None, None)), re.S)


async def test_why_explains_an_exchange_and_a_refusal(local):
    await local.do(
        "red: /game new ruleset:voidsiege\nred: /roster starter\nblue: /roster starter\nred: /game start first:red"
    )
    await local.do(
        'red: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries"\nblue: /respond command:Defend'
    )
    assert "↳ Defend goes before the attack (Command Timing)" in await local.do("green: Why this order?")
    assert "restricted from Shoot" in await local.do('red: /why command:Shoot unit:"Kiln Rifles"')
    assert "You can" in await local.do('red: /why command:Run unit:"Kiln Rifles"')
    assert "Not now" in await local.do('blue: /why command:Defend unit:"Brine Sentries"')
    drawn = (await local.game()).game.dice.drawn
    assert "= " in await local.do("red: /roll dice:4d6") and (await local.game()).game.dice.drawn == drawn


def rolled(typed, *faces):
    queue = list(faces)
    said = plain(answers.roll_all(dice_notation.read(typed), lambda sides: queue.pop(0), None)[0])
    assert not queue
    return said


@pytest.mark.parametrize(("typed", "faces", "ending"), [
    ("2d10 + 1", (4, 9), "= 14"), ("D3", (5,), "= 3"), ("６ｄ６＜＝３", (1, 2, 3, 4, 5, 6), "3 successes"),
    ("2d6+1>=8", (3, 4), "8: success"), ("na-1", (10,), "Arms"), ("2NC", (5, 1), "all staked parts break"),
])  # fmt: skip
def test_rolls(typed, faces, ending):
    assert rolled(typed, *faces).endswith(ending)


@pytest.mark.parametrize("typed", ["999999999d6", "d1", "0d6", "1d6" + "+1" * 30, "5", "10NC", "d6**9", "d99999"])
def test_absurd_rolls_are_refused_before_any_die(typed):
    with pytest.raises(Refusal):
        rolled(typed)


@needs_shared
def test_bcdice_cases_agree():
    cases = tomllib.loads((SHARED / "data" / "bcdice-nechronica.toml").read_text())["test"]
    places = {"頭": "Head", "防御側任意": "defender picks", "攻撃側任意(": "attacker picks"}
    for case in cases:
        said, fields = rolled(case["input"], *(die["value"] for die in case["rands"])), case["output"].split(" ＞ ")
        if fetter := re.match("【(.+?)】", fields[1]):
            assert f"({fetter[1]})" in said
            continue
        grades = [field for field in fields if field.endswith(("成功", "失敗"))]
        result = re.match(r"-?\d+", fields[fields.index(grades[0]) - 1] if grades else fields[-1])[0]
        assert re.search(rf"= {result}\b", said) and re.findall(r"\((大?成功|大?失敗)\)", said) == grades
        assert [words for words in places.values() if words in said] == [
            w for k, w in places.items() if fields[-1].startswith(k)
        ]
        assert re.findall(r"damage \+(\d+)", said) == re.findall(r"追加ダメージ(\d+)", fields[-1])
        assert ("staked" in said) == ("全損" in fields[-1])
    assert len(cases) == 37


@simulated
async def test_lookups_work_in_a_dm_and_can_be_shared(server):
    ann = server.ann
    assert "Stagger" in words_of(await ann.dm("rule", query="転倒")) and "Yes." in words_of(
        await ann.dm("timing", command="Shoot", response="Defend")
    )
    assert (await ann.suggestions("rule", "query", "snap"))["vs.cmd.snap-fire"] == "Snap Fire (VoidSiege)"
    private = await ann.slash("roll", dice="20d10")
    await ann.share(private)
    assert words_of(private) in words_of(server.last()) and words_of(server.last()).lower().startswith("ann shares")


def test_the_shell(capsys):
    assert main(["rule", "who", "declares", "first?"]) == 0 and "Declaring Actions" in capsys.readouterr().out
    assert main(["timing", "Shoot", "Ditch", "--edition", "rulebook"]) == 0 and "1. Ditch" in capsys.readouterr().out
    assert main(["rule", "xqzzy"]) == main(["timing", "Shot"]) == 1


def test_the_docs_tables_are_current():
    assert write_rule_tables.PAGE.read_text() == write_rule_tables.page()
