"""A typed question boiled down to its commands, who gives each, and the words that join them."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from engine.common.typed_text import normalise
from engine.explain.spelling import Lexicon
from rules.voidsiege.model.commands import data
from rules.voidsiege.model.rule_entries import rules

SNAP_FIRE, COVERING_FIRE = "Snap Fire", "Covering Fire"  # not shown
ONLY_ANSWERS = (COVERING_FIRE, "Intervene")
MOSTLY_ANSWERS = (*ONLY_ANSWERS, SNAP_FIRE, "return-fire", "counter-charge")
_AIMED = ("Shoot", "Charge", "Assault", "attack", SNAP_FIRE)
_PAST = re.compile(r"ed\b|ran\b|\b(shot|dove|dug|went|gone)\b")
_MAX_WORDS = 40
_LONGEST_PHRASE = 8


class Phrase(NamedTuple):
    kind: str
    name: str
    text: str


@dataclass
class Outline:
    signs: str = ""
    """The letters of data/phrases.toml. A command is C, or P if it has been given, or E if the other side gives it."""
    commands: list[str] = field(default_factory=list)
    """One for each C, P and E."""
    past: list[bool] = field(default_factory=list)
    names_enemy: bool = False
    pronoun_asks: bool = False
    """It asks what "it" or "they" can do, and so is about a unit that it has already named."""


@cache
def _vocabulary() -> tuple[re.Pattern[str], list[tuple[str, str]]]:
    """One pattern with a group for each meaning, and the kind and name of each."""
    tables = tomllib.loads(data("phrases.toml"))
    meanings = [(kind, name) for kind in tables for name in tables[kind]]
    groups = (f"(?P<_{at}>{tables[kind][name]})" for at, (kind, name) in enumerate(meanings))
    return re.compile("|".join(groups)), meanings


@cache
def _lexicon() -> Lexicon:
    return Lexicon([data("phrases.toml"), *(f"{each.title} {each.text}" for each in rules().values())])


def _respelt(words: list[str]) -> list[str]:
    """Mend slips, and take a strange plural for a unit's name: "my orks"."""
    pattern, found = _vocabulary()[0], []
    for before, typed in pairwise(["", *words]):
        word = typed if pattern.fullmatch(typed) else _lexicon().mend(typed)
        is_name = before in ("my", "our", "his") and word.endswith("s") and _lexicon().is_strange(word)
        found.append("troops" if is_name and not pattern.fullmatch(word) else word)
    return found


def _phrases(question: str) -> list[Phrase] | None:
    """None if any word is unknown."""
    plain = re.sub("['’]", "", normalise(question).casefold())
    words = re.sub(r"[,.;:?!]+| - ", " , ", re.sub("[+&]", " and ", plain)).replace("-", " ").split()
    if len(words) > _MAX_WORDS:
        return None
    respelt = _respelt(words)
    found = _split(words) or (_split(respelt) if respelt != words else None)
    units = {
        typed
        for before, typed, word in zip(words, words[1:], respelt[1:], strict=False)
        if before in ("my", "our") and Phrase("other", "unit", word) in (found or [])
    }
    return found if len(units) < 2 else None  # What one unit has done does not bind another.


def _split(words: list[str]) -> list[Phrase] | None:
    (pattern, meanings), found = _vocabulary(), []
    while words:
        spans = (" ".join(words[:length]) for length in range(_LONGEST_PHRASE, 0, -1))
        match = next(filter(None, map(pattern.fullmatch, spans)), None)
        if match is None or match.lastgroup is None:
            return None
        found.append(Phrase(*meanings[int(match.lastgroup[1:])], match[0]))
        words = words[len(match[0].split()) :]
    return found


def _is_past(phrase: Phrase) -> bool:
    return bool(_PAST.search(phrase.text))


def _has_been_given(before: list[Phrase], phrase: Phrase) -> bool:
    """Run and Shot look the same in two tenses, so the words before them decide: "has run", "used a shot"."""
    lead = [each.text for each in before[-2:]]
    if {*lead} & {"used", "did", "done", "made", "took", "declared"} or lead[-1:] in (["ive"], ["has"], ["have"]):
        return True
    if phrase.text == "defending" and lead[-1:] in (["is"], ["are"]):
        return True
    return _is_past(phrase) and not ("shot" in phrase.text and {*lead[-1:]} & {"a", "the", "his", "their", "my"})


