"""Each attack of the catalogue against each response or Auto, held to the rules. PAIRS sets the slow sample's size."""

import os
import random
from itertools import pairwise, product

import pytest

from engine import Choice
from engine.timing.prompts import DeclareStep
from rules.nechronica.model import catalogue
from rules.nechronica.model.events import BattleEvent
from rules.nechronica.model.terms import AREAS, LOCATIONS
from rules.nechronica.views.headline import headline
from tests.support.nechronica_party import Battle, doll, pawn

ENTRIES = catalogue.maneuvers()
ATTACKS = [
    name for name, entry in ENTRIES.items() if entry.attack_type and "action" in entry.windows and entry.range != "path"
]
ANSWERS = [
    name
    for name, entry in ENTRIES.items()
    if entry.timing != "action"
    and not (entry.manual or entry.category in ("basic", "treasure"))
    and entry.all_effects
    and not {"battle-start", "battle-end", "round-end"} & set(entry.on)
]
INTERFERING = ["Gun Kata", "Slime", "Meat Shield", "Protect", "Steel Bones", "Zombie Bomb", "Auto-Separate", "Calamity"]

# What the rules say, written out apart from the catalogue's effects.
TABLE = {7: "Legs", 8: "Torso", 9: "Arms", 10: "Head"}
DOUBLED = {"legion": {"dismember", "explosive", "area"}, "horror": {"dismember", "explosive"}}
BOOSTS = {"Barbed Wire": 1, "Jet Nozzle": 1, "Spikes": 2, "Fury": 2, "Deranged Gears": 1}
DEFENDS = {"Scales": 2, "Cracked Flesh": 2, "Cyborg": 2, "Coffin": 2} | dict.fromkeys(
    ["Metal Case", "Armor Skin", "Steel Bones", "Regeneration", "Will To Refuse", "ESP Barrier"], 1
)
CANCELS = {
    "Metal Case": {"explosive"},
    "Steel Bones": {"dismember"},
    "Crystallization": {"dismember", "explosive", "push"},
}
IMMUNE = {"Vector Screen": {"explosive"}, "Auto-Separate": {"dismember"}}


class Pair:
    """One attack by A on V. They both have the answer, as does V's friend F, and they mostly use it."""

    def __init__(self, attack, answer, seed):
        self.attack, self.answer, self.rng = attack, answer, random.Random(f"{attack} {answer} {seed}")
        entry = ENTRIES[attack]
        by_pawn = entry.category == "pawn" or (self.rng.random() < 0.4 and not entry.cost_madness)
        kind = "doll" if by_pawn else self.rng.choice(["savant", "savant", "horror", "legion"])
        there = AREAS[1 + int(entry.range[0])]
        self.battle = Battle(
            self.unit("A", "savant" if by_pawn else "doll", "Elysium", 9, attack, answer),
            self.unit("V", kind, there, 5, answer),
            self.unit("F", "doll" if by_pawn else "savant", there, 5, answer),
            dice=[self.rng.choice([1, 4, 5, 6, 6, 7, 8, 9, 9, 10, 10]) for _ in range(60)],
        )
        self.start = self.battle.state.model_copy(deep=True)
        self.play(there if entry.aim == "area" else "V")

    def unit(self, name, kind, area, ap, *names):
        names = [each for each in dict.fromkeys(names) if kind != "doll" or ENTRIES[each].category != "pawn"]
        if kind == "legion":
            return pawn("Zombie", name, area=area, ap=ap, members=30)
        if kind == "horror":
            return pawn("Hound", name, *names, *["Entrails"] * 20, area=area, ap=ap)
        parts = [{"name": each, "location": ENTRIES[each].location or self.rng.choice(LOCATIONS)} for each in names]
        return doll(name, *parts, area=area, ap=ap) | ({} if kind == "doll" else {"kind": kind, "fetters": []})

    def play(self, target):
        b = self.battle
        b.use("A", self.attack, target, option=next(iter(ENTRIES[self.attack].modes), None))
        while b.prompt not in ("action", None) and b.state.count == 9:
            seat = b.game.waiting[0]
            step = b.game.asking.facing(b.state, seat)
            if b.prompt == "check":
                assert headline([each for each in b.events if isinstance(each, BattleEvent)])[0] == "", (
                    "a verdict too soon"
                )
            if isinstance(step, DeclareStep):
                options = [each for each in step.options(b.state, seat) if each.command.startswith(self.answer)]
                if options and self.rng.random() < 0.8:
                    b.players[seat].answer(self.rng.choice(options))
                else:
                    b.players[seat].passes()
            else:
                values = [choice.value for choice in step.choices(b.state)]
                values.sort(key=lambda value: (value != self.attack, value == "no", self.rng.random()))
                b.players[seat].answer(Choice(option=",".join(values[: step.picks(b.state)])))
        self.events = [event for event in b.events if hasattr(event, "depth")]

    def swings(self):
        """The events of the declared attack, and of each follow-up of its Chain."""
        found, inside = [], False
        for event in self.events:
            if event.event == "resolving" and not event.depth:
                inside = (event.unit, event.name) == ("A", self.attack)
                found += [[]] if inside else []
            elif inside and event.depth:
                found[-1].append(event)
        return found

    def has(self, unit, name):
        return any(part.name == name for part in self.start.units[unit].parts)


