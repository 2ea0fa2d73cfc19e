"""Credits: no ruling of ours is presented as the publisher's."""

import pytest

from bot.formatting import plain
from rules import RULESETS
from rules.voidsiege.model.rule_entries import rules

OURS = "† (house ruling, not the publisher's)"


def timing(command, response=None, edition="current"):
    return plain(RULESETS["voidsiege"].lookups.timing(command, response, edition))


def test_a_sourced_entry_marks_a_ruling_exactly_when_its_source_names_one():
    for rule in rules().values():
        assert rule.house != bool(rule.source), rule.id
        assert ("†" in rule.text) == ("house ruling" in rule.source), rule.id


@pytest.mark.parametrize(("rule", "credits"), [
    ("vs.time.editions", ["Command Timing", "Living rulebook", "house ruling"]),
    ("vs.react.matrix", ["Command Timing", "Snap Fire Command", "Spoils of War", "house ruling"]),
    ("vs.time.order", ["Command Timing", "Command Lifecycle", "house ruling"]),
    ("vs.cmd.snap-fire", ["Snap Fire Command", "Command Timing"]),
    ("vs.cmd.ditch", ["Living rulebook: Ditch", "Command Timing"]),
    ("vs.cmd.intervene", ["Command Timing", "Measurements", "house ruling"]),
])  # fmt: skip
def test_an_entry_credits_each_text_that_it_draws_on(rule, credits):
    assert [each for each in credits if each not in rules()[rule].source] == []


@pytest.mark.parametrize("charge", ["Charge", "Charge (Advance)", "Charge (Assault)"])
def test_covering_fire_after_a_charge_is_our_ruling(charge):
    said = timing(charge, "Covering Fire")
    assert f"When Defend and Covering Fire land{OURS}" in said and "Command Timing" not in said
    assert "attacks†" in said and "struck back at†" in said and "Covering Fire†" in timing(charge)


@pytest.mark.parametrize(("command", "response"), [("Shoot", "Covering Fire"), ("Assault", "Defend")])
def test_an_exception_is_published_but_its_exact_place_is_ours(command, response):
    said = timing(command, response)
    assert "(Command Timing)" in said and f"When Defend and Covering Fire land{OURS}" in said


@pytest.mark.parametrize("response", ["Defend", "Shoot", "Run"])
def test_a_published_order_has_no_mark(response):
    assert "†" not in timing("Shoot", response)


@pytest.mark.parametrize(
    ("command", "response"), [("Shoot", "Advance"), ("Shoot", "Overrun"), ("Shoot", "Rally"), ("Charge", "Snap Fire")]
)
def test_a_response_that_only_we_allow_says_so(command, response):
    last = timing(command, response).splitlines()[-1]
    assert last.startswith("Allowed by:") and last.endswith(OURS)


@pytest.mark.parametrize("response", ["Covering Fire", "Rally"])
def test_gaps_in_the_older_order_are_not_credited_to_the_rulebook(response):
    said = timing("Shoot", response, "rulebook")
    assert OURS in said and "Living rulebook" not in said


def test_a_missing_trigger_cites_the_rule_that_gives_the_triggers():
    assert "Responding to movement (Living rulebook: Snap Fire Command)" in timing("Run", "Shoot")
    assert "Rule: Intervene (Command Timing" in timing("Shoot", "Intervene")
