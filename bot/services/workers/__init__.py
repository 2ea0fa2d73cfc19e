"""Keeping heavy work off the event loop, so that no game holds up another."""