def own(swing, kind):
    return [event for event in swing if event.event == kind and event.depth == 1]


def result(swing):
    rolled = own(swing, "rolled")[-1]
    return rolled.dice[0] + sum(bonus.by for bonus in rolled.bonuses)


def check_disarming(pair, swing):
    closed = own(swing, "check-closed")
    before = swing[: swing.index(closed[0])] if closed else swing
    shot = [e for e in before if e.event == "broke" and e.unit == "A" and e.depth > 1 and pair.attack in e.parts]
    if shot:
        assert not closed and own(swing, "failed") and not own(swing, "threatened"), "a broken part still attacks"


def check_the_hit(pair, swing, strike):
    (closed,), total = own(swing, "check-closed"), result(swing)
    if "area" in strike.extras or not closed.prospect.blows:
        seven = pair.answer in ("Foes are Foes", "Queen of the Underworld")
        assert total < 6 + seven or closed.prospect.result != "miss"
        assert total > 1 or closed.prospect.result == "critical failure" or pair.answer == "Rear Guard's Pride"
        return
    (blow,) = closed.prospect.blows
    assert total >= 6 + (strike.type == "spirit" and pair.has(blow.victim, "Foes are Foes"))
    assert blow.location in (None, TABLE.get(total))
    assert blow.critical == (0 if strike.type == "spirit" else max(0, total - 10))


def check_the_damage(pair, swing, strike):
    """Damage is (base + critical + boosts) x doubling - Defend, in whatever order they were declared."""
    used = [event for event in own(swing, "declared") if event.timing == "damage"]
    for harm in own(swing, "threatened")[-1].harm:
        victim = pair.start.units[harm.victim]
        guards = [e for e in used if (e.aim.target or e.unit) == harm.victim]
        extras = set(strike.extras) - (IMMUNE.get(pair.answer, set()) if pair.has(harm.victim, pair.answer) else set())
        for guard in guards:
            extras -= CANCELS.get(guard.name, set())
            if guard.name == "Meat Shield":
                extras -= set(strike.extras) if guard.option == "All" else {guard.option.lower()}
        amount = strike.damage + max(0, result(swing) - 10) + sum(BOOSTS.get(event.name, 0) for event in used)
        amount += pair.answer == "Super Strength" and strike.type in ("melee", "unarmed")
        amount *= 2 ** len(extras & DOUBLED.get(victim.kind, set()))
        amount *= 2 if pair.has("A", "Vector Screen") and result(swing) <= 1 and not victim.doll else 1
        amount -= 0 if strike.pierces else sum(DEFENDS.get(guard.name, 0) for guard in guards)
        spared = "area" in strike.extras and "area" not in extras and result(swing) > 1
        assert harm.amount == (0 if spared else max(0, amount))


