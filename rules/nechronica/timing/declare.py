"""Declaring a maneuver: it is paid for at once, and then queued, stacked or applied as its timing says."""

import hashlib
from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal

from engine.common.answers import Answer, Declaration, Pass, Suggestion
from engine.common.stored import Seat
from engine.timing.agenda import Play, PromptKind, Step
from engine.timing.prompts import DeclareStep
from engine.timing.window import Window
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import Declaring, Plan, Timing, maneuver_of, volunteered
from rules.nechronica.forecast import advice
from rules.nechronica.mechanics import check_and_damage, costs, prospects
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import Aim, WindowView
from rules.nechronica.timing.auto_triggers import guardians
from rules.nechronica.timing.effects.apply_effects import NO, YES, Apply, Finish, UnitChoice, carry_out
from rules.nechronica.timing.effects.boons import end_boons
from rules.nechronica.views import prompts

_RULES = {
    "action": "nc.action.declare",
    "rapid": "nc.rapid.declare",
    "check": "nc.check.immediate",
    "damage": "nc.damage.immediate",
}


class Maneuvering(DeclareStep[Battle]):
    """What the four timings share."""

    @property
    @abstractmethod
    def timing(self) -> Timing: ...

    @property
    def kind(self) -> PromptKind:
        return self.timing

    def declaring(self, state: Battle, seat: Seat) -> Declaring:
        return Declaring(state, seat, self.timing)

    def options(self, state: Battle, seat: Seat) -> Iterator[Declaration]:
        return (declaration for declaration, _ in options.legal(self.declaring(state, seat)))

    def suggest(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
        return advice.suggest(self.declaring(state, seat), draft, field)

    def preview(self, state: Battle, seat: Seat, declaration: Declaration) -> str:
        declaring = self.declaring(state, seat)
        plan = declaring.plan(declaration)
        return advice.preview_of(declaring, plan, declaration.option, advice.forecast_of(declaring, plan.use))

    def declare(self, play: Play[Battle], seat: Seat, declaration: Declaration) -> None:
        battle = play.state
        plan = self.declaring(battle, seat).plan(declaration)
        play.push(self)
        if plan.use.part is None:
            self.special(play, seat, plan.use, declaration.say)
        elif plan.price.payer and battle.units[plan.price.payer[0]].seat != seat:
            asked = battle.units[plan.price.payer[0]].name
            tell(play, events.Affected(unit=plan.use.unit, change="asks", name=asked, rule="nc.ruling.payment"))
            play.push(AskToPay(unit=plan.price.payer[0], seat=seat, timing=self.timing, wish=declaration))
        else:
            commit(play, plan, declaration.say)

    def special(self, play: Play[Battle], seat: Seat, use: Use, say: str | None) -> None:
        """Declare something that is not a maneuver: Wait, or a madness reroll."""
        raise NotImplementedError


class OpenWindow(Maneuvering):
    """Everyone with an option is asked at once. It closes when they have all passed on what they now see."""

    window: Window[WindowView] = Window[WindowView]()

    @abstractmethod
    def stakes(self, state: Battle, offers: list[options.Offer]) -> WindowView:
        """What a pass would accept."""

    def view(self, state: Battle, seat: Seat) -> WindowView:
        offers = options.listed(self.declaring(state, seat))
        if len(offers) == options.MANY:
            return WindowView(position=hashlib.sha256(state.model_dump_json().encode()).hexdigest())
        aims = {(plan.use.unit, declaration.command, declaration.target or "") for declaration, plan in offers}
        return self.stakes(state, offers).model_copy(update={"options": tuple(sorted(aims))})

    def awaited(self, state: Battle) -> list[Seat]:
        def able(seat: Seat) -> bool:
            return any(options.worth_asking(self.declaring(state, seat)))

        seats = {unit.seat for unit in state.units.values()}
        return self.window.awaited(seats, able, lambda seat: self.view(state, seat))

    def changes_nothing(self, answer: Answer) -> bool:
        return isinstance(answer, Pass)

    def outlook(self, state: Battle, waiting: list[Seat]) -> list[str]:
        if self.timing == "rapid":
            return []
        return advice.window([self.declaring(state, seat) for seat in waiting])

    def declare(self, play: Play[Battle], seat: Seat, declaration: Declaration) -> None:
        self.window.note_declaration()
        super().declare(play, seat, declaration)

    def run(self, play: Play[Battle]) -> None:
        """The window has closed."""

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        closes_it = play.asked == [seat]
        self.window.decline(seat, None if closes_it else self.view(play.state, seat))
        tell(play, events.Passed(seat=seat, rule="nc.ruling.close-window"))
        play.push(self)


def commit(play: Play[Battle], plan: Plan, say: str | None) -> None:
    battle, use = play.state, plan.use
    steps = []
    if plan.via:
        steps += pay(play, plan.via)
        use.through = plan.via.use.id
        battle.rapids.append(plan.via.use)
    steps += pay(play, plan, say)
    maneuver = maneuver_of(battle, use)
    if maneuver and (maneuver.timing == "auto" or volunteered(maneuver)):
        steps += [*carry_out(battle, use), ShowChange(timing=use.timing)]
    elif battle.held:
        steps += [*carry_out(battle, use), Finish(name=use.name)]
    elif use.timing in ("action", "rapid"):
        (battle.actions if use.timing == "action" else battle.rapids).append(use)
        steps += guardians(battle, use)
    else:
        battle.held.append(use)
        steps.append(Held())
    play.push(*steps)


def pay(play: Play[Battle], plan: Plan, say: str | None = None) -> list[Step[Battle]]:
    """Take the AP and the use. Returns the steps that take any other cost."""
    battle, use, price = play.state, plan.use, plan.price
    unit = battle.units[use.unit]
    part = unit.parts[use.part or 0]
    if use.timing == "action" and not battle.actions:
        battle.exchange += 1
    battle.declared += 1
    use.id = battle.declared
    battle.last_active_round = battle.round
    unit.ap -= price.ap
    unit.spine -= price.spine
    unit.discount = 0 if price.discounted else unit.discount
    part.spent |= part.maneuver.uses == "battle" or (part.maneuver.uses == "round" and use.through is None)
    if use.timing == "action" and not price.ap:
        battle.repeats.append((unit.name, None))
    if part.maneuver.uses == "count":
        battle.repeats.append((unit.name, use.part))
    if use.timing in ("check", "damage"):
        (battle.checks[-1] if use.timing == "check" else battle.attacks[-1]).used.append((unit.name, use.part or 0))
    victims = [use.target] if use.target else [victim.name for victim in battle.standing(use.area)]
    victims = victims if part.maneuver.attack_type else []
    battle.attacked += [(unit.name, victim) for victim in victims]
    tell(
        play,
        events.Declared(
            unit=unit.name,
            name=use.name,
            timing=use.timing,
            aim=Aim() if part.maneuver.aim == "roller" else prospects.aim(battle, use),
            victims=victims,
            option=plan.mode or _public_option(unit, use),
            cost=price.ap,
            ap=unit.ap,
            say=say,
            rule="nc.ruling.retimed-cost" if use.through else _RULES.get(use.timing, "nc.auto.immediate"),
        ),
    )
    if part.maneuver.attack_type:
        end_boons(play, unit, "attacks")
    steps: list[Step[Battle]] = [Apply(use=use, effect=effect) for effect in costs.sacrifices(part.maneuver)]
    if price.payer:
        payer = battle.units[price.payer[0]]
        means = payer.parts[price.payer[1]]
        means.spent = means.maneuver.uses in ("round", "battle")
        payer.ap -= means.maneuver.cost
        tell(play, events.Affected(unit=payer.name, change="pays", name=means.name, rule="nc.auto.immediate"))
        paying = Use(unit=payer.name, name=means.name, timing="auto")
        steps += [Apply(use=paying, effect=effect) for effect in costs.sacrifices(means.maneuver)]
    return steps


def _public_option(unit: Combatant, use: Use) -> str | None:
    names_a_hidden_part = unit.hidden and any(part.name == use.option for part in unit.parts)
    return None if names_a_hidden_part else use.option


class AskToPay(UnitChoice):
    """Another player's Cover needs her consent."""

    step: Literal["ask-to-pay"] = "ask-to-pay"
    seat: Seat
    timing: Timing
    wish: Declaration

    def question(self, state: Battle) -> str:
        return prompts.pay_for(self.unit, self.wish)

    def choices(self, state: Battle) -> list[Suggestion]:
        return [Suggestion(NO), Suggestion(YES)]

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        plan = Declaring(play.state, self.seat, self.timing).allows(self.wish)
        if plan and picked == [YES]:
            commit(play, plan, self.wish.say)
        else:
            tell(play, events.Affected(unit=self.unit, change="refuses", rule="nc.ruling.payment"))


class Held(OpenWindow):
    """A Check or Damage maneuver applies at once, unless the table lets Anticipate stop it first."""

    step: Literal["held"] = "held"

    @property
    def timing(self) -> Timing:
        return "rapid"

    def awaited(self, state: Battle) -> list[Seat]:
        return super().awaited(state) if state.settings.anticipate and not state.held[-1].cancelled else []

    def stakes(self, state: Battle, offers: list[options.Offer]) -> WindowView:
        return WindowView()

    def question(self, state: Battle) -> str:
        return prompts.cancel(state.held[-1])

    def run(self, play: Play[Battle]) -> None:
        use = play.state.held.pop()
        # The new figure is told before any attack that the maneuver goes on to make.
        steps = [] if use.cancelled else carry_out(play.state, use)
        attacks = (
            n for n, effect in enumerate(use.effects) if isinstance(effect, vocabulary.Strike | vocabulary.ExtraAttack)
        )
        cut = next(attacks, len(steps))
        play.push(
            *steps[:cut], *([ShowChange(timing=use.timing)] if steps[:cut] else []), *steps[cut:], Finish(name=use.name)
        )


class ShowChange(Step[Battle]):
    step: Literal["show-change"] = "show-change"
    timing: str

    def run(self, play: Play[Battle]) -> None:
        if self.timing == "check":
            show_check(play)
        elif self.timing == "damage":
            show_damage(play)


def show_check(play: Play[Battle], first: bool = False) -> None:
    battle, check = play.state, play.state.checks[-1]
    tell(
        play,
        events.Rolled(
            unit=check.unit,
            kind=check.kind,
            dice=list(check.dice),
            bonuses=check_and_damage.check_bonuses(battle, check),
            prospect=prospects.prospect(battle, check),
            first=first,
            rule="nc.attack.table" if check.kind == "attack" else "nc.check.grade",
        ),
    )


def show_damage(play: Play[Battle], first: bool = False) -> None:
    battle, attack = play.state, play.state.attacks[-1]
    doubled = any(
        not battle.units[hit.victim].has_locations and check_and_damage.extras(attack, hit) for hit in attack.hits
    )
    rule = "nc.ruling.damage-order" if doubled and not first else "nc.damage.window"
    if any(hit.held_by for hit in attack.hits):
        rule = "nc.ruling.protect"
    tell(play, events.Threatened(harm=prospects.harm(battle, attack), first=first, rule=rule))
