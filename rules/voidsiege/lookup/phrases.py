"""A typed question as the phrases of data/phrases.toml. Words that mean nothing in the game are passed over."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from engine.common.typed_text import normalise
from engine.explain.spelling import Lexicon, capitalised
from rules.voidsiege.model.commands import data
from rules.voidsiege.model.rule_entries import rules

_ARTICLES = ("a", "an", "the")
_OURS = ("my", "our")
_ENDINGS = (("s", ""), ("d", ""), ("es", ""), ("ed", ""), ("ing", "e"), ("ing", ""), ("ies", "y"), ("ied", "y"))
_MAX_WORDS, _MAX_STRANGE = 45, 4


class Phrase(NamedTuple):
    name: str
    text: str
    before: tuple[str, ...]
    """The three words that were typed before it."""
    after: str
    """The word that was typed after it."""

    def follows(self, *words: str) -> bool:
        return bool(self.before) and self.before[-1] in words


class _Vocabulary(NamedTuple):
    meanings: dict[tuple[str, ...], str]
    beginnings: set[tuple[str, ...]]
    words: set[str]
    of_the_game: set[str]
    table_talk: set[tuple[str, ...]]
    lexicon: Lexicon


@cache
def tables() -> dict[str, Any]:
    return tomllib.loads(data("phrases.toml"))


def is_command(name: str) -> bool:
    return name in tables()["commands"]


def _spellings(phrase: str) -> Iterator[tuple[str, ...]]:
    slots = [[*word.rstrip("?").split("/"), *[""] * word.endswith("?")] for word in phrase.split()]
    return (tuple(filter(None, words)) for words in product(*slots))


@cache
def _vocabulary() -> _Vocabulary:
    meanings: dict[tuple[str, ...], str] = {}
    for kind in ("commands", "people", "cues", "other"):
        for name, listed in tables()[kind].items():
            for phrase in listed.split(","):
                for words in _spellings(phrase):
                    meanings.setdefault(words, name)
    known = {word for words in meanings for word in words}
    titles = " ".join(each.title for each in rules().values()).casefold()
    tags = " ".join(re.findall(r"(?<=, )[A-Z][a-z]+", rules()["vs.sr.named-only"].text)).casefold()
    inflected = (word.rstrip("e") + ending for word in _command_words() for ending in ("ed", "ing"))
    return _Vocabulary(
        meanings,
        {words[:length] for words in meanings for length in range(1, len(words) + 1)},
        known,
        set(re.findall("[a-z]{4,}", f"{titles} {tags}")),
        {words for term in tables()["table-talk"].split(",") for words in _spellings(term)},
        Lexicon([*known, *inflected, *(f"{each.title} {each.text}" for each in rules().values())]),
    )


def _command_words() -> list[str]:
    return [name.casefold() for name in tables()["commands"] if name.isalpha() and name.istitle()]


def _stems(word: str) -> list[str]:
    """List the word itself, and then each word of which it could be a plural or a tense."""
    stems = [word.removesuffix(ending) + put for ending, put in _ENDINGS if word.endswith(ending)]
    stems += [stem[:-1] for stem in stems if stem[-2:] == 2 * stem[-1:]]
    return [word, tables()["irregular"].get(word, word), *(stem for stem in stems if len(stem) > 2)]


def _respelt(word: str) -> str:
    vocabulary = _vocabulary()
    if vocabulary.words.intersection(_stems(word)):
        return word
    meant = vocabulary.lexicon.mend(word)
    return meant if vocabulary.words.intersection(_stems(meant)) and word not in tables()["irregular"] else word


def _longest(words: list[str]) -> tuple[str | None, int]:
    """Find the longest phrase that these words begin with: its meaning, and how many words it takes."""
    vocabulary = _vocabulary()
    found: tuple[str | None, int] = None, 1
    begun: list[tuple[str, ...]] = [()]
    for length, word in enumerate(words, 1):
        if word in _ARTICLES:
            continue
        begun = [(*each, stem) for each in begun for stem in dict.fromkeys(_stems(word))]
        begun = [each for each in begun if each in vocabulary.beginnings]
        if not begun:
            break
        found = next(((vocabulary.meanings[each], length) for each in begun if each in vocabulary.meanings), found)
    return found


def _words(question: str) -> list[str]:
    plain = re.sub("['’]", "", normalise(question).casefold())
    plain = re.sub(r'(?<=\d)("|in\b)', " inches ", plain)
    plain = re.sub(r"(?<!\w)\+(?=\d)", " plus", plain)
    return re.findall(r"\w+|;", re.sub(r"[,.;:?!]+| - ", " ; ", re.sub("[+&]", " and ", plain)))


def _guess(word: str, before: tuple[str, ...], after: str) -> str:
    """Judge a word that is in no phrase."""
    vocabulary, last = _vocabulary(), "".join(before[-1:])
    if word.isdigit():
        return "number"
    if not vocabulary.lexicon.is_strange(word):
        return "weighty" if not word.isalpha() or vocabulary.of_the_game.intersection(_stems(word)) else "ordinary"
    if last in _OURS and word.endswith("s"):
        return "unit"  # "My orks."
    is_subject = "can" in before[-2:] and last not in _OURS and after in _command_words()
    is_outsider = is_subject and not word.endswith("s")  # "Can a lawyer defend?", but not "can marines defend?"
    return "weighty" if is_outsider or last == "in" or _is_object(word, before) else "ordinary"  # "In XCOM."


def _is_object(word: str, before: tuple[str, ...]) -> bool:
    """Whether a command is done to it, as in "move house" or "charge my phone", and so may be an everyday verb."""
    verb = next((each for each in reversed(before) if each not in (*_ARTICLES, *_OURS, "to")), "")
    return verb in _command_words() and not word.endswith("ly")


def _is_table_talk(question: str, words: list[str]) -> bool:
    """Whether it is plainly a player's question: it has a term of play, or gives a command its capital."""
    stems = [_stems(word) for word in words]
    terms = (term for at in range(len(words)) for length in (1, 2) for term in product(*stems[at : at + length]))
    return not _vocabulary().table_talk.isdisjoint(terms) or any(map(is_command, capitalised(question)))


