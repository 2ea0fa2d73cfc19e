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
        resolution, moving = Resolution(play, self.during), self.during.part == "move"
        if picked == [FAILED]:
            resolution.fail(
                "command" if moving else "attack", Refusal("It could not be carried out.", "vs.turn.override")
            )
            return
        resolution.declared.earned += (
            resolution.command.restrictions.move if moving else resolution.command.restrictions.attack
        )
        if picked == [DESTROYED]:
            target = play.state.target(resolution.declared)
            target.models = 0
            resolution.tell(events.Instructed(words=f"{target.name} is destroyed", rule="vs.life.partial"))


def _say(resolution: Resolution, words: str, rule: str) -> None:
    resolution.tell(events.Instructed(words=words, rule=rule))


def _to_come(resolution: Resolution, *parts: str) -> list[Resolve]:
    return [step for step in resolution.play.agenda if isinstance(step, Resolve) and step.part in parts]


def begin(resolution: Resolution) -> None:
    try:
        resolution.check_still_needed()
    except Refusal as refusal:
        resolution.fail("command", refusal)


def retarget(resolution: Resolution) -> None:
    resolution.play.push(ChooseChargeTarget(of=resolution.step.of, measured=False))


def move(resolution: Resolution) -> None:
    begin(resolution)
    if resolution.declared.halted:
        return
    exchange = resolution.battle.exchange
    _say(resolution, f"Move {resolution.unit.name} now", resolution.command.source("move"))
    # Only a Charge that has already struck can pin a unit down.
    pinned = any(other.charge and other.fought for other in exchange.declared)
    exchange.changed = True
    if pinned and (resolution.command.restrictions.all or resolution.declared.target):
        resolution.play.push(Report(during=resolution.step, may_fail=True))
    else:
        resolution.declared.earned += resolution.command.restrictions.move


def effect(resolution: Resolution) -> None:
    words = {
        "defend": "has +1 Resolve, plus any cover, and takes no Critical Damage from the next attack",
        "ditch": "has +1 Resolve and takes no Critical Damage from the next attack",
    }.get(resolution.command.effect or "", f"carries out its {resolution.command.name} now")
    _say(resolution, f"{resolution.unit.name} {words}", resolution.command.rule)
    resolution.declared.earned += resolution.command.restrictions.effect


def lock(resolution: Resolution) -> None:
    try:
        resolution.check_both_stand()
    except Refusal as refusal:
        resolution.fail("attack", refusal)
        return
    declared, exchange = resolution.declared, resolution.battle.exchange
    steps = "the melee" if declared.charge else "Target Lock and Critical Damage"
    interleaved = any(
        step.of != resolution.step.of for step in _to_come(resolution, "wound") if exchange.declared[step.of].fought
    )
    together = interleaved or resolution.step.why == "together"
    _say(
        resolution,
        f"Resolve {steps}{'' if together or declared.charge else ', then damage'} against {declared.target} now",
        "vs.shoot.steps",
    )
    may_fail = exchange.changed and bool(
        resolution.command.restrictions.attack or (declared.charge and len(exchange.declared) > 1)
    )
    acts_later = any(
        exchange.declared[step.of].unit == declared.target for step in _to_come(resolution, "move", "effect", "lock")
    )
    declared.fought = exchange.changed = True
    if may_fail or acts_later:
        resolution.play.push(Report(during=resolution.step, may_fail=True))
    else:
        declared.earned += resolution.command.restrictions.attack


def wound(resolution: Resolution) -> None:
    if resolution.step.why == "together" and resolution.declared.fought and not resolution.declared.attack_failed:
        _say(resolution, "Roll its other damage now; both sides' damage lands together", "vs.time.older-order")


RESOLVERS["table"] = {
    "begin": begin,
    "retarget": retarget,
    "move": move,
    "effect": effect,
    "lock": lock,
    "wound": wound,
    "complete": complete,
}
