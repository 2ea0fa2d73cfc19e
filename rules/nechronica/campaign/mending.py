"""The deeds that mend a part: from the party's pools, or with her own Favor."""

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from rules.nechronica.campaign import repairs
from rules.nechronica.campaign.deeds import FAVOR, DeedKind, Doing
from rules.nechronica.model.battle import Battle, Combatant, Part
from rules.nechronica.model.campaign import RepairPool
from rules.nechronica.model.campaign_events import Mended
from rules.nechronica.model.events import tell
from rules.nechronica.views import campaign as words

PRICES: dict[RepairPool, int] = {"basic": 4, "reinforcement": 6}


def refuse_if_fallen(battle: Battle, doll: Combatant) -> None:
    if doll.name in battle.campaign.fallen and (doll.broken_hearted or not doll.strength):
        raise Refusal(
            f"The whole party fell, so Favor cannot bring {doll.name} back. Only the Necromancer can, with /ref.",
            "nc.end.defeat",
        )


def _from_pool(doing: Doing) -> None:
    battle = doing.play.state
    part = repairs.broken_part(doing.doll, doing.value)
    repairs.draw_on_pool(battle, part)
    event = _mend(doing, part, repairs.RULE)
    event.left = dict(battle.campaign.repairs)
    tell(doing.play, event)


def _with_favor(doing: Doing) -> None:
    refuse_if_fallen(doing.play.state, doing.doll)
    part = repairs.broken_part(doing.doll, doing.value)
    doing.pay(PRICES[repairs.sort_of(part)])
    tell(doing.play, _mend(doing, part, FAVOR))


def _mend(doing: Doing, part: Part, rule: str) -> Mended:
    event = Mended(unit=doing.doll.name, part=part.name, rule=rule)
    if doing.to:
        event.swapped_for = repairs.swap(doing.doll, part, doing.to).name
    else:
        part.broken = False
    return event


def _covered_by_pools(battle: Battle, doll: Combatant) -> list[Suggestion]:
    return [words.part(part, repairs.sort_of(part)) for part in repairs.broken(doll) if repairs.pool_for(battle, part)]


def _affordable(battle: Battle, doll: Combatant) -> list[Suggestion]:
    priced = [(part, PRICES[repairs.sort_of(part)]) for part in repairs.broken(doll)]
    return [words.part(part, words.price(price)) for part, price in priced if price <= doll.favor]


def _swappable(battle: Battle, doll: Combatant) -> list[Suggestion]:
    return [words.part(part, part.maneuver.category) for part in repairs.broken(doll) if repairs.swaps(doll, part)]


def _swappable_from_pool(battle: Battle, doll: Combatant) -> list[Suggestion]:
    return _swappable(battle, doll) if battle.campaign.repairs["reinforcement"] else []


def _replacements(doll: Combatant, typed: str) -> list[Suggestion]:
    return [words.entry(each) for each in repairs.swaps(doll, repairs.broken_part(doll, typed))]


DEEDS = {
    "repair": DeedKind(_from_pool, _covered_by_pools),
    "swap": DeedKind(_from_pool, _swappable_from_pool, _replacements),
    "buy-repair": DeedKind(_with_favor, _affordable, price=PRICES["basic"]),
    "buy-swap": DeedKind(_with_favor, _swappable, _replacements, price=PRICES["reinforcement"]),
}
