"""Answers that need no game: rule search, timing questions and dice rolls."""
