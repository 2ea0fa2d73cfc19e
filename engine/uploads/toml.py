"""TOML that a player wrote, with errors that name the cause."""

import re
import unicodedata
from typing import Any

import tomli

from engine.common.faults import said
from engine.common.language import tr
from engine.common.markup import tidy
from engine.common.refusal import Refusal

_MAX_DEPTH = 20
_MAX_DOTS = 20_000
_LARGEST = 2**63
_STRINGS_AND_COMMENTS = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_CURLY = "“”„‘’«»「」＂"


def parse(text: str, source: str) -> dict[str, Any]:
    if text.count(".") > _MAX_DOTS:  # The parser takes seconds over many long dotted keys.
        raise Refusal(
            tr("{source} has over {max_dots} dots: its keys are nested too deeply.", source=source, max_dots=_MAX_DOTS)
        )
    lines = text.splitlines()
    try:
        data = tomli.loads("\n".join(lines))
    except tomli.TOMLDecodeError as error:
        raise Refusal(tr("{source} is not valid TOML: {cause}.", source=source, cause=_cause(error, lines))) from None
    except RecursionError:
        raise Refusal(
            tr("{source} is not valid TOML: its keys or lists are nested too deeply.", source=source)
        ) from None
    except ValueError:
        raise Refusal(tr("{source} is not valid TOML: it has a number that is far too large.", source=source)) from None
    _check(data, source, key="", depth=0)
    return data


def _cause(error: tomli.TOMLDecodeError, lines: list[str]) -> str:
    number = min(error.lineno, len(lines))
    line = lines[number - 1]
    syntax = _STRINGS_AND_COMMENTS.sub("", line)
    if any(sign in _CURLY for sign in syntax):
        return tr(
            'line {number} has curly quotes (“ ”). Use straight quotes ("), and turn off smart punctuation',
            number=number,
        )
    for sign in syntax:
        if sign in "\u00a0\u202f\u2007":
            return tr(
                "line {number} has a no-break space, which looks like a space. Retype the spaces on such lines",
                number=number,
            )
        if not sign.isascii() and not unicodedata.category(sign).startswith(("L", "M")):
            name = unicodedata.name(sign, "unknown").lower()
            return tr(
                "line {number} has the character “{sign}” ({name}). Retype it as a plain one, or remove it",
                number=number,
                sign=sign,
                name=name,
            )
    return tr(
        "{msg}, at line {number}, column {colno}: {said}",
        msg=tidy(error.msg)[:200],
        number=number,
        colno=error.colno,
        said=said(line),
    )


def _check(value: object, source: str, key: str, depth: int) -> None:
    """Refuses what Python itself could not print."""
    if depth > _MAX_DEPTH:
        raise Refusal(tr("{source} is not valid TOML: its keys or lists are nested too deeply.", source=source))
    if isinstance(value, dict):
        for name, entry in value.items():
            _check(entry, source, name, depth + 1)
    elif isinstance(value, list):
        for entry in value:
            _check(entry, source, key, depth + 1)
    elif isinstance(value, int) and abs(value) > _LARGEST:
        raise Refusal(
            tr("{source} was not accepted: the number for “{said}” is far too large.", source=source, said=said(key))
        )
