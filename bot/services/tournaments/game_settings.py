"""A tournament's settings and rosters, each tried on a game that is never saved."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.services.tournaments import wording
from engine.common.actions import Action, Configure, Enlist, Join
from engine.common.language import tr
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.common.settings import Setting
from engine.game import lobby, snapshot
from engine.game.applying import apply
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.tournament.settings import TournamentSettings

_FIXED = {"bank": "0", "lapses": "forfeit"}
_NOT_OFFERED = (*_FIXED, "mode", "scenario", "one-phone", "rated")


def has_ladder(ruleset: AnyRuleset) -> bool:
    return "rated" in ruleset.settings(ruleset.new_state()).described()


def configuring(ruleset: AnyRuleset, terms: TournamentSettings, round_number: int) -> list[Configure]:
    chosen = {"mode": "table"} if terms.mode == "table" else {"activation": "24h"}
    chosen |= {"scenario": scenario} if (scenario := terms.scenario(round_number)) else {}
    chosen |= {"rated": "on"} if terms.rated and has_ladder(ruleset) else {}
    return [Configure(setting=name, value=value) for name, value in (chosen | terms.game | _FIXED).items()]


def blank(ruleset: AnyRuleset, terms: TournamentSettings, round_number: int = 1) -> AnyGame:
    game = snapshot.new_game(ruleset, "")
    actions: list[Action] = [Join(seat=0), *configuring(ruleset, terms, round_number)]
    for action in actions:
        game, _ = apply(ruleset, game, action)
    return game


def settings(ruleset: AnyRuleset, terms: TournamentSettings) -> dict[str, Setting]:
    of_game = lobby.settings(ruleset, blank(ruleset, terms))
    own = terms.listed()
    # Only the ruleset knows what its scenarios are called in the spoken language.
    about = replace(own["scenarios"].about, spell=partial(wording.scenarios, ruleset))
    own["scenarios"] = replace(own["scenarios"], about=about)
    return own | {name: each for name, each in of_game.items() if name not in _NOT_OFFERED}


def change(ruleset: AnyRuleset, terms: TournamentSettings, typed: str, value: str) -> str:
    """Returns the setting's own name."""
    name = match(typed, settings(ruleset, terms), tr("tournament setting"))
    if name in terms.described():
        terms.change(name, value)
    else:
        terms.game = {key: old for key, old in terms.game.items() if key != name} | {name: value}
        changed = lobby.settings(ruleset, blank(ruleset, terms))[name]
        if not value.isascii():  # It may be our own translation, which is never stored.
            terms.game[name] = changed.value
    if name == "scenarios":
        games = (blank(ruleset, terms, number + 1) for number in range(len(terms.scenarios)))
        terms.scenarios = [lobby.settings(ruleset, game)["scenario"].value for game in games]
    return name


def mustered(ruleset: AnyRuleset, terms: TournamentSettings, units: list[dict[str, Any]]) -> AnyGame:
    return apply(ruleset, blank(ruleset, terms), Enlist(seat=0, units=units))[0]


def vetted(ruleset: AnyRuleset, terms: TournamentSettings, units: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The units without the positions, damage or tokens that a file may give them."""
    state = mustered(ruleset, terms, units).state
    if terms.limit and (cost := ruleset.rosters.cost(state, 0)) > terms.limit:
        raise Refusal(
            tr(
                "That roster costs {cost} {currency}, and the limit is {limit}.",
                cost=cost,
                currency=tr(ruleset.rosters.currency),
                limit=terms.limit,
            )
        )
    return ruleset.rosters.written(state, 0)
