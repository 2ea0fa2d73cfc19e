"""A Nechronica battle of four people by post, with buttons and menus only, and what it costs each of them."""

import random
import re
from collections import Counter

import pytest

from tests.support.simulated_discord import buttons, first_choice, menu_items, picks, simulated, words_of

PAWNS = {"Hound": 4, "Ghoul": 3, "Banshee": 3}


class Person:
    """Counts taps: one for a button, and for a menu one to open it and one for each item."""

    def __init__(self, player):
        self.player, self.taps, self.visits, self.round = player, Counter(), Counter(), 0

    async def tap(self, message, label):
        self.taps[self.round] += 1 if label in buttons(message) else 2
        return await self.player.follow(message, label)

    async def act(self, post):
        """Take the first maneuver, with every unit that has it, and keep at it. Go on for as long as it asks."""
        message = await self.tap(post, "Declare")
        while message and buttons(message) + menu_items(message) not in ([], ["Plan ahead"]):
            message = await self.tap(message, wanted(message))

    async def choose(self, post):
        post = await self.tap(post, "Choose") if "Choose" in buttons(post) else post
        if picks(post) > 1:
            self.taps[self.round] += 1 + picks(post)
            await self.player.pick_first(post)
        else:
            await self.tap(post, first_choice(post))


def wanted(message):
    for pattern in ("Keep at it$", "Confirm$", "Carry on", r".* ×\d+ at ", r"All \d+ (at|to) ", r"All \d+$"):
        if found := [label for label in buttons(message) if re.match(pattern, label)]:
            return found[0]
    return first_choice(message)


@pytest.mark.slow
@simulated
async def test_a_round_with_ten_pawns_takes_the_necromancer_at_most_forty_taps(server):
    rng = random.Random(1)
    server.load_dice(lambda sides: rng.randint(1, sides))
    necromancer, *_ = people = [Person(each) for each in (server.ann, server.bob, server.cat, server.add_player("Dee"))]
    await server.ann.slash("game new", ruleset="nechronica")
    for template, number in PAWNS.items():
        await server.ann.slash("roster add", template=template, number=number)
    await necromancer.tap(await server.ann.slash("orders"), "Ask when it matters")
    for person in people[1:]:
        await person.tap(await person.tap(server.last(), "Starter force"), "Ask when it matters")
    await necromancer.tap(server.last(), "Start")
    assert len((await server.game()).state.units) == 10 + 3

    person = None
    while (game := await server.game()).status == "playing":
        post = server.last()
        if person is None or people.index(person) not in game.waiting:
            person = people[game.waiting[0]]
            person.visits[game.state.round] += 1
        person.round = game.state.round
        if game.prompt.kind == "action":
            await person.act(post)
        elif game.prompt.kind == "choice":
            await person.choose(post)
        else:
            await person.tap(post, "Pass")

    print("Visits and taps, by Round:", [(dict(each.visits), dict(each.taps)) for each in people])
    assert "Game over" in words_of(server.last())
    assert 0 < max(necromancer.taps.values()) <= 40


async def hounds(server, number):
    await server.ann.slash("game new", ruleset="nechronica")
    for added in range(0, number, 20):
        await server.ann.slash("roster add", template="Hound", number=min(20, number - added), at="Limbo")
    await server.bob.slash("roster add", name="Ada", parts="Axe", at="Limbo")
    await server.ann.slash("game start")


@simulated
async def test_declare_completes_out_of_turn_and_for_a_group_and_a_plan_stays_private(server):
    await hounds(server, 3)
    ann, bob = server.ann, server.bob
    assert "Axe" in await bob.suggestions("declare", "command")
    assert "all" in await ann.suggestions("declare", "unit", command="Sabretooth")
    listed = await ann.suggestions("declare", "unit", "Hound 2, ", command="Sabretooth")
    assert set(listed) == {"Hound 2, Hound", "Hound 2, Hound 3"}

    early = await bob.slash("declare", command="Axe", target="Hound 2", repeat=True, say="Secret")
    assert "again and again" in words_of(await bob.press(early, "Queue it"))
    seen = [await ann.slash(command) for command in ("board", "log", "why", "orders", "game export")]
    for message in [*seen, *server.posts()]:
        assert "Secret" not in words_of(message) and "again and again" not in words_of(message)
    assert b"Secret" not in await seen[-1].attachments[0].read()


@pytest.mark.slow
@simulated
async def test_two_plans_for_each_pawn_of_the_largest_battle_fit_and_the_last_can_be_withdrawn(server):
    await hounds(server, 39)
    ann = server.ann
    assert "All 39" in buttons(await ann.follow(server.last(), "Declare", "Sabretooth"))
    await ann.slash("declare", command="Wait", unit="all")
    for command in ("Wait", "Sabretooth"):
        await ann.press(await ann.slash("declare", command=command, unit="all"), "Queue it")
    planning = await ann.press(server.last(), "Plan ahead")
    assert "36 others" in words_of(planning) and words_of(planning).count("What will you declare?") == 1
    everything = await ann.press(planning, "Withdraw…")
    assert len(menu_items(everything)) == 1 + 78
    await ann.pick(everything, menu_items(everything)[-1])
    assert len((await server.game()).orders[0].queue) == 77
