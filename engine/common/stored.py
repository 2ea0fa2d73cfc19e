"""The base of everything that is saved."""

from typing import Self

from pydantic import BaseModel, ConfigDict

Seat = int
"""A place at the table, counted from 0. State and log know seats, never Discord users."""
_set = object.__setattr__


class Stored(BaseModel):
    """Saved data. Field names are a format, so an unknown key is an error, not a silent loss."""

    # An error that quoted its input could put a seed in the log.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)

    def __copy__(self) -> Self:
        """A move makes hundreds of copies. Ours have no extra or private fields, which is most of pydantic's work."""
        twin = object.__new__(type(self))
        _set(twin, "__dict__", self.__dict__.copy())
        _set(twin, "__pydantic_fields_set__", self.__pydantic_fields_set__.copy())
        _set(twin, "__pydantic_extra__", None)
        _set(twin, "__pydantic_private__", None)
        return twin
