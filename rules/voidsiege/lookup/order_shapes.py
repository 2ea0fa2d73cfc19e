"""Questions about order: of a response and the command that it answers, or of the steps inside one command."""

from typing import Literal

from rules.voidsiege.lookup.leave_shapes import whole
from rules.voidsiege.lookup.mentions import MOSTLY_ANSWERS, MOVES, PARTS, ROLLS, Mention
from rules.voidsiege.lookup.questions import Precedes, Question, Resolves, When
from rules.voidsiege.lookup.reading import Reading
from rules.voidsiege.model.commands import SNAP_FIRE

_WHENS: dict[str, When] = {
    "before": "before",
    "first": "before",
    "interrupt": "before",
    "after": "after",
    "afterwards": "after",
    "together": "together",
}
_SELDOM_ORIGINALS = (*MOSTLY_ANSWERS, "Defend", "Ditch", "Rally")
_USUAL_ORIGINAL = {"Intervene": "Charge", SNAP_FIRE: "Move"}
_STEPS = {
    "crits": "crits",
    "lock": "lock",
    "wound": "wound",
    "damage": "wound",
    "horde": "horde",
    "toxic": "toxic",
    "drag": "drag",
}


def precedes(reading: Reading) -> Question | None:
    cue = reading.find("before", "first", "then", "after")
    cues = (
        "before",
        "first",
        "then",
        "after",
        "happen",
        "may",
        "while",
        "return",
        "must",
        "clear",
        "dead",
        "always",
        "dice",
        *_STEPS,
    )
    if cue is None or not reading.has_only(*cues):
        return None
    command = "Shoot"
    steps = [(at, _STEPS[name]) for at, name in enumerate(reading.names) if name in _STEPS]
    inside = [each for each in reading.mentions if each.name in ("Advance", "Assault")]
    if inside:
        if not {"in", "during", "on", "with", "when", "for", "of"} & {*inside[0].phrase.before[-2:]}:
            return None
        if any(each.past or each.response or each.side == "enemy" for each in reading.mentions) or steps:
            return None
        command, parts = inside[0].name, {"Move": "move", "Run": "move", "Shoot": "lock"}
        steps = [(each.at, parts.get(each.name, "")) for each in reading.mentions if each is not inside[0]]
        if len(steps) == 1 and reading.names[cue] == "first":
            steps.append((cue, "move" if steps[0][1] == "lock" else "lock"))
    elif len(steps) == 1 and steps[0][1] in ("horde", "toxic"):
        steps.append((cue, "command"))
    elif any(each.name not in ROLLS for each in reading.mentions):
        return None
    if len(steps) != 2 or not steps[0][0] < cue <= steps[1][0] or not all(name for _, name in steps):
        return None
    first, second = (name for _, name in steps)
    if first == second:
        return None
    return Precedes(second, first, command) if reading.names[cue] == "after" else Precedes(first, second, command)


def _response(mentions: list[Mention]) -> Mention | None:
    """Find which of the commands is the response."""
    named = [each for each in mentions if each.name not in ("attack", *ROLLS)]
    for found in (
        [each for each in named if each.response],
        [each for each in named if each.name in _SELDOM_ORIGINALS and not each.answered],
    ):
        if found:
            return found[0] if len({each.name for each in found}) == 1 else None
    # Nothing but Snap Fire answers a move, so a move that meets an attack is the response.
    moves = [each for each in named if each.name in MOVES]
    attacks = [each for each in mentions if each.is_attack or each.name in ROLLS]
    if not (moves and attacks):
        return None
    attacker = attacks[0].side or ("enemy" if moves[0].side and attacks[0].phrase.before[-1:] == ("the",) else "me")
    return moves[0] if (moves[0].side or "me") != attacker else None


