"""VoidSiege's opponent, as the engine sees it."""

from collections.abc import Collection

from engine.common.answers import Answer, Choice, Pass
from engine.common.stored import Seat
from engine.parts.opponent import Advice, Opponent
from engine.timing.agenda import PromptStep
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import responses
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.forecast import Weighed
from rules.voidsiege.opponent import activations, explaining
from rules.voidsiege.timing.choices import ChooseChargeTarget
from rules.voidsiege.timing.command_timing import Activation, ResponseWindow
from rules.voidsiege.views import advice

_EASY_RESPONSE = 0.2


class VoidSiegeOpponent(Opponent[Battle]):
    plays = True
    first_game = {"scenario": "The Beacon"}
    hints = advice.HINTS

    def obstacle(self, state: Battle) -> str | None:
        return None if state.measured else "I cannot play in table mode, where the map is on your table."

    def may_suggest(self, state: Battle) -> bool:
        return state.shows_odds

    def advise(
        self, state: Battle, step: PromptStep[Battle], seat: Seat, units: Collection[str] | None = None
    ) -> Advice | None:
        if isinstance(step, Activation):
            declaring = step.declaring(state)
            best = activations.rate(declaring)[0]
            return Advice(best.declaration, explaining.activation(declaring, best))
        if isinstance(step, ResponseWindow):
            return _respond(state, seat)
        if isinstance(step, ChooseChargeTarget):
            charger = state.actor(state.exchange.declared[step.of])
            blocking = [
                each.value for each in step.choices(state) if each.value in battlefield.engaged_with(state, charger)
            ]
            if blocking:
                return Advice(Choice(option=blocking[0]))
        default = step.default(state, seat)
        return Advice(default) if default else None

    def play(self, state: Battle, step: PromptStep[Battle], seat: Seat) -> Answer | None:
        """At the easy level, two activations in three are not its best, and it responds only when that pays well."""
        if state.settings.level == "easy" and isinstance(step, Activation):
            useful = [each for each in activations.rate(step.declaring(state)) if each.value >= 0]
            return useful[(len(useful) - 1) * (state.exchange.number % 3) // 3].declaration
        if state.settings.level == "easy" and isinstance(step, ResponseWindow):
            paying = [each for each in responses.weigh_window(state).responses if each.gain > _EASY_RESPONSE]
            return paying[0].declaration if paying else Pass()
        return super().play(state, step, seat)


def _respond(battle: Battle, seat: Seat) -> Advice:
    passing, weighed = responses.weigh_window(battle)
    if paying := _paying(battle, seat):
        return Advice(paying[0].declaration, advice.responds(battle, passing, paying[0]))
    if weighed and weighed[0].gain > responses.REAL_GOOD:
        return Advice(Pass(), advice.saves_the_point(battle, passing, weighed[0]))
    return Advice(Pass(), advice.NO_RESPONSE)


def _paying(battle: Battle, seat: Seat) -> list[Weighed]:
    """The responses that beat what their CP would do in an activation, best first."""
    useful = [each for each in responses.weigh_window(battle).responses if each.gain > responses.REAL_GOOD]
    if not useful:
        return []
    later = activations.rate(Declaring(battle, seat))
    margins = [(each.gain - _given_up(battle, each, later), each) for each in useful]
    return [each for margin, each in sorted(margins, key=lambda pair: -pair[0]) if margin > 0]


def _given_up(battle: Battle, response: Weighed, later: list[activations.Rated]) -> float:
    """The worth of the side's last CP or, if it is more, of the unit's own shot where the response uses that up."""
    once_each: dict[str | None, float] = {}
    again = 0.0
    for each in later:
        if battle.commands[each.declaration.command].never_blocked:
            again = max(again, each.value)
        else:
            once_each.setdefault(each.declaration.unit, each.value)
    in_order = sorted(once_each.values(), reverse=True)
    points = battle.points[response.planned.seat]
    last_point = max(again, in_order[points - 1]) if points <= len(in_order) else again
    shoots = "Shoot" in battle.commands[response.planned.command].restrictions.all
    return max(last_point, once_each.get(response.planned.unit, 0)) if shoots else last_point
