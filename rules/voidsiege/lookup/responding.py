"""Verdicts on an exchange: what may answer what, what resolves first, and what stops what."""

from dataclasses import replace

from engine.common.language import later
from engine.common.refusal import Refusal
from engine.parts.lookups import Verdict
from rules.voidsiege.lookup import timing_answers
from rules.voidsiege.lookup.following import spellings, when_declared
from rules.voidsiege.lookup.mentions import MOVES, ONLY_ANSWERS
from rules.voidsiege.lookup.questions import Answers, AnswersLate, AnswersTwice, Cancels, Resolves
from rules.voidsiege.lookup.stage import KILL, MISS, NewStage, Stage
from rules.voidsiege.model import events
from rules.voidsiege.model.commands import COVERING_FIRE, SNAP_FIRE
from rules.voidsiege.model.rule_entries import rules
from rules.voidsiege.model.words import listing, tr

_MATRIX = "vs.react.matrix"
NO_CHAIN = later("A response cannot be answered.")
_USUAL_ORIGINAL = {"Intervene": timing_answers.charge_by("Move"), SNAP_FIRE: "Move"}


def _exchange(new_stage: NewStage, original: str, response: str, face: int = MISS) -> Stage | None:
    """The exchange played to its end, or None if it is not allowed."""
    try:
        return new_stage(face).exchange(original, response)
    except Refusal:
        return None


def _answer(stage: Stage, original: str, response: str, by: str | None, understood: str) -> Verdict:
    """The original has been declared."""
    command, opening = stage.command(response), stage.command(original)
    edition = stage.battle.settings.edition
    unit = by or stage.responder(response)
    try:
        stage.respond(response, unit)
    except Refusal as refusal:
        if refusal.rule == "vs.gap.who-responds":
            if response.startswith("Charge") and not stage.battle.settings.charge_responses:
                return Verdict(False, understood, tr("A response cannot be a Charge."), refusal.rule, house=True)
            reason = tr("Only the targeted unit can respond with {response}.", response=response)
            reason = (
                tr("{response} has to come from a unit other than the target.", response=response)
                if unit == "Target"
                else reason
            )
            return Verdict(False, understood, reason, refusal.rule, house=True)
        if stage.battle.exchange.declared[0].target:
            return Verdict(False, understood, when_declared(response, command), _MATRIX)
        if opening.draws_snap_fire:
            return Verdict(
                False, understood, tr("Only Snap Fire can answer {original}.", original=original), "vs.react.untargeted"
            )
        reason = tr("{original} targets no unit and draws no Snap Fire, so nothing can answer it.", original=original)
        return Verdict(False, understood, reason, _MATRIX, house=True)
    if response.startswith("Charge"):
        return Verdict(
            True, understood, tr("In this game, a response may be a Charge."), "vs.gap.who-responds", house=True
        )
    if response == SNAP_FIRE and opening.draws_snap_fire:
        reason = tr("{opening} draws Snap Fire from any unit that can shoot the mover.", opening=opening.name)
    elif response == "Intervene":
        reason = tr("Another unit near the target may Intervene against a Charge.")
    elif unit == "Friend":
        reason = tr("When a unit of yours is targeted, another may respond with {response}.", response=response)
    else:
        reason = tr("A unit that is targeted may respond with {response}.", response=response)
    return Verdict(True, understood, reason, _MATRIX, bool(timing_answers.allowing(original, response, edition)))


def _declared(new_stage: NewStage, original: str) -> Stage:
    stage = new_stage()
    stage.activate(original, "Attacker", "Target")
    return stage


def is_chain_refused(new_stage: NewStage, response: str = COVERING_FIRE, again: str = "Defend") -> bool:
    stage = _declared(new_stage, _USUAL_ORIGINAL.get(response, "Shoot"))
    stage.respond(response, stage.responder(response))
    try:
        stage.respond(again, "Attacker" if stage.responder(again) == "Target" else "Ally")
    except Refusal:
        return True
    return False


