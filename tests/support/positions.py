"""Random positions of both games, each with a declaration to forecast."""

from engine import Declaration, Refusal
from rules.nechronica.model import catalogue, vocabulary
from tests.support.engine_game import EngineGame

UNIT_RULES = ("Horde Rule", "Toxic", "Imperfect Host", "Will of the Masters")
WEAPON_RULES = ("Fissure", "Marked", "Schism")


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


def skirmish(rng):
    """A game, an attack that Red could declare, and perhaps a response to it."""
    while True:
        red = [_unit(rng, name, 16) for name in ("Ash", "Cinder")]
        blue = [_unit(rng, name, 25) for name in ("Tide", "Reef")]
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


def battle(rng):
    """A game in which Ada is about to attack, with any automated weapon and any standing modifiers."""
    known = [each for each in catalogue.maneuvers().values() if not each.manual and not each.on]
    weapons = [each for each in known if each.timing == "action" and each.has(vocabulary.Strike)]
    passives = [each.name for each in known if each.standing]
    while True:
        weapon = rng.choice(weapons)
        ada = {"name": "Ada", "kind": "doll", "area": "Limbo", "ap": 20}
        ada["parts"] = list(dict.fromkeys([weapon.name, *rng.sample(passives, 2)]))
        pawn = {"name": "Foe", "area": rng.choice(["Limbo", "Hades"]), "ap": 1}
        match rng.choice(["savant", "savant", "horror", "legion"]):
            case "legion":
                pawn |= {"from": "Zombie", "members": rng.randint(2, 12)}
            case "horror":
                pawn |= {"kind": "horror", "parts": ["Entrails"] * rng.randint(1, 8) + rng.sample(passives, 1)}
            case _:
                pawn |= {"kind": "savant", "parts": rng.sample(passives, 3)}
        bystander = {"name": "Far", "from": "Zombie", "area": "Tartarus", "ap": 0}
        try:
            table = EngineGame("nechronica", [[pawn, bystander], [ada]], first=None, seed="forecast")
            attack = Declaration(command=weapon.name, target="Foe", option=next(iter(weapon.modes), None))
            table.game.asking.preview(table.state, 1, attack)
        except Refusal:
            continue
        return table, attack
