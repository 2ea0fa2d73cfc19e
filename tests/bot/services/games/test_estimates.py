"""Estimate: how sure it is, when it stops, and what the Necromancer sees meanwhile."""

import asyncio

import discord
import pytest

from bot.discord_ui import interactions
from bot.services.games import estimates
from bot.services.games.estimates import Tally
from engine import Refusal
from tests.support import practice_games
from tests.support.simulated_discord import simulate


@pytest.fixture
def table():
    return practice_games.lobby("nechronica", 1)


def batches(monkeypatch, *tallies):
    """Stand in for the worker. After these batches it never answers."""
    left, asked = list(tallies), []

    async def run(kind, job, ruleset, lobby, numbers, seconds):
        asked.append(numbers.start)
        return left.pop(0) if left else await asyncio.Event().wait()

    monkeypatch.setattr(estimates.pool, "run", run)
    return asked


async def estimate(table, user=1, seconds=60):
    async def report(tally):
        pass

    return await estimates.estimate(table.ruleset, table.game, user, seconds, report)


@pytest.mark.parametrize(
    ("won", "battles", "interval"), [(50, 100, (0.404, 0.596)), (30, 30, (0.886, 1)), (0, 10, (0, 0.278))]
)
def test_the_interval_is_wilsons(won, battles, interval):
    assert Tally(battles, won).interval == pytest.approx(interval, abs=0.001)


def test_a_batch_plays_out_the_battle_that_it_has_begun_and_leaves_the_lobby_alone(table):
    before = table.game.model_dump()
    tally = estimates.simulate(table.ruleset, table.game, range(5), seconds=0)
    assert (tally.battles, len(tally.ends), tally.unfinished) == (1, 1, 0)
    assert table.game.model_dump() == before


@pytest.mark.parametrize(("won", "needed"), [(10, 40), (5, 390)])
async def test_a_closer_fight_takes_more_battles_each_with_dice_of_its_own(monkeypatch, table, won, needed):
    asked = batches(monkeypatch, *[Tally(10, won)] * 50)
    tally = await estimate(table)
    assert tally.sure_enough and tally.battles == needed
    assert asked == list(range(0, needed, 10))


async def test_at_the_time_limit_it_gives_what_it_has(monkeypatch, table):
    batches(monkeypatch, Tally(10, 5))
    tally = await estimate(table, seconds=0.01)
    assert (tally.battles, tally.sure_enough) == (10, False)
    with pytest.raises(Refusal, match="could not finish one"):
        await estimate(table, seconds=0.01)


async def test_battles_that_never_end_give_no_figure(monkeypatch, table):
    batches(monkeypatch, *[Tally(unfinished=10)] * 2)
    with pytest.raises(Refusal, match="came to an end"):
        await estimate(table)


async def test_a_second_tap_is_refused_while_somebody_elses_is_not(monkeypatch, table):
    batches(monkeypatch, Tally(10, 5), Tally(40, 40))
    between_batches = asyncio.Event()

    async def report(tally):
        if tally.battles:
            between_batches.set()
            await asyncio.Event().wait()

    first = asyncio.create_task(estimates.estimate(table.ruleset, table.game, 1, 60, report))
    await between_batches.wait()
    with pytest.raises(Refusal, match="still working"):
        await estimate(table, user=1)
    assert (await estimate(table, user=2)).battles == 40
    first.cancel()


@pytest.mark.slow
async def test_only_the_necromancer_gets_an_estimate(local):
    await local.do("nc: /game new ruleset:nechronica\nann: /roster starter\nnc: /roster starter")
    assert "referee" in await local.refused("ann: Estimate")
    shown = await local.do("nc: Estimate")
    assert "I am 95% sure that their chance is between" in shown and "Rounds" in shown


async def test_progress_and_then_the_answer_are_edits_of_one_private_reply(tmp_path, monkeypatch, table):
    edits, edit = [], discord.Interaction.edit_original_response
    answered = asyncio.Event()
    ends = estimates.simulate(table.ruleset, table.game, range(1), 0).ends

    async def record(interaction, **arguments):
        edited = await edit(interaction, **arguments)
        edits.append(edited)
        if "Still estimating" not in edited.content:
            answered.set()
        return edited

    async def run(*arguments):
        await asyncio.sleep(0.1)
        return Tally(20, 20, ends=ends)

    async with simulate(tmp_path) as server:
        await server.ann.slash("game new", ruleset="nechronica")
        await server.bob.slash("roster starter")
        await server.ann.slash("roster starter")
        monkeypatch.setattr(interactions, "_DEFER_AFTER", 0)
        monkeypatch.setattr(discord.Interaction, "edit_original_response", record)
        monkeypatch.setattr(estimates.pool, "run", run)
        await server.ann.press(server.last(), "Estimate")
        await answered.wait()
    progress, answer = edits[-2:]
    assert progress.id == answer.id and answer.flags.ephemeral
    assert "Still estimating" in progress.content and "between 84% and 100%" in progress.content
    assert "won 40 of 40" in answer.content and "between 91% and 100%" in answer.content
