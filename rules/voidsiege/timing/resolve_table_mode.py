"""Table mode: the trace says what to resolve, and asks how it went only where the next step depends on that."""

from typing import Literal

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play
from engine.timing.prompts import ChoiceStep
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.timing.choices import ChooseChargeTarget
from rules.voidsiege.timing.lifecycle import RESOLVERS, Resolution, Resolve, complete

DONE, FAILED, DESTROYED = "done", "could not be carried out", "unit destroyed"


class Report(ChoiceStep[Battle]):
    step: Literal["report"] = "report"
    during: Resolve
    may_fail: bool

    def chooser(self, state: Battle) -> Seat:
        return state.exchange.declared[self.during.of].seat

    def question(self, state: Battle) -> str:
        declared = state.exchange.declared[self.during.of]
        return f"how did {declared.unit}'s {'move' if self.during.part == 'move' else 'attack'} go?"

    def choices(self, state: Battle) -> list[Suggestion]:
        target = state.exchange.declared[self.during.of].target
        destroyed = [] if self.during.part == "move" else [Suggestion(DESTROYED, target or "")]
        return [Suggestion(DONE), *[Suggestion(FAILED)] * self.may_fail, *destroyed]

    def spelling(self, state: Battle, typed: str) -> str:
        return {"failed": FAILED, "destroyed": DESTROYED}.get(typed.casefold(), typed)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        it, moving = Resolution(play, self.during), self.during.part == "move"
        if picked == [FAILED]:
            it.fail("command" if moving else "attack", Refusal("It could not be carried out.", "vs.turn.override"))
            return
        it.declared.earned += it.command.restrictions.move if moving else it.command.restrictions.attack
        if picked == [DESTROYED]:
            target = play.state.target(it.declared)
            target.models = 0
            it.tell(events.Instructed(words=f"{target.name} is destroyed", rule="vs.life.partial"))


def _say(it: Resolution, words: str, rule: str) -> None:
    it.tell(events.Instructed(words=words, rule=rule))


def _to_come(it: Resolution, *parts: str) -> list[Resolve]:
    return [step for step in it.play.agenda if isinstance(step, Resolve) and step.part in parts]


def begin(it: Resolution) -> None:
    try:
        it.check_still_needed()
    except Refusal as refusal:
        it.fail("command", refusal)


def retarget(it: Resolution) -> None:
    it.play.push(ChooseChargeTarget(of=it.step.of, measured=False))


def move(it: Resolution) -> None:
    begin(it)
    if it.declared.halted:
        return
    exchange = it.battle.exchange
    _say(it, f"Move {it.unit.name} now", it.command.source("move"))
    # Only a Charge that has already struck can pin a unit down.
    pinned = any(other.charge and other.fought for other in exchange.declared)
    exchange.changed = True
    if pinned and (it.command.restrictions.all or it.declared.target):
        it.play.push(Report(during=it.step, may_fail=True))
    else:
        it.declared.earned += it.command.restrictions.move


def effect(it: Resolution) -> None:
    words = {
        "defend": "has +1 Resolve, plus any cover, and takes no Critical Damage from the next attack",
        "ditch": "has +1 Resolve and takes no Critical Damage from the next attack",
    }.get(it.command.effect or "", f"carries out its {it.command.name} now")
    _say(it, f"{it.unit.name} {words}", it.command.rule)
    it.declared.earned += it.command.restrictions.effect


def lock(it: Resolution) -> None:
    try:
        it.check_both_stand()
    except Refusal as refusal:
        it.fail("attack", refusal)
        return
    declared, exchange = it.declared, it.battle.exchange
    steps = "the melee" if declared.charge else "Target Lock and Critical Damage"
    interleaved = any(step.of != it.step.of for step in _to_come(it, "wound") if exchange.declared[step.of].fought)
    together = interleaved or it.step.why == "together"
    _say(
        it,
        f"Resolve {steps}{'' if together or declared.charge else ', then damage'} against {declared.target} now",
        "vs.shoot.steps",
    )
    may_fail = exchange.changed and bool(
        it.command.restrictions.attack or (declared.charge and len(exchange.declared) > 1)
    )
    acts_later = any(
        exchange.declared[step.of].unit == declared.target for step in _to_come(it, "move", "effect", "lock")
    )
    declared.fought = exchange.changed = True
    if may_fail or acts_later:
        it.play.push(Report(during=it.step, may_fail=True))
    else:
        declared.earned += it.command.restrictions.attack


def wound(it: Resolution) -> None:
    if it.step.why == "together" and it.declared.fought and not it.declared.attack_failed:
        _say(it, "Roll its other damage now; both sides' damage lands together", "vs.time.older-order")


RESOLVERS["table"] = {
    "begin": begin,
    "retarget": retarget,
    "move": move,
    "effect": effect,
    "lock": lock,
    "wound": wound,
    "complete": complete,
}
