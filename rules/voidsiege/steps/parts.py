"""Resolving one part of a command, after checking it again against the battlefield as it now is."""

import math
from collections.abc import Callable
from typing import Literal

from engine.agenda import Play, Step
from engine.answers import Answer, Choice, Suggestion
from engine.events import Event, Finished
from engine.names import find, match
from engine.prompt import ChoiceStep
from engine.refusal import Refusal
from engine.stored import Seat
from engine.text import HOUSE
from rules.voidsiege import combat, events, queries
from rules.voidsiege.commands import Command
from rules.voidsiege.events import Why
from rules.voidsiege.geometry import inches, within
from rules.voidsiege.legality import charge_end
from rules.voidsiege.model import Attack, Battle, Declared, Unit
from rules.voidsiege.order import PartName


class Resolve(Step[Battle]):
    step: Literal["resolve"] = "resolve"
    part: PartName
    of: int
    why: Why
    rule: str

    def run(self, play: Play[Battle]) -> None:
        if self.part == "complete" or not play.state.exchange.declared[self.of].halted:
            RESOLVERS[self.part](Resolution(play, self))


class Resolution:
    """One part being resolved: its command, and its place in the trace."""

    def __init__(self, play: Play[Battle], step: Resolve) -> None:
        self.play, self.step, self.battle = play, step, play.state
        self.declared: Declared = self.battle.exchange.declared[step.of]
        self.command: Command = self.battle.commands[self.declared.command]

    @property
    def unit(self) -> Unit:
        return self.battle.actor(self.declared)

    def tell(self, event: Event) -> None:
        """Emit an event, opening a numbered line first if the trace was on another command."""
        told, step = self.battle.exchange.told, self.step
        if told[-1:] != [step.of]:
            told.append(step.of)
            self.play.emit(
                events.Resolving(
                    number=len(told),
                    unit=self.unit.name,
                    command=self.declared.title,
                    target=self.declared.target,
                    why=step.why,
                    rule=step.rule,
                )
            )
        self.play.emit(event)

    def fail(self, part: Literal["command", "attack"], refusal: Refusal) -> None:
        self.declared.attack_failed = True
        self.declared.halted = part == "command"
        self.tell(events.Failed(part=part, reason=refusal.reason, rule=refusal.rule))


def begin(it: Resolution) -> None:
    try:
        queries.check_free_to_act(it.battle, it.declared)
        answers = it.battle.exchange.declared[it.step.of - 1] if it.step.of else None
        if answers and answers.attack_failed and queries.timing(it.command, answers) == "before-attack":
            raise Refusal("The attack that it answered has already failed.", "vs.gap.exception-slot")
    except Refusal as refusal:
        it.fail("command", refusal)


def retarget(it: Resolution) -> None:
    it.play.push(ChooseChargeTarget(of=it.step.of))


def move(it: Resolution) -> None:
    unit, end = it.unit, it.declared.to or it.unit.at
    it.tell(events.Moved(unit=unit.name, start=unit.at, end=end, rule=it.command.source("move")))
    if end != unit.at:
        unit.at, unit.cover, unit.dug_in = end, 0, False
    it.declared.earned += it.command.restrictions.move


def effect(it: Resolution) -> None:
    (_rally if it.command.effect == "rally" else _guard)(it)
    it.declared.earned += it.command.restrictions.effect


def _guard(it: Resolution) -> None:
    unit, before = it.unit, queries.resolve(it.battle, it.unit)
    unit.guarded = True
    unit.dug_in |= it.command.effect == "defend"
    after, cover = queries.resolve(it.battle, unit), queries.cover_bonus(it.battle, unit)
    it.tell(
        events.Guarded(unit=unit.name, before=before, after=after, cover=cover, rule=f"vs.{it.command.effect}.effect")
    )


def _rally(it: Resolution) -> None:
    unit, needs = it.unit, min(it.unit.profile.resolve, 5)
    dice = [it.play.roll(6) for _ in range(unit.profile.models - unit.models)]
    returned = sum(queries.passes_test(die, needs) for die in dice)
    it.tell(
        events.Rallied(
            unit=unit.name, needs=needs, dice=dice, returned=returned, healed=unit.damage, rule="vs.gap.rally"
        )
    )
    unit.models, unit.damage = unit.models + returned, 0


