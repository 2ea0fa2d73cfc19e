"""Every command, and every button that it leads to, is answered in every game that a release has stored."""

import shutil

import pytest

from bot.commands import COMMANDS, dispatch
from bot.config import sqlite_url
from bot.discord_ui import custom_ids
from bot.messages import Button, Message, Press, User
from bot.services.transaction import Place
from bot.store.backups import migrate_safely
from tests.releases.record import CAMPAIGN, FINISHED, HERE, LOBBY, PRACTICE
from tests.support.local_bot import Local
from tests.support.releases import stopped
from tests.support.tournament import read

pytestmark = pytest.mark.slow
RELEASES = sorted(path.stem for path in HERE.glob("*.db"))
NEEDED = {
    "declare": {"command": "Wait"},
    "respond": {"command": "Defend"},
    "odds": {"command": "Shoot"},
    "choose": {"option": "Head"},
    "ref": {"what": "close"},
    "narrate": {"words": "Dusk"},
    "rule": {"query": "charge"},
    "roll": {"dice": "2d6"},
    "game new": {"ruleset": "voidsiege"},
    "game replace": {"substitute": User(id=7, name="sub")},
}
LAST = ["game replace", "game leave", "game concede", "game end", "game next", "rematch", "game new", "me forget"]


async def reopened(name, tmp_path):
    url = sqlite_url(shutil.copy(HERE / f"{name}.db", tmp_path / "table.db"))
    await migrate_safely(url, tmp_path)
    return Local(tmp_path, url)


async def press(local, user, pressed, follow=True):
    """Any fault but a refusal is raised."""
    call = local.call(user)
    call.game_id, call.prompt = pressed.game, pressed.prompt
    args = {**pressed.args, **({} if pressed.game else NEEDED.get(pressed.command, {}))}
    if pressed.command == "game replace":
        args["player"] = user
    result = await dispatch.run(call, pressed.command, args)
    await local.app.sender.idle()
    if follow and isinstance(result.response, Message):
        for control in result.response.controls[:4]:
            picked = {} if isinstance(control, Button) else {control.field: control.items[0].value}
            await press(local, user, control.press.given(**picked), follow=False)
    return result


@pytest.mark.parametrize("name", RELEASES)
async def test_every_last_move_can_be_taken_back(name, tmp_path):
    local, undone = await reopened(name, tmp_path), 0
    for local.channel_id in stopped(HERE / name):
        loaded = await local.game()
        for seat in sorted(loaded.game.checkpoints, key=lambda each: -loaded.game.checkpoints[each].entry)[:1]:
            for player in loaded.players.values():
                await dispatch.run(local.call(player), "undo", {"player": loaded.players[seat]})
                if seat not in (await local.game()).game.checkpoints:
                    undone += loaded.ruleset.name == "nechronica"
                    break
    await local.close()
    assert undone >= 3


@pytest.mark.parametrize("name", RELEASES)
async def test_every_command_and_button_is_answered(name, tmp_path, caplog):
    local, seen, accepted = await reopened(name, tmp_path), stopped(HERE / name), set()
    _, opened = await read(local.app, Place(1, 1))
    tables = [each.thread_id for each in opened.values() if each.thread_id]
    commands = [each for each in COMMANDS if each not in LAST] + LAST[:-1]
    for local.channel_id in [*seen, LOBBY, FINISHED, PRACTICE, CAMPAIGN, *tables[:2]]:
        if (loaded := await local.game()) is None:
            continue
        players = [loaded.players[seat] for seat in [*loaded.game.waiting, *loaded.players]]
        for custom_id in seen.get(local.channel_id, {}).get("buttons", {}).values():
            await press(local, players[0], (await custom_ids.decode(local.app, custom_id))[0])
        for command in commands:
            for player in dict.fromkeys(players[:2]):
                if (await press(local, player, Press(command=command))).ok:
                    accepted.add(command)
                    break
    await press(local, players[0], Press(command="me forget"))
    await local.close()
    assert {"undo", "ref", "game export", "rematch", "game next", "tournament standings"} <= accepted
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
