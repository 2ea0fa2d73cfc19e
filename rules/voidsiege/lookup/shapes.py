"""Which yes-or-no question a player has asked. A shape is taken only if it accounts for every cue."""

from rules.voidsiege.lookup import japanese, leave_shapes, order_shapes, timing_shapes, topics
from rules.voidsiege.lookup.leave_shapes import RESTRICTIONS, whole
from rules.voidsiege.lookup.mentions import MOSTLY_ANSWERS, MOVES, ONLY_ANSWERS
from rules.voidsiege.lookup.phrases import has_strange_word
from rules.voidsiege.lookup.questions import (
    Answers,
    AnswersTwice,
    Cancels,
    Follows,
    Point,
    Question,
    Resolves,
    Restricts,
    Stacks,
    StopsCriticals,
)
from rules.voidsiege.lookup.reading import Reading, read
from rules.voidsiege.model.commands import SNAP_FIRE

_GENERAL_POINTS = (
    "again",
    "chain",
    "discard",
    "responds-again",
    "response-first",
    "response-costs",
    "refund",
)
_GUARDS = ("Defend", "Ditch")
_STOPS = ("cancel", "protect", "immune", "ignore", "clear")
_RESPONDING = ("respond", "response", "against")


def question_in(question: str) -> Question | None:
    if asked := japanese.read(question):
        return asked
    reading = read(question)
    if reading is None:
        return None
    shapes = (
        topics.topic,
        _stacks,
        _criticals,
        _restricts,
        _triggers,
        _blocked,
        _cancels,
        _goes_on,
        _protects,
        _escapes,
        timing_shapes.answers_late,
        timing_shapes.must_answer_early,
        timing_shapes.only_answers,
        timing_shapes.answers_twice,
        timing_shapes.carries,
        order_shapes.precedes,
        order_shapes.resolves,
        leave_shapes.may,
    )
    asked = next(filter(None, (shape(reading) for shape in shapes)), None)
    return None if asked and _leaves_a_gap(asked) and has_strange_word(question) else asked


def _leaves_a_gap(asked: Question) -> bool:
    """Whether it takes "any command" for what may have been named by a word that was passed over."""
    if isinstance(asked, Point):
        return not asked.commands and asked.fact in _GENERAL_POINTS
    return isinstance(asked, AnswersTwice) or (isinstance(asked, Answers) and None in (asked.original, asked.response))


def _stacks(reading: Reading) -> Question | None:
    cues = (
        "stack",
        "then",
        "number",
        "into-cover",
        "reinforced",
        "cover",
        "may",
        "two",
        "both",
        "itself",
        "stat",
        "together",
        "give",
        "while",
        "again",
        "work",
        "happen",
        "protect",
        "applies",
    )
    names = [*dict.fromkeys(each.name for each in reading.mentions), *["cover"] * reading.has("cover")]
    if reading.has_two_sides or not reading.has_only(*cues) or not names or not {*names} <= {*_GUARDS, "cover"}:
        return None
    if len(names) == 2 and (reading.has("stack") or ("cover" in names and _gets_cover(reading))):
        return Stacks(*names)
    is_bare = reading.names[-1] == "stack" and "plus2" not in reading.phrases[-1].text  # "Does Defend stack?"
    is_doubled = len(reading.mentions) == 2 or reading.has("two", "itself", "again") or is_bare
    return Stacks(names[0], names[0]) if len(names) == 1 and reading.has("stack") and is_doubled else None


def _gets_cover(reading: Reading) -> bool:
    """Whether it asks for the bonus, and not for leave to be in cover."""
    return reading.has("work", "happen", "give") or any(
        each.name == "cover" and (each.after == "bonus" or "get" in each.before) for each in reading.phrases
    )


def _criticals(reading: Reading) -> Question | None:
    cues = ("crits", "through", "may", "against", "happen", "work", "after", "while")
    guards = [each for each in reading.mentions if each.name in _GUARDS]
    attacks = {each.command for each in reading.mentions if each not in guards}
    if not reading.has("crits") or len(guards) != 1 or not attacks <= {"Shoot", SNAP_FIRE}:
        return None
    guard, stops = guards[0], reading.find(*_STOPS)
    if not reading.has_only(*cues, *_STOPS, *_RESPONDING):
        return None
    if guard.side != "enemy" and any(each.name == "crits" and {*each.before[-2:]} & {"my"} for each in reading.phrases):
        return None  # A guard does nothing to its own side's criticals.
    if guard.name == "Ditch" and reading.has("respond", "response"):
        return Point("ditch-too-late") if stops is not None and attacks and not _is_later(reading) else None
    stops = stops if stops is not None else reading.find("work")
    if stops is not None and guard.at < stops and "crits" in reading.names[stops:]:
        return StopsCriticals(guard.name, SNAP_FIRE if SNAP_FIRE in attacks else "Shoot")
    leads = reading.names.index("crits") < guard.at or guard.at < reading.opens
    is_stopped = reading.has(*_STOPS)
    if not is_stopped and guard.name == "Defend" and leads and reading.has("through", "still", "happen", "may", "work"):
        return StopsCriticals("Defend", get_through=True)
    return None


