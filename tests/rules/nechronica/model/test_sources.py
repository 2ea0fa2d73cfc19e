"""Each entry credits those who really say it, and no ruling of ours passes for the publisher's."""

import pytest

from engine.common.markup import HOUSE
from rules import RULESETS

LOOKUPS = RULESETS["nechronica"].lookups
ENTRIES = {rule.id: rule for rule in LOOKUPS.entries()}


@pytest.mark.parametrize(
    ("entry", "credit"),
    [
        ("nc.enemy.horror", "Fan data (double damage)"),
        ("nc.fx.dismember", "fan data (double damage)"),
        ("nc.fx.explosive", "fan data (double damage)"),
        ("nc.fx.protect", "fan data (no limit per Round, not against Area)"),
        ("nc.ap.max", "fan data (the figures)"),
        ("nc.check.conversation", "Fan data (results)"),
        ("nc.check.conversation", "official errata (whom you cannot talk to)"),
        ("nc.ruling.anticipate-option", "Resolution Guide (Rapids only)"),
        ("nc.ruling.anticipate-option", "official FAQ (the wider reading)"),
        ("nc.maneuver.anticipate", "Resolution Guide (Rapids only)"),
        ("nc.maneuver.puppeteer", "One player's sheet"),
        ("nc.pawn.hiruko", "The supplement 箱庭の物語, by way of players' sheets"),
        ("nc.pawn.oracle", "Fan data, with parts from Dance of Distortion"),
        ("nc.fetter.grudge", "BCDice"),
    ],
)
def test_a_claim_is_credited_to_its_own_source(entry, credit):
    assert credit in ENTRIES[entry].credit.split("; ")


def test_every_ruling_is_ours_but_the_wider_anticipate():
    rulings = {key for key in ENTRIES if key.startswith("nc.ruling.")}
    assert {key for key, rule in ENTRIES.items() if rule.house} == rulings - {"nc.ruling.anticipate-option"}


def test_a_ruling_inside_a_sourced_entry_is_both_marked_and_credited():
    for rule in ENTRIES.values():
        assert rule.house != bool(rule.source), rule.id
        if not rule.house:
            assert (HOUSE in rule.stats + rule.text) == ("house ruling" in rule.source), rule.id


def test_the_timing_overview_credits_all_that_it_quotes():
    assert "Source: Resolution Guide; core book (order among players)\n" in LOOKUPS.timing(None, None, None)
