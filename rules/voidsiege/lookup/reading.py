"""A question as it is read: a story, an asking part, the commands that it mentions, and the cues that join them."""

from dataclasses import dataclass
from functools import cached_property

from rules.voidsiege.lookup.mentions import MOSTLY_ANSWERS, PEOPLE, SIDES, Mention, mentions
from rules.voidsiege.lookup.phrases import Phrase, is_command, split
from rules.voidsiege.model.commands import standard

_MEAN_LITTLE = {*PEOPLE, ",", "does", "passive", "when", "and", "that", "with", "still", "earlier", "afterwards"}
_MEAN_LITTLE |= {"leftover", "distance", "reach", "sight"}
"""Cues that any question may have."""
_OURS = {"i", "im", "ive", "me", "my", "mine", "we", "us", "our"}
_SUBJECTS = ("me", "enemy", "they")


@dataclass
class Reading:
    phrases: list[Phrase]
    opens: int
    """Where the story ends and the asking begins."""
    mentions: list[Mention]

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
            if name in SIDES:
                return SIDES[name]
            if is_command(name) or name in ("respond", "when", "after", "against", "that"):
                break
        is_his = self.phrases[0].text in ("his", "her") and self.has("it") and not self.has("me", "mine", "us")
        return "enemy" if is_his else None  # "His unit ran, can it shoot?"

    @cached_property
    def is_passive(self) -> bool:
        """Whether it asks what can be done to the subject: "can a Run be Snap Fired?"."""
        suffered = [each for each in self.asking if each.suffered and each.phrase.follows("be", "get")]
        return self.has("may") and any(
            not each.lead & {"when", "after", "while", "against", "that", "and", "then"} for each in suffered
        )

    @cached_property
    def has_two_sides(self) -> bool:
        """Whether it speaks of both players, so that it may matter whose each thing is."""
        ours = {word for each in self.phrases if each.name != "enemy" for word in each.text.split()}
        return bool(ours & _OURS) and (self.has("enemy") or "him" in ours or "his" in ours)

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
        return False if self.has("with-them") else self._are_they_the_enemy(mention)

    def _are_they_the_enemy(self, mention: Mention) -> bool | None:
        """Players say "they" of their own unit and of the enemy's."""
        answers = self.has("respond", "response") or any(
            each.response or each.name in MOSTLY_ANSWERS for each in self.asking
        )
        goes_on = self.has("still", "earlier", "again", "afterwards", "then")
        if self.asker == "they":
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


def _asks_to_get(rest: list[Phrase]) -> bool:
    """Whether "do" begins "do I get a Snap Fire?", which asks for leave."""
    said = [each for each in rest if each.name != "still"]
    return len(said) > 1 and said[0].name in _SUBJECTS and said[1].text == "get"


def _is_own_command(rest: list[Phrase]) -> bool:
    return len(rest) > 1 and rest[0].name == "me" and rest[1].name in standard() and rest[1].name not in MOSTLY_ANSWERS


def _sense(phrase: Phrase, earlier: list[str], rest: list[Phrase]) -> str | None:
    """Settle a word whose meaning rests on its place. None if it means nothing here."""
    last, following = earlier[-1] if earlier else ",", rest[0].name if rest else ","
    match phrase.name:
        case "does" if _asks_to_get(rest):
            return "may"
        case "does" if last in (*_SUBJECTS, "may", "then") or following == ",":  # "He does a Run."
            return "does" if phrase.after in ("i", "we", "you", "he", "they", "it", "my", "his") else None
        case "be":
            return "does" if last == "," or phrase.after in ("it", "that", "i", "there", "my", "their") else "passive"
        case "only" if not {"may", "does"} & {*earlier[-2:]}:  # "He only moved."
            return "only" if following in ("when", "against", "response", "activation", "after", "ones") else None
        case "two" if last == "against":
            return "again" if phrase.text == "second" else "two"
        case "two" if is_command(following) and following not in ("attack", "return-fire"):  # "A second Run."
            return "two" if {"stack", "restriction"} & {*earlier, *(each.name for each in rest)} else "again"
        case "after" if following in (",", "may", "does") and phrase.after != "the":
            return "afterwards"
        case "last" if following in ("attack", "Shoot", "Charge") and last in ("enemy", "they", "mine"):
            return None  # "His last attack."
        case "follow" if is_command(last):  # "Can Shoot follow Run?"
            return "after"
        case "with" if "follow" in earlier:  # "Can I follow Run with Shoot?"
            return "then"
        case "before" if is_command(last) and earlier[-3:-1] == ["may", "me"] and _is_own_command(rest):
            return "then"  # "Can I Run before I Shoot?"
        case "before" if following in (",", "may"):
            return "earlier"
    return phrase.name


def _settled(phrases: list[Phrase]) -> list[Phrase]:
    found: list[Phrase] = []
    units = sorted({each.text for each in phrases if each.name == "unit" and each.follows("my", "our")})
    for at, phrase in enumerate(phrases):
        if phrase.name == "unit" and phrase.text in units[1:]:
            found.append(phrase._replace(name="friend"))  # What one unit has done does not bind another.
        elif name := _sense(phrase, [each.name for each in found], phrases[at + 1 :]):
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
        clauses = [at + 1 for at, name in enumerate(names[: at - 1] if at else []) if name in (",", "and")]
        return next((at for at in reversed(clauses) if names[at] in _SUBJECTS and "earlier" not in names[at:]), 0)
    return at - 1 if at and names[at - 1] in SIDES and names[at + 1] not in PEOPLE else at


def read(question: str) -> Reading | None:
    phrases = _settled(split(question) or [])
    for last, phrase in zip([",", *(each.name for each in phrases)], phrases, strict=False):
        if phrase.text in ("who", "whos", "which") and last not in (*PEOPLE, "friend", "itself"):
            return None  # "Who goes first?" has no yes or no.
    opens = _opening([each.name for each in phrases])
    return Reading(phrases, opens, mentions(phrases)) if phrases and opens is not None else None
