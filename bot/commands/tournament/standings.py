"""Status, standings and the export."""

import asyncio
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import Field

from bot.commands.framework import Call, Command
from bot.commands.tournament.access import TournamentOptions, load_tournament
from bot.messages import Button, Control, File, Message, moment
from bot.services.games import seat_deadlines
from bot.services.tournaments import bracket_picture, notices, running, wording
from bot.services.tournaments.csv_export import sheets
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.store import queries
from bot.store.database import Connection
from engine.common.durations import rough
from engine.common.markup import bold, mark, player, plural
from engine.tournament.standings import standings as ranking
from engine.tournament.state import Match

T = TypeVar("T")
_KEY = (
    "(wins-draws-losses) · SoS: opponents' match points a round · H2H: match points against those level · "
    "seed: drawn by lot"
)


class Paged(TournamentOptions):
    page: int = Field(1, ge=1, description="Which page")


def _page(
    event: LoadedTournament, name: str, things: Sequence[T], page: int, size: int
) -> tuple[Sequence[T], str, list[Control]]:
    last = max(1, -(-len(things) // size))
    page = min(page, last)
    turns = {"Previous": page - 1, "Next": page + 1}
    controls: list[Control] = [
        Button(label=label, press=event.press(name, page=n)) for label, n in turns.items() if 1 <= n <= last
    ]
    return things[(page - 1) * size : page * size], f" · page {page} of {last}" if last > 1 else "", controls


async def standings(call: Call, options: Paged) -> Message:
    event = await load_tournament(call, options)
    state, rows = event.state, ranking(event.state)
    if state.status == "open":
        return notices.poster(event)
    shown, pages, controls = _page(event, "standings", rows, options.page, 15)
    lines = [f"{bold(event.name)} · {plural(len(state.active), 'player')}{pages}"]
    lines += [wording.standing(state, row) for row in shown]
    viewer = event.member(call.user.id)
    lines += [
        f"You: {wording.standing(state, r)}" for r in rows if viewer and r.entrant == viewer.number and r not in shown
    ]
    lines.append(_KEY)
    if state.seeds:
        lines.append("The knockout decides the top places.")
    drawn = await asyncio.to_thread(bracket_picture.draw, state, event.names) if options.page == 1 else None
    files = [File(name="bracket.png", content=drawn.png, alt=drawn.alt)] if drawn else []
    return Message(text=event.named("\n".join(lines)), controls=controls, files=files, replace=True)


async def status(call: Call, options: Paged) -> Message:
    event = await load_tournament(call, options)
    state = event.state
    if not state.rounds:
        return notices.poster(event)
    ordered = sorted(state.rounds[-1].matches, key=lambda match: (match.result is not None, not match.referred))
    shown, pages, controls = _page(event, "status", [match for match in ordered if match.players], options.page, 8)
    async with call.app.database.read() as sql:
        opened, due = await queries.tournaments.tables(sql, event.id), await running.round_ends(sql, event)
        tables = [await _table(sql, call, match, opened.get(match.id)) for match in shown]
    now = "The tournament is over." if state.status == "over" else f"{plural(len(state.unfinished), 'game')} to finish."
    lines = [
        f"{bold(f'{event.name}: {wording.round_title(state, len(state.rounds))}')}{pages}",
        now + (f" The round ends {moment(due)}." if due and state.unfinished else ""),
        *tables,
    ]
    if state.status == "playing" and any(not opened[match.id].thread_id for match in state.unfinished):
        controls.append(Button(label="Try the threads again", press=event.press("retry")))
    return Message(text=event.named("\n".join(lines)), controls=controls, replace=True)


async def _table(sql: Connection, call: Call, match: Match, row: queries.tournaments.Table | None) -> str:
    title, now = bold(f"Table {match.table}"), call.app.clock()
    if match.result:
        return f"{title}: {wording.result(match, match.result)}"
    where = f" {mark('channel', row.thread_id)}" if row and row.thread_id else ""
    notes = [] if where else ["its thread is not open yet"]
    notes += [f"awaits a judge, since {match.referred}"] if match.referred else []
    notes += [f"awaits confirmation of the report by {player(match.claim.by)}"] if match.claim else []
    for seat, wait in (await seat_deadlines.of_game(sql, row.game_id) if row and row.game_id else {}).items():
        since = f"for {rough(now - wait.started)}" if wait.started else "not yet told"
        if wait.paused:
            since = "paused"
        clock = "" if wait.reserve is None else f"; round clock {rough(wait.clock_left(now))}"
        notes.append(f"awaits {player(match.players[seat])}, {since}{clock}")
    return "\n↳ ".join([f"{title}: {wording.versus(match)}{where}", *(notes or ["awaits a report from either player"])])


async def export(call: Call, options: TournamentOptions) -> Message:
    event = await load_tournament(call, options)
    files = [File(name=name, content=content) for name, content in sheets(event.state, event.names).items()]
    return Message(text=f"{event.name}: the standings, every game and the judges' rulings.", files=files)


COMMANDS: list[Command[Any]] = [
    Command("tournament status", "Whom each table awaits, and for how long", Paged, status),
    Command("tournament standings", "The standings, and the bracket", Paged, standings),
    Command("tournament export", "Get the results as CSV", TournamentOptions, export),
]
