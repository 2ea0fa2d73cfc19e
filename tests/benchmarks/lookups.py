"""How often /rule is right, and how fast: python -m tests.benchmarks.lookups"""

import time
from pathlib import Path
from statistics import quantiles

from bot.services.lookup import answers

SETS = sorted((Path(__file__).parents[1] / "bot" / "lookup").glob("questions*.txt"))


def questions(path):
    rows = (line.split(" | ") for line in path.read_text().splitlines() if line and not line.startswith("#"))
    return [(question, wanted.split()) for question, wanted in rows]


def score(path, show=False):
    """The shares answered rightly, and with a right entry among the first three. No channel hints at the game."""
    first = top = 0
    for question, wanted in questions(path):
        found = answers.index().find(question)
        ids = [entry.rule.id for entry in [*found.answers, *found.nearest]]
        right = any(each in wanted for each in ids[: len(found.answers)])
        first, top = first + right, top + any(each in wanted for each in ids[:3])
        if show and not right:
            print(f"  {question}: {'' if found.answers else 'no answer; '}{' '.join(ids[:3])}")
    return first / len(questions(path)), top / len(questions(path))


def main():
    for path in SETS:
        print("{}: first {:.0%}, top three {:.0%}".format(path.name, *score(path, show=True)))
    asked = [question for path in SETS for question, _ in questions(path)]
    typing = [question[:end] for question in asked for end in range(1, len(question), 3)]
    for name, act, inputs in (
        ("lookup", lambda text: answers.explain(text, answers.index().find(text)), asked * 5),
        ("autocomplete", lambda text: answers.index().complete(text, None), typing),
    ):
        times = []
        for text in inputs:
            start = time.perf_counter()
            act(text)
            times.append(1000 * (time.perf_counter() - start))
        print(f"{name}: p99 {quantiles(times, n=100)[98]:.1f} ms of {len(times)}")


if __name__ == "__main__":
    main()
