"""Every way that a scratch position could stand by now, each with its chance."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from engine.common import patience
from engine.odds.chances import Spread

World = TypeVar("World", bound=Hashable)
_Fork = tuple[World, int, float, bool]
"""A future, an outcome in it, their chance together, and whether both are extremes."""

_MOST_FORKS = 4000
"""Up to this many outcomes of one roll are all followed. Beyond it, unlikely ones are pooled with their neighbours."""


class Futures(ABC, Generic[World]):
    """A scratch position that is put into each future in turn, so the game's own rules can be asked about it.

    Futures that come to the same are merged.
    """

    def __init__(self) -> None:
        """Call this once the position is set up."""
        self._chances = {self._capture(): 1.0}
        self._extremes = set(self._chances)
        """The futures in which every roll was its least or its greatest. Pooling never drops them."""

    @abstractmethod
    def _capture(self) -> World:
        """Sum up all that may change."""

    @abstractmethod
    def _restore(self, world: World) -> None:
        """Put it back."""

    def __iter__(self) -> Iterator[float]:
        """Visit each future, yielding its chance."""
        for world, chance in self._chances.items():
            self._restore(world)
            yield chance

    def worlds(self) -> Iterable[tuple[World, float]]:
        """Each future as it was captured, with its chance."""
        return self._chances.items()

    def each(self, change: Callable[[], None]) -> None:
        """Something that takes no dice."""
        after: dict[World, float] = {}
        extremes = set()
        for world, chance in self._chances.items():
            patience.check()
            self._restore(world)
            change()
            changed = self._capture()
            after[changed] = after.get(changed, 0) + chance
            if world in self._extremes:
                extremes.add(changed)
        self._chances, self._extremes = after, extremes

    def fork(self, roll: Callable[[], Spread | None], change: Callable[[int], None]) -> None:
        """Dice. `roll` gives their spread, or None where none are rolled; `change` applies one outcome."""
        after: dict[World, float] = {}
        forks: list[_Fork[World]] = []
        for world, chance in self._chances.items():
            patience.check()
            self._restore(world)
            spread = roll()
            if spread is None:
                after[world] = chance
            else:
                ends = (min(spread), max(spread)) if world in self._extremes else ()
                forks += [(world, outcome, chance * share, outcome in ends) for outcome, share in spread.items()]
        extremes = self._extremes.intersection(after)
        for world, outcome, chance, extreme in _pooled(forks):
            for changed, share in self._follow(world, change, outcome):
                after[changed] = after.get(changed, 0) + chance * share
                if extreme:
                    extremes.add(changed)
        self._chances, self._extremes = after, extremes

    def _follow(self, world: World, change: Callable[[int], None], outcome: int) -> Iterable[tuple[World, float]]:
        """What one outcome makes of one future, with the share of its chance."""
        self._restore(world)
        change(outcome)
        return ((self._capture(), 1.0),)


class BranchingFutures(Futures[World]):
    """Futures in which the change of a fork may `draw` more dice. It is then made once for each way that they fall."""

    def draw(self, spread: Spread) -> int:
        if self._drawn == len(self._way):
            first, *others = spread.items()
            self._ways += [[*self._way, other] for other in others]
            self._way.append(first)
        self._drawn += 1
        return self._way[self._drawn - 1][0]

    def _follow(self, world: World, change: Callable[[int], None], outcome: int) -> Iterator[tuple[World, float]]:
        self._ways: list[list[tuple[int, float]]] = [[]]
        while self._ways:
            patience.check()
            self._way, self._drawn = self._ways.pop(), 0
            self._restore(world)
            change(outcome)
            yield self._capture(), math.prod(share for _, share in self._way)


def _pooled(forks: list[_Fork[World]]) -> Iterator[_Fork[World]]:
    """Unlikely forks are sampled at even steps of their summed chance, which is unbiased and the same every time."""
    if len(forks) <= _MOST_FORKS:
        yield from forks
        return
    step = 1 / _MOST_FORKS
    pool = step / 2
    for world, outcome, chance, extreme in forks:
        if chance >= step or extreme:
            yield world, outcome, chance, extreme
            continue
        pool += chance
        if pool >= step:
            pool -= step
            yield world, outcome, step, False
