"""Orders, clocks, catching up and mistakes, through the real commands."""

import json

import pytest

from bot.services.games import seat_deadlines
from engine import Pass
from engine.common.durations import HOUR
from engine.common.markup import fingerprint
from engine.log import verify
from rules import RULESETS
from tests.support.live_game import as_slash
from tests.support.scripts import BEGIN, DEFEND, RUN, SHOOT
from tests.support.simulated_discord import buttons, menu_items, simulated, words_of

RETREAT = 'red: /declare command:Move unit:"Kiln Rifles" to:10,24'

PARTY = """
nc: /game new ruleset:nechronica
nc: /roster add template:Butcher at:Limbo
kit: /roster add name:Ada parts:"Axe, Armor Skin, Extra Eyes" at:Limbo
nc: /game start
"""


async def left(local, seat):
    """Hours until a seat's deadline."""
    async with local.app.database.read() as sql:
        deadline = (await seat_deadlines.of_game(sql, (await local.game()).id))[seat].deadline
    return deadline and (deadline - local.now) / HOUR


async def test_an_order_answers_in_the_same_words_as_its_player(local):
    ordered = await local.do(f"{BEGIN}\n{DEFEND}\n!dice 6 6 6 6 6\n{SHOOT}")
    typed = await local.do(f"!channel 2\n{BEGIN}\n!dice 6 6 6 6 6\n{SHOOT}\nblue: /respond command:Defend")
    assert typed.partition("\n\n")[2] in ordered


async def test_without_otherwise_pass_another_window_is_still_asked(local):
    await local.do(f"{BEGIN}\n{DEFEND}\n{RUN}")
    assert (await local.state())["prompt"] == "response"
    await local.do(f"{DEFEND} otherwise:pass")
    assert (await local.state())["prompt"] == "action"


async def test_snap_fire_at_anything_that_runs(local):
    await local.do(f'{BEGIN}\nblue: /orders do:use unit:"Hull Breakers" command:"Snap Fire" when:runs\n{RUN}')
    assert (await local.state())["order"] == ["Run", "Snap Fire"]


@pytest.mark.parametrize(("lasts", "kept"), [("exchange", 0), ("activation", 0), ("turn", 1)])
async def test_orders_run_out(local, lasts, kept):
    await local.do(f"{BEGIN}\nblue: /orders do:pass lasts:{lasts}\n{RUN}")
    game = (await local.game()).game
    assert (game.prompt.kind, len(game.orders[1].standing)) == ("action", kept)


async def test_an_order_that_cannot_apply_switches_off_and_tells_its_owner_alone(local):
    ref = '/ref what:models unit:"Brine Sentries" value:0'
    told = await local.do(f"{BEGIN}\n{DEFEND}\nred: {ref}\nblue: {ref}")
    assert [line[:16] for line in told.splitlines() if "no longer apply" in line] == ["(direct message)"]
    assert "I ask you about every window" in await local.do("blue: /orders")


@pytest.mark.parametrize(("line", "cause"), [
    ('blue: /orders do:use unit:"Brine Sentries" command:Shoot when:shot', "contradicts"),
    ('blue: /orders do:pass unit:"Brine Sentries" when:shot', "contradicts"),
    ('blue: /orders do:use unit:"Kiln Rifles" command:Defend', "another player's unit"),
    ('blue: /orders do:queue unit:"Kiln Rifles" command:Defend', "another player's unit"),
    ('blue: /orders do:use unit:"Hull Breakers" command:Defend when:runs', "only be used when"),
    ("blue: /orders do:remove option:4", "no such order"),
    ("blue: /me timezone:Mars/Olympus", "not a time zone"),
    ("blue: /me timezone:UTC quiet:18-9", "12 hours a day"),
    ("blue: /me quiet:23-7", "time zone too"),
    ("blue: /undo", "no move"),
    ("blue: /game extend", "No clock"),
    ("blue: /ref what:models unit:Nobody value:1", "no unit"),
    ("blue: /game settings setting:points value:0", "will not do"),
    ("blue: /game replace player:red substitute:green", "can be given away"),
    ("blue: /declare command:Discard player:red", "Only a game's referee"),
    ("blue: /log exchange:9", "latest exchange"),
])  # fmt: skip
async def test_bad_input_gets_a_clear_message(local, line, cause):
    await local.do(f"{BEGIN}\n{DEFEND}")
    assert cause in await local.refused(line)