def check_the_effects(pair, swing):
    """Only the damage that stood is dealt, and no effect reaches one who took none or had it removed."""
    last = own(swing, "threatened")[-1]
    after = swing[len(swing) - swing[::-1].index(last) :]
    stripped = {e.aim.target or e.unit for e in own(swing, "declared") if (e.name, e.option) == ("Meat Shield", "All")}
    for harm in last.harm:
        hers = [event for event in after if getattr(event, "unit", None) == harm.victim]
        broke = own(hers, "broke")
        assert sum(e.count for e in broke if e.rule in ("nc.damage.break", "nc.enemy.legion")) <= harm.amount
        suffered = {
            "explosive": any(event.rule == "nc.fx.explosive" for event in broke),
            "dismember": any(e.event == "rolled" and (e.kind, e.depth) == ("dismemberment", 2) for e in hers),
            "stagger": bool(own(hers, "ap-lost")),
            "push": bool(own(hers, "moved")),
            "special effect": any(event.change == "boon-for-round" for event in own(hers, "affected")),
        }
        allowed = set() if harm.victim in stripped or not harm.amount else set(harm.extras)
        assert {extra for extra, came in suffered.items() if came} <= allowed


def check(attack, answer, seed):
    pair = Pair(attack, answer, seed)
    strike, swings = ENTRIES[attack].all_effects[0], pair.swings()
    borrowed = answer in ("Extra Arm", "Hand of Death", "Order", "Unlimited Destruction") or answer == attack
    for swing in filter(None, swings):
        check_disarming(pair, swing)
        if not own(swing, "check-closed") or borrowed:
            continue
        check_the_hit(pair, swing, strike)
        if own(swing, "threatened"):
            assert strike.type != "spirit", "a Spirit Attack has no Damage timing"
            check_the_effects(pair, swing)
            if answer not in ("Gauntlet", "Crab Legs", "Calamity", "Corpse Shield", "Slime", "Rip and Tear"):
                check_the_damage(pair, swing, strike)
    if not borrowed:
        assert len(swings) <= 1 + (strike.chain if isinstance(strike.chain, int) else 0) + (answer == "Horn")
        assert all(result(earlier) >= 6 for earlier, _ in pairwise(swings)), "a Chain went on after a failure"
    for name, unit in pair.start.units.items():
        paid = sum(event.cost for event in pair.events if event.event == "declared" and event.unit == name)
        drains = [event for event in pair.events if event.event == "ap-lost" and event.unit == name]
        waited = sum(event.event == "waited" and event.unit == name for event in pair.events)
        lost = paid + waited + sum(2 if event.cause == "Stagger" else 4 for event in drains)
        assert pair.battle.ap(name) == unit.ap - lost or pair.battle.state.round > 1 or answer == "Cover"


def sample(size, seed):
    """A third are drawn from the answers that reach furthest into an attack."""
    rng = random.Random(seed)
    pairs = rng.sample([*product(ATTACKS, INTERFERING)], min(size // 3, len(ATTACKS) * len(INTERFERING)))
    return pairs + rng.sample([*product(ATTACKS, ANSWERS)], size - len(pairs))


@pytest.mark.parametrize(("attack", "answer"), sample(45, "quick"))
def test_a_pair_keeps_the_rules(attack, answer):
    check(attack, answer, "quick")


@pytest.mark.slow
@pytest.mark.parametrize("share", range(10))
def test_many_pairs_keep_the_rules(share, subtests):
    for attack, answer in sample(int(os.environ.get("PAIRS", 1500)), "wide")[share::10]:
        with subtests.test(f"{attack} against {answer}"):
            check(attack, answer, "wide")
