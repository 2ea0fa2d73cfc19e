"""Which yes-or-no question a player has asked. An outline that fits no shape whole is not guessed at."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.voidsiege.lookup.outlines import MOSTLY_ANSWERS, ONLY_ANSWERS, SNAP_FIRE, Outline, outline


@dataclass(frozen=True)
class Follows:
    first: str
    second: str
    as_response: bool = False
    next_turn: bool = False
    blocks: bool = False
    """It is asked the other way about: does the first block the second?"""
    original: str | None = None
    """The enemy's command that the second answers, if the question names it."""


@dataclass(frozen=True)
class Answers:
    original: str | None
    response: str | None
    """None, here or in `original`, is any command."""
    by: Literal["Target", "Friend"] | None = None


@dataclass(frozen=True)
class Resolves:
    one: str
    when: Literal["before", "after", "together"]
    other: str
    response: int | None
    """Which of the two is the response, if the question says."""
    opposed: bool


@dataclass(frozen=True)
class Activates:
    command: str


@dataclass(frozen=True)
class Carries:
    command: str


@dataclass(frozen=True)
class AnswersLate:
    response: str


@dataclass(frozen=True)
class AnswersTwice:
    original: str


@dataclass(frozen=True)
class Cancels:
    response: str
    original: str
    ever: bool
    """It asks whether it can, and not whether it does."""


@dataclass(frozen=True)
class Stacks:
    one: str
    other: str


@dataclass(frozen=True)
class Restricts:
    command: str
    restriction: str | None = None


@dataclass(frozen=True)
class StopsCriticals:
    command: str
    attack: str = "Shoot"
    get_through: bool = False
    """It is asked the other way about."""


@dataclass(frozen=True)
class Sequence:
    """A question about the order of play, which names no command."""

    point: Literal["chain", "costs-activation", "restrictions-last", "restrictions-clear"]


@dataclass(frozen=True)
class Situation:
    """A question about points, melee, cover or losses. It may name a command."""

    point: Literal[
        "costs",
        "free",
        "no-points",
        "spoils",
        "refund",
        "must",
        "pass",
        "again",
        "engaged",
        "cover",
        "destroyed",
        "lasts",
    ]
    command: str | None = None


Question = (
    Follows
    | Answers
    | Resolves
    | Activates
    | Carries
    | AnswersLate
    | AnswersTwice
    | Cancels
    | Stacks
    | Restricts
    | StopsCriticals
    | Sequence
    | Situation
)

_STANDS_FOR = {"attack": "Shoot", "return-fire": "Shoot", "counter-charge": "Charge", "charge-move": "Charge"}
_ARE_RESPONSES = ("return-fire", "counter-charge")
_RESTRICTIONS = ("Run", "Shoot", "Defend")
_SHOOT_ANYWAY = ("Advance", "Assault")


def read(question: str) -> Question | None:
    found = outline(question)
    if found is None:
        return None
    _tidy(found, question)
    shapes = [_sequence, _stacks, _resolves, _answers_late]
    if "crits" in found.commands:
        shapes = [_criticals]
    elif not {"dice", "cover"} & {*found.commands}:
        shapes += [_situation, _timing, _cancels, _follows, _answers, _answers_afterwards]
    return next((asked for shape in shapes for asked in shape(found)), None)


