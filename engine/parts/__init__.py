"""The optional parts of a ruleset. Each works as it is, and a game overrides only what it needs."""
