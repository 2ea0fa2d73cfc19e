"""Finding one of a server's tournaments by its name, however long ago it ended."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from bot.commands.framework import Call
from bot.commands.tournament.access import TournamentOptions, load_tournament
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.store import queries
from engine.common.answers import Suggestion
from engine.common.language import tr
from engine.common.names import fold, match
from engine.common.refusal import Refusal


async def load(call: Call, options: TournamentOptions, name: str | None) -> LoadedTournament:
    """Without a name, it is the tournament that any other command would be about."""
    if name is None:
        return await load_tournament(call, options)
    known = await _by_name(call)
    if not known:
        raise Refusal(tr("There is no tournament called “{name}” here. /tournament create opens one.", name=name))
    return await load_tournament(
        call, TournamentOptions(event=known[match(name, known, tr("tournament in this server"), shown=str)])
    )


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    return [Suggestion(name) for name in await _by_name(call)]


async def _by_name(call: Call) -> dict[str, int]:
    """List those in channels that the caller can see, latest first. An earlier namesake has a number too."""
    async with call.app.database.read() as sql:
        events = await queries.tournaments.names_in(sql, call.place.guild_id)
    elsewhere = {channel_id for _, channel_id, _ in events} - {call.channel_id}
    hidden = {channel_id for channel_id in elsewhere if not await call.may_see(channel_id)}
    visible = [(event, name) for event, channel_id, name in events if channel_id not in hidden]
    left, seen, found = Counter(fold(name) for _, name in visible), set(), {}
    for event, name in visible:
        found[f"{name} #{left[fold(name)]}" if fold(name) in seen else name] = event
        seen.add(fold(name))
        left[fold(name)] -= 1
    return found
