"""Answers to rules questions, for Discord and the shell alike."""

from functools import cache

from bot.services.lookup import dice_expressions, dice_notation
from bot.services.lookup.ranking import Entry
from bot.services.lookup.search import Found, Index
from engine.common.markup import bold
from engine.common.names import hint
from engine.common.refusal import Refusal
from engine.common.typed_text import split_list
from engine.explain.narration import footnote
from engine.parts.lookups import Rolled
from engine.timing.dice import Roller
from rules import RULESETS

_GLIMPSE = 480
"""Characters of an entry among the closest, so that three fit one message."""


@cache
def index() -> Index:
    entries = {name: ruleset.lookups.entries() for name, ruleset in RULESETS.items()}
    return Index(entries, {name: ruleset.lookups.synonyms() for name, ruleset in RULESETS.items()})


def label(entry: Entry) -> str:
    return f"{entry.rule.title} ({RULESETS[entry.game].title})"


def related(found: Found) -> list[Entry]:
    linked = [index().by_id[each] for each in found.shown[0].rule.see[:4]] if found.sure else []
    others = {each.rule.id: each for each in [*linked, *found.nearest]}
    return [each for each in others.values() if each not in found.shown]


def explain(query: str, found: Found, home: str | None = None) -> str:
    if not found.shown:
        rules = f"The {RULESETS[home].title} rules" if home else "The rules"
        return f"I have no entry that answers “{query}”. {rules} that I know do not cover it, or use other words."
    if found.sure:
        text = _entry(found.shown[0])
        see = [f"See also: {', '.join(each.rule.title for each in related(found))}."] if related(found) else []
        return "\n".join([text, *see, *footnote(text)])
    doubt = (
        "I have no entry for that, so the rules may not cover it" if found.doubtful else "I am not sure which you mean"
    )
    text = "\n\n".join([f"{doubt}. The closest:", *map(_glimpse, found.shown)])
    return "\n".join([text, *footnote(text)])


def _heading(entry: Entry) -> str:
    return f"{bold(entry.rule.title)}{entry.rule.mark} ({RULESETS[entry.game].title})"


def _glimpse(entry: Entry) -> str:
    text = "\n".join(filter(None, [entry.rule.stats, entry.rule.text]))
    if len(text) > _GLIMPSE:
        text = text[:_GLIMPSE].rpartition(" ")[0] + " …"
    return f"{_heading(entry)}\n{text}"


def _entry(entry: Entry) -> str:
    rule = entry.rule
    lines = [_heading(entry), rule.stats, rule.text]
    lines += [rule.older and f"Older edition: {rule.older}", "" if rule.house else f"Source: {rule.source}"]
    return "\n".join(filter(None, lines))


def timing(
    command: str | None, response: str | None, ruleset: str | None, home: str | None, edition: str | None
) -> str:
    """The game is the one named, or else the one that knows these names, preferring the channel's."""
    if response and not command:
        raise Refusal("Give the `command` that is being answered too.")
    names = [*split_list(command, also=">→"), *split_list(response, also=">→")]
    games = [RULESETS[ruleset]] if ruleset else sorted(RULESETS.values(), key=lambda each: each.name != home)
    if names:
        games = [max(games, key=lambda each: sum(map(each.lookups.knows, names)))]
        if unknown := next((name for name in names if not games[0].lookups.knows(name)), None):
            known = [name for each in RULESETS.values() for name in each.lookups.timing_names()]
            raise Refusal(f"“{unknown}” is no command or maneuver of {games[0].title}. {hint(unknown, known)}".strip())
    answers = (
        f"{bold(each.title)}\n{each.lookups.timing(command, response, edition)}"
        for each in games[: 1 if home else None]
    )
    text = "\n\n".join(answers)
    return "\n".join([text, *footnote(text)])


def roll_all(request: dice_notation.Request, roller: Roller, home: str | None) -> tuple[str, list[int]]:
    """The words of a roll, and the total of each repeat."""
    rolls = [_roll_once(request, roller, home) for _ in range(request.repeats)]
    totals = [each.total for each in rolls]
    comment = f" “{request.comment}”" if request.comment else ""
    if request.repeats == 1:
        return f"{request.expression} → {rolls[0].text}{comment}", totals
    lines = [f"Roll {number}: {each.text}" for number, each in enumerate(rolls, 1)]
    return "\n".join([f"{request.expression}, {request.repeats} times{comment}", *lines]), totals


def _roll_once(request: dice_notation.Request, roller: Roller, home: str | None) -> Rolled:
    for each in RULESETS.values():
        if rolled := each.lookups.own_dice(request.expression, roller, home in (None, each.name)):
            return rolled
    return dice_expressions.roll(request.expression, roller, request.repeats)
