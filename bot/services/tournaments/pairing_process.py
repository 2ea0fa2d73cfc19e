"""Pairing a round. Matching holds the interpreter lock, so a large field gets a process of its own."""

import asyncio
import json
import sys

from engine.tournament import rounds
from engine.tournament.state import Tournament

LARGE = 100


async def pair(tournament: Tournament) -> rounds.Pairs:
    if len(tournament.active) < LARGE or tournament.next_stage == "knockout":
        return rounds.pair(tournament)
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(sys.executable, "-m", __name__, stdin=pipe, stdout=pipe)
    try:
        answer, _ = await child.communicate(tournament.model_dump_json().encode())
    finally:
        if child.returncode is None:
            child.kill()
    pairs: rounds.Pairs = json.loads(answer)
    return pairs


if __name__ == "__main__":
    print(json.dumps(rounds.pair(Tournament.model_validate_json(sys.stdin.buffer.read()))))
