"""Reads a player's question into concepts, and finds the clause that asks."""

import re
from itertools import pairwise

from engine.common.typed_text import normalise
from engine.explain.spelling import capitalised
from rules.nechronica.lookup.question import BACKGROUND, SIDES, Clause, Question, Word, has
from rules.nechronica.lookup.vocabulary import NOTHING, split, stem, vocabulary

_PAUSE = ","
_STRANGE = Word(frozenset(("strange",)))
_CAN, _DOES = Word(frozenset(("can",))), Word(frozenset(("does",)))
_MAY = {"can", "could", "may"}
_OPENERS = {*_MAY, "do", "does", "did", "will", "would", "is", "are", "am", "must"}
_PERMITS = {
    *("allowed", "legal", "able", "possible", "ok", "okay", "fine", "permitted", "usable", "let", "lets", "allow"),
    *("chance", "opportunity"),
}
_SUBJECTS = {"i", "we", "you", "u", "he", "she", "they", "it", "that", "my", "the", "there"}
_OPEN_QUESTIONS = {"what", "whats", "how", "who", "why", "which", "where"}
_BELOW_ZERO = re.compile(r"(?:(?<!\w)-|minus |negative )\d+ ?ap\b|(?:(?<=\bat )|(?<=\bto )|(?<=\bim ))-\d+")
_THIS_COUNT = re.compile(r"\b(?:this|that) (?:same )?count\b(?! as)")
_NUMBERED_COUNT = re.compile(r"\bcount ([1-9]\d?)\b")
_CAN_IN_JAPANESE = re.compile("(でき|出来|使え|使用でき)(る|ます)か?|可能(ですか)?")
_TAGGED = re.compile(r"\b(right|correct|yeah|legal|allowed|ok) ?\?+$")
_DONE_WITH = ("attack", "support", "hinder", "defend", "move", "hinder-move")
_TAKE_AN_OBJECT = ("with", "against", "cancel", "answer", "before", "after", "then", "and", "stack", "ignore")
_VERBS = ("still", "resolve", "hit", "keep", "stack", "before", "double", "refund", "spill", "lose", "cancel", "wrap")
_ENDED = {"gone", "over", "off", "out", "done", "finished"}
_BEFORE_A_NOUN = ("in", "a", "per", "my", "the")
_TABLE_TALK = ("map-area", "range-1", "range-2", "range-3", "same-count")
_MOST_STRANGE = 3


def read(typed: str) -> Question | None:
    """None if it is no yes-or-no question, or if too much of it is not understood."""
    text = normalise(typed).casefold()
    if _CAN_IN_JAPANESE.search(text):
        return _from_japanese(text)
    pieces = filter(None, map(split, re.split(r"[,.;:?!()]| - ", _respelt(text))))
    words = [vocabulary().mend(word) for piece in pieces for word in (*piece, _PAUSE)]
    words = _as_a_question(words) if _TAGGED.search(text) else words
    start = _start_of_asking(words)
    if start is None or _ends_off_topic(words):
        return None
    end = _end_of_asking(words, start)
    if _asks_if_it_ended(words[start:end]):
        return None
    asks_for_a_chance = words[start + 1] == "there" and "before" in words[start:end]  # “Is there a window before…”
    may = words[start] in _MAY or asks_for_a_chance or not _PERMITS.isdisjoint(words[start:end])
    opening = start if words[start] == "must" else start + 1
    told, asked, given = (_concepts(each) for each in (words[:start], words[opening:end], words[end:]))
    if _STRANGE in told + asked + given and not _is_table_talk(typed, words, told + asked + given):
        return None
    if not _is_understood(told + given, asked, may):
        return None
    if told and not (given or has(told, "enemy")) and all("resolve" in word for word in asked) and (may or asked):
        return Question((), (_CAN, *_tidied(told)), (), _STRANGE in told)  # “We both Support, does that work?”
    return Question(_tidied(told), (_CAN if may else _DOES, *_tidied(asked)), _tidied(given), _STRANGE in asked)


def _respelt(text: str) -> str:  # not shown
    """Put into phrases what would be lost with the punctuation, the figures and the soft words."""
    counts = _NUMBERED_COUNT.findall(text)
    text = _NUMBERED_COUNT.sub("same count" if len(counts) > len(set(counts)) else "count", text)
    text = _BELOW_ZERO.sub("negative ap", _THIS_COUNT.sub("same count", text))
    return text.replace("once this ", "already this ").replace("in, first", "in first")


def _as_a_question(words: list[str]) -> list[str]:
    """“Rapids go first, right?” is “do Rapids go first”, and “Hopper at 0 AP, legal?” is “can I…”."""
    *said, tag = (word for word in words if word != _PAUSE)
    if words[:-3].count(_PAUSE) or not said or said[0] in _OPENERS:
        return words
    verb = next((word for word in said if word in _MAY), "can" if tag in _PERMITS else "does")
    return [verb, *(word for word in said if word != verb), _PAUSE]


def _start_of_asking(words: list[str]) -> int | None:
    """A verb such as “can” asks if it opens a clause, or else if it stands ahead of its subject."""
    verbs = [index for index, word in enumerate(words) if word in _OPENERS]
    opening = [index for index in verbs if index == 0 or words[index - 1] == _PAUSE]
    inverted = [index for index in verbs if words[index + 1] in _SUBJECTS and words[index - 1] not in ("i", "to")]
    modal = [index for index in verbs if words[index] in (*_MAY, "does", "do") and words[index - 1] not in _SUBJECTS]
    start = next(iter(opening or inverted or modal), None)
    if start is None or len(opening) > 1 or words[0] in _OPEN_QUESTIONS:
        return None
    lead = words[max(start - 3, 0) : start]
    return None if start not in opening and ("when" in lead[-1:] or _OPEN_QUESTIONS & {*lead}) else start


