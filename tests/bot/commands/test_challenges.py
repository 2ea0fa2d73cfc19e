"""Challenges, and the making of a game's thread."""

import pytest

from bot.commands import dispatch
from bot.services.admin import erasure
from bot.services.outbox.front_end import Undelivered
from bot.store import queries
from bot.terminal.parse_line import user

CHALLENGE = "ann: /game new ruleset:voidsiege against:bo"
IN_A_THREAD = "ann: /game new ruleset:voidsiege thread:true"


async def open_games(local, name):
    async with local.app.database.read() as sql:
        return await queries.games.count_open(sql, user(name).id)


def fail_threads(local, *failures):
    left, real = list(failures), local.screen.open_thread

    async def open_thread(*arguments):
        if left:
            raise left.pop(0)
        return await real(*arguments)

    local.screen.open_thread = open_thread


@pytest.mark.parametrize(
    ("options", "reason"),
    [("against:ann", "yourself"), ("against:Referee", "A bot cannot"), ("against:bo opponent:bot", "either")],
)
async def test_a_challenge_that_nobody_could_accept_is_refused(local, options, reason):
    assert reason in await local.refused(f"ann: /game new ruleset:voidsiege {options}")


async def test_the_seat_is_kept_and_an_accepted_challenge_does_not_lapse(local):
    await local.do(CHALLENGE)
    assert await open_games(local, "bo") == 0
    for line in ("cy: /game join", "cy: /roster starter"):
        assert "kept for" in await local.refused(line)
    await local.do("bo: /game join\n!wait 3d")
    loaded = await local.game()
    assert (loaded.game.status, loaded.challenged, len(loaded.players)) == ("lobby", None, 2)


@pytest.mark.parametrize(("line", "cause"), [("bo: Decline", "declined"), ("!wait 2d", "lapsed")])
async def test_a_challenge_that_is_not_taken_up_frees_the_channel(local, line, cause):
    await local.do(CHALLENGE)
    assert cause in await local.do(line)
    assert (await local.game()).game.outcome.cause == cause
    await local.do("cy: /game new ruleset:voidsiege")


@pytest.mark.parametrize("line", ["bo: Decline", "!wait 2d"])
async def test_a_lobby_that_others_have_joined_outlives_its_challenge(local, line):
    await local.do("ann: /game new ruleset:nechronica against:bo\ncy: /game join")
    shown = await local.do(line)
    loaded = await local.game()
    assert (loaded.game.status, loaded.challenged) == ("lobby", None)
    assert "Join" in shown and "Accept" not in shown


async def test_forgetting_the_challenged_member_opens_the_seat(local):
    await local.do(CHALLENGE)
    await erasure.forget_player(local.app, user("bo").id)
    await local.do("cy: /game join")


async def test_a_button_falls_back_on_a_channel_that_can_have_no_thread(local):
    call = local.call(user("ann"))
    call.lacking_for_threads = ("Create Public Threads",)
    assert (await dispatch.run(call, "game new", {"ruleset": "voidsiege", "prefer_thread": "true"})).ok
    assert (await local.game()).game.status == "lobby"


async def test_a_rate_limit_and_a_restart_only_put_the_thread_off(local):
    fail_threads(local, Undelivered("busy", retry_after=250))
    assert "(thread:" not in await local.do(IN_A_THREAD)
    shown = await local.do("!restart\n!wait 5m")
    assert shown.count("(thread: !channel 1001)") == 1 and "VoidSiege, game" not in shown
    await local.do("!wait 2h\n!channel 1001\nbo: /game join")


@pytest.mark.parametrize("failures", [[Undelivered("forbidden")], [Undelivered("busy")] * 100])
async def test_a_game_that_gets_no_thread_is_called_off(local, failures):
    fail_threads(local, *failures)
    assert "called it off" in await local.do(IN_A_THREAD) + await local.do("!wait 2h")
    assert await open_games(local, "ann") == 0


async def test_a_rematch_keeps_its_thread_open_until_a_day_after_its_own_end(local):
    archived = []

    async def archive(thread):
        archived.append(thread.channel_id)

    local.screen.archive_thread = archive
    await local.do(f"{IN_A_THREAD}\n!channel 1001\nann: /roster starter\nbo: /roster starter\nann: /game start")
    await local.do("bo: /game concede\nbo: Rematch\n!wait 25h")
    assert not archived
    await local.do("bo: /game end\n!wait 25h")
    assert archived == [1001]