def _tidy(found: Outline, question: str) -> None:
    """Bring the many ways of asking one thing to a single outline."""
    # "Run then shoot, is that ok?" asks at its end.
    found.signs = re.sub(r"^D?([^Q]*)Q,*$", r"Q\1", found.signs.strip(",&"))
    # So do "is Defend ok after a Run?" and "does a unit that ran get to Shoot?", in the middle.
    found.signs = re.sub(r"^D(h?p?[CP]r?)s?Q", r"Q\1", found.signs)
    if "Q" not in found.signs and re.fullmatch("[CP]tC2?|p?Pp?,?s+C2?", found.signs) and question.endswith("?"):
        found.signs = f"Q{found.signs}"
    found.signs = re.sub("(?<=P)[ab](?=,*Q)", "p", found.signs)  # "I ran before, can I shoot?"
    found.signs = re.sub("(?<=b)Q", "", found.signs)  # "Does it resolve before I get to shoot?"
    if found.commands[:1] == ["attack"] and re.match("w?EW[CE].*Q", found.signs):  # "He targets me with Shoot."
        found.signs, found.commands = re.sub("EW[CE]", "E", found.signs, count=1), found.commands[1:]
        found.past.pop(1)
    if "E&E" in found.signs and len(found.commands) == 3:  # "He advances and shoots me" is one command.
        at = len(re.findall("[CP]", found.signs.partition("E")[0]))
        if found.commands[at] in _SHOOT_ANYWAY and found.commands[at + 1] == "Shoot":
            found.signs = found.signs.replace("E&E", "E")
            del found.commands[at + 1], found.past[at + 1]
    if found.commands[:1] and found.commands[0] in MOSTLY_ANSWERS:
        found.signs = re.sub("^DCs?j", "QC", found.signs)  # "Does Snap Fire work against a Run?"


def _fits(found: Outline, pattern: str, ignoring: str = "") -> bool:
    """X in a pattern is a command of either side."""
    signs = re.sub(f"[,s{ignoring}]", "", found.signs)
    return re.fullmatch(pattern.replace("X", "[CPE]"), signs) is not None


def _plain(found: Outline) -> list[str]:
    return [_STANDS_FOR.get(name, name) for name in found.commands]


def _sequence(found: Outline) -> Iterator[Question]:
    if _fits(found, "Qrv?r|Qrv?Er"):
        yield Sequence("chain")
    if _fits(found, "DrU|wrDh?U"):
        yield Sequence("costs-activation")
    if _fits(found, "DRlN?"):
        yield Sequence("restrictions-last")
    if _fits(found, "DRcN?"):
        yield Sequence("restrictions-clear")


def _situation(found: Outline) -> Iterator[Question]:
    name = next(iter(_plain(found)), None)
    if _fits(found, "D(r|rW?C|Cr?)G|DG[rC]"):
        yield Situation("costs", name)
    if _fits(found, "Q(r|Cr?)S"):
        yield Situation("spoils")
    if _fits(found, "[DQ]Zw[rCPE]F|w?[rCPE]F[DQ]Z"):
        yield Situation("refund")
    if _fits(found, "D?M([wv]?E)?|w?EDM"):
        yield Situation("must")
    if _fits(found, "QJ(wE)?|w?EQJ"):
        yield Situation("pass")
    if _fits(found, "D(r|Cr?)1"):
        yield Situation("free", name)
    if _fits(found, "QCI(WC)?|QIW?C") and len({*found.commands}) == 1 and name in ("Move", "Run", "Overrun"):
        yield Situation("cover", name)
    if name in ("Defend", "Ditch") and _fits(found, "DClN"):
        yield Situation("lasts", name)
    if found.names_enemy:
        return  # The rest are about one's own state, and it could be the enemy's that is meant.
    if _fits(found, "Q(r|rW?C|Cr?)w?0|w?0Q(r|rW?C|Cr?)", "&"):
        yield Situation("no-points")
    if _fits(found, "QO2"):
        yield Situation("again")
    if found.commands == ["return-fire"] and _fits(found, "w?K[DQ]C|[DQ]KQ?C|[DQ]CwK"):
        yield Situation("destroyed")
    # "Can I shoot a unit in melee?" is about the target.
    engaged = "QCe|[e3]QC|Q3C" if name == "Shoot" else "QCw?[e3]|w?[e3]QC|Q3C"
    if _fits(found, engaged, "&") and found.commands[0] in ("Move", "Run", "Shoot", "Defend", "Ditch", "Rally"):
        yield Situation("engaged", name)


def _stacks(found: Outline) -> Iterator[Question]:
    if _fits(found, "[QD](Xk+W?X|X&Xk|kX[kW&]?X)"):
        yield Stacks(*found.commands)
    if found.commands == ["Defend", "cover", "cover"] and _fits(found, "DCCkC"):
        yield Stacks("Defend", "cover")
    if _fits(found, "DXkW?z|QkC"):
        yield Stacks(found.commands[0], found.commands[0])


