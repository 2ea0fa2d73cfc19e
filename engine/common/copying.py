"""Deep copies, many times cheaper than pydantic's. What cannot change is shared, and what was cached is dropped."""

from copy import deepcopy
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

from engine.common.stored import InPlay

T = TypeVar("T")
_SCALARS = frozenset([str, int, float, bool, NoneType])


def deep_copy(value: T) -> T:
    copied: T = _copy(value)
    return copied


def _copy(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return [each if type(each) in _SCALARS else _copy(each) for each in value] if value else []
    if kind is dict:
        return {key: each if type(each) in _SCALARS else _copy(each) for key, each in value.items()} if value else {}
    if kind is tuple:
        return tuple(map(_copy, value))
    if kind in _SCALARS:
        return value
    if isinstance(value, InPlay):
        return _deepened(value.but())
    if not isinstance(value, BaseModel):
        return deepcopy(value)
    return value if value.model_config.get("frozen") else _deepened(value.__copy__())


def _deepened(twin: Any) -> Any:
    """Give a shallow copy its own lists and models."""
    names, changeable = _plan(twin.__class__)
    fields = twin.__dict__
    if len(fields) > len(names):
        for cached in fields.keys() - names:
            del fields[cached]
    for name in changeable:
        if type(fields[name]) not in _SCALARS:
            fields[name] = _copy(fields[name])
    return twin


@cache
def _plan(model: Any) -> tuple[frozenset[str], list[str]]:
    """Return its fields, and those whose values need copying in turn."""
    fields = model.__pydantic_fields__
    changeable = [name for name, field in fields.items() if not _never_changes(field.annotation)]
    return frozenset(fields), changeable


def _never_changes(annotation: Any) -> bool:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _never_changes(arguments[0])
    if origin in (Union, UnionType, tuple):
        return all(map(_never_changes, arguments))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return bool(annotation.model_config.get("frozen"))
    return origin is Literal or (origin is None and annotation in _SCALARS)
