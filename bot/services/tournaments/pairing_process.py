"""Pairing a round. Matching holds the interpreter lock, so a large field is paired in a worker."""

from bot.services.workers import pool
from engine.tournament import rounds
from engine.tournament.state import Tournament

LARGE = 100


async def pair(tournament: Tournament) -> rounds.Pairs:
    if len(tournament.active) < LARGE or tournament.next_stage == "knockout":
        return rounds.pair(tournament)
    return await pool.run(pool.PAIRING, rounds.pair, tournament)
