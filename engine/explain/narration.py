"""Words for the events that every game shares, around each ruleset's own."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import assert_never

from engine.common.durations import spell
from engine.common.language import listing, sentences, tr, trn
from engine.common.markup import HOUSE, bold, detail, fingerprint, player, quote
from engine.explain import requests
from engine.game import endings
from engine.game.clock_settings import ClockSettings
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.log.chain import Entry
from engine.timing import events as common
from engine.timing.dice import commitment
from engine.timing.events import CommonEvent, Event, Outcome

_Teller = Callable[[Sequence[Event]], list[str]]


def narrate(ruleset: AnyRuleset, events: Sequence[Event]) -> list[str]:
    """Everything, in order."""
    return _lines(ruleset, events, ruleset.views.narrate)


def tell(ruleset: AnyRuleset, events: Sequence[Event]) -> list[str]:
    """What mattered, for a card. Timeouts are told once and together, so that they break up no story."""
    timeouts = [_line(ruleset, event) for event in events if isinstance(event, common.TimedOut)]
    others = [event for event in events if not isinstance(event, common.TimedOut)]
    return [*dict.fromkeys(timeouts), *_lines(ruleset, others, ruleset.views.tell)]


def _lines(ruleset: AnyRuleset, events: Sequence[Event], own: _Teller) -> list[str]:
    lines: list[str] = []
    told = (event for event in events if not isinstance(event, common.Finished))
    for shared, run in groupby(told, lambda event: isinstance(event, CommonEvent)):
        if shared:
            lines += filter(None, (_line(ruleset, event) for event in run if isinstance(event, CommonEvent)))
        else:
            lines += own(list(run))
    return lines


def story(ruleset: AnyRuleset, entries: Sequence[Entry]) -> str:
    """What happened, with passes and timeouts folded away."""
    events = [event for entry in entries for event in entry.told(ruleset) if not isinstance(event, common.TimedOut)]
    lines = tell(ruleset, events)
    return "\n".join([*lines, *footnote("".join(lines))])


def seal(game: AnyGame) -> str:
    return tr("Dice seal: {fingerprint}", fingerprint=fingerprint(commitment(game.dice.seed)))


def last_card(ruleset: AnyRuleset, game: AnyGame, told: list[str], whole_game: Sequence[Event]) -> list[str]:
    """Tell the last move, then the result that it led to, and then the game in figures."""
    return [*told, *map(detail, ruleset.views.summary(game.state, whole_game))]


def footnote(text: str) -> list[str]:
    return [tr("† house ruling, not the publisher's")] if HOUSE in text else []


def verdict(ruleset: AnyRuleset, outcome: Outcome) -> str:
    reason = endings.reason(ruleset, outcome)
    if outcome.winners:
        winners = listing(map(player, outcome.winners))
        return trn(
            "{winners} wins: {reason}", "{winners} win: {reason}", len(outcome.winners), winners=winners, reason=reason
        )
    return tr("A draw: {reason}", reason=reason) if outcome.played_out else tr("No result: {reason}", reason=reason)


def _configured(ruleset: AnyRuleset, event: common.Configured, house: str) -> str:
    settings = ClockSettings().listed() | ruleset.settings(ruleset.new_state()).listed()
    setting = settings[event.setting]
    return tr(
        "The {setting} setting{house} is now {value} ({description}).",
        setting=setting.label,
        house=house,
        value=setting.show_choice(event.value) if event.value else setting.show(event.to),
        description=setting.description,
    )


def _line(ruleset: AnyRuleset, event: CommonEvent) -> str:
    house = HOUSE if event.rule and ruleset.rules[event.rule].house else ""
    match event:
        case common.Seated():
            return tr(
                "{player} sits down as {seat_title}.",
                player=player(event.seat),
                seat_title=ruleset.seat_title(event.seat),
            )
        case common.Left():
            return tr("{seat_title} has left.", seat_title=ruleset.seat_title(event.seat))
        case common.Enlisted() if event.seat == ruleset.referee and not event.units:
            return ""  # Even how often she adds a unit is kept behind her screen.
        case common.Enlisted():
            return tr(
                "{player} brings {units}.",
                player=player(event.seat),
                units=listing(map(ruleset.views.shown, event.units)),
            )
        case common.Configured():
            return _configured(ruleset, event, house)
        case common.Started():
            return bold(tr("{ruleset} begins.", ruleset=ruleset.title))
        case common.Reseeded():
            return tr(
                "**The host has restored a backup,** so this game has gone back to an earlier point. Later "
                "moves no longer count; /log shows those that do. New dice seal: {fingerprint}",
                fingerprint=fingerprint(event.commitment),
            )
        case common.TimedOut():
            return tr("Time ran out for {player}.", player=player(event.seat))
        case common.Finished():
            return ""
        case common.GameOver():
            return tr("**Game over.** {verdict}{house}.", verdict=verdict(ruleset, event.outcome), house=house)
        case common.Proposed():
            return requests.proposed(ruleset, event)
        case common.Considered() if event.agreed:
            return tr("{player} agrees.", player=player(event.seat))
        case common.Considered():
            return tr("{player} says no.", player=player(event.seat))
        case common.Undone():
            return tr(
                "**Undone:** the last move by {player}, and all that followed. Dice are not reused.",
                player=player(event.seat),
            )
        case common.ClocksChanged():
            why = (
                ""
                if event.absent is None
                else tr("{player} has missed three activations in a row.", player=player(event.absent))
            )
            return sentences(
                why, tr("The clocks are paused until /game resume.") if event.paused else tr("The clocks run again.")
            )
        case common.Extended():
            return tr(
                "{player} takes {time} from the time bank; {left} left.",
                player=player(event.seat),
                time=spell(event.seconds),
                left=spell(event.left),
            )
        case common.Intervened():
            return {
                "substitute": tr(
                    "{player} takes over as {seat_title}.",
                    player=player(event.seat),
                    seat_title=ruleset.seat_title(event.seat),
                ),
                "stand-in": tr(
                    "{player} acts for {other}.",
                    player=player(ruleset.referee or 0),
                    other=player(event.seat),
                ),
                "closed": tr("By a ruling, the prompt closes for {player}.", player=player(event.seat)),
            }[event.how]
        case common.Narrated():
            return tr("{player} narrates:\n{words}", player=player(event.seat), words=quote(event.words))
        case _:
            assert_never(event)
