"""A long list, a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from bot.messages import Button, Control, Press
from engine.common.language import tr

T = TypeVar("T")


def paged(press: Press, things: Sequence[T], page: int, size: int) -> tuple[Sequence[T], str, list[Control]]:
    """Return the page's things, its number for a heading, and the buttons that turn it."""
    last = max(1, -(-len(things) // size))
    page = min(page, last)
    turns = {tr("Previous"): page - 1, tr("Next"): page + 1}
    controls: list[Control] = [
        Button(label=label, press=press.given(page=str(n))) for label, n in turns.items() if 1 <= n <= last
    ]
    return (
        things[(page - 1) * size : page * size],
        " · " + tr("page {page} of {last}", page=page, last=last) if last > 1 else "",
        controls,
    )
