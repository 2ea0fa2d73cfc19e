"""The shapes of a question about any maneuver. The first whose mark is there is played."""

from engine.parts.lookups import Verdict
from rules.nechronica.lookup import states
from rules.nechronica.lookup.pairs import Pairs
from rules.nechronica.lookup.question import Question, has, side
from rules.nechronica.lookup.shapes import double, single
from rules.nechronica.lookup.shapes.asking import Asking, Shape
from rules.nechronica.lookup.shapes.roles import repeats, roles
from rules.nechronica.lookup.stage import Staging
from rules.nechronica.lookup.terms import KINDS, Term
from rules.nechronica.model.terms import AREAS, REROLL

_TIMINGS = "%action %rapid %check %damage"  # not shown
_FOR_AUTOS = (  # not shown
    Shape(lambda asking: asking.question.has("Instantaneous"), double.instantaneous, "answer cancel self", True),
    Shape(double.adds_bonuses, double.stack_bonuses, "stack two twice number itself bonus refresh penalty @move", True),
)
_SHAPES = (  # not shown
    Shape(
        single.state_in, single.in_state, f"{' '.join(states.STATES)} answer pay keep resolve earlier-count later-count"
    ),
    Shape(
        single.check_in,
        single.on_check,
        "#madness #conversation #dismemberment #escape #action self madness pay fail %check",
    ),
    Shape(double.loan_in, double.borrowed, "%rapid twice borrow", True),
    Shape(lambda asking: asking.question.asks("once-only"), single.once_only, "once-only only"),
    Shape(
        lambda asking: repeats(asking.question),
        single.twice,
        "twice two different same-count later-count %action %rapid stack number first last chain keep next-round "
        "last-round per-battle once-only resolve",
    ),
    Shape(
        single.timing_in,
        single.at_timing,
        f"{_TIMINGS} early madness self same-count answer before number location resolve fail",
    ),
    Shape(lambda asking: asking.question.has("first-round"), single.in_the_first_round, "first-round"),
    Shape(lambda asking: asking.question.asks("cancel"), double.cancel, "cancel answer away", True),
    Shape(double.joins, double.stack, f"{_TIMINGS} stack two different same-count bonus number keep pay", True),
    Shape(
        lambda asking: asking.question.has(*single.RANGES), single.at_range, f"{' '.join(single.RANGES)} answer", True
    ),
    Shape(single.target_in, single.on_target, "self dodge away answer"),
    Shape(
        lambda asking: asking.question.asks("answer"), double.answer, "answer away self madness two push excess", True
    ),
    Shape(double.follows, double.after, f"{_TIMINGS} first same-count later-count madness before pay stack", True),
    Shape(double.is_set_against, double.answer, "away first self", True),
    Shape(lambda asking: asking.question.has("few-ap") and not asking.question.has("enemy"), single.short_of_ap),
    Shape(lambda asking: asking.in_a_window, single.on_occasion, "self madness two fail"),
)


def decide(staging: Staging, question: Question) -> Verdict | None:
    if question.asks("can") and question.asks("flee") and question.is_only_about("flee", "map-area", "@move", "two"):
        areas = [area for area in AREAS if question.has(area)]
        plain = (
            len(areas) == 1
            and all(word.maneuver in ("", "move", "Bone") for word in question.words)
            and not question.asks("enemy")
        )
        return states.escape_from(staging, areas[0]) if plain else None
    found = roles(question)
    if found is None or not _asks_leave(question):
        return None
    subject = found.subject.maneuver if found.subject else _implied(question)
    if subject is None:
        return None
    other = Term.of(found.other.maneuver) if found.other else None
    asking = Asking(question, Pairs(staging, found.weapon), Term.of(subject), other)
    if asking.term.command == REROLL and side(question.asked) == "pawns":
        return None
    autos = "auto" in (asking.term.timing, other and other.timing)
    shape = next((shape for shape in (*_FOR_AUTOS, *(() if autos else _SHAPES)) if shape.mark(asking)), None)
    verdict = shape.play(asking) if shape and shape.accounts_for(asking) else None
    if verdict and verdict.rule == "nc.use.once-per-round" and asking.is_another_user:
        return None  # Each has her own copy to spend.
    return verdict


def _asks_leave(question: Question) -> bool:
    """“Does Protect work on…” and “do I get to use it again” mean “can”."""
    if question.asks("can", "stack", "cancel", "once-only", "answer"):
        return True
    named = any(word.maneuver not in ("", *KINDS) for word in question.asked[:3])
    if question.asks("resolve") and (question.asks("against", "with") or (named and has(question.given, "@attack"))):
        return True
    if question.asks("still", "resolve") and question.has(*states.STATES):
        return True
    return question.asks("me") and question.asks("twice")


def _implied(question: Question) -> str | None:
    """What “can I react”, or “can I do anything”, would be done with."""
    if question.asks("answer") or (question.has("free") and question.has("no-ap")):
        return "rapid"
    mentioned = [word.maneuver for word in question.context if word.maneuver]
    if question.has(*states.STATES):
        return mentioned[0] if mentioned and question.has("broken") else "action"
    return None
