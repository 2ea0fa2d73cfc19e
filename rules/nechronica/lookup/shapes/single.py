"""Questions about one maneuver: in a state, on a kind of check, at a timing, twice, or on some occasion."""

from dataclasses import replace

from engine.parts.lookups import Verdict
from rules.nechronica.lookup import occasions, states
from rules.nechronica.lookup.question import SIDES, has, place
from rules.nechronica.lookup.shapes.asking import Asking
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER
from rules.nechronica.lookup.terms import KINDS, STEPS, kinds_of
from rules.nechronica.model import vocabulary
from rules.nechronica.model.terms import REROLL
from rules.nechronica.model.words import tr

RANGES = [f"range-{distance}" for distance in range(4)]


def state_in(asking: Asking) -> str | None:
    named = [state for state in states.STATES if asking.question.has(state)]
    return named[0] if len(named) == 1 else None


def in_state(asking: Asking) -> Verdict | None:
    question, state = asking.question, state_in(asking) or ""
    if not question.asks("maneuver", "answer", "free", "declare", "keep", "still", "part", "overspend"):
        return None
    if has(question.told, "sinking") or (question.has("sinking") and question.has("after", "already")):
        return None  # She may be below 0 already.
    if state == "broken" and not _is_its_own_part(asking):
        return None
    if state != "broken" and question.has("earlier-count", "later-count"):
        return None
    if state in ("annihilated", "broken-hearted") and has(question.asked[len(asking.user) :], "ally", "enemy", "aim"):
        return None  # It may be the target who is in that state.
    return states.in_state(asking.staging, asking.term, state) if _is_the_users(asking, state) else None


def _is_the_users(asking: Asking, state: str) -> bool:
    """In “can I Support her when she has no AP”, the state is somebody else's."""
    words = [word for word in asking.question.words if not word.among(("with", "be", "already", "still"))]
    holder = words[: place(tuple(words), state)][-1:]
    others = [each for each in ("me", "ally", "enemy", "them", "aim") if not has(asking.user, each)]
    return not (has(asking.user, *SIDES) and has(holder, *others))


def _is_its_own_part(asking: Asking) -> bool:
    """It is in “my Foot broke, can I Hinder with it”. In “can I move with broken parts”, it may not be."""
    question = asking.question
    if question.has_two_dolls:
        return False
    part = next((word for word in question.told if word.maneuver and word.maneuver not in KINDS), None)
    if part and f"@{asking.term.word}" in part and "with" in question.asked[-1]:
        return True
    if "broken" in question.asked[-2] and f"@{asking.term.word}" in question.asked[-1]:
        return True
    if any(word.maneuver in KINDS for word in question.words) or asking.other not in (None, asking.term):
        return False
    return (
        question.has("me", "still")
        and not question.has("enemy", "limb")
        and not (asking.term.named and question.has("part"))
    )


def short_of_ap(asking: Asking) -> Verdict | None:
    priced = asking.question.asks("few-ap") and not asking.question.asks("with", "against")  # “Use Bone for 1 AP.”
    return None if priced else states.in_state(asking.staging, asking.term, "overspend")


def check_in(asking: Asking) -> str | None:
    return next((kind for kind in states.CHECKS if asking.question.has(f"#{kind}")), None)


def on_check(asking: Asking) -> Verdict | None:
    if asking.question.asks("@attack") and has(asking.question.given[:1], "after"):
        return None  # “Can I Support an attack after a madness check?”
    return None if asking.reaction else states.on_check(asking.staging, asking.term, check_in(asking) or "")


def in_the_first_round(asking: Asking) -> Verdict | None:
    term = asking.term
    works = bool(asking.pairs.play(term))
    if asking.other or not term.named or not (works or "after-first-round" in term.maneuver.when):
        return None
    return term.by_its_text(works, tr("Can {label} be used in the first Round?", label=term.label))


def timing_in(asking: Asking) -> str | None:
    """The timing that it names, or that it describes as “after the roll” or “once I am hit”."""
    question, term = asking.question, asking.term
    for words in (question.asked, question.context):
        if named := {step for step in STEPS if has(words, f"%{step}")}:
            shared = asking.reaction and named == {term.timing} == {asking.reaction.timing}
            return named.pop() if len(named) == 1 and not shared else None
    if question.has("early"):
        return "rapid"
    if question.has("see") and question.has("location") and term.timing == "damage":
        return "damage"
    if asking.reaction:
        return None
    afterwards = question.given if has(question.given[:1], "after") else ()
    if has(afterwards, "damage") or (has(afterwards, "hit") and term.timing != "check"):
        too_late = term.timing == "damage" and has(afterwards, "resolve", "already")
        return None if question.has("ally") or too_late or term.timing == "action" else "damage"
    seen = question.has("see") and question.has("roll", "number")
    return "check" if (seen or has(afterwards, "roll")) and term.timing in ("rapid", "check") else None


