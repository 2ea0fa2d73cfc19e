"""Keeping the interpreter's own pauses short."""

import gc
import sys


def settle() -> None:
    """Call once start-up is over. What was loaded stays for good, and nearly all else is freed as it is dropped."""
    gc.freeze()
    gc.set_threshold(5_000, 5, 400)
    # The thread that commits must take the interpreter lock twice, and by default waits 5 ms each time.
    sys.setswitchinterval(0.0005)
