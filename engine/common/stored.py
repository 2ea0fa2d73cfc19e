"""The base of everything that is saved."""

from pydantic import BaseModel, ConfigDict

Seat = int
"""A place at the table, counted from 0. State and log know seats, never Discord users."""


class Stored(BaseModel):
    """Saved data. Field names are a format, so an unknown key is an error, not a silent loss."""

    # An error that quoted its input could put a seed in the log.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)
