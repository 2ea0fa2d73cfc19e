"""Reading files that players bring, with errors that name the cause."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError, model_validator
from pydantic_core import ErrorDetails

from engine.names import find, hint
from engine.refusal import Refusal
from engine.stored import Stored
from engine.text import tidy

M = TypeVar("M", bound=BaseModel)
MAX_BYTES = 256 * 1024
_SHOWN = 5


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes

    def text(self) -> str:
        check_size(self.name, len(self.content))
        try:
            return self.content.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise Refusal(f"{self.name} is not UTF-8 text. Save it as UTF-8 and try again.") from None

    def toml(self) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(self.text().splitlines()))
        except (ValueError, RecursionError) as error:
            raise Refusal(f"{self.name} is not valid TOML: {tidy(str(error))}.") from None


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"{name} is {size // 1024 + 1} KB; the limit is {MAX_BYTES // 1024} KB.")


class Typed(Stored):
    """A table that a person typed: its keys may be in any letter case."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if not isinstance(data, dict) or data.keys() <= cls.__pydantic_fields__.keys():
            return data
        keys = _keys(cls)
        spelt = {find(str(key), keys) or key: value for key, value in data.items()}
        if len(spelt) < len(data):
            raise ValueError("a key is given twice, in different spellings")
        return spelt


def validate(model: type[M], data: object, source: str) -> M:
    """`data` as a `model`, or a refusal that names each entry and key at fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key also leaves a key missing; the misspelling is the news.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        lines = [_explain(fault, data, model) for fault in faults[:_SHOWN]]
        if len(faults) > _SHOWN:
            lines.append(f"…and {len(faults) - _SHOWN} more.")
        raise Refusal("\n".join([f"{source} was not accepted:", *lines])) from None


def _explain(fault: ErrorDetails, data: object, model: type[BaseModel]) -> str:
    *path, last = fault["loc"] or ("",)
    if fault["type"] == "missing" and isinstance(last, str):
        place, problem = _place(path, data), f"“{last}” is missing."
    elif fault["type"] == "extra_forbidden":
        place, key = _place(path, data), tidy(str(last))[:60]
        problem = f"unknown key “{key}”. {hint(key, _keys(_model_at(model, path)))}"
    else:
        place, problem = _place(fault["loc"], data), fault["msg"].removeprefix("Value error, ").rstrip(".")
        if isinstance(fault["input"], str | int | float):
            problem += f" (it says {tidy(str(fault['input']))[:60] or 'nothing'})"
        problem += "."
    return f"• {place}{': ' if place else ''}{problem}".strip()


def _place(path: Sequence[int | str], data: Any) -> str:
    """Where a fault is, with list entries called by their names."""
    words: list[str] = []
    for key in path:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and key < len(data) else None
            name = data.get(find("name", data)) if isinstance(data, dict) else data
            words[-1:] = [tidy(name)[:60] if isinstance(name, str) else f"{''.join(words[-1:])} #{key + 1}"]
        else:
            data = data.get(find(key, data)) if isinstance(data, dict) else None
            words.append(key)
    return ", ".join(words)


def _keys(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_at(model: type[BaseModel], path: Sequence[int | str]) -> type[BaseModel]:
    for key in path:
        if isinstance(key, str) and key in model.model_fields:
            model = _model_in(model.model_fields[key].annotation) or model
    return model


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
