"""Answers to rules questions, for Discord and the shell alike."""

from functools import cache

from bot.services.lookup import dice_expressions, dice_notation
from bot.services.lookup.ranking import Entry
from bot.services.lookup.search import Found, Index
from bot.services.lookup.translations import asked_in, searchable, worded
from engine.common.language import noted, sentences, tr
from engine.common.markup import bold
from engine.common.names import hint
from engine.common.refusal import Refusal
from engine.common.typed_text import split_list
from engine.explain.narration import footnote
from engine.parts.lookups import Rolled
from engine.timing.dice import Roller
from rules import RULESETS


def index(question: str = "") -> Index:
    """Return the index for this question's language. Its entries are for searching, and are shown by `worded`."""
    return _index(asked_in(question))


@cache
def _index(language: str) -> Index:
    entries = {name: searchable(name, language) for name in RULESETS}
    return Index(entries, {name: ruleset.lookups.synonyms() for name, ruleset in RULESETS.items()})


def label(entry: Entry) -> str:
    return noted(worded(entry).title, RULESETS[entry.game].title)


def related(found: Found) -> list[Entry]:
    """What else to offer: after a name its cross-references come first, and after a question the runners-up."""
    if not found.shown:
        return []
    linked = [index().by_id[each] for each in found.shown[0].rule.see[:4]] if found.sure else []
    offered = [*linked, *found.nearest] if found.named else [*found.nearest, *linked]
    shown = {each.rule.id for each in found.shown}
    return list({each.rule.id: each for each in offered if each.rule.id not in shown}.values())


def explain(query: str, found: Found, home: str | None = None) -> str:
    if not found.shown:
        if home:
            return tr("The {game} rules that I know do not cover that.", game=RULESETS[home].title)
        return tr("The rules that I know do not cover that.")
    if not found.sure:
        text = "\n\n".join([tr("Which of these do you mean?"), *(_glimpse(query, each) for each in found.shown)])
    elif found.named or _is_list(found.shown[0]):
        text = _entry(found.shown[0], worded(found.shown[0]).text)
    else:
        entry = found.shown[0]
        lead, rest = index(query).lead(query, entry, worded(entry).text)
        text = f"{lead}{entry.rule.mark}\n\n{_entry(entry, rest)}"
    return "\n".join([text, *footnote(text)])


def _is_list(entry: Entry) -> bool:
    """A catalogue's entry is a stat line or a list of parts, which means nothing before its name."""
    return not entry.rule.questions


def _heading(entry: Entry) -> str:
    return noted(bold(worded(entry).title) + entry.rule.mark, RULESETS[entry.game].title)


def _glimpse(query: str, entry: Entry) -> str:
    rule = worded(entry)
    if _is_list(entry):
        gist = rule.stats if "\n" in rule.text else rule.text
    else:
        gist, _ = index(query).lead(query, entry, rule.text)
    return f"{_heading(entry)}\n{gist}"


def _entry(entry: Entry, text: str) -> str:
    rule = worded(entry)
    lines = [_heading(entry), rule.stats, text]
    lines += [
        rule.older and tr("Older edition: {older}", older=rule.older),
        "" if rule.house else tr("Source: {credits}", credits=rule.source),
    ]
    return "\n".join(filter(None, lines))


def timing(
    command: str | None, response: str | None, ruleset: str | None, home: str | None, edition: str | None
) -> str:
    """The game is the one named, or else the one that knows these names, preferring the channel's."""
    if response and not command:
        raise Refusal(tr("Give the `command` that is being answered too."))
    names = [*split_list(command, also=">→"), *split_list(response, also=">→")]
    games = [RULESETS[ruleset]] if ruleset else sorted(RULESETS.values(), key=lambda each: each.name != home)
    if names:
        games = [max(games, key=lambda each: sum(map(each.lookups.knows, names)))]
        if unknown := next((name for name in names if not games[0].lookups.knows(name)), None):
            known = [each.views.shown(name) for each in RULESETS.values() for name in each.lookups.timing_names()]
            missing = tr("“{typed}” is no command or maneuver of {game}.", typed=unknown, game=games[0].title)
            raise Refusal(sentences(missing, hint(unknown, known, shown=str)))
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
    lines = [tr("Roll {number}: {text}", number=number, text=each.text) for number, each in enumerate(rolls, 1)]
    return "\n".join(
        [
            tr(
                "{expression}, {repeats} times{comment}",
                expression=request.expression,
                repeats=request.repeats,
                comment=comment,
            ),
            *lines,
        ]
    ), totals


def _roll_once(request: dice_notation.Request, roller: Roller, home: str | None) -> Rolled:
    for each in RULESETS.values():
        if rolled := each.lookups.own_dice(request.expression, roller, home in (None, each.name)):
            return rolled
    return dice_expressions.roll(request.expression, roller, request.repeats)
