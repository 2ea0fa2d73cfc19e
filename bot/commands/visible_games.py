"""Reaching games in other channels of the server, as far as the caller may see them."""

import asyncio
from typing import NamedTuple

from bot.commands.framework import Call
from bot.services.games import loading
from bot.services.games.loaded_game import LoadedGame
from bot.store import queries
from bot.store.queries.past_games import Placed, Stage
from engine.common.language import tr
from engine.common.refusal import Refusal

_MOST_HIDDEN = 30
"""A page gives up after this many hidden channels, since each may cost a request to Discord."""


class Page(NamedTuple):
    games: list[Placed]
    rest_before: int | None
    """Where the next page starts, if there may be one."""


async def _visible(call: Call, channel_id: int) -> bool:
    return channel_id == call.channel_id or await call.may_see(channel_id)


async def numbered(call: Call, number: int) -> LoadedGame:
    """A game that the caller may not see is refused in the same words as one that does not exist."""
    guild_id = call.place.guild_id
    async with call.app.database.read() as sql:
        row = await queries.games.by_id(sql, number)
    if row and row.game.guild_id == guild_id and await _visible(call, row.game.channel_id):
        async with call.app.database.read() as sql:
            if loaded := await loading.by_id(sql, number):
                return loaded
    raise Refusal(
        tr(
            "There is no game {number} in the channels that you can see in this server. /game list shows them.",
            number=number,
        )
    )


async def page(call: Call, stage: Stage, player: int | None, before: int | None, size: int) -> Page:
    """Find the latest games at one stage. One more than fits is sought, to learn whether another page follows."""
    found: list[Placed] = []
    seen: set[int] = set()
    hidden: set[int] = set()
    while len(hidden) < _MOST_HIDDEN:
        async with call.app.database.read() as sql:
            batch = await queries.past_games.in_server(
                sql, call.place.guild_id, stage, player=player, before=before, not_in=hidden, most=size + 1
            )
        unknown = list({each.channel_id for each in batch} - seen)
        answers = await asyncio.gather(*(_visible(call, channel_id) for channel_id in unknown))
        for channel_id, visible in zip(unknown, answers, strict=True):
            (seen if visible else hidden).add(channel_id)
        found += [each for each in batch if each.channel_id in seen]
        if len(found) > size:
            return Page(found[:size], found[size - 1].id)
        if len(batch) <= size:
            return Page(found, None)
        before = batch[-1].id
    return Page(found, before)
