"""Verdicts on a situation: command points, melee, cover and losses."""

from dataclasses import replace

from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from engine.parts.lookups import Verdict
from rules.voidsiege.lookup.following import NewStage, give, spellings
from rules.voidsiege.lookup.shapes import Situation
from rules.voidsiege.lookup.stage import KILL
from rules.voidsiege.model import events
from rules.voidsiege.model.rule_entries import rules
from rules.voidsiege.model.terrain import Piece
from rules.voidsiege.model.words import tr


def situation(asked: Situation, new_stage: NewStage) -> Verdict | None:
    return _PLAYS[asked.point](new_stage, asked.command or "")


def _verdict(yes: bool, understood: str, reason: str, rule: str) -> Verdict:
    return Verdict(yes, understood, reason, rule, rules()[rule].house)


def _costs(new_stage: NewStage, name: str) -> Verdict | None:
    if name.startswith("Charge"):
        return None  # The question may be whether it costs more than the command that carries it.
    stage = new_stage()
    give(stage, name or "Defend", "Attacker", as_response=not name)
    understood = (
        tr("Does {name} cost a command point?", name=name) if name else tr("Does a response cost a command point?")
    )
    reason = tr("Every command costs 1 CP, and so does a response.")
    return _verdict(stage.battle.points[1] < stage.battle.settings.points, understood, reason, "vs.turn.cost")


def _free(new_stage: NewStage, name: str) -> Verdict | None:
    costs = _costs(new_stage, name)
    understood = tr("Is {name} free?", name=name) if name else tr("Is a response free?")
    return replace(costs, yes=not costs.yes, understood=understood) if costs else None


def _can_answer_when_spent(new_stage: NewStage) -> bool:
    stage = new_stage()
    while stage.battle.points[0]:
        stage.discard()
    stage.activate("Shoot", "Target", "Attacker")
    return stage.prompt == "response"


def _no_points(new_stage: NewStage, _: str) -> Verdict:
    understood, reason = (
        tr("May you give a command with no CP left?"),
        tr("Every command costs 1 CP, and so does a response."),
    )
    return _verdict(_can_answer_when_spent(new_stage), understood, reason, "vs.turn.no-points")


def _spoils(new_stage: NewStage, _: str) -> Verdict:
    understood = tr("May the last command of a turn, the Spoils of War, be answered?")
    reason = tr("By then the other side has no CP left to respond with.")
    return _verdict(_can_answer_when_spent(new_stage), understood, reason, "vs.turn.spoils")


def _refund(new_stage: NewStage, _: str) -> Verdict | None:
    stage = new_stage(KILL)
    before = stage.battle.points[1]
    stage.activate("Shoot", "Attacker", "Target")
    stage.respond("Shoot", "Target")
    stage.settle()
    if not any(isinstance(each, events.Failed) for each in stage.events):
        return None
    understood = tr("Is the command point given back when a command fails?")
    reason = tr("The point stays spent, though the part that failed leaves no restriction.")
    return _verdict(stage.battle.points[1] == before, understood, reason, "vs.turn.override")


def _pass(new_stage: NewStage, _: str) -> Verdict:
    stage = new_stage()
    stage.activate("Shoot", "Attacker", "Target")
    stage.settle()
    passed = any(isinstance(each, events.Passed) for each in stage.events)
    return _verdict(
        passed, tr("May you decline to respond?"), tr("You may pass, which costs nothing."), "vs.react.pass"
    )


def _must(new_stage: NewStage, name: str) -> Verdict:
    may_pass = _pass(new_stage, name)
    return replace(may_pass, yes=not may_pass.yes, understood=tr("Do you have to respond?"))


def _again(new_stage: NewStage, _: str) -> Verdict:
    stage = new_stage()
    give(stage, "Run", "Attacker")
    understood = tr("May one unit be activated twice in a turn?")
    reason = tr("A unit can take any command that its restrictions do not block.")
    try:
        give(stage, "Defend", "Attacker")
    except Refusal:
        return _verdict(False, understood, reason, "vs.turn.again")
    return _verdict(True, understood, reason, "vs.turn.again")


def _engaged(new_stage: NewStage, name: str) -> Verdict | None:
    stage = new_stage()
    stage.activate(spellings("Charge")[0], "Attacker", "Target")
    understood = tr("May a unit that is engaged in melee use {name}?", name=name)
    reason = tr("While it is engaged, a unit can only Move, Defend or Charge that enemy.")
    try:
        give(stage, name, "Ally")
    except Refusal as refusal:
        return _verdict(False, understood, reason, "vs.gap.engaged") if refusal.rule == "vs.gap.melee" else None
    return _verdict(True, understood, reason, "vs.gap.engaged")


def _cover(new_stage: NewStage, name: str) -> Verdict:
    stage = new_stage()
    stage.battle.terrain = [Piece(name="Wood", box=(18, 22, 20, 26))]
    stage.answer(0, Declaration(command=name, unit="Attacker", to="away from Target 5"))  # not shown
    stage.settle()
    stopped = any(isinstance(each, events.Moved) and each.end[0] > 18 for each in stage.events)
    understood = tr("May {name} take a unit into or through cover?", name=name)
    reason = (
        tr("{name} stops at the edge of cover.", name=name) if stopped else tr("Cover does not stop {name}.", name=name)
    )
    return _verdict(
        not stopped, understood, reason, "vs.gap.overrun" if name == "Overrun" else stage.command(name).rule
    )


def _destroyed(new_stage: NewStage, _: str) -> Verdict | None:
    stage = new_stage(KILL)
    if stage.battle.settings.edition != "current":
        return None  # There it depends on whether the damage was critical.
    stage.activate("Shoot", "Attacker", "Target")
    stage.respond("Shoot", "Target")
    stage.settle()
    fired = sum(isinstance(each, events.Locked) for each in stage.events) > 1
    understood = tr("Do models that the enemy's shooting kills still return fire?")
    return _verdict(fired, understood, tr("Return fire comes afterwards, so only survivors shoot."), "vs.gap.destroyed")


def _lasts(new_stage: NewStage, name: str) -> Verdict:
    stage = new_stage()
    give(stage, name, "Attacker")
    stage.end_turn()
    understood = tr("Does the protection of {name} last into the next turn?", name=name)
    reason = tr("It ends with the next attack on the unit, or else with the turn.")
    return _verdict(stage.battle.units["Target"].guarded, understood, reason, "vs.gap.guard")


_PLAYS = {
    "costs": _costs,
    "free": _free,
    "no-points": _no_points,
    "spoils": _spoils,
    "refund": _refund,
    "must": _must,
    "pass": _pass,
    "again": _again,
    "engaged": _engaged,
    "cover": _cover,
    "destroyed": _destroyed,
    "lasts": _lasts,
}
