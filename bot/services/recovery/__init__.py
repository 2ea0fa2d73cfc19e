"""Carrying on after downtime, or after a channel is lost."""
