"""What the dial's middle position gives up against always giving the best response, and what it spends unasked."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from engine import Choice, Declaration, Pass, Reply
from engine.game.applying import apply
from engine.orders.autoplay import Run
from engine.parts.standing_orders import Order
from rules.nechronica.declaring.legality import maneuver_of
from rules.nechronica.forecast import advice, merit
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.model import vocabulary
from rules.nechronica.model.terms import REROLL
from rules.nechronica.timing.auto_triggers import Trigger
from rules.nechronica.timing.effects.apply_effects import YES
from rules.voidsiege.forecast.responses import weigh_window


@dataclass
class AuditedRun(Run):
    audits: bool = False
    made: Counter = field(default_factory=Counter)
    """The forecast's value of the responses that were made, by an order or in person, for each chance."""
    passed: defaultdict = field(default_factory=lambda: defaultdict(list))
    """That of the best responses in the windows that an order passed, for each chance."""
    unpriced: int = 0
    """Those windows in which the forecast puts no figure on the best response, as with Protect."""

    @property
    def taken(self):
        return sum(self.made.values())

    @property
    def forgone(self):
        """Count each chance once, at the best moment that was passed, less what was made of it at another."""
        return sum(max(0, max(values) - self.made[chance]) for chance, values in self.passed.items())

    @property
    def forgone_in_every_window(self):
        return sum(max(0, gained) for values in self.passed.values() for gained in values)

    def play(self, action):
        game, unasked = self.game, action.origin == "order"
        if self.audits and unasked and isinstance(action.answer, Choice):
            assert not is_dear_choice(game, action.seat, action.answer), action
        elif self.audits and game.prompt.kind not in ("action", "choice"):
            if isinstance(action.answer, Declaration):
                assert not unasked or costs_only_ap(game, action.seat, action.answer), action
                self.made[self._chance(game, action.seat, action.answer)] += value(game, action.seat, action.answer)
            elif unasked and (best := list(self._best_responses(action.seat))):
                for chance, gained in best:
                    self.passed[chance].append(gained)
                self.unpriced += not any(gained for _, gained in best)
        super().play(action)

    @staticmethod
    def _chance(game, seat, declaration):
        """A maneuver that can be used once a Round is one chance, however many windows offer it."""
        if game.ruleset == "nechronica":
            plan = game.asking.declaring(game.state, seat).plan(declaration)
            use = (plan.via or plan).use
            maneuver = maneuver_of(game.state, use)
            if maneuver and maneuver.uses != "none":
                return game.state.round, use.unit, use.part
        return object()

    def _best_responses(self, seat):
        """Yield each response that the seat would pile on in this window, with its value. The game is left as it is."""
        game, best = self.game, self.ruleset.orders.judgement_orders["best-response"]
        while seat in game.waiting and game.prompt.kind == self.game.prompt.kind:
            answer = best.answer(game.state, game.asking, seat, Order(do="habit"))
            if answer is None or isinstance(answer, Pass):
                return
            gained = value(game, seat, answer)
            yield self._chance(game, seat, answer), gained
            if self.ruleset.orders.one_response or (gained and game.prompt.kind == "check"):
                return
            game, applied = apply(self.ruleset, game, Reply(seat=seat, answer=answer))
            if any(event.event in ("rolled", "resolving") for event in applied.events):
                return


def value(game, seat, declaration):
    if game.ruleset == "voidsiege":
        return next(each.gain for each in weigh_window(game.state).responses if each.declaration == declaration)
    declaring = game.asking.declaring(game.state, seat)
    use = declaring.plan(declaration).use
    gain = next((each.gain for each in merit.judge(declaring) if each.plan.use == use), 0)
    if not gain and any(isinstance(effect, vocabulary.Strike) for effect in use.effects):
        return advice.balance(game.state, use, advice.forecast_of(declaring, use))
    return gain


def costs_only_ap(game, seat, declaration):
    """Every response in VoidSiege costs a CP. In Nechronica some cost madness or a part."""
    if game.ruleset == "voidsiege":
        return False
    plan = game.asking.declaring(game.state, seat).plan(declaration)
    if plan.use.name == REROLL:
        return plan.use.option is not None and plan.use.option == check_and_damage.free_reroll(game.state)
    return merit.costs_only_ap(game.state, plan)


def is_dear_choice(game, seat, choice):
    """Say whether this accepts an optional maneuver that costs madness or a part."""
    step = game.asking.facing(game.state, seat)
    if not isinstance(step, Trigger) or choice.option != YES:
        return False
    maneuver = step.maneuver(game.state)
    return maneuver.optional and bool(maneuver.cost_madness or maneuver.cost_part)
