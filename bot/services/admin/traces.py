"""Taking a player's id and name out of a database of any format.

No game is loaded, so a backup stays one that its own release can restore. Each place that they held is noted as
vacated, for `leaving` to play out.
"""

import json
import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from bot.messages import NOBODY
from bot.services.outbox import queuing
from bot.store import queries
from bot.store.database import Connection
from bot.store.queries import traces
from bot.store.queries.traces import Spot

SEAT, ENTRY = "vacated:seat:", "vacated:entry:"
"""The beginnings of the names of the facts that note a vacated place."""
_WORDING = ("text", "small", "label", "note", "placeholder", "alt", "words", "reason", "referred")
"""The keys under which posts and tournaments hold words, as against data."""
_LETTER = r"[^\W\u3005-\u9fff]"
"""A name beside one of these is part of a longer word. Japanese puts no space around a name."""


async def remove(sql: Connection, user_id: int, known_as: Collection[str], guild_id: int | None = None) -> None:
    """With a guild, only their places there are vacated."""
    names = {*known_as, *await traces.names(sql, user_id)} - {""}
    seats = [each for each in await traces.seats_of(sql, user_id) if guild_id in (None, each.guild_id)]
    entries = [each for each in await traces.entries_of(sql, user_id) if guild_id in (None, each.guild_id)]
    for seat in seats:
        await queries.games.remove_seat(sql, seat.within, seat.number)
        await _note(sql, SEAT, seat)
    for entry in entries:
        await traces.vacate_entry(sql, entry, NOBODY)
        await _note(sql, ENTRY, entry)
        stored = await traces.tournament_snapshot(sql, entry.within)
        await traces.set_tournament_snapshot(sql, entry.within, _reworded(stored, user_id, names))
    await queries.ladder.erase(sql, user_id, guild_id)
    await _reword_posts(sql, user_id, names, seats, entries)
    await traces.unword_anchors(sql, user_id, _as_stored(names), {each.guild_id for each in (*seats, *entries)})
    if guild_id is None:
        await queries.players.erase(sql, user_id)
        await traces.clear_lane(sql, queuing.private_lane(user_id))
        await _remove_presses(sql, user_id, names)


async def _note(sql: Connection, kind: str, spot: Spot) -> None:
    await queries.installation.set_fact(sql, f"{kind}{spot.within}:{spot.number}", json.dumps(spot))


async def _reword_posts(sql: Connection, user_id: int, names: set[str], seats: list[Spot], entries: list[Spot]) -> None:
    """A bare name is theirs only in their own games and tournaments. Elsewhere it may be anybody's, or a word."""
    games, event_guilds = {each.within for each in seats}, {each.guild_id for each in entries}
    guilds = event_guilds | {each.guild_id for each in seats}
    for row_id, guild_id, game_id, payload in await traces.posts(sql, user_id, guilds):
        theirs = game_id in games if game_id else guild_id in event_guilds
        if (reworded := _reworded(payload, user_id, names if theirs else set())) != payload:
            await traces.set_post(sql, row_id, reworded)


async def _remove_presses(sql: Connection, user_id: int, names: set[str]) -> None:
    """Only a tournament's buttons name a player without their id."""
    for key, press in (await traces.presses_holding(sql, [str(user_id), *_as_stored(names)])).items():
        command, *_, args = json.loads(press)
        named = command.startswith("tournament") and any(_unnamed(value, names) != value for value in args.values())
        if named or str(user_id) in press:
            await traces.remove_press(sql, key)


def _as_stored(names: set[str]) -> list[str]:
    return [json.dumps(name, ensure_ascii=False)[1:-1] for name in names]


def _reworded(stored: str, user_id: int, names: set[str]) -> str:
    """The same JSON without the player. What is unreadable or does not hold them comes back as it was."""
    if not any(text in stored for text in (str(user_id), *_as_stored(names))):
        return stored
    try:
        before = json.loads(stored)
    except ValueError:
        return stored
    after = _without(before, "", user_id, partial(_unnamed, names=names))
    return stored if after == before else json.dumps(after, ensure_ascii=False, separators=(",", ":"))


def _without(value: Any, key: str, user_id: int, unname: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {name: _without(each, name, user_id, unname) for name, each in value.items()}
    if isinstance(value, list):
        return [_without(each, key, user_id, unname) for each in value if (key, each) != ("ping", user_id)]
    if not isinstance(value, str):
        return value
    text = re.sub(f"\x02user:{user_id}:[^\x03]*\x03|<@!?{user_id}>|\\b{user_id}\\b", NOBODY, value)
    return unname(text) if key in _WORDING else text


def _unnamed(text: str, names: set[str]) -> str:
    """Marks are passed over, since they hold other players' names and words of our own."""
    if not names:
        return text
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(
        f"(\x02[^\x03]*\x03|{NOBODY})|(?<!{_LETTER})(?:{either})(?!{_LETTER})", lambda found: found[1] or NOBODY, text
    )
