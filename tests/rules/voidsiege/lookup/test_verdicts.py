"""/rule's yes or no, against games that are played with the options that a player is offered."""

import tomllib
from itertools import pairwise, product
from pathlib import Path
from statistics import mean

import pytest

from engine.game.applying import timeout
from rules import RULESETS
from rules.voidsiege.lookup import facts
from rules.voidsiege.lookup.questions import Point
from rules.voidsiege.lookup.stage import NewStage
from rules.voidsiege.lookup.topics import topics
from rules.voidsiege.lookup.verdicts import FACTS
from rules.voidsiege.model.rule_entries import rules
from rules.voidsiege.model.settings import VoidSiegeSettings
from tests.support import rule_questions
from tests.support.voidsiege_forces import ASH, CINDER, REEF, TIDE, ash, cinder, reef, skirmish, tide

OWN = ["Move", "Run", "Shoot", "Defend", "Ditch", "Advance", "Assault", "Overrun", "Rally", "Snap Fire"]
RESPONSES = [*OWN, "Covering Fire", "Intervene"]
CHARGES = ["Charge (Move)", "Charge (Advance)", "Charge (Assault)"]
LABELLED = Path(__file__).parents[3] / "bot/services/lookup/questions_voidsiege.txt"
PHRASINGS = tomllib.loads(Path(__file__).with_name("phrasings.toml").read_text(encoding="utf-8"))


def ask(question, **settings):
    verdict = RULESETS["voidsiege"].lookups.verdict(question, VoidSiegeSettings(**settings))
    assert verdict is None or verdict.rule in rules()
    return verdict


def said(question, **settings):
    verdict = ask(question, **settings)
    return {True: "yes", False: "no", None: "depends"}[verdict.yes] if verdict else "none"


def spoken(name):
    return f"{name[8:-1]} charge" if name in CHARGES else name


def table(**settings):
    t, _, _ = skirmish([ash(0), cinder(-4)], [tide(5), reef(9)], **settings)
    t.dice(*[6] * 80)
    return t


def declare(t, seat, command, unit=None):
    """False if it is not offered. A move backs off, so that nobody ends engaged."""
    offered = t.game.asking.options(t.state, seat) if seat in t.game.waiting else []
    for each in offered:
        if each.command == command and unit in (None, each.unit) and each.target not in (REEF, CINDER):
            backs_off = each.to and command not in CHARGES
            t.players[seat].answer(each.but(to=f"away from {(TIDE, ASH)[seat]} 1") if backs_off else each)
            return True
    return False


def settle(t):
    while t.prompt != "action":
        t.players[t.game.waiting[0]].answer(timeout(t.game, t.game.waiting[0]).answer)


@pytest.mark.parametrize("expected", PHRASINGS)
def test_players_words_get_their_verdict(expected):
    assert [question for question in PHRASINGS[expected] if said(question) != expected] == []


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {"edition": "rulebook", "snap_fire_restricts": True}])
def test_what_may_follow_what_agrees_with_play(settings):
    for first, second in product(OWN, [*OWN, *CHARGES[1:]]):
        t = table(**settings)
        assert declare(t, 0, first, ASH)
        settle(t)
        assert declare(t, 1, "Discard")
        if second == "Charge (Advance)" and first in ("Move", "Run", "Ditch", "Overrun"):
            t.unit(ASH).at = ash(0)["at"]  # Distance is no part of the question.
        played = declare(t, 0, second, ASH)
        assert ask(f"can I {spoken(second)} after I used {first}", **settings).yes is played, (first, second)
        assert ask(f"does {first} stop me from {spoken(second)}", **settings).yes is not played, (first, second)


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["current", "rulebook"])
def test_what_answers_what_and_its_order_and_what_it_cancels_agree_with_play(edition):
    for original, response in product([*OWN, *CHARGES], RESPONSES):
        pair, t = (original, response), table(edition=edition)
        assert declare(t, 0, original, ASH)
        played = t.prompt == "response" and declare(t, 1, response)
        verdict = ask(f"can I respond to his {spoken(original)} with {response}", edition=edition)
        assert verdict.yes is (None if played and original == "Snap Fire" else played), pair
        order = ask(f"does my {response} response happen before his {spoken(original)}", edition=edition)
        cancels = ask(f"does my {response} cancel his {spoken(original)}", edition=edition)
        if not played:
            assert order is None, pair
            continue
        settle(t)
        heads = t.told("resolving")
        if order.yes is None:
            assert len(heads) > 2, pair  # One of them is in two parts, with the other between.
        else:
            together = any(each.why == "together" for each in heads)
            acts = [each for each in t.events if each.event in ("resolving", "moved", "guarded", "locked", "rallied")]
            opener = next(head for head, then in pairwise(acts) if then.event != "resolving")
            assert order.yes is (opener.unit != ASH and not (together and opener.why == "together")), pair
        if cancels and cancels.yes is not None:
            assert cancels.yes is False and any(each.unit == ASH for each in heads), pair


