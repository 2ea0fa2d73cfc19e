"""Each server's language: how it is settled, kept and erased, and which work speaks it."""

import subprocess
import sys

import pytest

from bot.commands import COMMANDS
from bot.commands.framework import fixed_values
from bot.services.admin import daily_jobs, traces
from bot.services.recovery import downtime
from bot.services.workers import pool
from bot.shards import ALL
from bot.store import queries
from bot.terminal.local_table import GUILD
from engine.common.durations import HOUR
from engine.common.language import keyword, languages, speaking, spoken

GAME = "赤: /game new ruleset:voidsiege\n赤: /roster starter\n青: /roster starter\n赤: /game start first:赤"
SHOOT = '\n赤: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries"'


def is_japanese(text):
    return any("ぁ" <= letter <= "ん" for letter in text)


async def test_a_new_server_takes_up_its_discord_language_and_one_that_has_played_does_not(local):
    await local.do("red: /game new ruleset:voidsiege")
    meet = local.app.languages.meet
    assert [await meet(GUILD, "ja"), await meet(2, "ja"), await meet(3, "fr")] == ["en", "ja", "en"]
    await local.do("!restart")
    assert await local.app.languages.meet(2, "en-US") == "ja"


async def test_a_change_applies_to_a_game_under_way_its_log_and_its_timeouts(local):
    assert not is_japanese(await local.do(GAME + SHOOT))
    assert "日本語にしました" in await local.do("赤: /server language:日本語")
    for line in ("赤: /log", "!restart\n!wait 25h"):
        assert is_japanese(await local.do(line))
    await local.do("赤: /server language:en")
    assert not is_japanese(await local.do("赤: /log"))
    assert "Choose en or ja" in await local.refused("赤: /server language:tlh")


async def test_the_notice_of_an_outage_is_in_each_servers_language(local):
    await local.start_in("ja")
    await local.do(GAME + SHOOT)
    local.now += HOUR
    async with local.app.transaction(None) as tx:
        await downtime.make_up(tx, ALL, local.now - HOUR)
    await local.app.look_again()
    assert "持ち時間に戻しました" in await local.do("!wait 1m")


async def test_the_language_of_a_server_that_removed_the_bot_is_erased(local):
    await local.start_in("ja")
    await daily_jobs.tidy(local.app, (), None)
    assert local.app.languages.of(GUILD) == "ja"
    local.now += daily_jobs.GRACE
    await daily_jobs.tidy(local.app, (), None)
    async with local.app.database.read() as sql:
        assert await queries.installation.languages(sql) == {}
    assert local.app.languages.of(GUILD) == "en"


def test_a_forgotten_name_is_found_in_a_sentence_that_has_no_spaces():
    assert traces._unnamed("勝者はAnnです。Annex", {"Ann"}) == "勝者はForgotten playerです。Annex"


async def test_a_japanese_keyboard_will_do_in_the_terminal(local):
    await local.start_in("ja")
    await local.do("赤：／game\u3000new\u3000ruleset：voidsiege\u3000thread：いいえ\n青：１\n緑: /server")
    assert [player.name for player in (await local.game()).players.values()] == ["赤", "青"]


async def test_a_value_from_a_fixed_list_is_taken_in_japanese(local):
    await local.do("赤: /game new ruleset:ネクロニカ pace:リアルタイム")
    assert (await local.game()).ruleset.name == "nechronica"
    options = [field for command in COMMANDS.values() for field in command.options.model_fields.values()]
    with speaking("ja"):
        untranslated = {value for option in options for value in fixed_values(option) if keyword(value) == value}
    assert untranslated == {"voidsiege", *languages()}


@pytest.mark.slow
async def test_a_worker_speaks_the_language_of_each_job(workers):
    pool.expect("ja")
    with speaking("ja"):
        assert await pool.run(pool.RULES, spoken) == "ja"
    assert await pool.run(pool.RULES, spoken) == "en"


@pytest.mark.slow
def test_an_english_table_reads_no_catalogue():
    program = (
        "from bot import cli; from engine.common import language; language._read = None;"
        "raise SystemExit(cli.main(['play']))"
    )
    typos = "\n赤: /declare command:Shot\n赤: /game settings setting:windo\n赤: /rule query:cover\n赤: /log"
    played = subprocess.run([sys.executable, "-c", program], input=GAME + typos, text=True, capture_output=True)
    assert (played.returncode, played.stderr) == (0, "")
