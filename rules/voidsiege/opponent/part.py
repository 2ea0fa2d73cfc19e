"""VoidSiege's opponent, as the engine sees it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from engine.common.answers import Answer, Choice, Pass
from engine.common.stored import Seat
from engine.parts.opponent import Advice, Hint, Opponent
from engine.timing.agenda import PromptStep
from engine.timing.events import Event
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import responses
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.words import tr
from rules.voidsiege.opponent import activations, explaining, windows
from rules.voidsiege.timing.choices import ChooseChargeTarget
from rules.voidsiege.timing.command_timing import Activation, ResponseWindow
from rules.voidsiege.views import hints

_EASY_RESPONSE = 0.2


class VoidSiegeOpponent(Opponent[Battle]):
    plays = True
    first_game = {"scenario": "The Beacon"}  # not shown

    def teach(self, state: Battle, events: Sequence[Event], asked: Mapping[Seat, PromptStep[Battle]]) -> Iterator[Hint]:
        return hints.hints(events)

    def obstacle(self, state: Battle) -> str | None:
        return None if state.measured else tr("I cannot play in table mode, where the map is on your table.")

    def may_suggest(self, state: Battle) -> bool:
        return state.shows_odds

    def advise(
        self, state: Battle, step: PromptStep[Battle], seat: Seat, units: Collection[str] | None = None
    ) -> Advice | None:
        if isinstance(step, Activation):
            declaring = step.declaring(state)
            best = activations.best(declaring)
            return Advice(best.declaration, explaining.activation(declaring, best))
        if isinstance(step, ResponseWindow):
            return _respond(step.declaring(state))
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
        """The easy level does not look ahead, seldom takes what looks best, and misses half its good responses."""
        easy = state.settings.level == "easy"
        if isinstance(step, Activation) and easy:
            useful = activations.at_a_glance(step.declaring(state))
            return useful[len(useful) * (state.exchange.number % 3) // 3]
        if isinstance(step, Activation):
            return activations.best(step.declaring(state)).declaration
        if isinstance(step, ResponseWindow) and easy:
            paying = [each for each in responses.weigh_window(state).responses if each.gain > _EASY_RESPONSE]
            return paying[0].declaration if paying and state.exchange.number % 2 else Pass()
        if isinstance(step, ResponseWindow):
            return next((each.declaration for each in windows.judge(step.declaring(state)) if each.margin > 0), Pass())
        return super().play(state, step, seat)


def _respond(declaring: Declaring) -> Advice:
    judged = windows.judge(declaring)
    if judged and judged[0].margin > 0:
        return Advice(judged[0].declaration, explaining.response(declaring, judged[0]))
    return Advice(Pass(), explaining.passing(declaring, judged))
