"""A check that several Dolls make together. The rules set no order among them, so all their players are asked at once.

The party's checks lie on top of `battle.checks`. Whichever one a player is asked about is brought to the very top,
where the rest of the rules look for it.
"""

from itertools import zip_longest
from typing import Any, Literal

from engine.common.answers import Answer, Declaration
from engine.common.names import find
from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from engine.timing.window import Window
from rules.nechronica.declaring.legality import Declaring
from rules.nechronica.model.battle import Battle, Check
from rules.nechronica.model.facts import WindowView
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.words import tr
from rules.nechronica.timing.check_timing import CheckWindow, roll
from rules.nechronica.timing.non_attack_checks import ConcludeCheck
from rules.nechronica.timing.side_by_side import SideBySide
from rules.nechronica.views import prompts


class RollTogether(Step[Battle]):
    step: Literal["roll-together"] = "roll-together"
    checks: list[Check]
    dice: list[int] = []
    """How many each check rolls, if there were stakes."""

    def run(self, play: Play[Battle]) -> None:
        for check, dice in zip_longest(self.checks, self.dice):
            roll(play, check, dice or 1)
        play.push(PartyWindow(windows={check.unit: Window[WindowView]() for check in self.checks}))


class PartyWindow(CheckWindow):
    """A player is asked about her own Doll's check, and then about each sister's that she could change."""

    step: Literal["party-window"] = "party-window"  # type: ignore[assignment]
    windows: dict[str, Window[WindowView]]
    """Who has passed on each Doll's check."""

    def turn_to(self, state: Battle, doll: str) -> None:
        state.checks = self._on_top(state, doll).checks

    def awaited(self, state: Battle) -> list[Seat]:
        return sorted({seat for doll in self.windows for seat in self._asked_about(state, doll)})

    def seen_from(self, state: Battle, seat: Seat) -> Battle:
        return self._on_top(state, self._open_to(state, seat)[0])

    def declaring(self, state: Battle, seat: Seat) -> Declaring:
        return super().declaring(self.seen_from(state, seat), seat)

    def changes_nothing(self, answer: Answer) -> bool:
        return False

    def situation(self, state: Battle) -> list[str]:
        asked = {seat: self._open_to(state, seat)[0] for seat in self.awaited(state)}
        lines = []
        for doll in self.windows:
            if doll in asked.values():
                others = [seat for seat in asked if asked[seat] == doll and seat != state.units[doll].seat]
                lines += prompts.check_stands(self._on_top(state, doll))
                lines += [prompts.may_change(_first_unit(state, seat), doll) for seat in others]
        return lines

    def outlook(self, state: Battle, waiting: list[Seat]) -> list[str]:
        return super().outlook(state, waiting) if len(waiting) == 1 else []

    def question(self, state: Battle) -> str:
        first, *others = self.awaited(state)
        return tr(prompts.PARTY_CHECK) if others else super().question(self.seen_from(state, first))

    def answer(self, play: Play[Battle], seat: Seat, answer: Answer) -> None:
        dolls = self._open_to(play.state, seat)
        named = find(answer.unit or "", dolls, other_names) if isinstance(answer, Declaration) else None
        doll = named or dolls[0]
        self.turn_to(play.state, doll)
        window = CheckWindow(window=self.windows[doll])
        steps: list[Any] = []
        with play.aside(steps):
            window.answer(play, seat, answer)
        self.windows[doll] = window.window
        play.push(*reversed([self if step is window else step for step in steps]))

    def run(self, play: Play[Battle]) -> None:
        lanes: list[list[Any]] = []
        for doll in self.windows:
            self.turn_to(play.state, doll)
            lanes.append([])
            with play.aside(lanes[-1]):
                ConcludeCheck().run(play)
        play.push(SideBySide(lanes=[lane for lane in lanes if lane]))

    def _on_top(self, state: Battle, doll: str) -> Battle:
        check = next(check for check in reversed(state.checks) if check.unit == doll)
        return state.model_copy(update={"checks": [*(each for each in state.checks if each is not check), check]})

    def _asked_about(self, state: Battle, doll: str) -> list[Seat]:
        return CheckWindow(window=self.windows[doll]).awaited(self._on_top(state, doll))

    def _open_to(self, state: Battle, seat: Seat) -> list[str]:
        """List the Dolls whose checks await this seat, with its own first."""
        dolls = sorted(self.windows, key=lambda doll: state.units[doll].seat != seat)
        return [doll for doll in dolls if seat in self._asked_about(state, doll)] or dolls


def _first_unit(battle: Battle, seat: Seat) -> str | None:
    return next((doll.name for doll in battle.dolls() if doll.seat == seat), None)
