"""Which of two things comes first: the sides, two maneuvers of one timing, or the steps of an attack."""

from dataclasses import replace

from engine.common.language import later
from engine.parts.lookups import Verdict
from rules.nechronica.lookup.question import Clause, Question, Word, has, place, side
from rules.nechronica.lookup.stacking import lasting
from rules.nechronica.lookup.stage import DOLL, PAWN, Staging, padded
from rules.nechronica.lookup.terms import STEPS, Term
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.model.words import tr

_ABOUT_ORDER = ("before", "first", "last", "reverse", "in-order", "at-once")
_MOMENTS = {
    "rapid": later("Rapid timing"),
    "roll": later("the attack roll"),
    "check": later("Check timing"),
    "location": later("the hit location"),
    "damage": later("Damage timing"),
    "broken": later("the damage"),
    "explosive": later("Explosive"),
    "dismember": later("the dismemberment check"),
    "stagger": later("Stagger"),
    "chain": later("a Chain follow-up"),
}
_WAYS = {
    ("action", "reverse"): later("Does the last Action declared resolve first?"),
    ("action", "in-order"): later("Do Actions resolve in the order declared?"),
    ("action", "at-once"): later("Does an Action resolve as it is declared?"),
    ("rapid", "reverse"): later("Does the last Rapid declared resolve first?"),
    ("rapid", "in-order"): later("Do Rapids resolve in the order declared?"),
    ("rapid", "at-once"): later("Does a Rapid resolve as it is declared?"),
    ("check", "reverse"): later("Do Check maneuvers resolve in reverse order?"),
    ("check", "in-order"): later("Do Check maneuvers apply as they are declared?"),
    ("damage", "reverse"): later("Do Damage maneuvers resolve in reverse order?"),
    ("damage", "in-order"): later("Do Damage maneuvers apply as they are declared?"),
}
_PAWNS_DECLARE = later("The Necromancer declares first, and the last Action declared resolves first.")
_WITHIN = {
    "action": (_PAWNS_DECLARE, "nc.action.reverse-order"),
    "rapid": (later("Rapids wait until all are declared, and then resolve newest first."), "nc.rapid.reverse-order"),
    "check": (later("Each applies the moment it is declared."), "nc.check.immediate"),
    "damage": (later("Each applies the moment it is declared."), "nc.damage.immediate"),
}
_PAIRS = {"action": "Spine", "rapid": "Concentration", "check": "Foot", "damage": "Barbed Wire"}  # not shown
_EVERY_EFFECT = {
    "do": "attack",
    "type": "melee",
    "damage": 2,
    "extras": ["explosive", "dismember", "stagger"],
    "chain": 1,
}


def decide(staging: Staging, question: Question) -> Verdict | None:
    question = replace(question, asked=tuple(each for word in question.asked for each in _spelt_out(word)))
    asked = question.asked
    after = question.given[:1] and "after" in question.given[0] and not question.asks("still", *_ABOUT_ORDER)
    if not (question.asks("does") and (question.asks(*_ABOUT_ORDER) or (after and question.asks("resolve")))):
        return None
    timings = [f"%{step}" for step in STEPS]
    known = ("maneuver", "answer", "same-count", "must", "two", "away", "number", "stack", *timings)
    if not question.is_only_about(*_ABOUT_ORDER, *_MOMENTS, *known):
        return None
    if question.has("%action") and question.has("@rapid"):
        return None  # A Rapid that stands in for an Action resolves as one.
    if after:  # “Does it apply after a reroll” asks whether it lasts.
        lasts = any(word.maneuver and lasting(Term.of(word.maneuver)) for word in asked) or question.has("@reroll")
        return None if question.told or lasts else _between(staging, question, question.given, asked)
    cut = place(asked, "before")
    left, right = (asked, question.context) if cut is None else (asked[:cut], asked[cut + 1 :])
    if verdict := _as_declared(staging, question, left):
        return verdict
    if way := _way(left, right if cut is not None else ()):
        return _within(staging, _timing(asked) or _timing(question.context), way)
    if cut is None and _is_told_of_it(question) and (way := _way(question.context + left, ())):
        return _within(staging, _timing(question.words), way)
    return _between(staging, question, left, right) if question.asks("before", "first") else None


def _is_told_of_it(question: Question) -> bool:
    """As in “if I declare my Rapid first, does it resolve first”, where only one side and one timing come up."""
    timings = {Term.of(word.maneuver).timing for word in question.words if word.maneuver}
    return len(timings) == 1 and not question.has("enemy", "ally")


