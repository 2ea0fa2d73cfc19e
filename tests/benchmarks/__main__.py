"""`make bench`. docs/benchmarks.md gives the method."""

import subprocess
import sys
from pathlib import Path


def ticks():
    """How long the processors have worked, and how long a virtual machine's host has kept them waiting."""
    user, nice, system, *_, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return user + nice + system, stolen


for name in ("saving", "load", "burst", "pairing", "drawing", "forecasts", "reading", "opponent", "lookups"):
    before = ticks()
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
    worked, stolen = (now - then for now, then in zip(ticks(), before, strict=True))
    print(f"({name}: the host withheld {stolen / (worked + stolen):.0%} of the processor time asked for)\n", flush=True)
