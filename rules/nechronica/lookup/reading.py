"""Turns a player's question into the few fixed words that the shapes are written in."""

import difflib
import re
from functools import cache

from engine.common.typed_text import normalise
from rules.nechronica.model import catalogue
from rules.nechronica.model.terms import AREAS

_ONE_MANEUVER = re.compile(
    r"\b(?:a|my|one) (?=(?:rapid|support|hinder|defend|(?:check|damage) maneuver) (?:twice|again|more than once))"
)
_NOT_ABOUT_PLAY = re.compile(r"when (?:can|do|does|is)\b|(?:is|are) (?!it |.*(?:allowed|legal|able|possible|resolved))")
"""“Is Hopper an Action” would otherwise be read as using one on the other."""


def _plain(typed: str) -> str:
    return " ".join(re.findall(r"[\w&]+", normalise(typed).casefold().replace("'", "")))


@cache
def _meanings() -> dict[str, str]:
    meanings = {_plain(area): f"^{area}" for area in AREAS}
    for maneuver in catalogue.maneuvers().values():
        for spelling in filter(None, (maneuver.name, maneuver.japanese, *maneuver.aliases)):
            meanings.setdefault(_plain(spelling), "@" + maneuver.name.replace(" ", "_"))
    for word, phrases in catalogue.data("asking").items():
        meanings |= {_plain(phrase): word for phrase in phrases.split("|")}
    return meanings


@cache
def _longest() -> int:
    return max(map(len, _meanings()))


def read(question: str) -> str | None:
    """The question in fixed words, or None if it asks nothing or has a word that is not accounted for."""
    text, words = _ONE_MANEUVER.sub("same ", _plain(question)), []  # not shown
    if _NOT_ABOUT_PLAY.match(text):
        return None
    while text:
        ends = range(min(len(text), _longest()), 0, -1)
        end = next((end for end in ends if text[:end] in _meanings() and not _splits_a_word(text, end)), None)
        if end is None:
            typed, _, rest = text.partition(" ")
            if not (meant := _mistyped(typed)):
                return None
            text = f"{meant} {rest}".strip()
            continue
        words.append(_meanings()[text[:end]])
        text = text[end:].lstrip()
    if not question.isascii() and words[-1:] == ["can"]:
        words = _from_japanese(question, words)
    asks = "can" in words or bool(re.search(r"[?？]|\b(is it|allowed|legal)\b|解決され", question.casefold()))
    return _in_the_active(" ".join(word for word in words if word != "-")) if asks else None


def _mistyped(word: str) -> str | None:
    """Only a long name of a maneuver is mended, since a slip in any other word could change the question."""
    names = [name for name, meaning in _meanings().items() if meaning[0] == "@" and name[0] == word[0]]
    close = difflib.get_close_matches(word, names, 1, 0.9) if len(word) >= 6 else []
    return close[0] if close else None


def _in_the_active(words: str) -> str:
    """“Can X be hindered” becomes “can I hinder X”. An “and” is kept only between two maneuvers."""
    words = re.sub(r"([@#]\S+|area|spirit|chain|effect) be ((?:answer |cancel )?)(@\S+)", r"\3 \2\1", words)
    words = re.sub(r"(@\S+) and (?=@)", r"\1 & ", words)
    return " ".join(word for word in words.split() if word not in ("be", "and"))


def _from_japanese(question: str, words: list[str]) -> list[str]:
    """The verb comes last, so “Y after X can” is “can X after Y”, and “Yに X can” is “can X [on] Y”."""
    said = [word for word in words[:-1] if word != "-"]
    if len(said) == 3 and said[1] in ("after", "answer"):
        return ["can", *reversed(said)]
    if len(said) == 3 and said[2] == "cancel":
        return ["can", said[0], "cancel", said[1]] if re.search("で.*を", question) else ["unclear"]
    if len(said) == 2 and all(word[0] in "@#" for word in said):
        return ["can", *reversed(said)] if re.search("[にを](?!使)|判定は", question) else ["unclear"]
    return ["can", *said]


def _splits_a_word(text: str, end: int) -> bool:
    return bool(re.fullmatch("[a-z0-9]{2}", text[end - 1 : end + 1]))
