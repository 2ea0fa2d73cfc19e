"""Cutting a game's latest events into chapters. Each has one card, which is told afresh from the log as it grows."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from bot import formatting
from bot.messages import Card
from bot.services.games import loading
from bot.services.games.loaded_game import LoadedGame
from bot.store import queries
from bot.store.database import Connection
from engine.common.stored import Seat
from engine.explain import narration
from engine.log.chain import standing_events
from engine.timing import events as common
from engine.timing.events import Event

_Afresh = common.Undone | common.Reseeded
_ROOM = 1500
"""Characters of outcome on one card. The rest of a message is kept for the prompt."""
_SURELY_UNCUT = 1000


class Chapter(NamedTuple):
    key: str
    """Names the place in the log where it begins, and so its card."""
    events: list[Event]
    lines: list[str]
    """Its events in words."""
    exchange: int | None
    """The exchange of which it has finished a part, if any."""


class _Logged(NamedTuple):
    entry: int
    place: int
    event: Event


async def touched(sql: Connection, loaded: LoadedGame, exchange_before: int, exchanges: Sequence[int]) -> list[Chapter]:
    """Return the chapters that the newest entries have added to, and the open one, which is always the last.

    `exchanges` has the exchange of each of those entries.
    """
    views, last_old = loaded.ruleset.views, loaded.entries - len(exchanges)
    # A chapter holds at most one exchange, so the open one began after the start of the exchange before.
    entries = loading.parsed(await queries.games.log_since(sql, loaded.id, exchange_before - 1, last_old))
    log = [
        _Logged(entry.number, index, event)
        for entry in entries
        for index, event in enumerate(entry.told(loaded.ruleset))
    ]
    events = [each.event for each in log]
    afresh = [n for n, event in enumerate(events) if isinstance(event, _Afresh)]
    starts = sorted({0, *afresh, *views.chapter_starts(events)})
    runs = [log[start:end] for start, end in pairwise([*starts, len(log)])]
    if any(each.entry > last_old and isinstance(each.event, common.Started) for each in log):
        runs = _from_the_start(runs, last_old)

    found = []
    for run in runs:
        if run is not runs[-1] and run[-1].entry <= last_old:
            continue
        earlier: list[Event] = []
        if isinstance(run[0].event, common.Undone):  # Play goes on from what still stands.
            earlier = standing_events(loaded.ruleset, [entry for entry in entries if entry.number <= run[0].entry])
        whole = _tell(loaded, [*views.lead_in(earlier), *(each.event for each in run)])
        # No earlier telling was much longer than this one, so a short run has never been cut.
        pages = [run] if formatting.fits(_outcome(loaded, whole), _SURELY_UNCUT) else _pages(loaded, run)
        for page in pages:
            own = [each.event for each in page]
            is_open = run is runs[-1] and page is pages[-1]
            if is_open or (page and page[-1].entry > last_old):
                entry, index = page[0][:2] if page else (loaded.entries + 1, 0)
                finished = [each.entry for each in page if isinstance(each.event, common.Finished)]
                exchange = [exchange_before, *exchanges][max(0, finished[-1] - last_old)] if finished else None
                told = [*views.lead_in(earlier), *own]
                lines = whole if page is run else _tell(loaded, told)
                found.append(Chapter(f"{loaded.id}:{entry}:{index}", told, lines, exchange))
            earlier += own
    return found


def _tell(loaded: LoadedGame, events: Sequence[Event]) -> list[str]:
    """Word a chapter. A player's timeouts are told once, before all that followed from them."""
    timed_out: set[Seat] = set()

    def shared(event: Event) -> list[str]:
        if isinstance(event, common.TimedOut):
            if event.seat in timed_out:
                return []
            timed_out.add(event.seat)
        return narration.narrate(loaded.ruleset, [event])

    # An undo or a restore opens its chapter, and must be read before the headline.
    opening = [event for event in events if isinstance(event, _Afresh)]
    rest = [event for event in events if not isinstance(event, _Afresh)]
    return [*narration.narrate(loaded.ruleset, opening), *loaded.ruleset.views.tell_chapter(rest, shared)]


def _from_the_start(runs: list[list[_Logged]], last_old: int) -> list[list[_Logged]]:
    """Leave the lobby's past to its own cards. What the starting move itself set up is told with the opening."""
    opening = next(n for n, run in enumerate(runs) if isinstance(run[0].event, common.Started))
    set_up = [each for run in runs[:opening] for each in run if each.entry > last_old]
    return [[*set_up, *runs[opening]], *runs[opening + 1 :]]


def _pages(loaded: LoadedGame, run: list[_Logged]) -> list[list[_Logged]]:
    """Cut a chapter that outgrows its card. A cut depends only on what came before it, so it never moves."""
    pages: list[list[_Logged]] = [[]]
    used = 0
    for _, group in groupby(run, lambda each: each.entry):
        added = list(group)
        size = _size(loaded, added)
        used += size
        if used > _ROOM:  # Entries told apart take more room than together, so now the page is measured whole.
            used = _size(loaded, [*pages[-1], *added])
        if pages[-1] and used > _ROOM:
            pages, used = [*pages, []], size
        pages[-1] += added
        if used > _ROOM:
            pages, used = [*pages, []], 0
    return pages


def _size(loaded: LoadedGame, logged: list[_Logged]) -> int:
    return formatting.size_of(_outcome(loaded, _tell(loaded, [each.event for each in logged])))


def _outcome(loaded: LoadedGame, lines: list[str]) -> str:
    return loaded.named(Card(text="\n".join(lines)).outcome)
