"""The local table: the same commands in a terminal, with no token."""
