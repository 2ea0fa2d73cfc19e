"""Questions about two maneuvers: one after, in answer to, against or on top of the other."""

from dataclasses import replace

from engine.parts.lookups import Verdict
from rules.nechronica.lookup import occasions, stacking, states
from rules.nechronica.lookup.pairs import own_rule
from rules.nechronica.lookup.question import has, side
from rules.nechronica.lookup.shapes.asking import Asking
from rules.nechronica.lookup.shapes.single import on_occasion
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER
from rules.nechronica.lookup.terms import Term
from rules.nechronica.model import vocabulary
from rules.nechronica.model.terms import REROLL


def instantaneous(asking: Asking) -> Verdict | None:
    question, leads = asking.question, asking.term.word == "Instantaneous"
    term, barred = asking.other if leads else asking.term, question.asks("cancel")
    if term is None or (barred and not leads):
        return None
    if has(asking.user, "me") and not leads:
        user = DOLL if (question.has("self") or has(question.context, "me")) and not question.has("enemy") else PAWN
    else:
        user = SISTER if question.has("ally") or term.word == "support" else PAWN
    return occasions.against_instantaneous(asking.staging, term, user, barred)


def adds_bonuses(asking: Asking) -> bool:
    terms = [term for term in (asking.term, asking.reaction) if term]
    standing = any(term.timing == "auto" or (term.named and stacking.lasting(term)) for term in terms)
    return asking.question.asks("stack") and standing and all(term.command != REROLL for term in terms)


def stack_bonuses(asking: Asking) -> Verdict | None:
    if asking.reaction and asking.reaction != asking.term:
        return stacking.together(asking.staging, asking.term, asking.reaction)
    plain = not asking.question.strange and asking.other in (None, asking.term, Term.of("attack"), Term.of("move"))
    return stacking.with_itself(asking.staging, asking.term) if plain else None


def loan_in(asking: Asking) -> tuple[Term, Term] | None:
    """The maneuver that lends its timing, and the one that borrows it."""
    question = asking.question
    if asking.other is None or asking.other == asking.term or question.asks("answer", "cancel"):
        return None
    for lender, term in ((asking.term, asking.other), (asking.other, asking.term)):
        theirs = term.word in ("attack", "action", "move") and question.has("enemy")
        if lender.maneuver.has(vocabulary.Borrow) and not theirs and not term.maneuver.has(vocabulary.Cancel):
            return lender, term
    return None


def borrowed(asking: Asking) -> Verdict | None:
    question, loan = asking.question, loan_in(asking)
    if loan is None or loan[1].word == "rapid":
        return None
    lender, term = loan
    if asking.term == term and not any(word.maneuver == lender.word for word in question.asked):
        return occasions.after_borrowing(asking.staging, lender, term)
    return occasions.borrowed(asking.staging, lender, term, spent=question.has("twice", "already"))


def cancel(asking: Asking) -> Verdict | None:
    return asking.pairs.cancel(asking.term, asking.other) if asking.other else None


def joins(asking: Asking) -> bool:
    question = asking.question
    both = asking.reaction and question.asks("and") and asking.same_attack and not question.asks("then")
    return question.asks("stack", "two", "different") or bool(both)


def stack(asking: Asking) -> Verdict | None:
    question, term = asking.question, asking.term
    other = asking.other if term.timing == "action" else asking.reaction
    if question.strange and not other:
        return None
    if term.timing == "action" or (other or term).timing == "rapid":
        several = question.has("different") or (not term.named and (question.has("round") or term.timing == "action"))
        if question.asks("does") or not (other or several):
            return None
        first, second = sorted((term, other or term), key=lambda each: each.step)
        return _in_turn(asking, first, second)
    if other:
        return asking.pairs.stack(term, other)
    if not question.has("stack", "different", "hit", "roll", "@attack"):
        return None
    if has(asking.user[-1:], "same"):
        return asking.pairs.twice(term, asking.same_attack)  # “The same Defend on two attacks.”
    if term.named and not question.has("we", "ally", "two"):
        return asking.pairs.twice(term, True) if asking.same_attack else None
    return asking.pairs.stack(term, term)


def answer(asking: Asking) -> Verdict | None:
    term, other = asking.term, asking.other
    if asking.in_a_window and (other is None or (other.maneuver.attack_type and other.step < 2)):
        return on_occasion(asking)
    if other is None:
        return asking.pairs.at(term, "rapid") if term.word not in ("attack", "move") else None
    return None if asking.is_out_of_reach else asking.pairs.answer(term, other)


def is_set_against(asking: Asking) -> bool:
    """As in “can I Rapid a Support”, or “he attacks, can I use Hopper”."""
    question = asking.question
    if asking.term.timing == "rapid":
        too_late = question.has("after", "already") and not question.has("declare")
        return asking.other is not None and not (too_late or (asking.names_both and question.asks("with")))
    plain = asking.in_a_window and asking.term.word not in ("check", "damage")
    return plain and bool(asking.reaction) and asking.names_both and not asking.question.asks("with")


def follows(asking: Asking) -> bool:
    """Whether the other maneuver is something that came first, and not the attack that this is used on."""
    question = asking.question
    linked = question.has("after", "then", "already") or question.asks("and", "before")
    if asking.in_a_window:
        own_action = asking.other is not None and not question.has("enemy", "ally", "hit", "roll", "damage", "be")
        return (bool(asking.reaction) and (linked or not asking.names_both)) or (linked and own_action)
    across = "pawns" in (side(question.context), side(question.asked))
    if asking.term.maneuver.aim in ("mover", "pending"):
        return False  # These can only answer.
    return asking.other is not None and (linked or not (asking.names_both or across))


def after(asking: Asking) -> Verdict | None:
    question, term, other = asking.question, asking.term, asking.other
    if other is None or any(question.has(f"%{step}") for step in ("rapid", "check", "damage") if step != term.timing):
        return None
    if question.asks("before"):
        if term.timing == "rapid" and other.word == "action" and not question.has("enemy", "ally"):
            return states.in_state(asking.staging, term, "off-count")
        return asking.pairs.after(other, term, True) if min(term.step, other.step) > 1 else None
    if asking.names_both and question.asks("then"):
        return _in_turn(asking, term, other)
    if asking.names_both and question.asks("and"):
        return _in_turn(asking, *sorted((term, other), key=lambda each: each.step))
    return _in_turn(asking, other, term)


def _in_turn(asking: Asking, first: Term, second: Term) -> Verdict | None:
    question = asking.question
    if first.timing == second.timing == "action" and question.has("same-count"):
        return asking.pairs.on_one_count(second, first)
    if asking.is_out_of_reach and question.asks("ally"):
        return None
    # What someone else has just done in a window is taken to be about the same attack.
    theirs = (
        first.step > 1 and second.timing != "action" and question.has("enemy", "ally") and not question.has("round")
    )
    verdict = asking.pairs.after(second, first, asking.same_attack or theirs)
    if verdict and verdict.yes and second.word == "Protect":
        return replace(verdict, rule=own_rule(second))
    return verdict
