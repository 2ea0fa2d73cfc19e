"""The channel as a spectator reads it: cards, maps, edits in place of noise, and the ending."""

from itertools import cycle

from bot.formatting import plain
from engine.explain.narration import tell
from tests.support.simulated_discord import buttons, simulated, words_of
from tests.support.voidsiege_forces import ASH, MISSES, TIDE, ash, skirmish, tide


def card(table):
    return [plain(line) for line in tell(table.ruleset, table.log[-1].events)]


def exchange(dice, response=None, **forces):
    table, red, blue = skirmish(**forces)
    table.dice(*dice)
    red.declare("Shoot", ASH, TIDE)
    blue.respond(response) if response else blue.passes()
    return card(table)


def test_the_headline_follows_what_happened():
    assert exchange(MISSES)[0] == "Ash Rifles hit nothing."
    assert exchange([2, 6, 6, 6, 1])[0] == "Tide Guard shrugged off Ash Rifles."
    assert exchange([1, 6, 6, 6])[0] == "A critical from Ash Rifles: Tide Guard lost one. Three stand."
    assert exchange([2, 2, 2, 6, 6, 6, 6])[0] == "Ash Rifles felled three of Tide Guard. One stands alone."
    assert exchange([1, 1, 1, 1])[0] == "Ash Rifles wiped out Tide Guard."


def test_an_exchange_is_numbered_with_its_reasons_modifiers_and_successes():
    assert exchange([2, 6, 3, 5, 5, 4], "Defend") == [
        "Tide Guard braced, but one fell. Three stand.",
        "1. Tide Guard Defend, ahead of the attack. Resolve 3 → 4, no criticals.",
        "2. Ash Rifles Shoot. Target Lock, 3 or less†: (2) 6 (3) 5. Damage, 5+ (+1 on guard)†: (5) 4. 1 down, 3 left.",
        "Spent: Defend (Tide Guard), Shoot (Ash Rifles).",
    ]


def test_initiative_is_told_only_with_a_critical_and_hit_points_are_shown():
    assert "initiative" not in " ".join(exchange([*MISSES, *MISSES], "Shoot"))
    told = " ".join(exchange([1, 6, 6, 6, *MISSES], "Shoot", blue=[tide(12, hp=3)]))
    assert "initiative" in told and "one on 2 HP" in told


def test_a_manual_tag_is_mentioned_once_a_turn():
    table, red, blue = skirmish([ash(0, rules=["Lucky"])])
    for _ in range(2):
        red.declare("Move", ASH, to="stay")
        table.skip()
        blue.declare("Discard")
    assert table.trace.count("Lucky") == 1


async def begin(server, **options):
    await server.ann.slash("game new", ruleset="voidsiege", **options)
    for player in (server.ann, server.bob):
        await player.press(server.last(), "Starter force")
    await server.ann.slash("game start", first=server.ann)


@simulated
async def test_the_lobby_is_one_message_with_menus(server):
    await server.ann.slash("game new", ruleset="voidsiege")
    await server.bob.press(server.last(), "Join")
    await server.bob.pick(server.last(), "War-zone")
    await server.bob.pick(server.last(), "live")
    (lobby,) = server.posts()
    assert all(words in words_of(lobby) for words in ("Bob", "Scenario: War-zone", "2 minutes"))


@simulated
async def test_an_attack_takes_three_taps_a_response_two_and_no_menu_is_left_behind(server):
    await begin(server)
    ann, bob, earlier = server.ann, server.bob, len(server.ann.private())
    choices = await ann.press(server.last(), "Declare")
    await ann.press(await ann.pick(choices, "Kiln Rifles: Shoot at Brine Sentries"), "Confirm")
    assert [buttons(message) for message in ann.private()[earlier:]] == [["Plan ahead"]]

    window = server.last()
    assert f"\n{bob.mention}: respond" in window.content and window.attachments[0].description
    assert "Shoot (after)" in buttons(window) and "Move (after)" not in buttons(window)
    await bob.press(await bob.press(window, "Shoot"), "Confirm")
    assert server.last().embeds[0].colour.value == 0xE5533D
    assert "Turn 1 · CP: Red 5, Blue 5" in server.last().embeds[0].footer.text


