"""The example game in the docs is played through Discord, with no change to the bot."""

import runpy
from pathlib import Path

from rules import RULESETS
from tests.support.simulated_discord import buttons, simulate, words_of

EXAMPLE = Path(__file__).parents[3] / "docs/examples/tug_of_war.py"


async def test_a_third_game_plays_through_a_timeout_and_a_restart(tmp_path, monkeypatch):
    monkeypatch.setitem(RULESETS, "tug-of-war", runpy.run_path(str(EXAMPLE))["TugOfWar"]())
    async with simulate(tmp_path) as server:
        ann, bob = server.add_player("Ann"), server.add_player("Bob")
        await ann.slash("game new", ruleset="tug-of-war", window="1h")
        assert "Starter force" not in buttons(server.last())
        await bob.press(server.last(), "Join")
        await ann.slash("game start")

        faces = iter([4, 1, 2])
        server.load_dice(lambda sides: next(faces))
        await ann.slash("choose", option="heave")
        await server.advance_time(3601)
        assert (await server.game()).state.lead == [2, -2]

        await server.restart()
        server.load_dice(lambda sides: next(faces))
        await bob.press(server.last(), "steady (1 step on 2 or more)")
        await ann.press(server.last(), "yes")
        await ann.slash("choose", option="steady")
        await bob.press(server.last(), "no")
        assert (await server.game()).outcome.winners == [0]
        assert "the rope is over the line" in words_of(await bob.slash("log"))


def test_the_example_stays_small():
    assert len(EXAMPLE.read_text().splitlines()) < 150
