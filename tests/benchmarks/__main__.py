"""`make bench`, or `make bench NAME=load` for one. docs/benchmarks.md gives the method."""

import subprocess
import sys
import time
from pathlib import Path

MINUTES = {
    "large_games": 1,
    "saving": 4,
    "load": 10,
    "limit": 8,
    "burst": 1,
    "large_event": 1,
    "club": 1,
    "pairing": 1,
    "drawing": 1,
    "forecasts": 1,
    "lookups": 1,
    "counting": 3,
    "reading": 2,
    "waiting": 4,
    "opponent": 20,
}


def ticks():
    """How long the processors have worked, and how long a virtual machine's host has kept them waiting."""
    user, nice, system, *_, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return user + nice + system, stolen


def main(names):
    if unknown := [name for name in names if name not in MINUTES]:
        sys.exit(f"There is no benchmark called {unknown[0]}. Choose from: {', '.join(MINUTES)}.")
    for number, name in enumerate(names, 1):
        print(f"[{number}/{len(names)}] {name}, about {MINUTES[name]} min", flush=True)
        before, began = ticks(), time.monotonic()
        subprocess.run([sys.executable, "-u", "-m", f"tests.benchmarks.{name}"], check=True)
        worked, stolen = (now - then for now, then in zip(ticks(), before, strict=True))
        withheld = stolen / (worked + stolen)
        print(f"({time.monotonic() - began:.0f} s; the host withheld {withheld:.0%} of the processor)\n", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(MINUTES))
