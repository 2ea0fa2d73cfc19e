"""Whatever players do, the log holds all that the rules read, and no more than its reader may see."""

from random import Random

import pytest

from bot.commands import dispatch
from engine.log import verify
from rules import RULESETS
from tests.support.random_play import legal_reply

ANY_TIME = [
    "/narrate words:Dusk",
    "/undo",
    "/game pause",
    "/game resume",
    "/game extend",
    "/ref what:close",
    "/orders do:recommended",
    "/orders do:clear",
    "/game settings setting:window value:5h",
    "/game replace player:bob substitute:cat",
    "/game replace player:cat substitute:bob",
    "Agree",
]
IN_THE_LOBBY = [*ANY_TIME, "/game join", "/game leave", "/roster starter", "Play the bot"]


async def exported(local, name):
    await local.do(f"{name}: /game export")
    content = next(local.folder.glob("game-*.json")).read_bytes()
    return content, verify.verify(verify.read(content), RULESETS)[-1]


async def answer_at_random(local, rng):
    loaded = await local.game()
    reply = legal_reply(loaded.game, rng)
    verb = reply.answer.verb
    name = "respond" if verb == "declare" and loaded.game.prompt.kind not in ("action", "choice") else verb
    await dispatch.run(local.call(loaded.players[reply.seat]), name, reply.answer.model_dump(exclude_defaults=True))


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 14))])
async def test_every_export_of_random_play_verifies(local, seed):
    rng = Random(seed)
    ruleset, opponent = list(RULESETS)[seed % 2], ["bot", "person", "bot"][seed // 2 % 3]
    await local.do(f"ann: /game new ruleset:{ruleset} opponent:{opponent}")
    for _ in range(8):
        await local.enter(f"{rng.choice(['ann', 'bob'])}: {rng.choice(IN_THE_LOBBY)}")
    for line in ["bob: /roster starter", "ann: /roster starter", "ann: /game start", "bob: /game start"]:
        await local.enter(line)
    for _ in range(25):
        if (await local.game()).game.waiting and rng.random() < 0.6:
            await answer_at_random(local, rng)
        elif (await local.game()).game.status != "over":
            await local.enter(f"{rng.choice(['ann', 'bob', 'cat'])}: {rng.choice(ANY_TIME)}")
    for name in ["ann", "bob", "cat"]:
        await local.enter(f"{name}: /game end")
    assert (await exported(local, "ann"))[1] == "Replay: the same game."


@pytest.mark.parametrize("opening", ["opponent:bot", "\nann: Play the bot"])
@pytest.mark.parametrize("ending", ["/game leave", "/game end"])
async def test_a_practice_lobby_verifies(local, opening, ending):
    await local.do(f"ann: /game new ruleset:nechronica {opening}\nann: /narrate words:Dusk\nann: {ending}")
    assert (await exported(local, "ann"))[1] == "Replay: the same game."


@pytest.mark.parametrize(
    "hiding",
    [
        "nc: /ref what:hidden unit:Grim\nnc: /game start",
        "nc: /game start\nnc: /ref what:Hidden unit:grim value:yes",
        "nc: /ref what:remove unit:Grim\nnc: /game start",
        "nc: /ref what:hidden unit:Grim\nnc: /roster remove unit:Grim",
    ],
)
async def test_a_pawn_hidden_by_a_ruling_is_only_in_the_necromancers_export(local, hiding):
    await local.do(f"""
        nc: /game new ruleset:nechronica
        nc: /roster add name:Grim parts:Katana
        nc: /roster add template:Ghoul
        ann: /roster add name:Ada parts:Axe
        {hiding}
        nc: /game end
    """)
    for reader in ("ann", "eve"):
        content, _ = await exported(local, reader)
        assert not any(b"Katana" in path.read_bytes() for path in local.folder.glob("game-*"))
    content, verdict = await exported(local, "nc")
    assert b"Katana" in content and verdict == "Replay: the same game."
