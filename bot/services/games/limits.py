"""Limits, far above real use, on what one person can make the bot keep."""

from bot.messages import User, people
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.store import queries
from bot.store.database import Connection
from engine.common.actions import Action, Agree, End, Leave, Propose, Reply, Reseed, Start
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.orders.autoplay import Run

OPEN_GAMES = 100
"""For one person, in all servers together. Tournament tables do not count."""
LOBBY_ENTRIES, LOBBY_MEGABYTES = 2000, 5

_WAYS_OUT = (Start, End, Leave, Reply, Agree, Reseed)
"""A full lobby still takes these, so that nobody is stuck in it."""


async def check(sql: Connection, change: Change, run: Run) -> None:
    loaded = change.loaded
    if not (loaded.tournament_id or loaded.lineage.campaign):
        for user in set(loaded.players.values()) - set(change.players_before.values()):
            await _check_open_games(sql, user)
    actions = [applied.action for applied, _ in run.played]
    if change.before.status == "lobby" and actions and not any(map(_is_way_out, actions)):
        await _check_lobby_log(sql, loaded)


async def _check_open_games(sql: Connection, user: User) -> None:
    if people([user]) and await queries.games.count_open(sql, user.id) >= OPEN_GAMES:
        raise Refusal(
            tr(
                "{user} is in {open_games} open games, which is the limit. Finish one, or leave a lobby, first.",
                user=user.mention,
                open_games=OPEN_GAMES,
            )
        )


async def _check_lobby_log(sql: Connection, loaded: LoadedGame) -> None:
    if loaded.entries >= LOBBY_ENTRIES or await queries.games.log_size(sql, loaded.id) >= LOBBY_MEGABYTES * 10**6:
        raise Refusal(
            tr(
                "This lobby has reached its limit of {lobby_entries} changes or {lobby_megabytes} MB of "
                "rosters. Press Start, or close it with /game end and open another.",
                lobby_entries=LOBBY_ENTRIES,
                lobby_megabytes=LOBBY_MEGABYTES,
            )
        )


def _is_way_out(action: Action) -> bool:
    return isinstance(action.wish if isinstance(action, Propose) else action, _WAYS_OUT)
