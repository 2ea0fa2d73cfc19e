"""What an exchange may come to. It follows `resolution_order`, and asks `mechanics` what resolution asks.

`tests/rules/voidsiege/forecast/` fails when a forecast and real resolutions drift apart.
"""