def answers(asked: Answers, new_stage: NewStage) -> Verdict | None:
    original, response = asked.original, asked.response
    if response is None:
        return _any_answer(original or "", asked.by, new_stage)
    understood = {
        None: tr(
            "May {response} be declared in response to an enemy's {original}?", response=response, original=original
        ),
        "Target": tr(
            "May the targeted unit itself answer an enemy's {original} with {response}?",
            original=original,
            response=response,
        ),
        "Friend": tr(
            "May a unit other than the target answer an enemy's {original} with {response}?",
            original=original,
            response=response,
        ),
    }[asked.by]
    if original is None:
        original, understood = (
            _USUAL_ORIGINAL.get(response, "Shoot"),
            tr("May {response} be declared as a response?", response=response),
        )
    name = spellings(response)[0]
    if original in ONLY_ANSWERS:
        return Verdict(not is_chain_refused(new_stage, original, name), understood, tr(NO_CHAIN), "vs.time.no-chain")
    found = {
        each: _answer(_declared(new_stage, each), each, name, asked.by, understood) for each in spellings(original)
    }
    verdict = next(iter(found.values()))
    if len({each.yes for each in found.values()}) > 1:
        reason = tr(
            "{response} can answer only {found}.",
            response=response,
            found=listing((each for each in found if found[each].yes), "or"),
        )
        return Verdict(None, understood, reason, "vs.gap.who-responds", house=True)
    if original == SNAP_FIRE and verdict.yes:
        reason = tr(
            "Snap Fire can be answered when it is the enemy's activation, but not when it is itself a response."
        )
        return Verdict(None, understood, reason, "vs.time.no-chain")
    return verdict


def _any_answer(original: str, by: str | None, new_stage: NewStage) -> Verdict | None:
    understood = tr("May an enemy's {original} be answered at all?", original=original)
    if by or original == SNAP_FIRE:
        return None
    if original in ONLY_ANSWERS:
        return Verdict(not is_chain_refused(new_stage, original), understood, tr(NO_CHAIN), "vs.time.no-chain")
    name = spellings(original)[0]
    stage = _declared(new_stage, name)
    targets = stage.battle.exchange.declared[0].target
    verdict = _answer(stage, name, "Defend" if targets else SNAP_FIRE, None, understood)
    if not verdict.yes:
        return verdict
    if targets:
        return replace(verdict, reason=tr("The targeted unit may respond, for example with Defend."))
    return replace(verdict, reason=tr("Snap Fire can answer {original}, and nothing else can.", original=original))


def _acts(stage: Stage) -> list[tuple[bool, bool]]:
    """For each thing done, in order: whether the response did it, and whether it was a move."""
    found, by_response = [], False
    for event in stage.events:
        if isinstance(event, events.Resolving):
            by_response = event.unit != "Attacker"
        elif isinstance(event, events.StruckBack):
            by_response = False
        elif isinstance(event, events.Moved | events.Guarded | events.Rallied | events.Locked):
            found.append((by_response, isinstance(event, events.Moved)))
    return found


def _place(stage: Stage, part: str | None = None) -> str:
    """Where the response comes beside the original, or one part of it: before, between, together or after."""
    if any(isinstance(e, events.Resolving) and e.why == "together" and e.unit != "Attacker" for e in stage.events):
        return "together" if stage.command(stage.battle.exchange.declared[1].command).move == 0 else "between"
    whose = [
        by_response for by_response, moved in _acts(stage) if by_response or part in (None, "move" if moved else "dice")
    ]
    if whose == sorted(whose):
        return "after"
    return "before" if whose == sorted(whose, reverse=True) else "between"


def resolves(asked: Resolves, new_stage: NewStage) -> Verdict | None:
    original, response, when = asked.original, asked.response, asked.when
    stage = _exchange(new_stage, spellings(original)[0], spellings(response)[0])
    if stage is None:
        return None
    place, edition = _place(stage, asked.part), stage.battle.settings.edition
    if asked.part and "together" in (place, when):
        return None
    understood = {
        "before": tr(
            "When {response} answers {original}, does the response resolve first?", response=response, original=original
        ),
        "after": tr(
            "When {response} answers {original}, does the response resolve last?", response=response, original=original
        ),
        "together": tr(
            "When {response} answers {original}, do they resolve together?", response=response, original=original
        ),
    }[when]
    reason = {
        "before": tr(
            "{response} takes effect before the {original} that it answers.", response=response, original=original
        ),
        "after": tr(
            "{original} resolves in full first, and {response} comes after it.", original=original, response=response
        ),
        "together": tr("The two shoot together, though the first attacker's Critical Damage lands first."),
        "between": tr("{response} comes after the enemy's move, and before its attack.", response=response),
    }[place]
    if place == "between" and edition != "current":
        reason = tr("Every move comes before any attack.")
    if asked.part == "move":
        understood = (
            tr(
                "When {response} answers {original}, does it resolve before the enemy moves?",
                response=response,
                original=original,
            )
            if when == "before"
            else tr(
                "When {response} answers {original}, does the enemy move first?", response=response, original=original
            )
        )
        reason = (
            tr("{response} comes before the enemy moves.", response=response)
            if place == "before"
            else tr("The enemy moves first.")
        )
    elif asked.part == "dice" and place == "before" and _place(stage) == "between":
        reason = tr("{response} comes after the enemy's move, and before its attack.", response=response)
    ruling = timing_answers.ordering(original, response, edition)
    heads = [e.rule for e in stage.events if isinstance(e, events.Resolving) and e.unit != "Attacker"]
    ours = ruling if place != "before" else None
    yes = None if place == "between" and when != "together" else place == when
    house = bool(ours or timing_answers.allowing(original, response, edition))
    return Verdict(yes, understood, reason, ours or heads[0] or "vs.time.sequence", house)


