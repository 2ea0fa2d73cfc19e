"""Turns a player's question into the few fixed words that the shapes are written in."""

import re
from functools import cache

from engine.common.typed_text import normalise
from engine.explain.spelling import Lexicon
from rules.nechronica.model import catalogue
from rules.nechronica.model.terms import AREAS

_ONE_MANEUVER = re.compile(
    r"\b(?:a|my|one) (?=(?:rapid|support|hinder|defend|(?:check|damage) maneuver) (?:twice|again|more than once)\b)"
)
_SEEN_ROLL = re.compile(
    r"\b(?:after|once) (?:(?:i|we|ive|weve|you|he|they|she|the gm) )?(?:see|sees|seeing|saw|seen|know|knowing) "
    r"(?:what (?:\w+ ){1,2}(?:rolled|rolls|got)|"
    r"(?:the|his|her|their|my|the \w+s) (?:attack )?(?:roll|die|dice|result|number))\b"
)
_NAMED_ASKER = re.compile(r"\b(?:can|could|may) (?:my )?(\w+) (?=still |use |protect |defend |support |hinder |rapid )")
_BELOW_ZERO = re.compile(r"(?:(?<!\w)-|minus |negative )\d+ ?ap\b")
_NOT_ABOUT_PLAY = re.compile(
    r"when (?:can|do|does|is)\b|"
    r"(?:is|are) (?!it |.*\b(?:allowed|legal|able|possible|resolved|"
    r"usable|ok|okay|before|faster|first|lifo|refunded|crit|critical)\b)"
)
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


@cache
def _lexicon() -> Lexicon:
    entries = (f"{each.title} {each.text}" for each in catalogue.rules().values())
    return Lexicon([*_meanings(), *entries, *catalogue.enemies()])


def _respelt(question: str) -> str:
    """Mend slips, and take a strange word in "can Stacy protect" for a sister's name."""
    typed = _plain(_BELOW_ZERO.sub("negative ap", normalise(question).casefold()))  # not shown
    text = " ".join(map(_lexicon().mend, typed.split()))
    text = _NAMED_ASKER.sub(lambda m: "can she " if _lexicon().is_strange(m[1]) else m[0], text)  # not shown
    return _ONE_MANEUVER.sub("same ", _SEEN_ROLL.sub("after the roll", text))  # not shown


def read(question: str) -> str | None:
    """The question in fixed words, or None if it asks nothing or has a word that is not accounted for."""
    text, words = _respelt(question), []
    if _NOT_ABOUT_PLAY.match(text):
        return None
    while text:
        ends = range(min(len(text), _longest()), 0, -1)
        end = next((end for end in ends if text[:end] in _meanings() and not _splits_a_word(text, end)), None)
        if end is None:
            return None
        words.append(_meanings()[text[:end]])
        text = text[end:].lstrip()
    words = _once_each(words)
    if not question.isascii() and words[-1:] == ["can"]:
        words = _from_japanese(question, words)
    asks = "can" in words or bool(re.search(r"[?？]|\b(is it|allowed|legal)\b|解決され", question.casefold()))
    return _in_the_active(" ".join(words)) if asks else None


def _once_each(words: list[str]) -> list[str]:
    """“Forearm to support” and “support with my Forearm” each name one maneuver."""

    def named(found: re.Match[str]) -> str:
        maneuver = catalogue.maneuvers().get(found["name"].replace("_", " "))
        fits = maneuver and any(effect.do == found["kind"] for effect in maneuver.effects)
        return f"@{found['name']}" if fits else found[0]

    kind, name = "@(?P<kind>support|hinder|defend|attack|move)", r"@(?P<name>[A-Z]\S*)"
    text = re.sub(rf"{name} to {kind}(?!\S)", named, " ".join(word for word in words if word != "-"))
    text = re.sub(f"{kind} with {name}", named, text)
    return [word for word in text.split() if word not in ("to", "with")]


def _in_the_active(words: str) -> str:
    """“Can X be hindered” becomes “can I hinder X”. An “and” is kept only between two maneuvers."""
    words = re.sub(r"([@#]\S+|area|spirit|chain|effect|doubler) be ((?:answer |cancel )?)(@\S+)", r"\3 \2\1", words)
    words = re.sub(r"%(\w+) (?:resolve )?before %(\w+)", r"@\1 resolve before @\2", words)
    words = re.sub(r"%(\w+) resolve after %(\w+)", r"@\1 resolve after @\2", words)
    words = re.sub(r"^(ally|enemy) already ", r"already \1 ", words)
    words = re.sub(r"^((?:already )?(@[A-Z]\S*)(?: already| round)* can) \2 twice", r"\1 twice", words)
    words = re.sub(r"\bdeclare (?=@\S+ can )", "", words)
    words = re.sub(r"(@support|@hinder) (?:ally |enemy )?(?:roll )?(?=can )", r"\1 ", words)
    words = re.sub(r"@Protect ally (?=can |then )", "@Protect ", words)
    words = re.sub(r"(@support|@hinder) bonus", r"\1", words)
    words = re.sub("@move dodge @rapid", "@rapid-move dodge", words)
    words = re.sub(r"(@\S+) and (?=@)", r"\1 & ", words)
    return " ".join(word for word in words.split() if word not in ("be", "and"))


def _from_japanese(question: str, words: list[str]) -> list[str]:
    """The verb comes last, so “Y after X can” is “can X after Y”, and “Yに X can” is “can X [on] Y”."""
    said = words[:-1]
    if len(said) == 3 and said[1] in ("after", "answer"):
        return ["can", *reversed(said)]
    if len(said) == 3 and said[2] == "cancel":
        return ["can", said[0], "cancel", said[1]] if re.search("で.*を", question) else ["unclear"]
    if len(said) == 2 and all(word[0] in "@#" for word in said):
        return ["can", *reversed(said)] if re.search("[にを](?!使)|判定は", question) else ["unclear"]
    return ["can", *said]


def _splits_a_word(text: str, end: int) -> bool:
    return bool(re.fullmatch("[a-z0-9]{2}", text[end - 1 : end + 1]))