def _restricts(reading: Reading) -> Question | None:
    names = [each.command for each in reading.mentions]
    if not reading.has("restriction", "token") or not names or reading.has("enemy") or reading.has_two_sides:
        return None
    if any(each.suffered or each.phrase.follows("being") for each in reading.mentions) or _names_the_target(reading):
        return None  # It is the giver of a command that is restricted.
    if reading.has_only("restriction", "token", "ignore") and names == [SNAP_FIRE] and reading.has("ignore"):
        return Follows("Rally", SNAP_FIRE)  # Rally gives every restriction.
    gives = reading.has("give", "happen") or reading.phrases[reading.opens].text.endswith("get")
    if not gives or not reading.has_only("restriction", "token", "give", "happen", "may", "after", "both"):
        return None
    kinds = [each for each in reading.mentions if reading.names[each.at + 1 :][:1] in (["restriction"], ["token"])]
    givers = [each for each in reading.mentions if each not in kinds]
    if len(givers) == 2 and kinds and kinds[0].lead == {"and"}:  # "The Run and Shoot restrictions."
        kinds.insert(0, givers.pop())
    if len(givers) != 1 or (reading.has("may") and "may" in givers[0].lead):
        return None
    if not kinds:
        return Restricts(givers[0].command) if reading.has("restriction") else None
    named = tuple(each.name for each in kinds)
    return Restricts(givers[0].command, named) if {*named} <= {*RESTRICTIONS} else None


def _names_the_target(reading: Reading) -> bool:
    return any("target" in (*each.before, each.after) for each in reading.phrases)


def _triggers(reading: Reading) -> Question | None:
    cue = reading.find("trigger")
    if cue is None or not reading.has_only("trigger", "may", "response", "respond", "passive"):
        return None
    left = [each for each in reading.mentions if each.at < cue]
    right = [each for each in reading.mentions if each.at > cue]
    if left and left[0].name in MOSTLY_ANSWERS and right and right[0].name not in MOSTLY_ANSWERS:
        if reading.phrases[cue].after not in ("on", "off", "from", "by", "against", "when", "if"):
            return None
        left, right = right, left  # "Does Snap Fire trigger on a Run?"
    original = whole(left)
    allows = reading.phrases[cue].text.startswith(("allow", "let"))
    is_own = reading.has("us") or reading.phrases[cue].text.split()[-1] in ("me", "us", "you")
    answers = (right and right[0].name in MOSTLY_ANSWERS) or reading.has("response", "respond")
    if allows and (not answers or (is_own and not reading.has("enemy"))):
        return None  # "Does a Run allow shooting?" is about one unit.
    if original is None or len(right) > 1 or any(each.response for each in left):
        return None
    if right:
        return Answers(original, right[0].command)
    return Answers(original, None) if reading.has("response", "respond") else None


def _blocked(reading: Reading) -> Question | None:
    """Read "is Shoot blocked after a Ditch?", and "does Covering Fire use up my Shoot?"."""
    if reading.has("enemy", "they") or not reading.has_only("cancel", "after", "restriction", "token", "cost"):
        return None
    names, cue = [each.command for each in reading.mentions], reading.find("cancel", "cost")
    if cue is None or not names:
        return None
    if names == [SNAP_FIRE] and reading.has("restriction") and reading.names[cue] == "cancel":
        is_blocked = reading.phrases[cue].text.endswith("ed") or reading.names.index("restriction") < cue
        return Follows("Rally", SNAP_FIRE, blocks=True) if is_blocked else None  # Rally gives every restriction.
    if len(names) != 2 or not reading.mentions[0].at < cue < reading.mentions[1].at:
        return None
    if reading.names[cue] == "cost":
        return Follows(names[0], names[1], blocks=True) if reading.mentions[1].lead == {"cost", "mine"} else None
    is_held = reading.has("restriction", "token") and names[1] in RESTRICTIONS
    if reading.phrases[cue].text == "blocked" and (is_held or reading.has("after")):
        return Follows(names[1], names[0], blocks=True)
    return None


