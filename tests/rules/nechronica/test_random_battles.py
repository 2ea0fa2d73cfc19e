"""Whole battles between random rosters. BATTLES=500 in the environment plays the full set."""

import os
import random

import pytest

from rules.nechronica.model import catalogue
from rules.nechronica.model.terms import AREAS, LOCATIONS, MAD
from tests.support.engine_game import EngineGame
from tests.support.random_play import legal_reply, play_randomly


def random_table(seed):
    rng = random.Random(seed)
    entries = list(catalogue.maneuvers().values())

    def extras(count, pawn):
        pool = [entry for entry in entries if pawn or entry.category != "pawn"]
        return [{"name": e.name, "location": e.location or rng.choice(LOCATIONS)} for e in rng.sample(pool, count)]

    names = ["Ada", "Bea", "Cleo"][: rng.randint(1, 3)]
    dolls = [
        {
            "name": name,
            "area": rng.choice(AREAS[:3]),
            "parts": [*extras(9, False), "Treasure"],
            "fetters": [
                {"toward": other, "type": rng.choice(list(catalogue.fetters())), "madness": rng.randint(0, MAD)}
                for other in ["Treasure", *names]
                if other != name
            ],
        }
        for name in names
    ]
    pawns = [
        {"name": f"Pawn {n}", "from": enemy, "area": rng.choice(AREAS[1:]), "parts": extras(2, True), "hidden": n == 1}
        for n, enemy in enumerate(rng.sample(list(catalogue.enemies()), rng.randint(1, 3)))
    ]
    pawns.append({"name": "Spare", "from": "Hound", "reserve": True})
    settings = {"anticipate": rng.random() < 0.5, "dying-blows": rng.random() < 0.7}
    return EngineGame("nechronica", [pawns, dolls[:2], dolls[2:]], first=None, seed=str(seed), **settings), rng


BATTLES = int(os.environ.get("BATTLES", 12))


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, BATTLES))])
def test_a_random_battle_finishes(seed):
    table, rng = random_table(seed)
    play_randomly(table, rng, 6000, scrutiny=0.03)
    assert table.game.status == "over"
    battle = table.state
    assert not (battle.pending or battle.checks or battle.attacks)
    for unit in battle.units.values():
        assert unit.members >= 0 and all(0 <= fetter.madness <= MAD for fetter in unit.fetters)
        assert not any(part.skill and part.broken for part in unit.parts)
    events = table.events
    kinds = [event.event for event in events]
    declared = [e for e in events if e.event == "declared" and e.name != "Reroll"]
    assert kinds.count("finished") <= len(declared)
    counts = [(kinds[:n].count("round-began"), -e.count) for n, e in enumerate(events) if e.event == "count-began"]
    assert counts == sorted(set(counts))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(BATTLES // 4))
def test_whatever_the_maneuvers_a_suggestion_has_its_reason_and_a_hint_its_words(seed):
    table, rng = random_table(seed)
    opponent, told = table.ruleset.opponent, 0
    for _ in range(60):
        if table.game.status != "playing":
            break
        asked = {seat: table.game.asking.facing(table.state, seat) for seat in table.game.waiting if seat}
        assert all(hint.text for hint in opponent.teach(table.state, table.events[told:], asked))
        for seat, step in asked.items():
            assert step.kind == "choice" or opponent.advise(table.state, step, seat).why.endswith(".")
        told = len(table.events)
        table.play(legal_reply(table.game, rng))
