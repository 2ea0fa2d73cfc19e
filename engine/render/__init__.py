"""Drawing, for the games and the bot. It is the only part of the engine that uses Pillow."""
