"""Every later release must open these databases whole, and play on."""

import shutil
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from bot.commands import dispatch
from bot.config import sqlite_url
from bot.discord_ui import custom_ids
from bot.services.games import playing
from bot.store.backups import migrate_safely
from bot.store.transfer import transfer
from bot.terminal.parse_line import user
from engine.log import verify
from engine.timing.agenda import PromptKind
from rules import RULESETS
from tests.releases import record
from tests.releases.record import CAMPAIGN, FINISHED, HERE, LOBBY, PRACTICE
from tests.support.local_bot import Local
from tests.support.random_play import legal_reply
from tests.support.releases import stopped
from tests.support.tournament import Cup


@pytest.fixture(params=sorted(path.stem for path in HERE.glob("*.db")))
def release(request):
    return HERE / request.param


@pytest.fixture
async def old(release, url, tmp_path):
    await transfer(sqlite_url(Path(shutil.copy(release.with_suffix(".db"), tmp_path))), url)
    await migrate_safely(url, tmp_path)
    local = Local(tmp_path, url)
    yield local
    await local.close()


def test_every_kind_of_prompt_is_among_them():
    kinds = {seen["prompt"] for path in HERE.glob("*.db") for seen in stopped(path).values()}
    assert kinds == set(get_args(PromptKind))


async def test_each_game_stands_where_it_stopped_and_plays_on(release, old, tmp_path):
    rng = Random(1)
    for old.channel_id, seen in stopped(release).items():
        state = await old.state()
        assert all(state[key] == seen[key] for key in ("prompt", "waiting", "order"))

        call = old.call(user(seen["waiting"][0]))
        press, _ = await custom_ids.decode(old.app, seen["buttons"].get("Pass") or next(iter(seen["buttons"].values())))
        call.game_id, call.prompt = press.game, press.prompt
        assert (await dispatch.run(call, press.command, press.args)).ok

        for _ in range(12):
            async with old.call(call.user).changing_game() as change:
                table = change.loaded
                if table.game.status == "playing":
                    await playing.play(old.app, change, legal_reply(table.game, rng))
        assert len((await old.state())["order"]) > len(seen["order"])
        for player in table.players.values():
            await old.enter(f"{player.name}: /game end")
        await old.do(f"{call.user.name}: /game export")
    exports = [verify.read(path.read_bytes()) for path in tmp_path.glob("*.json")]
    assert len(exports) == len(stopped(release)) and all(verify.verify(each, RULESETS) for each in exports)


async def test_its_clocks_run_and_its_outbox_is_posted(release, old):
    await old.app.sender.resume()
    assert "is that right?" in await old.do("!wait 1s")
    assert (await old.do("!wait 1d")).count("Time ran out") >= 5


async def test_the_tournament_is_played_to_a_winner(old):
    cup = Cup(old)
    assert len((await cup.state()).unfinished) == 2
    while (state := await cup.state()).status != "over":
        _, loser = await cup.visit(state.rounds[-1].matches.index(state.unfinished[0]))
        told = await old.do(f"{loser}: /game concede")
    assert "wins Cup" in told and len(state.rounds) == 3


async def test_people_rosters_lobbies_and_finished_games_are_kept(release, old):
    settings = await old.do("red: /me set")
    assert "Asia/Tokyo" in settings and "Quiet hours: 23:00" in settings
    assert "Kiln Rifles" in await old.do(f"!channel {LOBBY}\nred: /roster load name:Mine")
    await old.do("blue: /roster starter\nred: /game start")
    assert "Shoot" in await old.do(f"!channel {FINISHED}\nred: /log exchange:1")
    assert verify.verify(verify.read(release.with_suffix(".export").read_bytes()), RULESETS)


async def test_a_finished_game_is_listed_with_its_result_replay_and_report(old):
    old.channel_id = FINISHED
    number = (await old.game()).id
    finished = (await old.do("!channel 999\neve: /game list player:red")).partition("Finished")[2]
    assert f"Game {number} · red v blue" in finished and "wins" in finished
    assert f"game-{number}.html" in await old.do(f"eve: Report of game {number}")
    assert "Next" in await old.do(f"eve: /game list player:red\neve: Replay game {number}")


async def test_a_practice_game_and_a_campaign_go_on(release, old):
    if release.name == "0001":
        pytest.skip("It had neither.")
    await old.do(f"!channel {PRACTICE}")
    before = (await old.game()).entries
    await old.do("red: /declare command:Discard")
    assert (await old.game()).entries > before + 1 and (await old.state())["waiting"] == ["red"]

    await old.do(f"!channel {CAMPAIGN}\nnc: /ref what:phase value:adventure")
    ada = (await old.game()).game.state.units["Ada"]
    assert [part.name for part in ada.parts if part.broken] == ["Scales"]
    await old.do("nc: /roster add template:Zombie at:Limbo\nnc: /game start")
    assert (await old.state())["prompt"] == "action"


async def test_a_club_goes_on(release, old):
    if release.name < "0003":
        pytest.skip("It had no leagues, challenges, plans, ladder or languages.")
    await old.open()
    assert old.app.languages.of(record.JAPANESE_SERVER) == "ja"
    assert "red · 1086 · 1–0–0" in await old.do("red: /ladder")
    await old.do(f"!channel {record.LEAGUE}\norg: /tournament report player:p against:r result:win")
    assert "wins Season" in await old.do("org: /tournament report player:q against:r result:win")
    old.channel_id = record.CHALLENGE
    assert (await old.game()).challenged.name == "q"
    old.channel_id = record.PLANNED
    assert any(orders.queue for orders in (await old.game()).game.orders.values())


async def test_every_old_log_is_still_told(release, old):
    for old.channel_id, seen in stopped(release).items():
        told = await old.do(f"{seen['waiting'][0]}: /log exchange:{1 if seen['order'] else 0}")
        assert all(name in told for name in seen["order"][:1])
        if seen["order"]:
            assert "↳" in await old.do(f"{seen['waiting'][0]}: /why exchange:1")


async def test_a_move_made_before_the_upgrade_can_be_taken_back_after_it(release, old):
    old.channel_id = list(stopped(release))[1]
    await old.do("red: /game pause\nblue: /game pause\n!restart\nred: /undo")
    state = await old.state()
    assert (state["prompt"], state["waiting"]) == ("action", ["red"])