@pytest.mark.parametrize(
    ("careful", "opening", "played"),
    [(False, SHOOT, True), (True, SHOOT, False), (True, RUN, True), (False, RETREAT, False)],
)
async def test_a_queued_activation_stands_while_legal_unless_careful(local, careful, opening, played):
    queue = f'blue: /orders do:queue command:Shoot unit:"Brine Sentries" target:"Kiln Rifles" careful:{careful}'
    await local.do(f"{BEGIN}\n{queue}\n!dice 6 6 6 6 6\n{opening}\nblue: /pass")
    assert (await local.state())["prompt"] == ("response" if played else "action")


async def test_queued_actions_run_in_order(local):
    await local.do(f"""{PARTY}
        kit: /orders do:hands-off
        nc: /orders do:hands-off
        kit: /orders do:queue command:Bone to:Hades
        kit: /orders do:queue command:Shoulder to:Tartarus
        nc: /orders do:queue command:Bone to:Elysium""")
    state = await local.state()
    assert (state["order"], state["units"]["Ada"]["area"]) == (["Bone", "Bone", "Shoulder"], "Tartarus")


@pytest.mark.parametrize(("die", "asked"), [(7, False), (3, True), (5, True)])
async def test_the_recommended_orders_ask_about_her_own_miss(local, die, asked):
    await local.do(f"{PARTY}\nkit: /orders do:recommended\n!dice {die}\nkit: /declare command:Axe")
    assert ((await local.state())["prompt"] == "check") == asked


@pytest.mark.parametrize(("die", "asked"), [(6, True), (7, False), (5, False)])
async def test_the_recommended_orders_ask_when_her_hinder_could_turn_the_die(local, die, asked):
    cleave, wait = 'nc: /declare command:"Meat Cleaver"', "kit: /declare command:Wait"
    await local.do(f"{PARTY}\nkit: /orders do:recommended\n{wait}\n!dice {die}\n{cleave}\n{wait}")
    assert ((await local.state())["prompt"] == "check") == asked


async def test_armor_skin_and_a_breaking_order(local):
    await local.do(f"""{PARTY}
        kit: /orders do:use command:"Armor Skin" when:hurt otherwise:pass
        kit: /orders do:break-order option:"Extra Eyes, Spine"
        kit: /declare command:Wait
        !dice 8
        nc: /declare command:"Meat Cleaver"
        kit: /declare command:Wait""")
    assert [p.name for p in (await local.game()).game.state.units["Ada"].parts if p.broken] == ["Spine", "Extra Eyes"]


async def test_quiet_hours_stop_the_clock_and_a_change_waits_for_the_next_prompt(local):
    await local.do(f"{BEGIN}\nblue: /me timezone:Asia/Tokyo quiet:23-7\n{RUN}\nblue: /me quiet:off")
    assert await left(local, 1) == 12
    assert "waiting for you" in await local.do("!wait 11h") and "waiting for you" not in await local.do("!wait 59m")
    assert "Time ran out" in await local.do("!restart\n!wait 1m")


async def test_quiet_hours_do_not_count_in_a_live_game(local):
    await local.do(BEGIN.replace("window:4h", "pace:live") + f"blue: /me timezone:UTC quiet:11-15\n{RUN}")
    assert await left(local, 1) == 2 / 60


async def test_the_time_bank_is_drawn_on_by_request_and_runs_out(local):
    await local.do(f"{BEGIN}\n{RUN}\nblue: /game extend\nblue: /game extend by:3h")
    assert await left(local, 1) == 11 and "holds 1 hour" in await local.refused("blue: /game extend by:2h")


