"""`make bench`. docs/benchmarks.md gives the method."""

from tests.benchmarks import burst, drawing, load, lookups, pairing, saving

for benchmark in (saving, load, burst, pairing, drawing, lookups):
    print(f"\n{benchmark.__name__}", flush=True)
    benchmark.main()
