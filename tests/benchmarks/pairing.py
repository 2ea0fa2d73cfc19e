"""Pairing the largest field as the bot does, in a process of its own: python -m tests.benchmarks.pairing."""

import asyncio
from random import Random
from time import perf_counter

from bot.services.tournaments import pairing_process
from bot.services.workers import pool
from tests.support.pairings import finish_at_random, next_round, started


async def measure(players):
    async with pool.processes():
        return await pair_every_round(players)


async def pair_every_round(players):
    tournament, rng, seconds = started(players), Random(1), []
    while tournament.to_pair:
        began = perf_counter()
        pairs = await pairing_process.pair(tournament)
        seconds.append(perf_counter() - began)
        next_round(tournament, pairs)
        finish_at_random(tournament, rng)
    return seconds


def main():
    for players in (1024, 1023):
        seconds = asyncio.run(measure(players))
        print(f"Pairing {players} players, {len(seconds)} rounds: {min(seconds):.2f} to {max(seconds):.2f} s a round")


if __name__ == "__main__":
    main()