async def test_a_pause_needs_both_and_keeps_the_time_left(local):
    await local.do(f"{BEGIN}\n{RUN}\n!wait 1h\nred: /game pause")
    assert await left(local, 1) == 3
    await local.do("blue: Agree\n!wait 9d\n!restart\nred: /game resume")
    assert await left(local, 1) == 3


async def test_three_lapsed_activations_pause_the_game_and_the_other_player_may_end_it(local):
    await local.do(BEGIN.replace("window:4h", "activation:1h"))
    for _ in range(3):
        said = await local.do("!wait 1h")
        await local.do("blue: /declare command:Discard")
    assert "missed three activations" in said and await left(local, 0) is None
    assert "abandoned" in await local.do("blue: /game end")


async def test_an_activation_with_no_deadline_gets_a_few_reminders_and_never_blocks_the_channel(local):
    assert (await local.do(f"{BEGIN}\n!wait 6d")).count("waiting for you") == 3
    assert "I have asked" in await local.do("blue: /game end")
    await local.refused("green: /game new ruleset:nechronica")
    assert "abandoned" in await local.do("!wait 30d\ngreen: /game new ruleset:nechronica")


async def test_a_substitute_takes_the_seat_and_a_fresh_clock_but_not_the_orders(local):
    await local.do(f"{BEGIN}\n{DEFEND}\n{RUN}\n!wait 2h\nblue: /game replace player:blue substitute:green")
    assert ((await local.state())["waiting"], await left(local, 1), (await local.game()).game.orders) == (
        ["green"],
        4,
        {},
    )


async def test_the_necromancer_acts_for_an_absent_doll_and_shuts_a_window(local):
    assert "nc acts for kit" in await local.do(f"{PARTY}\n!dice 2\nnc: /declare command:Axe player:kit")
    await local.do("nc: /ref what:close")
    assert (await local.state())["order"] == ["Axe"]


async def test_log(local):
    await local.do(f"{BEGIN}\n{RUN}\n!channel 2\n{BEGIN}")
    missed = await local.do("!channel 1\nblue: /pass\nblue: /declare command:Discard\nred: /log")
    assert "Discard" in missed and "passes" not in missed
    assert "Run" in (first := await local.do("red: /log exchange:1")) and "Discard" not in first


async def test_undo_is_free_once_and_gains_no_time(local):
    await local.do(BEGIN.replace("window:4h", "activation:5h"))
    before = await local.state()
    await local.do(f"!wait 2h\n{RUN}\n!wait 1h\nred: /undo")
    assert (await local.state(), await left(local, 0)) == (before, 2)
    assert "already taken back once" in await local.do(f"{SHOOT}\nred: /undo")
    await local.do("blue: Refuse")
    assert (await local.state())["prompt"] == "response"


async def test_undo_after_an_automatic_answer_or_a_die_needs_consent_and_reuses_no_die(local):
    assert "has been answered" in await local.do(f"{BEGIN}\nblue: /orders do:hands-off\n{RUN}\nred: /undo")
    await local.do(f"blue: /undo\nblue: /orders do:clear\n{SHOOT}\nblue: /pass")
    drawn = (await local.game()).game.dice.drawn
    assert "a die has been rolled" in await local.do("red: /undo")
    await local.do("blue: Agree")
    state = await local.state()
    assert (state["order"], state["points"], (await local.game()).game.dice.drawn) == ([], {"red": 6, "blue": 6}, drawn)


async def test_both_players_together_correct_anything(local):
    await local.do(BEGIN)
    for ref in [
        'what:at unit:"Kiln Rifles" value:3,4',
        'what:restrictions unit:"Kiln Rifles" value:run',
        "what:points unit:Blue value:-2",
        'what:add unit:Red value:"Gull Scouts at 5,5"',
    ]:
        assert "Corrected" not in await local.do(f"red: /ref {ref}") and "Corrected" in await local.do("blue: Agree")
    state = await local.state()
    assert (state["units"]["Kiln Rifles"]["at"], state["units"]["Kiln Rifles"]["restrictions"]) == ([3, 4], ["Run"])
    assert state["points"]["blue"] == 4 and state["units"]["Gull Scouts 2"]["at"] == [5, 5]


