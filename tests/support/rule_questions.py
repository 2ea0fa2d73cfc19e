"""Ask /rule the questions of a labelled file."""

import time
from typing import NamedTuple

from bot.formatting import plain
from bot.services.lookup import answers, verdicts

VERDICTS = {"yes": True, "no": False, "-": None}


class Question(NamedTuple):
    text: str
    game: str | None
    covered: bool
    entries: set[str]
    verdict: bool | None = None


class Reply(NamedTuple):
    question: Question
    text: str
    shown: list[str]
    offered: list[str]
    sure: bool
    verdict: bool | None
    ms: float

    @property
    def right_first(self):
        return bool(self.question.entries & set(self.shown[:1]))

    @property
    def right_offered(self):
        return bool(self.question.entries & {*self.shown, *self.offered})

    @property
    def wrong_verdict(self):
        labelled = self.question.verdict is not None or not self.question.covered
        return labelled and self.verdict not in (None, self.question.verdict)


def questions(path):
    """Read lines such as `question | entries or none | game or - | yes or no`. The last two may be left out."""
    lines = (line for line in path.read_text().splitlines() if line and not line.startswith("#"))
    rows = ([*line.split(" | "), "-", "-"][:4] for line in lines)
    return [
        Question(text, None if game == "-" else game, ids != "none", set(ids.split()) - {"none"}, VERDICTS[verdict])
        for text, ids, game, verdict in rows
    ]


def ask(question, told=True):
    """The reply in the channel of the question's game, or else outside any."""
    home = question.game if told else None
    start = time.perf_counter()
    found = answers.index(question.text).find(question.text, home)
    if verdict := verdicts.decide(question.text, home, None):
        found = verdicts.behind(verdict, found)
    text = verdicts.explain(verdict) if verdict else answers.explain(question.text, found, home)
    ms = 1000 * (time.perf_counter() - start)
    shown, offered = ([each.rule.id for each in entries] for entries in (found.shown, answers.related(found)))
    return Reply(question, plain(text), shown, offered, found.sure, verdict.yes if verdict else None, ms)
