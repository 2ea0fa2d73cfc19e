"""Really playing a Nechronica maneuver, once for every way that the dice can fall."""

from collections import Counter, defaultdict
from itertools import product

from engine import Choice
from engine.game import snapshot
from engine.timing.agenda import Play, PromptStep
from rules.nechronica.timing.attack import Chain, MayStrike
from rules.nechronica.timing.check_timing import Roll
from rules.nechronica.timing.declare import OpenWindow
from rules.nechronica.timing.effects.apply_effects import Finish


def follow_through(state, step):
    """Take every optional attack, and follow a Chain at the same target, or at an area that still holds an enemy."""
    if isinstance(step, Chain):
        use, offered = step.use, [each.value for each in step.choices(state)]
        if use.target or any(unit.opposes(state.units[use.unit]) for unit in state.standing(use.area)):
            return Choice(option=use.target or use.area) if (use.target or use.area) in offered else None
    return Choice(option="yes") if isinstance(step, MayStrike) else None


def _count(tally, event):
    if event.event == "broke":
        tally[event.unit, "lost"] += event.count
        tally[event.unit, "destroyed"] = int(not event.left)
    elif event.event == "madness-changed" and event.after > event.before:
        tally[event.unit, "maddened"] += 1
    elif event.event == "affected" and event.change == "broken-hearted":
        tally[event.unit, "heartbreak"] = 1


def played_out(game, declaration, response=None):
    """The chance of each tally of what befell whom, by the time that the maneuver has finished."""
    ends, going = defaultdict(float), [(1.0, game, Counter())]
    faces = [None]  # No die comes before the declaration.
    while going:
        alike = {}
        for (chance, before, so_far), face in product(going, faces):
            after, tally = snapshot.copy(before), so_far.copy()
            play = Play(after.state, after.agenda, after.dice, lambda sides, face=face: face)
            finished = _play_to_the_next_die(play, face, declaration, response)
            for event in play.events:
                _count(tally, event)
            if finished:
                ends[frozenset(tally.items())] += chance / len(faces)
            else:
                key = frozenset(tally.items()), after.model_dump_json(include={"state", "agenda"})
                alike.setdefault(key, [0, after, tally])[0] += chance / len(faces)
        going, faces = alike.values(), range(1, 11)
    return [(chance, Counter(dict(tally))) for tally, chance in ends.items()]


def _play_to_the_next_die(play, face, declaration, response):
    """Run the game's own steps, and return whether the maneuver has finished."""
    state = play.state
    if face is None:
        play.agenda.pop().answer(play, state.units[declaration.unit].seat, declaration)
    else:
        play.agenda.pop().run(play)
    while not isinstance(play.agenda[-1], Roll):
        step = play.agenda.pop()
        if isinstance(step, Finish) and step.name == declaration.command and not state.attacks:
            return True
        if isinstance(step, OpenWindow) and response and _may_respond(state, step, response):
            step.answer(play, state.units[response.unit].seat, response)
        elif isinstance(step, PromptStep) and step.kind == "choice" and (seats := step.awaited(state)):
            step.answer(play, seats[0], follow_through(state, step) or step.default(state, seats[0]))
        else:
            step.run(play)  # A window closes, as when all have passed.
    assert len(play.rolls) == (face is not None)
    return False


def _may_respond(state, step, response):
    """Once to each check and each damage of the declared attack, unless it has gone astray."""
    if step.kind == "rapid":
        return False
    attack, seat = state.attacks[-1], state.units[response.unit].seat
    if step.kind == "check":
        fresh = state.checks[-1].kind == "attack" and not state.checks[-1].used
    else:
        fresh = not attack.used and all(hit.result >= 6 for hit in attack.hits)
    return fresh and len(state.attacks) == 1 and step.declaring(state, seat).allows(response)
