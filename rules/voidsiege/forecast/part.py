"""VoidSiege's forecasts, as the engine sees them."""

from typing import Protocol, runtime_checkable

from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.odds.chances import Odds
from engine.parts.forecasts import TURNED_OFF, Forecasts, WhatIf
from engine.timing.prompts import DeclareStep
from rules.voidsiege.declaring import options
from rules.voidsiege.declaring.destinations import STAY
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import advice, responses
from rules.voidsiege.forecast.warnings import forecast_of, so_far, warnings
from rules.voidsiege.mechanics.vantage import vantage
from rules.voidsiege.model.battle import SIDES, Battle, Declared, opponent
from rules.voidsiege.model.forecast import Weighed
from rules.voidsiege.model.words import find, tr
from rules.voidsiege.views import odds, preview

_BY = " by "  # not shown


@runtime_checkable
class _Commanding(Protocol):
    def declaring(self, state: Battle) -> Declaring: ...


class VoidSiegeForecasts(Forecasts[Battle]):
    def what_if(
        self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration, response: str | None
    ) -> WhatIf:
        declaring = _declaring(state, step)
        planned = declaring.validate(declaration)
        if response is None:
            text, outcome = advice.preview_of(declaring, planned), forecast_of(declaring, planned)
        else:
            answer = best_way(declaring, planned, response)
            outcome = answer.forecast
            lines = [odds.warning(planned, each) for each in warnings(declaring, planned)]
            lines += [preview.preview(state, planned, declaring.original), odds.supposing(answer)]
            lines += odds.in_full(state, [*so_far(declaring), planned, answer.planned], outcome, unanswered=False)
            text = "\n".join(lines)
        return WhatIf(text, outcome.odds.get(planned.target or "", Odds()), _place(state, planned))

    def responses(self, state: Battle, step: DeclareStep[Battle], seat: Seat, declaration: Declaration) -> list[str]:
        planned = _declaring(state, step).validate(declaration)
        legal = list(options.legal(Declaring(state, opponent(seat), planned)))
        commands = [each.command for each in legal]
        return [
            each.command if commands.count(each.command) == 1 else f"{each.command}{_BY}{each.unit}" for each in legal
        ]


def _declaring(battle: Battle, step: DeclareStep[Battle]) -> Declaring:
    if not battle.measured:
        raise Refusal(tr("Table mode has no odds: your units and the map are on your table, not with me."))
    if not battle.settings.odds:
        raise Refusal(tr(TURNED_OFF))
    assert isinstance(step, _Commanding), "only activations and response windows take commands"
    return step.declaring(battle)


def _place(battle: Battle, planned: Declared) -> dict[str, list[str]] | None:
    if planned.to is None:
        return None
    there = vantage(battle, battle.actor(planned), planned.to)
    return {"can_shoot": there.can_shoot, "shot_by": there.shot_by}


def best_way(declaring: Declaring, planned: Declared, typed: str) -> Weighed:
    """The named response as its player would best make it. "Covering Fire by Reef" names the unit too."""
    battle, seat = declaring.battle, opponent(declaring.seat)
    window = battle.commands[planned.command].window
    if window == "never" or (declaring.original and window != "always"):
        raise Refusal(
            tr("This {command} opens no window, so it cannot be answered.", command=planned.title), "vs.time.sequence"
        )
    if not battle.points[seat]:
        raise Refusal(tr("{side} has no CP left to respond with.", side=SIDES[seat]), "vs.turn.cost")
    offered = [f"{command}{_BY}{unit.name}" for command in battle.commands for unit in battle.standing(seat)]
    command, _, unit = (find(typed, offered) or typed).partition(_BY)
    wanted, responding = Declaration(command=command, unit=unit or None), Declaring(battle, seat, planned)
    responding.check_trigger(wanted)
    earlier = so_far(declaring)
    ways = responses.weigh(battle, [*earlier, planned], len(earlier), wanted).responses
    if not ways:
        responding.validate(wanted.but(to=STAY) if responding.command(wanted)[0].move else wanted)
        raise Refusal(tr("Nobody can answer this with {command}.", command=command), "vs.life.declare")
    return ways[0]
