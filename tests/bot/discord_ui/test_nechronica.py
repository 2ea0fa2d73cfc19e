"""Nechronica through Discord."""

import random

import pytest

from tests.support.simulated_discord import buttons, finish_draft, first_choice, picks, simulated, words_of


@simulated
async def test_a_whole_battle_by_buttons_and_then_the_next(server):
    rng = random.Random(3)
    server.load_dice(lambda sides: rng.randint(5, sides))
    players = [server.ann, server.bob, server.cat]
    await server.ann.slash("game new", ruleset="nechronica")
    for player in players:
        await player.press(server.last(), "Starter force")
    assert "Only the Necromancer" in words_of(await server.bob.press(server.last(), "Start"))
    await server.ann.press(server.last(), "Start")
    (picture,) = (await server.bob.press(server.last(), "Board")).attachments
    assert picture.filename == "board.png" and "Wren" in picture.description

    kinds = set()
    while (game := await server.game()).status == "playing":
        player, post, seen = players[game.waiting[0]], server.last(), game.prompts
        kinds.add(game.prompt.kind)
        if game.prompt.kind == "action":
            await finish_draft(player, await player.press(post, "Declare"))
        elif game.prompt.kind != "choice":
            await player.press(post, "Pass")
        else:
            post = await player.press(post, "Choose") if "Choose" in buttons(post) else post
            await (player.pick_first(post) if picks(post) > 1 else player.follow(post, first_choice(post)))
        assert (await server.game()).prompts > seen or (await server.game()).status == "over"
    assert kinds >= {"action", "rapid", "check", "choice"}
    assert "Game over" in words_of(server.last())

    await server.ann.slash("game new", ruleset="nechronica")
    await server.bob.slash("roster carry")
    before, after = game.state.units["Wren"], (await server.game()).state.units["Wren"]
    assert (after.strength, after.fetters) == (before.strength, before.fetters)


@pytest.mark.slow
@simulated
async def test_the_screen_holds_a_crowd_with_long_names(server):
    async def tap(*labels):
        for label in labels:  # A long page is several messages, and the last has the buttons.
            await ann.follow(ann.private()[-1], label)

    ann, name = server.ann, "屍" * 36
    await ann.slash("game new", ruleset="nechronica")
    await server.bob.slash("roster starter")
    await ann.slash("roster add", template="Hound", number=27)
    await ann.slash("roster add", name=name, template="Nemesis", parts=", ".join(["Protect", "Shotgun"] * 8))
    await ann.press(server.last(), "Screen")
    await tap(name, "Hide its parts", "Tartarus")
    await ann.slash("game start")
    await ann.slash("board")
    await tap("Screen", name, "Break parts", "Jaw")
    boss = (await server.game()).state.units[name]
    assert (boss.hidden, boss.area, [part.name for part in boss.parts if part.broken]) == (True, "Tartarus", ["Jaw"])


@simulated
async def test_the_pinned_board_opens_the_screen_for_the_necromancer_alone(server):
    await server.ann.slash("game new", ruleset="nechronica")
    await server.bob.slash("roster starter")
    await server.ann.slash("roster add", template="Ghoul")
    await server.ann.slash("game start")
    (board,) = [each for each in server.bob.channel.history(viewer=server.bob.actor) if "Catch up" in buttons(each)]
    assert "Biting Jaws" in words_of(await server.ann.press(board, "Screen"))
    assert "may look behind the screen" in words_of(await server.bob.press(board, "Screen"))


@simulated
async def test_add_and_ref_complete_their_options(server):
    ann = server.ann
    await ann.slash("game new", ruleset="nechronica")
    assert "Ghoul" in await ann.suggestions("roster add", "template", "gho")
    assert "Axe, Shotgun" in await ann.suggestions("roster add", "parts", "Axe, shot")
    assert "Shotgun" in await ann.suggestions("roster add", "parts", "ショット")
    await ann.slash("roster add", template="Ghoul")
    assert "Brain" in await ann.suggestions("ref", "value", what="break", unit="Ghoul")
    await ann.slash("ref", what="break", unit="Ghoul", value="Brain")
    assert "Brain (broken)" in words_of(await ann.slash("ref", unit="Ghoul"))
    assert "Ghoul" not in words_of(server.last())
