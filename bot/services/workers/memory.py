"""Keeping the garbage collector's pauses short."""

import gc


def settle() -> None:
    """Call once start-up is over. What was loaded stays for good, and nearly all else is freed as it is dropped."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)