async def test_the_export_hides_seed_and_orders_until_the_end_and_then_verifies(local, tmp_path):
    await local.do(f"{BEGIN}\n{DEFEND}\n{SHOOT}\nred: /undo\nblue: Agree\n{SHOOT}\nred: /game export")
    table, running = await local.game(), (tmp_path / "game-1.json").read_text()
    assert table.game.dice.seed not in running and '"order"' not in running
    ending = await local.do("red: /game concede")
    await local.do("red: /game export")
    finished = (tmp_path / "game-1.json").read_bytes()
    head, seal = (json.loads(finished)[key] for key in ("head", "commitment"))
    assert len(head) == len(seal) == 64 and table.game.dice.seed in ending.replace(" ", "")
    assert f"Log head: {head[:8]} {head[8:16]} {head[16:24]} {head[24:32]}\n" in ending
    checked = " ".join(verify.verify(verify.read(finished), RULESETS))
    assert fingerprint(head) in checked and fingerprint(seal) in checked
    assert verify.verify(verify.read(finished), RULESETS)[-1] == "Replay: the same game."
    assert "Defend, ahead of the attack" in (tmp_path / "game-1.txt").read_text() and "over" in await local.refused(
        "red: /undo"
    )


async def start(server, **options):
    await server.ann.slash("game new", ruleset="voidsiege", **options)
    await server.ann.slash("roster starter")
    joined = await server.bob.slash("roster starter")
    await server.ann.slash("game start", first=server.ann)
    return joined


@simulated
async def test_orders_and_a_queue_are_built_from_menus(server):
    bob = server.bob
    await start(server)
    assert "never spend a CP" in words_of(await bob.follow(server.last(), "Orders", "Ask when it matters"))
    panel = await bob.follow(
        server.last(),
        "Orders",
        "Use a response when…",
        "Brine Sentries",
        "Defend",
        "When shot at",
        "Otherwise ask me",
        "For this turn",
    )
    assert "2. Brine Sentries: Use Defend when shot at, for this turn" in words_of(panel)
    await bob.follow(server.last(), "Plan ahead", "Defend", "Gull Scouts", "Queue it")
    panel = await bob.press(server.last(), "Orders")
    panel = await bob.pick(panel, menu_items(panel)[-2])
    assert "when shot at" not in words_of(panel) and "Queued: Defend · Gull Scouts" in words_of(panel)


@simulated
async def test_the_opening_board_follows_each_turn_and_the_end_and_its_button_shows_the_present(server):
    def board():
        (found,) = [post for post in server.posts() if "Board now" in buttons(post)]
        return found

    await start(server)
    opening = words_of(board())
    assert opening.startswith("This is how the board stood <t:")
    await server.ann.slash("declare", command="Move", unit="Kiln Rifles", to="10,24")
    await server.bob.slash("pass")
    assert words_of(board()) == opening
    assert "at B5 (10,24)" in words_of(await server.cat.press(board(), "Board now"))

    for _ in range(40):
        if (game := await server.game()).state.turn == 2:
            break
        assert words_of(board()) == opening
        seat = game.waiting[0]
        answer = next(iter(game.asking.options(game.state, seat))) if game.prompt.kind == "action" else Pass()
        name, options = as_slash(game, answer)
        await (server.ann, server.bob)[seat].slash(name, **options)
    assert "turn 2" in words_of(board()) and "at B5 (10,24)" in words_of(board())
    await server.bob.slash("game concede")
    assert words_of(board()).startswith("This is how the board stood at the end.")


@simulated
async def test_downtime_is_given_back(server):
    await start(server, window="4h")
    await server.ann.slash("declare", command="Shoot", unit="Kiln Rifles", target="Brine Sentries")
    await server.advance_time(HOUR)
    await server.restart(down_for=10 * HOUR)
    await server.advance_time(3 * HOUR - 60)
    assert (await server.game()).prompt.kind == "response" and any(
        "offline" in words_of(post) for post in server.posts()
    )
    await server.advance_time(120)
    assert (await server.game()).prompt.kind == "action"
