"""A question as the commands that it mentions, whose each is, and the cues that join them."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from rules.voidsiege.lookup.phrases import Phrase, split, tables
from rules.voidsiege.model.commands import COVERING_FIRE, SNAP_FIRE

ONLY_ANSWERS = (COVERING_FIRE, "Intervene")
MOSTLY_ANSWERS = (*ONLY_ANSWERS, SNAP_FIRE)
MOVES = ("Move", "Run", "Overrun")
ROLLS = ("dice", "lock", "wound")
ATTACKS = ("Shoot", "Advance", "Assault", "Charge", "attack", SNAP_FIRE)
PARTS = {
    "Advance": ("Move", "Shoot"),
    "Assault": ("Move", "Run", "Shoot"),
    "Charge": ("Move",),
    "Run": ("Move",),
    "Overrun": ("Move", "Run"),
    "Ditch": ("Move",),
    "Intervene": ("Move",),
    SNAP_FIRE: ("Shoot",),
    COVERING_FIRE: ("Shoot",),
}
"""The words that players use for the parts of a command."""

_RESPONSES = {"return-fire": "Shoot", "counter-charge": "Charge"}
_SIDES = {"me": "me", "mine": "me", "enemy": "enemy", "they": "they"}
_PEOPLE = {*_SIDES, "it", "us", "them", "with-them", "unit"}
_NEW_SUBJECT = {",", "may", "does", "when", "while", "after", "before", "against"}
_MEAN_LITTLE = {*_PEOPLE, ",", "does", "be", "passive", "when", "and", "that", "with", "still", "earlier", "afterwards"}
"""Cues that any question may have."""
_PAST = re.compile(r"ed\b|ran\b|\b(shot|dove|dug|went)\b")


@dataclass(eq=False)
class Mention:
    name: str
    phrase: Phrase
    at: int
    side: str | None
    """It is "me", "enemy" or "they", as the question has it."""
    lead: set[str]
    """The cues since the last mention or the start of the clause."""
    past: bool = False
    response: bool = False
    suffered: bool = False
    """It is done to the subject: "I got shot"."""
    answered: bool = False
    """Something is to be done in response to it."""

    @property
    def command(self) -> str:
        return "Shoot" if self.name in ("attack", *ROLLS) else self.name

    @property
    def is_attack(self) -> bool:
        return self.name in ATTACKS or self.name.startswith("Charge")


@dataclass
class Reading:
    phrases: list[Phrase]
    opens: int
    """Where the story ends and the asking begins."""
    mentions: list[Mention] = field(default_factory=list)

    @cached_property
    def names(self) -> list[str]:
        return [each.name for each in self.phrases]

    @cached_property
    def cues(self) -> set[str]:
        return {name for name in self.names if not is_command(name)}

    @property
    def asking(self) -> list[Mention]:
        return [each for each in self.mentions if each.at >= self.opens]

    @cached_property
    def asker(self) -> str | None:
        """Whose doing is asked about: "he" in "can he respond?"."""
        if self.is_passive:
            return next(each.side for each in self.asking if each.suffered)
        for name in self.names[self.opens :]:
            if name in _SIDES:
                return _SIDES[name]
            if is_command(name) or name in ("respond", "when", "after", "against", "that"):
                break
        return None

    @cached_property
    def is_passive(self) -> bool:
        """Whether it asks what can be done to the subject: "can a Run be Snap Fired?"."""
        suffered = [each for each in self.asking if each.suffered and each.phrase.before[-1:] in (("be",), ("get",))]
        return self.has("may") and any(
            not each.lead & {"when", "after", "while", "against", "that", "and", "then"} for each in suffered
        )

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def find(self, *cues: str) -> int | None:
        """Find the first of these cues in the asking part."""
        return next((at for at, name in enumerate(self.names) if name in cues and at >= self.opens), None)

    def has_only(self, *cues: str) -> bool:
        """Whether these account for every cue that could change the answer."""
        return self.cues <= {*cues, *_MEAN_LITTLE}

    def is_foreign(self, mention: Mention) -> bool | None:
        """Whether the other side gives it. None if "they" could be either side."""
        asker, side = self.asker or "me", mention.side
        if self.is_passive and not mention.suffered:
            return side != asker
        if mention.answered or side in (None, asker):
            return mention.answered
        if "they" not in (side, asker):
            return True
        if "enemy" in (side, asker):
            return True if side == "enemy" else None
        if self.has("with-them"):
            return False
        answers = self.has("respond", "response") or any(
            each.response or each.name in MOSTLY_ANSWERS for each in self.asking
        )
        goes_on = self.has("still", "earlier", "again", "afterwards", "then")
        if asker == "they":
            aimed = self.names[mention.at + 1 : mention.at + 2] == ["them"]
            aimed = aimed and (mention.is_attack or mention.phrase.after == "at")
            if goes_on and not aimed:
                return False
            if goes_on and "earlier" not in self.cues:
                return None
            return not goes_on and (aimed or (answers and not mention.past) or self.names[-1] == "us")
        if not self.has("earlier") and (answers or (mention.is_attack and not mention.past)):
            return True
        return False if goes_on and self.has("earlier") else None


def is_command(name: str) -> bool:
    return name in tables()["commands"]


def _asks_to_get(rest: list[Phrase]) -> bool:
    """Whether "do" begins "do I get a Snap Fire?", which asks for leave."""
    said = [each for each in rest if each.name != "still"]
    return len(said) > 1 and said[0].name in ("me", "enemy", "they") and said[1].text == "get"


def _tidied(phrases: list[Phrase]) -> list[Phrase]:
    """Settle the words whose meaning rests on their place."""
    found: list[Phrase] = []
    units = {each.text for each in phrases if each.name == "unit" and each.before[-1:] in (("my",), ("our",))}
    for at, phrase in enumerate(phrases):
        name, last = phrase.name, found[-1].name if found else ","
        following = phrases[at + 1].name if at + 1 < len(phrases) else ","
        if name == "does" and _asks_to_get(phrases[at + 1 :]):
            name = "may"
        elif name == "be":
            name = "does" if last == "," or phrase.after in ("it", "that", "i", "there", "my", "their") else "passive"
        elif name == "does" and (last in ("me", "enemy", "they", "may", "then") or following == ","):
            if phrase.after not in ("i", "we", "you", "he", "they", "it", "my", "his"):
                continue  # "He does a Run."
        elif name == "only" and last != "may" and not {"may", "does"} & {each.name for each in found[-2:]}:
            if following not in ("when", "against", "response", "activation", "after", "ones"):
                continue  # "He only moved."
        elif (
            name == "two"
            and is_command(following)
            and following not in ("attack", "return-fire")
            and "stack" not in {each.name for each in phrases}
        ):
            if last != "against" and not any(each.name == "restriction" for each in phrases):
                name = "again"  # "A second Run."
        elif name == "two" and phrase.text == "second" and last == "against":
            name = "again"
        elif name == "after" and following in (",", "may", "does"):
            name = "afterwards"
        elif name == "before" and following in (",", "may"):
            name = "earlier"
        elif name == "unit" and len(units) > 1 and phrase.text in units and phrase.text != min(units):
            name = "friend"  # What one unit has done does not bind another.
        found.append(phrase._replace(name=name))
    while found and found[-1].name == ",":
        found.pop()
    return found


def _opening(names: list[str]) -> int | None:
    """Find where the asking begins. A question that asks at its end, "..., is that legal?", is all asking."""
    at = next((at for at, name in enumerate(names) if name in ("may", "does")), 0)
    if at and names[at - 1] == "when":
        return None  # "When can I shoot?"
    if all(name in _MEAN_LITTLE or name in ("may", "work") for name in names[at:]):
        return 0
    return at - 1 if at and names[at - 1] in _SIDES and names[at + 1] not in _PEOPLE else at


def _is_past(phrase: Phrase, lead: set[str]) -> bool:
    """Run and Shot look the same in two tenses, so the words before them decide: "has run", "a shot"."""
    if phrase.before[-2:] == ("used", "to"):
        return False
    if {*phrase.before[-2:]} & {"used", "did", "done", "made", "took", "declared", "gave", "called", "ive", "has"}:
        return True
    if "earlier" in lead and "may" not in lead:
        return True
    is_noun = phrase.text.endswith("shot") and {*phrase.before[-2:]} & {"a", "the", "his", "their", "one"}
    return bool(_PAST.search(phrase.text)) and not is_noun and phrase.before[-1:] != ("my",)


def _is_suffered(phrase: Phrase, last: str, following: str) -> bool:
    """Whether it is done to the subject: "I got shot", "when charged", "shot at"."""
    if (
        phrase.name not in (*ATTACKS, *ONLY_ANSWERS)
        or not _PAST.search(phrase.text)
        or phrase.before[-1:] in (("a",), ("the",))
    ):
        return False
    if (
        phrase.before[-1:] in (("im",), ("youre",), ("theyre",), ("get",), ("be",), ("when",), ("if",))
        or last == "passive"
    ):
        return True
    return phrase.after == "at" and following in (",", "may", "does", "and")


def _responds(found: list[Mention], cue: Phrase) -> Mention:
    """Find what "as a response" is said of, which in "Advance at the guy shooting me as a response" is the first."""
    last = found[-1]
    is_object = len(found) > 1 and "may" in found[-2].lead and last.lead <= {*_PEOPLE, "that", "passive"}
    return found[-2] if is_object and cue.text.startswith(("as ", "in ", "back")) else last


def _mentions(phrases: list[Phrase]) -> list[Mention]:
    found: list[Mention] = []
    names = [",", *(each.name for each in phrases), ","]
    side: str | None = None
    responder: str | None = None
    lead: set[str] = set()
    responding = False
    for at, phrase in enumerate(phrases):
        last, name, following = names[at : at + 3]
        if is_command(name):
            mention = Mention(_RESPONSES.get(name, name), phrase, at, side, lead, _is_past(phrase, lead))
            if responding and "with" in lead and "unit" not in lead and "with-them" not in lead:
                mention.side, mention.response, responding = responder, True, False
            else:
                mention.answered = "against" in lead or ("respond" in lead and not lead & {"when", "with", "after"})
                mention.response = name in _RESPONSES or (last == "response" and not (found and found[-1].response))
            if _is_suffered(phrase, last, following):
                mention.side, mention.past, mention.suffered = "me" if side == "enemy" else "enemy", False, True
            elif last == "mine" and found and found[-1].name in MOSTLY_ANSWERS and lead == {"mine"}:
                mention.answered = True
            elif name in MOVES and last == "us" and lead == {"us"} and found:
                mention.side = "me"  # "He fired at my Run."
            elif following == "us" or (mention.is_attack and phrase.after in ("my", "our") and side != "me"):
                mention.side = "enemy"
            found.append(mention)
            if found[:-1] and found[-2].name == SNAP_FIRE and name in MOVES and lead <= _PEOPLE and found[-2].past:
                found[-2].response = True
            side, lead = side if following in ("and", "then", "with", "us") and name not in ROLLS else None, set()
            continue
        if name in _NEW_SUBJECT:
            side = None
        if name in (",", "may", "does"):
            lead, responding = set(), False
        if name == "them" and last == "wait":
            side = "enemy"  # "After I see him move."
        if name in _SIDES and not (
            name == "mine" and ((is_command(last) and found[-1].is_attack) or (side and last == "with"))
        ):
            side = _SIDES[name]
        if name == "respond" and found and (phrase.before[-1:] == ("be",) or "something" in phrase.before):
            found[-1].answered = True  # "Can a Run be answered?"
        if name in ("respond", "interrupt"):
            responder, responding, side = side, True, None
        if (
            name == "response"
            and found
            and lead <= {*_PEOPLE, "passive"}
            and "," not in names[found[-1].at + 1 : at + 1]
        ):
            _responds(found, phrase).response = True
        lead.add(name)
    return found


def _is_said_twice(first: Mention, second: Mention) -> bool:
    """Whether it only names the command that slang has just described: "hunker down and defend"."""
    if first.name == second.name and second.lead == {"with"} and not first.answered:
        return True
    if first.name != second.name or first.past or not second.lead or not second.lead <= {"and", "with"}:
        return False
    return second.phrase.text[:3] not in first.phrase.text and not first.answered


def _is_means(first: Mention, second: Mention) -> bool:
    """Whether the second only says how the first is done: "shoot him with Covering Fire", "get away with a Run"."""
    if "with" not in second.lead or not second.lead <= {"with", "them", "us", "enemy", "unit", "mine"}:
        return False
    if first.name == "attack" and not second.response and second.is_attack and first.side == "enemy":
        return True
    if first.answered:
        return False
    if (
        second.response
        or second.past
        or second.side not in (None, first.side, "enemy" if "enemy" in second.lead else None)
    ):
        return False
    return first.name == "attack" or (
        first.name in ("Move", "Shoot") and first.name in PARTS.get(second.name, ()) and second.name != "Charge"
    )


def read(question: str) -> Reading | None:
    phrases = _tidied(split(question) or [])
    opens = _opening([each.name for each in phrases])
    if not phrases or opens is None:
        return None
    reading = Reading(phrases, opens)
    for mention in _mentions(phrases):
        last = reading.mentions[-1] if reading.mentions else None
        if last and _is_means(last, mention):
            last.name = mention.name
        elif not (last and _is_said_twice(last, mention)):
            reading.mentions.append(mention)
    return reading
