"""A game played straight on the engine, so that tests read as play."""

from collections import deque
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot.formatting import plain
from engine import Choice, Configure, Declaration, Enlist, Join, Pass, Refusal, Reply, Start, dump, load, new_game
from engine.common.actions import Correct, Propose
from engine.explain.narration import narrate
from engine.game.applying import apply, timeout
from rules import RULESETS

SHARED = Path(__file__).parents[3] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


class Player:
    def __init__(self, table, seat):
        self.table, self.seat = table, seat

    def declare(self, command, unit=None, target=None, **more):
        self.answer(Declaration(command=command, unit=unit, target=target, **more), responding=False)

    def respond(self, command, unit=None, target=None, **more):
        self.answer(Declaration(command=command, unit=unit, target=target, **more), responding=True)

    def passes(self):
        self.answer(Pass())

    def choose(self, option):
        self.answer(Choice(option=option))

    def answer(self, answer, **more):
        self.table.play(Reply(seat=self.seat, answer=answer, **more))

    def offered(self, field="command", **draft):
        step, state = self.table.game.asking, self.table.state
        return [each.value for each in step.suggest(state, self.seat, Declaration(**draft), field)]


class EngineGame:
    """Dice come from `dice(...)` unless a seed is given, and drawing one that was not queued fails the test."""

    def __init__(self, ruleset, rosters, *, first=0, seed=None, start=True, **settings):
        self.ruleset = RULESETS[ruleset]
        self.game = new_game(self.ruleset, seed or "unused")
        self.queue = None if seed else deque()
        self.log = []
        self.now = 0
        self.players = [Player(self, seat) for seat in range(len(rosters))]
        for seat in range(len(rosters)):
            self.play(Join(seat=seat))
        for name, value in settings.items():
            self.play(Configure(setting=name, value=str(value)))
        for seat, units in enumerate(rosters):
            self.enlist(seat, units)
        if start:
            self.begin(first)

    def enlist(self, seat, units):
        if units == "starter":
            units = self.ruleset.rosters.starter(self.state, seat, None).units
        if units:
            self.play(Enlist(seat=seat, units=units))

    def begin(self, first=None):
        self.play(Start(first=first))

    def correct(self, seat, what, unit=None, value=None):
        self.play(Propose(seat=seat, wish=Correct(what=what, unit=unit, value=value)))

    def lapse(self):
        self.play(timeout(self.game, self.game.waiting[0]))

    def play(self, action):
        action.at = self.now
        self.game, applied = apply(self.ruleset, self.game, action, None if self.queue is None else self._draw)
        self.log.append(applied)

    def dice(self, *faces):
        self.queue.extend(faces)

    def restart(self):
        self.game = load(self.ruleset, dump(self.game))

    def skip(self, until="action"):
        """Let prompts lapse until one of this kind is open, or an activation is."""
        while self.prompt not in (until, "action", None):
            self.lapse()
        assert until in (self.prompt, "action"), f"no {until} prompt came"

    @contextmanager
    def refused(self, match=None, rule=None):
        before = dump(self.game)
        with pytest.raises(Refusal, match=match) as caught:
            yield
        assert dump(self.game) == before
        assert caught.value.rule in (None, *self.ruleset.rules)
        assert rule in (None, caught.value.rule)

    @property
    def state(self):
        return self.game.state

    @property
    def prompt(self):
        return self.game.prompt and self.game.prompt.kind

    @property
    def events(self):
        return [event for applied in self.log for event in applied.events]

    @property
    def order(self):
        return [event.name for event in self.events if event.event == "finished"]

    @property
    def trace(self):
        return plain("\n".join(narrate(self.ruleset, self.events)))

    def unit(self, name):
        return self.state.units[name]

    def _draw(self, sides):
        assert self.queue, f"a d{sides} was drawn, and none was queued"
        return self.queue.popleft()
