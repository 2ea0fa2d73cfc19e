"""How often /rule is right, and how fast: python -m tests.benchmarks.lookups"""

import time
from pathlib import Path
from statistics import quantiles

from bot.services.lookup import answers
from tests.support.rule_questions import questions, score

SETS = sorted((Path(__file__).parents[1] / "bot/services/lookup").glob("questions*.txt"))


def main():
    for path in SETS:
        shares = score(path, show=path.name != "questions_fresh.txt")  # Seeing its misses would be tuning on it.
        print(f"{path.name}: " + ", ".join(f"{name} {share:.1%}" for name, share in shares.items()))
    asked = [question for path in SETS for question, _, _ in questions(path)]
    typing = [question[:end] for question in asked for end in range(1, len(question), 7)]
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
