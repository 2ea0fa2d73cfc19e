"""What standing orders mean in this game."""
