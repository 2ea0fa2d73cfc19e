"""Bringing units to a battle: files, typed units and starters."""
