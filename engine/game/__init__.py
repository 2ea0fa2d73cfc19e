"""A whole game: its saved state, the actions that change it, and the ruleset that it is played by."""
