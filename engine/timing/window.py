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
    """A pass from format 1 has no view. It stands until somebody declares."""

    def awaited(self, able: Iterable[Seat], view: Callable[[Seat], View]) -> list[Seat]:
        return sorted(seat for seat in able if not self._stands(seat, view))

    def decline(self, seat: Seat, view: View) -> None:
        self.passed[seat] = view

    def note_declaration(self) -> None:
        self.passed = {seat: view for seat, view in self.passed.items() if view is not None}

    def _stands(self, seat: Seat, view: Callable[[Seat], View]) -> bool:
        if seat not in self.passed:
            return False
        return self.passed[seat] is None or self.passed[seat] == view(seat)
