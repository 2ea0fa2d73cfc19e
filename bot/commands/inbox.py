"""/inbox: all that a player has in hand, in every server."""

import math
from typing import Any, NamedTuple

from bot.commands.framework import Call, Command, Options
from bot.messages import Message, moment
from bot.services.games import loading
from bot.services.games.loaded_game import LoadedGame
from bot.services.tournaments import jobs, loaded_tournament, running
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.store import queries
from bot.store.database import Connection
from engine.common.language import commas, later, sentences, tr
from engine.common.markup import bold, mark
from engine.common.stored import Seat
from engine.tournament import league
from engine.tournament.state import Entrant, Match

_WANTED = {
    "action": later("It is your move."),
    "response": later("Respond or pass."),
    "rapid": later("Declare a Rapid or pass."),
    "check": later("Change a check or pass."),
    "damage": later("Change the damage or pass."),
    "choice": later("Make a choice."),
}


class Entry(NamedTuple):
    channel_id: int
    about: str
    wanted: str
    mine: bool
    """Whether it waits for the asker."""
    closes: float | None = None

    @property
    def text(self) -> str:
        by_when = tr("Time runs out {moment}.", moment=moment(self.closes)) if self.closes else ""
        return f"• {mark('channel', self.channel_id)} {self.about}\n{sentences(self.wanted, by_when)}"


async def inbox(call: Call, options: Options) -> Message:
    entries = sorted(await _entries(call), key=lambda each: each.closes or math.inf)
    mine, others = [each.text for each in entries if each.mine], [each.text for each in entries if not each.mine]
    lines = [bold(tr("Waiting for you")), *mine] if mine else [tr("No game is waiting for you.")]
    if others:
        lines += ["", bold(tr("Waiting for others")), *others]
    if not entries:
        lines.append(tr("/game list shows a server's open lobbies."))
    return Message(text="\n".join(lines))


async def _entries(call: Call) -> list[Entry]:
    entries = []
    async with call.app.database.read() as sql:
        games = await queries.past_games.open_for(sql, call.user.id)
        for each in games:
            try:
                if loaded := await loading.by_id(sql, each.id):
                    entries.append(_of_game(loaded, call.user.id))
            except loading.Unreadable as damage:
                entries.append(Entry(each.channel_id, tr("Game {id}", id=each.id), damage.reason, mine=False))
        for event in await queries.past_games.events_of(sql, call.user.id):
            tournament = await loaded_tournament.glance(sql, event)
            if tournament and (member := tournament.member(call.user.id)):
                entries += await _of_event(sql, tournament, member.number, {each.id for each in games})
    return entries


def _of_game(loaded: LoadedGame, user_id: int) -> Entry:
    game, seat, channel_id = loaded.game, loaded.seat_of(user_id), loaded.place.channel_id
    about = _about(loaded, seat)
    if seat is None:
        return Entry(channel_id, about, tr("Accept or decline the challenge."), mine=True)
    if game.status == "lobby":
        rosters = loaded.ruleset.rosters
        if rosters.needed(game.state) and not rosters.units(game.state, seat):
            return Entry(channel_id, about, tr("Bring your units to the lobby."), mine=True)
        return Entry(channel_id, about, tr("The game has not started."), mine=False)
    if game.paused:
        return Entry(channel_id, about, tr("The game is paused."), mine=False)
    closes = {awaited: each.deadline for awaited, each in loaded.deadlines.items() if each.deadline}
    if game.prompt and (seat in game.waiting or loaded.ruleset.one_phone(game.state)):
        return Entry(channel_id, about, tr(_WANTED[game.prompt.kind]), True, closes.get(seat))
    names = commas(loaded.players[each].name for each in game.waiting if each in loaded.players)
    wanted = tr("It waits for {names}.", names=names) if names else tr("It waits for the others.")
    return Entry(channel_id, about, wanted, False, min(closes.values(), default=None))


def _about(loaded: LoadedGame, seat: Seat | None) -> str:
    """The asker's own score comes first."""
    title = loaded.ruleset.title
    others = commas(player.name for each, player in sorted(loaded.players.items()) if each != seat)
    if not others:
        return title
    about = (
        tr("{title} against {others}", title=title, others=others)
        if loaded.ruleset.referee is None
        else tr("{title} with {others}", title=title, others=others)
    )
    scores = loaded.ruleset.scores(loaded.game.state) if loaded.game.status == "playing" else {}
    score = "–".join(str(scores[each]) for each in sorted(scores, key=lambda each: each != seat))
    return f"{about} · {score}" if score else about


async def _of_event(sql: Connection, tournament: LoadedTournament, me: Entrant, listed: set[int]) -> list[Entry]:
    """List the matches that need more than a game's next move. The games `listed` have entries already."""
    entries = []
    unasked = {match.id for match in league.to_arrange(tournament.state, me) if match.invited is None}
    if unasked:
        wanted = tr("League games to arrange: {unasked}. Use /tournament play.", unasked=len(unasked))
        closes = await running.round_ends(sql, tournament)
        entries.append(Entry(tournament.place.channel_id, tournament.name, wanted, True, closes))
    for match in tournament.state.unfinished:
        if me not in match.players or match.id in unasked or (opponent := match.opponent(me)) is None:
            continue
        table = await queries.tournaments.table(sql, tournament.id, match.id)
        if table and table.game_id in listed and not match.claim:
            continue
        thread_id = table.thread_id if table else None
        wanted, mine = _wanted_at(tournament, match, me, opened=thread_id is not None)
        about = tr("{title} against {others}", title=tournament.name, others=tournament.members[opponent].name)
        closes = await _closes(sql, tournament, match)
        entries.append(Entry(thread_id or tournament.place.channel_id, about, wanted, mine, closes))
    return entries


def _wanted_at(tournament: LoadedTournament, match: Match, me: Entrant, opened: bool) -> tuple[str, bool]:
    if match.referred:
        return tr("It waits for a judge."), False
    if match.claim and match.claim.by == me:
        return tr("Your report waits for your opponent to confirm it."), False
    if match.claim:
        return tr("Confirm or dispute the reported result."), True
    if match.invited == me:
        return tr("Your opponent is ready. Use /tournament play when you are too."), True
    if match.invited is not None:
        return tr("It waits for your opponent to be ready."), False
    if opened or tournament.state.terms.mode == "elsewhere":
        return tr("Play, then use /tournament report."), True
    return tr("Its table has yet to open."), False


async def _closes(sql: Connection, tournament: LoadedTournament, match: Match) -> float | None:
    if match.referred:
        return None
    if match.claim:
        rows = await queries.deadlines.scheduled(sql, jobs.CLAIM, tournament.id)
        return next((row.due for row in rows if jobs.Job.model_validate_json(row.detail).claim == match.claim.id), None)
    own = (await running.own_deadlines(sql, tournament)).get(match.id)
    return max((own and own.due) or 0, await running.round_ends(sql, tournament) or 0) or None


COMMANDS: list[Command[Any]] = [
    Command("inbox", later("All your games: what is wanted, and by when"), Options, inbox, anywhere=True)
]
