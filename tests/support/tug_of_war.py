"""The docs' example game, on which the engine is tested apart from any real game's rules."""

import runpy
from pathlib import Path

from engine import Choice, Join, Reply, Start, new_game
from engine.orders.autoplay import Run

TUG_OF_WAR = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/tug_of_war.py"))["TugOfWar"]()


def started():
    """Return a game in which seat 0 is to pull, and every die shows 4."""
    run = Run(TUG_OF_WAR, new_game(TUG_OF_WAR, "seed"), lambda sides: 4)
    for action in (Join(seat=0), Join(seat=1), Start(first=0)):
        run.play(action)
    return run


def choice(seat, option, **more):
    return Reply(seat=seat, answer=Choice(option=option), **more)


def choose(run, *options):
    """Give each option in turn, for whoever is awaited."""
    for option in options:
        run.play(choice(run.game.waiting[0], option))
    return run
