"""The fake's own behaviour, driven by bare HTTP so that these tests do not depend on the bot."""

import asyncio
import socket

import aiohttp
import pytest

from tests.support.fake_discord import SEND, BotProcess, FakeDiscord, Rationing, validation
from tests.support.fake_discord.protocol import BOT_ID, EPHEMERAL, HOST

PASS_BUTTON = [{"type": 1, "components": [{"type": 2, "style": 1, "label": "Pass", "custom_id": "pass:1"}]}]


@pytest.fixture
async def discord():
    async with FakeDiscord(shard_count=2) as server:
        yield server


@pytest.fixture
async def http(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as client:
        yield client


@pytest.fixture
def call(discord, http):
    async def request(method, path, **body):
        async with http.request(method, f"{discord.url}/api/v10{path}", json=body or None) as response:
            return await response.json()

    return request


@pytest.fixture
def send(call):
    return lambda channel, **body: call("POST", f"/channels/{channel.id}/messages", **body)


async def next_event(shard, name):
    while (frame := await shard.receive_json(timeout=5)).get("t") != name:
        pass
    return frame["d"]


async def connect(discord, http, shard_id):
    shard = await http.ws_connect(discord.gateway.url)
    await shard.send_json({"op": 2, "d": {"token": discord.token, "shard": [shard_id, 2]}})
    await next_event(shard, "READY")
    return shard


async def test_a_wrong_token_is_refused(discord, http):
    response = await http.get(f"{discord.url}/api/v10/users/@me", headers={"Authorization": "Bot wrong"})
    assert response.status == 401


async def test_a_press_reaches_its_guilds_shard_and_takes_one_callback(discord, http, call, send):
    owner, _other = await connect(discord, http, 1), await connect(discord, http, 0)
    table = discord.guild(shard=1).channel()
    await send(table, content="Respond?", components=PASS_BUTTON)

    pressed = discord.user("Ann").press(table.messages[0], "Pass")
    event = await next_event(owner, "INTERACTION_CREATE")
    path = f"/interactions/{event['id']}/{event['token']}/callback"
    await call("POST", path, type=5, data={"flags": EPHEMERAL})
    await call("PATCH", f"/webhooks/{BOT_ID}/{event['token']}/messages/@original", content="Passed")

    reply = await pressed
    assert (reply.content, reply.ephemeral, len(table.messages)) == ("Passed", True, 1)
    assert (await call("POST", path, type=6))["code"] == 40060


async def test_a_nonce_saves_a_send_whose_answer_was_lost(discord, send):
    table = discord.channel()
    discord.faults.drop(SEND, stored=True)
    with pytest.raises(aiohttp.ClientError):
        await send(table, content="Once", nonce="1", enforce_nonce=True)
    assert len(table.messages) == 1

    await send(table, content="Once", nonce="1", enforce_nonce=True)
    assert len(table.messages) == 1


async def test_a_held_send_waits_for_its_release(discord, send):
    table = discord.channel()
    hold = discord.faults.hold(SEND)
    sending = asyncio.create_task(send(table, content="Late"))
    await hold.reached()
    assert table.messages == []

    hold.release()
    await sending
    await table.wait_for("Late")


@pytest.mark.parametrize("body", [{"content": "x" * 2001}, {"components": PASS_BUTTON * 2}])
async def test_a_message_past_the_limits_is_refused(discord, send, body):
    assert (await send(discord.channel(), **body))["code"] == 50035


async def test_a_message_starts_one_thread_which_shares_its_id(discord, call, send):
    table = discord.channel()
    message = await send(table, content="Round 1")
    path = f"/channels/{table.id}/messages/{message['id']}/threads"

    assert (await call("POST", path, name="Table 1"))["id"] == message["id"]
    assert (await call("POST", path, name="Table 1"))["code"] == 160004


async def test_an_archived_thread_refuses_edits_until_a_send_reopens_it(discord, call, send):
    thread = discord.channel().thread()
    board = f"/channels/{thread.id}/messages/{(await send(thread, content='Board'))['id']}"
    thread.archive()
    assert (await call("PATCH", board, content="Moved"))["code"] == 50083

    await send(thread, content="Time is up")
    assert (await call("PATCH", board, content="Moved"))["content"] == "Moved"


@pytest.mark.skipif(not validation.DESCRIPTION.exists(), reason="needs Discord's OpenAPI description")
async def test_validation_catches_a_bad_body(discord, send):
    table = discord.channel()
    await send(table, content="Fine", components=PASS_BUTTON, allowed_mentions={"users": [1]})
    assert discord.violations == []

    await send(table, content="Bad", allowed_mentions={"parse": ["nobody"]})
    [violation] = discord.violations
    assert "allowed_mentions.parse" in violation


@pytest.mark.parametrize(
    "dial",
    [
        f"socket.create_connection(({HOST!r}, port))",
        f"uvloop.run(asyncio.open_connection({HOST!r}, port))",
        f"async def get(): await aiohttp.ClientSession().get('http://{HOST}:%d' % port)\n    uvloop.run(get())",
    ],
    ids=["socket", "uvloop", "aiohttp"],
)
async def test_the_launched_process_can_reach_nothing_but_the_fake(discord, tmp_path, dial):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot" / "__init__.py").touch()
    program = f"import aiohttp, asyncio, socket, uvloop\ndef main(argv):\n    port = int(argv[0])\n    {dial}\n"
    (tmp_path / "bot" / "cli.py").write_text(program)
    with socket.create_server((HOST, 0)) as neighbour:
        port = str(neighbour.getsockname()[1])
        async with BotProcess(discord, port, folder=tmp_path, wait=False) as bot:
            assert await bot.exited() == 1
            assert "may reach only the fake" in bot.output


async def test_the_global_limit_spans_channels_and_spares_interactions(discord, call, send):
    now = [0]
    discord.rationing = Rationing(limit=2, latency=0, clock=lambda: now[0])
    answers = [await send(discord.channel(), content="Hello") for _ in range(3)]
    assert [answer.get("global") for answer in answers] == [None, None, True]
    await call("POST", "/interactions/1/token/callback", type=6)
    now[0] = 1
    assert (await send(discord.channel(), content="Hello"))["content"] == "Hello"
    assert (discord.rationing.global_refusals, discord.rationing.busiest_second) == (1, 2)


async def test_each_channel_has_its_own_bucket(discord, send):
    discord.rationing = Rationing(bucket=(2, 3600), latency=0)
    busy, quiet = discord.channel(), discord.channel()
    answers = [await send(channel, content="Hello") for channel in (busy, busy, busy, quiet)]
    assert [answer.get("global") for answer in answers] == [None, None, False, None]
    assert (len(busy.messages), len(quiet.messages)) == (2, 1)
