"""`apply`: the one way in which a game changes."""

from dataclasses import dataclass
from typing import Any, assert_never

from engine.common import patience
from engine.common.actions import (
    Action,
    Agree,
    Amend,
    CarryOn,
    Concede,
    Configure,
    Correct,
    Deed,
    Dismiss,
    End,
    Enlist,
    Extend,
    Join,
    Leave,
    Narrate,
    Pause,
    Propose,
    Reply,
    Reseed,
    Resume,
    Start,
    Substitute,
    Undo,
)
from engine.common.answers import Declaration
from engine.common.durations import spell
from engine.common.glossary import shown_in
from engine.common.language import keyword, listing, tr
from engine.common.markup import player
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import consent, lobby, snapshot, undo
from engine.game.clock_settings import MAX_LAPSES
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame, Ask, Prompt
from engine.parts.corrections import CLOSE
from engine.timing.agenda import Play, PromptStep
from engine.timing.dice import Roll, Roller, commitment
from engine.timing.events import (
    ClocksChanged,
    Event,
    Extended,
    GameOver,
    Intervened,
    Narrated,
    Outcome,
    Proposed,
    Reseeded,
    TimedOut,
)
from engine.timing.prompts import ChoiceStep, DeclareStep


@dataclass(frozen=True)
class Applied:
    """An action and what came of it: one entry of the log."""

    action: Action
    events: list[Event]
    rolls: list[Roll]


def apply(ruleset: AnyRuleset, game: AnyGame, action: Action, dice: Roller | None = None) -> tuple[AnyGame, Applied]:
    """Return the next game and what happened, or raise `Refusal`. `game` itself never changes.

    `dice` stands in for the game's own dice, in scripts and tests.
    """
    if game.status == "over":
        raise Refusal(tr("That game is over. /game new opens another."))
    after = snapshot.copy(game)
    play: Play[Any] = Play(after.state, after.agenda, after.dice, dice)
    play.seats = after.seats
    play.asked = after.waiting
    earlier = after.asking
    after.played += 1
    try:
        _carry_out(ruleset, after, play, action)
    except Refusal as refusal:
        if isinstance(action, Reply):
            refusal.instead = refusal.instead or possible_now(game, action.seat)
        raise
    if after.status == "playing" or after.agenda or earlier:
        _settle(after, play, action, earlier)
    consent.take_up_next(after)
    if play.outcome:
        _close_down(ruleset, after, play.outcome)
        play.emit(GameOver(outcome=play.outcome, rule=play.outcome_rule))
    return after, Applied(action, play.events, play.rolls)


def _close_down(ruleset: AnyRuleset, game: AnyGame, outcome: Outcome) -> None:
    game.status = "over"
    game.outcome = outcome
    game.prompt = None
    game.proposal = None
    game.next_proposals = []
    game.checkpoints = {}
    game.orders = {seat: each.lasting() for seat, each in game.orders.items() if ruleset.campaigns.carries_on}


def timeout(game: AnyGame, seat: Seat) -> Reply | None:
    """Return the action that is played for a seat whose time runs out, or None if there is no default."""
    step = game.asking
    answer = step.default(game.state, seat) if step and seat in game.waiting else None
    return Reply(seat=seat, answer=answer, origin="timeout") if answer else None


def forfeit(game: AnyGame, seat: Seat, cause: str) -> End:
    return End(cause=cause, about=[seat], winners=[other for other in game.seats if other != seat])


def asked(game: AnyGame, seat: Seat, prompt: int | None = None) -> PromptStep[Any]:
    """Return the step that awaits `seat`, or refuse. `prompt` is the one that the player was looking at."""
    step = game.asking
    if game.prompt is None or step is None:
        raise Refusal(tr("The game has not started yet.") if game.status == "lobby" else tr("That game is over."))
    ask = game.prompt.asks.get(seat)
    opened = ask.opened if ask else game.prompt.id
    if prompt is not None and not opened <= prompt <= game.prompt.id:
        raise moved_on(game, seat)
    if ask is None:
        refusal = Refusal(tr("It is not your turn."))
        refusal.instead = possible_now(game, seat)
        raise refusal
    return step.facing(game.state, seat)


def moved_on(game: AnyGame, seat: Seat | None) -> Refusal:
    """Return the refusal for something that was meant for an earlier prompt."""
    if game.status == "over":
        return Refusal(tr("That game is over."))
    refusal = Refusal(tr("That prompt has closed, and the game has moved on."))
    refusal.instead = "" if seat is None else possible_now(game, seat)
    return refusal


