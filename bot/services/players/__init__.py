"""What belongs to a player, not to a game."""
