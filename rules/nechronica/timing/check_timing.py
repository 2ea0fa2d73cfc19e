"""Check timing, which every check goes through, and the effects that work in it."""

from typing import Literal

from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import Timing
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Adjustment, Battle, Check, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.terms import REROLL
from rules.nechronica.timing.auto_triggers import triggered
from rules.nechronica.timing.declare import OpenWindow, show_check
from rules.nechronica.timing.effects import madness_effects
from rules.nechronica.timing.effects.apply_effects import take_effect
from rules.nechronica.views import descriptions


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
    results = check_and_damage.results(battle, battle.checks[-1])
    return battle.checks.pop(), results


class CheckWindow(OpenWindow):
    step: Literal["check-window"] = "check-window"

    @property
    def timing(self) -> Timing:
        return "check"

    def stakes(self, state: Battle, offers: list[options.Offer]) -> str:
        """The outcome, and each other that this player could bring about: 3 and 4 both miss, but not with Support 2."""
        shifts = {
            (p.use.unit, p.use.name, e.do): e.by
            for _, p in offers
            for e in p.use.effects
            if isinstance(e, vocabulary.Adjust)
        }
        down, up = (sum(by for key, by in shifts.items() if key[2] == way) for way in ("hinder", "support"))
        reachable = {descriptions.prospect(state, state.checks[-1], shift) for shift in range(-down, up + 1)}
        return "|".join([descriptions.prospect(state, state.checks[-1]), *sorted(reachable)])

    def situation(self, state: Battle) -> list[str]:
        check = state.checks[-1]
        what = state.attacks[-1].use.name if check.kind == "attack" else f"{check.kind} check"
        sums = descriptions.arithmetic(check.dice, check_and_damage.check_bonuses(state, check))
        return [f"{check.unit}'s {what} stands at {sums}: {descriptions.prospect(state, check)}."]

    def question(self, state: Battle) -> str:
        return "Check timing. You may change the result."

    def special(self, play: Play[Battle], seat: Seat, use: Use, say: str | None) -> None:
        battle, check, unit = play.state, play.state.checks[-1], play.state.units[use.unit]
        rule = "nc.check.madness-reroll"
        tell(play, events.Declared(unit=unit.name, name=REROLL, timing="check", ap=unit.ap, say=say, rule=rule))
        if fetter := unit.fetter(use.option):
            madness_effects.shift(play, unit, fetter, 1, rule)
        check.reroll_fetter, check.rerolls = use.option, check.rerolls + 1
        _roll_again(play)
        show_check(play)
        play.push(*triggered(battle, "reroll", [unit]))


def _roll_again(play: Play[Battle]) -> None:
    dice = play.state.checks[-1].dice
    dice[dice.index(min(dice))] = play.roll(10)


@take_effect.register
def _adjust(effect: vocabulary.Adjust, play: Play[Battle], use: Use) -> None:
    hinder = effect.do == "hinder"
    play.state.checks[-1].adjustments.append(
        Adjustment(source=use.name, by=-effect.by if hinder else effect.by, hinder=hinder)
    )


@take_effect.register
def _reroll(effect: vocabulary.Reroll, play: Play[Battle], use: Use) -> None:
    _roll_again(play)


@take_effect.register
def _fix(effect: vocabulary.FixDie, play: Play[Battle], use: Use) -> None:
    check = play.state.checks[-1]
    check.dice[check.dice.index(min(check.dice))], check.fixed = effect.face, True


@take_effect.register
def _void_hinder(effect: vocabulary.VoidHinder, play: Play[Battle], use: Use) -> None:
    adjustments = play.state.checks[-1].adjustments
    if worst := min((each for each in adjustments if each.hinder), key=lambda each: each.by, default=None):
        adjustments.remove(worst)
