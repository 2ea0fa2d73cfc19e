"""The deeds that mend a part: from the party's pools, or with her own Favor."""

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from rules.nechronica.campaign import repairs
from rules.nechronica.campaign.deeds import FAVOR, DeedKind, Doing
from rules.nechronica.model.battle import Battle, Combatant, Part
from rules.nechronica.model.campaign import RepairPool
from rules.nechronica.model.campaign_events import Mended
from rules.nechronica.model.events import tell
from rules.nechronica.model.words import tr
from rules.nechronica.views import campaign as words

PRICES: dict[RepairPool, int] = {"basic": 4, "reinforcement": 6}


def refuse_if_fallen(battle: Battle, doll: Combatant) -> None:
    if doll.name in battle.campaign.fallen and (doll.broken_hearted or not doll.strength):
        raise Refusal(
            tr(
                "The whole party fell, so Favor cannot bring {doll} back. Only the Necromancer can, with /ref.",
                doll=doll.name,
            ),
            "nc.end.defeat",
        )


def _from_pool(doing: Doing) -> None:
    battle, parts = doing.play.state, _chosen(doing)
    event = _mended(doing, parts, repairs.RULE)
    # Reinforcements go first, since their repairs pass to basic parts only once none is broken.
    for part in sorted(parts, key=lambda each: repairs.sort_of(each) == "basic"):
        if len(parts) > 1 and not repairs.pool_for(battle, part):
            raise Refusal(words.too_few_repairs(part), repairs.RULE)
        repairs.draw_on_pool(battle, part)
        event.swapped_for = _mend(doing, part)
    event.left = dict(battle.campaign.repairs)
    tell(doing.play, event)


def _with_favor(doing: Doing) -> None:
    refuse_if_fallen(doing.play.state, doing.doll)
    parts = _chosen(doing)
    doing.pay(sum(PRICES[repairs.sort_of(part)] for part in parts))
    event = _mended(doing, parts, FAVOR)
    for part in parts:
        event.swapped_for = _mend(doing, part)
    tell(doing.play, event)


def _chosen(doing: Doing) -> list[Part]:
    if doing.to and len(doing.values) > 1:
        raise Refusal(tr("Parts are swapped one at a time."))
    parts: list[Part] = []
    for typed in doing.values:
        parts.append(repairs.broken_part(doing.doll, typed, besides=parts))
    return parts


def _mended(doing: Doing, parts: list[Part], rule: str) -> Mended:
    return Mended(unit=doing.doll.name, part=parts[0].name, other_parts=[each.name for each in parts[1:]], rule=rule)


def _mend(doing: Doing, part: Part) -> str | None:
    """Repair the part, or swap it and return the new one's name."""
    if doing.to:
        return repairs.swap(doing.doll, part, doing.to).name
    part.broken = False
    return None


def covered_by_pools(battle: Battle, doll: Combatant) -> list[Suggestion]:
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
    "repair": DeedKind(_from_pool, covered_by_pools, several=True),
    "swap": DeedKind(_from_pool, _swappable_from_pool, _replacements),
    "buy-repair": DeedKind(_with_favor, _affordable, price=PRICES["basic"], several=True),
    "buy-swap": DeedKind(_with_favor, _swappable, _replacements, price=PRICES["reinforcement"]),
}
