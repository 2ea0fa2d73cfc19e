"""Keeping the interpreter's own pauses short."""

import gc
import sys


def settle() -> None:
    """Tune the interpreter once start-up is over, so that the garbage collector skips all that was loaded."""
    gc.freeze()
    gc.set_threshold(5_000, 5, 400)
    # The thread that commits must take the interpreter lock twice, and by default waits 5 ms each time.
    sys.setswitchinterval(0.0005)
