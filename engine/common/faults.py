"""Plain words for what a model found wrong with a value. The validator's own wording is never shown."""

import re

from pydantic_core import ErrorDetails

from engine.common.language import later, listing, tr, trn
from engine.common.markup import tidy

_SHOWN = 60
_PROBLEMS = {
    "missing": later("it is missing"),
    "extra_forbidden": later("it is not known"),
    "greater_than": later("it must be more than {gt}"),
    "greater_than_equal": later("it must be at least {ge}"),
    "less_than": later("it must be less than {lt}"),
    "less_than_equal": later("it must be at most {le}"),
    "int_parsing_size": later("that number is far too large"),
    "finite_number": later("it must be an ordinary number"),
    "string_too_short": later("it cannot be empty"),
    "string_too_long": later("it is too long: the limit is {max_length} characters"),
    "too_long": later("it has too many entries: at most {max_length} are allowed"),
    "literal_error": later("it must be {expected}"),
    "enum": later("it must be {expected}"),
    "union_tag_invalid": later("{discriminator} must be one of {expected_tags} (it says {tag:.60})"),
    "union_tag_not_found": later("{discriminator} is missing"),
    "value_error": "{error}",
    "json_invalid": later("it is not complete JSON"),
}
# The other faults are told by the first word of their type, as in `int_parsing` and `int_type`.
_KINDS = {
    "int": later("a whole number"),
    "float": later("a number"),
    "bool": later("on or off (true or false in a file)"),
    "string": later("text"),
    "list": later("a list in [square brackets]"),
    "tuple": later("a list in [square brackets]"),
    "dict": later("a table of keys and values"),
    "model": later("a table of keys and values"),
}


def problem(fault: ErrorDetails) -> str:
    """What is wrong, as a clause with no full stop, such as “it must be at most 6”."""
    kind = fault["type"]
    details = {key: _spelt(value) for key, value in fault.get("ctx", {}).items()}
    if kind == "too_short":
        return trn("it needs at least {n} entry", "it needs at least {n} entries", fault["ctx"]["min_length"])
    if "expected" in details:  # The validator has joined them in English.
        details["expected"] = listing(re.findall(r"'[^']*'|-?\d+", details["expected"]), "or")
    if kind in _PROBLEMS:
        return tr(_PROBLEMS[kind], **details).rstrip(".。")
    if wanted := _KINDS.get(kind.partition("_")[0]):
        return tr("it must be {wanted}", wanted=tr(wanted))
    return tr("it is not the kind of value that belongs there")


def said(value: object) -> str:
    """A single value as its writer would know it, cut short. A list or a table gives an empty string."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) >= 10**_SHOWN:
        return tr("a huge number")
    if isinstance(value, str | int | float):
        return tidy(_spelt(value))[:_SHOWN] or tr("nothing")
    return ""


def _spelt(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
