"""The cast of the worked examples: everyone is in Limbo with the basic parts and AP 5, unless told otherwise."""

import pytest

from rules.nechronica.mechanics.modifiers import max_ap
from tests.support.engine_game import EngineGame

CALM = [{"toward": "Treasure", "type": "Dependent", "madness": 0}]


def doll(name, *parts, ap=5, area="Limbo", fetters=CALM, **more):
    return {"name": name, "kind": "doll", "area": area, "ap": ap, "parts": [*parts], "fetters": fetters, **more}


def ada(*parts, ap=9, **more):
    return doll("Ada", *parts, ap=ap, **more)


def bea(*parts, **more):
    return doll("Bea", *parts, **more)


def grim(*parts, ap=5, area="Limbo", **more):
    return {"name": "Grim", "kind": "savant", "area": area, "ap": ap, "parts": [*parts], **more}


def pawn(template, name=None, *parts, ap=5, area="Limbo", **more):
    return {"name": name or template, "from": template, "area": area, "ap": ap, "parts": [*parts], **more}


def fitted(name, location):
    return {"name": name, "location": location}


def fetter(toward, type="Friendly", madness=0):
    return {"toward": toward, "type": type, "madness": madness}


class Battle(EngineGame):
    """All the Dolls are one player's, unless `apart`. `use` and `choose` speak for whoever it falls to."""

    def __init__(self, *units, dice=(), apart=False, **settings):
        dolls, pawns = ([unit for unit in units if (unit.get("kind") == "doll") == side] for side in (True, False))
        seats = [[each] for each in dolls] if apart else [dolls]
        super().__init__("nechronica", [pawns or [grim()], *seats], first=None, start=False, **settings)
        self.nc, self.pc = self.players[:2]
        self.dice(*dice)
        self.begin()

    def use(self, unit, command, target=None, **more):
        player = self.players[self.unit(unit).seat]
        (player.declare if self.prompt == "action" else player.respond)(command, unit, target, **more)
        return self

    def choose(self, option):
        self.skip("choice")
        self.players[self.game.waiting[0]].choose(option)
        return self

    def until(self, kind):
        self.skip(kind)
        return self

    def done(self):
        """Let everything lapse up to the next Action, by when every die must have been drawn."""
        self.skip()
        assert not self.queue, f"dice left: {self.queue}"
        return self

    def wait_until(self, round, count=None):
        while self.prompt and (self.state.round < round or (count and self.state.count > count)):
            self.lapse()
        return self

    def ref(self, what, unit=None, value=None):
        self.correct(0, what, unit, value)
        return self

    def offered(self, unit, field="command", **draft):
        if self.unit(unit).seat not in self.game.waiting:
            return []
        return self.players[self.unit(unit).seat].offered(field, unit=unit, **draft)

    def broken(self, name, location=None):
        return [p.name for p in self.unit(name).parts if p.broken and location in (None, p.location)]

    def lost(self, name):
        """Broken parts, counted by location."""
        places = [part.location for part in self.unit(name).parts if part.broken]
        return {place: places.count(place) for place in places}

    def ap(self, name):
        return self.unit(name).ap

    def max_ap(self, name):
        return max_ap(self.state, self.unit(name))

    def madness(self, name):
        return {each.toward: each.madness for each in self.unit(name).fetters}

    @property
    def result(self):
        """The latest check, as it last stood."""
        rolled = [event for event in self.events if event.event == "rolled"][-1]
        return max(rolled.dice) + sum(bonus.by for bonus in rolled.bonuses)

    @property
    def choices(self):
        step = self.game.asking.facing(self.state, self.game.waiting[0])
        return [choice.value for choice in step.choices(self.state)]


def covers(*names):
    """Run a test for each catalogue entry. A tuple gives the entry and its expected values."""
    return pytest.mark.parametrize("it", names, ids=lambda name: name if isinstance(name, str) else name[0])
