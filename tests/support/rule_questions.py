"""Score /rule against a file of labelled questions."""

from collections import Counter

from bot.services.lookup import answers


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
