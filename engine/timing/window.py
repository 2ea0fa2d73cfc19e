"""Who is still awaited in a window."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from engine.common.stored import Seat, Stored

View = TypeVar("View", bound=Stored)


class Window(Stored, Generic[View]):
    """Remembers who has passed, and nothing more. The game's step decides what an answer does.

    A *view* sums up what a seat could do and what is at stake. A pass stands for as long as that view
    is unchanged, so nobody is asked the same question twice.
    """

    passed: dict[Seat, View | None] = {}
    """A pass with no view stands until somebody declares. Format 1 kept none, and a window's last pass needs none."""

    def awaited(self, seats: Iterable[Seat], able: Callable[[Seat], bool], view: Callable[[Seat], View]) -> list[Seat]:
        return sorted(seat for seat in seats if self._asks(seat, able, view))

    def decline(self, seat: Seat, view: View | None) -> None:
        self.passed[seat] = view

    def note_declaration(self) -> None:
        self.passed = {seat: view for seat, view in self.passed.items() if view is not None}

    def _asks(self, seat: Seat, able: Callable[[Seat], bool], view: Callable[[Seat], View]) -> bool:
        if seat not in self.passed:
            return able(seat)
        accepted = self.passed[seat]
        return accepted is not None and able(seat) and accepted != view(seat)