def _spelt_out(word: Word) -> Clause:
    return (Word(frozenset(("before",))), Word(frozenset(("roll",)))) if "early" in word else (word,)


def _way(left: Clause, right: Clause) -> str | None:
    """In which order it supposes that the maneuvers of one timing resolve."""
    if named := next((way for way in ("reverse", "in-order", "at-once") if has(left, way)), None):
        return named
    ends = ["first" in word for word in left if word.among(("first", "last"))]
    ends += [True] * bool(right and ends)
    if len(ends) < 2:
        return None
    return "in-order" if ends[0] == ends[1] else "reverse"


def _timing(words: Clause) -> str | None:
    return next((Term.of(word.maneuver).timing for word in words if word.maneuver), None)


def _within(staging: Staging, timing: str | None, way: str) -> Verdict | None:
    """The pawn and then the Doll each declare one."""
    if timing not in _PAIRS:
        return None
    command = _PAIRS[timing]
    stage = staging([PAWN, DOLL] if timing == "action" else [PAWN], [command])
    if timing != "action":
        stage.use(PAWN, "Axe", DOLL)
    at_once = (PAWN, command) in stage.then(PAWN, command).order()
    stage.then(DOLL, "Metal Case" if timing == "damage" else command)  # not shown
    in_order = next(unit for unit, name in stage.until().order() if name != "Axe") == PAWN
    yes = {"at-once": at_once, "in-order": in_order, "reverse": not in_order}[way]
    reason, rule = _WITHIN[timing]
    return Verdict(yes, tr(_WAYS.get((timing, way)) or _WAYS[timing, "in-order"]), tr(reason), rule)


def _between(staging: Staging, question: Question, left: Clause, right: Clause) -> Verdict | None:
    early, late = _moment(left), _moment(right)
    if {early, late} <= {"action", None}:
        return _sides(staging, question, left, right)
    if early is None or late is None or (has(right, "another") and late == "roll"):
        return None
    if early == late and early in _WITHIN:
        return _same_timing(staging, early, left, right)
    terms = [Term.of(word.maneuver) for clause in (left, right) for word in clause if word.maneuver]
    if any(term.maneuver.has(vocabulary.Cancel) for term in terms):
        return None  # Its place depends on what it answers.
    if "action" in (early, late) and ("rapid" not in (early, late) or _is_declared(left)):
        return None  # The rest happens in the middle of the Action.
    order = _timeline(staging)
    asked = tr("Does {label} take effect before {other_label}?", label=_label(left), other_label=_label(right))
    return Verdict(order.index(early) < order.index(late), asked, *_why({early, late})) if early != late else None


def _is_declared(left: Clause) -> bool:
    """An Action is declared before a Rapid, though it resolves after it."""
    return has(left, "declare") and not has(left, "resolve")


def _subject(words: Clause) -> Word | None:
    """In “roll the Chain attack”, the Chain counts and not the roll."""
    telling = [word for word in words if word.maneuver or word.among({*_MOMENTS, *(f"%{step}" for step in STEPS)})]
    particular = [word for word in telling if not word.among(("roll", "damage")) and word.maneuver != "attack"]
    return next(iter(particular or telling), None)


def _moment(words: Clause) -> str | None:
    word = _subject(words)
    if word is None:
        return None
    if word.maneuver:
        return (
            "roll"
            if "@attack" in word and has(words, "roll")
            else Term.of(word.maneuver).timing.replace("auto", "") or None
        )
    if "damage" in word:
        return "broken"

    return next(each for each in (*_MOMENTS, "action") if word.among((each, f"%{each}")))


def _label(words: Clause) -> str:
    word, moment = _subject(words), _moment(words)
    if word and word.maneuver and moment != "roll":
        return Term.of(word.maneuver).label
    return tr(_MOMENTS[moment]) if moment in _MOMENTS else Term.of("action").label


def _why(moments: set[str]) -> tuple[str, str, bool]:
    if "rapid" in moments:
        return tr("Every Rapid resolves before any Action or its roll."), "nc.rapid.reverse-order", False
    if moments == {"roll", "check"}:
        return tr("Check timing stays open after the roll until everyone has passed."), "nc.check.window", False
    if moments & {"roll", "check"}:
        return tr("Check timing closes before Damage timing opens."), "nc.check.resolve", False
    if "location" in moments:
        return tr("The location is settled before Damage timing."), "nc.ruling.damage-order", True
    if "damage" in moments:
        return tr("Damage timing closes before any part breaks."), "nc.damage.resolve", False
    reason = tr("Damage comes first, then Explosive, the dismemberment check, Stagger and Chain.")
    return reason, "nc.ruling.apply-order", True


