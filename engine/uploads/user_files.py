"""Reading files that players bring, with errors that name the cause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError, model_validator
from pydantic_core import ErrorDetails

from engine.common.faults import problem, said
from engine.common.language import commas, later, sentences, tr
from engine.common.markup import tidy
from engine.common.names import find, hint
from engine.common.refusal import Refusal
from engine.common.stored import Stored
from engine.uploads import code_pages, toml
from engine.uploads.bounds import excesses

M = TypeVar("M", bound=BaseModel)
MAX_BYTES = 256 * 1024
PASTED = later("The pasted text")
"""Once translated, it is the name of an upload that came from a form."""
_SHOWN = 5
_FENCE = re.compile(r"[ \t]*```[\w ]*$")
_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    encoding: str | None = None
    """The code page that its player named, if any."""

    @property
    def zipped(self) -> bool:
        """An .xlsx workbook is a zip archive."""
        return self.content.startswith(b"PK\x03\x04")

    def text(self) -> str:
        check_size(self.name, len(self.content))
        if self.content.startswith(_OFFICE):
            raise Refusal(
                tr("{name} is an old or password-protected Office file. Save it as .xlsx or as text.", name=self.name)
            )
        if self.zipped:
            raise Refusal(
                tr("{name} is a workbook, document or archive, and a plain text file is needed here.", name=self.name)
            )
        return code_pages.decode(self.content, self.name, self.encoding)

    def unfenced(self) -> str:
        """The text or, if it was pasted from a chat, what its code fences hold. Lines keep their numbers."""
        text = _inside_fences(self.text())
        if not text.strip():
            raise Refusal(
                tr("{name} is empty. Check that it was saved or copied whole, and try again.", name=self.name)
            )
        return text

    def toml(self) -> dict[str, Any]:
        if not (data := toml.parse(self.unfenced(), self.name)):
            raise Refusal(
                tr("{name} is empty but for comments. A line that starts with # is not read.", name=self.name)
            )
        return data


def _inside_fences(text: str) -> str:
    before, fence, _ = text.partition("```")
    in_string = '"""' in before or "'''" in before
    lines = text.splitlines()
    if not fence or in_string or not any(map(_FENCE.match, lines)):
        return text
    kept, inside = [], False
    for line in lines:
        if _FENCE.match(line):
            inside = not inside
            kept.append("")
        else:
            kept.append(line.removesuffix("```") if inside else "")
            inside = inside and not line.endswith("```")
    return "\n".join(kept)


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            tr(
                "{name} is {size} KB; the limit is {max_bytes} KB.",
                name=name,
                size=size // 1024 + 1,
                max_bytes=MAX_BYTES // 1024,
            )
        )


class UserTable(Stored):
    """A table that a person typed: its keys may be in any letter case."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if not isinstance(data, dict) or data.keys() <= cls.__pydantic_fields__.keys():
            return data
        keys = _keys(cls)
        spelt = {find(str(key), keys) or key: value for key, value in data.items()}
        if len(spelt) < len(data):
            raise ValueError(tr("a key is given twice, in different spellings"))
        return spelt


def validate(model: type[M], data: object, source: str) -> M:
    """`data` as a `model`, or a refusal that names each entry and key at fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise _refusal(error.errors(), model, data, source) from None


def admit(model: type[M], data: object, source: str) -> M:
    """Like `validate`, for a file that is newly brought: nothing in it may be of unbounded size."""
    admitted = validate(model, data, source)
    if faults := list(excesses(admitted)):
        raise _refusal(faults, model, data, source)
    return admitted


def _refusal(faults: list[ErrorDetails], model: type[BaseModel], data: object, source: str) -> Refusal:
    # A misspelt key also leaves a key missing; the misspelling is the news.
    faults = sorted(faults, key=lambda fault: fault["type"] != "extra_forbidden")
    hinted: set[str] = set()
    lines = [_explain(fault, data, model, hinted) for fault in faults[:_SHOWN]]
    if len(faults) > _SHOWN:
        lines.append(tr("…and {faults} more.", faults=len(faults) - _SHOWN))
    return Refusal("\n".join([tr("{source} was not accepted:", source=source), *lines]))


def _explain(fault: ErrorDetails, data: object, model: type[BaseModel], hinted: set[str]) -> str:
    """`hinted` gathers the hints given, since a list of every key need be read only once."""
    *path, last = fault["loc"] or ("",)
    if fault["type"] == "missing" and isinstance(last, str):
        place, words = _place(path, data), tr("“{key}” is missing.", key=last)
    elif fault["type"] == "extra_forbidden":
        place, key = _place(path, data), tidy(str(last))[:60]
        offered = hint(key, _keys(_model_at(model, path)))
        words = sentences(tr("unknown key “{key}”.", key=key), "" if offered in hinted else offered)
        hinted.add(offered)
    else:
        place, words = _place(fault["loc"], data), problem(fault)
        if fault["input"] != "" and (value := said(fault["input"])):
            words = tr("{problem} (it says {value}).", problem=words, value=value)
        else:
            words = tr("{problem}.", problem=words)
    return f"• {place}{': ' if place else ''}{words}".strip()


def _place(path: Sequence[int | str], data: Any) -> str:
    """Where a fault is, with list entries called by their names."""
    words: list[str] = []
    for key in path:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and key < len(data) else None
            name = data.get(find("name", data)) if isinstance(data, dict) else data
            words[-1:] = [tidy(name)[:60] if name and isinstance(name, str) else f"{''.join(words[-1:])} #{key + 1}"]
        elif isinstance(data, dict) and (written := find(key, data)) is not None:
            data = data[written]
            words.append(tidy(key)[:60])
        # Any other step is the validator's name for one of a field's possible types.
    return commas(words)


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
