"""Requests a move that count against Discord's global limit: python -m tests.benchmarks.counting [MOVES]

Players choose as in the waiting benchmark, with no orders. Each move is typed, or else tapped out from the prompt.
"""

import asyncio
import random
import sys
import tempfile
from collections import Counter

import discord

from bot.discord_ui import custom_ids
from engine import Choice, Declaration
from tests.benchmarks import waiting
from tests.benchmarks.reading import SIDEWAYS
from tests.support.live_game import as_slash
from tests.support.simulated_discord import buttons, picks, simulate

TAPPED = 0, 0.5, 1


async def offered(server, message):
    """Each button and menu entry, with the command behind it."""
    found = []
    for control in (control for row in message.components for control in row.children):
        press, field = await custom_ids.decode(server.client.app, control.custom_id)
        if isinstance(control, discord.Button):
            found.append((control.label, press))
        else:
            found += [(item.label, press.given(**{field: item.value})) for item in control.options]
    return found


async def tap_out(server, player, answer):
    """Take whatever agrees with the answer, or else the first thing on offer, until the move is made."""
    message, before = server.last(), await server.game()
    while await server.game() == before:
        presses = await offered(server, message)
        if "Confirm" in buttons(message):
            await player.press(message, "Confirm")
        elif isinstance(answer, Choice) and picks(message) > 1:
            await player.pick_first(message)
        else:
            verb = "guide" if isinstance(answer, Declaration) else answer.verb
            onward = [each for each in presses if each[1].command == verb and "queued" not in each[1].args]
            onward = [each for each in onward if each[0] not in SIDEWAYS] or presses
            agreeing = [
                each for each in onward if all(getattr(answer, k, 0) in (v, None) for k, v in each[1].args.items())
            ]
            message = await player.follow(message, (agreeing or onward)[0][0])


async def play(name, seed, tapped):
    """One game, from its first prompt to its end: the moves made, and the counted requests by method."""
    rng, habit, moves = random.Random(seed), random.Random(seed), 0
    with tempfile.TemporaryDirectory() as folder:
        async with simulate(folder) as server:
            players = [server.add_player(f"P{seat}") for seat in range(waiting.PEOPLE[name])]
            await players[0].slash("game new", ruleset=name)
            for player in [*players[1:], players[0]]:
                await player.slash("roster starter")
            server.load_dice(lambda sides: rng.randint(1, sides))
            await players[0].slash("game start")
            earlier = len(server.counted())
            while (game := await server.game()).status == "playing":
                seat = game.waiting[0]
                step = game.asking.facing(game.state, seat)
                answer = waiting.unplanned_answer(name, game, step, seat, rng)
                if habit.random() < tapped:
                    await tap_out(server, players[seat], answer)
                else:
                    command, options = as_slash(game, answer)
                    await players[seat].slash(command, **options)
                assert await server.game() != game, answer
                moves += 1
            return moves, Counter(server.counted()[earlier:])


async def main(least=100):
    for name in waiting.PEOPLE:
        for tapped in TAPPED:
            moves, games, made = 0, 0, Counter()
            while moves < int(least):
                more, requests = await play(name, games, tapped)
                moves, games, made = moves + more, games + 1, made + requests
            each = ", ".join(f"{method} {count / moves:.2f}" for method, count in sorted(made.items()))
            print(
                f"{name}, {tapped:.0%} tapped: {made.total() / moves:.2f} a move ({each}) in {moves} moves",
                flush=True,
            )


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
