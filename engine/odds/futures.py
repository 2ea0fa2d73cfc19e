"""Every way that a scratch position could stand by now, each with its chance."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from engine.common import patience
from engine.odds.chances import Spread

World = TypeVar("World", bound=Hashable)

_MOST_FORKS = 4000
"""Up to this many outcomes of one roll are all followed. Beyond it, unlikely ones are pooled with their neighbours."""


class Futures(ABC, Generic[World]):
    """A scratch position that is put into each future in turn, so the game's own rules can be asked about it.

    Futures that come to the same are merged.
    """

    def __init__(self) -> None:
        """Call this once the position is set up."""
        self._chances = {self._capture(): 1.0}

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
        for chance in self:
            patience.check()
            change()
            world = self._capture()
            after[world] = after.get(world, 0) + chance
        self._chances = after

    def fork(self, roll: Callable[[], Spread | None], change: Callable[[int], None]) -> None:
        """Dice. `roll` gives their spread, or None where none are rolled; `change` applies one outcome."""
        after: dict[World, float] = {}
        forks = []
        for world, chance in self._chances.items():
            patience.check()
            self._restore(world)
            spread = roll()
            if spread is None:
                after[world] = chance
            else:
                forks += [(world, outcome, chance * likelihood) for outcome, likelihood in spread.items()]
        for world, outcome, chance in _pooled(forks):
            self._restore(world)
            change(outcome)
            changed = self._capture()
            after[changed] = after.get(changed, 0) + chance
        self._chances = after


def _pooled(forks: list[tuple[World, int, float]]) -> Iterator[tuple[World, int, float]]:
    """Unlikely forks are sampled at even steps of their summed chance, which is unbiased and the same every time."""
    if len(forks) <= _MOST_FORKS:
        yield from forks
        return
    step = 1 / _MOST_FORKS
    pool = step / 2
    for world, outcome, chance in forks:
        if chance >= step:
            yield world, outcome, chance
            continue
        pool += chance
        if pool >= step:
            pool -= step
            yield world, outcome, step