def _criticals(found: Outline) -> Iterator[Question]:
    guard, *rest = found.commands
    if guard in ("Defend", "Ditch") and rest in (["crits"], ["crits", SNAP_FIRE]) and _fits(found, "[DQ]X[xYB]X(v?X)?"):
        yield StopsCriticals(guard, (*rest[1:], "Shoot")[0])
    if found.commands == ["crits", "Defend"] and _fits(found, "DX([qo]?[wv]|q)X"):
        yield StopsCriticals("Defend", get_through=True)


def _resolves(found: Outline) -> Iterator[Question]:
    whens: dict[str, Literal["before", "after", "together"]] = {"b": "before", "f": "before", "a": "after"}
    guards = found.commands[:1] in (["Defend"], ["Ditch"]) and _plain(found)[1:] == ["Shoot"]
    if guards and _fits(found, "D(CrYh?X|CYh?Xr)|w(rC|Cr)D?h?Yh?X", "W"):
        yield Resolves(found.commands[0], "before", "Shoot", 0, opposed=True)  # It protects only if it comes first.
    if _fits(found, "QiEWC"):
        yield Resolves(_plain(found)[1], "before", _plain(found)[0], 0, opposed=True)
    if _fits(found, "[DQ]XiX") and "cover" not in found.commands:
        yield Resolves(_plain(found)[0], "before", _plain(found)[1], 0, opposed=True)
    sign = re.search("[bfam]", found.signs)
    if sign is None or "cover" in found.commands:
        return
    when, names = whens.get(sign[0], "together"), found.commands
    if names == ["return-fire"] and _fits(found, "DXo?[fm]"):
        yield Resolves("Shoot", when, "Shoot", 0, opposed=True)
    # "Do I shoot after running?" may ask for leave, so it takes "happen", or two sides, to make it a matter of order.
    is_order = "o" in found.signs or "E" in found.signs or sign[0] != "a"
    patterns = "Do?r?Xr?o?[bam]o?r?Xr?o?|DXo?[bam]Xwr|Dr?Xr?o?f[vw]X|DX&Xo?m|wr?Xr?[DQ]o?[bam]Xo?"
    if names == ["Defend", "dice"]:
        patterns += "|QCbX"
    if is_order and _fits(found, patterns, "W"):
        marked = [bool(each[1] or each[2]) for each in re.finditer("(rW?)?[CPE](r)?", found.signs)]
        marked = [mark or name in _ARE_RESPONSES for mark, name in zip(marked, names, strict=True)]
        marked[0] |= found.signs.rstrip("W").endswith("wr")
        one, other = (name if name in ("dice", "charge-move") else _STANDS_FOR.get(name, name) for name in names)
        response = marked.index(True) if sum(marked) == 1 else None
        yield Resolves(one, when, other, response, opposed=found.signs.count("E") == 1)


def _answers_late(found: Outline) -> Iterator[Question]:
    names = found.commands
    if len(names) == 2 and _fits(found, "Qr?Cr?aX", "Wop"):
        is_answer = names[0] in ("Defend", *ONLY_ANSWERS) or "r" in found.signs
        if (is_answer and names[1] == "dice") or names == ["Intervene", "charge-move"]:
            yield AnswersLate(names[0])
    if names == ["dice"] and _fits(found, "QraX"):
        yield AnswersLate("Defend")
    if len(names) == 2 and names[0] == "dice" and _fits(found, "QLa?X[tb&]?r?C", "W"):
        yield AnswersLate(names[1])


def _timing(found: Outline) -> Iterator[Question]:
    names = _plain(found)
    if _fits(found, "Q[CP]A") and found.commands[0] not in _ARE_RESPONSES:
        yield Activates(names[0])
    if _fits(found, "Q(rC|[CP]r)", "W") and re.search("rW|[CP]r", found.signs):
        yield Answers(None, names[0])
    if _fits(found, "QC") and found.commands[0] in _ARE_RESPONSES:
        yield Answers(None, names[0])
    if _fits(found, "Qz[CP]z?|Q[CP]z") and names[0] in ONLY_ANSWERS:
        yield Answers("Charge" if names[0] == "Intervene" else "Shoot", names[0], "Target")
    if _fits(found, "QC[Wy]C") and found.commands[0] == "Charge":
        yield Carries(names[1])
    if _fits(found, "QCyC") and found.commands[1] == "Charge":
        yield Carries(names[0])
    if _fits(found, "DC[go]R"):
        yield Restricts(names[0])
    if _fits(found, "DC[go]?CR") and names[1] in _RESTRICTIONS:
        yield Restricts(*names)
    if _fits(found, "DCYR") and names == [SNAP_FIRE]:
        yield Follows("Rally", SNAP_FIRE)  # Rally gives every restriction.


