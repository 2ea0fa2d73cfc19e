"""The record of a game, and checking an export of it."""