def aim(it: Resolution) -> None:
    """The second legality check of an attack."""
    if it.declared.attack_failed:
        return
    unit, target = it.unit, it.battle.target(it.declared)
    try:
        for fallen in (unit, target):
            if not fallen.models:
                raise Refusal(f"{fallen.name} is destroyed.", "vs.life.partial")
        if not it.declared.charge:
            queries.check_shot(it.battle, unit, unit.weapon(it.declared.weapon or ""), unit.at, target)
        elif not within(unit.at, target.at, queries.CONTACT):
            gap = inches(math.dist(unit.at, target.at))
            raise Refusal(f"The Charge falls short, {gap} from {target.name}.", "vs.cmd.charge")
    except Refusal as refusal:
        it.fail("attack", refusal)


def lock(it: Resolution) -> None:
    aim(it)  # An exception may have come between the first recheck and now.
    declared = it.declared
    if declared.attack_failed:
        return
    declared.earned += it.command.restrictions.attack
    if declared.weapon:
        declared.attack = Attack(attacker=it.unit.name, target=declared.target or "", weapon=declared.weapon)
        combat.target_lock(it.play, it.tell, declared.attack, "melee" if declared.charge else it.command.attack or "")


def wound(it: Resolution) -> None:
    if it.declared.attack:
        combat.roll_damage(it.play, it.tell, it.declared.attack)


def apply(it: Resolution) -> None:
    if it.declared.attack:
        combat.apply_damage(it.play, it.tell, it.declared.attack)


def strike_back(it: Resolution) -> None:
    charged = it.battle.target(it.declared)
    weapons = queries.weapons(charged, melee=True)
    if it.declared.attack_failed or not (charged.models and weapons and it.battle.settings.strike_back):
        return
    it.tell(events.StruckBack(unit=charged.name, rule="vs.gap.melee"))
    attack = Attack(attacker=charged.name, target=it.unit.name, weapon=weapons[0].name)
    combat.target_lock(it.play, it.tell, attack, "melee")
    combat.roll_damage(it.play, it.tell, attack)
    combat.apply_damage(it.play, it.tell, attack)


def complete(it: Resolution) -> None:
    if earned := sorted(set(it.declared.earned)):
        it.unit.restrictions = sorted({*it.unit.restrictions, *earned})
        rule = it.command.source("restrictions", "vs.restrict.when")
        it.tell(events.Restricted(unit=it.unit.name, restrictions=earned, rule=rule))
    it.play.emit(Finished(name=it.command.name, rule="vs.life.complete"))


RESOLVERS: dict[PartName, Callable[[Resolution], None]] = {
    "begin": begin,
    "retarget": retarget,
    "move": move,
    "effect": effect,
    "aim": aim,
    "lock": lock,
    "wound": wound,
    "apply": apply,
    "strike-back": strike_back,
    "complete": complete,
}


class ChooseChargeTarget(ChoiceStep[Battle]):
    """After Intervene, the Charge goes on at either unit."""

    step: Literal["choose-charge-target"] = "choose-charge-target"
    of: int
    to: str | None = None

    def chooser(self, state: Battle) -> Seat:
        return state.exchange.declared[self.of].seat

    def question(self, state: Battle) -> str:
        unit = state.exchange.declared[self.of].unit
        return f"which unit does {unit} Charge?{HOUSE} To pick the end point too, /choose “NAME at x,y”."

    def choices(self, state: Battle) -> list[Suggestion]:
        charge, intervene = state.exchange.declared[self.of : self.of + 2]
        names = [charge.target] if intervene.halted else [charge.target, intervene.unit]
        return [Suggestion(name, self._prospect(state, name)) for name in names if name]

    def answer(self, play: Play[Battle], seat: Seat, answer: Answer) -> None:
        names = [choice.value for choice in self.choices(play.state)]
        if isinstance(answer, Choice) and not find(answer.option, names) and " at " in answer.option:
            name, _, self.to = answer.option.rpartition(" at ")
            answer = Choice(option=match(name, names, "valid target"))
        super().answer(play, seat, answer)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        charge = play.state.exchange.declared[self.of]
        if self.to or picked[0] != charge.target:
            charge.target = picked[0]
            charge.to = charge_end(play.state, charge, self.to)
        play.emit(events.Retargeted(unit=charge.unit or "", target=picked[0], rule="vs.gap.charge"))

    def _prospect(self, state: Battle, name: str) -> str:
        charge = state.exchange.declared[self.of].model_copy(update={"target": name})
        reaches = within(charge_end(state, charge, None), state.units[name].at, queries.CONTACT)
        return "in reach" if reaches else "falls short"
