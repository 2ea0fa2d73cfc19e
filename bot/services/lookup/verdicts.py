"""The yes or no with which /rule opens, when a game can play the question out."""

from bot.services.lookup import answers
from bot.services.lookup.search import Found
from bot.services.lookup.translations import worded
from engine.common.language import later, sentences, tr
from engine.common.markup import HOUSE, bold
from engine.common.settings import Settings
from engine.explain.narration import footnote
from engine.parts.lookups import Verdict
from rules import RULESETS

_OPENINGS = {True: later("Yes."), False: later("No."), None: later("It depends.")}


def decide(question: str, home: str | None, settings: Settings | None) -> Verdict | None:
    """The verdict of the home game. With no home, there is none if two games both have one."""
    if home:
        return RULESETS[home].lookups.verdict(question, settings)
    given = [verdict for each in RULESETS.values() if (verdict := each.lookups.verdict(question, None))]
    return given[0] if len(given) == 1 else None


def behind(verdict: Verdict, searched: Found) -> Found:
    """The entry that the verdict rests on, with what the search found as runners-up."""
    entry = answers.index().by_id[verdict.rule]
    others = [each for each in [*searched.shown, *searched.nearest] if each.rule.id != verdict.rule]
    return Found([entry], sure=True, nearest=others)


def explain(verdict: Verdict) -> str:
    entry = answers.index().by_id[verdict.rule]
    lines = [
        sentences(bold(tr(_OPENINGS[verdict.yes])) + (HOUSE if verdict.house else ""), verdict.reason),
        tr("I read that as: {understood}", understood=verdict.understood),
        tr("{game} rule: {citation}", game=RULESETS[entry.game].title, citation=worded(entry).citation),
    ]
    return "\n".join([*lines, *footnote("\n".join(lines))])


def warm_up() -> None:
    """Have each game build what it reads questions with, which takes longer than any answer."""
    for question in ("can my orks move after they ran", "can I move?"):  # not shown
        decide(question, None, None)