def _cancels(found: Outline) -> Iterator[Question]:
    names = _plain(found)
    is_own = {*found.commands} <= {"Move", "Run", "Overrun", "Rally", "Advance", "Assault", "Shoot"}
    if _fits(found, "DCBC") or (_fits(found, "DCxC") and is_own and "Run" in names[1:]):
        yield Follows(names[0], names[1], blocks=True)
    if _fits(found, "DCR[Bx]C") and names[0] in _RESTRICTIONS:
        yield Follows(names[0], names[1], blocks=True)
    if _fits(found, "[QD]Xr?xX") and (
        found.commands[0] in ("Defend", *MOSTLY_ANSWERS) or names == ["Ditch", "Shoot"] or "E" in found.signs
    ):
        yield Cancels(names[0], names[1], ever="Q" in found.signs)


def _follows(found: Outline) -> Iterator[Question]:
    names, signs = _plain(found), found.signs
    if not names or "E" in signs or "attack" in found.commands or signs.count("N") > 1:
        return
    if "N" in signs and not re.search("Q.*N|NQ", signs):
        return
    one = Outline(re.sub("(?<=P)[rA]|rW(?=P)", "", signs).replace("N", ""))
    # "Already" puts a command in the past, whatever its spelling.
    one.signs = re.sub("pC|Cp", "P", one.signs).replace("p", "")
    one.signs = re.sub("(?<=aC)A", "", one.signs)
    # Run, Shoot and Defend each give the restriction of their own name, and no other.
    for name, sign in zip(names, re.findall("[CP]R?", one.signs), strict=True):
        if sign.endswith("R") and name in _RESTRICTIONS:
            one.signs = one.signs.replace(sign, "P").replace("WP", "wP")
    pair = None
    if _fits(one, "QC2|Q2C|w?Pa?&?Q2"):
        pair = 0, 0
    elif len(names) != 2:
        return
    elif _fits(one, "QChP") and names[0] in ("Move", "Rally"):
        pair = 1, 0  # These take no target, so the unit is one's own.
    elif _fits(one, "Q(rW)?C[rA]?2?(a[CP]|wP|wCf|WhP)"):
        pair = 1, 0
    elif _fits(one, "(a[CP]|w?P|wC)f?&?t?Qt?(rW)?C[rA]?2?a?|Qh?P(rW)?Cr?2?|Q[CP]f?([tb]C2?|&C2?a)|Qa[CP]C"):
        pair = 0, 1
    elif _fits(one, "QC&C2?|QCwC") and "Charge" not in names and not {*names} & {*_SHOOT_ANYWAY}:
        pair = (1, 0) if "w" in one.signs else (0, 1)
    elif _fits(one, "QC&C") and "Charge" not in names and names[1] != "Shoot":
        pair = 0, 1
    if pair is None:
        return
    first, second = names[pair[0]], names[pair[1]]
    is_mine = "P" in one.signs or "s" in signs or first == second or "t" in signs
    if (second in ONLY_ANSWERS or "r" in one.signs or found.commands[pair[1]] in _ARE_RESPONSES) and not is_mine:
        return  # "Can I intervene after a charge?" is hardly about one's own Charge.
    if "w" in one.signs and not is_mine and (second in MOSTLY_ANSWERS or first in (*_SHOOT_ANYWAY, "Shoot", "Charge")):
        return
    as_response = "r" in one.signs or second in ONLY_ANSWERS or found.commands[pair[1]] in _ARE_RESPONSES
    yield Follows(first, second, as_response, next_turn="N" in signs)


