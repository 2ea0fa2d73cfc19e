"""Games of any size up to the stated limits, each standing at its first prompt."""

from engine.common.actions import Amend
from engine.orders import editing
from rules.nechronica.model import catalogue
from rules.nechronica.model.profiles import MAX_PARTS
from tests.support.engine_game import EngineGame

BASIC_PARTS = 12


def _squad(side, number, weapons, changes):
    column, row = divmod(number, 20)
    depth = 17 - 3 * column
    guns = [{"name": f"Gun {n}", "range": 18 + n, "rof": 1 + n % 2, "force": 2 + n % 3} for n in range(weapons - 1)]
    return {
        "name": f"{('Red', 'Blue')[side]} {number + 1}",
        "models": 5,
        "move": 5,
        "resolve": 3,
        "hp": 1,
        "lock": 3,
        "weapons": [*guns, {"name": "Blade", "att": 1, "force": 2}],
        "at": (48 - depth if side else depth, 2 + 2.3 * row),
    } | changes


def armies(a_side, weapons=2, pieces=0, wall=False, changes=None):
    """Two VoidSiege armies in range of each other. A wall hides each from the other."""
    sides = [[_squad(side, number, weapons, changes or {}) for number in range(a_side)] for side in (0, 1)]
    table = EngineGame("voidsiege", sides, seed="large", start=False)
    terrain = [{"name": "Wall", "box": (23.5, 0, 24.5, 48), "blocks_sight": True}] if wall else []
    for number in range(pieces - len(terrain)):
        circle = (21 + 6 * (number % 2), 1 + 1.55 * number, 0.3)
        terrain.insert(0, {"name": f"Rock {number + 1}", "circle": circle, "blocks_sight": True})
    if terrain:
        table.play(Amend(content={"terrain": terrain}))
    table.begin(0)
    return table


def hordes():
    """The most dice that one attack may roll, at units that can take them."""
    weapons = [{"name": "Gun 0", "range": 30, "rof": 4, "force": 2}, {"name": "Blade", "att": 4, "force": 2}]
    return armies(3, changes={"models": 100, "hp": 3, "weapons": weapons})


def party_against(pawns, dolls=6, orders="hands-off"):
    """Starter Dolls against this many Nemesis, with everyone's ready-made orders on."""
    enemies = [{"name": f"Nemesis {number + 1}", "from": "Nemesis", "area": "Limbo"} for number in range(pawns)]
    table = EngineGame("nechronica", [enemies, *[[]] * dolls], seed="large", start=False)
    for seat in range(1, dolls + 1):
        table.enlist(seat, "starter")
    table.begin()
    for seat in table.game.seats if orders else ():
        editing.orders_of(table.game, seat).standing = [each.model_copy() for each in table.ruleset.orders.sets[orders]]
    return table


def crowd(combatants, parts=MAX_PARTS):
    """Six Dolls and their foes in one area, all due to act, and each with as many maneuvers to declare as can be."""
    known = [
        each for each in catalogue.maneuvers().values() if each.category in ("armament", "mutation", "enhancement")
    ]
    names = [each.name for each in sorted(known, key=lambda each: not each.windows) if not each.manual]

    def body(name, kind):
        return {"name": name, "kind": kind, "area": "Limbo", "ap": 12, "parts": names[: parts - BASIC_PARTS]}

    dolls = [[body(f"Doll {number + 1}", "doll")] for number in range(6)]
    foes = [body(f"Foe {number + 1}", "savant") for number in range(combatants - 6)]
    return EngineGame("nechronica", [foes, *dolls], first=None, seed="large")
