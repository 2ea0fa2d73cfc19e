"""The commands that a question mentions: whose each is, whether it has happened, and whether it is a response."""

import re
from dataclasses import dataclass

from rules.voidsiege.lookup.phrases import Phrase, is_command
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
SIDES = {"me": "me", "mine": "me", "enemy": "enemy", "they": "they"}
PEOPLE = {*SIDES, "it", "us", "them", "with-them", "unit"}

_RESPONSES = {"return-fire": "Shoot", "counter-charge": "Charge"}
_NEW_CLAUSE = {",", "may", "does"}
_NEW_SUBJECT = {*_NEW_CLAUSE, "when", "while", "after", "before", "against"}
_HAS_GIVEN = {"used", "did", "done", "made", "took", "declared", "gave", "called", "ive", "has"}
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


def _is_past(phrase: Phrase, lead: set[str]) -> bool:
    """Run and Shot look the same in two tenses, so the words before them decide: "has run", "a shot"."""
    near = phrase.before[-2:]
    if near == ("used", "to"):
        return False
    if _HAS_GIVEN.intersection(near) or ("earlier" in lead and "may" not in lead):
        return True
    is_noun = phrase.text.endswith("shot") and {*near} & {"a", "the", "his", "their", "one"}
    return bool(_PAST.search(phrase.text)) and not is_noun and not phrase.follows("my")


def _is_suffered(phrase: Phrase, last: str, following: str) -> bool:
    """Whether it is done to the subject: "I got shot", "when charged", "shot at"."""
    if phrase.name not in (*ATTACKS, *ONLY_ANSWERS) or not _PAST.search(phrase.text) or phrase.follows("a", "the"):
        return False
    if last == "passive" or phrase.follows("im", "youre", "theyre", "get", "be", "when", "if"):
        return True
    return phrase.after == "at" and following in (*_NEW_CLAUSE, "and")


class _Scanner:
    """Goes through the phrases in order, and keeps track of whose doing is spoken of."""

    def __init__(self) -> None:
        self.found: list[Mention] = []
        self.side: str | None = None
        self.lead: set[str] = set()
        self.in_clause = False
        """Whether this clause has had a mention."""
        self.responding = False
        """Whether "respond" has been said, and not yet with what."""
        self.responder: str | None = None

    def command(self, phrase: Phrase, at: int, last: str, following: str) -> None:
        name, lead = phrase.name, self.lead
        mention = Mention(_RESPONSES.get(name, name), phrase, at, self.side, lead, _is_past(phrase, lead))
        previous = self.found[-1] if self.found else None
        if self.responding and "with" in lead and not lead & {"unit", "with-them"}:
            mention.side, mention.response, self.responding = self.responder, True, False
        else:
            mention.answered = "against" in lead or ("respond" in lead and not lead & {"when", "with", "after"})
            mention.response = name in _RESPONSES or (last == "response" and not (previous and previous.response))
        if _is_suffered(phrase, last, following):
            mention.side, mention.past, mention.suffered = "me" if self.side == "enemy" else "enemy", False, True
        elif previous and previous.name in MOSTLY_ANSWERS and lead == {"mine"}:
            mention.answered = True  # "Can he Snap Fire my Run?"
        elif previous and name in MOVES and lead == {"us"}:
            mention.side = "me"  # "He fired at my Run."
        elif following == "us" or (mention.is_attack and phrase.after in ("my", "our")):
            is_own = self.side == "me" or (self.side is None and phrase.follows("used"))  # "Used Run on my squad."
            mention.side = "me" if is_own else "enemy"
        if previous and previous.name == SNAP_FIRE and previous.past and name in MOVES and lead <= PEOPLE:
            previous.response = True
        self.found.append(mention)
        self.lead, self.in_clause = set(), True
        if following not in ("and", "then", "with", "us") or name in ROLLS:
            self.side = None

    def cue(self, phrase: Phrase, last: str, following: str) -> None:
        name = phrase.name
        self._follow_subject(name, last)
        if name in _NEW_CLAUSE:
            self.lead, self.responding = set(), False
            self.in_clause &= name != ","
        elif name == "against" and following == "," and len(self.found) == 2:
            self.found[0].answered = True  # "Is a Charge something I can Intervene against?"
        elif name in ("respond", "interrupt"):
            if self.found and (phrase.follows("be") or "something" in phrase.before):
                self.found[-1].answered = True  # "Can a Run be answered?"
            self.responder, self.responding, self.side = self.side, True, None
        elif name == "response" and self.in_clause and self.lead <= {*PEOPLE, "passive"}:
            self._said_of(phrase).response = True
        self.lead.add(name)

    def _follow_subject(self, name: str, last: str) -> None:
        is_object = (is_command(last) and self.found[-1].is_attack) or (self.side and last == "with")
        if name in _NEW_SUBJECT and not (name == "may" and last in SIDES):  # "Do I get to move?"
            self.side = None
        elif name == "them" and last == "wait":
            self.side = "enemy"  # "After I see him move."
        elif name in SIDES and not (name == "mine" and is_object):
            self.side = SIDES[name]

    def _said_of(self, cue: Phrase) -> Mention:
        """Find what "as a response" is said of: in "Advance at the guy shooting me as a response", the first."""
        *earlier, last = self.found
        is_object = earlier and "may" in earlier[-1].lead and last.lead <= {*PEOPLE, "that", "passive"}
        return earlier[-1] if is_object and cue.text.split()[0] in ("as", "in", "back") else last


def _is_said_twice(first: Mention, second: Mention) -> bool:
    """Whether it only names the command that slang has just described: "hunker down and defend"."""
    if first.name != second.name or first.answered:
        return False
    is_slang = not first.past and second.phrase.text[:3] not in first.phrase.text
    return second.lead == {"with"} or (second.lead == {"and"} and is_slang)


def _is_means(first: Mention, second: Mention) -> bool:
    """Whether the second only says how the first is done: "shoot him with Covering Fire", "get away with a Run"."""
    if "with" not in second.lead or not second.lead <= {"with", "them", "us", "enemy", "unit", "mine"}:
        return False
    if second.response:
        return False
    if first.name == "attack" and first.side == "enemy":
        return second.is_attack
    if first.answered or second.past or (second.side not in (None, first.side) and "enemy" not in second.lead):
        return False
    return first.name in ("Move", "Shoot") and first.name in PARTS.get(second.name, ()) and second.name != "Charge"


def mentions(phrases: list[Phrase]) -> list[Mention]:
    scanner, names = _Scanner(), [",", *(each.name for each in phrases), ","]
    for at, phrase in enumerate(phrases):
        if is_command(phrase.name):
            scanner.command(phrase, at, names[at], names[at + 2])
        else:
            scanner.cue(phrase, names[at], names[at + 2])
    found: list[Mention] = []
    for mention in scanner.found:
        if found and _is_means(found[-1], mention):
            found[-1].name = mention.name
        elif not (found and _is_said_twice(found[-1], mention)):
            found.append(mention)
    return found
