"""A made-up game, played on the real engine to answer a question."""

from typing import Any

from engine.common.actions import Action, Configure, Enlist, Join, Reply, Start
from engine.common.answers import Answer
from engine.common.stored import Seat
from engine.game.applying import apply, timeout
from engine.game.ruleset import AnyRuleset
from engine.game.snapshot import new_game
from engine.timing.events import Event


class SandboxGame:
    """Every die shows `face`."""

    def __init__(
        self, ruleset: AnyRuleset, rosters: list[list[dict[str, Any]]], face: int, settings: dict[str, str]
    ) -> None:
        self.ruleset, self.game, self.face = ruleset, new_game(ruleset, "staged"), face
        self.events: list[Event] = []
        for name, value in settings.items():
            self.play(Configure(setting=name, value=value))
        for seat, units in enumerate(rosters):
            self.play(Join(seat=seat))
            self.play(Enlist(seat=seat, units=units))
        self.play(Start(first=0))

    @property
    def prompt(self) -> str | None:
        return self.game.prompt.kind if self.game.prompt else None

    def play(self, action: Action) -> None:
        self.game, applied = apply(self.ruleset, self.game, action, lambda sides: min(sides, self.face))
        self.events += applied.events

    def answer(self, seat: Seat, answer: Answer) -> None:
        self.play(Reply(seat=seat, answer=answer, origin="order"))

    def lapse(self) -> bool:
        """False if the open prompt has no default."""
        silence = timeout(self.game, self.game.waiting[0]) if self.game.waiting else None
        if silence:
            self.answer(silence.seat, silence.answer)
        return bool(silence)
