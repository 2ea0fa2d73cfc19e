import re

import pytest

from engine.common.language import speaking
from engine.common.markup import render
from rules.nechronica.model import catalogue
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.views import descriptions, screen
from tests.rules.nechronica.test_random_battles import random_table
from tests.support.random_play import play_randomly

KEPT = {"Ada", "Bea", "Cleo", "Pawn", "Spare", "PL", "HP", "Referee", "ref", "roster", "import"}


def english_in(texts):
    plain = render("\n".join(texts), str, lambda kind, value: "")
    return set(re.findall("[A-Za-z]{2,}", plain)) - KEPT


def test_every_entry_is_described_in_japanese():
    with speaking("ja"):
        entries = [*catalogue.maneuvers().values(), *catalogue.fetters().values()]
        assert not english_in(told(entry) for entry in entries for told in (descriptions.full, descriptions.gist))


def test_a_players_own_text_stays_as_written():
    with speaking("ja"):
        assert descriptions.effect(Maneuver(name="Charm", category="armament", text="hidden")) == "hidden"


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_a_random_battle_is_told_in_japanese(seed):
    table, rng = random_table(seed)
    play_randomly(table, rng, 150, scrutiny=0)
    views, battle, events = table.ruleset.views, table.state, table.events
    with speaking("ja"):
        texts = [*views.narrate(events), *views.tell(events), *views.summary(battle, events)]
        texts += [views.board(battle), views.picture(battle).alt, *screen.overview(battle, 0).lines]
        texts += [views.sheet(battle, unit, 0) for unit in battle.units]
    assert not english_in(texts)
