"""How often /rule is right, and how fast: python -m tests.benchmarks.lookups"""

import time
from collections import Counter
from pathlib import Path
from statistics import quantiles

from bot.services.lookup import answers

SETS = sorted((Path(__file__).parents[1] / "bot/services/lookup").glob("questions*.txt"))


def questions(path):
    """Each with the entries that answer it, which may be none, and the game of its channel."""
    lines = (line for line in path.read_text().splitlines() if line and not line.startswith("#"))
    rows = ([*line.split(" | "), "-"][:3] for line in lines)
    return [(question, set(ids.split()) - {"none"}, None if game == "-" else game) for question, ids, game in rows]


def score(path, show=False):
    """Shares of the answerable, of all, and of the unanswerable questions, as their names say."""
    tally = Counter()
    for question, wanted, game in questions(path):
        found = answers.index().find(question, game)
        shown = [entry.rule.id for entry in found.shown]
        right = bool(wanted & set(shown))
        tally.update(all=1, answerable=bool(wanted), unanswerable=not wanted, on_screen=right, sure=found.sure)
        tally.update(sure_and_wrong=found.sure and not right, declined=not wanted and (found.doubtful or not shown))
        if show and not right and (wanted or shown):
            print(f"  {question} [{' '.join(wanted)}]: {'SURE ' if found.sure else ''}{' '.join(shown)}")
    return {
        "on screen": tally["on_screen"] / tally["answerable"],
        "sure": tally["sure"] / tally["all"],
        "sure and wrong": tally["sure_and_wrong"] / tally["all"],
        "unanswerable and declined": tally["declined"] / (tally["unanswerable"] or 1),
    }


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