def at_timing(asking: Asking) -> Verdict | None:
    question, term, timing = asking.question, asking.term, timing_in(asking) or ""
    if term.word in ("attack", "move") or asking.reaction not in (None, term) or asking.is_out_of_reach:
        return None
    if question.asks("before", "location") and not question.has("see"):
        return None
    if question.has("early"):
        verdict = asking.pairs.at(term, "rapid") if term.timing != "action" else None
        return verdict and replace(verdict, understood=tr("Can {label} be declared before the roll?", label=term.label))
    if term.timing == timing and term.named and (asking.pairs.weapon or term.maneuver.timing == "auto"):
        return occasions.on_attack(asking.pairs, term, None)
    return asking.pairs.at(term, timing)


def twice(asking: Asking) -> Verdict | None:
    question, term, other = asking.question, asking.term, asking.reaction
    if other and other.named and not term.named and other.timing == term.timing:
        term = other
    elif other and other != term and (other.named or other.timing != term.timing):
        return None
    if has(question.context, "two") or (question.asks("with") and question.asks("two", "different")):
        return None  # She may have two copies.
    if question.has("next-round", "last-round", "per-battle"):
        return asking.pairs.next_round(term) if term.maneuver.uses != "none" and term.command != REROLL else None
    if asking.other and asking.other.named and f"@{term.word}" in kinds_of(asking.other.maneuver):
        term = asking.other
    if term.timing == "action" and question.has("same-count"):
        return asking.pairs.on_one_count(term, term)
    apart = question.has("another", "different", "round", "two", "first", "last")
    verdict = asking.pairs.twice(term, asking.same_attack or (question.asks("roll", "hit", "@attack") and not apart))
    one_part = term.named or question.has("same") or not question.asks("maneuver")
    if verdict and verdict.yes is False and not one_part:
        asked = tr("Can one combatant use {label} twice in a Round?", label=term.label)
        reason = tr("Each part or skill works once a Round, so it takes a second one.")
        return Verdict(None, asked, reason, verdict.rule)
    return verdict


def once_only(asking: Asking) -> Verdict | None:
    """“Is it once a Round” is the opposite of “can I use it twice”."""
    if asking.other or (asking.question.asks("can") and not asking.question.has("only")):
        return None
    verdict = asking.pairs.twice(asking.term)
    asked = tr("Is {label} limited to one use a Round?", label=asking.term.label)
    return verdict and replace(verdict, yes=not verdict.yes, understood=asked)


def on_occasion(asking: Asking) -> Verdict | None:
    """A Check or Damage maneuver, on somebody's attack."""
    question, term, other = asking.question, asking.term, asking.other
    if other and not (other.maneuver.attack_type and other.timing in ("action", "rapid")):
        return None
    somebody = has(question.words[2:], "ally", "enemy")
    if not (other or asking.pairs.weapon or somebody or question.has("roll", "hit", "self", "damage")):
        return None
    if term.timing == "check" and (has(question.given[:1], "after") or question.asks("damage")):
        return None  # “After he hits” may be in Check timing or past it.
    guard = term.maneuver.aim == "victim"
    whose = None
    if question.has("self"):
        whose = "at-you" if guard and not question.has("own-roll") else "own"
    elif asking.for_another:
        struck = guard or question.has("enemy", "damage", "aim") or "taking" in term.maneuver.when
        whose = "at-sister" if struck else "sisters"
    elif _is_a_pawns_attack(asking) and term.named and term.maneuver.target != "other":
        whose = "at-you"
    elif guard and has(question.context[:1], "me") and not has(question.context, "be"):
        return None  # “I hit him, can I Protect?”
    elif "taking" in term.maneuver.when and has(question.asked[len(asking.user) :][:3], "me") and other:
        return None  # It may be her own attack, or one on her.
    return None if whose and term.command == REROLL else occasions.on_attack(asking.pairs, term, whose)


def _is_a_pawns_attack(asking: Asking) -> bool:
    return asking.question.has_in_a_row("enemy", "@attack|roll|hit") and not has(asking.user, "enemy")


def at_range(asking: Asking) -> Verdict | None:
    distances = [distance for distance, concept in enumerate(RANGES) if asking.question.has(concept)]
    plain = len(distances) == 1 and not asking.reaction
    return occasions.at_range(asking.staging, asking.term, distances[0]) if plain else None


def target_in(asking: Asking) -> str | None:
    """Whom an Action or a Rapid would be aimed at, if that is all that is asked."""
    question, term = asking.question, asking.term
    aimed = question.asked[len(asking.user) + 1 :][:2]
    if asking.in_a_window or asking.reaction:
        return None
    if has(aimed + asking.user, "self"):
        return DOLL
    if asking.other and not term.maneuver.has(vocabulary.Move):
        return None
    if has(aimed, "ally") and not question.has("answer"):
        return SISTER
    return PAWN if has(aimed, "enemy") and term.maneuver.has(vocabulary.Move) and not asking.other else None


def on_target(asking: Asking) -> Verdict | None:
    return occasions.on_target(asking.staging, asking.term, target_in(asking) or "")
