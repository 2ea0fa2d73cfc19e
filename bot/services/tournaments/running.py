"""Changing a tournament. Whatever the change, comparing before with after says what must follow from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.messages import Message
from bot.services import timers
from bot.services.games import loaded_game, playing
from bot.services.outbox import queuing
from bot.services.tournaments import loaded_tournament, notices, wording
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Place, Transaction
from bot.store import queries
from bot.store.database import Connection
from engine.common.actions import End
from engine.common.refusal import Refusal
from engine.common.stored import Stored
from engine.tournament import results
from engine.tournament.state import Match, Result, Tournament

PAIR, TABLE, POSTER = "pair", "table", "poster"
"""Kinds of outbox row."""
ROUND, CLAIM = "round", "claim"
"""Kinds of deadline row."""


class Job(Stored):
    event: int
    match: int = 0
    claim: int = 0


@asynccontextmanager
async def editing(tx: Transaction, event_id: int) -> AsyncIterator[LoadedTournament]:
    """The tournament, with the result of every game that has finished."""
    if (event := await loaded_tournament.load(tx.sql, event_id)) is None:
        raise Refusal("That tournament no longer exists.")
    before, poster = Tournament.model_validate_json(event.state.model_dump_json()), notices.poster(event)
    await _collect(tx, event)
    yield event
    await loaded_tournament.save(tx, event)
    await _follow(tx, event, before)
    if notices.poster(event) != poster:
        await queuing.refresh(tx, event.place, POSTER, Job(event=event.id))


async def round_ends(sql: Connection, event: LoadedTournament) -> float | None:
    return await queries.deadlines.scheduled_for(sql, ROUND, event.id)


async def say(tx: Transaction, event: LoadedTournament, text: str) -> None:
    await queuing.post(tx, event.place, Message(text=event.named(text)))


def place_of(event: LoadedTournament, row: queries.tournaments.Table | None) -> Place:
    return Place(event.place.guild_id, row.thread_id) if row and row.thread_id else event.place


def scored(match: Match, winners: list[int], scores: dict[int, int]) -> Result:
    """A game's seats are the match's players, in order."""
    vp = {match.players[seat]: points for seat, points in scores.items()}
    return Result(winner=match.players[winners[0]] if winners else None, drawn=not winners, vp=vp)


async def _collect(tx: Transaction, event: LoadedTournament) -> None:
    waiting = {match.id: match for match in event.state.unfinished}
    finished = await queries.tournaments.finished_games(tx.sql, event.id, waiting)
    for match_id, game_id in finished.items():
        loaded = await loaded_game.by_id(tx.sql, game_id)
        match = waiting[match_id]
        if (outcome := loaded and loaded.game.outcome) and outcome.played_out:
            results.settle(event.state, match, scored(match, outcome.winners, outcome.scores))
        elif not (match.referred or match.claim or event.state.cancelled):
            results.refer(match, "the game was called off")


async def _follow(tx: Transaction, event: LoadedTournament, before: Tournament) -> None:
    state, opened = event.state, await queries.tournaments.tables(tx.sql, event.id)
    old, new = {match.id: match for match in before.matches()}, {match.id: match for match in state.matches()}
    for match in before.unfinished:
        if match.id not in new or (state.cancelled and not before.cancelled):
            await _close_game(tx, opened.get(match.id), match, None)
    for match in new.values():
        if match.id in old and match != old[match.id]:
            await _follow_match(tx, event, match, old[match.id], opened.get(match.id))
    fresh = [match for match in new.values() if match.id not in old]
    if fresh or state.status == "over":
        await queries.deadlines.unschedule(tx.sql, ROUND, event.id)
    if fresh:
        await _open_round(tx, event, [match for match in fresh if match.result is None])
    if state.to_pair:
        await queuing.queue(tx, event.place, PAIR, [Job(event=event.id)])
    elif state.status == "over" and state != before:
        await queuing.post(tx, event.place, notices.finished(event))


async def _follow_match(
    tx: Transaction, event: LoadedTournament, match: Match, was: Match, row: queries.tournaments.Table | None
) -> None:
    place, terms, anchor = place_of(event, row), event.state.terms, f"claim:{event.id}:{match.id}"
    if match.result and match.result != was.result:
        await _close_game(tx, row, match, match.result)
        news = event.named(f"{wording.table_title(event.state, match)}: {wording.result(match, match.result)}.")
        for each in dict.fromkeys([event.place, place]):
            await queuing.post(tx, each, Message(text=news), anchor=anchor if was.claim and each == place else None)
    elif match.claim and match.claim != was.claim:
        # A refereed game is not won by claiming it while the opponent is away.
        due = None if terms.mode == "full" or match.referred else tx.now + terms.confirm
        await queuing.post(tx, place, notices.claimed(event, match, match.claim, due), anchor=anchor)
        if due:
            job = Job(event=event.id, match=match.id, claim=match.claim.id)
            await timers.schedule(tx, CLAIM, place.guild_id, due, event.id, detail=job)
    elif match.referred:
        await queuing.post(tx, place, notices.judge_called(event, match, match.referred), anchor=anchor)


async def _open_round(tx: Transaction, event: LoadedTournament, to_play: list[Match]) -> None:
    due = tx.now + event.state.terms.deadline
    await timers.schedule(tx, ROUND, event.place.guild_id, due, event.id)
    await queuing.post(tx, event.place, notices.round_opened(event, due))
    if to_play:
        await queries.tournaments.add_tables(tx.sql, [queries.tournaments.Table(event.id, each.id) for each in to_play])
        await queuing.queue(tx, event.place, TABLE, [Job(event=event.id, match=match.id) for match in to_play])


async def _close_game(
    tx: Transaction, row: queries.tournaments.Table | None, match: Match, result: Result | None
) -> None:
    loaded = await loaded_game.by_id(tx.sql, row.game_id) if row and row.game_id else None
    if loaded is None or loaded.game.status == "over":
        return
    if result is None or (result.winner is None and not result.drawn):
        await playing.play(tx, loaded, End(cause="event-called-off"))
        return
    how = result.how if result.how in ("forfeit", "deadline", "judge") else "reported"
    winners = [] if result.winner is None else [match.players.index(result.winner)]
    await playing.play(tx, loaded, End(cause=f"event-{how}", winners=winners))
