"""One Count: declare Actions, answer with Rapids, and resolve both newest first."""

from typing import ClassVar, Literal

from engine.common.answers import Answer, Declaration
from engine.common.language import keyword, keywords
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring import fill_target, options
from rules.nechronica.declaring.legality import EVERYONE, Timing, due_to_act
from rules.nechronica.mechanics import disarming, prospects, targeting, victory
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle, Combatant, Part, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import WindowView
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import WAIT
from rules.nechronica.model.words import tr
from rules.nechronica.timing import delays
from rules.nechronica.timing.declare import Maneuvering, OpenWindow
from rules.nechronica.timing.effects.apply_effects import Finish, carry_out
from rules.nechronica.timing.effects.madness_effects import Settle
from rules.nechronica.views import prompts

_STALLED = 2
"""After this many Rounds with no declaration, even those who can only Wait are asked, so that play cannot spin."""


def play_count(play: Play[Battle]) -> None:
    """The first four steps of the Resolution Guide."""
    play.push(
        DeclareActions(),  # 1
        RapidWindow(),  # 2
        ResolveRapids(),  # 3
        ResolveActions(),  # 4
        Settle(),
    )


class DeclareActions(Maneuvering):
    step: Literal["declare-actions"] = "declare-actions"
    takes_groups: ClassVar[bool] = True

    @property
    def timing(self) -> Timing:
        return "action"

    def awaited(self, state: Battle) -> list[Seat]:
        return sorted({unit.seat for unit in self._asked(state)})

    def run(self, play: Play[Battle]) -> None:
        if play.state.actions or not victory.verdict(play.state):
            for unit in due_to_act(play.state):
                _wait(play, unit, "nc.ruling.timeouts")

    def units_named(self, state: Battle, seat: Seat, typed: str) -> list[str]:
        """Those who can only Wait come first, since the Count moves on once nobody else is left."""
        declaring = self.declaring(state, seat)
        if find(typed, state.units, other_names):
            return [typed]
        if find(typed, [*keywords("all"), EVERYONE], shown=keyword):
            units = declaring.due()
        elif len(names := split_list(typed)) > 1:
            units = [fill_target.combatant(state, name) for name in names]
        else:
            return [typed]
        ordered = sorted(units, key=lambda unit: options.has_action(declaring, unit))
        return list(dict.fromkeys(unit.name for unit in ordered)) or [typed]

    def situation(self, state: Battle) -> list[str]:
        return prompts.declared_so_far(state)

    def question(self, state: Battle) -> str:
        return prompts.actions(state, self._asked(state))

    def default(self, state: Battle, seat: Seat) -> Answer:
        return Declaration(command=WAIT, unit=EVERYONE)

    def silence(self, state: Battle) -> str:
        return tr(prompts.SILENCE_WAITS)

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        raise Refusal(tr("No window is open. To do nothing on this Count, declare Wait."), "nc.count.wait")

    def special(self, play: Play[Battle], seat: Seat, use: Use, say: str | None) -> None:
        waiting = self.declaring(play.state, seat).due() if use.unit == EVERYONE else [play.state.units[use.unit]]
        for unit in waiting:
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

    def stakes(self, state: Battle, offers: list[options.Offer]) -> WindowView:
        return WindowView(rapids=len(state.rapids))

    def situation(self, state: Battle) -> list[str]:
        return prompts.to_resolve(state)

    def question(self, state: Battle) -> str:
        return tr(prompts.RAPID)


class ResolveRapids(Step[Battle]):
    step: Literal["resolve-rapids"] = "resolve-rapids"

    def run(self, play: Play[Battle]) -> None:
        if play.state.rapids:
            play.push(self)
            _resolve(play, play.state.rapids.pop(), "rapid")


class ResolveActions(Step[Battle]):
    step: Literal["resolve-next"] = "resolve-next"

    def run(self, play: Play[Battle]) -> None:
        if play.state.actions:
            play.push(Settle(), self)
            _resolve(play, play.state.actions.pop(), "action")


def _resolve(play: Play[Battle], use: Use, how: Literal["action", "rapid"]) -> None:
    """Its target must be legal now, or it fails."""
    battle = play.state
    play.push(Finish(name=use.name))
    if use.cancelled:
        return
    aim, ahead_of = prospects.aim(battle, use), len(battle.pending)
    rule = f"nc.{how}.reverse-order"
    tell(play, events.Resolving(unit=use.unit, name=use.name, aim=aim, how=how, ahead_of=ahead_of, rule=rule))

    unit = battle.units[use.unit]
    part = unit.parts[use.part or 0]
    if obstacle := disarming.at_its_turn(battle, use):
        tell(play, events.Failed(name=use.name, obstacle=obstacle, rule=obstacle.rule))
    elif obstacle := targeting.obstacle(battle, unit, part.maneuver, use):
        tell(play, events.Failed(name=use.name, obstacle=obstacle, rule=f"nc.{how}.recheck"))
    elif part.maneuver.delay and use.effects:
        delays.postpone(play, use, part.maneuver.delay)
    else:
        _say_why_it_works(play, unit, part)
        play.push(*carry_out(battle, use))


def _say_why_it_works(play: Play[Battle], unit: Combatant, part: Part) -> None:
    """A maneuver of someone destroyed, or of a broken part, would otherwise look like a mistake."""
    change: events.Change
    if not unit.standing and part.maneuver.when_annihilated:
        change, rule = "works-destroyed", "nc.use.annihilated"
    elif not unit.standing:
        change, rule = "dying-blow", "nc.ruling.destroyed-actor"
    elif unit.hidden or not part.broken:
        return
    elif part.lingers == "count":
        change, rule = "works-this-count", "nc.use.broken-same-count"
    else:
        change, rule = "works-broken", "nc.use.broken"
    tell(play, events.Affected(unit=unit.name, change=change, name=part.name, rule=rule))