def still_open(game: AnyGame, prompt: int) -> bool:
    """Say whether the game still asks what it asked under this prompt's id. Others may have answered it since."""
    asks = game.prompt.asks.values() if game.prompt else []
    return prompt == game.prompts or any(ask.opened <= prompt <= game.prompts for ask in asks)


def possible_now(game: AnyGame, seat: Seat) -> str:
    step = game.asking
    if step is None:
        return ""
    if seat not in game.waiting:
        return tr(
            "Waiting for {waiting}: {question}",
            waiting=listing(map(player, game.waiting)),
            question=step.question(game.state),
        )
    if not isinstance(step, DeclareStep):
        return tr("Now: {question}", question=step.facing(game.state, seat).question(game.state))
    shown = shown_in(game.state)
    commands = [shown(choice.value) for choice in step.suggest(game.state, seat, Declaration(), "command")]
    if patience.ran_out():
        return tr("/board shows what you can do.")
    if step.kind == "action":
        return tr("You can /declare {commands}.", commands=listing(commands, "or"))
    return tr("You can /respond with {commands}, or /pass.", commands=listing(commands, "or"))


def _carry_out(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Action) -> None:
    match action:
        case Join():
            lobby.join(ruleset, game, play, action)
        case Leave():
            lobby.leave(ruleset, game, play, action)
        case Enlist():
            lobby.enlist(ruleset, game, play, action)
        case Dismiss():
            lobby.dismiss(ruleset, game, play, action)
        case CarryOn():
            lobby.carry_on(ruleset, game, play, action)
        case Deed():
            ruleset.campaigns.do(play, action)
            game.checkpoints = {}
        case Narrate():
            if ruleset.referee not in (None, action.seat, game.practice_seat):
                raise Refusal(
                    tr("Only {player} narrates. You can add `say` to any move.", player=player(ruleset.referee or 0))
                )
            ruleset.campaigns.note_scene(game.state)
            play.emit(Narrated(seat=action.seat, words=action.words))
        case Configure():
            game.checkpoints = {}
            lobby.configure(ruleset, game, play, action)
        case Start():
            lobby.start(ruleset, game, play, action)
        case Reply():
            _reply(ruleset, game, play, action)
        case Concede():
            if game.status == "lobby":
                raise Refusal(tr("The game has not started yet. /game leave gives up your seat."))
            game.checkpoints = {}
            ruleset.concede(play, action.seat)
        case Correct():
            game.checkpoints = {}
            if find(action.what, [CLOSE], shown=keyword):
                _close(game, play)
            else:
                _suspend_plans(ruleset, game, action.unit)
                ruleset.corrections.correct(play, action)
        case Amend():
            game.checkpoints = {}
            _suspend_plans(ruleset, game, None)
            ruleset.corrections.amend(play, action.content)
        case Undo():
            undo.rewind(ruleset, game, play, action)
        case Propose():
            if requested := consent.propose(ruleset, game, play, action):
                _carry_out(ruleset, game, play, requested)
            elif any(isinstance(event, Proposed) for event in play.events):
                apply(ruleset, game, action.wish)  # Nobody is asked to agree to what would be refused.
        case Agree():
            if requested := consent.agree(ruleset, game, play, action):
                _carry_out(ruleset, game, play, requested)
        case Pause() | Resume():
            _set_clocks(game, play, paused=isinstance(action, Pause))
        case Extend():
            if not 0 < action.seconds <= game.bank(action.seat):
                raise Refusal(tr("Your time bank holds {time}.", time=spell(game.bank(action.seat))))
            game.bank_used[action.seat] = game.bank_used.get(action.seat, 0) + action.seconds
            play.emit(Extended(seat=action.seat, seconds=action.seconds, left=game.bank(action.seat)))
        case Substitute():
            _substitute(game, play, action)
        case Reseed():
            _reseed(game, play, action)
        case End():
            _end(ruleset, play, action)
        case _:
            assert_never(action)


def _suspend_plans(ruleset: AnyRuleset, game: AnyGame, typed: str | None) -> None:
    """A correction that is not about one known unit could affect any plan."""
    units = [unit for seat in game.seats for unit in ruleset.rosters.units(game.state, seat)]
    unit = find(typed, units, ruleset.lookups.other_names, ruleset.views.shown) if typed else None
    for orders in game.orders.values():
        orders.suspend(unit)


def _set_clocks(game: AnyGame, play: Play[Any], paused: bool) -> None:
    if game.status == "lobby" and not (game.prompt or game.paused):
        raise Refusal(tr("The game has not started yet."))
    if game.paused == paused:
        raise Refusal(tr("The clocks are already paused.") if paused else tr("The clocks are not paused."))
    game.paused = paused
    game.lapses = {}
    play.emit(ClocksChanged(paused=paused))


