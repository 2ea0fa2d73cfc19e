"""Limits on a file that is newly brought, for every field that sets no limit of its own.

They are kept out of the models, because a saved game or roster must open whatever it holds.
"""

from collections.abc import Iterator

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

MAX_ENTRIES, MAX_CHARACTERS, MAX_NUMBER = 12, 500, 10_000

Path = tuple[int | str, ...]


def excesses(value: object, path: Path = (), most: int = MAX_ENTRIES) -> Iterator[ErrorDetails]:
    """A fault for each list, table, text or number within `value` that is too large."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if name in value.model_fields_set:
                yield from excesses(getattr(value, name), (*path, field.alias or name), _most_entries(field))
    elif isinstance(value, list | tuple | dict) and len(value) > most:
        yield _fault("too_long", path, value, max_length=most)
    elif isinstance(value, list | tuple | dict):
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        for key, entry in entries:
            yield from excesses(entry, (*path, key))
    elif isinstance(value, str) and len(value) > MAX_CHARACTERS:
        yield _fault("string_too_long", path, value, max_length=MAX_CHARACTERS)
    elif isinstance(value, int | float) and value > MAX_NUMBER:
        yield _fault("less_than_equal", path, value, le=MAX_NUMBER)
    elif isinstance(value, int | float) and value < -MAX_NUMBER:
        yield _fault("greater_than_equal", path, value, ge=-MAX_NUMBER)


def _most_entries(field: FieldInfo) -> int:
    return next((note.max_length for note in field.metadata if getattr(note, "max_length", None)), MAX_ENTRIES)


def _fault(kind: str, path: Path, value: object, **limit: int) -> ErrorDetails:
    return ErrorDetails(type=kind, loc=path, msg="", input=value, ctx=limit)
