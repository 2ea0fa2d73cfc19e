"""Who is still awaited in a window."""

from collections.abc import Mapping

from engine.common.stored import Seat, Stored


class Window(Stored):
    """Remembers who has passed, and nothing more. The game's step decides what an answer does.

    A *view* sums up what a seat could do and what is at stake. A pass stands for as long as that view
    is unchanged, so nobody is asked the same question twice.
    """

    passed: dict[Seat, str] = {}

    def awaited(self, views: Mapping[Seat, str]) -> list[Seat]:
        return sorted(seat for seat, view in views.items() if self.passed.get(seat) != view)

    def decline(self, seat: Seat, view: str) -> None:
        self.passed[seat] = view
