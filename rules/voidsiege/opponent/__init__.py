"""Choosing a move: by the forecast for what it does now, and by `ground` for where it leaves the unit."""
