"""Check timing, which every check goes through, and the effects that work in it."""

from typing import Literal

from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from rules.nechronica import events, options, outcomes, wording
from rules.nechronica import vocabulary as do
from rules.nechronica.events import tell
from rules.nechronica.legality import Timing
from rules.nechronica.model import Adjustment, Battle, Check, Use
from rules.nechronica.steps import madness
from rules.nechronica.steps.declare import OpenWindow, show_check
from rules.nechronica.steps.triggers import triggered
from rules.nechronica.steps.use import take_effect
from rules.nechronica.terms import REROLL


class Roll(Step[Battle]):
    """Roll a check and open its window. The step that follows takes it off `battle.checks`."""

    step: Literal["roll"] = "roll"
    check: Check
    dice: int = 1

    def run(self, play: Play[Battle]) -> None:
        self.check.dice = [play.roll(10) for _ in range(self.dice)]
        self.check.depth = len(play.state.attacks)
        play.state.checks.append(self.check)
        show_check(play, first=True)
        play.push(CheckWindow())


def conclude(battle: Battle) -> tuple[Check, list[int]]:
    results = outcomes.results(battle, battle.checks[-1])
    return battle.checks.pop(), results


class CheckWindow(OpenWindow):
    step: Literal["check-window"] = "check-window"

    @property
    def timing(self) -> Timing:
        return "check"

    def stakes(self, state: Battle, offers: list[options.Offer]) -> str:
        """The outcome, and each other that this player could bring about: 3 and 4 both miss, but not with Support 2."""
        shifts = {
            (p.use.unit, p.use.name, e.do): e.by for _, p in offers for e in p.use.effects if isinstance(e, do.Adjust)
        }
        down, up = (sum(by for key, by in shifts.items() if key[2] == way) for way in ("hinder", "support"))
        reachable = {wording.prospect(state, state.checks[-1], shift) for shift in range(-down, up + 1)}
        return "|".join([wording.prospect(state, state.checks[-1]), *sorted(reachable)])

    def situation(self, state: Battle) -> list[str]:
        check = state.checks[-1]
        what = state.attacks[-1].use.name if check.kind == "attack" else f"{check.kind} check"
        sums = wording.arithmetic(check.dice, outcomes.check_bonuses(state, check))
        return [f"{check.unit}'s {what} stands at {sums}: {wording.prospect(state, check)}."]

    def question(self, state: Battle) -> str:
        return "Check timing. You may change the result."

    def special(self, play: Play[Battle], seat: Seat, use: Use, say: str | None) -> None:
        battle, check, unit = play.state, play.state.checks[-1], play.state.units[use.unit]
        rule = "nc.check.madness-reroll"
        tell(play, events.Declared(unit=unit.name, name=REROLL, timing="check", ap=unit.ap, say=say, rule=rule))
        if fetter := unit.fetter(use.option):
            madness.shift(play, unit, fetter, 1, rule)
        check.reroll_fetter, check.rerolls = use.option, check.rerolls + 1
        _roll_again(play)
        show_check(play)
        play.push(*triggered(battle, "reroll", [unit]))


def _roll_again(play: Play[Battle]) -> None:
    dice = play.state.checks[-1].dice
    dice[dice.index(min(dice))] = play.roll(10)


@take_effect.register
def _adjust(effect: do.Adjust, play: Play[Battle], use: Use) -> None:
    hinder = effect.do == "hinder"
    play.state.checks[-1].adjustments.append(
        Adjustment(source=use.name, by=-effect.by if hinder else effect.by, hinder=hinder)
    )


@take_effect.register
def _reroll(effect: do.Reroll, play: Play[Battle], use: Use) -> None:
    _roll_again(play)


@take_effect.register
def _fix(effect: do.FixDie, play: Play[Battle], use: Use) -> None:
    check = play.state.checks[-1]
    check.dice[check.dice.index(min(check.dice))], check.fixed = effect.face, True


@take_effect.register
def _void_hinder(effect: do.VoidHinder, play: Play[Battle], use: Use) -> None:
    adjustments = play.state.checks[-1].adjustments
    if worst := min((each for each in adjustments if each.hinder), key=lambda each: each.by, default=None):
        adjustments.remove(worst)