def test_when_a_command_may_be_used_agrees_with_play():
    for name in [*RESPONSES, *CHARGES]:
        assert ask(f"can I {spoken(name)} as my activation").yes is declare(table(), 0, name), name


def test_what_stacks_agrees_with_play():
    for first, second in product(["Defend", "Ditch"], repeat=2):
        t = table()
        assert declare(t, 0, first, ASH) and declare(t, 1, "Discard")
        declare(t, 0, second, ASH)
        guards = t.told("guarded")
        assert ask(f"does {first} stack with {second}").yes is (guards[-1].after > guards[0].after)


@pytest.mark.parametrize(
    ("question", "setting"),
    [
        ("can I snap fire a ditch", {"edition": "rulebook"}),
        ("is return fire simultaneous", {"edition": "rulebook"}),
        ("does snap fire hit before they move", {"edition": "rulebook"}),
        ("does ditching in response stop the crits of that attack", {"edition": "rulebook"}),
        ("does cover count without defending", {"cover_always": True}),
        ("does defend carry over to the next turn", {"guard_lapses": False}),
        ("can I intervene from 8 inches away", {"intervene": 9}),
        ("can I counter charge", {"charge_responses": True}),
        ("does cover stack with ditch", {"cover_always": True}),
        ("does snap fire stop me from shooting", {"snap_fire_restricts": True}),
    ],
)
def test_a_setting_turns_a_no_into_a_yes(question, setting):
    assert (said(question), said(question, **setting)) == ("no", "yes")


def test_a_reason_that_a_setting_makes_untrue_is_not_given():
    usual, changed = ask("does toxic affect my own units"), ask("does toxic affect my own units", toxic_friends=False)
    assert (usual.yes, changed.yes) == (True, False)
    assert changed.reason == "This game's settings change the usual rule."


@pytest.mark.parametrize(
    ("question", "setting"),
    [
        ("can I shoot after running", {"points": 1}),
        ("can snap fire crit", {"critical_damage": 0}),
        ("can I intervene from 4 inches away", {"intervene": 9}),
        ("does the charger strike first", {"strike_back": False}),
    ],
)
def test_a_setting_that_makes_the_usual_reply_untrue_withholds_it(question, setting):
    assert (said(question), said(question, **setting)) == ("yes", "none")


def test_each_topic_has_a_fact_that_can_be_asked_its_way():
    for row in topics():
        assert FACTS[row["fact"]].opposite or not row.get("opposite"), row


@pytest.mark.slow
@pytest.mark.parametrize("settings", [(), (("edition", "rulebook"),), (("toxic-friends", "off"), ("grievous", "off"))])
def test_every_fact_can_be_staged(settings):
    for name in FACTS:
        asked = Point(name, commands=("Move",), numbers=(3,))
        found = facts.verdict(FACTS[name], asked, NewStage(RULESETS["voidsiege"], settings))
        assert found.rule in rules() if found else settings, name


@pytest.mark.slow
def test_labelled_questions_get_no_wrong_verdict_and_most_get_one():
    asked = rule_questions.questions(LABELLED)
    replies = [rule_questions.ask(each) for each in asked]
    assert [each.question.text for each in replies if each.wrong_verdict] == []
    assert mean(each.verdict is not None for each in replies if each.question.verdict is not None) > 0.95


def test_a_verdict_gives_its_reason_and_says_if_it_is_ours():
    published, ours = ask("can I defend after I ran"), ask("can I shoot after an advance")
    assert (published.reason, published.house) == ("Run gives only the Run restriction.", False)
    assert (ours.rule, ours.house) == ("vs.gap.advance", True)


async def test_a_game_is_answered_by_its_own_rules(local):
    await local.do("red: /game new ruleset:voidsiege")
    await local.do("red: /game settings setting:edition value:rulebook")
    await local.do('red: /rule query:"is return fire simultaneous"')
    assert (await local.state())["rules"]["verdict"] is True
    await local.do("red: /game settings setting:edition value:current")
    await local.do('red: /rule query:"is return fire simultaneous"')
    assert (await local.state())["rules"]["verdict"] is False


async def test_a_game_with_house_commands_gets_no_verdict(local, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('[[commands]]\nname = "Ditch"\ntiming = "before-attack"')
    await local.do("red: /game new ruleset:voidsiege")
    await local.do(f"red: /game settings file:{house}")
    await local.do('red: /rule query:"does ditch go off before the attack"')
    assert (await local.state())["rules"]["verdict"] is None
