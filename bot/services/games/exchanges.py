"""A whole game as its exchanges, each with its card and the position after it. This is work for a worker."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from engine.common.language import tr
from engine.common.picture import Picture
from engine.explain import narration
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.log import replay
from engine.log.chain import Entry, standing, standing_events
from engine.timing.events import TimedOut

T = TypeVar("T")


class Exchange(NamedTuple):
    number: int
    """0 is all that came before the first exchange."""
    text: str
    colour: int | None
    position: bytes | None
    """The compressed state. None if today's rules cannot play the game this far."""

    def title(self, last: int) -> str:
        return tr("Exchange {number} of {last}", number=self.number, last=last) if self.number else tr("Setting up")


def of_game(
    ruleset: AnyRuleset, game: AnyGame, entries: Sequence[Entry], exchange_numbers: Mapping[int, int]
) -> list[Exchange]:
    """Moves that were taken back are left out."""
    runs = [list(run) for _, run in groupby(standing(entries), lambda entry: exchange_numbers[entry.number])]
    positions = replay.positions(ruleset, entries)
    found = []
    for run in runs:
        state = _state_after(run[-1], positions)
        events = [event for event in standing_events(ruleset, run) if not isinstance(event, TimedOut)]
        lines = narration.tell(ruleset, events)
        if state is not None:
            lines.append(ruleset.views.standing(state))
        exchange = Exchange(
            number=exchange_numbers[run[0].number],
            text="\n".join(filter(None, lines)),
            colour=ruleset.views.colour(state or game.state, events),
            position=None if state is None else zlib.compress(state.model_dump_json().encode()),
        )
        found.append(exchange)
    return found


def _state_after(wanted: Entry, positions: Iterator[tuple[Entry, AnyGame]]) -> Any:
    """The replay goes on from where it last stopped, so only one position is held at a time."""
    return next((game.state for entry, game in positions if entry is wanted), None)


def picture(ruleset: AnyRuleset, position: bytes) -> Picture | None:
    return ruleset.views.picture(type(ruleset.new_state()).model_validate_json(zlib.decompress(position)))


def evenly(things: Sequence[T], most: int) -> Sequence[T]:
    """At most this many, with the first and the last among them."""
    if len(things) <= most:
        return things
    return [things[round(step * (len(things) - 1) / (most - 1))] for step in range(most)]
