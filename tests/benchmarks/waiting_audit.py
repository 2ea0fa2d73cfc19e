"""What the dial's middle position gives up against always giving the best response, and what it spends unasked."""

from engine import Choice, Declaration, Pass, Reply
from engine.game.applying import apply
from engine.orders.autoplay import Run
from engine.parts.standing_orders import Order
from rules.nechronica.forecast import advice, merit
from rules.nechronica.mechanics import check_and_damage
from rules.nechronica.model import vocabulary
from rules.nechronica.model.terms import REROLL
from rules.nechronica.timing.auto_triggers import Trigger
from rules.nechronica.timing.effects.apply_effects import YES
from rules.voidsiege.forecast.responses import weigh_window


class AuditedRun(Run):
    audits = False
    taken = 0.0
    """The forecast's value of every response that was made, by an order or in person."""
    forgone = 0.0
    """That of the best responses in the windows that an order passed."""
    unpriced = 0
    """Those windows in which the forecast puts no figure on the best response, as with Protect."""

    def play(self, action):
        game = self.game
        if self.audits and action.origin == "order" and isinstance(action.answer, Choice):
            assert not is_dear_choice(game, action.seat, action.answer), action
        elif self.audits and game.prompt.kind not in ("action", "choice"):
            if isinstance(action.answer, Declaration):
                assert action.origin != "order" or costs_only_ap(game, action.seat, action.answer), action
                self.taken += value(game, action.seat, action.answer)
            elif action.origin == "order" and (values := list(self._best_responses(action.seat))):
                self.forgone += sum(values)
                self.unpriced += not any(values)
        super().play(action)

    def _best_responses(self, seat):
        """Yield the value of each response that the seat would pile on in this window. The game is left as it is."""
        game, best = self.game, self.ruleset.orders.judgement_orders["best-response"]
        while seat in game.waiting and game.prompt.kind == self.game.prompt.kind:
            answer = best.answer(game.state, game.asking, seat, Order(do="habit"))
            if answer is None or isinstance(answer, Pass):
                return
            yield (gained := value(game, seat, answer))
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