def _belongs(mention: Mention, response: Mention) -> bool:
    """Whether it is the response again, or a part of it: "if I ditch, do I move first?"."""
    is_same = mention.name == response.name and mention.side in (None, response.side)
    if mention is response or (is_same and mention.name in _SELDOM_ORIGINALS):
        return True
    if mention.name not in (response.name, *PARTS.get(response.name, ())) or mention.answered:
        return False
    if mention.name == "Shoot" and mention.phrase.follows("the") and response.name != SNAP_FIRE:
        return False  # "The shot" is the one that is answered.
    follows = mention.at > response.at and mention.lead <= {"unit", "it", "does", "happen"}
    return mention.side == (response.side or "me") or (follows and mention.side is None and response.name != "Shoot")


def resolves(reading: Reading) -> Question | None:
    cue = reading.find(*_WHENS)
    cues = (
        *_WHENS,
        "happen",
        "respond",
        "response",
        "against",
        "may",
        "stat",
        "damage",
        "trigger",
        "while",
        "melee",
        "always",
        "initiative",
        "both",
        "return",
        "dead",
        "gone",
    )
    if cue is None or not reading.has_only(*cues) or (response := _response(reading.mentions)) is None:
        return None
    word, when = reading.names[cue], _WHENS[reading.names[cue]]
    if sum(name in _WHENS for name in reading.names[reading.opens :]) > 1:
        return None
    if word == "first" and "when" in reading.names[reading.opens : cue]:
        return None  # "If I kill him first" is a condition, and not what is asked.
    leave = reading.find("may")
    if (
        leave is not None
        and leave < cue
        and (when != "before" or (word == "first" and not reading.has("respond", "response")))
    ):
        return None
    if any(word.startswith("declar") for each in reading.asking if each.at > cue for word in each.phrase.before):
        return None  # That is about declaring, and not about resolving.
    ours = [each for each in reading.mentions if _belongs(each, response)]
    theirs = [each for each in reading.mentions if each not in ours]
    if response.side and any(each.side == response.side for each in theirs):
        return None
    opposed = any(each.side in ("enemy", "they") or each.name in ROLLS for each in reading.mentions)
    is_order = opposed or response.response or reading.has("happen") or response.name in MOSTLY_ANSWERS
    if not is_order and (when != "before" or reading.asker == "me"):
        return None  # "Do I defend after shooting?" may ask for leave.
    if when == "after" and not reading.has("does", "happen"):
        return None  # So may "Snap Fire after a Run?".
    if not theirs and word in ("before", "after") and not reading.has("enemy", "they", "damage", "melee"):
        return None
    original = whole(theirs) if theirs else _USUAL_ORIGINAL.get(response.name, "Shoot")
    if reading.has("melee") and original == "Shoot":
        original = "Charge"
    leads = _response_leads(reading, cue, ours, response)
    if original is None or leads is None:
        return None
    if not leads and when != "together":
        when = "after" if when == "before" else "before"
    named = {each.phrase.name for each in theirs if each.at >= reading.opens}
    part: Literal["move", "dice"] | None = None
    if named & {"Move", "Run"} and original not in MOVES:
        part = "move"
    elif named & {*ROLLS} or (named & {"Shoot"} and original != "Shoot") or reading.has("damage", "melee"):
        part = "dice"
    return Resolves(response.command, when, original, part)


def _response_leads(reading: Reading, cue: int, ours: list[Mention], response: Mention) -> bool | None:
    """Whether the response is what stands before the cue, as in "does Defend come before the shot?"."""
    left = [each for each in reading.asking if each.at < cue and not each.lead & {"when", "against"}]
    right = [each for each in reading.asking if each.at > cue][:1] if reading.names[cue] != "first" else []
    right = [each for each in right if "when" not in each.lead]
    if left:
        return None if right and (left[0] in ours) == (right[0] in ours) else left[0] in ours
    if right:
        return right[0] not in ours
    if reading.asker:
        return (reading.asker == "me") == (response.side in ("me", None))
    return True if reading.mentions[-1] in ours else None
