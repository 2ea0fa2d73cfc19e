"""How often /rule is right, and how fast: python -m tests.benchmarks.lookups [--misses] [FILE...]

A file has lines such as `can I defend after I ran | vs.cmd.defend vs.cmd.run | voidsiege | yes`.
Each is asked twice: as outside a game's channel, and with its game.
"""

import argparse
import time
from pathlib import Path
from statistics import median, quantiles

from bot.services.lookup import answers, verdicts
from bot.services.workers import interpreter
from tests.support.rule_questions import ask, questions

FOLDER = Path(__file__).parents[1] / "bot/services/lookup"


def share(results):
    return f"{sum(results)}/{len(results)} ({sum(results) / len(results):.0%})" if results else "none asked"


def report(replies):
    covered = [each for each in replies if each.question.covered]
    yes_or_no = [each for each in replies if each.question.verdict is not None]
    figures = {
        "with a verdict": share([each.verdict is not None for each in yes_or_no]),
        "wrong verdicts": sum(each.wrong_verdict for each in replies),
        "off-topic admitted": share([not each.shown for each in replies if not each.question.covered]),
        "wrongly called off-topic": share([not each.shown for each in covered]),
        "right entry first": share([each.right_first for each in covered]),
        "right entry shown or on a button": share([each.right_offered for each in covered]),
        "sure and wrong": share([each.sure and not each.right_first for each in replies]),
        "median words": median(len(each.text.split()) for each in covered or replies),
        "p99": f"{quantiles([each.ms for each in replies], n=100, method='inclusive')[98]:.1f} ms",
    }
    for name, figure in figures.items():
        print(f"  {name}: {figure}")


def list_misses(replies):
    for each in replies:
        if each.wrong_verdict or (not each.right_first if each.question.covered else each.shown):
            wanted, got = " ".join(sorted(each.question.entries)), " ".join(each.shown)
            print(f"    {'WRONG VERDICT ' * each.wrong_verdict}{each.question.text} [{wanted}]: {got}")
        elif each.question.verdict is not None and each.verdict is None:
            print(f"    no verdict: {each.question.text}")


def time_autocomplete(texts):
    times = []
    for typed in (text[:end] for text in texts for end in range(1, len(text), 7)):
        start = time.perf_counter()
        answers.index(typed).complete(typed, None)
        times.append(1000 * (time.perf_counter() - start))
    print(f"autocomplete: p99 {quantiles(times, n=100)[98]:.1f} ms of {len(times)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true", help="list them; not for a set that is to stay unseen")
    arguments = parser.parse_args()
    answers.index()  # The bot does all three at launch.
    verdicts.warm_up()
    interpreter.settle()
    for path in arguments.files or sorted(FOLDER.glob("questions*")):
        asked = questions(path)
        for told in (False, True):
            print(f"{path.name}, {len(asked)} questions, {'with' if told else 'without'} the game")
            replies = [ask(question, told) for question in asked]
            report(replies)
            if arguments.misses:
                list_misses(replies)
    if not arguments.files:
        time_autocomplete([question.text for question in asked])


if __name__ == "__main__":
    main()
