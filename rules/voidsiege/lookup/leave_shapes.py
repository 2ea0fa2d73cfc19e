"""Questions that ask for leave: may a command follow another, answer another, or be given at this timing?"""

from dataclasses import replace
from typing import Literal

from rules.voidsiege.lookup.mentions import MOSTLY_ANSWERS, MOVES, ONLY_ANSWERS, PARTS, ROLLS, Mention
from rules.voidsiege.lookup.questions import (
    Activates,
    Answers,
    AnswersLate,
    Follows,
    Point,
    Question,
)
from rules.voidsiege.lookup.reading import Reading
from rules.voidsiege.lookup.timing_answers import charge_by
from rules.voidsiege.model.commands import SNAP_FIRE

RESTRICTIONS = ("Run", "Shoot", "Defend")
_CARRIERS = ("Move", "Advance", "Assault")
RESPONDING = ("respond", "response", "against", "against-it", "trigger")
_FOLLOWING = (
    "follow",
    "after",
    "then",
    "first",
    "again",
    "next-turn",
    "last-turn",
    "activation",
    "restriction",
    "token",
    "both",
)
ANY = ("may", "declare", "in-range", "give", "work", "happen", "act")


def whole(mentions: list[Mention]) -> str | None:
    """Name the one command that all of these describe: "he advances and shoots me"."""
    names = {each.name for each in mentions} - {"attack", *ROLLS}
    if "Charge" in names and len(names) == 2:
        other = next(each for each in mentions if each.name in names - {"Charge"})
        if other.name in _CARRIERS and (other.name != "Move" or "with" in other.lead):
            return charge_by(other.name)
    fitting = [name for name in names if names <= {name, *PARTS.get(name.split(" (")[0], ())}]
    return fitting[0] if fitting else "Shoot" if mentions and not names else None


def _is_held(reading: Reading, mention: Mention) -> bool:
    """Run, Shoot and Defend each give the restriction of their own name, so holding it is like having given them."""
    return reading.names[mention.at + 1 : mention.at + 2] in (["restriction"], ["token"])


def _asked(reading: Reading) -> Mention | None:
    """Find the command for which leave is asked."""
    found: Mention | None = None
    for each in reading.asking:
        is_setting = each.lead & {"after", "when", "while", "that"} and not (each.response and "with" in each.lead)
        if reading.is_foreign(each) is not False or is_setting or _is_held(reading, each):
            continue
        goes_on = found and (
            found.past or (each.lead & {"then", "and", "still"} and not each.past) or "then" in each.lead
        )
        if found is None or goes_on:
            found = each
    return found


def _is_aimed_at(asked: Mention, other: Mention) -> bool:
    """Whether the other is what the target does: "snap fire a running unit", "shoot a unit that ran"."""
    is_anyones = other.side is None and {"when", "unit"} <= other.lead and not other.past
    if is_anyones and (asked.response or asked.name in MOSTLY_ANSWERS) and "it" not in asked.lead:
        return True  # "When a unit moves, can I Snap Fire?"
    if other.at < asked.at or not (asked.is_attack or asked.name in ONLY_ANSWERS):
        return False
    return not other.lead & {
        "with",
        "with-them",
        "after",
        "when",
        "while",
        "then",
        "and",
        "me",
        "mine",
        "it",
        "they",
        "earlier",
    }


def _asks_leave(reading: Reading) -> bool:
    is_bare = not reading.has("does") and reading.has("then", "after", "again", "still", "response")
    first = next((each.name for each in reading.asking), None)
    works = reading.has("work") and (first in MOSTLY_ANSWERS or (reading.has("response") and first != "Ditch"))
    if not (reading.has("may") or is_bare or works) or any(each.name in ROLLS for each in reading.mentions):
        return False
    return reading.has_only(*RESPONDING, *_FOLLOWING, *ANY, "friend", "itself") and not reading.has("trigger")


def may(reading: Reading) -> Question | None:
    asked = _asked(reading)
    if not _asks_leave(reading) or (asked and reading.names[asked.at + 1 :][:2] in (["first"], ["first", "when"])):
        return None
    others = [each for each in reading.mentions if each is not asked]
    foreign = [each for each in others if reading.is_foreign(each) or (asked and _is_aimed_at(asked, each))]
    own = [each for each in others if each not in foreign]
    if any(reading.is_foreign(each) is None for each in own):
        return None
    holds = any(_is_held(reading, each) and each.name in RESTRICTIONS for each in own)
    if reading.has("restriction", "token") and not holds:
        return None
    if _answers_a_response(reading, own, foreign):
        return Point("chain")
    if own:
        return _after_own(reading, asked, own, foreign)
    if foreign:
        return _answers(reading, asked, foreign)
    if asked and reading.has("friend"):
        return _by_a_friend(reading, asked) if _responder(reading, asked) == "Friend" else None
    return _alone(reading, asked) if asked else None


