"""Jobs and their results as bytes, between the bot and its own worker processes."""

import io
import pickle
from typing import Any

from engine.common.refusal import Refusal
from engine.game import snapshot
from engine.game.ruleset import AnyRuleset, Ruleset
from engine.game.state import Game
from rules import RULESETS

HEADER = 8
"""Bytes that give the length of what follows."""
READY = b"."
"""A worker sends this first, to say that it has started."""
_STATES = {type(ruleset.new_state()) for ruleset in RULESETS.values()}


def pack(value: object) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.tell().to_bytes(HEADER) + buffer.getvalue()


def unpack(body: bytes) -> Any:
    return pickle.loads(body)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Games go as JSON, which is several times quicker for the event loop than pickling their models."""
        if isinstance(value, Ruleset):
            return _ruleset, (value.name,)
        if isinstance(value, Game):
            return snapshot.load, (_ruleset(value.ruleset), snapshot.dump(value))
        if type(value) in _STATES:
            return type(value).model_validate_json, (value.model_dump_json(),)
        if isinstance(value, Refusal):
            return _blank, (type(value),), vars(value)
        return NotImplemented


def _ruleset(name: str) -> AnyRuleset:
    return RULESETS[name]


def _blank(kind: type[Refusal]) -> Refusal:
    return kind.__new__(kind)