@simulated
async def test_a_destination_is_chosen_on_a_private_map(server):
    await begin(server)
    question = await server.ann.follow(server.last(), "Declare", "Run", "Kiln Rifles")
    assert [file.filename for file in question.attachments] == ["destinations.png"]


@simulated
async def test_a_preview_has_a_picture_of_its_own_destination(server):
    await begin(server)
    pictures = []
    for to in ("stay", "toward Brine Sentries"):
        question = await server.ann.follow(server.last(), "Declare", "Run", "Kiln Rifles")
        (file,) = (await server.ann.fill(question, "Type it…", to)).attachments
        pictures.append(await file.read())
    assert pictures[0] != pictures[1]


@simulated
async def test_without_leave_to_embed_the_same_words_are_posted_plain(server):
    channel = server.add_channel("plain", embed_links=False)
    await server.ann.at(channel).slash("game new", ruleset="voidsiege")
    assert "no units yet" in words_of(server.last(channel))


@simulated
async def test_passes_edit_the_prompt_and_an_attack_ends_on_one_card(server):
    ann, bob, cat = server.ann, server.bob, server.cat
    dice = cycle([6])
    server.load_dice(lambda sides: next(dice))
    await ann.slash("game new", ruleset="nechronica")
    await ann.slash("roster add", template="Butcher", at="Limbo")
    await bob.slash("roster add", name="Ada", parts="Scales", at="Limbo")
    await cat.slash("roster add", name="Bea", parts="Axe", at="Limbo")
    await ann.slash("ref", what="ap", unit="Butcher", value="15")
    await ann.slash("game start")
    await ann.slash("declare", command="Meat Cleaver", target="Ada")
    window, count = server.last(), len(server.sent())
    assert "My options" in buttons(window) and not any("Foot" in label for label in buttons(window))
    assert any("Foot" in label for label in buttons(await bob.press(window, "My options")))

    await bob.slash("pass")
    assert len(server.sent()) == count and server.last().id == window.id
    assert "Cat" in server.last().content and "Bob" not in server.last().content
    while (await server.game()).prompt.kind != "action":
        await server.advance_time(86_401)
    (story,) = [words_of(post) for post in server.posts() if "Butcher rolls" in words_of(post)]
    assert "Ada loses" in story and "passes" not in story


@simulated
async def test_a_game_ends_with_figures_a_replay_a_report_and_a_rematch(server):
    await begin(server, window="3h")
    server.load_dice(lambda sides: 1)
    ann, bob, taunt = server.ann, server.bob, "<script>alert(1)</script> & co"
    await ann.slash("declare", command="Shoot", unit="Kiln Rifles", target="Brine Sentries", say=taunt)
    await bob.slash("pass")
    await bob.slash("game concede")
    last = server.last()
    assert "Red lost 0 models, Blue 5" in words_of(last) and "Kiln Rifles, with 5 felled" in words_of(last)
    assert "Red 5 against 2.5 expected" in words_of(last)
    assert "Dice seed" in last.embeds[0].footer.text and last.attachments

    replay = await server.cat.press(last, "Replay")
    step = await server.cat.press(replay, "Next")
    assert step.id == replay.id and "Exchange 1 of 1" in step.content and len(step.attachments) == 1
    await server.cat.share(step)
    assert "Kiln Rifles" in server.last().content and server.last().attachments and not buttons(server.last())
    files = {file.filename: await file.read() for file in (await bob.slash("game export")).attachments}
    page = files["game-1.html"].decode()
    assert "<script>" not in page and "&lt;script&gt;alert(1)" in page and "data:image/png" in page

    assert "not playing" in words_of(await server.cat.press(last, "Rematch"))
    await bob.press(last, "Rematch")
    assert "**Red**, Bob: Brine Sentries" in words_of(server.last()) and "3 hours" in words_of(server.last())
