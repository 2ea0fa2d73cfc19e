"""Playing alone: the practice opponent, Suggest, units that run themselves, and one phone at a real table."""

import pytest

from bot.services.games import loading
from bot.terminal import first_game, hot_seat
from engine.log import verify
from engine.log.export import export
from rules import RULESETS
from rules.nechronica.rosters.starters_and_carry import encounters
from rules.voidsiege.model.scenarios import scenarios
from tests.support import practice_games
from tests.support.simulated_discord import buttons, simulated, words_of

PRACTICE = "ann: /game new ruleset:{} opponent:bot\nann: /roster starter\nann: /game start"


async def follow_suggestions(local):
    while (loaded := await local.game()).game.status == "playing":
        assert [loaded.players[seat].name for seat in loaded.game.waiting] == ["ann"]
        if loaded.game.prompt.kind == "choice":
            await local.do("!wait 25h")
        else:
            shown = await local.do("ann: Suggest")
            await local.do("ann: Confirm" if "Confirm" in shown else "ann: Pass")
    return loaded


@pytest.mark.parametrize("game", RULESETS)
async def test_a_whole_game_against_the_bot_survives_a_restart_and_verifies(local, game):
    await local.do(PRACTICE.format(game) + "\n!restart")
    loaded = await follow_suggestions(local)
    assert loaded.game.outcome.played_out
    async with local.app.database.read() as sql:
        entries = await loading.entries(sql, loaded)
    names = {seat: player.name for seat, player in loaded.players.items()}
    assert "Referee" in names.values()
    assert verify.verify(export(loaded.ruleset, loaded.game, entries, names, None), RULESETS)[-1].endswith("same game.")
    await local.do("ann: Rematch\nann: /game start")
    assert (await local.state())["waiting"] == ["ann"]


async def test_the_bot_agrees_to_an_undo_and_to_ending_the_game_and_hints_only_once(local):
    await local.do(PRACTICE.format("voidsiege") + " first:ann")
    shot = 'ann: /declare command:Shoot unit:"Lamp Rifles" target:"Fog Rifles"'
    first = await local.do(shot)
    assert "💡" in first
    assert "Undone" in await local.do("ann: /undo")
    assert (await local.state())["points"] == {"ann": 3, "Referee": 3}
    again = await local.do(shot)
    assert not any(line in again for line in first.splitlines() if "💡" in line)
    await local.do("ann: /game end")
    assert (await local.state())["status"] == "over"


async def test_the_bot_takes_no_seat_from_a_person_unasked(local):
    await local.do("nc: /game new ruleset:nechronica\nann: /game join")
    assert "Only they can" in await local.refused("ann: Play the bot")
    await local.do("nc: Play the bot")
    assert [player.name for _, player in sorted((await local.game()).players.items())] == ["Referee", "ann", "nc"]
    await local.do("!channel 2")
    assert "table mode" in await local.refused("ann: /game new ruleset:voidsiege mode:table opponent:bot")


async def test_a_typed_game_keeps_its_defaults_and_the_button_offers_the_first_game(local):
    await local.do("ann: /game new ruleset:voidsiege")
    assert (await local.game()).game.state.settings.scenario == "none"
    text = await local.do("ann: Play the bot")
    assert "The Beacon" in text and "Fog Rifles" in text and "Level: easy" in text


async def test_a_chosen_pawn_runs_itself_until_it_is_taken_back(local):
    await local.do("""
        nc: /game new ruleset:nechronica
        nc: /roster add template:Butcher at:Limbo
        nc: /roster add template:Hound at:Limbo
        ann: /roster add name:Ada parts:Axe at:Limbo
        nc: /ref what:ap unit:Butcher value:20
        nc: /orders do:autopilot unit:Butcher
        nc: /game start""")
    assert (await local.state())["units"]["Butcher"]["ap"] < 20
    await local.do("nc: /orders do:clear\n!skip")
    assert (await local.state())["waiting"] == ["nc"]


async def test_somebody_must_be_left_to_play(local):
    await local.do(PRACTICE.format("voidsiege"))
    assert "left to play" in await local.refused("ann: /orders do:autopilot")


async def test_one_tap_keeps_all_of_a_players_placements(local):
    await local.do("""
        red: /game new ruleset:voidsiege scenario:War-zone
        red: /roster starter
        blue: /roster starter
        red: /game start first:red
        red: Keep all my placements
        blue: Keep all my placements""")
    state = await local.state()
    assert (state["turn"], state["prompt"]) == (1, "action")
    assert "Played for you" not in await local.do("red: Declare") + await local.do("blue: /orders")


@pytest.mark.parametrize("game", RULESETS)
async def test_the_first_game_in_a_terminal_opens_on_a_prompt_and_a_board(local, game):
    shown = await hot_seat.Board(local).before(await first_game.begin(local, game))
    assert ("R1" if game == "voidsiege" else "Limbo:") in shown and "Player:" in shown and "[1]" in shown


@pytest.mark.slow
@pytest.mark.parametrize("scenario", scenarios())
def test_the_bot_alone_plays_every_scenario_to_its_end(scenario):
    table = practice_games.play_out(practice_games.lobby("voidsiege", 1, scenario=scenario), [practice_games.bot] * 2)
    assert table.game.outcome.played_out and table.game.outcome.cause != "overshot"
    # A lone objective may stay contested to the end, and then the fighting decides.
    assert any(table.state.vp) or table.game.outcome.cause in ("annihilated", "survivors")


@pytest.mark.slow
@pytest.mark.parametrize("name", encounters())
def test_the_bot_alone_plays_every_encounter_to_its_end(name):
    people = encounters()[name]["dolls"] + 1
    assert practice_games.play_out(
        practice_games.lobby("nechronica", 1, people, name), [practice_games.bot] * people
    ).game.outcome


@simulated
async def test_at_one_table_an_attack_answered_by_an_attack_takes_four_taps_and_one_post(server):
    ann = server.ann
    await ann.slash("game new", ruleset="voidsiege", mode="table", opponent="same-phone")
    assert "Starter force" not in buttons(server.last())
    await ann.slash("game start", first=ann)
    await ann.slash("declare", command="Snap Fire", unit="Ash", target="Tide")
    await ann.slash("pass")
    posts = len(server.sent())

    await ann.follow(server.last(), "Tide", "Shoot", "Ash")
    await ann.follow(server.last(), "Shoot")
    assert len(server.sent()) == posts + 1
    assert "2. Ash **Shoot**" in words_of(server.last())

    await ann.press(server.last(), "It went otherwise")
    await ann.press(server.last(), "unit destroyed")
    game = await server.game()
    assert (game.state.units["Ash"].models, game.state.settings.assume) == (0, "on")
