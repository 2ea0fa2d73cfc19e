import hashlib
import hmac
from collections import Counter

from engine.timing.dice import Dice, face


def test_a_die_follows_the_documented_recipe():
    digest = hmac.new(b"seed", b"7:0", hashlib.sha256).digest()
    assert face("seed", 7, 6) == int.from_bytes(digest[:8]) % 6 + 1


def test_faces_are_even():
    counts = Counter(face("seed", index, 10) for index in range(10_000))
    assert sorted(counts) == list(range(1, 11))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 27.9  # Chi-squared, 9 degrees, p = 0.001.


def test_the_counter_moves_on_with_each_die():
    dice = Dice(seed="seed")
    assert [dice.roll(6).index, dice.roll(10).index, dice.drawn] == [0, 1, 2]
