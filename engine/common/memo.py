"""Working something out once for each position. A prompt's words, its buttons and any orders all ask the same."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

Question = TypeVar("Question", bound=Callable[..., Any])
_held: ContextVar[tuple[object, dict[Hashable, Any]] | None] = ContextVar("held", default=None)


@contextmanager
def unchanging(state: object) -> Iterator[None]:
    """A promise that this state is only read meanwhile. Outside one, and for any copy, nothing is remembered."""
    held = _held.get()
    token = _held.set(held if held and held[0] is state else (state, {}))
    try:
        yield
    finally:
        _held.reset(token)


def is_unchanging(state: object) -> bool:
    held = _held.get()
    return held is not None and held[0] is state


def once_per_position(question: Question) -> Question:
    """For a function of a state and of hashable arguments. Its callers must not change what it returns."""

    @wraps(question)
    def remembering(state: object, *arguments: Hashable) -> Any:
        held = _held.get()
        if held is None or held[0] is not state:
            return question(state, *arguments)
        answers, key = held[1], (question, *arguments)
        if key not in answers:
            answers[key] = question(state, *arguments)
        return answers[key]

    return cast(Question, remembering)
