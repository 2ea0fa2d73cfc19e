"""Every statement that the bot runs, as typed functions. Outside `store/`, only their rows are seen."""

from bot.store.queries import deadlines, games, installation, ladder, outbox, past_games, players, tournaments
from bot.store.schema import AnchorRow, DeadlineRow, GameRow, LogRow, MatchRow, OutboxRow, SeatRow, TournamentRow

__all__ = [
    "AnchorRow",
    "DeadlineRow",
    "GameRow",
    "LogRow",
    "MatchRow",
    "OutboxRow",
    "SeatRow",
    "TournamentRow",
    "deadlines",
    "games",
    "installation",
    "ladder",
    "outbox",
    "past_games",
    "players",
    "tournaments",
]
