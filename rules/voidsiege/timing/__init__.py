"""The steps of a VoidSiege game, from the turn down to the parts of a command."""

from rules.voidsiege.timing import resolve_full_mode, resolve_table_mode

__all__ = ["resolve_full_mode", "resolve_table_mode"]
