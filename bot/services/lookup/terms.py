"""Turning a question, or an entry, into the terms that are searched."""

import re
from collections.abc import Mapping
from functools import lru_cache

from engine.common.typed_text import normalise

_FILLER = frozenset(  # not shown
    """a an the is are am was were be been do does did i im me my mine we our you your it its to of in on at for with by
    and or if that this these those there what whats how hows can could may will would should get gets got have has had
    work works mean means happen happens rule rules about explain tell please pls someone something exactly actually
    really just so then s t they them their she her he his as from into between difference any need allowed possible
    like ok okay hey hi wait lol thing things stuff here guys quick question u ur btw wtf um uh but""".split()  # noqa: SIM905
)
_AUXILIARIES = frozenset({"am", "can", "could", "do", "does", "is", "may", "will"})  # not shown
_KANJI, _KATAKANA, _HIRAGANA = "[一-鿿々]", "[ァ-ヺー]", "[ぁ-ゖ]"
_JAPANESE = re.compile(f"(?:{_KANJI}|{_KATAKANA}|{_HIRAGANA})+")
_ASKING = re.compile(
    "(について|(って|とは)(何|なに|なん)?|どう(なる|なり|やって|すれば)|でき(る|ます)|教えて|ください|(ん|の)?です|ます|か$)"
)


def words(text: str, synonyms: Mapping[str, str]) -> list[str]:
    """The English words that carry meaning, with a player's word replaced by the entries' own."""
    return [word for word in re.findall(r"[a-z0-9]+", _plain(text, synonyms)) if word not in _FILLER]


def searched(text: str, synonyms: Mapping[str, str]) -> list[str]:
    """All the terms of a text, English and Japanese."""
    return [*words(text, synonyms), *pairs(text)]


def stems(text: str, synonyms: Mapping[str, str]) -> set[str]:
    return set(map(stem, searched(text, synonyms)))


def phrase(text: str, synonyms: Mapping[str, str]) -> str:
    """The text with its filler, as stems and Japanese characters with a space between each two."""
    pieces = re.findall(r"[a-z0-9]+|\w", _plain(text, synonyms))
    return " ".join(map(stem, pieces))


def _plain(text: str, synonyms: Mapping[str, str]) -> str:
    plain = normalise(text).casefold().replace("'", "").replace("’", "")
    return re.sub(r"[a-z-]+", lambda word: synonyms.get(word[0], word[0]), plain)


def pairs(text: str) -> list[str]:
    """Japanese has no spaces, so each kanji and each two neighbouring characters are a term.

    FTS5's trigram tokenizer would miss the many words of two characters, such as 転倒.
    """
    found = []
    for run in _JAPANESE.findall(_ASKING.sub(" ", normalise(text).strip("?？。 "))):
        found += [run[at : at + 2] for at in range(len(run) - 1)]
        found += re.findall(_KANJI, run)
    return found


def asking_clause(question: str) -> str:
    """The part that asks, without the story before it: “can I Hinder” of “he rolled a 6, can I Hinder”."""
    clauses = re.split("[,.]", question.casefold())
    asking = [place for place, clause in enumerate(clauses) if _AUXILIARIES & set(clause.split()[:1])]
    return " ".join(clauses[max(asking, default=0) :])


def carries_meaning(term: str) -> bool:
    """A pair with hiragana in it is mostly grammar."""
    return re.search(_HIRAGANA, term) is None


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """The word without a plural or a tense. Porter's stemmer goes further, and takes “anime” for “animal”."""
    word = re.sub(r"(?<=..[^s])s$", "", word)
    word = re.sub(r"^([^aeiou][aeiou][^aeiouwxy])(ing|ed)$", r"\1e", word)
    word = re.sub(r"(?<=...)(ing|ed)$|(?<=....)e$", "", word)
    word = re.sub(r"(?<=..)y$", "i", word)
    return re.sub(r"(?<=..)([b-df-hj-np-tv-z])\1$", r"\1", word)