def _timeline(staging: Staging) -> list[str]:  # not shown
    """The moments of an attack that has every effect, and is answered in every timing."""
    weapon = {"name": "Weapon", "location": "Head", "timing": "action", "cost": 2, "range": "0"}
    stage = staging(
        [PAWN], ["Armor Skin"], Pawn={"parts": [weapon | {"effects": [_EVERY_EFFECT]}]}, Doll=padded("Torso")
    )
    stage.use(PAWN, "Weapon", DOLL).then(DOLL, "Concentration").then(DOLL, "Foot").then(DOLL, "Armor Skin")
    while stage.same_count and not stage.offers(DOLL):
        stage.advance()
    order: list[str] = []
    for event in stage.events:
        match event:
            case events.Resolving():
                order.append(event.how)
            case events.Declared(timing="check" | "damage"):
                order.append(event.timing)
            case events.Rolled():
                order.append("roll" if event.kind == "attack" else "dismember")
            case events.Threatened():
                order.append("location")
            case events.Broke():
                order.append("explosive" if "broken" in order else "broken")
            case events.ApLost():
                order.append("stagger")
    return [*order, "chain"]


def _as_declared(staging: Staging, question: Question, left: Clause) -> Verdict | None:
    """As in “I declared X after his Y, does mine go first”."""
    told = question.context
    link = place(told, "after", "then")
    if link is None:
        return None
    newer, older = (told[:link], told[link:]) if "after" in told[link] else (told[link:], told[:link])
    timing = _timing(newer)
    if timing is None or timing != (_timing(older) or timing):
        return None
    meant = [_is_meant(left, each) for each in (newer, older)]
    return _within(staging, timing, "reverse" if meant[0] else "in-order") if meant[0] != meant[1] else None


def _is_meant(mention: Clause, declared: Clause) -> bool:
    if named := [word.maneuver for word in mention if word.maneuver]:
        return any(word.maneuver == named[0] or f"@{named[0]}" in word for word in declared)
    return side(mention) is not None and side(mention) == side(declared)


def _same_timing(staging: Staging, timing: str, left: Clause, right: Clause) -> Verdict | None:
    if has(right, "answer", "aim"):
        return _within(staging, timing, "reverse")
    asked = tr("Does {label} take effect before {other_label}?", label=_label(left), other_label=_label(right))
    if timing == "rapid":
        reason = tr("Of two with the same timing, the one declared last resolves first.")
    else:
        reason = tr("Each applies as it is declared, so the one declared first comes first.")
    return Verdict(None, asked, reason, _WITHIN[timing][1])


def _sides(staging: Staging, question: Question, left: Clause, right: Clause) -> Verdict | None:
    ahead, behind = side(left), side(right)
    if ahead is None and behind is not None and question.asks("before"):
        ahead = "dolls" if behind == "pawns" else "pawns"
    if ahead is None or question.strange or (question.asks("before") and behind == ahead) or question.has("two"):
        return None
    if not (question.has("enemy") or has(left, "we")):
        return None  # Among the Dolls it goes by who spoke last.
    stage = staging([PAWN, DOLL])
    if _is_declared(left) or (len(question.given) == 1 and has(question.given, "declare")):
        asked = tr("Does the Necromancer declare first?") if ahead == "pawns" else tr("Do the players declare first?")
        yes = (list(stage.game.waiting) == [NECROMANCER]) == (ahead == "pawns")
        return Verdict(
            yes, asked, tr("Pawns declare first on each Count, and the players follow."), "nc.action.declare"
        )
    if question.has("some-ap", "few-ap", "ap") or sum("count" in word for word in question.words) > 1:
        return None  # They may be on different Counts.
    first = stage.use(PAWN, "Spine").use(DOLL, "Spine").until().order()[0][0]
    if ahead == "pawns":
        asked = tr("On one Count, does a pawn's Action resolve before a Doll's?")
    else:
        asked = tr("On one Count, does a Doll's Action resolve before a pawn's?")
    return Verdict((first == PAWN) == (ahead == "pawns"), asked, tr(_PAWNS_DECLARE), "nc.action.reverse-order")