def _only_name_the_unit(unlisted: list[Phrase], found: list[Phrase]) -> bool:
    """Whether they only say who gives two commands, as in "can my orks shoot after running"."""
    leads = [[word for word in each.before if word not in _OURS] for each in unlisted]
    return (
        all(each.text.endswith("s") for each in unlisted)
        and all(not lead or lead[-1] in ("can", "could", "may", "do") for lead in leads)
        and len({each.name for each in found if is_command(each.name)}) > 1
    )


def has_strange_word(question: str) -> bool:
    """Whether it has a word that the game does not know, which could be the name of something."""
    vocabulary = _vocabulary()
    words = (_respelt(word) for word in _words(question))
    return any(vocabulary.lexicon.is_strange(word) and vocabulary.words.isdisjoint(_stems(word)) for word in words)


def split(question: str) -> list[Phrase] | None:
    """Return the phrases that mean something, or None if a word that could change the answer is not understood."""
    words = _words(question)
    if len(words) > _MAX_WORDS:
        return None
    words, vocabulary = [_respelt(word) for word in words], _vocabulary()
    found, unlisted, at, strange = [], [], 0, 0
    while at < len(words):
        meaning, length = ("ordinary", 1) if words[at] in _ARTICLES else _longest(words[at:])
        word, before = words[at], tuple(words[max(0, at - 3) : at])
        if meaning is None:
            strange += vocabulary.lexicon.is_strange(word)
            meaning = _guess(word, before, "".join(words[at + 1 : at + 2]))
            if meaning != "number":
                unlisted.append(Phrase(meaning, word, before, ""))
        if meaning == "weighty" or strange > _MAX_STRANGE:
            return None
        text, at = " ".join(words[at : at + length]), at + length
        if meaning != "ordinary":
            found += [Phrase(name, text, before, "".join(words[at : at + 1])) for name in meaning.split("+")]
    if unlisted and not (_is_table_talk(question, words) or _only_name_the_unit(unlisted, found)):
        return None
    return found