def cancels(asked: Cancels, new_stage: NewStage) -> Verdict | None:
    found = _cancelled(asked, new_stage)
    if found is None or not asked.goes_on:
        return found
    understood = tr(
        "Does {original} still happen when {response} answers it?", original=asked.original, response=asked.response
    )
    return replace(found, yes=None if found.yes is None else not found.yes, understood=understood)


def _cancelled(asked: Cancels, new_stage: NewStage) -> Verdict | None:
    original, response = spellings(asked.original)[0], spellings(asked.response)[0]
    stage = _exchange(new_stage, original, response)
    if stage is None or not any(not by_response for by_response, _ in _acts(stage)):
        return None
    understood = tr(
        "Does {response} cancel the {original} that it answers?", response=asked.response, original=asked.original
    )
    rule = next(e.rule for e in stage.events if isinstance(e, events.Resolving) and e.unit != "Attacker") or _MATRIX
    place, command = _place(stage), stage.command(response)
    if place == "after":
        reason = tr(
            "{original} has resolved in full before {response} begins.",
            original=asked.original,
            response=asked.response,
        )
    elif command.move and response != "Intervene":
        reason = tr("It fails only if the move takes its target out of range or sight.")
        return Verdict(None, understood, reason, rule)
    elif command.attack:
        deadly = _exchange(new_stage, original, response, KILL)
        if not deadly or deadly.battle.units["Attacker"].present:
            return None
        reason = tr(
            "{original} carries on with the models that survive, so it stops only if none do.", original=asked.original
        )
        return Verdict(None if asked.ever else False, understood, reason, rule, house=response == COVERING_FIRE)
    else:
        reason = tr(
            "{original} carries on once {response} has taken effect.", original=asked.original, response=asked.response
        )
    return Verdict(False, understood, reason, rule, rules()[rule].house)


def answers_late(asked: AnswersLate, new_stage: NewStage) -> Verdict | None:
    if asked.response not in timing_answers.names():
        return None
    stage, name = _declared(new_stage, _USUAL_ORIGINAL.get(asked.response, "Shoot")), spellings(asked.response)[0]
    stage.lapse()
    understood = tr(
        "May {response} be declared in response once the enemy's command has begun?", response=asked.response
    )
    if asked.must_be_early:
        understood = tr(
            "Must {response} be declared before the enemy's command begins, if it is to answer it?",
            response=asked.response,
        )
    try:
        stage.respond(name, stage.responder(name))
    except Refusal:
        return Verdict(
            asked.must_be_early,
            understood,
            tr("A response is declared before any model moves or any die is rolled."),
            "vs.time.x-intervene" if name == "Intervene" else "vs.time.sequence",
        )
    return None


def answers_twice(asked: AnswersTwice, new_stage: NewStage) -> Verdict | None:
    if asked.original not in ("Shoot", "Advance", "Assault", "Charge", *MOVES):
        return None
    stage = _declared(new_stage, spellings(asked.original)[0])
    stage.respond(SNAP_FIRE if asked.original in MOVES else "Defend", "Target")
    understood = tr("May one {original} be answered with two responses?", original=asked.original)
    again = stage.prompt == "response"
    return Verdict(again, understood, tr("A command can be answered with only one response."), "vs.time.sequence")
