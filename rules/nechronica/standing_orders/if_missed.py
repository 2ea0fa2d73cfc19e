"""What a player can say ahead about one attack missing."""

from engine.common.answers import Answer, Pass, Suggestion
from engine.common.language import later
from engine.common.stored import Seat
from engine.parts.standing_orders import JudgementOrder, Order
from rules.nechronica.declaring import options
from rules.nechronica.forecast import merit
from rules.nechronica.mechanics import check_and_damage, modifiers, parts_and_fetters, prospects, targeting
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.terms import REROLL
from rules.nechronica.model.words import tr
from rules.nechronica.standing_orders.judgement_orders import Asked, turners
from rules.nechronica.timing.check_timing import CheckWindow

LET_MISS, TURN, ROLL_AGAIN, ASK = "let-miss", "turn", "reroll", "ask"
_WORDING = {
    LET_MISS: later("Let it miss"),
    TURN: later("Spend AP if that makes it hit"),
    ROLL_AGAIN: later("Spend AP if that makes it hit, or else reroll once for 1 Madness Point"),
    ASK: later("Ask me"),
}
_ONLY_REROLL = later("Reroll once, for 1 Madness Point")


def offered(battle: Battle, use: Use) -> list[Suggestion]:
    """List the answers that this attacker could really use. With no way to save a miss, there are none."""
    if not any(isinstance(effect, vocabulary.Strike) for effect in use.effects):
        return []
    unit = battle.units[use.unit]
    turns = any(_could_support(battle, each, unit) for each in battle.standing() if each.seat == unit.seat)
    rerolls = unit.doll and parts_and_fetters.room(unit) > 0
    if not (turns or rerolls):
        return []
    wording = _WORDING if turns else _WORDING | {ROLL_AGAIN: _ONLY_REROLL}
    usable = {LET_MISS: True, TURN: turns, ROLL_AGAIN: rerolls, ASK: True}
    return [Suggestion(value, wording=tr(wording[value])) for value in usable if usable[value]]


def _could_support(battle: Battle, helper: Combatant, attacker: Combatant) -> bool:
    for part in helper.parts:
        maneuver = part.maneuver
        supports = any(effect.do == "support" for effect in maneuver.all_effects)
        if not supports or part.spent or maneuver.cost_madness or maneuver.cost_part:
            continue
        if modifiers.usable(helper, part) and not targeting.combatant_obstacle(battle, helper, maneuver, attacker):
            return True
    return False


def _is_missing(battle: Battle, step: Asked, order: Order) -> bool:
    if not isinstance(step, CheckWindow):
        return False
    check = battle.checks[-1]
    if (check.kind, check.unit) != ("attack", order.unit) or battle.attacks[-1].use.timing != "action":
        return False
    return prospects.prospect(battle, check).result in ("miss", "critical failure")  # not shown


def _asks(battle: Battle, step: Asked, seat: Seat, order: Order) -> bool:
    return order.values == [ASK] and _is_missing(battle, step, order)


def _answer(battle: Battle, step: Asked, seat: Seat, order: Order) -> Answer | None:
    if order.values == [ASK] or not (isinstance(step, CheckWindow) and _is_missing(battle, step, order)):
        return None
    declaring = step.declaring(battle, seat)
    judged = merit.judge(declaring)
    if judged and judged[0].free:
        return judged[0].declaration
    rerolls = [offer for offer in options.in_full(declaring) if offer[0].command == REROLL]
    free = check_and_damage.free_reroll(battle)
    if order.values in ([TURN], [ROLL_AGAIN]):
        offers = [(each.declaration, each.plan) for each in judged if merit.costs_only_ap(battle, each.plan)]
        if supports := turners(battle, offers):
            return supports[0][0]
    for wish, _ in rerolls:
        if free and wish.option == free:
            return wish
    if order.values == [ROLL_AGAIN] and rerolls and _is_first_roll(battle):
        return rerolls[0][0]  # The fetter with most room is offered first.
    # A critical failure hurts her own side, which is more than the miss that she accepted.
    return Pass() if prospects.prospect(battle, battle.checks[-1]).result == "miss" else None


def _is_first_roll(battle: Battle) -> bool:
    """A Chain's follow-ups are not rerolled, so that one order never costs more than one Madness Point."""
    attack = battle.attacks[-1]
    follow_up = attack.chain < check_and_damage.chain_length(battle, attack.use, attack.strike)
    return not (battle.checks[-1].rerolls or follow_up)


ORDER = JudgementOrder(later("If this attack misses"), _answer, "miss", asks=_asks, labels=_WORDING)
