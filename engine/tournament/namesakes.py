"""Telling apart the people in a tournament whose names look alike."""

from collections import Counter
from collections.abc import Collection, Mapping

from engine.common.language import tr
from engine.common.names import fold
from engine.tournament.state import Entrant


def tags(names: Mapping[Entrant, str], guests: Collection[Entrant]) -> dict[Entrant, str]:
    """What to write after each name that needs it. All namesakes get one, so that the bare name picks nobody."""
    found: dict[Entrant, str] = {}
    # A tagged name may in turn look like one that somebody chose.
    while True:
        shown = {number: fold(name + found.get(number, "")) for number, name in names.items()}
        alike = Counter(shown.values())
        untagged = [number for number in names if alike[shown[number]] > 1 and number not in found]
        if not untagged:
            return found
        for number in untagged:
            found[number] = " " + (tr("#{number} (guest)", number=number) if number in guests else f"#{number}")
