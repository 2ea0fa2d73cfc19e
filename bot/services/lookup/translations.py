"""The entries in each language, to be shown and to be searched. Nothing is made until that language is used."""

from functools import cache

from bot.services.lookup import terms
from bot.services.lookup.ranking import Entry
from engine.common.language import ENGLISH, speaking, spoken, tr
from engine.common.rule_entries import Rule
from rules import RULESETS

_JAPANESE = "ja"


def asked_in(question: str) -> str:
    """Return the language in which to search. Japanese is known by its script, whichever language is spoken."""
    if terms.pairs(question):
        return _JAPANESE
    return ENGLISH if spoken() == _JAPANESE else spoken()


def worded(entry: Entry) -> Rule:
    """Return the entry as it is shown."""
    return _entries(entry.game, spoken())[entry.rule.id]


def searchable(game: str, language: str) -> list[Rule]:
    """Return the entries in that language. They keep their English too, since a question may mix in English terms."""
    english = list(_entries(game, ENGLISH).values())
    return english if language == ENGLISH else [_both(rule, _entries(game, language)[rule.id]) for rule in english]


def _both(english: Rule, other: Rule) -> Rule:
    aliases = [name for name in (english.title, *english.aliases) if name != other.title]
    return english.model_copy(
        update={"title": other.title, "aliases": aliases, "text": f"{english.text}\n{other.text}"}
    )


@cache
def _entries(game: str, language: str) -> dict[str, Rule]:
    with speaking(language):
        return {
            rule.id: rule if language == ENGLISH else _translated(rule) for rule in RULESETS[game].lookups.entries()
        }


def _translated(rule: Rule) -> Rule:
    texts = {"title": rule.title, "text": rule.text, "older": rule.older, "source": rule.source}
    return rule.model_copy(update={key: tr(text) for key, text in texts.items() if text})
