"""The base of everything that is saved."""

from typing import Self

from pydantic import BaseModel, ConfigDict

Seat = int
"""A place at the table, counted from 0. State and log know seats, never Discord users."""
_set_dict, _set_fields_set, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


class Stored(BaseModel):
    """Saved data. Field names are a format, so an unknown key is an error, not a silent loss."""

    # An error that quoted its input could put a seed in the log.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)

    def __copy__(self) -> Self:
        """A move makes hundreds of copies. Ours have no extra or private fields, which is most of pydantic's work."""
        twin = object.__new__(type(self))
        _set_dict(twin, self.__dict__.copy())
        _set_fields_set(twin, self.__pydantic_fields_set__.copy())
        _set_extra(twin, None)
        _set_private(twin, None)
        return twin
