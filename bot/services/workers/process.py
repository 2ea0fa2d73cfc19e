"""A worker process: it runs one job after another until its input closes, as it does if the bot dies."""

import importlib
import os
import sys
import traceback
from contextlib import suppress

from bot.services.workers import interpreter, wire
from engine.common.language import catalogue, speaking
from engine.common.patience import OutOfTime
from engine.common.refusal import Refusal
from rules import RULESETS

_GIVES_WAY = 5
"""A worker's priority is this much lower than the bot's, so that a busy processor serves the bot first."""


def main() -> None:
    with suppress(BrokenPipeError, KeyboardInterrupt):
        _serve()


def _serve() -> None:
    jobs, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    _get_ready()
    if hasattr(os, "nice"):
        os.nice(_GIVES_WAY)
    results.write(wire.READY)
    results.flush()
    while header := jobs.read(wire.HEADER):
        results.write(_answer(jobs.read(int.from_bytes(header))))
        results.flush()


def _get_ready() -> None:
    importlib.import_module("engine.render.drawing")
    for ruleset in RULESETS.values():
        ruleset.lookups.timing_names()  # This loads its data.
    for language in filter(None, sys.argv[1].split(",")):
        catalogue(language)
    interpreter.settle()


def _answer(request: bytes) -> bytes:
    """Run one job, and return its result and its error, one of which is None."""
    try:
        language, job, arguments = wire.unpack(request)
        with speaking(language):
            return wire.pack((job(*arguments), None))
    except (Refusal, OutOfTime) as refusal:
        return wire.pack((None, refusal))
    except Exception:
        return wire.pack((None, RuntimeError(f"A worker's job failed:\n{traceback.format_exc()}")))