def _reseed(game: AnyGame, play: Play[Any], action: Reseed) -> None:
    game.dice.earlier = game.dice.seeds
    game.dice.seed = action.seed
    game.prompt = None
    game.proposal = None
    # Prompt numbers leap, so that no button from the lost moves can ever answer a new prompt.
    game.prompts = max(game.prompts, action.at)
    play.emit(Reseeded(commitment=commitment(action.seed)))


def _substitute(game: AnyGame, play: Play[Any], action: Substitute) -> None:
    """Give a seat to a substitute, with a fresh clock. Handing it over again before a move gives no more time."""
    game.orders.pop(action.seat, None)
    lobby.note_occupant(game, action.seat, action.practice)
    game.checkpoints.pop(action.seat, None)
    if game.proposal and action.seat in game.proposal.agreed:
        game.proposal = None
    if not action.voluntary:
        game.lapses.pop(action.seat, None)
    again = action.voluntary and action.seat in game.handed_over
    if game.prompt and action.seat in game.prompt.asks and not again:
        del game.prompt.asks[action.seat]
        game.handed_over = sorted({*game.handed_over, action.seat})
    play.emit(Intervened(how="substitute", seat=action.seat))


def _end(ruleset: AnyRuleset, play: Play[Any], action: End) -> None:
    decided = action.winners is not None
    scores = ruleset.scores(play.state) if decided else {}
    why = action.model_dump(include={"cause", "about", "reason"})
    play.finish(Outcome(winners=action.winners or [], scores=scores, played_out=decided, **why))


def _reply(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Reply) -> None:
    no_window = isinstance(game.asking, ChoiceStep) or (game.prompt and game.prompt.kind == "action")
    if action.responding and no_window:
        raise Refusal(tr("No window is open, so there is nothing to respond to. It may have just closed."))
    asked(game, action.seat, action.prompt)
    undo.remember(game, action)
    if game.proposal and isinstance(game.proposal.wish, Undo):
        game.proposal = None
    step = game.agenda.pop()
    if action.responding is False and isinstance(step, DeclareStep) and step.kind not in ("action", "choice"):
        raise Refusal(tr("A window is open, so nothing new can be declared until it closes."))
    if action.origin == "timeout":
        play.emit(TimedOut(seat=action.seat))
    elif action.origin == "referee":
        play.emit(Intervened(how="stand-in", seat=action.seat))
    step.answer(play, action.seat, action.answer)
    _count_lapses(ruleset, game, play, action, step.kind == "action")
    if game.prompt and not step.disturbs(action.answer):
        del game.prompt.asks[action.seat]
    else:
        game.prompt = None


def _count_lapses(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Reply, activation: bool) -> None:
    if action.origin in ("player", "referee"):
        game.lapses.pop(action.seat, None)
        game.handed_over = [seat for seat in game.handed_over if seat != action.seat]
    elif action.origin == "timeout" and activation:
        game.lapses[action.seat] = game.lapses.get(action.seat, 0) + 1
        if game.lapses[action.seat] < MAX_LAPSES:
            return
        if game.clock.lapses == "forfeit":
            _end(ruleset, play, forfeit(game, action.seat, "missed-activations"))
        elif not game.paused:
            game.paused = True
            play.emit(ClocksChanged(paused=True, absent=action.seat))


def _close(game: AnyGame, play: Play[Any]) -> None:
    step = game.asking
    if step is None or any(step.default(game.state, seat) is None for seat in game.waiting):
        raise Refusal(tr("Nothing is open that has a default to close with."))
    for seat in game.waiting:
        if (
            game.agenda[-1:]
            and game.agenda[-1] is step
            and seat in step.awaited(game.state)
            and (silence := step.default(game.state, seat))
        ):
            play.emit(Intervened(how="closed", seat=seat))
            game.agenda.pop().answer(play, seat, silence)
            play.run()
            if play.outcome:
                break
    game.prompt = None


def _settle(game: AnyGame, play: Play[Any], action: Action, earlier: PromptStep[Any] | None) -> None:
    """Run the agenda, and open a prompt for whoever it then awaits."""
    idle = isinstance(action, Reply) and earlier and earlier.changes_nothing(action.answer) and not play.outcome
    seats = (game.waiting if idle else []) or play.run()
    if not seats:
        game.prompt = None
        game.checkpoints = {}
        return
    step = game.agenda[-1]
    standing = game.prompt.asks if game.prompt and step is earlier else {}
    if not isinstance(action, Reply) and sorted(standing) == seats:
        return
    game.prompts += 1
    asks = {s: standing.get(s) or Ask(opened=game.prompts, at=action.at, due=play.resumed.get(s)) for s in seats}
    game.prompt = Prompt(id=game.prompts, kind=step.kind, asks=asks)
