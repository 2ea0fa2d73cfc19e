"""Nechronica's Battle Phase: nested windows, and the newest maneuver resolves first."""