def _can_only_answer(found: Outline) -> bool:
    """No word says "respond", but the two commands leave no other reading: "Can I snap fire a running unit?"."""
    response, original = found.commands
    if response in MOSTLY_ANSWERS and _fits(found, "QC(h?X|wE)", "uz"):
        return True
    if original not in ("Shoot", "Charge", "Assault"):
        return False
    return (_fits(found, "QChE") and not found.past[1]) or (response == "return-fire" and _fits(found, "QCaE"))


def _answers(found: Outline) -> Iterator[Question]:
    names, spoken = _plain(found), found.commands
    by: Literal["Target", "Friend"] | None = "Friend" if "u" in found.signs else None
    if "Qz" in found.signs:
        by = "Target"
    if _fits(found, "rW?EQ(rW?)?C[rv]?|Er&?Q(rW?)?C[rv]?|QC(vEr|[vr]+r)") and "Defend" in names:
        yield Sequence("chain")
    if re.fullmatch("r[CP]W[CPE],?Qr", found.signs):
        yield Sequence("chain")
    if _fits(found, "Q(r2|nr|d)V"):
        yield AnswersTwice("Shoot")
    if _fits(found, "Q(r2|nr|d)[vw]?X"):
        yield AnswersTwice(names[0])
    if _fits(found, "Qr?C&Cr?[vw]?E|Qr?C&C[vr]X", "Wu") and "s" in found.signs:
        yield AnswersTwice(names[2])
    if _fits(found, "Qr[vw]?h?X|w?EQr", "u") and "W" not in found.signs and spoken[0] not in _ARE_RESPONSES:
        yield Answers(names[0], None, by)
    if _fits(found, "DXTr") and spoken[0] not in _ARE_RESPONSES:
        yield Answers(names[0], None)
    if len(names) != 2:
        return
    pair = None
    if _fits(found, "[DQ]XTX|Qr[vw]?XWC|w?E&?t?Q(rW?)?Cr?v?", "uz"):
        pair = 0, 1
    elif _fits(found, "Q(rW)?[CP](r?[vw]h?E|r?vX|rh?X)|QrWCh?X", "uz"):
        pair = 1, 0
    elif _fits(found, "QrErW?C|QrEW[CP]r", "uz"):
        pair = 0, 1
    elif _can_only_answer(found):
        pair = 1, 0
    if pair is None:
        return
    original, response = names[pair[0]], names[pair[1]]
    if not re.search("[rvT]", found.signs) and spoken[pair[1]] not in MOSTLY_ANSWERS:
        # "He ran, can I shoot him?" may be about the next activation.
        is_attack = original in ("Shoot", *_SHOOT_ANYWAY) or original.startswith("Charge")
        is_moving = original in ("Move", "Run", "Overrun") and not found.past[pair[0]]
        if response == "Charge" or not (is_attack or is_moving):
            return
    if response in ONLY_ANSWERS and by is None and found.pronoun_asks:
        return  # Which unit gives it decides the answer.
    if by == "Friend" and response == "Shoot":
        return  # That is what players call Covering Fire.
    if spoken[pair[0]] in _ARE_RESPONSES:
        yield Sequence("chain")
    elif spoken[pair[0]] != "attack" or response not in ("Intervene", SNAP_FIRE):
        yield Answers(original, response, by)


def _answers_afterwards(found: Outline) -> Iterator[Question]:
    """A response by a unit that has acted: "I already shot and now he shoots me, can I shoot back?"."""
    signs = re.sub("pC|Cp", "P", found.signs)
    orders = "w?P[&tw]*E2?Q(rW?)?Cr?2?|Q(rW?)?Cr?[vw]E[wa]P|w?P&?Q(rW?)?Cr?2?[vw]E"
    if not _fits(Outline(signs), orders, "p"):
        return
    named = dict(zip(re.findall("[CPE]", signs), _plain(found), strict=True))
    first, original, second = named["P"], named["E"], named["C"]
    if found.commands[re.findall("[CPE]", signs).index("E")] in _ARE_RESPONSES:
        return  # "I shot and he shot back, can I defend?" may be about answering a response.
    if original in ("Shoot", "Charge", *_SHOOT_ANYWAY) and second not in (*MOSTLY_ANSWERS, "Charge"):
        yield Follows(first, second, as_response=True, original=original)