def _repeats(before: list[Phrase], phrase: Phrase) -> bool:
    """Whether it only names the command that slang has just described: "hunker down and defend"."""
    said = [each for each in before if each.kind != "other"][-2:]
    if len(said) < 2 or said[0].name != phrase.name or said[1].name not in ("&", "W") or _is_past(said[0]):
        return False
    return phrase.text == phrase.name.lower() and phrase.text[:3] not in said[0].text


def _their_side(phrases: list[Phrase], at: int) -> str | None:
    """Players say "they" of their own unit and of the enemy's. None if this one could be either."""
    names = [each.name for each in phrases if each.kind != "other"]
    at = sum(each.kind != "other" for each in phrases[:at])
    asks = names[at - 1 : at] == ["Q"]
    if "with-them" in names:
        return None if "enemy" in names else "me"
    if "enemy" in names:
        return ("me" if asks else None) if {"mine", "us"} & {*names} else "enemy"
    if {"us", "mine"} & {*names[at + 2 : at + 3]}:
        return "enemy"
    if "me" not in names:
        return None if names.count("they") > 1 and {"mine", "us"} & {*names[1:]} - {*names[:2]} else "me"
    if {"r", "v", "o", *MOSTLY_ANSWERS} & {*names} and not {"p", "s"} & {*names}:
        return "enemy"
    if "mine" in names or (asks and not {*_AIMED, "us", "them", "w"} & {*names[:at]} and "s" in names):
        return "me"
    # A unit of one's own is spoken of in the past tense: "if they ran".
    past = any(_is_past(each) for each in phrases if each.kind == "commands")
    return "enemy" if "w" in names and not past and {*_AIMED} & {*names} else None


def _is_suffered(before: list[Phrase], phrase: Phrase, after: list[Phrase]) -> bool:
    """Whether it is done to the speaker's unit: "I got shot", "when charged", "shot at"."""
    if phrase.name not in _AIMED or not _is_past(phrase):
        return False
    if before and (before[-1].name in ("passive", "w") or before[-1].text in ("im", "youre", "theyre")):
        return True
    return bool(after) and after[0].text == "at" and all(each.kind == "signs" for each in after[1:2])


def outline(question: str) -> Outline | None:
    """None if a word is unknown, or it is unclear whose a command is."""
    phrases = _phrases(question)
    if not phrases:
        return None
    found, sides = Outline(), []
    side = asker = None
    for at, phrase in enumerate(phrases):
        before, after = phrases[:at], phrases[at + 1 :]
        if phrase.kind == "signs":
            # "Do" asks nothing in "can I do a Run?" or "he does a Run".
            is_verb = "Q" in found.signs or (side and after and after[0].text in ("a", "an"))
            if phrase.name != "D" or not is_verb:
                found.signs += phrase.name
            side = None if phrase.name in "abwv," else side
            if phrase.name == "Q" and re.search(r"\b(he|they|i|we|you)\b", phrase.text):
                side = asker = "enemy" if re.search(r"\b(he|they)\b", phrase.text) else "me"
        elif phrase.kind == "commands" and _repeats(before, phrase):
            found.signs = found.signs[:-1]
        elif phrase.kind == "commands":
            if _is_suffered(before, phrase, after):
                side = "me" if side == "enemy" else "enemy"
            elif after and after[0].name == "us" and not after[0].text.startswith("one"):
                side = "enemy"
            elif after and after[0].name == "mine" and phrase.name in _AIMED:
                if side == "me":
                    return None
                side = "enemy"
            found.past.append(_has_been_given(before, phrase))
            found.signs += "P" if found.past[-1] else "C"
            found.commands.append(phrase.name)
            sides.append(side)
            side = None
        elif at == 0 and phrase.text in ("is", "are"):
            found.signs += "D"  # "Is Defend resolved first?"
        elif phrase.name in ("me", "mine", "enemy", "they"):
            side = _their_side(phrases, at) if phrase.name == "they" else "enemy" if phrase.name == "enemy" else "me"
            if side is None:
                return None
            found.names_enemy |= side == "enemy"
            if found.signs.endswith("Q") and asker is None:
                asker, found.pronoun_asks = side, phrase.name == "they"
    found.signs = re.sub("(?<=[CPQ])g(?=C)", "", found.signs)  # "Can a unit that shot give Covering Fire?"
    found.signs = re.sub("(?<=[CP])D(?=,*$)", "", found.signs)  # "Does it move before my Intervene does?"
    found.signs = re.sub("A+", "A", found.signs)
    found.signs = re.sub("W(?![CPhu]|p[CP])", "", found.signs)  # "With the same unit" joins nothing.
    whose = iter(sides)
    found.signs = re.sub("[CP]", lambda sign: sign[0] if next(whose) in (None, asker or "me") else "E", found.signs)
    return found
