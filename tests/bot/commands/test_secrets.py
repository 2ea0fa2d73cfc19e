"""Nobody but the Necromancer learns of a reserve before it enters, or of a hidden part before it is used."""

import json
from random import Random

import pytest

from bot.commands import COMMANDS, dispatch
from bot.commands.framework import SUGGESTED, notes
from bot.services.games import playing
from bot.terminal.parse_line import user
from engine.log import verify
from rules import RULESETS
from tests.support.hidden_pawns import PAWNS
from tests.support.random_play import legal_reply

SECRETS = ["Zqlegs", "Zqskin", "Zqarm", "Zqmend", "Zqbrain", "Zqreserve", "Zqbomb"]
LOOKS = [
    "/board", "/log", "/log exchange:0", "/why", "/roster show unit:Boss", "/roster show unit:Zqreserv",
    "/game export",
    "/orders do:pass unit:Zqreserv when:rapid",
    "/declare command:Axe target:Zqreserv", "/why command:Axe unit:Boss",
]  # fmt: skip


@pytest.fixture
async def lobby(local, tmp_path):
    (tmp_path / "pawns.toml").write_text(PAWNS)
    await local.do("nc: /game new ruleset:nechronica\nnc: /roster import file:pawns.toml")
    assert "Zq" not in await local.do("kit: /roster add name:Ada parts:Axe at:Limbo")
    return local


async def all_shown_to(local, name):
    shown = []
    for line in LOOKS:
        await local.enter(f"{name}: {line}")
        shown.append(local.screen.take())
    shown += [path.read_text() for path in local.folder.glob("game-*")]
    for command in COMMANDS.values():
        for option, field in command.options.model_fields.items():
            if SUGGESTED in notes(field) and command.name not in ("me set", "rule", "timing"):
                shown.append(str(await dispatch.complete(local.call(user(name)), command.name, option, {})))
    return "\n".join(shown)


async def test_no_command_shows_a_secret_before_it_is_used(lobby):
    public, rng = [], Random(3)
    assert "Zqreserve" in await all_shown_to(lobby, "nc")
    public.append(await lobby.do("nc: /game start"))
    public.append(await lobby.do("nc: /ref what:ap unit:Zqreserve value:4"))
    public.append(await lobby.do("nc: /ref what:action-check unit:Boss value:Zqbrain"))
    used = set()
    for move in range(30):
        async with lobby.call(user("nc")).changing_game() as change:
            table = change.loaded
            if table.game.status != "playing":
                break
            await playing.play(lobby.app, change, legal_reply(table.game, rng))
        events = change.events
        used |= {event.name for event in events if event.event in ("declared", "resolving")}
        await lobby.app.sender.idle()
        public.append(lobby.screen.take())
        if move % 12 == 0:
            public += [await all_shown_to(lobby, name) for name in ("kit", "eve")]
        assert {secret for secret in SECRETS if secret in "\n".join(public)} <= used


async def test_a_hidden_auto_is_not_named_while_its_owner_decides(lobby):
    await lobby.do("nc: /ref what:ap unit:Boss value:20\nnc: /ref what:area unit:Boss value:Hades\nnc: /game start")
    asked = await lobby.do("nc: /declare command:Bone to:Limbo\n!skip choice\nkit: /board")
    assert "a hidden part" in asked and "Zq" not in asked


async def test_only_the_necromancers_export_holds_the_hidden_pawns(lobby):
    await lobby.do("nc: /game end")
    for reader, replay in (("kit", "withheld"), ("eve", "withheld"), ("nc", "the same game")):
        await lobby.do(f"{reader}: /game export")
        content = next(lobby.folder.glob("game-*.json")).read_bytes()
        assert (b"Zq" in content) == (reader == "nc")
        assert replay in verify.verify(verify.read(content), RULESETS)[-1]
    cut = json.loads(content)
    cut["entries"][1]["action"] = None
    with pytest.raises(verify.Tampered):
        verify.verify(verify.read(json.dumps(cut).encode()), RULESETS)


async def test_the_next_necromancer_does_not_inherit_them(lobby):
    await lobby.do("nc: /game leave\neve: /game join\neve: /game end")
    assert "Zqbomb" not in await all_shown_to(lobby, "eve")


async def test_a_forgotten_players_doll_cannot_be_brought_in(lobby):
    await lobby.do("pal: /roster add name:Bea\nnc: /game start\npal: /me forget\npal: Erase my data")
    assert "left for good" in await lobby.refused("nc: /ref what:enter unit:Bea value:Limbo")


async def test_japanese_names_complete_and_serve_in_every_command(lobby):
    await lobby.do("nc: /roster add template:ゾンビ at:煉獄")
    await lobby.do("nc: /roster add template:ハウンド\nnc: /roster remove unit:ハウンド")
    offered = await dispatch.complete(lobby.call(user("nc")), "roster add", "template", {"template": "ぞん"})
    assert "Zombie" in [each.value for each in offered] and len(offered) < 5
    await lobby.do("nc: /game start")
    assert "5 members" in await lobby.do("kit: /roster show unit:ゾンビ")
    assert "Zombie's members 5 → 7" in await lobby.do("nc: /ref what:members unit:ゾンビ value:7")
    assert "Use Forearm" in await lobby.do("kit: /orders do:use unit:Ada command:うで")
