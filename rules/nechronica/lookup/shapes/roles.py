"""Which maneuver a question asks about, which other one it is set against, and on what attack."""

from dataclasses import dataclass

from rules.nechronica.lookup.question import SIDES, Question, Word, has, place, side
from rules.nechronica.lookup.terms import KINDS, WEAPONS, Term


@dataclass(frozen=True)
class Roles:
    subject: Word | None
    other: Word | None
    weapon: Term | None
    """The particular attack that a Check or Damage maneuver is used on."""


def roles(question: Question) -> Roles | None:
    """None if it names more maneuvers than a shape can hold."""
    subject = _subject(question)
    asked, context = ([word for word in each if word.maneuver] for each in (question.asked, question.context))
    if subject in asked:
        asked.remove(subject)
    elif subject in context:
        context.remove(subject)
    others = [*asked, *context]
    other = _other(subject, asked, context)
    if not all(word in (subject, other) or _adds_nothing(word, other or subject) for word in others):
        return None
    return Roles(subject, other, _weapon(question, subject))


def _other(subject: Word | None, asked: list[Word], context: list[Word]) -> Word | None:
    """A reaction says more than an Action does, and a name more than a kind."""
    candidates = [*asked, *(word for word in context if word != subject)] or context
    plain = [_is_action(word) and Term.of(word.maneuver).is_usual for word in candidates]
    telling = [word for word, is_plain in zip(candidates, plain, strict=True) if not is_plain]
    named = [word for word in telling if word.maneuver not in KINDS]
    return next(iter(named or telling or candidates), None)


def _adds_nothing(word: Word, other: Word | None) -> bool:
    """Whether it is only the Action that is going on, or the kind of a maneuver that is named too."""
    return (_is_action(word) and Term.of(word.maneuver).is_usual) or (
        other is not None and f"@{word.maneuver}" in other
    )


def repeats(question: Question) -> bool:
    """Whether it asks for a second use, as “I used it on the first hit, can I use it on this one” does."""
    if question.asks("twice"):
        return True
    at = place(question.asked, "two")
    if (
        at is not None
        and has(question.asked[:at], "maneuver")
        and has(question.asked[at : at + 3], "hit", "roll", "@attack")
    ):
        return has(question.asked[at - 1 : at], "against")  # “On two different hits.”
    told = [word for word in question.context if word.maneuver and not _is_action(word)]
    on = place(question.asked, "against")
    elsewhere = on is not None and (
        has(question.asked[on:], "another") or has(question.context, "first", "last", "already")
    )
    return (
        elsewhere
        and len(told) == 1
        and all(word in told for word in question.asked[:on] if word.maneuver)
        and side(question.told) != "pawns"
    )


def _is_action(word: Word) -> bool:
    return Term.of(word.maneuver).timing == "action"


def _subject(question: Question) -> Word | None:
    asked = question.asked
    named = [index for index, word in enumerate(asked) if word.maneuver]
    if (
        not named
        or (question.asks("stack") and question.asks("penalty"))
        or (repeats(question) and has(asked[: named[0]], "against"))
    ):
        told = [word for word in question.context if word.maneuver]
        return (
            next((word for word in told if not _is_action(word)), next(iter(told), None))
            if repeats(question) or question.asks("stack")
            else None
        )
    passive = next(
        (index for index in named[1:] if has(asked[named[0] + 1 : index], "be") and _follows_be(asked, index)), None
    )
    if passive is not None:
        return asked[passive]
    link = place(asked, "answer", "cancel")
    if link is not None and link < named[0]:  # “Can I answer Y with X?”
        means = next((index for index in named if has(asked[link:index], "with")), None)
        return asked[means] if means is not None else asked[named[1]] if named[1:] else None
    return asked[named[0]]


def _follows_be(asked: tuple[Word, ...], index: int) -> bool:
    """As in “be hindered”, or “be answered with a Rapid”."""
    lead = [word for word in asked[:index] if not word.among((*SIDES, "with", "another", "still"))]
    return "be" in lead[-1] or (
        "be" in lead[-2] and lead[-1].among(("answer", "cancel")) and has(asked[:index], "with")
    )


def _weapon(question: Question, subject: Word | None) -> Term | None:
    if subject is None or Term.of(subject.maneuver).timing not in ("check", "damage"):
        return None
    for word in (*question.asked, *question.context):
        if word.among(("@attack", "@rapid-attack")) and word.maneuver != "attack":
            return Term.of(word.maneuver)
        if word.maneuver in ("", "attack") and (sort := next((each for each in WEAPONS if each in word), None)):
            return Term.of(sort)
    return None