def _ends_off_topic(words: list[str]) -> bool:
    """An unknown noun at the end, as in “in Doom” or “twice a day”, may be what it is all about."""
    return len(words) > 2 and words[-3] in _BEFORE_A_NOUN and _STRANGE in _concepts(words)[-1:]


def _asks_if_it_ended(words: list[str]) -> bool:
    """An ordinary word turns “is my Support gone” round, though not “is Defend taken off first”."""
    return words[0] in ("is", "are") and not _ENDED.isdisjoint(words) and {"before", "first"}.isdisjoint(words)


def _end_of_asking(words: list[str], start: int) -> int:
    """It ends at a pause or a condition, unless that is inside a phrase such as “more than once”."""
    index = start + 1
    while words[index] != _PAUSE:
        word, length = _longest(words, index)
        if words[index] in vocabulary().conditions and (length == 1 or "battle-end" in word):
            break
        index += length
    return index


def _longest(words: list[str], start: int) -> tuple[Word, int]:
    """The meaning of the longest phrase that starts here, and how many words it takes."""
    known = vocabulary()
    rest = [] if words[start] in known.soft else range(start + 1, len(words))
    places = [start, *(index for index in rest if words[index] not in known.soft)][: known.longest]
    for length in range(len(places), 0, -1):
        if word := known.meaning(tuple(words[index] for index in places[:length])):
            return word, places[length - 1] - start + 1
    if words[start].isdigit():
        return Word(frozenset(("number",))), 1
    return NOTHING if words[start] == _PAUSE else _STRANGE, 1


def _concepts(words: list[str]) -> Clause:
    found, index = [], 0
    while index < len(words):
        word, length = _longest(words, index)
        found.append(word)
        index += length
    return tuple(word for word in found if word != NOTHING)


def _is_table_talk(typed: str, words: list[str], said: Clause) -> bool:
    """Whether it is plainly a player's question: it has a term of play, or a maneuver's long or capitalised name."""
    names = {word.maneuver.title() for word in said}
    has_term = has(said, *_TABLE_TALK) or not vocabulary().table_talk.isdisjoint(map(stem, words))
    return has_term or not names.isdisjoint(capitalised(typed)) or any(" " in name for name in names)


def _is_understood(context: Clause, asked: Clause, may: bool) -> bool:
    """A few strange words do no harm, unless one could be the verb that asks or the thing that is asked about."""
    if _STRANGE in asked[-1:] and has(asked[-2:], *_TAKE_AN_OBJECT):
        return False
    telling = sum(not word.among({*BACKGROUND, "strange"}) or bool(word.maneuver) for word in context + asked)
    if _STRANGE in asked and not ((may or has(asked, *_VERBS)) and asked.count(_STRANGE) < min(telling, _MOST_STRANGE)):
        return False
    return context.count(_STRANGE) <= min(telling, _MOST_STRANGE)


def _tidied(clause: Clause) -> Clause:
    """“Forearm to support” and “support my roll with Forearm” each name one maneuver."""
    words = [word for word in clause if word != _STRANGE]
    words = [
        word for word, then in pairwise([*words, NOTHING]) if not ("me" in word and then.among(("ally", "class-name")))
    ]
    words = [_following(words, at) if word.maneuver == "Follow" else word for at, word in enumerate(words)]
    for kind in [word for word in words if word.maneuver in _DONE_WITH]:
        at = words.index(kind)
        later = (word for word in words[at + 1 :] if not word.among((*SIDES, "with", "roll", "self", "first")))
        beside = [*words[max(at - 1, 0) : at], *list(later)[:1]]
        named = next((each for each in beside if each.maneuver[:1].isupper() and f"@{kind.maneuver}" in each), None)
        if named and not has(words[:at], "answer", "cancel"):
            words[words.index(named)] = Word(named.means | (kind.means & {"away"}), named.maneuver)
            del words[at]
    return tuple(words)


def _following(words: list[Word], at: int) -> Word:
    """“Follow Waltz with Hopper” and “can Hopper follow Waltz” are not about the skill."""
    before, after = ([word for word in each if word.maneuver] for each in (words[:at], words[at + 1 :]))
    if before and after and words[at - 1].maneuver:
        return Word(frozenset(("after",)))
    return Word(frozenset(("then",))) if len(after) > 1 and has(words[at:], "with") else words[at]


def _from_japanese(text: str) -> Question | None:
    """The verb comes last, so “Y after X can” is “can X after Y”, and “Yに X can” is “can X [on] Y”."""
    said = _concepts(split(_CAN_IN_JAPANESE.sub("", text)))
    if _STRANGE in said:
        return None
    if len(said) == 3 and said[1].among(("after", "answer")):
        said = said[::-1]
    elif len(said) == 3 and "cancel" in said[2]:
        said = (said[0], said[2], said[1]) if re.search("で.*を", text) else ()
    elif len(said) == 2 and all(word.maneuver for word in said):
        said = said[::-1] if re.search("[にを](?!使)", text) else ()
    return Question((), (_CAN, *said), ()) if said else None
