"""Changing a tournament. Whatever the change, comparing before with after says what must follow from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import Row, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Message
from bot.services import timers
from bot.services.games import loaded_game, playing
from bot.services.outbox import queuing
from bot.services.tournaments import loaded_tournament, notices, wording
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Place, Transaction
from bot.store import schema
from bot.store.schema import deadlines, matches
from engine.common.refusal import Refusal
from engine.common.stored import Stored
from engine.game.actions import End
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


async def rows(sql: AsyncConnection, event: LoadedTournament) -> dict[int, Row[Any]]:
    """How far each match's table has got, by match id."""
    return {row.match: row for row in await sql.execute(select(matches).where(matches.c.tournament_id == event.id))}


async def round_ends(sql: AsyncConnection, event: LoadedTournament) -> float | None:
    query = select(deadlines.c.due).where(timers.scheduled(ROUND, event.id))
    due: float | None = await sql.scalar(query)
    return due


async def say(tx: Transaction, event: LoadedTournament, text: str) -> None:
    await queuing.post(tx, event.place, Message(text=event.named(text)))


def place_of(event: LoadedTournament, row: Row[Any] | None) -> Place:
    return Place(event.place.guild_id, row.thread_id) if row and row.thread_id else event.place


def scored(match: Match, winners: list[int], scores: dict[int, int]) -> Result:
    """A game's seats are the match's players, in order."""
    vp = {match.players[seat]: points for seat, points in scores.items()}
    return Result(winner=match.players[winners[0]] if winners else None, drawn=not winners, vp=vp)


async def _collect(tx: Transaction, event: LoadedTournament) -> None:
    waiting = {match.id: match for match in event.state.unfinished}
    over = select(matches).join(schema.games).where(matches.c.tournament_id == event.id, matches.c.match.in_(waiting))
    for row in (await tx.sql.execute(over.where(schema.games.c.open_in.is_(None)))).all():
        loaded, match = await loaded_game.by_id(tx.sql, row.game_id), waiting[row.match]
        if (outcome := loaded and loaded.game.outcome) and outcome.played_out:
            results.settle(event.state, match, scored(match, outcome.winners, outcome.scores))
        elif not (match.referred or match.claim or event.state.cancelled):
            results.refer(match, "the game was called off")


async def _follow(tx: Transaction, event: LoadedTournament, before: Tournament) -> None:
    state, opened = event.state, await rows(tx.sql, event)
    old, new = {match.id: match for match in before.matches()}, {match.id: match for match in state.matches()}
    for match in before.unfinished:
        if match.id not in new or (state.cancelled and not before.cancelled):
            await _close_game(tx, opened.get(match.id), match, None)
    for match in new.values():
        if match.id in old and match != old[match.id]:
            await _follow_match(tx, event, match, old[match.id], opened.get(match.id))
    fresh = [match for match in new.values() if match.id not in old]
    if fresh or state.status == "over":
        await tx.sql.execute(delete(deadlines).where(timers.scheduled(ROUND, event.id)))
    if fresh:
        await _open_round(tx, event, [match for match in fresh if match.result is None])
    if state.to_pair:
        await queuing.queue(tx, event.place, PAIR, [Job(event=event.id)])
    elif state.status == "over" and state != before:
        await queuing.post(tx, event.place, notices.finished(event))


async def _follow_match(
    tx: Transaction, event: LoadedTournament, match: Match, was: Match, row: Row[Any] | None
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


async def _open_round(tx: Transaction, event: LoadedTournament, playing: list[Match]) -> None:
    due = tx.now + event.state.terms.deadline
    await timers.schedule(tx, ROUND, event.place.guild_id, due, event.id)
    await queuing.post(tx, event.place, notices.round_opened(event, due))
    if playing:
        await tx.sql.execute(
            insert(matches), [{"tournament_id": event.id, "match": match.id, "failures": 0} for match in playing]
        )
        await queuing.queue(tx, event.place, TABLE, [Job(event=event.id, match=match.id) for match in playing])


async def _close_game(tx: Transaction, row: Row[Any] | None, match: Match, result: Result | None) -> None:
    loaded = await loaded_game.by_id(tx.sql, row.game_id) if row and row.game_id else None
    if loaded is None or loaded.game.status == "over":
        return
    if result is None or (result.winner is None and not result.drawn):
        await playing.play(tx, loaded, End(cause="event-called-off"))
        return
    how = result.how if result.how in ("forfeit", "deadline", "judge") else "reported"
    winners = [] if result.winner is None else [match.players.index(result.winner)]
    await playing.play(tx, loaded, End(cause=f"event-{how}", winners=winners))
