"""Five small units, placed by inches along one line across the table."""

from tests.support.engine_game import EngineGame

ASH, CINDER, EMBER, TIDE, REEF = "Ash Rifles", "Cinder Gunners", "Ember Blades", "Tide Guard", "Reef Wardens"
MISSES = (6, 6, 6, 6)


def at(inches):
    return (10 + inches, 24)


def to(inches):
    return "{},{}".format(*at(inches))


def _builder(name, models, move, resolve, hp, lock, gun=None, blade=None):
    weapons = [dict(zip(("name", "range", "rof", "force"), ("Gun", *gun), strict=True))] if gun else []
    weapons += [dict(zip(("name", "att", "force"), ("Blade", *blade), strict=True))] if blade else []
    profile = {"name": name, "models": models, "move": move, "resolve": resolve, "hp": hp, "lock": lock}
    return lambda inches, **changes: {**profile, "weapons": weapons, "at": at(inches), **changes}


ash = _builder(ASH, models=4, move=5, resolve=3, hp=1, lock=3, gun=(18, 1, 2), blade=(1, 2))
cinder = _builder(CINDER, models=2, move=4, resolve=3, hp=2, lock=3, gun=(24, 2, 4))
ember = _builder(EMBER, models=3, move=6, resolve=3, hp=1, lock=4, blade=(2, 2))
tide = _builder(TIDE, models=4, move=5, resolve=3, hp=1, lock=3, gun=(18, 1, 2), blade=(1, 2))
reef = _builder(REEF, models=2, move=4, resolve=4, hp=2, lock=4, gun=(20, 2, 2), blade=(1, 3))


class Skirmish(EngineGame):
    """Red against Blue, Red to act. Unless told otherwise, Ash stands 12 inches from Tide."""

    def __init__(self, red=None, blue=None, **settings):
        super().__init__("voidsiege", [red or [ash(0)], blue or [tide(12)]], **settings)
        self.red, self.blue = self.players

    @property
    def points(self):
        return tuple(self.state.points)

    @property
    def acts(self):
        """Whose activation it is, once every queued die has been drawn."""
        assert self.prompt == "action"
        assert not self.queue, f"dice left over: {list(self.queue)}"
        (seat,) = self.game.waiting
        return ("Red", "Blue")[seat]

    def status(self, name):
        """Models left, and restrictions held."""
        return self.unit(name).models, set(self.unit(name).restrictions)

    def told(self, kind):
        return [event for event in self.events if event.event == kind]

    def sequence(self, *kinds):
        """The events of these kinds, in the order in which they happened."""
        return [event.event for event in self.events if event.event in kinds]


def skirmish(red=None, blue=None, **settings):
    table = Skirmish(red, blue, **settings)
    return table, table.red, table.blue
