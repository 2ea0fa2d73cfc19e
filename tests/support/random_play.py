"""Random play through the game-neutral interface, checking what must hold in every game."""

import pytest

from bot.formatting import plain
from engine import Choice, Declaration, Pass, Refusal, Reply, apply, dump, load
from engine.common.answers import DRAFT_FIELDS
from engine.explain.narration import narrate
from engine.game.applying import timeout
from engine.timing.prompts import DeclareStep


def guided(step, state, seat, rng):
    """A declaration built as the buttons build it."""
    draft = Declaration()
    for field in DRAFT_FIELDS:
        if offered := step.suggest(state, seat, draft, field):
            draft = draft.but(**{field: rng.choice(offered).value})
        elif field in ("unit", "target") and step.may_type(state, seat, draft, field):
            draft = draft.but(**{field: f"{field} of side {seat}"})
    return draft if draft.command else Pass()


def legal_reply(game, rng):
    state, seat = game.state, rng.choice(game.waiting)
    step = game.asking.facing(state, seat)
    if rng.random() < (0.05 if step.kind == "action" else 0.4) and (silence := timeout(game, seat)):
        return silence
    if not isinstance(step, DeclareStep):
        picked = rng.sample([choice.value for choice in step.choices(state)], step.picks(state))
        return Reply(seat=seat, answer=Choice(option=",".join(picked)))
    if rng.random() < 0.2:
        return Reply(seat=seat, answer=guided(step, state, seat, rng))
    options = list(step.options(state, seat))
    assert options, "somebody with no legal option was asked"
    aimed = [option for option in options if option.target]
    return Reply(seat=seat, answer=rng.choice(aimed if aimed and rng.random() < 0.8 else options))


def wild_reply(table, rng):
    """Words of the game, thrown together."""
    game = table.game
    units = [unit for seat in game.seats for unit in table.ruleset.rosters.units(game.state, seat)]
    words = [None, None, "nonsense", "3,4", "Limbo", "escape", "no", *units, *table.order[-8:]]
    fields = {field: rng.choice(words) for field in DRAFT_FIELDS[1:] if rng.random() < 0.5}
    declaration = Declaration(command=rng.choice([*table.order[-20:], "?"]), charge=rng.random() < 0.1, **fields)
    answer = rng.choice([declaration, declaration, declaration, Pass(), Choice(option=rng.choice(words) or ",")])
    return Reply(seat=rng.choice(game.seats), answer=answer)


def play_randomly(table, rng, actions, scrutiny=0.15):
    """Play until the game ends or `actions` have been played. `scrutiny` is the share that get the slow checks."""
    for _ in range(actions):
        game = table.game
        if game.status == "over":
            break
        assert game.waiting, "the game is stuck"
        reply = legal_reply(game, rng)
        if rng.random() >= scrutiny:
            table.play(reply)
            continue
        _refusals_change_nothing(table, rng)
        _offers_are_accepted(table, rng)
        reloaded, told = apply(table.ruleset, load(table.ruleset, dump(game)), reply)
        table.play(reply)
        assert (dump(reloaded), told.events) == (dump(table.game), table.log[-1].events)
        with pytest.raises(Refusal):  # The same press again: a prompt takes one answer from a seat.
            apply(table.ruleset, table.game, reply.model_copy(update={"prompt": game.prompt.id}))
    assert {event.rule for event in table.events} <= {None, *table.ruleset.rules}
    assert "None" not in plain("\n".join(narrate(table.ruleset, table.events)))


def _refusals_change_nothing(table, rng):
    before = dump(table.game)
    for _ in range(3):
        try:
            apply(table.ruleset, table.game, wild_reply(table, rng))
        except Refusal as refusal:
            assert refusal.reason and refusal.rule in (None, *table.ruleset.rules)
        assert dump(table.game) == before


def _offers_are_accepted(table, rng):
    game, step = table.game, table.game.asking
    assert step.question(game.state) and all([*step.situation(game.state), *step.outlook(game.state, game.waiting)])
    for seat in game.waiting if isinstance(step, DeclareStep) else ():
        options = list(step.options(game.state, seat))
        for option in rng.sample(options, min(4, len(options))):
            assert step.preview(game.state, seat, option)
            assert apply(table.ruleset, game, Reply(seat=seat, answer=option))[1].events
