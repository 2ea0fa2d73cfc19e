"""The shapes of a question about any maneuver: in a state, at a timing, twice, or with another."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.parts.lookups import Verdict
from rules.nechronica.lookup import occasions, stacking, states
from rules.nechronica.lookup.pairs import Pairs, own_rule
from rules.nechronica.lookup.question import Question, has, place, side
from rules.nechronica.lookup.roles import repeats, roles
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Staging
from rules.nechronica.lookup.terms import KINDS, STEPS, WEAPONS, Term
from rules.nechronica.model import vocabulary
from rules.nechronica.model.terms import AREAS, REROLL
from rules.nechronica.model.words import tr

_TIMINGS = [f"%{step}" for step in STEPS]
_RANGES = [f"range-{distance}" for distance in range(4)]
_CHECKS = [f"#{kind}" for kind in states.CHECKS]


@dataclass(frozen=True)
class Asking:
    question: Question
    pairs: Pairs
    term: Term
    other: Term | None

    def is_only_about(self, *concepts: str) -> bool:
        sorts = WEAPONS if self.pairs.weapon else ()
        if self.question.has("keep") and "keep" not in concepts:
            return False  # “Can I attack and stay hidden?”
        return self.question.is_only_about("maneuver", "free", "price", *sorts, *concepts)

    @property
    def staging(self) -> Staging:
        return self.pairs.staging

    @property
    def reaction(self) -> Term | None:
        """The other maneuver, unless it is only the Action that is going on."""
        return self.other if self.other and self.other.timing != "action" else None

    @property
    def same_attack(self) -> bool:
        words = self.question.words
        return any(
            word.among(("same", "single")) and has(words[at + 1 : at + 3], "roll", "hit", "damage", "@attack")
            for at, word in enumerate(words)
        )

    @property
    def for_another(self) -> bool:
        """Whether one Doll would use it for another."""
        asked = self.question.asked
        at = next((index for index, word in enumerate(asked) if word.maneuver), 0)
        user, rest = asked[:at], (*asked[at:], *self.question.context)
        if has(user, "ally", "class-name"):
            return has(asked[at:], "me") and not has(user, "and")
        return not has(user, "enemy") and has(rest, "ally")

    @property
    def is_out_of_reach(self) -> bool:
        """Whether a maneuver that guards or helps only its user would be used for a sister."""
        return self.for_another and self.term.timing in ("check", "damage") and self.term.maneuver.range == "self"


def decide(staging: Staging, question: Question) -> Verdict | None:
    if question.asks("can") and question.asks("flee") and question.is_only_about("flee", "map-area"):
        areas = [area for area in AREAS if question.has(area)]
        named = any(word.maneuver for word in question.words)
        return (
            states.escape_from(staging, areas[0]) if len(areas) == 1 and not (named or question.has("enemy")) else None
        )
    found = roles(question)
    if found is None or not (question.asks("can", "stack", "cancel", "once-only") or _asks_if_it_works(question)):
        return None
    subject = found.subject.maneuver if found.subject else _implied(question)
    if subject is None:
        return None
    other = Term.of(found.other.maneuver) if found.other else None
    asking = Asking(question, Pairs(staging, found.weapon), Term.of(subject), other)
    if asking.term.command == REROLL and side(question.asked) == "pawns":
        return None
    if any("Instantaneous" in word for word in question.words):
        return _instantaneous(asking)
    if _adds_up(asking):
        return _stack_bonuses(asking)
    if "auto" in (asking.term.timing, other and other.timing):
        return None
    shape = next((shape for cue, shape in _SHAPES if cue(asking)), None)
    return shape(asking) if shape else None


def _asks_if_it_works(question: Question) -> bool:
    """“Does Protect work on…” and “do I get to…” mean “can”."""
    named = any(word.maneuver[:1].isupper() for word in question.asked[:3])
    works = question.asks("resolve") and (
        question.asks("against", "with") or (named and has(question.given, "@attack"))
    )
    return (
        works
        or question.asks("answer")
        or (question.asks("still", "resolve") and question.has(*states.STATES))
        or (question.asks("me") and question.asks("twice"))
    )


def _implied(question: Question) -> str | None:
    """What “can I react”, or “can I do anything”, would be done with."""
    if question.asks("answer") or (question.has("free") and question.has("no-ap")):
        return "rapid"
    mentioned = [word.maneuver for word in question.context if word.maneuver]
    if question.has(*states.STATES):
        return mentioned[0] if mentioned and question.has("broken") else "action"
    return None


def _instantaneous(asking: Asking) -> Verdict | None:
    question = asking.question
    term = asking.other if asking.term.word == "Instantaneous" else asking.term
    if term is None or not asking.is_only_about("answer", "cancel", "self"):
        return None
    at = next((index for index, word in enumerate(question.asked) if word.maneuver), 0)
    who = question.asked[:at]
    if has(who, "ally"):
        user = SISTER
    elif has(who, "me") and asking.term.word != "Instantaneous":
        user = PAWN if question.has("enemy") else DOLL
    else:
        user = SISTER if question.has("ally") or term.word == "support" else PAWN
    barred = question.asks("cancel")
    if barred and asking.term.word != "Instantaneous":
        return None
    return occasions.against_instantaneous(asking.staging, term, user, barred)


def _adds_up(asking: Asking) -> bool:
    terms = [term for term in (asking.term, asking.reaction) if term and term.command != REROLL]
    return asking.question.asks("stack") and any(
        term.timing == "auto" or (term.named and stacking.lasting(term)) for term in terms
    )


def _stack_bonuses(asking: Asking) -> Verdict | None:
    if not asking.is_only_about("stack", "two", "twice", "number", "itself", "bonus"):
        return None
    if asking.reaction in (None, asking.term):
        return stacking.with_itself(asking.staging, asking.term) if not asking.question.strange else None
    return stacking.together(asking.staging, asking.term, asking.reaction) if asking.reaction else None


def _state_in(asking: Asking) -> str | None:
    return next((state for state in states.STATES if asking.question.has(state)), None)


def _in_state(asking: Asking) -> Verdict | None:
    question, state = asking.question, _state_in(asking) or ""
    if not asking.is_only_about(state, "answer", "pay", "keep", *["earlier-count"] * (state == "broken")):
        return None
    if not any(word.maneuver for word in question.asked) and not question.asks(
        "answer", "free", "declare", "keep", "still", "part", "overspend"
    ):
        return None
    if state == "broken" and not _is_its_own_part(asking):
        return None
    if state == "no-ap" and question.has("overspend"):
        return None
    if state == "annihilated" and question.asks("enemy", "aim") and not question.has("me"):
        return None
    return states.in_state(asking.staging, asking.term, state)


def _is_used_with(asking: Asking) -> bool:
    """As in “my Foot broke, can I Hinder with it”."""
    part = next((word for word in asking.question.told if word.maneuver[:1].isupper()), None)
    return bool(part and f"@{asking.term.word}" in part and "with" in asking.question.asked[-1])


def _is_its_own_part(asking: Asking) -> bool:
    """In “can I move with broken parts”, some other part may be the broken one."""
    question = asking.question
    if _is_used_with(asking):
        return True
    if (
        any(word.maneuver in KINDS for word in question.words)
        or asking.other not in (None, asking.term)
        or question.has("enemy")
        or not question.has("me")
    ):
        return False
    return not (asking.term.named and question.has("part"))


def _short_of_ap(asking: Asking) -> Verdict | None:
    return states.in_state(asking.staging, asking.term, "overspend") if asking.is_only_about() else None


def _on_check(asking: Asking) -> Verdict | None:
    kind = next(each for each in _CHECKS if asking.question.has(each))
    if asking.reaction or not asking.is_only_about(
        kind,
        "self",
        "madness",
        "%check",
        "pay",
        *["fail"] * (not asking.question.asks("fail") or asking.term.command == REROLL),
    ):
        return None
    return states.on_check(asking.staging, asking.term, kind[1:])


def _lender(asking: Asking) -> tuple[Term, Term] | None:
    both = (asking.term, asking.other) if asking.other else ()
    for lender, term in (both, both[::-1]) if both else ():
        if lender.maneuver.has(vocabulary.Borrow) and not (
            asking.question.asks("answer", "against", "cancel") or term.maneuver.has(vocabulary.Cancel)
        ):
            if not (term.word in ("attack", "action") and asking.question.has("enemy")) and term != lender:
                return lender, term
    return None


def _borrowed(asking: Asking) -> Verdict | None:
    pair = _lender(asking)
    if pair is None or not asking.is_only_about("%rapid", "twice") or pair[1].word == "rapid":
        return None
    return occasions.borrowed(asking.staging, *pair, spent=asking.question.has("twice", "already"))


def _timing_in(asking: Asking) -> str | None:
    """The timing that it names, or that it describes as “after the roll” or “once I am hit”."""
    question = asking.question
    for words in (question.asked, question.context):
        if named := [step for word in words for step in STEPS if f"%{step}" in word]:
            shared = asking.reaction and {*named} == {asking.term.timing} == {asking.reaction.timing}
            return named[0] if len(set(named)) == 1 and not shared else None
    if question.has("early"):
        return "rapid"
    if question.has("see") and question.has("location") and asking.term.timing == "damage":
        return "damage"
    if asking.reaction:
        return None
    seen = question.has("see") and question.has("roll", "number")
    rolled = has(question.context, "roll") and has(question.given[:1], "after")
    if has(question.context, "hit") and has(question.given[:1], "after") and not question.has("ally"):
        return "damage"
    return "check" if seen or (rolled and asking.term.timing != "damage") else None


def _at_timing(asking: Asking) -> Verdict | None:
    question, term, timing = asking.question, asking.term, _timing_in(asking) or ""
    seen = ("before", "number", "location") if question.has("see") else ()
    if not asking.is_only_about(*_TIMINGS, "early", "madness", "self", "same-count", "answer", *seen):
        return None
    if term.word in ("attack", "move") or (asking.reaction and asking.reaction != term) or asking.is_out_of_reach:
        return None
    if question.has("early") and not question.has(*_TIMINGS):
        verdict = asking.pairs.at(term, timing) if term.timing != "action" else None
        return verdict and replace(verdict, understood=tr("Can {label} be declared before the roll?", label=term.label))
    if term.timing == timing and term.named and (asking.pairs.weapon or term.maneuver.timing == "auto"):
        return occasions.on_attack(asking.pairs, term, None)
    return asking.pairs.at(term, timing)


def _twice(asking: Asking) -> Verdict | None:
    question, term = asking.question, asking.term
    if not asking.is_only_about(
        "twice",
        "two",
        "different",
        "same-count",
        "%action",
        "%rapid",
        "stack",
        "number",
        "first",
        "last",
        "chain",
        "keep",
        "next-round",
        "last-round",
    ):
        return None
    if question.has("next-round", "last-round"):
        return asking.pairs.next_round(term) if term.maneuver.uses != "none" and term.command != REROLL else None
    if asking.other and asking.other.timing == term.timing and asking.other.named and not term.named:
        term = asking.other
    elif asking.reaction and asking.reaction.timing != term.timing:
        return None
    if term.timing == "action" and question.has("same-count"):
        return asking.pairs.on_one_count(term, term)
    same_attack = asking.same_attack or (
        question.asks("roll", "hit", "@attack")
        and not question.has("another", "different", "round", "two", "first", "last")
    )
    verdict = asking.pairs.twice(term, same_attack)
    one_part = question.has("same") or not any(word.maneuver for word in question.asked)
    if verdict and verdict.yes is False and not (term.named or one_part):
        asked = tr("Can one combatant use {label} twice in a Round?", label=term.label)
        return Verdict(
            None, asked, tr("Each part or skill works once a Round, so it takes a second one."), verdict.rule
        )
    return verdict


def _once_only(asking: Asking) -> Verdict | None:
    """“Is it once a Round” is the opposite of “can I use it twice”."""
    if (
        asking.other
        or not asking.is_only_about("once-only", "only")
        or (asking.question.asks("can") and not asking.question.has("only"))
    ):
        return None
    verdict = asking.pairs.twice(asking.term)
    asked = tr("Is {label} limited to one use a Round?", label=asking.term.label)
    return verdict and replace(verdict, yes=not verdict.yes, understood=asked)


def _cancel(asking: Asking) -> Verdict | None:
    if asking.other is None or not asking.is_only_about("cancel", "answer", "away"):
        return None
    return asking.pairs.cancel(asking.term, asking.other)


def _stack(asking: Asking) -> Verdict | None:
    question, term = asking.question, asking.term
    other = asking.reaction or (asking.other if term.timing == "action" else None)
    if not asking.is_only_about(
        "stack", "two", "different", "same-count", "bonus", "number", "keep", f"%{term.timing}"
    ) or (question.strange and not other):
        return None
    if term.timing == "action" or (other or term).timing == "rapid":
        if question.asks("does") or not (
            other
            or question.has("different")
            or (question.has("round") and not term.named)
            or (term.timing == "action" and not term.named)
        ):
            return None
        return _after(replace(asking, other=other or term), "stack", "two", "different")
    if not (other or question.has("stack", "different", "hit", "roll", "@attack")):
        return None
    if not other and question.has("same") and not (asking.same_attack or question.has("stack")):
        return asking.pairs.twice(term)  # “The same Defend on two attacks.”
    if term.named and not other and not question.has("we", "ally", "two"):
        return asking.pairs.twice(term, True) if asking.same_attack else None
    return asking.pairs.stack(term, other or term)


def _answer(asking: Asking) -> Verdict | None:
    term, other = asking.term, asking.other
    if not asking.is_only_about("answer", "away", "%damage") or (asking.reaction and asking.is_out_of_reach):
        return None
    if term.timing in ("check", "damage") and not asking.reaction and (other is None or other.maneuver.attack_type):
        return _on_occasion(asking, "answer")
    if other is None:
        return asking.pairs.at(term, "rapid") if term.word not in ("attack", "move") else None
    return asking.pairs.answer(term, other)


def _after(asking: Asking, *also: str) -> Verdict | None:
    question, term, first = asking.question, asking.term, asking.other
    if first is None or not asking.is_only_about(
        "first", "same-count", "later-count", "madness", "before", f"%{term.timing}", *also
    ):
        return None
    asked = [word for word in question.asked if word.maneuver]
    if question.asks("before"):
        if term.timing == "rapid" and first.word == "action" and not question.has("enemy", "ally"):
            return states.in_state(asking.staging, term, "off-count")
        if not {term.timing, first.timing} <= {"check", "damage"}:
            return None
        return asking.pairs.after(first, term, True)
    if len(asked) > 1 and question.asks("then", "and", *also):
        term, first = first, term
        if not question.asks("then") and term.step < first.step:
            term, first = first, term
    if term.timing == first.timing == "action" and question.has("same-count"):
        return asking.pairs.on_one_count(term, first)
    if asking.is_out_of_reach and question.asks("ally"):
        return None
    # What someone else has just done in a window is taken to be about the same attack.
    theirs = first.timing in ("check", "damage") and term.timing != "action" and question.has("enemy", "ally")
    verdict = asking.pairs.after(term, first, asking.same_attack or (theirs and not question.has("round")))
    if verdict and verdict.yes and term.word == "Protect":
        return replace(verdict, rule=own_rule(term))
    return verdict


def _follows(asking: Asking) -> bool:
    """Whether the other maneuver is something that came first, and not the attack that this is used on."""
    question = asking.question
    if asking.other is None:
        return False
    linked = question.has("after", "then", "already") or question.asks("and", "before")
    if asking.term.timing in ("check", "damage"):
        return bool(asking.reaction) and (linked or not _names_both(question))
    return linked or (not _names_both(question) and "pawns" not in (side(question.context), side(question.asked)))


def _names_both(question: Question) -> bool:
    return sum(bool(word.maneuver) for word in question.asked) > 1


def _on_occasion(asking: Asking, *also: str) -> Verdict | None:
    question, term = asking.question, asking.term
    if term.timing in ("action", "rapid"):
        return _aimed(asking)

    if not asking.is_only_about("self", "madness", "two", *also) or (
        asking.other and not asking.other.maneuver.attack_type
    ):
        return None
    if not (
        asking.other
        or asking.pairs.weapon
        or question.has("roll", "hit", "self", "damage")
        or has(question.words[2:], "ally", "enemy")
    ):
        return None
    guard = term.maneuver.aim == "victim"
    if question.has("self"):
        whose = "at-you" if guard else "own"
    elif asking.for_another:
        whose = "at-sister" if guard or question.has("enemy") else "sisters"
    else:
        whose = None
        if guard and has(question.context[:1], "me") and not has(question.context, "be"):
            return None  # “I hit him, can I Protect?”
    if whose and term.command == REROLL:
        return None
    return occasions.on_attack(asking.pairs, term, whose)


def _aimed(asking: Asking) -> Verdict | None:
    question, term = asking.question, asking.term
    for distance, concept in enumerate(_RANGES):
        if question.has(concept) and asking.is_only_about(concept) and not asking.reaction:
            return occasions.at_range(asking.staging, term, distance)
    at = place(question.asked, "maneuver") or 0
    aimed = question.asked[at + 1 : at + 3]
    if has(aimed, "self", "ally") and asking.is_only_about("self", "dodge", "away", "answer"):
        if not (asking.reaction or (asking.other and has(aimed, "ally") and term.timing == "action")):
            return occasions.on_target(asking.staging, term, DOLL if has(aimed, "self") else SISTER)
    if (
        has(aimed, "enemy")
        and term.maneuver.has(vocabulary.Move)
        and not (asking.other or question.context)
        and asking.is_only_about()
    ):
        return occasions.on_target(asking.staging, term, PAWN)
    if term.timing == "rapid" and asking.other and asking.is_only_about("away", "first"):
        return asking.pairs.answer(term, asking.other)
    return None


def _is_set_against(asking: Asking) -> bool:
    """As in “can I Rapid a Support”."""
    plain = asking.term.timing != "action" and asking.term.word not in ("check", "damage")
    return plain and bool(asking.reaction) and _names_both(asking.question) and not asking.question.asks("with")


_SHAPES: tuple[tuple[Callable[[Asking], object], Callable[[Asking], Verdict | None]], ...] = (
    (_state_in, _in_state),
    (lambda asking: asking.question.has(*_CHECKS), _on_check),
    (_lender, _borrowed),
    (lambda asking: asking.question.asks("once-only"), _once_only),
    (lambda asking: repeats(asking.question), _twice),
    (_timing_in, _at_timing),
    (lambda asking: asking.question.asks("cancel"), _cancel),
    (lambda asking: asking.question.asks("stack", "two", "different"), _stack),
    (lambda asking: asking.question.asks("answer"), _answer),
    (
        lambda asking: (
            asking.reaction and asking.question.asks("and") and asking.same_attack and not asking.question.asks("then")
        ),
        _stack,
    ),
    (_follows, _after),
    (_is_set_against, _answer),
    (lambda asking: asking.question.has("few-ap") and not asking.question.has("enemy", "self"), _short_of_ap),
    (lambda asking: True, _on_occasion),
)
"""What marks each shape, and how it is played. The first whose mark is there is taken."""
