"""Status, standings and the export."""

from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, SUGGESTED, Call, Command, Word
from bot.commands.paging import paged
from bot.commands.tournament import earlier_events, rosters
from bot.commands.tournament.access import TournamentOptions, entrant, is_playing, load_tournament
from bot.messages import Button, File, Message, moment
from bot.services.games import seat_deadlines
from bot.services.games.deadline import SeatDeadline
from bot.services.tournaments import notices, running, standings_message, wording
from bot.services.tournaments.csv_export import sheets
from bot.store import queries
from bot.store.database import Connection
from engine.common.durations import rough
from engine.common.language import ENGLISH, later, sentences, speaking, tr, trn
from engine.common.markup import bold, mark, player
from engine.tournament.standings import standings as ranking
from engine.tournament.state import Match

_EARLIER = later("An earlier event, if not this channel's")
EventName = Annotated[Word | None, SUGGESTED]


class Exported(TournamentOptions):
    name: EventName = Field(None, description=_EARLIER)


class Paged(TournamentOptions):
    page: int = Field(1, ge=1, description=later("Which page"))


class Ranked(Paged):
    name: EventName = Field(None, description=_EARLIER)
    ties: Annotated[bool, BUTTON_ONLY] = False


async def standings(call: Call, options: Ranked) -> Message:
    tournament = await earlier_events.load(call, options, options.name)
    state, rows = tournament.state, ranking(tournament.state)
    if state.status == "open":
        return notices.poster(tournament)
    press = tournament.press("standings", ties=options.ties)
    shown, pages, controls = paged(press, rows, options.page, standings_message.PAGE)
    worded = standings_message.tie_break_lines if options.ties else standings_message.lines
    field = trn("{n} player", "{n} players", len(state.active))
    lines = [
        f"{bold(tournament.name)} · {field}{pages}",
        *worded(state, shown),
    ]
    viewer = tournament.member(call.user.id)
    mine = [row for row in rows if viewer and row.entrant == viewer.number and row not in shown]
    lines += [tr("You: {line}", line=standings_message.line(state, row)) for row in mine]
    other_view = press.given(ties=str(not options.ties), page=str(options.page))
    controls.append(Button(label=tr("Standings") if options.ties else tr("Tie-breaks"), press=other_view))
    message = Message(text=tournament.named("\n".join(lines)), controls=controls, replace=True)
    if options.page > 1 or options.ties:
        return message
    pictured = standings_message.with_cross_table if state.in_league else standings_message.with_bracket
    return await pictured(tournament, message)


async def status(call: Call, options: Paged) -> Message:
    tournament = await load_tournament(call, options)
    state = tournament.state
    if not state.rounds:
        poster, viewer = notices.poster(tournament), tournament.member(call.user.id)
        if viewer and viewer.judge and state.status == "open":
            poster.text = "\n".join([poster.text, *rosters.warnings(tournament, is_playing(call, tournament))])
        return poster
    ordered = sorted(state.rounds[-1].matches, key=_urgency)
    if state.in_league and is_playing(call, tournament):
        me = entrant(call, tournament).number
        ordered.sort(key=lambda match: match.result is not None or me not in match.players)
    shown, pages, controls = paged(
        tournament.press("status"), [match for match in ordered if match.players], options.page, 8
    )
    async with call.app.database.read() as sql:
        opened, due = await queries.tournaments.tables(sql, tournament.id), await running.round_ends(sql, tournament)
        own = {match_id: row.due for match_id, row in (await running.own_deadlines(sql, tournament)).items()}
        tables = [await _table(sql, call, match, opened.get(match.id), own.get(match.id)) for match in shown]
    now = (
        tr("The tournament is over.")
        if state.status == "over"
        else trn("{n} game to finish.", "{n} games to finish.", len(state.unfinished))
    )
    if state.held:
        upcoming = wording.next_title(state)
        now = tr("Every result is in. The organiser has yet to release {upcoming}.", upcoming=upcoming)
        controls.append(
            Button(
                label=tr("Release {upcoming}", upcoming=upcoming),
                press=tournament.press("next", after=len(state.rounds)),
            )
        )
    if due and state.unfinished:
        now = sentences(now, notices.ends(state, due))
    lines = [
        bold(wording.headed(tournament.name, wording.round_title(state, len(state.rounds)))) + pages,
        now,
        *tables,
    ]
    if state.status == "playing" and any(not opened[match.id].thread_id for match in state.at_tables):
        controls.append(Button(label=tr("Try the threads again"), press=tournament.press("retry")))
    return Message(text=tournament.named("\n".join(lines)), controls=controls, replace=True)


def _urgency(match: Match) -> tuple[bool, bool, int]:
    return match.result is not None, not match.referred, 0 if match.claim else len(match.unready)


async def _table(sql: Connection, call: Call, match: Match, row: queries.MatchRow | None, due: float | None) -> str:
    title, now = bold(tr("Table {table}", table=match.table)), call.app.clock()
    if match.result:
        return wording.headed(title, wording.result(match.players, match.result))
    where = f" {mark('channel', row.thread_id)}" if row and row.thread_id else ""
    notes = [] if where or match.unready else [tr("its thread is not open yet")]
    notes += [wording.awaits_judge(match.referred)] if match.referred else []
    notes += [tr("awaits confirmation of the report by {player}", player=player(match.claim.by))] if match.claim else []
    if match.unready and not notes:
        notes.append(
            tr("not begun")
            if match.invited is None
            else tr("waits for {player} to be ready", player=player(match.invited))
        )
    for seat, deadline in (await seat_deadlines.of_game(sql, row.game_id) if row and row.game_id else {}).items():
        notes.append(_awaited(player(match.players[seat]), deadline, now))
    extended = [tr("extended: it ends {moment}", moment=moment(due))] if due else []
    pairing = wording.headed(title, wording.versus(match)) + where
    return "\n↳ ".join([pairing, *(notes or [tr("awaits a report from either player")]), *extended])


def _awaited(who: str, deadline: SeatDeadline, now: float) -> str:
    if deadline.paused:
        note = tr("awaits {player}, paused", player=who)
    elif deadline.started:
        note = tr("awaits {player}, for {time}", player=who, time=rough(now - deadline.started))
    else:
        note = tr("awaits {player}, not yet told", player=who)
    if deadline.reserve is None:
        return note
    return tr("{note}; round clock {time}", note=note, time=rough(deadline.clock_left(now)))


async def export(call: Call, options: Exported) -> Message:
    tournament = await earlier_events.load(call, options, options.name)
    with speaking(ENGLISH):
        tournament.tell_apart()  # A guest's tag is a word.
        exported = sheets(tournament.state, tournament.names)
    files = [File(name=name, content=content) for name, content in exported.items()]
    return Message(
        text=tr("{tournament}: the standings, every game and the judges' rulings.", tournament=tournament.name),
        files=files,
    )


COMMANDS: list[Command[Any]] = [
    Command("tournament status", later("Whom each table awaits, and for how long"), Paged, status),
    Command(
        "tournament standings", later("The standings, and the bracket"), Ranked, standings, earlier_events.complete
    ),
    Command("tournament export", later("Get the results as CSV"), Exported, export, earlier_events.complete),
]
