"""Every statement that the bot runs, as typed functions. Nothing outside `store/` sees a table."""

from bot.store.queries import deadlines, games, installation, outbox, past_games, players, tournaments

__all__ = ["deadlines", "games", "installation", "outbox", "past_games", "players", "tournaments"]
