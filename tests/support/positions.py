"""Random VoidSiege positions, each with a declaration to forecast."""

from tests.support.engine_game import EngineGame

UNIT_RULES = ("Horde Rule", "Toxic", "Imperfect Host", "Will of the Masters")
WEAPON_RULES = ("Fissure", "Marked", "Schism", "Drag")


def _unit(rng, name, x):
    models, hp = rng.randint(1, 6), rng.choice([1, 1, 2, 3])
    gun = {"name": "Gun", "range": rng.choice([8, 14, 24]), "rof": rng.randint(1, 2), "force": rng.randint(1, 4)}
    gun["rules"] = [rule for rule in WEAPON_RULES if rng.random() < 0.2]
    return {
        "name": name,
        "models": models,
        "lost": rng.randrange(models) if rng.random() < 0.4 else 0,
        "hp": hp,
        "damage": rng.randrange(hp),
        "move": rng.randint(4, 8),
        "resolve": rng.randint(2, 5),
        "lock": rng.randint(2, 6),
        "shield": rng.randint(4, 8) if rng.random() < 0.15 else None,
        "cover": rng.choice([0, 0, 1, 2]),
        "host": rng.randint(0, 2),
        "rules": [rule for rule in UNIT_RULES if rng.random() < 0.2],
        "weapons": [gun, {"name": "Blade", "att": rng.randint(1, 2), "force": rng.randint(1, 4)}],
        "at": (x + rng.uniform(-2, 2), rng.uniform(20, 28)),
    }


def skirmish(rng, rule=None):
    """A game, an attack that Red could declare, and perhaps a response to it. Every unit has `rule`, if given."""
    while True:
        red = [_unit(rng, name, 16) for name in ("Ash", "Cinder")]
        blue = [_unit(rng, name, 25) for name in ("Tide", "Reef")]
        for unit in [*red, *blue] if rule else []:
            unit["rules"] = list(dict.fromkeys([*unit["rules"], rule]))
        edition = rng.choice(["current", "current", "rulebook"])
        table = EngineGame("voidsiege", [red, blue], edition=edition, seed="forecast")
        if rng.random() < 0.3:
            table.unit("Ash").restrictions = ["Defend"]
        attacks = [each for each in table.game.asking.options(table.state, 0) if each.target]
        if attacks:
            attack = _with_option(rng, table, rng.choice(attacks))
            known = table.ruleset.forecasts.responses(table.state, table.game.asking, 0, attack)
            return table, attack, rng.choice([None, *known])


def _with_option(rng, table, attack):
    step = table.game.asking
    offered = [each.value for each in step.suggest(table.state, 0, attack.but(option=None), "option")]
    return attack.but(option=rng.choice(offered)) if offered else attack
