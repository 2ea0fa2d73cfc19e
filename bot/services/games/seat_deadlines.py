"""The deadline row of each awaited seat. Its clock starts only when the prompt has been posted."""

from collections.abc import Sequence

from bot.services.games import loading
from bot.services.games.deadline import SeatDeadline, TotalClock
from bot.services.games.loaded_game import LoadedGame
from bot.services.players import preferences, quiet_hours
from bot.services.transaction import Transaction
from bot.store import queries
from bot.store.database import Connection
from engine.common.durations import DAY, MINUTE
from engine.common.stored import Seat
from engine.game import undo
from engine.game.state import AnyGame, Ask
from engine.timing.events import Event, Extended, Undone

KIND = queries.deadlines.SEAT
_SOONEST_NUDGE = 10 * MINUTE


def asks(game: AnyGame) -> dict[Seat, Ask]:
    return game.prompt.asks if game.prompt else {}


async def of_game(sql: Connection, game_id: int) -> dict[Seat, SeatDeadline]:
    stored = await queries.deadlines.of_game(sql, game_id)
    return {seat: SeatDeadline.model_validate_json(detail) for seat, detail in stored.items()}


async def follow(tx: Transaction, loaded: LoadedGame, before: AnyGame, events: Sequence[Event]) -> None:
    """Drop the rows of asks that have closed, add rows for new ones, and stop, free or extend the clocks of the rest.

    The rows are read afresh, since posting starts clocks without the game's lock.
    """
    game, old, new = loaded.game, asks(before), asks(loaded.game)
    if closed := [seat for seat, ask in old.items() if new.get(seat) != ask]:
        if loaded.clocks:
            await _charge_clocks(tx, loaded, before, _freely_undone(before, events))
        await queries.deadlines.remove_seats(tx.sql, loaded.id, closed)
    if game.paused != before.paused:
        for seat, deadline in (await of_game(tx.sql, loaded.id)).items():
            deadline.stop(tx.now)
            deadline.paused = game.paused
            await save(tx, loaded.id, seat, deadline)
    for extended in (event for event in events if isinstance(event, Extended)):
        deadline = (await of_game(tx.sql, loaded.id))[extended.seat]
        deadline.extend(extended.seconds)
        await save(tx, loaded.id, extended.seat, deadline)

    step = game.asking
    opened = {}
    for seat, ask in new.items():
        if step and old.get(seat) != ask:
            can_lapse = step.default(game.state, seat) is not None
            deadline = SeatDeadline(
                prompt=ask.opened,
                allowance=game.clock.allowance(step.kind) if can_lapse else None,
                hours=await _quiet_hours(tx, loaded, seat),
                resumes=ask.due,
                paused=game.paused,
                nudge_every=max(game.clock.window or DAY, _SOONEST_NUDGE),
            )
            if seat in loaded.clocks:
                deadline.draw_on(loaded.clocks[seat], tx.now)
            opened[seat] = deadline.model_dump_json()
    await queries.deadlines.add_seats(tx.sql, loaded.place.guild_id, loaded.id, opened)


def _freely_undone(before: AnyGame, events: Sequence[Event]) -> Seat | None:
    for event in events:
        if isinstance(event, Undone) and not undo.obstacle(before, event.seat):
            return event.seat
    return None


async def _charge_clocks(tx: Transaction, loaded: LoadedGame, before: AnyGame, undone_by: Seat | None) -> None:
    """Take each closed ask's time off its round clock. After a free undo, whoever took the move back pays it."""
    old, new = asks(before), asks(loaded.game)
    loaded.clocks = await loading.clocks(tx.sql, loaded.id)  # A judge may have added time since it was loaded.
    spent: dict[Seat, float] = {}
    for seat, deadline in (await of_game(tx.sql, loaded.id)).items():
        if seat in loaded.clocks and new.get(seat) != old.get(seat):
            spent[seat] = loaded.clocks[seat].left - deadline.clock_left(tx.now)
    if undone_by is not None and undone_by in loaded.clocks:
        affordable = max(0, loaded.clocks[undone_by].left - MINUTE)
        spent = {undone_by: min(max(spent.values(), default=0), affordable)}
    for seat, seconds in spent.items():
        clock = loaded.clocks[seat]
        await loading.save_clock(tx.sql, loaded, seat, TotalClock(left=clock.left - seconds, hours=clock.hours))


async def _quiet_hours(tx: Transaction, loaded: LoadedGame, seat: Seat) -> quiet_hours.Quiet | None:
    if loaded.game.clock.live or seat not in loaded.players:
        return None
    return (
        loaded.clocks[seat].hours if loaded.clocks else await preferences.quiet_hours(tx.sql, loaded.players[seat].id)
    )


async def start_clocks(tx: Transaction, game_id: int, prompt: int) -> None:
    """This prompt has just been posted."""
    for seat, deadline in (await of_game(tx.sql, game_id)).items():
        if deadline.prompt <= prompt and deadline.started is None and not deadline.paused:
            deadline.start(tx.now)
            await save(tx, game_id, seat, deadline)


async def save(tx: Transaction, game_id: int, seat: Seat, deadline: SeatDeadline) -> None:
    await queries.deadlines.save_seat(tx.sql, game_id, seat, deadline.due, deadline.model_dump_json())
    if deadline.due:
        tx.dues.append(deadline.due)
