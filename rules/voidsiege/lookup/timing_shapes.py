"""Questions about when and how a command is declared: late, twice, only in response, or as a Charge."""

from rules.voidsiege.lookup.leave_shapes import ANY, RESPONDING, whole
from rules.voidsiege.lookup.mentions import MOSTLY_ANSWERS, MOVES, ROLLS
from rules.voidsiege.lookup.questions import (
    Activates,
    AnswersLate,
    AnswersTwice,
    Carries,
    Question,
)
from rules.voidsiege.lookup.reading import Reading


def answers_late(reading: Reading) -> Question | None:
    cues = (*RESPONDING, *ANY, "wait", "after", "then", "before", "first", "crits", "damage")
    if not reading.has("may") or not reading.has_only(*cues):
        return None
    begun = [each for each in reading.mentions if each.name in ROLLS]
    rest = [each for each in reading.mentions if each.name not in (*ROLLS, "attack") and each.side != "enemy"]
    if {each.name for each in reading.mentions} == {"Intervene", "Charge", "Move"}:
        begun = [each for each in reading.mentions if each.name == "Move" and "with" not in each.lead]
        rest = [each for each in reading.mentions if each.name == "Intervene"]
    if reading.has("wait") and not begun:
        begun = [
            each for each in reading.mentions if "wait" in each.lead and each.name in MOVES and each.side == "enemy"
        ]
    waits = reading.has("wait") and (bool(begun) or reading.has("happen", "crits", "damage"))
    after = reading.names.index("after") if reading.has("after") else None
    if not waits and not any(each.past or (after is not None and after < each.at) for each in begun):
        return None
    if any("before" in each.lead for each in begun) or any(each.side == "me" for each in begun):
        return None
    if len(rest) == 1 and (rest[0].name in ("Defend", *MOSTLY_ANSWERS) or reading.has("respond", "response")):
        return AnswersLate(rest[0].command)
    return AnswersLate("Defend") if not rest and reading.has("respond", "response") else None


def must_answer_early(reading: Reading) -> Question | None:
    """Read "do I have to declare Defend before he rolls?"."""
    if not reading.has("must") or not reading.has_only("must", "before", "respond", "response", "happen", "wait"):
        return None
    if len(reading.mentions) not in (1, 2):
        return None
    *given, begun = reading.mentions
    if "before" not in begun.lead or begun.side == "me":
        return None
    if given and (given[0].name in ("Defend", *MOSTLY_ANSWERS) or given[0].response):
        return AnswersLate(given[0].command, must_be_early=True) if begun.name in (*ROLLS, *MOVES) else None
    return AnswersLate("Defend", must_be_early=True) if not given and reading.has("respond", "response") else None


def only_answers(reading: Reading) -> Question | None:
    """Read "is Defend only a response?"."""
    if len(reading.mentions) != 1 or not reading.has("only", "must") or not reading.has("response"):
        return None
    if reading.has("enemy", "when") or not reading.has_only("only", "must", "response", "may", "work"):
        return None
    name = reading.mentions[0].name
    return Activates(name, never=True) if name in ("Defend", "Ditch", *MOSTLY_ANSWERS) else None


def answers_twice(reading: Reading) -> Question | None:
    if not reading.has("may") or not reading.has_only(*RESPONDING, *ANY, "two", "both", "again", "friend", "together"):
        return None
    answered = [each for each in reading.mentions if reading.is_foreign(each) or "same" in each.phrase.before[-1:]]
    given = [each for each in reading.mentions if each not in answered]
    if any(each.past or each.at < reading.opens for each in given):
        return None
    original = whole(answered) if answered else "Shoot"
    if len(given) == 2 and answered and "and" in given[1].lead and given[0].name != given[1].name:
        if {each.name for each in given} in ({"Move", "Shoot"}, {"Run", "Shoot"}):
            return None  # That could be one Advance or Assault.
        return AnswersTwice(original) if original else None
    several = reading.has("two", "both") and (answered or reading.has("respond", "response"))
    is_repeated = reading.has("again") and reading.has("respond", "response") and not given
    one_command = is_repeated and (bool(answered) or reading.names[-1] == "unit")
    if not answered and len(given) == 1 and given[0].is_attack and given[0].phrase.before[-2:] == ("to", "one"):
        answered, given = given, []
    if {"two", "both"} & {*reading.names[reading.find("against") or len(reading.names) :]}:
        return None  # "Can I Defend against two attacks?"
    if len(given) < 2 and original and (several or one_command) and (answered or not given):
        return AnswersTwice(original) if answered or one_command or reading.has("against") else None
    return None


def carries(reading: Reading) -> Question | None:
    if len(reading.mentions) != 2 or not reading.has("may", "carry") or not reading.has_only("may", "carry", "stack"):
        return None
    first, second = reading.mentions
    if first.past or second.past or first.at < reading.opens or second.lead & {"that", "when", "and"}:
        return None
    if first.side == "enemy" or first.response or first.answered:
        return None
    if first.name == "Charge" and second.lead & {"with", "carry"}:
        return Carries(second.command)
    joined = (
        second.lead & {"carry"}
        or (reading.has("stack") and "with" in second.lead)
        or second.phrase.before[-1] == "to"
        or {"as", "into"} & {*second.phrase.before}
    )
    return Carries(first.command) if second.name == "Charge" and joined else None