def _goes_on(reading: Reading) -> Question | None:
    """Read "does the Charge still happen if I Intervene?"."""
    if not reading.has("still") or not reading.has_only("happen", "through", "after", "may", *_RESPONDING):
        return None
    ours = [each for each in reading.mentions if each.side == "me" and not each.answered]
    theirs = [each for each in reading.mentions if each not in ours]
    if len(ours) != 1 or not theirs or not (ours[0].response or ours[0].name in (*_GUARDS, *MOSTLY_ANSWERS)):
        return None
    if not (ours[0].lead & {"when", "after"} or ours[0].at < reading.opens) or reading.has(
        "earlier", "against", "against-it"
    ):
        return None
    asked = next((each for each in theirs if each.at >= reading.opens), None)
    if asked is None or not (
        reading.has("happen", "through") or asked.suffered or (asked.side == "enemy" and ours[0].name in ONLY_ANSWERS)
    ):
        return None
    original = whole(theirs)
    return Cancels(ours[0].command, original, ever=False, goes_on=True) if original else None


def _cancels(reading: Reading) -> Question | None:
    cue = reading.find("cancel", "bar")
    cues = ("cancel", "bar", "may", "restriction", "token", "happen", *_RESPONDING, "again")
    if cue is None or not reading.has_only(*cues, *(("dead", "some") if reading.has("some") else ())):
        return None
    left = [each for each in reading.mentions if each.at < cue and not each.answered and each.side != "enemy"]
    right = [each for each in reading.mentions if each not in left]
    first, second = whole(left), whole(right)
    if first is None or second is None or any(each.name == "attack" for each in left):
        return None
    foreign = any(each.side in ("enemy", "they") or each.answered for each in right)
    held = reading.has("restriction", "token")
    if (held and first not in RESTRICTIONS) or any(
        each.text != "again" for each in reading.phrases if each.name == "again"
    ):
        return None
    barred = reading.names[cue] == "bar" and not (reading.has("them") or "them" in reading.phrases[cue].text)
    if not foreign and (held or barred or (second == "Run" and first not in (*_GUARDS, *MOSTLY_ANSWERS))):
        return Follows(first, second, blocks=True)
    if held or barred or not (foreign or left[0].response or first in (*_GUARDS, *MOSTLY_ANSWERS)):
        return None
    if left[0].past and first == "Ditch" and not left[0].response:
        return None
    return Cancels(first, second, ever=reading.has("may") and not reading.has("some"))


def _escapes(reading: Reading) -> Question | None:
    """A move escapes the attack that it answers only if it comes first."""
    moves = [each for each in reading.mentions if each.name in (*MOVES, "Ditch")]
    attacks = [each for each in reading.mentions if each not in moves]
    if not (moves and attacks and reading.has("may") and reading.has_only("may", "gone", "cancel", *_RESPONDING)):
        return None
    response, original = whole(moves), whole(attacks)
    if not (response and original and attacks[0].is_attack and reading.has("gone", "cancel")):
        return None
    if not reading.is_foreign(attacks[0]) or (attacks[0].at > moves[0].at and attacks[0].side is None):
        return None
    return Resolves(response, "before", original, "dice") if original != SNAP_FIRE else None


def _protects(reading: Reading) -> Question | None:
    """A guard protects against the attack that it answers only if it comes first."""
    guards = [each for each in reading.mentions if each.name in _GUARDS]
    attacks = [each for each in reading.mentions if each not in guards]
    if len(guards) != 1 or not attacks or not attacks[0].is_attack or attacks[0].name == SNAP_FIRE:
        return None
    original = whole(attacks)
    if original is None or not (
        reading.has("respond", "response") or (guards[0].name == "Defend" and original == "Shoot")
    ):
        return None
    works = reading.has("work") and guards[0].name == "Defend" and not reading.has("response")
    gets = (
        works
        or reading.has("protect", "applies", "stat")
        or any("bonus" in each.before for each in reading.phrases if each.name == "against")
    )
    if (
        not gets
        or reading.has("earlier")
        or not reading.has_only("protect", "applies", "work", "may", "stat", "against-it", *_RESPONDING)
    ):
        return None
    return None if _is_later(reading) else Resolves(guards[0].name, "before", original, "dice")


def _is_later(reading: Reading) -> bool:
    """Whether it speaks of an attack after the one that is answered."""
    return any({"next", "later", "future"} & {*each.before} for each in reading.phrases)
