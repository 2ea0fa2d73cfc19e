"""The terminal's contract, and the services behind it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.cli import main
from bot.terminal.hot_seat import SlashCompleter
from tests.support.engine_game import SHARED, needs_shared

BEGIN = """
red: /game new ruleset:voidsiege window:1h
red: /roster starter
blue: /roster starter
red: /game start first:red
"""
SHOOT = 'red: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries"'
EXAMPLES = sorted((Path(__file__).parents[3] / "docs" / "examples").glob("*.play"))


def run(path, capsys):
    status = main(["play", str(path), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_in_the_docs_play_without_a_refusal(script, capsys):
    status, lines = run(script, capsys)
    assert status == 0 and lines[-1]["order"]
    assert [line["text"] for line in lines if not line["ok"]] == []


def test_a_refused_line_reports_the_state_and_exits_zero(tmp_path, capsys):
    (tmp_path / "s").write_text(BEGIN + "# note\nblue: /pass\n")
    status, lines = run(tmp_path / "s", capsys)
    assert status == 0
    assert {key: lines[-1][key] for key in ("line", "ok", "prompt", "waiting")} == {
        "line": 7,
        "ok": False,
        "prompt": "action",
        "waiting": ["red"],
    }


def test_a_die_that_was_not_queued_ends_the_run(tmp_path, capsys):
    (tmp_path / "s").write_text(f"{BEGIN}!dice 1\n{SHOOT}\nblue: /pass\nred: /board\n")
    status, lines = run(tmp_path / "s", capsys)
    assert status == 1 and lines[-1]["prompt"] == "response"


async def test_a_deadline_fires_once_and_only_when_its_time_has_run(local):
    await local.do(f"{BEGIN}{SHOOT}\n!wait 59m\n!restart")
    assert (await local.state())["prompt"] == "response"
    assert (await local.do("!wait 2d")).count("Time ran out") == 1
    assert (await local.state())["order"] == ["Shoot"]


async def test_skip_fails_on_reaching_an_activation(local):
    await local.do(f"{BEGIN}{SHOOT}\n!skip response")
    assert not await local.enter("!skip check")
    assert (await local.state())["prompt"] == "action"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('red: /declare command:Shot unit:"Kiln Rifles"', "Shoot"),
        ('red: /declare command:Shoot unit:"Kiln Riffles"', "Did you mean Kiln Rifles"),
        ("blue: /declare command:Discard", "not your turn"),
        ("red: /respond command:Defend", "No window is open"),
        ("red: /declare command:Discard say:" + "x" * 501, "limit is 500"),
        ("red: /declare comand:Shoot", "Did you mean command"),
        ("red: /game settings setting:window value:soon", "not a length of time"),
        ("red: /game settings setting:window value:15d", "15 seconds to 14 days"),
        ("red: /roster import file:missing.toml", "cannot read missing.toml"),
        ('red: /declare command:"Shoot', "cannot read that line"),
        ("green: /game join", "started"),
    ],
)
async def test_bad_input_names_its_cause_and_changes_nothing(local, line, cause):
    await local.do(BEGIN)
    assert cause in await local.refused(line)


async def test_an_unknown_option_is_answered_only_with_those_that_can_be_typed(local):
    refusal = await local.refused("red: /game new ruleset:voidsiege level:easy")
    assert "against or thread." in refusal and "prefer_thread" not in refusal


async def test_a_posts_buttons_outlast_private_answers(local):
    await local.do("org: /tournament create name:Spring format:league mode:elsewhere\nann: Join\nbo: Join\ncy: Join")
    assert "The league has started." in await local.do("org: Start")


async def test_a_refused_lobby_leaves_the_channel_free(local):
    await local.refused("red: /game new ruleset:voidsiege window:2s")
    assert await local.game() is None


async def test_buttons_are_numbered_choices(local):
    await local.do(f"{BEGIN}red: 1\nred: Discard\nred: Confirm")
    assert (await local.state())["points"] == {"red": 5, "blue": 6}


async def test_a_conceded_game_frees_its_channel(local):
    assert "blue wins" in await local.do(f"{BEGIN}red: /game concede")
    await local.do("blue: /game new ruleset:voidsiege")
    assert (await local.state())["status"] == "lobby"


async def test_the_hot_seat_completes_commands_options_and_values(local):
    async def completions(typed):
        found = SlashCompleter(local).get_completions_async(Document(typed), CompleteEvent())
        return [completion.text async for completion in found]

    await local.do(BEGIN)
    assert await completions("/decl") == ["declare "]
    assert await completions("/declare com") == ["command:"]
    assert await completions("/declare command:Shoot unit:Kil") == ["'Kiln Rifles' "]


@needs_shared
@pytest.mark.parametrize("game", ["voidsiege", "nechronica"])
@pytest.mark.slow
def test_the_acceptance_cases_hold(game):
    referee = Path(sys.executable).with_name("referee")
    checked = subprocess.run([SHARED / "check-cases", referee, SHARED / "cases" / f"{game}.toml"], capture_output=True)
    assert checked.returncode == 0, checked.stdout.decode()


async def test_a_private_answers_button_can_be_pressed_after_the_post_that_follows_it(local):
    await local.do("red: /game new ruleset:voidsiege\nblue: Join\nblue: Never ask")
    assert (await local.game()).game.orders[1].standing


async def test_an_unknown_maneuver_is_answered_only_with_what_can_be_declared(local):
    await local.do("nc: /game new ruleset:nechronica\nkit: /roster starter\nnc: /roster starter\nnc: /game start")
    told = await local.refused("kit: /declare command:attack")
    assert "Shotgun" in told and "Entrails" not in told


async def test_a_lobby_that_changes_several_times_in_one_command_is_printed_once(local):
    await local.do("ann: /game new ruleset:voidsiege")
    shown = await local.do("ann: Play the bot")
    assert shown.count("VoidSiege lobby") == 1 and "Fog Rifles" in shown


async def test_a_missing_or_unknown_value_is_answered_with_the_choices(local):
    assert "Choose voidsiege or nechronica." in await local.refused("ann: /game new")
    await local.do("nc: /game new ruleset:nechronica\nnc: /roster starter\nkit: /roster starter\nnc: /game start")
    assert "break" in await local.refused("nc: /ref what:zzz")


async def test_long_choices_get_a_line_each_and_short_ones_share_one(local):
    assert "[1] Declare  [2] Suggest" in await local.do(BEGIN)
    assert "\n[2] " in await local.do("red: Declare")


async def test_a_count_whose_card_is_borrowed_is_printed_once_and_whole(local):
    await local.do("""
        ann: /game new ruleset:nechronica
        ann: /roster add template:Butcher at:Limbo
        ann: /roster add template:Hound at:Limbo
        bob: /roster add name:Ada parts:Scales at:Limbo
        ann: /game start
        ann: /ref what:ap unit:Hound value:5
        ann: /ref what:ap unit:Ada value:1""")
    edited = await local.do("ann: /declare command:Bone to:Hades")
    assert edited.count("Count 8.") == 1 and "AP 8 → 5" in edited and "Count 5. Declare for" in edited
    await local.do("ann: /declare command:Bone unit:Butcher to:Limbo")
    sent = await local.do("ann: /declare command:Wait")
    assert sent.count("Count 5.") == 1 and "AP 5 → 2" in sent and "Count 4. Declare for" in sent


async def test_an_undo_and_a_correction_are_worded_as_a_player_would_say_them(local):
    await local.do(f"{BEGIN}{SHOOT}\nblue: /pass")
    assert "red asks to take back their last move" in await local.do("red: /undo")
    await local.do('blue: Refuse\nred: /ref what:restrictions unit:"Kiln Rifles" value:none')
    assert "Kiln Rifles has no restrictions." in await local.do("blue: Agree")
