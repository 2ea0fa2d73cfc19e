"""One Count: declare Actions, answer with Rapids, and resolve both newest first."""

from typing import Literal

from engine.common.answers import Answer, Declaration
from engine.common.markup import listing
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import EVERYONE, Timing, due_to_act
from rules.nechronica.mechanics import modifiers, targeting, victory
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.terms import WAIT
from rules.nechronica.timing.declare import Maneuvering, OpenWindow
from rules.nechronica.timing.effects.apply_effects import Finish, carry_out
from rules.nechronica.timing.effects.madness_effects import Settle
from rules.nechronica.views import descriptions

_STALLED = 2
"""After this many Rounds with no declaration, even those who can only Wait are asked, so that play cannot spin."""


def stack(battle: Battle) -> list[str]:
    """What is pending, in the order in which it would resolve."""
    uses = [*reversed(battle.rapids), *reversed(battle.actions)]
    return [
        f"{n}. {u.unit}: {u.name}{descriptions.aimed(battle, u)} ({u.timing.title()})" for n, u in enumerate(uses, 1)
    ]


class DeclareActions(Maneuvering):
    step: Literal["declare-actions"] = "declare-actions"

    @property
    def timing(self) -> Timing:
        return "action"

    def awaited(self, state: Battle) -> list[Seat]:
        return sorted({unit.seat for unit in self._asked(state)})

    def run(self, play: Play[Battle]) -> None:
        if play.state.actions or not victory.verdict(play.state):
            for unit in due_to_act(play.state):
                _wait(play, unit, "nc.ruling.timeouts")

    def situation(self, state: Battle) -> list[str]:
        return ["Declared so far, in the order they will resolve:", *stack(state)] if state.actions else []

    def question(self, state: Battle) -> str:
        return f"Round {state.round}, Count {state.count}. Declare for {listing(u.name for u in self._asked(state))}."

    def default(self, state: Battle, seat: Seat) -> Answer:
        return Declaration(command=WAIT, unit=EVERYONE)

    def silence(self, state: Battle) -> str:
        return "is a Wait"

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        raise Refusal("No window is open. To do nothing on this Count, declare Wait.", "nc.count.wait")

    def special(self, play: Play[Battle], seat: Seat, use: Use, say: str | None) -> None:
        due = self.declaring(play.state, seat).due()
        for unit in due if use.unit == EVERYONE else [play.state.units[use.unit]]:
            _wait(play, unit, "nc.count.wait", say)
            say = None

    def _asked(self, battle: Battle) -> list[Combatant]:
        """Pawns first. Players declare in parallel once the Necromancer is done."""
        if not battle.actions and victory.verdict(battle):
            return []
        stalled = battle.round - battle.last_active_round > _STALLED
        for dolls in (False, True):
            due = [unit for unit in due_to_act(battle) if unit.doll == dolls]
            if able := [unit for unit in due if stalled or options.has_action(self.declaring(battle, unit.seat), unit)]:
                return able
        return []


def _wait(play: Play[Battle], unit: Combatant, rule: str, say: str | None = None) -> None:
    unit.ap = min(unit.ap, play.state.count) - 1
    tell(play, events.Waited(unit=unit.name, ap=unit.ap, say=say, rule=rule))


class RapidWindow(OpenWindow):
    step: Literal["rapid-window"] = "rapid-window"

    @property
    def timing(self) -> Timing:
        return "rapid"

    def awaited(self, state: Battle) -> list[Seat]:
        return super().awaited(state) if state.actions else []

    def stakes(self, state: Battle, offers: list[options.Offer]) -> str:
        return str(len(state.rapids))

    def situation(self, state: Battle) -> list[str]:
        return ["To resolve, in this order:", *stack(state)]

    def question(self, state: Battle) -> str:
        return "Rapid timing. You may answer with a Rapid, which goes to the top."


class ResolveNext(Step[Battle]):
    """The newest Rapid or, when none is left, the newest Action."""

    step: Literal["resolve-next"] = "resolve-next"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if not (battle.rapids or battle.actions):
            return
        use = (battle.rapids or battle.actions).pop()
        how: Literal["action", "rapid"] = "action" if use.timing == "action" else "rapid"
        play.push(Finish(name=use.name), *([Settle()] if how == "action" else []), self)
        if use.cancelled:
            return
        aimed, ahead_of = descriptions.aimed(battle, use), len(battle.pending)
        rule = f"nc.{how}.reverse-order"
        tell(play, events.Resolving(unit=use.unit, name=use.name, aimed=aimed, how=how, ahead_of=ahead_of, rule=rule))
        try:
            _recheck(battle, use)
        except Refusal as refusal:
            rule = refusal.rule if refusal.rule in _OWN_FAULTS else f"nc.{how}.recheck"
            tell(play, events.Failed(name=use.name, reason=refusal.reason, rule=rule))
        else:
            play.push(*carry_out(battle, use))


_OWN_FAULTS = ("nc.ruling.destroyed-actor", "nc.use.broken-by-rapid")


def _recheck(battle: Battle, use: Use) -> None:
    unit = battle.units[use.unit]
    part = unit.parts[use.part or 0]
    if unit.status != "field" or not (unit.standing or unit.lingers or part.maneuver.when_annihilated):
        raise Refusal(f"{unit.name} is out of the battle.", "nc.ruling.destroyed-actor")
    if not modifiers.usable(unit, part):
        rule = "nc.use.broken-by-rapid" if battle.settings.dying_blows else "nc.ruling.destroyed-actor"
        raise Refusal(f"{part.name} was broken before its turn came.", rule)
    targeting.recheck(battle, unit, part.maneuver, use)
