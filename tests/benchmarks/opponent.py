"""How well and how fast the practice opponent plays: python -m tests.benchmarks.opponent [GAMES] [PART...]"""

import sys
from collections import Counter
from statistics import median

from engine import Pass
from engine.timing.prompts import DeclareStep
from tests.benchmarks import waiting
from tests.benchmarks.fixed_plans import PLANS
from tests.support.practice_games import bot, lobby, play_out


def uniform(table, step, seat, rng):
    """The waiting benchmark's player: any legal attack, and the best response."""
    return waiting.unplanned_answer(table.ruleset.name, table.game, step, seat, rng)


def passive(table, step, seat, rng):
    """The same, passing in every window."""
    is_window = isinstance(step, DeclareStep) and step.kind != "action"
    return Pass() if is_window else uniform(table, step, seat, rng)


def silent(table, step, seat, rng):
    """The practice opponent, forbidden to respond."""
    return Pass() if step.kind == "response" else bot(table, step, seat, rng)


def row(name, rival, games, first_seed=0, **settings):
    """Each seed is played from both sides."""
    won, drawn, times = 0, 0, []
    for seed in range(first_seed, first_seed + games):
        players = [bot, rival] if seed % 2 else [rival, bot]
        winners = play_out(lobby("voidsiege", seed // 2, **settings), players, seed, times).game.outcome.winners
        won += winners == [players.index(bot)]
        drawn += not winners
    speed = f"median {median(times):.0f} ms, longest {max(times):.0f} ms"
    print(f"{name}: won {won} and drew {drawn} of {games}, {speed}", flush=True)


def plans(games):
    for name, rival in PLANS.items():
        row(f"The Beacon, best against {name}", rival, games, scenario="The Beacon")


def responding(games):
    row("The Beacon, best against itself forbidden to respond", silent, games, scenario="The Beacon")


def easy(games):
    name = "rush and never respond"
    row(f"The Beacon, easy against {name}", PLANS[name], games, scenario="The Beacon", level="easy")


def open_battle(games):
    row("No scenario, best against sit and shoot", PLANS["sit and shoot"], games)


def pawns(games):
    name = "The Last Checkpoint"
    for player in (bot, passive):
        won, times = 0, []
        for seed in range(games):
            # Three Dolls against an encounter meant for four. Two lose to any pawns at all.
            table = play_out(lobby("nechronica", seed, 4, name), [player, *[passive] * 3], seed, times)
            won += table.game.outcome.winners == [0]
        speed = f", median {median(times):.0f} ms" if times else ""
        print(f"nechronica, {name}, {player.__name__} pawns: won {won} of {games}{speed}")


def first_game(games):
    winners, exchanges, activations, answers = Counter(), [], Counter(), Counter()
    for seed in range(games):
        table = play_out(lobby("voidsiege", seed, scenario="The Beacon"), [bot, bot])
        winners.update(table.game.outcome.winners or ["draw"])
        exchanges.append(table.state.exchange.number)
        for event in table.events:
            if event.event == "command-declared":
                (answers if event.response else activations)[event.command] += 1
    print(f"The Beacon: Red {winners[0]}, Blue {winners[1]}, drawn {winners['draw']}; {median(exchanges)} exchanges")
    for title, counts in (("activations", activations), ("responses", answers)):
        print(f"  {title}:", ", ".join(f"{name} {count / counts.total():.0%}" for name, count in counts.most_common()))


def main(games=200, *parts):
    for part in (plans, responding, first_game, easy, open_battle, pawns):
        if not parts or part.__name__ in parts:
            part(int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