def _after_own(reading: Reading, asked: Mention | None, own: list[Mention], foreign: list[Mention]) -> Follows | None:
    """Read a question in which the unit has given commands of its own."""
    if reading.has("friend") and not (asked and asked.name in ONLY_ANSWERS and foreign):
        return None
    if asked is None:
        return _follows(reading, own[0], own[0], []) if len(own) == 1 and reading.has("again") and not foreign else None
    if asked.past and not own[0].past and own[0].at < asked.at and "and" in asked.lead:
        return None  # "I want to Run but they moved" tells it backwards.
    # In "I defended against his attack" and "he ran and I snap fired", the enemy's command is over.
    told = all(each.at < reading.opens for each in foreign)
    if told and own[0].past and all(each.answered for each in foreign):
        foreign = []
    elif told and own[-1].name in MOSTLY_ANSWERS and all(each.name in MOVES for each in foreign):
        foreign = [each for each in foreign if each.at > own[-1].at]
    if asked.name == "Charge" and own[0].lead == {"with"} and own[0].name in _CARRIERS and not own[0].past:
        asked, own = replace(asked, name=charge_by(own[0].name)), own[1:]
    if "after" in {cue for each in foreign if own[0].at < each.at < asked.at for cue in each.lead}:
        return None  # In "can I Run after I am charged and Move?", the last command is not the one asked about.
    if len(own) == 1:
        return _follows(reading, own[0], asked, foreign)
    if len(own) != 2 or own[1].lead - {"and", "then", "earlier", "unit", "me", "they"}:
        return None
    if command := whole(own):  # "They assaulted and shot."
        return _follows(reading, next((each for each in own if each.command in command), own[0]), asked, foreign)
    earlier, later = (_follows(reading, each, asked, foreign) for each in own)
    return replace(later, also=earlier.first) if earlier and later else None


def _answers_a_response(reading: Reading, own: list[Mention], foreign: list[Mention]) -> bool:
    names = reading.names
    if reading.has("activation"):
        return False
    if (
        own
        and foreign
        and own[0].is_attack
        and own[0].at < foreign[0].at < reading.opens
        and foreign[0].name in ("Defend", *ONLY_ANSWERS)
    ):
        return reading.find("against", "against-it") is not None
    if not foreign:
        story = [name for name in names[: reading.opens] if name in ("enemy", "respond", "response")]
        if story[:2] == ["enemy", "respond"] and reading.has("against-it"):
            return True
        last = [name for name in names if name not in ("enemy", "they", "mine", "unit")][-2:]
        is_passive = names[-3:] == ["response", "respond", "against"]
        return not own and (is_passive or last in (["against", "response"], ["respond", "response"]))
    pointed = reading.has("against", "against-it") or reading.find("respond", "response") is not None
    if any(each.response for each in foreign):
        return pointed or not own
    return pointed and [each.name for each in foreign] == [SNAP_FIRE] and any(each.name in MOVES for each in own)


def _responder(reading: Reading, asked: Mention | None) -> Literal["Target", "Friend"] | None:
    friend, itself = reading.find("friend"), reading.find("itself")
    end = asked.at if asked else len(reading.names)
    if friend is not None and (friend < end or "with" in reading.names[friend - 2 : friend]):
        return "Friend"
    return "Target" if itself is not None and (itself < end or "sel" in reading.phrases[itself].text) else None


