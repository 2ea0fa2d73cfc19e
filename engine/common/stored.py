"""The bases of everything that is saved."""

from typing import Any, Self, dataclass_transform

from pydantic import BaseModel, ConfigDict, TypeAdapter
from pydantic.dataclasses import dataclass

Seat = int
"""A place at the table, counted from 0. State and log know seats, never Discord users."""

# An error that quoted its input could put a seed in the log.
_SAVED = ConfigDict(extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)


class Stored(BaseModel):
    """Saved data. Field names are a format, so an unknown key is an error, not a silent loss."""

    model_config = _SAVED


@dataclass_transform(kw_only_default=True)
class InPlay:
    """Saved data that the rules read and copy all the time, such as a unit.

    It is checked and saved just as `Stored` is. But it is a pydantic dataclass, whose fields are much quicker to reach.
    """

    def __init_subclass__(cls) -> None:
        dataclass(cls, config=_SAVED, kw_only=True)

    def but(self, **changes: object) -> Self:
        """Return a shallow copy with these changes, which are not checked."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | changes
        return twin

    def dump(self, **options: Any) -> dict[str, Any]:
        """Return its fields as a model's `model_dump` would, with the same options."""
        fields: dict[str, Any] = TypeAdapter(type(self)).dump_python(self, **options)
        return fields
