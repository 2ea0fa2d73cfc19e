"""Dice that anyone can check once the seed is revealed."""

import hashlib
import hmac
from collections.abc import Callable

from engine.common.stored import Stored

Roller = Callable[[int], int]
"""Takes a number of sides and gives a face."""


def face(seed: str, index: int, sides: int) -> int:
    """Die number `index` of a game. Values past the last whole multiple are redrawn, to avoid bias."""
    fair = 2**64 - 2**64 % sides
    attempt = 0
    while (value := _drawn(seed, index, attempt)) >= fair:
        attempt += 1
    return value % sides + 1


def _drawn(seed: str, index: int, attempt: int) -> int:
    return int.from_bytes(hmac.digest(seed.encode(), f"{index}:{attempt}".encode(), "sha256")[:8])


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Roll(Stored):
    index: int
    sides: int
    face: int


class Dice(Stored):
    seed: str
    drawn: int = 0
    """This count of dice never goes back, not even on undo, so nobody plays on knowing the next die."""
    earlier: list[str] = []
    """Seeds that were retired when a backup was restored."""

    @property
    def seeds(self) -> list[str]:
        return [*self.earlier, self.seed]

    def roll(self, sides: int, scripted_dice: Roller | None = None) -> Roll:
        shown = scripted_dice(sides) if scripted_dice else face(self.seed, self.drawn, sides)
        self.drawn += 1
        return Roll(index=self.drawn - 1, sides=sides, face=shown)
