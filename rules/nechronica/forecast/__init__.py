"""What a maneuver may come to, and whether it would do its side any good. It asks `mechanics` what resolution asks.

`tests/rules/nechronica/forecast/` fails when a forecast and real resolutions drift apart.
"""