def _answers(reading: Reading, asked: Mention | None, foreign: list[Mention]) -> Question | None:
    original, by = whole(foreign), _responder(reading, asked)
    if original is None or reading.has("again", "next-turn", "last-turn", "both", "first"):
        return None
    if reading.find("activation") is not None:
        return None
    if reading.has("activation") and original == SNAP_FIRE:
        return Point("snap-answered", commands=(asked.command if asked else "Defend",))
    said = reading.has(*RESPONDING) or bool(asked and asked.response)
    if asked is None and any(each.lead & {"earlier", "happen", "after"} for each in foreign):
        return None
    if asked is None:
        return Answers(original, None, by) if reading.has("respond", "response") else None
    first, response = foreign[0], asked.command
    declared = {"declares", "declared"} & {*first.phrase.before}
    if "after" in first.lead and not (declared or asked.response or (response == SNAP_FIRE and original in MOVES)):
        return None
    if not said and response not in MOSTLY_ANSWERS:
        # "He ran, can I shoot him?" may be about the next activation.
        is_under_way = first.is_attack or (original in MOVES and (declared or not first.past))
        if response == "Charge" or not is_under_way or (not first.lead and first.at > asked.at):
            return None
    is_over = any(each.lead & {"earlier", "happen"} or each.phrase.after == "already" for each in foreign)
    if is_over and not declared:
        return AnswersLate(response) if said else None  # "He already moved, can I respond now?"
    if not said and reading.has("earlier"):
        return None
    if by is None and reading.has("friend") and (response not in MOSTLY_ANSWERS or "friend" in first.lead):
        return None  # Which unit gives it decides the answer.
    if by is None and response in ONLY_ANSWERS and "it" in asked.lead:
        return None
    if by == "Friend" and response == "Shoot":
        return None  # That is what players call Covering Fire.
    if {each.name for each in foreign} == {"attack"} and response in ("Intervene", SNAP_FIRE):
        return None  # The attack could be a Charge.
    return Answers(original, response, by)


def _follows(reading: Reading, first: Mention, second: Mention, foreign: list[Mention]) -> Follows | None:
    original = whole(foreign)
    if "attack" in (first.name, second.name) or reading.has("itself"):
        return None
    if foreign and not (foreign[0].is_attack or (second.name == SNAP_FIRE and original in MOVES)):
        return None
    if foreign and not foreign[0].lead and foreign[0].at > second.at:
        return None  # "Can I shoot the charging unit after running?"
    if foreign and (original in (None, SNAP_FIRE) or foreign[0].response or second.name == "Charge"):
        return None
    repeats = any(each.name == "again" and each.text != "again" for each in reading.phrases)
    if repeats and first.name != second.name:
        return None  # "Can I shoot twice after running?"
    is_over = first.past or first is second or reading.has("after", "then", "afterwards", "still", "earlier", "first")
    is_over = is_over or _is_held(reading, first) or "that" in first.lead
    pair = {first.name, second.name}
    if not is_over and "and" in second.lead:
        # "Can I advance and shoot?" and "run and charge" may each mean one command.
        if pair & {"Charge"} or (pair & {"Advance", "Assault"} and second.name == "Shoot"):
            return None
    elif not is_over and first.at > second.at and "if" not in first.phrase.before:
        return None  # "Can I move when I Defend?" is about one command.
    elif not is_over and ("when" not in first.lead or second.name in MOSTLY_ANSWERS or first.is_attack):
        return None
    is_mine = first.past or first.side or first.name == second.name or reading.has("still", "then", "earlier")
    as_response = second.response or second.name in ONLY_ANSWERS or bool(foreign)
    if as_response and not (is_mine or _is_held(reading, first) or first.phrase.text.endswith("ing")):
        return None  # "Can I intervene after a charge?" is hardly about one's own Charge.
    next_turn = reading.find("next-turn") is not None or reading.has("last-turn")
    if reading.has("next-turn") and not next_turn:
        next_turn = reading.names.index("next-turn") > first.at
    return Follows(first.command, second.command, as_response, next_turn, original=original)


def _by_a_friend(reading: Reading, asked: Mention) -> Question | None:
    if asked.command == "Shoot" or not (asked.response or asked.name in ONLY_ANSWERS) or reading.has(*_FOLLOWING):
        return None
    return Answers({"Intervene": "Charge", SNAP_FIRE: "Move"}.get(asked.name, "Shoot"), asked.command, "Friend")


def _alone(reading: Reading, asked: Mention) -> Question | None:
    """Read a question that names one command."""
    name = asked.command
    if asked.name == "attack" or reading.has("after", "then", "first", "both", "last-turn"):
        return None
    if reading.has("again"):
        return None if reading.has("against", "itself") else _follows(reading, asked, asked, [])
    if reading.has("itself"):
        by = _responder(reading, asked)
        return Answers("Charge" if name == "Intervene" else "Shoot", name, by) if by and name in ONLY_ANSWERS else None
    if reading.has("activation"):
        return None if asked.response or reading.has("respond", "enemy") else Activates(name)
    said = asked.response or reading.has("response")
    return Answers(None, name) if said and not reading.has("against", "earlier", "when", "enemy") else None
